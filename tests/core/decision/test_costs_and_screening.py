from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.metrics import brier_score_loss

from inspection_app import Settings, evaluate, read_results
from inspection_app.core.decision.sample_size import least_unfit
from inspection_app.core.decision.screening import allowed_misses, screen
from inspection_app.core.metrics.calibration import calibrate
from inspection_app.core.metrics.measurement import measure_fit
from inspection_app.core.plan.triage import triage
from inspection_app.core.rate import Rate
from inspection_app.core.study.column import Column
from inspection_app.core.study.groups import group_by
from tests.support import P, fit_scores, graded_objects, model_json, noisy, table

cost_tables = st.lists(st.lists(st.integers(0, 30), min_size=4, max_size=4), min_size=4, max_size=4)


@given(graded_objects(), cost_tables, st.sampled_from([0, 0.25, 0.5, 1]))
def test_costs_match_an_object_by_object_count(frame, costs, cutoff):
    model = evaluate(read_results(frame), Settings(costs=costs)).models[0]
    true, rows = frame["true_grade"] - 1, frame[P].to_numpy()

    def total(grades):
        return sum(costs[t][g] for t, g in zip(true, grades, strict=True))

    def least(p):
        return min([3, 2, 1, 0], key=lambda k: round(sum(p[j] * costs[j][k] for j in range(4)), 9))

    def at_cutoff(p):
        return max([1, 0] if round(p[0] + p[1], 12) >= cutoff else [3, 2], key=p.__getitem__)

    assert model.as_graded.total == total(frame["predicted_grade"] - 1)
    assert model.no_model.total == min(total([grade] * len(true)) for grade in range(4))
    assert model.least_cost.total == total(map(least, rows))
    curve = model.fit_vs_unfit.curve
    grading = model.at_cutoff(curve.point_at(cutoff))
    assert grading.total == total(map(at_cutoff, rows))
    assert grading.grades(model.output).tolist() == [*map(at_cutoff, rows)]


@given(st.integers(1, 3000), st.floats(0, 1), st.sampled_from([0.8, 0.95, 0.99]))
def test_bounds_are_clopper_pearson(objects, part, confidence):
    events = round(part * objects)
    rate = Rate(events, objects, confidence)

    def exact(side):
        return stats.binomtest(events, objects, alternative=side).proportion_ci(confidence)

    assert rate.upper == pytest.approx(exact("less").high, abs=1e-9)
    assert rate.lower == pytest.approx(exact("greater").low, abs=1e-9)
    assert rate.interval == pytest.approx(tuple(exact("two-sided")), abs=1e-9)


@given(st.integers(0, 2000), st.sampled_from([0.01, 0.05, 0.3]), st.sampled_from([0.9, 0.95]))
def test_allowed_misses_follow_the_binomial(unfit, rate, confidence):
    fitting = np.flatnonzero(stats.binom.cdf(np.arange(unfit + 1), unfit, rate) <= 1 - confidence)
    assert allowed_misses(unfit, rate, confidence) == (fitting[-1] if len(fitting) else None)
    assert (unfit >= least_unfit(0, rate, confidence)) == bool(len(fitting))


def test_how_many_unfit_objects_are_needed():
    assert [least_unfit(0, rate, 0.95) for rate in (0.1, 0.05, 0.01)] == [29, 59, 299]
    assert (least_unfit(0, 0.1, 0.99), least_unfit(0, 0.5, 0.75), allowed_misses(2, 0.5, 0.75)) == (
        44,
        2,
        0,
    )
    found = model_json(fit_scores([2, 3], [0.9, 0.1]))["screening_cutoff"]
    assert found == {
        "unfit_needed": 59,
        "allowed_misses": None,
        "point": None,
        "risk_threshold": None,
    }


