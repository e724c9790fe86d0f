"""Surveys from a column or from several files, and the questions that lead to them."""

import json

import pandas as pd
import pytest

from inspection_app import InputError, evaluate, read_results
from inspection_app.reading.values.survey_order import in_order_of_time
from inspection_app.storage.project import save_project
from tests.reports.read_back import pdf_pages, sheets, web_text, word_text
from tests.support import scored, study_of, two_years

BEFORE, AFTER = two_years(missed=1, newly_missed=2)
LONG = pd.concat([AFTER.assign(year="2022"), BEFORE.assign(year="2017")])
CHANGES = [[0, 0, 0, 0], [0, 120, 80, 0], [0, 0, 100, 0], [0, 0, 0, 0]]


@pytest.fixture
def files(write):
    return [write(it.to_csv(index=False), f"r{y}.csv") for it, y in ((BEFORE, 2017), (AFTER, 2022))]


@pytest.fixture
def evaluated(run):
    def found(*arguments):
        status, out, err = run("evaluate", *arguments, "--json")
        assert status == 0, err
        return json.loads(out)

    return found


def as_surveys(files):
    return ["--survey", f"2017={files[0]}", "--survey", f"2022={files[1]}"]


@pytest.mark.parametrize(
    "names",
    [
        ["9", "10"],
        ["1.5", "2"],
        ["31.12.2016", "01.05.2017"],
        ["12/31/2016", "01/13/2017"],
        ["2017-09", "2017-10"],
        ["11.2016", "05.2017"],
        ["May 2017", "Aug 2017"],
        ["Round 2", "Round 10"],
        ["2020 Q4", "2021 Q1"],
        ["Q4 2020", "Q1 2021"],
        ["осінь 2019", "весна 2020"],
    ],
)
def test_names_go_by_their_numbers_or_dates(names):
    assert in_order_of_time(names[::-1]) == in_order_of_time(names) == names


@pytest.mark.parametrize(
    "names", [["before", "after"], ["03/04/2020", "04/03/2020"], ["spring 2020", "autumn 2020"]]
)
def test_an_order_in_doubt_is_asked(names, run, write, evaluated):
    frame = LONG.assign(year=LONG["year"].map(dict(zip(["2017", "2022"], names, strict=True))))
    arguments = write(frame.to_csv(index=False)), "--column", "survey=year"
    status, _, err = run("evaluate", *arguments)
    assert (status, "--survey-order" in err) == (2, True)
    found = evaluated(*arguments, "--survey-order", names[0], "--survey-order", names[1].upper())
    assert [(it["from"], it["grades"]) for it in found["changes"]] == [(names[0], CHANGES)]


def test_files_a_column_and_a_project_give_the_same(files, write, evaluated, tmp_path):
    save_project(study_of(files[0]), project := tmp_path / "p.inspection")
    truth = write(LONG[["object_id", "year", "true_grade"]].to_csv(index=False), "truth.csv")
    scores = write(LONG.drop(columns="true_grade").to_csv(index=False), "scores.csv")
    for arguments in (
        as_surveys(files),
        [write(LONG.to_csv(index=False)), "--column", "survey=year"],
        [scores, "--truth", truth, "--column", "survey=year"],
        [project, "--survey", f"2022={files[1]}"],
    ):
        found = evaluated(*arguments)
        assert (found["survey"], found["models"]) == ("2022", evaluated(files[1])["models"])
        assert found["sources"][0]["rows"] == 300
        assert found["surveys"] == [
            {"name": "2017", "objects": 300, "grades": [0, 200, 100, 0]},
            {"name": "2022", "objects": 300, "grades": [0, 120, 180, 0]},
        ]
        carried = {"model": "M", "cutoff": 0.5, "unfit": 180, "unfit_deferred": 3}
        carried |= {"verdict": "meets", "has_proviso": True, "newly_unfit": 80}
        carried |= {"newly_unfit_deferred": 2, "newly_unfit_verdict": "not_proven"}
        assert found["changes"] == [
            {"from": "2017", "to": "2022", "objects": 300, "grades": CHANGES, "carried": [carried]}
        ]
        earlier = evaluated(*arguments, "--on-survey", "2017")
        assert earlier["models"] == evaluated(files[0])["models"]
        assert earlier["changes"] == found["changes"]


def test_two_grades_for_an_id_are_refused_with_the_option(files, write, run, tmp_path):
    save_project(study_of(files[0]), project := tmp_path / "p.inspection")
    for arguments, option in (
        (files[::-1], "--survey 2017=r2017.csv --survey 2022=r2022.csv"),
        ([write(LONG.to_csv(index=False))], "--column survey=year"),
        ([project, files[1]], "--survey 2022=r2022.csv"),
    ):
        status, _, err = run("evaluate", *arguments)
        assert (status, option in err, "survey" in err.splitlines()[0]) == (2, True, True)


def test_repeats_that_are_no_surveys_still_load():
    assert len(read_results(LONG, columns={"extra": "year"}).models[0]) == 600
    spans = LONG.rename(columns={"year": "span"}).replace({"2017": "1", "2022": "2"})
    assert len(read_results(spans).models[0]) == 600
    clash = pd.concat([BEFORE.assign(built="1950"), scored([1], [0.9], built="1990")])
    assert len(read_results(clash).models[0]) == 301


