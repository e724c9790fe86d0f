"""Small invented cases, worked by hand, and helpers that read blocks as a person would.

The stock has 85 objects of five kinds. A kind is what the model says of an object:

    kind  p1   p2   p3   p4   score  graded    truly 1   2   3   4   material
    A    .80  .18  .01  .01    .98     1            26   4   0   1   steel
    B    .30  .60  .08  .02    .90     2             5  14   1   0   steel
    C    .10  .60  .20  .10    .70     2             2   9   5   2   timber
    D    .05  .25  .60  .10    .30     3             1   3   5   1   timber
    E    .02  .08  .30  .60    .10     4             0   1   2   3   steel

Of 65 fit objects 5 are flagged. Of 20 unfit ones 9 are missed, among them 3 of the 7 emergencies.
At 20 % and 90 %, one miss of 20 is allowed: P(at most 1) = 0.069, P(at most 2) = 0.206. So the
screening cut-off is 0.98. It passes A alone, and sends 35 fit objects for inspection.

    cost of the kinds     A      B      C     D     E    total
    as graded           2,080   450  5,020   450   200   8,200   7,400 of it for misses
    at the cut-off      2,080   710  1,020   450   200   4,460   graded 1, 3, 3, 3, 4
    by least cost       1,760   710    990   450   200   4,110   graded 2, 3, 4, 3, 4
    with no model       34 * 30 + 31 * 40 + 7 * 300      4,360   all graded 3

A rule defers some kinds and pays for inspecting the rest. Deferring A costs 2,080, B 450 and C
5,020, and for one object the model expects 28.6, 65 and 231. An inspection costs 40, or 100 where
it is DEAR.

    rule         defers   inspections  unfit (emergency)   at 40   at 100   keeps the limit
    inspect_all                85          0               3,400    8,500   yes
    flagged      A, B, C       16          9 (3)           8,190    9,150   no
    screening    A             54          1 (1)           4,240    7,480   yes
    least_cost   A, at 40      54          1 (1)           4,240            yes
                 A, B, at 100  34          2 (1)                    5,930   not proven

So the advice is to inspect all at 40, and to screen at 100, which saves 12 %.

Choosing among two or three models allows no miss at 20 %, since 0.069 is above 0.1 / 2. At the
25 % of a CONTEST it allows one, and a model alone two: P(at most 1) = 0.024, P(at most 2) = 0.091.
Each model's best rule then defers what it calls A:

    Sharp  defers 50 for 2,360, and inspects 35: 5,860
    Base   defers 31 for 2,080, and inspects 54: 7,480
    Twin   defers 27 for 2,000, and inspects 58: 7,800
"""

from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
from scipy import stats

from inspection_app import Settings, evaluate
from inspection_app.core.recorded_decision import decide
from inspection_app.reading.options import ReadOptions
from inspection_app.reading.reader import Request, read
from tests.support import P, fit_scores, table

KINDS = {
    "A": (0.80, 0.18, 0.01, 0.01),
    "B": (0.30, 0.60, 0.08, 0.02),
    "C": (0.10, 0.60, 0.20, 0.10),
    "D": (0.05, 0.25, 0.60, 0.10),
    "E": (0.02, 0.08, 0.30, 0.60),
}
STOCK = {
    "A": (26, 4, 0, 1),
    "B": (5, 14, 1, 0),
    "C": (2, 9, 5, 2),
    "D": (1, 3, 5, 1),
    "E": (0, 1, 2, 3),
}
CONFUSION = [[26, 7, 1, 0], [4, 23, 3, 1], [0, 6, 5, 2], [1, 2, 1, 3]]
COSTS = ((0, 10, 30, 50), (20, 0, 40, 60), (500, 400, 0, 70), (2000, 1500, 300, 0))
SETTINGS = {
    "max_miss_rate": 0.2,
    "confidence": 0.9,
    "costs": COSTS,
    "cost_unit": "USD",
    "selected": "fairly",
}
DEAR = {"inspection_cost": 100}
CONTEST = DEAR | {"max_miss_rate": 0.25}
# It misses 1 of 30, whose upper bound is 12.4 %, flags 2 of 42, and costs 40 * 2 + 400 = 480.
GOOD = {"A": (25, 0, 0, 0), "B": (0, 15, 1, 0), "D": (0, 2, 19, 0), "E": (0, 0, 0, 10)}
# It misses 2 of 20: between 2.7 and 24.5 %.
UNSURE = {"A": (30, 0, 0, 0), "B": (0, 17, 2, 0), "D": (0, 3, 18, 0)}
# Where other models of the stock differ: a kind and true grade, and the kind that they say.
RIVALS = {
    "Base": {},
    # It misses 3, one of them caught by Base. Its cut-off sends 16 fit objects for inspection.
    "Sharp": {"C3": "D", "C4": "D", "D4": "C", "B1": "A", "B2": "A"},
    # It misses the same 9 as Base. Its cut-off sends 39.
    "Twin": {"D2": "C", "A2": "B", "C1": "D"},
}
PROVISO = ", provided that the inspected objects were the whole stock or a random sample."
NEVER_COUNTED = "The unfit objects that look sound were then never counted."
CHOSEN = f"The inspected objects were picked, not drawn at random. {NEVER_COUNTED}"
SEEMS_CHOSEN = (
    "The inspected objects have clearly higher risks than the others, so a model seems to have "
    f"chosen them. {NEVER_COUNTED}"
)
FAIR_TEST = (
    "Test the model on a random sample, or on the whole stock. Until then, defer no object on its "
    "word."
)
ASK_FOR_PROBABILITIES = (
    "Ask for the model's probability of each grade, or its score: with those, a screening cut-off "
    "can hold the "
    "misses to the limit."
)
RULE = "Inspect the objects whose risk is above 2 %."
KEPT = "Then at most 20 % of unfit objects are deferred, with 90 % confidence"
SHIFTED = (
    "Base: the uninspected objects score unlike the tested ones, so the miss limit may not hold "
    "for them. Check it by an audit: inspect a random sample of those deferred."
)
FAILING_GROUPS = (
    "▲ Too many unfit objects are deferred in these groups: region “(empty)”, 4 of 4; "
    "region “north”, 3 of 3."
)
NEEDS_PROBABILITIES = (
    "This needs a score, or a probability for each grade (p_normal, p_satisfactory, p_unfit, "
    "p_emergency). "
    "This model gives grades alone."
)


