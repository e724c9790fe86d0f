"""The four rules, held against an object-by-object count and the values for the real bridges."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from inspection_app import InputError, Settings, evaluate, read_results
from inspection_app.core.study.column import Column
from inspection_app.core.study.groups import group_by, having
from tests.support import P, fit_scores, graded_objects, model_json, noisy, table

MONEY = [
    [0, 500, 4500, 12000],
    [1000, 0, 4500, 12000],
    [180000, 150000, 0, 8000],
    [2500000, 2000000, 300000, 0],
]
FOREST = "RandomForest"


@pytest.mark.parametrize(
    ("changes", "model", "rule", "figures", "is_advised"),
    [
        ({}, FOREST, "inspect_all", (8817, 0, 0, 17634, True), False),
        ({}, FOREST, "flagged", (214, 802, 173, 28518, False), False),
        ({}, FOREST, "screening", (4988, 32, 6, 11748, True), True),
        ({}, FOREST, "least_cost", (3941, 72, 8, 10861, False), False),
        ({"chosen_among": 1}, FOREST, "screening", (4753, 35, 6, 11431, True), True),
        (
            {"always_inspect": ["material=prestressed concrete"]},
            FOREST,
            "screening",
            (6198, 22, 3, 13527, True),
            True,
        ),
        ({"guarantee_by": "material"}, FOREST, "screening", (6401, 20, 1, 13711, True), True),
        ({"max_emergency_miss_rate": 0.02}, FOREST, "screening", (6878, 6, 0, 14106, True), True),
        ({"costs": MONEY}, FOREST, "inspect_all", (8817, 0, 0, 39_676_500, True), False),
        ({"costs": MONEY}, FOREST, "screening", (4988, 32, 6, 40_734_000, True), False),
        (
            {"costs": MONEY},
            "LogisticRegression",
            "least_cost",
            (6269, 13, 1, 33_224_000, True),
            True,
        ),
    ],
)
def test_the_bridges(bridges, changes, model, rule, figures, is_advised):
    found = bridges.with_settings(Settings(**changes)).to_dict()
    (own,) = (it for it in found["models"] if it["name"] == model)
    assert tuple(own["rules"][rule].values()) == figures
    assert (found["advice"] == {"model": model, "rule": rule}) == is_advised
    if model == FOREST:
        assert own["screening_cutoff"]["point"]["cutoff"] == 0.964085, "it is about one model alone"


def by_hand(frame, costs, price, among, emergency_limit, always, by_group):
    """The method as it is written, at a limit of 50 % and a confidence of 60 %."""
    true, graded = (frame[it].to_numpy() - 1 for it in ("true_grade", "predicted_grade"))
    chances, costs, risk = frame[P].to_numpy(), np.array(costs), 0.4 / among
    scores, kept = (chances[:, 0] + chances[:, 1]).round(12), np.minimum(graded, 1)
    limits = {2: 0.5, **({3: emergency_limit} if emergency_limit else {})}

    def allowed(count, limit):
        return int((stats.binom.cdf(range(count), count, limit) <= risk + 1e-12).sum()) - 1

    def highest_to_inspect(members):
        ranked = {it: np.sort(scores[members & (true >= it)])[::-1] for it in limits}
        misses = {it: allowed(len(ranked[it]), limit) for it, limit in limits.items()}
        return np.inf if min(misses.values()) < 0 else max(ranked[it][misses[it]] for it in limits)

    extra = (chances * (costs[:, kept].T - costs.diagonal())).sum(axis=1) - price
    rules = {"inspect_all": true >= 0, "flagged": graded >= 2}
    if highest_to_inspect(true >= 0) < np.inf:
        groups = frame["kind"].to_numpy() if by_group else 0 * true
        rules["screening"] = scores <= [highest_to_inspect(groups == it) for it in groups]
    rules["least_cost"] = extra.round(9) >= 0

    found = {}
    for key, chosen in rules.items():
        deferred = ~chosen & ~(always & (frame["kind"] == "b").to_numpy())
        proven = all(
            (deferred & (true >= it)).sum() <= allowed((true >= it).sum(), limit)
            for it, limit in limits.items()
        )
        found[key] = {
            "inspections": (~deferred).sum(),
            "unfit_deferred": (deferred & (true >= 2)).sum(),
            "emergency_deferred": (deferred & (true == 3)).sum(),
            "cost": np.where(deferred, costs[true, kept], price + costs[true, true]).sum(),
            "keeps_limit": key in ("inspect_all", "screening") or (proven and not by_group),
        }
    return found


@settings(max_examples=200)
@given(
    graded_objects(),
    st.lists(st.lists(st.integers(0, 30), min_size=4, max_size=4), min_size=4, max_size=4),
    st.none() | st.integers(0, 9),
    st.sampled_from([1, 3]),
    st.sampled_from([None, 0.4]),
    st.booleans(),
    st.booleans(),
)
def test_every_rule_matches_a_count_by_hand(
    frame, costs, price, among, emergency, always, by_group
):
    frame = frame.assign(kind=(list("bab") * 14)[: len(frame)])
    found = evaluate(
        read_results(frame),
        Settings(
            max_miss_rate=0.5,
            confidence=0.6,
            costs=costs,
            inspection_cost=price,
            chosen_among=among,
            max_emergency_miss_rate=emergency,
            always_inspect=["KIND=B"] * always,
            guarantee_by="Kind" if by_group else None,
        ),
    ).to_dict()
    price = costs[1][2] if price is None else price
    expected = by_hand(frame, costs, price, among, emergency, always, by_group)
    assert found["models"][0]["rules"] == expected
    keeping = [key for key, it in expected.items() if it["keeps_limit"]]
    best = min(keeping, key=lambda key: (expected[key]["cost"], expected[key]["unfit_deferred"]))
    assert found["advice"] == {
        "model": None if best == "inspect_all" else "DataFrame",
        "rule": best,
    }
    assert (found["settings"]["inspection_cost"], found["decision"]) == (price, None)


def test_the_last_two_rules_need_probabilities():
    assert list(model_json(table([1, 3], predicted=3))["rules"]) == ["inspect_all", "flagged"]


def test_only_inspecting_all_keeps_a_limit_that_is_withheld():
    frame = fit_scores([3] * 99 + [2] * 99, [0.1] * 99 + [1] * 99)
    for selected, keeps in (("fairly", [True] * 4), ("by-model", [True, False, False])):
        rules = model_json(frame, selected=selected)["rules"]
        assert [it["keeps_limit"] for it in rules.values()] == keeps


@pytest.mark.parametrize("conditions", [{}, {"guarantee_by": "kind", "always_inspect": "kind=a"}])
def test_an_object_written_three_times_is_inspected_once(conditions):
    frame = noisy(900).assign(kind=list("abb") * 300)
    once, thrice = (model_json(pd.concat([frame] * it), **conditions)["rules"] for it in (1, 3))
    assert (once, "screening" in once) == (thrice, True)


def test_new_objects_take_their_groups_cutoff_and_an_unseen_group_defers_nothing():
    # Of 59 unfit objects none may be missed, so each cut-off is the group's one fit score.
    tested = [
        fit_scores([3] * 59 + [2], [worst] * 59 + [worst + 0.1], kind=kind)
        for kind, worst in (("steel", 0.2), ("timber", 0.7))
    ]
    few = fit_scores([3, 2], [0.1, 0.9], kind="stone")
    new = fit_scores(
        [None] * 6,
        [0.3, 0.25, 0.5, 0.8, 1, 1],
        kind=["Steel", "steel", "timber", "timber", "stone", "rope"],
    )
    results = read_results(pd.concat([*tested, few, new]))
    rule = evaluate(results, Settings(guarantee_by="kind", selected="fairly")).models[0].screening
    assert rule.inspects(results.uninspected[0]).tolist() == [False, True, True, False, True, True]


@given(
    st.lists(st.integers(-30, 2000) | st.sampled_from([0.5, 2.25, None]), min_size=1, max_size=60)
)
def test_a_groups_label_names_exactly_its_objects(values):
    column = Column.of(["" if it is None else str(it) for it in values])
    groups = group_by(column)
    assert np.array_equal(groups.locate(column), groups.codes)
    for code, label in enumerate(groups.labels):
        assert np.array_equal(having(column, label), groups.codes == code), label


def test_a_band_can_be_typed_and_a_word_hides_no_number():
    column = Column.of(["1959", "1960", "1969", "1970", "about 1900"])
    for value, expected in (
        ("<1960", [0]),
        (">=1969", [2, 3]),
        ("1960-1969", [1, 2]),
        ("1970.0", [3]),
    ):
        assert np.flatnonzero(having(column, value)).tolist() == expected


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"always_inspect": "kind"}, "COLUMN=VALUE"),
        ({"always_inspect": "colour=red"}, '--always-inspect "kind=VALUE"'),
        ({"always_inspect": "kind=timbre"}, '--always-inspect "kind=timber"'),
        ({"guarantee_by": "colour"}, '--guarantee-by "kind"'),
        ({"chosen_among": 0}, "whole number"),
        ({"chosen_among": 1.5}, "whole number"),
        ({"inspection_cost": -1}, "one inspection"),
        ({"inspection_cost": float("nan")}, "one inspection"),
        ({"max_emergency_miss_rate": 2}, "emergency objects"),
    ],
)
def test_a_mistyped_setting_is_refused(changes, words):
    with pytest.raises(InputError) as caught:
        model_json(table([1], predicted=1, kind="timber"), **changes)
    assert words in str(caught.value)


def test_a_change_of_setting_sorts_nothing_again(monkeypatch):
    evaluation = evaluate(read_results(noisy(3000).assign(kind=list("ab") * 1500)))
    for name in ("sort", "argsort", "lexsort", "unique", "partition"):
        monkeypatch.setattr(np, name, None)
    monkeypatch.setattr("inspection_app.core.metrics.measurement.sweep", None)
    changed = Settings(
        costs=MONEY, max_emergency_miss_rate=0.1, guarantee_by="kind", always_inspect="kind=a"
    )
    assert "screening" in evaluation.with_settings(changed).to_dict()["models"][0]["rules"]