@pytest.mark.parametrize("steps", [None, 25], ids=["distinct", "tied"])
@pytest.mark.parametrize("unfit", [59, 300])
def test_the_promise_is_broken_no_more_often_than_its_confidence_allows(steps, unfit):
    rng, trials, scores_of_unfit = np.random.default_rng(1), 2000, stats.beta(2, 4)
    tested = read_results(fit_scores([3] * unfit + [2] * 200, [0.5] * (unfit + 200))).models[0]
    terms, cutoffs = Settings().terms(1), []
    for _ in range(trials):
        scores = np.concatenate([rng.beta(2, 4, unfit), rng.beta(5, 2, 200)])
        scores = np.floor(scores * steps) / steps if steps else scores
        probabilities = np.array([0 * scores, scores, 1 - scores, 0 * scores])
        drawn = replace(
            tested, predictions=replace(tested.predictions, probabilities=probabilities)
        )
        cutoffs.append(screen(measure_fit(drawn), terms).lowest_deferred)
    broken = int((scores_of_unfit.sf(cutoffs) > 0.05).sum())
    assert broken / trials <= 0.05
    # Nor is the rule needlessly strict: it does come near the limit.
    assert np.quantile(scores_of_unfit.sf(cutoffs), 0.9) > (0.01 if steps else 0.025)


@pytest.mark.parametrize(
    ("values", "labels"),
    [
        (["Steel", "steel ", "Steel", "", "timber"], ["", "Steel", "timber"]),
        (["10", "9", "", "9"], ["9", "10", ""]),
        ([f"{code:03}" for code in range(20)], [f"{code:03}" for code in range(20)]),
        (
            [str(year) for year in range(1950, 2021)],
            ["< 1960", "1960–1969", "1970–1979", "1980–1989", "1990–1999", "2000–2009", "≥ 2010"],
        ),
        (["0"] * 500 + [str(load) for load in range(1, 21)], ["< 1", "≥ 1"]),
    ],
)
def test_groups(values, labels):
    assert group_by(Column.of(values)).labels == labels


@given(st.lists(st.floats(-1e9, 1e9, width=32) | st.integers(0, 50), min_size=13, max_size=80))
def test_bands_keep_the_order_of_their_numbers(values):
    groups = group_by(Column.of([repr(value + 0.0) for value in sorted(values)]))
    assert (np.diff(groups.codes) >= 0).all()
    assert len(set(groups.labels)) == len(groups.labels)


def test_slices_add_up_and_a_tiny_group_does_not_lead():
    frame = table(
        [3] * 102,
        predicted=[1] + [1] * 45 + [3] * 5 + [3] * 51,
        kind=["tiny"] + ["bad"] * 50 + ["good"] * 51,
    )
    found = model_json(frame, by=["kind"])
    assert [(it["value"], it["safety"]["unfit_as_fit"]) for it in found["slices"]] == [
        ("bad", 45),
        ("tiny", 1),
        ("good", 0),
    ]
    assert (
        np.sum([it["confusion"] for it in found["slices"]], axis=0).tolist() == found["confusion"]
    )


def test_the_bridges_cutoff_fails_prestressed_concrete(bridges):
    model = bridges.model("RandomForest")
    groups = model.alone.groups_failing(model.alone.screening)
    assert [
        (it.value, it.screened.events, it.screened.objects)
        for it in groups
        if it.column == "material"
    ] == [("prestressed concrete", 11, 37)]


def test_brier_score():
    frame = noisy(2000, decimals=15)
    output = read_results(frame).models[0]
    found = calibrate(output.true, output.probabilities, 0.95)
    expected = brier_score_loss(
        frame["true_grade"] > 2, (frame["p_unfit"] + frame["p_emergency"]).clip(0, 1)
    )
    assert found.brier == pytest.approx(expected)
    assert sum(band.observed.events for band in found.bands) == (frame["true_grade"] > 2).sum()


def test_triage_defers_at_the_cutoff_and_not_below_it():
    new = fit_scores([1] * 3, [0.7, 0.2, 0.69], object_id=["at", "worst", "below"])
    waiting = read_results(new).models[0]
    reference = evaluate(read_results(fit_scores([3] * 59 + [2], [0.5] * 59 + [0.7]))).models[0]
    plan = triage(waiting, reference.screening)
    assert plan.objects.ids.tolist() == ["worst", "below", "at"]
    assert plan.deferred.tolist() == [False, False, True]

    too_few = evaluate(read_results(fit_scores([3, 2], [0.5, 0.7]))).models[0]
    assert not triage(waiting, too_few.best.rule).deferred.any()