def objects(counts=STOCK, model="Base"):
    """An id such as C4-2 is the second object of kind C whose true grade is 4."""
    ids = [
        f"{kind}{grade}-{number + 1}"
        for kind, sizes in counts.items()
        for grade, size in enumerate(sizes, 1)
        for number in range(size)
    ]
    said = np.array([KINDS[RIVALS.get(model, {}).get(it[:2], it[0])] for it in ids])
    material = ["timber" if it[0] in "CD" else "steel" for it in ids]
    true, graded = [it[1] for it in ids], said.argmax(axis=1) + 1
    return table(true, said, graded, object_id=ids, model=model, material=material)


def with_uninspected(frame, **sizes):
    new = objects({kind: [size] for kind, size in sizes.items()}, frame["model"].iloc[0])
    ids = [f"new {it[0]}{it[2:]}" for it in new["object_id"]]
    return pd.concat([frame, new.assign(true_grade="", object_id=ids)])


def grades_only(frame):
    return frame.drop(columns=P)


def with_cheap_emergencies(frame, *others):
    """An emergency is priced as an unfit object, so that unseen ones cannot undo a saving."""
    return evaluated(frame, *others, costs=(*COSTS[:3], (100, 100, 0, 0)))


def with_a_clear_lead():
    """Base inspects 31 and misses one, for 1,640. Wary flags all 72, for 2,880."""
    wary = grades_only(objects(GOOD, "Wary")).assign(predicted_grade=4)
    return with_cheap_emergencies(objects(GOOD), wary)


def evaluated(*frames, **settings):
    study = read(Request(list(frames)), ReadOptions()).with_settings(
        Settings(**SETTINGS | settings)
    )
    return evaluate(study.results(), study.settings).of(study)


def model_of(frame, **settings):
    return evaluated(frame, **settings).models[0]


@cache
def stock(*models, **settings):
    return evaluated(*(objects(model=name) for name in models or ["Base"]), **settings)


def base(**settings):
    return stock(**settings).models[0]


def said(block):
    """As it reads: a line for a text or a number, and lists for what holds several."""
    if hasattr(block, "paragraphs"):
        return said(block.paragraphs)
    if hasattr(block, "tiles"):
        return {it.label: said([it.value, it.detail]) for it in block.tiles}
    if hasattr(block, "headers"):
        return [said(row) for row in block.rows]
    if isinstance(block, list | tuple):
        return [*map(said, block)]
    return str(block).replace("\N{NO-BREAK SPACE}", " ")


def counts_in(matrix):
    return [[cell.count for cell in row] for row in matrix.cells]


def series(chart, name):
    (found,) = (it for it in chart.series if it.name == name)
    return found


def drawn(chart, style="line"):
    (found,) = (it for it in chart.series if it.style == style and not it.name)
    return found


def share_with_range(events, among):
    """SciPy's exact interval at 90 %, as it is printed."""

    def digits(share):
        return f"{100 * share:.{0 if share in (0, 1) else 1}f}"

    low, high = stats.binomtest(events, among).proportion_ci(0.9)
    return f"{digits(events / among)} % ({digits(low)}–{digits(high)} %)"


def upper(events, among, confidence=0.9):
    return f"{100 * stats.beta.ppf(confidence, events + 1, among - events):.1f} %"


def lower(events, among):
    return f"{100 * stats.beta.ppf(0.1, events, among - events + 1):.1f} %"


def delong(model, other=None):
    """A model's AUC on the stock, or its lead over another, and the standard error: by pairs."""

    def wins(name):
        frame = objects(model=name)
        scores, fit = frame[P[:2]].sum(axis=1).to_numpy(), (frame["true_grade"] < "3").to_numpy()
        return (np.sign(scores[fit, None] - scores[~fit]) + 1) / 2

    pairs = wins(model) - (wins(other) if other else 0)
    return pairs.mean(), np.hypot(*(stats.sem(pairs.mean(axis=side)) for side in (0, 1)))


def auc_with_range(model):
    auc, error = delong(model)
    low, high = stats.norm.interval(0.9, auc, error)
    return f"{auc:.3f} ({low:.3f}–{high:.3f})"


def failing_in_groups():
    """The cut-off misses 7 of 107: all 3 unfit objects of the north, and all 4 with no region.

    Holm's p at 20 % are 3 * 0.2 ** 4 = 0.005 and 2 * 0.2 ** 3 = 0.016.
    """
    regions = ["north"] * 3 + [""] * 4 + ["south"] * 130
    return fit_scores([3] * 107 + [2] * 30, [0.9] * 7 + [0.1] * 100 + [0.9] * 30, region=regions)


def decided(evaluation, rule, model="Base", **texts):
    fields = {"conditions": "", "reason": "", "author": "The engineer", "date": "2026-03-30"}
    return replace(evaluation, decision=decide(evaluation, model, rule, **fields | texts))


def in_regions(frame):
    """The north has the 5 objects of kind A that are not truly normal."""
    north = frame["object_id"].str[:2].isin(["A2", "A4"])
    return frame.assign(region=np.where(north, "north", "south"))
