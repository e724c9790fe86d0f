import pandas as pd

from inspection_app.content.decision import sampling
from inspection_app.content.decision.screening import why_no_cutoff
from tests.content.cases import (
    GOOD,
    STOCK,
    UNSURE,
    evaluated,
    grades_only,
    model_of,
    objects,
    said,
    with_uninspected,
)

USUAL = {"max_miss_rate": 0.05, "confidence": 0.95}


def test_the_size_of_a_test_that_could_settle_it():
    # 2 of 20 are missed, among 70 objects: 3.5 inspections for each unfit one. Two misses first
    # pass among 124, since P(at most 2) at 5 % is 0.0514 for 123 and 0.0495 for 124.
    assert said(sampling.fresh_test_text(model_of(objects(UNSURE), **USUAL))) == [
        "To prove the limit, test this model alone on fresh objects. For a chance of 80 % to pass, "
        "it needs:",
        "• 124 unfit objects (about 434 inspections) if it truly misses 1 %.",
        "• 286 unfit objects (about 1,001 inspections) if it truly misses 2 %.",
        "• 694 unfit objects (about 2,429 inspections) if it truly misses 3 %.",
        "With 2 missed, no test of fewer than 124 unfit objects can pass: that is 104 more, even "
        "with no further miss.",
        "Fix the number beforehand and judge once: adding objects until it passes voids the "
        "confidence.",
    ]


def test_with_no_unfit_object_the_inspections_cannot_be_told():
    text = said(sampling.fresh_test_text(model_of(objects({"A": (5, 2)}), **USUAL)))
    assert text[1] == "• 124 unfit objects if it truly misses 1 %."
    assert "no test of fewer than 59 unfit objects can pass: that is 59 more" in text[4]


def test_no_size_is_given_where_more_objects_are_not_the_answer():
    def is_given(counts, **settings):
        return "fresh objects" in str(
            why_no_cutoff(model_of(grades_only(objects(counts)), **settings))
        )

    assert is_given(UNSURE)
    assert not any([is_given(STOCK), is_given(GOOD), is_given(UNSURE, selected="by-model")])


def test_the_question_says_what_hangs_on_it():
    def asked(frame):
        return said(sampling.question(evaluated(frame, selected="unknown")))

    assert asked(objects(GOOD)) == (
        "Were the inspected objects all the objects, or drawn at random? A schedule that "
        "favours old objects is neither."
    )
    assert asked(with_uninspected(objects(GOOD), A=60)) == (
        "Were the inspected objects all the objects, or drawn at random? They look like the "
        "model's own picks, so nothing is promised until you say."
    )


def test_objects_chosen_fairly_are_still_warned_of_a_shift():
    assert len(sampling.shift_warning(model_of(with_uninspected(objects(GOOD), A=60)))) == 1
    assert sampling.shift_warning(model_of(with_uninspected(objects(GOOD), A=3, D=2))) == []


def test_inspections_are_rounded_up_and_count_each_id_once():
    # With 71 ids, 124 unfit objects take 124 * 71 / 20 = 440.2 inspections.
    frame = objects(UNSURE | {"A": [31]})
    text = sampling.fresh_test_text(model_of(pd.concat([frame, frame[:30]]), **USUAL))
    assert "124 unfit objects (about 441 inspections)" in text[1]


def test_a_risky_object_written_many_times_is_no_sign_of_selection():
    frame = with_uninspected(objects(GOOD), A=25, B=16, D=21, E=10)
    repeated = pd.concat([frame, *[frame[frame["object_id"] == "E4-1"]] * 100])
    assert evaluated(repeated, selected="unknown").support == "unchecked"
