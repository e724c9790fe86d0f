"""A list of objects as a map: its colours, its legend, and what it leaves out."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from inspection_app.content.blocks import Map, Mark, Prose, Text, paragraph, prose
from inspection_app.content.numbers import plain
from inspection_app.content.study.fields import risk_number
from inspection_app.content.study.object_list import Colouring, Facts
from inspection_app.core.arrays import Floats, Ints, Mask
from inspection_app.core.grades import GRADES
from inspection_app.core.metrics.risks import SIGNS
from inspection_app.core.study.ground import Ground
from inspection_app.core.study.study import Study
from inspection_app.grade_names import grade_name
from inspection_app.language import tr, trn, trn_if_any, whole

# From mild to grave. Red is kept for misses.
_RAMP = (
    Mark("", "quiet", size=5),
    Mark("", "accent", size=6),
    Mark("", "contrast", "square", 7),
    Mark("", 3, "diamond", 10),
)
_CHANCES, _SHARES_OF_SCORES = (0.05, 0.2, 0.5), (0.5, 0.8, 0.95)
# Lines in degrees with NaN between, and why any of the user's files cannot be drawn.
Outlines = tuple[Floats, Sequence[str]]


def colourings(facts: Facts) -> dict[str, Callable[[], Colouring]]:
    """Return the ways to colour the list's map, by their names, each to be worked out if chosen."""
    found: dict[str, Callable[[], Colouring]] = {}
    if own := facts.colouring:
        found[own.name] = lambda: own
    if (facts.true >= 0).any() or not (found or facts.model):
        found[tr("grade")] = partial(_by_grade, facts.true, facts.true_title)
    if facts.ranking != "grades":
        found[tr("risk")] = partial(_by_risk, facts)
    elif facts.graded is not None:
        found[tr("risk")] = partial(_by_grade, facts.graded, tr("Model's grade"))
    return found


def map_of(
    study: Study,
    listed: Ints,
    colouring: Colouring,
    is_missed: Mask | None,
    outlines: Outlines,
    title: str = "",
) -> Map:
    """Return the map of these objects, over the rest of the stock. Some object must have a place.

    A miss is a triangle, and lies on top, in any colouring.
    """
    ground, own = study.stock.ground, colouring.marks
    assert ground is not None
    rest = Mark(tr("rest of the stock"), "border", size=4)
    miss = Mark(tr("missed"), "danger", "triangle", 11)
    is_miss = np.array([it.symbol == "triangle" for it in own])[colouring.codes[listed]]
    is_also_miss = np.zeros_like(is_miss) if is_missed is None else is_missed[listed] & ~is_miss
    also = (replace(it, name=f"{it.name}, {miss.name}", symbol="triangle", size=12) for it in own)
    marks, codes = [rest, *own, *also], np.zeros(study.stock.size, np.int8)
    codes[listed] = 1 + colouring.codes[listed] + len(own) * is_also_miss
    places = np.flatnonzero(ground.is_placed)
    places = places[np.argsort(codes[places], kind="stable")]

    # The list's own counts, with the objects that have no place: a count must match its table.
    plainly, as_misses = np.bincount(codes, minlength=len(marks))[1:].reshape(2, -1)
    entries = [(miss, as_misses.sum()), *[*zip(own, plainly + as_misses, strict=True)][::-1]]
    legend = [replace(it, name=f"{it.name} ({whole(n)})") for it, n in entries if n]
    lines, troubles = outlines
    areas = [(it.name, np.array([*it.outline, it.outline[0]]).T) for it in study.areas.drawn]
    return Map(
        title,
        ground,
        places,
        ground.points.take(places, axis=1).astype(np.float32),
        codes[places],
        marks,
        [*legend, *([] if codes[places[0]] else [rest])],
        paragraph(
            colouring.basis, *_out_of_sight(ground, listed, is_miss | is_also_miss), *troubles
        ),
        ground.flat(lines) if lines.size else None,
        [(name, ground.flat(it)) for name, it in areas],
    )


def distance_text(metres: float) -> str:
    if metres < 1000:
        return tr("{length} m", length=plain(metres))
    return tr("{length} km", length=plain(metres / 1000))


def before_naming(objects: int, taken: int) -> Prose:
    """Return what naming an area of so many objects does. Those `taken` are in other areas."""
    return prose(
        trn(
            "The area holds {n} object of the stock. Named, it is a group like any other: it has a "
            "miss rate, can always be inspected, and can have its own crew sheet.",
            "The area holds {n} objects of the stock. Named, it is a group like any other: it has "
            "a miss rate, can always be inspected, and can have its own crew sheet.",
            objects - taken,
        ),
        trn_if_any("{n} more stays in an earlier area.", "{n} more stay in earlier areas.", taken),
        Text(
            tr(
                "Drawn round the misses that you see, an area looks worse than it will prove, and "
                "the rest better."
            ),
            "note",
        ),
    )


def how_to_add_places() -> str:
    return tr("For a map, add a layer, or a table of ids with latitude and longitude.")


def _out_of_sight(ground: Ground, listed: Ints, is_miss: Mask) -> Iterator[str]:
    """Yield how many of the listed objects the first view lacks, and how many misses with them."""
    nowhere = ~ground.is_placed[listed]
    far = ~ground.is_at_home[listed] & ~nowhere
    yield trn_if_any(
        "{n} object is not on the map.", "{n} objects are not on the map.", int(nowhere.sum())
    )
    yield trn_if_any(
        "{n} object lies far outside this region.",
        "{n} objects lie far outside this region.",
        int(far.sum()),
    )
    if misses := int((is_miss & (nowhere | far)).sum()):
        yield trn("That includes {n} miss.", "That includes {n} misses.", misses)


def _by_grade(grades: Ints, title: str) -> Colouring:
    marks = [replace(_RAMP[it], name=grade_name(it)) for it in GRADES]
    none = Mark(tr("no grade"), "muted", size=5)
    return Colouring(tr("grade"), [none, *marks], grades + 1, f"{title}.")


def _by_risk(facts: Facts) -> Colouring:
    risks, ranking = facts.risks, facts.ranking
    assert risks is not None
    known, edges = ~np.isnan(risks), np.array(_CHANCES)
    if ranking in SIGNS and known.any():
        edges = np.array(
            [float(f"{it:.3g}") for it in np.quantile(risks[known], _SHARES_OF_SCORES)]
        )
    low, middle, high = (str(risk_number(it, ranking)) for it in edges.tolist())
    below, above = (">", "≤") if ranking == "better" else ("<", "≥")
    between = (tr("{low} to {high}", low=a, high=b) for a, b in ((low, middle), (middle, high)))
    names = [f"{below} {low}", *between, f"{above} {high}"]
    marks = [replace(it, name=name) for it, name in zip(_RAMP, names, strict=True)]
    title = tr("Model's score") if ranking in SIGNS else tr("Probability unfit (3–4)")
    codes = np.where(known, 1 + np.searchsorted(edges, risks, "right"), 0)
    return Colouring(
        tr("risk"), [Mark(tr("no score"), "muted", size=5), *marks], codes, f"{title}."
    )
