import contextlib
import copy
import json
import zipfile
from dataclasses import replace
from functools import reduce
from operator import getitem

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inspection_app import InputError, Settings, evaluate
from inspection_app.core.evaluation import evaluate_study
from inspection_app.core.field.returns import ReturnedFile
from inspection_app.core.field.visits import correct_visit, with_visits
from inspection_app.core.importing.adding import add_as_next_survey, add_to_survey
from inspection_app.core.importing.recording import record
from inspection_app.core.importing.surveys import add_as_later_survey, only
from inspection_app.core.recorded_decision import change_under, decide
from inspection_app.core.study.baseline import Baseline, digest_of
from inspection_app.core.study.column import Column
from inspection_app.core.study.photos import Album
from inspection_app.core.study.records import Correction, ReportFields
from inspection_app.core.study.season import Draft
from inspection_app.core.study.survey import Parts, Predictions, ScoreScale
from inspection_app.core.study.visit import Visit
from inspection_app.reading.options import ReadOptions
from inspection_app.reading.reader import Request, read
from inspection_app.reports.command import command
from inspection_app.reports.season_json import season_json
from inspection_app.storage.format_4 import VERSION
from inspection_app.storage.project import ChangedOnDisk, fingerprint, load_project, save_project
from tests.seasons import issued, scored_again, stock_table
from tests.support import AWKWARD, CLEAN, ROOT, P, clean_table, fit_scores, numbers, study_of, table

SAVED = ROOT / "tests" / "saved"
COSTS = ((0, 1, 2, 4), (1, 0, 2, 4), (250, 200.125, 0, 2), (1e6, 800, 10, 0))


def study_1():
    """Something in every field of format 1. Its file in tests/saved holds just this."""
    first = clean_table().assign(model="A", note=(AWKWARD * 3)[:24])
    odd = first[:2].assign(object_id=["waiting", "bad"], true_grade=["", "?"])
    second = clean_table().drop(columns=P).assign(model="B")
    frame = pd.concat([first, odd, second]).replace({"true_grade": {"4": "D"}})
    study = replace(
        read(Request([frame]), ReadOptions(grades={"D": 4}, skip_invalid=True)),
        shared_settings=Settings(
            tolerance=0.1,
            max_miss_rate=0.4,
            confidence=0.9,
            costs=COSTS,
            cost_unit="грн",
            candidates=["f1", "nmcc", "dor"],
            by=["note"],
        ),
        report=ReportFields(
            title="Звіт",
            number="7",
            client="c",
            author="a",
            date="2026-03-31",
            remarks="x\ny",
            unseen="no",
            inspections=7,
            models=("B",),
            omitted_sections=("method",),
        ),
    )
    new = read(Request([first.drop(columns="true_grade")[:3]], purpose="new"), ReadOptions())
    return add_as_next_survey(study, new).study


def study_2():
    """Likewise for format 2."""
    field = table(["II", "IV"], object_id=["waiting", "B-0003"], river="Dee")
    study = add_to_survey(study_1().without_next_survey(), study_of(field, "added")).study
    twice = fit_scores([None] * 2, [0.5, 0.25], object_id="B-0001", model="A", note="new")
    study = add_as_next_survey(study, study_of(twice, "new")).study
    correction = Correction(
        object_id="B-0002",
        place=2,
        survey="",
        old=3,
        new=4,
        reason="r",
        author="a",
        time="2026-03-31T09:00",
    )
    settings = replace(
        study.settings,
        selected="fairly",
        inspection_cost=1.5,
        chosen_among=3,
        max_emergency_miss_rate=0.9,
        always_inspect=["river=Dee"],
        guarantee_by="river",
    )
    study = study.with_settings(settings)
    said = {"conditions": "c", "reason": "r", "author": "a", "date": "2026-03-31"}
    return replace(
        study,
        decisions=tuple(
            decide(evaluate_study(study), "A", it, **said) for it in ("flagged", "screening")
        ),
        corrections=(correction,),
    )


