"""The notices that an evaluation raises, as the JSON and the command line word them."""

import pandas as pd

from tests.content.cases import GOOD, SHIFTED, evaluated, objects, with_uninspected
from tests.support import from_counts


def notices(frame, **settings):
    return {it["code"]: it["message"] for it in evaluated(frame, **settings).to_dict()["notices"]}


def test_a_good_model_fairly_tested_has_none():
    assert notices(objects(GOOD)) == {}


def test_how_the_objects_were_chosen():
    assert notices(objects(GOOD), selected="by-model") == {
        "selected_by_model": "The inspected objects were picked, so no miss limit is promised."
    }
    assert [*notices(objects(GOOD), selected="unknown")] == ["selection_unchecked"]
    found = notices(with_uninspected(objects(GOOD), A=60), selected="unknown")
    assert found["selected_by_model"].startswith("Base: the inspected objects have clearly higher")
    assert found["scores_shifted"] == SHIFTED
    assert "60 rows have no true grade" in found["uninspected"]


def test_repeated_ids_are_counted_and_named():
    frame = objects(GOOD)
    message = notices(pd.concat([frame, frame[:2], frame[:1]]))["repeated_ids"]
    assert message.startswith("Base: 2 ids are repeated (“A1-1”, “A1-2”).")


def test_what_is_wrong_with_a_model():
    hidden = notices(objects({"A": (300, 0, 0, 3), "D": (0, 0, 60, 1)}))
    assert hidden["emergency_fails_limit"].endswith("fails the miss limit, and passes 3 as fit.")
    assert hidden["absent_grade"].startswith("Base: no object has true grade 2, so")
    assert [*notices(objects())] == ["no_better_than_no_model"]
    assert "most_passed_unfit" in notices(from_counts(2, 3, 0, 60))
    assert "fit_vs_unfit" in notices(objects({"A": (0, 0, 3), "D": [2]}))["auc_below_half"]
