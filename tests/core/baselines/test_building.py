from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from inspection_app.core.baselines import order as limits
from inspection_app.core.baselines.building import build
from inspection_app.core.baselines.folds import folds_by_group, folds_by_id
from inspection_app.core.baselines.order import CLASSIFIERS, Order, last_order
from inspection_app.core.evaluation import evaluate_study
from inspection_app.core.importing.adding import add_as_next_survey, add_to_survey
from inspection_app.core.importing.surveys import add_as_later_survey
from inspection_app.core.study.season import Season
from inspection_app.core.study.stock import Stock, namesakes_of
from inspection_app.core.study.survey import Survey
from inspection_app.core.study.visit import Visit
from inspection_app.core.study.waiting import awaiting
from inspection_app.errors import InputError
from inspection_app.storage.project import load_project, save_project
from tests.registers import HONEST, built, register, scores_of, study_of, with_model


def auc(study):
    inspected = study.survey.inspected
    risks = scores_of(study)[inspected, 2:].sum(axis=1)
    return roc_auc_score(study.survey.grades[inspected] >= 2, risks.round(9))


def codes(study):
    return [it.code for it in study.results().notices if it.code.startswith("baseline")]


def after_a_survey(size=2000, uninspected=0):
    """Most objects had the same grade last time."""
    study, rng = study_of(register(size, uninspected)), np.random.default_rng(2)
    whole = study_of(register(size, 0)).survey.grades
    before = np.where(rng.random(size) < 0.8, whole, rng.integers(0, 4, size)).astype(np.int8)
    earlier = Survey(name="2020", grades=before, sources=study.survey.sources)
    return replace(study, surveys=(earlier, study.survey))


def test_scores_are_out_of_fold_and_the_uninspected_get_the_mean():
    frame = register().assign(age=np.random.default_rng(0).random(300))
    study = built(frame, columns=("age",), seed=7)
    known, grades = study.survey.inspected, study.survey.grades
    fold = folds_by_id(study.stock, grades, 7)
    shares = np.array(
        [(frame.age[known] < it).mean() + (frame.age[known] == it).mean() / 2 for it in frame.age]
    )
    inputs, expected = ((shares - 0.5) * np.sqrt(12))[:, None], np.zeros((300, 4))
    for at in range(5):
        model = LogisticRegression().fit(inputs[known & (fold != at)], grades[known & (fold != at)])
        expected[known & (fold == at)] = model.predict_proba(inputs[known & (fold == at)])
        expected[~known] += model.predict_proba(inputs[~known]) / 5
    assert scores_of(study) == pytest.approx(expected, abs=1e-5)
    assert study.survey.baselines["LogisticRegression"].auc == pytest.approx(auc(study))


@pytest.mark.parametrize("method", CLASSIFIERS)
def test_pure_noise_written_three_times_is_no_better_than_chance(method):
    rng = np.random.default_rng(0)
    frame = register(600, 0)[["object_id", "true_grade"]]
    frame[[*"abcde"]] = rng.random((600, 5))
    thrice = pd.concat([frame] * 3).sample(frac=1, random_state=0)
    assert auc(built(thrice, method, columns=(*"abcde",))) == pytest.approx(0.5, abs=0.07)


def test_the_same_noise_under_three_ids_looks_too_good_and_is_said_to():
    frame = register(300, 0)[["true_grade"]]
    frame[[*"abcde"]] = np.random.default_rng(0).random((300, 5))
    study = built(pd.concat([frame] * 5), "RandomForest", columns=(*"abcde",))
    assert auc(study) > 0.95
    assert codes(study) == ["baseline_too_good"]
    assert "rows_as_ids" in [it.code for it in study.survey.notices]


@given(
    st.lists(st.tuples(st.integers(0, 30), st.integers(0, 12), st.integers(-1, 3)), min_size=1),
    st.integers(0, 9),
)
def test_an_id_or_a_group_is_never_in_two_folds(rows, seed):
    ids, groups, grades = np.array(rows).T
    stock = Stock(len(rows), None, namesakes_of(ids))
    by_id, by_group = folds_by_id(stock, grades, seed), folds_by_group(stock, grades, groups, seed)
    for fold, keys in ((by_id, ids), (by_group, ids), (by_group, groups)):
        assert len({*zip(keys, fold, strict=True)}) == len({*keys})


def test_each_grade_is_dealt_evenly():
    grades = np.repeat([0, 1, 2, 3, -1], [52, 31, 10, 5, 20])
    fold = folds_by_id(Stock(len(grades)), grades, 3)
    assert [np.ptp(np.bincount(fold[grades == it], minlength=5)) for it in range(4)] == [1, 1, 0, 0]