def study_3():
    """Likewise for format 3: two surveys, a baseline, a plan with its visits, and a new draft."""
    frame = stock_table([0.9, 0.9, 0.1, 0.1, 0.1, 0.1], cls=["CC1", "CC3"] * 3)
    frame["age"] = np.arange(len(frame)) % 7
    study = add_as_later_survey(study_of(frame), study_of(frame), "2027", selected="fairly").study
    scores = study.survey.predictions[0]
    built = Baseline(
        method="RandomForest",
        columns=("age",),
        suspects=(),
        previous_survey="DataFrame",
        seed=1,
        folds=5,
        folds_by="age",
        objects=600,
        auc=0.75,
        grades_digest=digest_of(study.survey.grades),
        scikit_learn="1.7",
    )
    study = study.with_survey(
        replace(
            study.survey,
            predictions=(scores, replace(scores, model="RandomForest", baseline=built)),
        )
    )
    said = {"conditions": "c", "reason": "r", "author": "a", "date": "2027-03-31"}
    report = replace(study.report, vendor="v", model_version="2", checker="c")
    study = replace(
        study, report=report, decisions=(decide(evaluate_study(study), "M", "flagged", **said),)
    )
    draft = {"budget": 8.0, "budget_is_money": True, "audit": 1, "consequence": "cls", "seed": 5}
    study = issued(study, **draft, weights=(1, 2, 4), added=(5,), taken_out=((1, "gone"),))
    visits = (
        Visit(
            place=0,
            grade=3,
            date="2027-05-04",
            inspector="i",
            remark="r",
            source="s",
            recorded_by="b",
        ),
        Visit(place=5, grade=2),
    )
    study = with_visits(study, visits)
    study = correct_visit(study, Visit(place=5, grade=None), "r")
    withdrawn = Correction(
        object_id="N5",
        place=5,
        visit=study.season.visits[-1].id,
        survey="2027",
        old=2,
        new=None,
        reason="r",
        author="a",
        time="2027-06-01T09:00",
    )
    season = replace(study.season, draft=Draft(budget=3.0, added=(2,)))
    return replace(study, corrections=(withdrawn,)).with_season(season)


def study_4():
    """Likewise for format 4: two seasons, every outcome, scores, parts, places and photographs."""
    study = study_of(stock_table([0.9, 0.9, 0.1, 0.1, 0.1, 0.1]))
    study = issued(study.with_settings(replace(study.settings, selected="fairly")), audit=1, seed=5)
    visits = [
        Visit(place=0, grade=4, date="2026-05-04", photos=("photos/N0.jpg",)),
        Visit(place=0, grade=3, date="2026-06-01"),
        Visit(place=1, grade=None, outcome="no_access", remark="locked"),
        Visit(place=2, grade=None, outcome="gone"),
        Visit(place=3, grade=None, remark="a note"),
        Visit(place=4, grade=2),
    ]
    study = correct_visit(with_visits(study, visits), Visit(place=4, grade=1), "r")
    study = replace(study, corrections=(replace(study.corrections[0], time="2026-06-02T09:00"),))
    study = issued(scored_again(study, stock_table([0.9] + [0.1] * 5)[:6]), audit=1, longest_wait=5)
    (plan,), size = study.season.plans, study.stock.size
    study = study.with_season(replace(study.season, plans=(replace(plan, sample=plan.audit),)))
    objects = np.array([6, 6, 7], np.int32)
    rows = Predictions("S", objects, np.array([0, 3, 1], np.int8), rows=objects + 2)
    scored = replace(
        rows.take([1, 2]),
        scores=np.array([2.5, -1]),
        score_scale=ScoreScale("worse", (-2, 0, 2)),
        parts=Parts(rows, np.array([-1, 3, 3], np.int8)),
    )
    stock = replace(
        study.stock,
        row_counter="id",
        locations=np.array([[30.5] * size, [np.nan, *[50.25] * (size - 1)]]),
        albums=(Album(str(SAVED), Column.of(["a.jpg\nb.jpg", *[""] * (size - 1)])),),
    )
    survey = replace(study.survey, predictions=(*study.survey.predictions, scored))
    return replace(study.with_survey(survey), stock=stock)