def test_a_script_gets_the_latest_survey():
    found = evaluate(read_results(LONG, columns={"survey": "year"})).to_dict()
    assert found["surveys"] == [{"name": "2022", "objects": 300, "grades": [0, 120, 180, 0]}]
    assert found["changes"] == []


def test_a_graded_row_needs_its_survey_and_an_uninspected_one_joins_the_latest():
    frame = pd.concat([LONG, scored([None, 4], [0.5, 0.5], ["new", "lost"], year="")])
    with pytest.raises(InputError, match=r"row 603, column year.*no survey"):
        study_of(frame, columns={"year": "survey"})
    results = study_of(frame, columns={"year": "survey"}, skip_invalid=True).results()
    assert results.uninspected[0].ids.tolist() == ["new"]
    assert [it.rows for it in results.sources[0].left_out] == [(603,)]


def test_a_survey_may_lack_predictions_and_the_last_its_grades(files, write, run, evaluated):
    grades = write(AFTER[["object_id", "true_grade"]].to_csv(index=False), "grades.csv")
    arguments = as_surveys([files[0], grades])
    status, _, err = run("evaluate", *arguments)
    assert (status, '--on-survey "2017"' in err) == (2, True)
    (changes,) = evaluated(*arguments, "--on-survey", "2017")["changes"]
    assert (changes["grades"], changes["carried"]) == (CHANGES, [])

    scores = write(AFTER.drop(columns="true_grade").to_csv(index=False), "scores.csv")
    found = evaluated(*as_surveys([files[0], scores]))
    assert (found["survey"], found["changes"]) == ("2017", [])


def test_a_model_that_no_file_names_is_followed_with_a_notice(write, evaluated):
    frames = {"a.csv": BEFORE, "b.csv": AFTER}
    files = [write(it.drop(columns="model").to_csv(index=False), n) for n, it in frames.items()]
    found = evaluated(*as_surveys(files))
    assert found["changes"][0]["carried"][0]["unfit_deferred"] == 3
    assert "model_assumed" in [it["code"] for it in found["notices"]]


def test_bad_requests_are_refused_by_name(files, write, run):
    no_ids = write(AFTER.drop(columns="object_id").to_csv(index=False), "no_ids.csv")
    dated = write(BEFORE.assign(day=range(300)).to_csv(index=False), "dated.csv")
    for arguments, words in (
        (["--survey", files[0]], "NAME=FILE"),
        ([files[0], "--survey", f"b={files[1]}"], "needs the name of its survey"),
        ([*as_surveys(files), "--truth", files[0]], "its own true grades"),
        ([*as_surveys(files), "--on-survey", "2019"], "no survey named “2019”"),
        ([files[0], "--survey-order", "a"], "needs a survey column"),
        (as_surveys([files[0], no_ids]), "no id column"),
        ([dated, "--column", "survey=day"], "limit of 50 surveys"),
    ):
        status, _, err = run("evaluate", *arguments)
        assert (status, words in err) == (2, True), err


def test_an_order_against_the_names_is_kept_and_warned_of(files, run):
    status, out, err = run("evaluate", *as_surveys(files)[2:], *as_surveys(files)[:2])
    assert (status, "the order would be “2017”, “2022”" in err) == (0, True)
    assert "From 2022 to 2017, 0 of 300 objects got worse" in out


def test_every_command_takes_surveys_and_none_overwrites_one(files, write, run, tmp_path):
    new = write(scored([None], [0.1], "z").to_csv(index=False), "new.csv")
    assert run("triage", new, *as_surveys(files), "-o", tmp_path / "out.csv")[0] == 0
    assert run("report", *as_surveys(files), "-o", tmp_path / "out.json")[0] == 0
    assert run("triage", new, *as_surveys(files), "-o", files[0])[0] == 2


def test_a_condition_may_name_a_value_that_only_another_survey_has(write, evaluated):
    frames = {"a.csv": BEFORE.assign(deck="wood"), "b.csv": AFTER.assign(deck="steel")}
    arguments = as_surveys([write(it.to_csv(index=False), name) for name, it in frames.items()])
    inspections = [
        evaluated(*arguments, "--always-inspect", "deck=wood", "--on-survey", it)["models"][0][
            "rules"
        ]["flagged"]["inspections"]
        for it in ("2017", "2022")
    ]
    assert inspections == [300, 177]


@pytest.mark.parametrize("ending", ["html", "pdf", "xlsx", "docx"])
def test_a_report_says_which_survey_it_is_about_and_what_changed(files, run, tmp_path, ending):
    out = tmp_path / f"report.{ending}"
    assert run("report", *as_surveys(files), "--on-survey", "2017", "-o", out)[0] == 0
    read = {"html": web_text, "pdf": pdf_pages, "xlsx": sheets, "docx": word_text}[ending](out)
    text = "".join(str(read).replace("\\n", " ").split())
    for phrase in (
        "the survey “2017”, not the latest, “2022”",
        "80 of 300 objects got worse",
        "defers 3 of the 180 objects",
        "PROJECT.inspection --on-survey 2017",
        "r2022.csv",
    ):
        assert "".join(phrase.split()) in text
