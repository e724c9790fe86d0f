"""A study of several surveys: each reads as its own file would, and nothing is lost among them."""

from dataclasses import replace

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inspection_app import evaluate
from inspection_app.content.decision.comparison import best_model, ranking_table
from inspection_app.core.evaluation import evaluate_study
from inspection_app.core.importing import models, surveys
from inspection_app.core.importing.adding import add_as_next_survey, add_to_survey
from inspection_app.core.recorded_decision import decide, decision_in_force
from inspection_app.core.study.season import Season
from inspection_app.core.study.visit import Visit
from inspection_app.progress import unwatched
from inspection_app.storage.project import load_project, save_project
from inspection_app.storage.recovery import RecoveryCopy
from tests.support import scored, study_of, surveyed, table

ROW = st.tuples(st.integers(1, 4), st.integers(0, 10), st.sampled_from(["steel", "wood", ""]))
YEAR = st.dictionaries(st.sampled_from("abcdefg"), ROW, min_size=1)
FIRST = scored([2, 3, None], [0.9, 0.2, 0.5], "abc", traffic=["10", "20", "30"])
SECOND = scored([3, 3, 1], [0.4, 0.1, 0.9], "abd", traffic=["11", "20", "40"])


def frame_of(year):
    true, tenths, material = zip(*year.values(), strict=True)
    return scored(true, [it / 10 for it in tenths], year, material=material)


def seen(study):
    """Each tested object's id, grade, score and columns."""
    (output,) = study.results().models
    columns = [it.values for name, it in output.extras.items() if name != "last_grade"]
    return sorted(zip(output.ids, output.true, output.probabilities[1], *columns, strict=True))


@settings(max_examples=25)
@given(st.lists(YEAR, min_size=2, max_size=3))
def test_each_survey_reads_as_its_file_alone_however_they_came_together(tmp_path_factory, years):
    frames = {str(2000 + at): frame_of(it) for at, it in enumerate(years)}
    alone = [*map(study_of, frames.values())]
    stacked = pd.concat([it.assign(when=name) for name, it in reversed(frames.items())])
    from_column, backwards = study_of(stacked, columns={"when": "survey"}), alone[-1]
    for at in reversed(range(len(alone) - 1)):
        backwards = surveys.add_as_earlier_survey(backwards, alone[at], str(at), 0).study
    save_project(surveyed(**frames).viewing(0), path := tmp_path_factory.mktemp("p") / "p")
    onto = surveys.add_surveys(surveys.renamed(alone[0], ["2000"]), from_column)
    assert not onto.conflicts
    for study in (load_project(path), from_column, backwards, onto.study):
        assert study.current == len(alone) - 1
        assert [seen(study.viewing(at)) for at in range(len(alone))] == [*map(seen, alone)]


def test_adding_to_an_older_survey_leaves_the_later_one_whole():
    study = surveyed(old=FIRST, new=SECOND.assign(traffic=["10", "20", "40"]))
    more = study_of(table([4, 4], object_id=["a", "z"], traffic=["99", "1"]), "added")
    added = add_to_survey(study.viewing(0), more, replaces=True).study
    assert seen(added.viewing(None)) == seen(study)
    assert seen(added)[0] == ("a", 3, 0.9, "99")
    assert [(it.survey, it.old, it.new) for it in added.corrections] == [("old", 2, 4)]
    assert surveys.renamed(added, ["new", "old"]).corrections[0].survey == "new"

    waiting = add_as_next_survey(study.viewing(0), study_of(scored([None], [0.1], "a"), "new"))
    assert [len(it.predictions) for it in waiting.study.surveys] == [1, 1, 1]


def test_grades_join_the_predictions_that_await_them_and_their_season_stays():
    ahead = study_of(SECOND.drop(columns="true_grade"), "new")
    season = Season(visits=(Visit(place=0, grade=3),))
    waiting = add_as_next_survey(study_of(FIRST), ahead).study.with_season(season)
    closed, begun = add_as_next_survey(waiting, ahead).study.seasons
    assert (closed.visits, begun.visits) == (season.visits, ())

    for later in (SECOND[["object_id", "true_grade"]], SECOND):
        added = surveys.add_as_later_survey(waiting, study_of(later, "added"), "new")
        assert (added.conflicts, added.study.next_survey) == (0, None)
        assert seen(added.study) == seen(study_of(SECOND))
        assert seen(added.study.viewing(0)) == seen(study_of(FIRST))
        assert [it.visits for it in added.study.seasons] == [season.visits, ()]
    rescored = study_of(SECOND.assign(p_satisfactory=0.0, p_unfit=1.0), "added")
    assert surveys.add_as_later_survey(waiting, rescored, "new").conflicts == 3