def room(study):
    """What format 4 has room for besides the seasons."""
    stock, scored = study.stock, study.survey.predictions[-1]
    arrays = stock.locations, scored.scores, scored.parts.true, scored.parts.rows.objects
    kept = (
        study.identity,
        stock.row_counter,
        stock.albums[0].paths.values.tolist(),
        scored.score_scale,
    )
    return kept, [np.nan_to_num(it, nan=-999).tolist() for it in arrays]


def test_format_4_comes_back_whole(tmp_path):
    save_project(study := study_4(), path := tmp_path / "p.inspection")
    for loaded in map(load_project, (path, SAVED / "project-4.inspection")):
        assert (room(loaded), loaded.corrections) == (room(study), study.corrections)
        assert [it.visits for it in loaded.seasons] == [it.visits for it in study.seasons]
        assert [it.audit.tolist() for it in loaded.plans] == [
            it.audit.tolist() for it in study.plans
        ]
    assert seasons(load_project(path)) == seasons(study)


def test_parts_places_and_photographs_follow_their_objects_into_another_stock():
    study = study_4()
    table = only(study, 0, np.isin(np.arange(study.stock.size), [0, 7]))
    assert (table.stock.albums[0].paths.values.tolist(), table.stock.locations[1, 1]) == (
        ["a.jpg\nb.jpg", ""],
        50.25,
    )
    assert study.survey.predictions[-1].take([1]).moved(
        np.arange(9) + 1
    ).parts.rows.objects.tolist() == [8]


def test_two_laptops_copies_of_a_released_project_merge_to_nothing():
    ours, theirs = (load_project(SAVED / "project-3.inspection") for _ in "ab")
    assert record(ours, [ReturnedFile("b", copy=theirs)], "").study is ours


def seasons(study):
    def plain(plan):
        return {
            name: it.round(12).tolist() if isinstance(it, np.ndarray) else it
            for name, it in vars(replace(plan)).items()
        }

    surveys = [(it.name, it.selected, it.grades.tolist(), it.baselines) for it in study.surveys]
    return surveys, [
        (it.survey, [*map(plain, it.plans)], it.draft, it.visits) for it in study.seasons
    ]


def contents(study):
    def objects(results):
        return [
            (
                it.name,
                it.labels().tolist(),
                it.identities.tolist(),
                it.rows.tolist(),
                it.predicted.tolist(),
                None if it.probabilities is None else it.probabilities.tolist(),
                {name: column.values.tolist() for name, column in it.extras.items()},
            )
            for it in (*results.models, *results.uninspected)
        ]

    # A later reader may record more about a source, and that is no loss.
    read_as = [
        (
            objects(it),
            [(one.name, one.rows, one.roles, one.grades, one.left_out) for one in it.sources],
            it.notices,
            it.survey.options,
        )
        for it in study.results().with_next_survey
    ]
    records = study.report, study.decisions, study.corrections
    return read_as, study.settings, records, evaluate(study.results(), study.settings).to_dict()


def test_a_project_comes_back_whole(tmp_path):
    save_project(study := study_2(), path := tmp_path / "p.inspection")
    loaded = load_project(path)
    assert contents(loaded) == contents(study)
    assert change_under(loaded.decision, evaluate_study(loaded)) is None
    assert loaded.survey.labels.values.tolist() == study.survey.labels.values.tolist()


def test_a_register_with_no_model_comes_back(tmp_path):
    save_project(study_of(table([4], object_id="a"), "added"), path := tmp_path / "p.inspection")
    assert load_project(path).survey.grades.tolist() == [3]


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_every_released_version_still_opens(version):
    expected = {1: study_1, 2: study_2, 3: study_3, 4: study_4}[version]()
    assert contents(load_project(SAVED / f"project-{version}.inspection")) == contents(expected)


