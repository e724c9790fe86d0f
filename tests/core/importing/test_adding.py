"""A table joins a study by id, whatever it holds, and nothing is replaced unasked."""

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inspection_app import InputError, Settings, evaluate, read_results
from inspection_app.content.study.adding import addition_text, conflicts_refusal, conflicts_table
from inspection_app.core.importing.add_table import TableAnswers, add_table
from inspection_app.core.importing.adding import add_as_next_survey, add_to_survey
from tests.support import P, codes, fit_scores, noisy, study_of, table

BASE = fit_scores(
    [1, 3, None], [0.9, 0.2, 0.6], object_id=list("abc"), model="M", span=[10, 20, None]
)


def added(frame, to=None, **terms):
    return add_to_survey(to or study_of(BASE), study_of(frame, "added"), **terms)


def grades(study):
    return dict(zip(study.stock.ids, (study.survey.grades + 1).tolist(), strict=True))


def said(addition):
    return [str(it) for it in addition_text(addition, "t.csv").paragraphs]


def conflicts(addition):
    return [list(row) for row in conflicts_table(addition).rows]


def test_another_model_meets_the_grades_that_are_there():
    rival = pd.DataFrame({"id": list("cbz"), "model": "N", "pred": [1, 2, 4]})
    addition = added(rival)
    assert said(addition) == ["Objects in t.csv: 2 matched by id, 1 new.", "New predictions: N (3)"]
    results = addition.study.results()
    assert (results.models[1].true.tolist(), results.models[1].predicted.tolist()) == ([2], [1])
    assert results.uninspected_of("N").labels().tolist() == ["c", "z"]
    assert (results.sources[1].rows_used, results.sources[1].rows_uninspected) == (1, 2)


def test_inspected_grades_bring_objects_into_the_evaluation():
    addition = added(table(["IV", "I", "II"], object_id=list("cay")))
    assert said(addition) == [
        "Objects in t.csv: 2 matched by id, 1 new.",
        "New inspected grades: 2",
    ]
    assert grades(addition.study) == {"a": 1, "b": 3, "c": 4, "y": 2}
    assert addition.study.survey.labels.values.tolist() == ["1", "3", "IV", "II"]
    results = addition.study.results()
    assert (len(results.models[0]), results.uninspected, codes(results)) == (3, (), [])


@pytest.mark.parametrize(
    ("earlier", "answer", "together"),
    [
        ("fairly", "unknown", "unknown"),
        ("fairly", "fairly", "fairly"),
        ("fairly", "by-model", "by-model"),
        ("unknown", "fairly", "unknown"),
        ("by-model", "fairly", "by-model"),
    ],
)
def test_an_answer_about_earlier_grades_does_not_cover_new_ones(earlier, answer, together):
    study = study_of(BASE).with_settings(Settings(selected=earlier))
    assert (
        added(table([4], object_id=["c"]), study, selected=answer).study.settings.selected
        == together
    )
    assert added(pd.DataFrame({"id": ["c"], "x": 1}), study).study.settings.selected == earlier


def test_columns_alone_fill_gaps_and_make_no_objects():
    columns = pd.DataFrame({"id": list("caaz"), "span": ["30", "10.0", "99", "5"], "river": "Dee"})
    addition = added(columns)
    assert said(addition) == [
        "Objects in t.csv: 2 matched by id, 0 new.",
        "New values in columns: span (1), river (2)",
        "1 id is not in the project, and its row is not used: “z”.",
        "1 row only repeats an id, and is not used.",
    ]
    values = {name: it.values.tolist() for name, it in addition.study.stock.columns.items()}
    assert values == {"span": ["10", "20", "30"], "river": ["Dee", "", "Dee"]}
    assert codes(addition.study.results())[-2:] == ["ids_unknown", "rows_repeat_ids"]


CLASH = fit_scores([2, 3], [0.9, 0.3], object_id=list("ab"), model="M", span=[10, 25])


def test_conflicts_are_listed_and_by_default_the_project_stands():
    addition = added(CLASH)
    assert conflicts(addition) == [
        ["a", "True grade", "1 normal", "2 satisfactory"],
        ["b", "span", "20", "25"],
        ["b", "prediction of M", "3 unfit (0; 0.2; 0.8; 0)", "3 unfit (0; 0.3; 0.7; 0)"],
    ]
    refusal = conflicts_refusal(addition, "t.csv").splitlines()
    assert refusal[0].startswith("t.csv was not added: 3 values conflict")
    assert refusal[2] == "  b, span: “20” here, and “25” there"
    kept = evaluate(addition.study.results()).to_dict()
    assert kept["models"] == evaluate(read_results(BASE)).to_dict()["models"]
    assert (
        "3 values conflicted with the project's, and were not used" in kept["notices"][1]["message"]
    )
    assert addition.study.corrections == ()


