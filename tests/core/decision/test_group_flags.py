"""A group is flagged by an exact test that allows for how many groups were looked at."""

import numpy as np
import pytest
from scipy import stats

from inspection_app import Settings, evaluate, read_results
from tests.support import fit_scores, noisy

# Of 400 unfit objects 12 may be missed, and those are the last 12 here.
FRAME = fit_scores([3] * 400 + [2], [*np.linspace(0.1, 0.8, 400), 0.9])


def failing(model):
    return model.groups_failing(model.screening)


def with_group(missed, size, other_columns=0):
    kind = np.full(401, "rest", object)
    kind[: size - missed] = kind[400 - missed : 400] = "odd"
    others = {f"c{at}": np.arange(401) % 10 for at in range(other_columns)}
    return evaluate(read_results(FRAME.assign(kind=kind, **others)), Settings(by="kind"))


@pytest.mark.parametrize(("columns", "flagged"), [(0, True), (1, True), (2, False)])
def test_the_flag_allows_for_all_groups_of_all_columns(columns, flagged):
    chance = stats.binomtest(5, 20, 0.05, alternative="greater").pvalue
    assert (chance * (2 + 10 * columns) <= 0.05) == flagged
    evaluation = with_group(5, 20, columns)
    assert [it.value for it in failing(evaluation.models[0])] == ["odd"] * flagged
    groups = evaluation.to_dict()["models"][0]["slices"]
    assert {it["value"]: (it["screening_misses"], it["screening_verdict"]) for it in groups} == {
        "odd": (5, "fails" if flagged else "not_proven"),
        "rest": (7, "meets"),
    }


def test_pure_noise_in_ten_columns_is_seldom_flagged():
    rng, flagged, by_single_tests, trials = np.random.default_rng(0), 0, 0, 60
    for _ in range(trials):
        noise = {f"c{at}": rng.integers(0, 10, 2001) for at in range(10)}
        frame = fit_scores([3] * 2000 + [2], [*rng.uniform(0, 0.8, 2000), 0.9], **noise)
        model = evaluate(read_results(frame)).models[0]
        flagged += bool(failing(model))
        groups = (it for column in model.slices.values() for it in column)
        by_single_tests += any(it.screened.verdict(0.05) == "fails" for it in groups)
    assert flagged <= 0.05 * trials
    assert by_single_tests > 0.2 * trials, "the case must be a tempting one"


@pytest.mark.parametrize(
    ("header", "is_code"),
    [("municipality", True), ("COUNTY_CODE_003", True), ("Код району", True), ("span", False)],
)
def test_numbers_that_name_a_place_are_not_cut_into_bands(header, is_code):
    frame = noisy(600).assign(**{header: 66000 + np.arange(600) % 30})
    groups = evaluate(read_results(frame)).models[0].measurement.groups(header)
    assert (groups.labels == [*map(str, range(66000, 66030))]) == is_code
    assert is_code or len(groups.labels) <= 7