def test_a_project_is_a_file_on_the_command_line(run):
    path = SAVED / "project-1.inspection"
    found = json.loads(run("evaluate", path, "--json", "--tolerance", "0.3")[1])
    assert (found["settings"]["tolerance"], found["settings"]["confidence"]) == (0.3, 0.9)
    assert found["models"][0]["confusion"] == numbers(CLEAN)[0]["confusion"]
    assert "a project too" in run("evaluate", path, SAVED / "project-2.inspection")[2]


def manifest_of(version):
    with zipfile.ZipFile(SAVED / f"project-{version}.inspection") as archive:
        return json.loads(archive.read("project.json"))


def rewritten(path, version, change):
    change(manifest := manifest_of(version))
    with (
        zipfile.ZipFile(SAVED / f"project-{version}.inspection") as old,
        zipfile.ZipFile(path, "w") as new,
    ):
        for name in old.namelist():
            new.writestr(name, json.dumps(manifest) if name == "project.json" else old.read(name))
    return path


@pytest.mark.parametrize(
    ("version", "change", "words"),
    [
        (2, lambda it: it.update(version=VERSION + 1), "newer version"),
        (1, lambda it: it.pop("results"), "damaged.*results"),
        (1, lambda it: it["report"].update(date="soon"), "damaged"),
        (1, lambda it: it["results"]["sources"][0].update(name=None), r"sources\[0\].name"),
        (
            1,
            lambda it: it["results"]["models"][0].update(true_grade="results/0/rows.npy"),
            "damaged",
        ),
        (1, lambda it: it["results"]["models"][0].update(ids="awaiting/0/ids.json"), "damaged"),
        (2, lambda it: it["surveys"][0]["sources"][0].update(name=None), r"sources\[0\].name"),
        (2, lambda it: it["settings"].update(confidence=95), "damaged.*confidence must"),
        (2, lambda it: it["settings"].update(max_mis_rate=0.01), "damaged.*max_mis_rate"),
        (
            2,
            lambda it: it["surveys"][0]["predictions"].append(it["surveys"][0]["predictions"][0]),
            "damaged",
        ),
        (2, lambda it: it["plans"][0].update(listed=[999]), "damaged.*plans"),
    ],
)
def test_a_newer_or_damaged_project_is_refused(version, change, words, tmp_path):
    with pytest.raises(InputError, match=words):
        load_project(rewritten(tmp_path / "p.inspection", version, change))


def places(value, path=()):
    inside = (
        value.items()
        if isinstance(value, dict)
        else enumerate(value)
        if isinstance(value, list)
        else ()
    )
    for key, item in inside:
        yield (*path, key)
        yield from places(item, (*path, key))


@settings(max_examples=400)
@given(
    st.sampled_from([1, 2, 3, 4]),
    st.integers(0, 10**6),
    st.sampled_from([None, "", "x", -1, 10**30, 0.5, [], {}, True]),
)
def test_any_edit_by_hand_opens_or_gets_a_message(tmp_path, version, at, value):
    def edit(manifest):
        *parents, last = (found := [*places(manifest)])[at % len(found)]
        for key in parents:
            manifest = manifest[key]
        manifest[last] = copy.copy(value)

    with contextlib.suppress(InputError):
        study = load_project(rewritten(tmp_path / "p.inspection", version, edit))
        evaluation = evaluate(study.results(), study.settings)
        assert evaluation.to_json()
        assert command(evaluation)


@given(st.sampled_from([1, 2]), st.integers(0, 10**6), st.integers(1, 255), st.booleans())
def test_a_changed_byte_never_changes_a_number(write, version, at, flip, cuts):
    saved = SAVED / f"project-{version}.inspection"
    data = bytearray(saved.read_bytes())
    data[at % len(data)] ^= flip
    with contextlib.suppress(InputError):
        study = load_project(write(bytes(data[: at % len(data)] if cuts else data), "p.inspection"))
        assert contents(study) == contents(load_project(saved))


