import contextlib
import json
import zipfile
from dataclasses import replace

import pandas as pd
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from inspection_app import InputError, Settings, evaluate
from inspection_app.core.study.adding import add_as_next_survey
from inspection_app.core.study.report_fields import ReportFields
from inspection_app.reading.options import ReadOptions
from inspection_app.reading.reader import Request, read
from inspection_app.storage.cost_file import save_costs, with_costs_from
from inspection_app.storage.format_2 import VERSION
from inspection_app.storage.project import load_project, save_project
from tests.support import AWKWARD, CLEAN, ROOT, P, clean_table, numbers

SAVED = ROOT / "tests" / "saved"
COSTS = ((0, 1, 2, 4), (1, 0, 2, 4), (250, 200.125, 0, 2), (1e6, 800, 10, 0))


def full_project():
    """Something in every field. The files in tests/saved hold just this."""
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


def contents(project):
    def objects(results):
        return [
            (
                it.name,
                it.labels().tolist(),
                it.rows.tolist(),
                it.predicted.tolist(),
                {name: values.values.tolist() for name, values in it.extras.items()},
            )
            for it in (*results.models, *results.uninspected)
        ]

    read_as = [
        (objects(it), it.sources, it.notices, it.survey.options)
        for it in project.results().with_next_survey
    ]
    return (
        read_as,
        project.settings,
        project.report,
        evaluate(project.results(), project.settings).to_dict(),
    )


def test_a_project_comes_back_whole(tmp_path):
    save_project(full_project(), tmp_path / "p.inspection")
    assert contents(load_project(tmp_path / "p.inspection")) == contents(full_project())


@pytest.mark.parametrize("version", [1])
def test_every_released_version_still_opens(version):
    assert contents(load_project(SAVED / f"project-{version}.inspection")) == contents(
        full_project()
    )


def test_a_project_is_a_file_on_the_command_line(run):
    path = SAVED / "project-1.inspection"
    found = json.loads(run("evaluate", path, "--json", "--tolerance", "0.3")[1])
    assert (found["settings"]["tolerance"], found["settings"]["confidence"]) == (0.3, 0.9)
    assert found["models"][0]["confusion"] == numbers(CLEAN)[0]["confusion"]


def rewritten(path, change):
    with zipfile.ZipFile(SAVED / "project-1.inspection") as old, zipfile.ZipFile(path, "w") as new:
        manifest = json.loads(old.read("project.json"))
        change(manifest)
        for name in old.namelist():
            new.writestr(name, json.dumps(manifest) if name == "project.json" else old.read(name))
    return path


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda it: it.update(version=VERSION + 1), "newer version"),
        (lambda it: it.pop("results"), "damaged"),
        (lambda it: it["report"].update(date="soon"), "damaged"),
        (lambda it: it["results"]["models"][0].update(true_grade="results/0/rows.npy"), "damaged"),
        (lambda it: it["results"]["models"][0].update(ids="awaiting/0/ids.json"), "damaged"),
    ],
)
def test_a_newer_or_damaged_project_is_refused(change, words, tmp_path):
    with pytest.raises(InputError, match=words):
        load_project(rewritten(tmp_path / "p.inspection", change))


@given(st.integers(0, 10**6), st.integers(1, 255), st.booleans())
def test_a_changed_byte_never_changes_a_number(write, at, flip, cuts):
    data = bytearray((SAVED / "project-1.inspection").read_bytes())
    data[at % len(data)] ^= flip
    with contextlib.suppress(InputError):
        project = load_project(
            write(bytes(data[: at % len(data)] if cuts else data), "p.inspection")
        )
        assert contents(project) == contents(load_project(SAVED / "project-1.inspection"))


@pytest.mark.parametrize("unit", ["", "грн", "=1+1", 'k"€, net'])
def test_a_cost_table_comes_back_whole(unit, tmp_path):
    settings = Settings(costs=COSTS, cost_unit=unit)
    save_costs(settings, tmp_path / "c.csv")
    assert with_costs_from(tmp_path / "c.csv", Settings(cost_unit="old")) == settings


@given(
    st.lists(
        st.lists(st.integers(1, 4) | st.floats(0, 1e15), min_size=4, max_size=4),
        min_size=4,
        max_size=4,
    )
)
@example([[1, 2, 3, 4]] * 4)
def test_any_costs_come_back(tmp_path, costs):
    save_costs(Settings(costs=costs), tmp_path / "c.csv")
    assert with_costs_from(tmp_path / "c.csv", Settings()) == Settings(costs=costs)


def test_a_released_cost_table_still_opens():
    assert with_costs_from(SAVED / "costs-1.csv", Settings()) == Settings(
        costs=COSTS, cost_unit="грн"
    )


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("-1", "row 3, column 2"),
        ("", "row 3, column 2"),
        ("nan", "row 3"),
        ("1,200", "two ways"),
        ("25.000", "two ways"),
        ("1;2", "Four rows"),
    ],
)
def test_a_bad_cost_is_refused(cell, words, write):
    with pytest.raises(InputError, match=words):
        with_costs_from(write(f"0;1;2;4\n1;0;2;4\n25;{cell};0;2\n100;80;10;0\n"), Settings())


@pytest.mark.parametrize(
    "text",
    [
        "1,2,3,4\n0,1,2,4\n1,0,2,4\n25,20,0,2\n",
        "1,0,1,2\n2,1,0,2\n3,25,20,0\n4,100,80,10\n",
        "assigned \\ true,1,2,3,4\n1,0,1,25,100\n2,1,0,20,80\n3,2,2,0,10\n4,4,4,2,0\n",
    ],
)
def test_labels_are_not_taken_for_costs_nor_columns_for_rows(text, write):
    with pytest.raises(InputError, match="not a usable cost table"):
        with_costs_from(write(text), Settings())