def test_a_replaced_grade_leaves_a_correction():
    study = added(CLASH, replaces=True).study
    output = study.results().models[0]
    assert (grades(study)["a"], output.probabilities[1].tolist()) == (2, [0.9, 0.3])
    assert output.extras["span"].values.tolist() == ["10", "25"]
    assert [(it.object_id, it.old, it.new) for it in study.corrections] == [("a", 1, 2)]
    assert "conflicts_replaced" in codes(study.results())


def test_the_same_table_twice_changes_nothing(write):
    path = write(pd.concat([BASE, BASE.assign(object_id=["a", "", ""])]).to_csv(index=False))
    addition = add_to_survey(study_of(path), study_of(path, "added"))
    assert addition.changes_nothing
    assert said(addition) == ["t.csv holds nothing that the project lacks."]


def test_ids_that_match_nothing_are_said_to():
    assert said(added(table([1], object_id=["A"])))[-1].startswith("No id matches")
    assert "adds nothing" in said(added(pd.DataFrame({"id": ["A"], "x": 1})))[0]


def test_a_grade_reaches_every_row_with_its_id():
    study = study_of(table([1, None, None], predicted=[1, 4, 1], object_id=list("abb")))
    safety = evaluate(added(table([4], object_id=["b"]), study).study.results()).models[0].safety
    assert (safety.misses.events, safety.misses.objects) == (1, 1)


def test_a_model_that_repeats_an_id_is_counted_once_for_it():
    rival = pd.DataFrame({"id": list("bbb"), "model": "N", "pred": [3, 1, 3]})
    model = evaluate(added(rival).study.results()).model("N")
    assert (len(model.output), model.safety.misses.events, model.safety.misses.objects) == (3, 1, 1)


@pytest.mark.parametrize(
    ("frame", "words"),
    [
        (table([1, 4], object_id="c"), "another true grade"),
        (table([1, 4], object_id=["c", ""]), "no id to match it by"),
        (table([1], material="steel"), "no id column"),
    ],
)
def test_grades_that_cannot_be_placed_are_refused(frame, words):
    with pytest.raises(InputError, match=words):
        added(frame)


def test_the_next_survey_has_values_of_its_own():
    later = fit_scores([None] * 2, [0.1, 0.5], object_id=list("az"), model="M", span=[11, 7])
    study = add_as_next_survey(study_of(BASE), study_of(later, "new")).study
    results = study.results()
    assert evaluate(results).to_dict() == evaluate(read_results(BASE)).to_dict()
    assert results.models[0].extras["span"].values.tolist() == ["10", "20"]
    assert study.stock.columns["span"].values.tolist() == ["11", "20", "", "7"]
    assert results.to_inspect("M").labels().tolist() == ["a", "z"]


def test_grades_meet_objects_that_were_waiting_in_the_next_survey():
    later = fit_scores([None], [0.5], object_id=["z"], model="M")
    study = add_as_next_survey(study_of(BASE), study_of(later, "new")).study
    results = added(table([4], object_id=["z"]), study).study.results()
    assert (results.models[0].labels().tolist(), results.next_survey) == (["a", "b", "z"], None)


@pytest.mark.parametrize(
    ("frame", "model"),
    [
        (pd.DataFrame({"id": ["z"], "pred": 1}), "M"),
        (pd.DataFrame({"id": ["b"], "pred": 1}), "DataFrame"),
        (table([1], predicted=1, object_id=["z"]), "DataFrame"),
        (pd.DataFrame({"id": ["z"], "pred": 1, "model": "N"}), "N"),
    ],
)
def test_whose_predictions_a_table_likely_holds(frame, model):
    assert likely_model(study_of(BASE), study_of(frame, "added"), "M") == model


@settings(max_examples=25)
@given(st.integers(0, 10**6), st.permutations(["grades", "rival", "columns", "more objects"]))
def test_tables_added_in_any_order_give_the_figures_of_one_file(seed, order):
    first = noisy(40, seed).assign(model="A", kind=list("pq") * 20)
    rival = first.assign(model="B", **noisy(40, seed + 1)[P])
    tables = {
        "grades": first[["object_id", "true_grade"]],
        "rival": rival.drop(columns=["true_grade", "kind"]),
        "columns": first[["object_id", "kind"]][:25],
        "more objects": first.drop(columns="true_grade")[25:],
    }
    study = study_of(first[:25].drop(columns="kind"))
    for name in order:
        study = added(tables[name].sample(frac=1, random_state=seed), study).study
    found, whole = (
        evaluate(it, Settings(by="kind")).to_dict()
        for it in (study.results(), read_results(pd.concat([first, rival])))
    )
    assert (found["models"], found["comparisons"]) == (whole["models"], whole["comparisons"])


def likely_model(study, added, in_view):
    return add_table(study, added, TableAnswers(model_in_view=in_view)).model
