import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from inspection_app.core.baselines.leaks import examine, unusable_columns
from inspection_app.reading.questions.registers import suspect_by_name
from tests.registers import register, study_of

FRAME = register(1000, 0)
GRADE, RNG = FRAME.true_grade.to_numpy(int), np.random.default_rng(0)
SOME = RNG.random(1000) < 0.2


def examined(frame, name="x"):
    return examine(study_of(frame), [name], suspect_by_name)[0]


@pytest.mark.parametrize(
    ("values", "suspicion"),
    [
        (FRAME.age, None),
        (FRAME.county, None),
        (RNG.random(1000), None),
        (RNG.choice(10**6, 1000, replace=False), None),
        # In its own fold, a text that few objects share would seem to know the grade.
        ([f"road {it}" for it in RNG.integers(0, 900, 1000)], None),
        ("same", None),
        (None, None),
        (GRADE + RNG.normal(0, 0.5, 1000), "gives_grade_away"),
        (9 - 2 * GRADE, "gives_grade_away"),
        (np.where(GRADE > 2, "closed", "open"), "gives_grade_away"),
        (np.where(GRADE > 2, 5, RNG.choice([1, 9], 1000)), "gives_grade_away"),
        (np.where(GRADE > 2, RNG.random(1000), np.nan), "gives_grade_away"),
        (np.where(SOME, GRADE, np.nan), "gives_grade_away"),
        (
            np.where(SOME, (2 * GRADE + RNG.integers(0, 2, 1000)).astype(str), "N"),
            "gives_grade_away",
        ),
        ([f"file {it}" for it in range(1000)], "id"),
        (RNG.permutation(1000) + 5000, "id"),
    ],
)
def test_what_is_suspect(values, suspicion):
    assert examined(FRAME.assign(x=values)).suspicion == suspicion


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize(("noise", "is_suspect"), [(1.2, True), (1.5, False)])
def test_a_number_s_own_auc_in_either_direction(sign, noise, is_suspect):
    values = GRADE + np.random.default_rng(0).normal(0, noise, 1000)
    found, expected = examined(FRAME.assign(x=sign * values)), roc_auc_score(GRADE > 2, values)
    assert found.auc == pytest.approx(expected)
    assert bool(found.suspicion) == (expected >= 0.83) == is_suspect


@pytest.mark.parametrize(
    ("filled", "is_suspect"),
    [
        # The first 270 are inspected, and the last 30 are not.
        (slice(0, 270), True),
        (slice(0, 271), True),
        (slice(0, 273), True),
        (slice(0, 274), False),
        (slice(135, 271), True),
        (slice(135, 272), False),
        (slice(0, 300, 15), False),
        (slice(270, 300), False),
        (slice(0, 0), False),
    ],
)
def test_a_column_that_is_filled_ten_times_as_often_once_inspected(filled, is_suspect):
    frame = register()
    found = examined(frame.assign(x=frame.age[filled])).suspicion
    assert (found == "empty_until_inspected") == is_suspect


def test_an_id_written_three_times_is_still_an_id():
    assert examined(pd.concat([FRAME.assign(x=FRAME.object_id + "b")] * 3)).suspicion == "id"


def test_a_part_s_rating_is_known_by_its_name_but_not_its_material():
    assert examined(FRAME.assign(deck=FRAME.age), "deck").suspicion == "grade_source"
    assert examined(FRAME.assign(deck=FRAME.material), "deck").suspicion is None


def test_the_id_and_the_grade_are_never_offered():
    found = [(it.name, it.suspicion, it.is_usable) for it in unusable_columns(study_of(FRAME))]
    assert found == [("object_id", "id", False), ("true_grade", "grade_source", False)]
