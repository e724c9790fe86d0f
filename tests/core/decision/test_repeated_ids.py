"""Bounds, verdicts and cut-offs count an id once, by its worst row."""

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import fit_scores, model_json


def test_twenty_objects_written_three_times_prove_nothing():
    once = fit_scores([3] * 20 + [2], [0.1] * 20 + [0.9], object_id=range(21), kind="a")
    found = model_json(pd.concat([once] * 3), by="kind")
    assert (found["objects"], found["confusion"][2][2]) == (63, 60)
    for safety in (found["safety"], found["slices"][0]["safety"]):
        assert (safety["unfit"], safety["verdict"]) == (20, "not_proven")
        assert safety["miss_rate_upper"] == pytest.approx(1 - 0.05 ** (1 / 20))
    assert found["screening_cutoff"]["point"] is None


def test_rows_with_no_id_are_different_objects():
    frame = fit_scores([3] * 60, [0.1] * 60, object_id=["x", "x", *[""] * 58])
    assert model_json(frame)["safety"]["unfit"] == 59


rows = st.tuples(
    st.integers(0, 7),
    st.integers(1, 4),
    st.integers(1, 4),
    st.integers(0, 10),
    st.sampled_from("ab"),
)


@given(st.lists(rows, min_size=1, max_size=30))
def test_an_id_counts_by_its_worst_row(drawn):
    ids, true, predicted, tenths, kinds = zip(*drawn, strict=True)
    scores = [it / 10 for it in tenths]
    frame = fit_scores(true, scores, object_id=ids, kind=kinds).assign(predicted_grade=predicted)
    found = model_json(frame, by="kind", max_miss_rate=0.7, confidence=0.5)

    def counted(part):
        unfit = part[part["true_grade"] > 2].groupby("object_id")
        missed, emergency = unfit["predicted_grade"].min() <= 2, unfit["true_grade"].max() == 4
        fit = part[~part["object_id"].isin(missed.index)].groupby("object_id")
        counts = (
            len(missed),
            missed.sum(),
            (missed & emergency).sum(),
            (fit["predicted_grade"].max() > 2).sum(),
        )
        return counts, unfit["p_satisfactory"].max()

    def reported(safety):
        return tuple(
            safety[key] for key in ("unfit", "unfit_as_fit", "emergency_as_fit", "fit_as_unfit")
        )

    counts, highest = counted(frame)
    assert reported(found["safety"]) == counts
    point, allowed = (found["screening_cutoff"][key] for key in ("point", "allowed_misses"))
    assert (point is None) == highest.empty
    cutoff = (point and point["cutoff"]) or 2
    if point:
        first_caught = sorted(highest, reverse=True)[allowed]
        assert point["fp"] == (highest >= cutoff).sum() == (highest > first_caught).sum()
    for group in found["slices"]:
        counts, highest = counted(frame[frame["kind"] == group["value"]])
        assert reported(group["safety"]) == counts
        assert group["screening_misses"] == (point and (highest >= cutoff).sum())