def test_folds_by_a_column_keep_a_group_s_own_grades_from_the_model():
    frame = register(800, 0).assign(county=np.arange(800) // 20)
    frame = frame.assign(
        true_grade=1 + 2 * (frame.county % 2), county="c" + frame.county.astype(str)
    )
    assert auc(built(frame, columns=("county",))) > 0.9
    assert auc(built(frame, columns=("county",), folds_by="county")) < 0.6
    with pytest.raises(
        InputError, match="“material” parts the inspected objects into fewer than 5"
    ):
        built(frame, folds_by="material")


def test_the_same_seed_gives_the_same_scores_on_any_number_of_cores(monkeypatch):
    found = []
    for cores, seed in ((1, 5), (7, 5), (7, 6)):
        monkeypatch.setenv("LOKY_MAX_CPU_COUNT", str(cores))
        found.append(scores_of(built(register(80, 8), "RandomForest", seed=seed)).tobytes())
    assert found[0] == found[1] != found[2]


CELLS = st.sampled_from(["", "1", "2.5", "-3", "1e300", "n/a", "steel", " Steel", "007", "=1+1"])


@settings(max_examples=15)
@given(
    st.lists(st.tuples(CELLS, CELLS, st.sampled_from([1, 1, 2, 4, None])), min_size=20, max_size=40)
)
def test_any_texts_gaps_and_rare_grades_give_probabilities(rows):
    rows += [("", "", 1)] * 9 + [("", "", 3)]
    frame = pd.DataFrame(rows, columns=["a", "b", "true_grade"])
    study = built(frame, *CLASSIFIERS[1:], "OneColumn", columns=("a", "b"), one_column="a")
    for place in range(4):
        assert scores_of(study, place).sum(axis=1) == pytest.approx(1, abs=1e-5)
    assert len(evaluate_study(study).models) == 4


def test_a_forest_copes_with_one_emergency_and_no_unfit_object():
    frame = register(40, 4).assign(true_grade=[4] + [1, 2] * 19 + [None])
    scores = scores_of(built(frame, "RandomForest"))
    assert (scores[0, 3], scores[:, 2].max()) == (0, 0)  # its own model never saw an emergency
    assert scores[1:, 3].max() > 0


def test_an_odd_word_among_numbers_is_a_gap():
    frame = register().astype({"age": object})
    odd, blank = frame.copy(), frame.copy()
    odd.loc[3, "age"], blank.loc[3, "age"] = "about 40", None
    assert (scores_of(built(odd)) == scores_of(built(blank))).all()


def test_the_previous_grade_as_a_rival_and_as_a_feature():
    study = after_a_survey()
    own = roc_auc_score(study.survey.grades >= 2, study.surveys[0].grades >= 2)
    rival = built(study, "PreviousGrade")
    assert auc(rival) == pytest.approx(own, abs=0.02)
    record = rival.survey.baselines["PreviousGrade"]
    assert (record.columns, record.previous_survey) == ((), "2020")
    assert auc(built(study, with_previous_grade=True)) > own > auc(built(study)) + 0.05
    with pytest.raises(InputError, match="No earlier survey"):
        built(register(), "PreviousGrade")


def test_building_on_an_earlier_survey_leaves_the_later_one_alone():
    later = built(after_a_survey(300))
    both = built(later.viewing(0), "GaussianNB")
    assert [it.models for it in both.surveys] == [["GaussianNB"], ["LogisticRegression"]]
    assert both.surveys[1] is later.surveys[1]


def test_beside_another_model_it_brings_no_past_object_back_to_the_plan():
    frame = with_model(register(), 1)
    study = add_as_later_survey(study_of(frame), study_of(frame[20:]), "2025").study
    assert np.flatnonzero(awaiting(built(study))).tolist() == [*range(270, 300)]


def test_a_crowd_s_uninspected_objects_are_scored_like_its_tested_ones():
    """Their mean would put all on one side of a cut-off, and look like a model's own picks."""
    study = built(after_a_survey(4000, 2000), "PreviousGrade")
    risks, tested = scores_of(study)[:, 2:].sum(axis=1), study.survey.inspected
    for cutoff in np.unique(risks):
        assert (risks[~tested] <= cutoff).mean() == pytest.approx(
            (risks[tested] <= cutoff).mean(), abs=0.05
        )
    assert evaluate_study(study).sampling.look_chosen_by == ()


def test_field_visits_never_train_a_model():
    study = study_of(register())
    visits = tuple(Visit(place=at, grade=4) for at in range(270, 300))
    visited = built(study.with_season(Season(visits=visits)))
    assert (scores_of(visited) == scores_of(built(study))).all()
    assert visited.season.visits == visits


def test_a_survey_to_come_is_scored_on_its_own_values():
    frame = with_model(register(), 1)
    later = frame[:100].assign(age=frame.age[:100] + 30 * (np.arange(100) < 50), true_grade=None)
    study = built(add_as_next_survey(study_of(frame), study_of(later)).study)
    assert (scores_of(study) == scores_of(built(frame))).all()
    then = study.results().to_inspect("LogisticRegression").probabilities.T
    assert (then[50:100] == scores_of(study)[50:100]).all()
    assert then[:50, 0].mean() < scores_of(study)[:50, 0].mean() - 0.05


def test_building_again_replaces_or_renames():
    first = built(with_model(register(), 1, "GaussianNB"), "GaussianNB", "LogisticRegression")
    assert first.survey.models == ["GaussianNB", "GaussianNB (baseline)", "LogisticRegression"]
    assert last_order(first) == Order(methods=("GaussianNB", "LogisticRegression"), columns=HONEST)
    first = replace(first, report=replace(first.report, models=tuple(first.survey.models[:2])))
    again = built(first)
    assert (again.survey.models, again.report.models) == (
        ["GaussianNB", "LogisticRegression"],
        ("GaussianNB",),
    )
    assert built(first, keeps_earlier=True).survey.models[3:] == ["LogisticRegression 2"]


def test_a_table_never_continues_a_baseline_of_the_same_name():
    table = study_of(with_model(register(), 1, "LogisticRegression"))
    addition = add_to_survey(built(register()), table)
    assert addition.study.survey.models == ["LogisticRegression", "LogisticRegression (added)"]
    assert (addition.conflicts, [*addition.study.survey.baselines]) == (0, ["LogisticRegression"])


def test_a_baseline_cannot_vouch_for_how_the_objects_were_chosen():
    assert evaluate_study(built(register())).support == "unchecked"


def test_a_correction_keeps_the_scores_and_says_so(tmp_path):
    study = built(register(), suspects=["age"])
    save_project(study, tmp_path / "p.inspection")
    again = load_project(tmp_path / "p.inspection")
    assert again.survey.baselines == study.survey.baselines
    assert codes(again) == ["baseline_suspect_columns"]
    fixed = register()[:1].assign(true_grade=4)
    corrected = add_to_survey(again, study_of(fixed), replaces=True).study
    assert (scores_of(corrected) == scores_of(study)).all()
    assert codes(corrected) == ["baseline_suspect_columns", "baseline_outdated"]
    assert codes(built(corrected)) == []


@pytest.mark.parametrize(
    ("limit", "value", "words"),
    [
        ("MAX_OBJECTS", 299, "at most 299 objects, and there are 300"),
        ("MAX_VALUES", 599, "columns is 1"),
        ("MAX_FOR_SVC", 269, "at most 269 inspected"),
    ],
)
def test_past_a_limit_nothing_is_started(monkeypatch, limit, value, words):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(InputError, match=words):
        build(study_of(register()), Order(methods=("SVC",), columns=HONEST), progress=pytest.fail)


@pytest.mark.parametrize("grades", [[1, 2] * 10, [3, 4] * 10, [1, 3] * 4 + [None] * 12])
def test_too_little_to_learn_from(grades):
    with pytest.raises(InputError, match="at least 10 inspected objects"):
        built(register(20, 0).assign(true_grade=grades))


def test_progress_rises_and_can_cancel():
    study, order, shares = study_of(register(60, 0)), Order(columns=HONEST), []

    def until_half(share):
        shares.append(share)
        if share >= 0.5:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        build(study, order, progress=until_half)
    assert shares == pytest.approx(np.arange(1, 14) / 25)


def test_an_ungraded_row_of_a_graded_id_is_scored_by_a_model_that_never_saw_it():
    frame = register(uninspected=0)
    twin = frame[:1].assign(true_grade=None)
    study = study_of(with_model(pd.concat([frame, twin], ignore_index=True), 1))
    study = build(study, Order(methods=("LogisticRegression",), columns=HONEST))
    assert study.survey.grades[-1] < 0
    assert scores_of(study)[-1] == pytest.approx(scores_of(study)[0])