def test_a_season_stays_with_its_survey():
    season = Season(visits=(Visit(place=2, grade=4),))
    study = study_of(FIRST).with_season(season)
    later = surveys.add_as_later_survey(study, study_of(SECOND), "new").study
    assert [(it.survey, it.visits) for it in later.seasons[:-1]] == [(0, season.visits)]
    assert not later.season.has_records
    moved = surveys.add_as_earlier_survey(study, study_of(SECOND), "old", 0).study.season
    assert (moved.survey, moved.visits) == (1, season.visits)


def test_last_times_predictions_are_a_rival_on_the_objects_of_this_survey():
    study = models.with_earlier_rivals(surveyed(old=FIRST, new=SECOND))
    rival = evaluate(study.results()).model("M (old)")
    assert (rival.output.ids.tolist(), rival.safety.misses.events) == (["a", "b"], 1)
    assert (study.results().uninspected, models.earlier_rivals(study)) == ((), {})


def test_how_the_objects_were_chosen_is_answered_for_the_survey_in_view():
    study = surveyed(old=FIRST, new=SECOND).viewing(0)
    study = study.with_settings(replace(study.settings, selected="fairly"))
    assert [it.selected for it in study.surveys] == ["fairly", "unknown"]


@pytest.mark.parametrize(
    ("file", "name"),
    [("md_2017.csv", "2017"), ("2017-2022.csv", "2017-2022"), ("b120171.xlsx", "b120171")],
)
def test_a_name_is_proposed_from_the_files(file, name):
    assert surveys.likely_name(file) == name


def test_a_recovery_copy_keeps_each_surveys_own_answer(tmp_path):
    study, copy = surveyed(old=FIRST, new=SECOND).viewing(0), RecoveryCopy(tmp_path)
    for selected in ("unknown", "fairly"):
        study = study.with_settings(replace(study.settings, selected=selected))
        copy.write(study, "work", (), None, None, unwatched)
        recovered = copy.left_work().load(unwatched)
        assert [it.selected for it in recovered.surveys] == [selected, "unknown"]
        assert seen(recovered.viewing(0)) == seen(study)


def two_runs():
    """Last time's scores part the fit from the unfit perfectly, and this time's only roughly."""
    true, ids = [3] * 100 + [1] * 300, [f"b{n}" for n in range(400)]
    old = scored(true, [0.1] * 100 + [0.9] * 300, ids)
    return surveyed(old=old, new=scored(true, [0.1] * 250 + [0.9] * 150, ids))


@pytest.mark.parametrize("names", [["old", "new"], ["2017", "2022"]])
def test_last_times_predictions_are_a_yardstick_and_change_no_advice_or_decision(names):
    study = two_runs()
    alone = evaluate_study(study)
    made = decide(alone, "M", "screening", conditions="", reason="", author="A", date="")
    study = surveys.renamed(models.with_earlier_rivals(replace(study, decisions=(made,))), names)
    both = evaluate_study(study)
    assert both.model("M (old)").best.cost < both.model("M").best.cost
    assert (both.advice.model_name, both.advice.level, both.terms.chosen_among) == ("M", (), 1)
    assert decision_in_force(both) is made
    assert str(best_model(both).paragraphs[0]).startswith("M is the only candidate.")
    assert [it[0] for it in ranking_table(both).rows][1:] == ["last time"]


def test_a_new_version_is_a_candidate_even_under_an_earlier_survey_s_name():
    study = two_runs()
    (own,) = study.survey.predictions
    both = replace(study.survey, predictions=(own, replace(own, model="M (old)")))
    assert evaluate_study(study.with_survey(both)).terms.chosen_among == 2