def test_a_file_that_changed_on_disk_is_not_replaced(tmp_path):
    path = tmp_path / "p.inspection"
    ours = save_project(study_1(), path)
    assert ours == fingerprint(path)
    ours = save_project(study_1(), path, expected=ours)
    theirs = save_project(study_2(), path)
    with pytest.raises(ChangedOnDisk):
        save_project(study_1(), path, expected=ours)
    assert (fingerprint(path), list(tmp_path.iterdir())) == (theirs, [path])


def test_a_plan_of_format_2_opens_as_issued():
    (plan,) = load_project(SAVED / "project-2.inspection").season.plans
    assert (plan.model, plan.rule, plan.seed) == ("A", "screening", 7)
    assert (plan.listed.tolist(), plan.audit.tolist()) == ([3, 1], [2])


def test_surveys_and_seasons_come_back_whole(tmp_path):
    save_project(study := study_3(), path := tmp_path / "p.inspection")
    assert seasons(load_project(path)) == seasons(study)


def test_a_season_of_format_3_opens_as_it_was_issued():
    saved = load_project(SAVED / "project-3.inspection")
    stored = manifest_of(3)["surveys"][1]["season"]["plans"][0]
    ((plan,),), today = (it.plans for it in saved.seasons), study_3().season
    assert (saved.season.survey, saved.season.draft, saved.season.visits) == (
        1,
        today.draft,
        today.visits,
    )
    assert (plan.listed.tolist(), len(plan.audit), plan.stretch) == (
        today.plans[0].listed.tolist(),
        1,
        None,
    )
    assert stored["forecast"].items() <= vars(plan.forecast).items()
    (shown,) = season_json(evaluate_study(saved))["plans"]
    assert (shown["expected_unfit_left"], shown["unfit_left_high"]) == (None, None)


def test_issuing_again_keeps_an_audit_that_a_release_drew():
    first = issued()
    (plan,) = first.season.plans
    drawn = replace(plan, stretch=None, audit=plan.deferred[:20])
    again = issued(first.with_season(replace(first.season, plans=(drawn,))))
    assert {*again.season.plans[1].audit} == {*drawn.audit}


@pytest.mark.parametrize("number", [float("nan"), float("inf"), -1])
@pytest.mark.parametrize(
    "place",
    [
        ("surveys", 1, "season", "plans", 0, "forecast", "expected_unfit_listed"),
        ("surveys", 1, "season", "plans", 0, "forecast", "max_miss_rate"),
        ("surveys", 1, "season", "plans", 0, "draft", "budget"),
        ("decisions", 0, "terms", "confidence"),
        ("decisions", 0, "figures", "unfit"),
    ],
)
def test_a_record_with_a_figure_that_cannot_be_is_refused(place, number, tmp_path):
    def edit(manifest):
        reduce(getitem, place[:-1], manifest)[place[-1]] = number

    with pytest.raises(InputError, match="damaged"):
        load_project(rewritten(tmp_path / "p.inspection", 3, edit))


@pytest.mark.parametrize(
    "change",
    [
        lambda season: season["visits"][0].update(place=10**6),
        lambda season: season["visits"][0].update(grade=7),
        lambda season: season["draft"].update(budget=-1),
        lambda season: season["draft"].update(added=[-1]),
        lambda season: season["plans"][0].update(date="soon"),
        lambda season: season["plans"][0].update(audit=season["plans"][0]["listed"]),
        lambda season: season["plans"][0]["forecast"].update(deferred=0),
        lambda season: season.update(plans=[], draft=None),
    ],
)
def test_a_damaged_season_is_refused(change, tmp_path):
    rewritten(path := tmp_path / "p.inspection", 3, lambda it: change(it["surveys"][1]["season"]))
    with pytest.raises(InputError, match="damaged"):
        load_project(path)


def test_a_file_that_cannot_be_read_is_not_taken_for_unchanged(tmp_path, monkeypatch):
    ours = save_project(study_1(), path := tmp_path / "p.inspection")
    monkeypatch.setattr("inspection_app.storage.project.fingerprint", lambda _: None)
    with pytest.raises(ChangedOnDisk):
        save_project(study_1(), path, expected=ours)
