"""Each object is held once, and every model still gets back exactly its own rows."""

from dataclasses import replace

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from inspection_app import InputError, Settings
from inspection_app.core.evaluation import evaluate_study
from inspection_app.core.study.column import Column
from inspection_app.core.study.history import MOST_STEPS, History, Step
from inspection_app.reading.options import ReadOptions
from inspection_app.reading.reader import Request, read
from tests.support import noisy, study_of, table


def test_four_models_share_one_stock():
    frame = noisy(50).assign(material="steel", built=range(1950, 2000))
    models = [frame.sample(frac=1, random_state=at).assign(model=at) for at in range(4)]
    study = study_of(pd.concat(models))
    assert (study.stock.size, len(study.survey.grades), study.stock.namesakes) == (50, 50, None)
    assert [it.columns for it in study.survey.predictions] == [{}] * 4
    assert study.stock.columns["material"].numbers is None
    assert sorted(study.stock.columns["built"].numbers) == [*range(1950, 2000)]


def test_labels_are_kept_as_written():
    survey = study_of(table(["III", "unfit", "", "3.0"], predicted=1)).survey
    assert survey.labels.values.tolist() == ["III", "unfit", "", "3.0"]
    assert survey.inspected.tolist() == [True, True, False, True]


def test_inspected_or_not_follows_the_surveys_grades():
    study = study_of(table([3, None], predicted=[1, 2], object_id=["a", "b"]))
    graded = study.with_survey(replace(study.survey, grades=study.survey.grades[::-1]))
    for one, inspected, waiting in ((study, "a", "b"), (graded, "b", "a")):
        results = one.results()
        assert (results.models[0].label(0), results.uninspected[0].label(0)) == (inspected, waiting)


def test_predictions_are_optional():
    study = study_of(table([1, None], object_id=["a", "b"], material="steel"), "added")
    assert (study.stock.size, study.survey.predictions, study.results().models) == (2, (), ())
    with pytest.raises(InputError, match="nothing to evaluate"):
        evaluate_study(study)


def test_an_inspected_object_with_no_prediction_stays_in_the_stock():
    vendor = pd.DataFrame({"id": ["a"], "pred": [1]})
    study = read(Request([vendor], table([1, 4], object_id=["a", "b"])), ReadOptions())
    assert dict(zip(study.stock.ids, study.survey.grades + 1, strict=True)) == {"a": 1, "b": 4}
    assert len(study.results().models[0]) == 1


ids = st.sampled_from(["", "a", "b", "c", "d"])
row = st.tuples(
    st.sampled_from("XYZ"), ids, st.booleans(), st.integers(1, 4), st.sampled_from(["", "p", "q"])
)


@given(st.lists(row, min_size=1, max_size=25))
def test_each_model_gets_its_own_rows_back(rows):
    """With empty ids, repeated ones, and a column that differs between the models."""
    frame = pd.DataFrame(rows, columns=["model", "object_id", "seen", "predicted_grade", "note"])
    grade = frame["object_id"].map({"": 1, "a": 1, "b": 2, "c": 3, "d": 4})
    frame["true_grade"] = grade.where(frame.pop("seen"), 0)
    results = study_of(frame.replace({"true_grade": {0: ""}}), "new").results()
    found = [
        (at, it.name, it.stock.ids[place], predicted + 1, note, true + 1)
        for it in (*results.models, *results.uninspected)
        for at, place, predicted, note, true in zip(
            it.rows - 2, it.objects, it.predicted, it.extras["note"].values, it.true, strict=True
        )
    ]
    assert sorted(found) == list(frame.itertuples(name=None))


def test_values_are_compared_by_what_they_mean():
    ours, theirs = Column.of(["1982", "7", ""]), Column.of(["1982.0", "8", ""])
    assert ours.differs_from(theirs).tolist() == [False, True, False]
    assert Column.of(["Steel", "007"]).differs_from(Column.of([" steel", "7"])).tolist() == [
        False,
        True,
    ]


def test_a_change_of_settings_shares_the_data():
    study = study_of(noisy(5))
    changed = study.with_settings(Settings(confidence=0.9, selected="fairly"))
    assert (changed.settings.confidence, changed.survey.selected) == (0.9, "fairly")
    assert changed.has_data_of(study)
    assert not study.with_survey(replace(study.survey, grades=study.survey.grades + 0)).has_data_of(
        study
    )


@given(st.lists(st.sampled_from(["change", "undo", "redo"]), max_size=30))
def test_undo_and_redo_are_two_stacks(actions):
    history, done, undone = History((Step(-1),)), [-1], []
    for number, action in enumerate(actions):
        if action == "change":
            history, done, undone = history.then(number, str(number)), [*done, number], []
        elif action == "undo":
            history = history.undone()
            undone += [done.pop()] if done[1:] else []
        else:
            history = history.redone()
            done += [undone.pop()] if undone else []
        assert history.study == done[-1]
        assert history.to_undo == (str(done[-1]) if done[1:] else None)
        assert history.to_redo == (str(undone[-1]) if undone else None)


def test_a_run_of_typing_is_one_step_and_the_steps_are_bounded():
    history = (
        History((Step(""),)).then("a", "title", continues=True).then("ab", "title", continues=True)
    )
    assert (history.study, history.undone().study) == ("ab", "")
    for number in range(2 * MOST_STEPS):
        history = history.then(number, "limit")
    assert (len(history.steps), history.study) == (MOST_STEPS, number)
