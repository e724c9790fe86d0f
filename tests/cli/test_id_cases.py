"""The small inputs in tests/cases/ids, each of which once put a grade on the wrong object."""

import json
import shutil

import pytest

from tests.support import CASES

EXPECTED = json.loads((CASES / "ids" / "expected.json").read_text(encoding="utf-8"))


def part_of(found, wanted):
    """Returns what was found, cut down to the keys that are wanted."""
    if isinstance(wanted, dict):
        return {key: part_of(found[key], it) for key, it in wanted.items()}
    return [*map(part_of, found, wanted)] if isinstance(wanted, list) else found


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(CASES / "ids", tmp_path / "ids"))


@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize("name", EXPECTED)
def test_a_case_gives_the_right_result_or_names_its_doubt(name, run):
    case = EXPECTED[name]
    for command in case["commands"]:
        status, output, said = run(*command)
        if status:
            assert (status, [it in said.lower() for it in case.get("says", ["-"])]) == (
                2,
                [True],
            ), said
            return
    assert part_of(json.loads(output), case["want"]) == case["want"]


@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize(
    ("stock", "sheet", "answer", "emergencies"),
    [
        ("season.csv", "survey123.csv", ["--column", "object_id=Building number"], "41, 12"),
        ("decimal_ids.csv", "decimal_sheet.csv", ["--id", "12.1=12.10"], "12.10"),
        ("decimal_ids.csv", "decimal_sheet.csv", ["--exact-ids"], "12.1"),
        (
            "waiting.csv",
            "no_header.csv",
            ["--column", "object_id=N1", "--column", "true_grade=4"],
            "N1",
        ),
    ],
)
def test_an_answer_puts_the_emergency_on_the_right_object(run, stock, sheet, answer, emergencies):
    run("plan", stock, "--rule", "inspect_all", "-o", "p.inspection")
    assert run("record", "p.inspection", sheet, "-o", "q.inspection")[0] == 2
    said = run("record", "p.inspection", sheet, *answer, "-o", "q.inspection")[1]
    assert f"Found in emergency condition: {emergencies}" in said.splitlines()


@pytest.mark.usefixtures("folder")
def test_the_same_stock_can_be_vouched_for(run):
    run("plan", "north_town.csv", "--rule", "inspect_all", "-o", "p.inspection")
    given = "record", "p.inspection", "south_town_sheet.csv", "-o", "q.inspection"
    assert ("--same-stock" in run(*given)[2], run(*given, "--same-stock")[0]) == (True, 0)


@pytest.mark.usefixtures("folder")
def test_exact_ids_turn_the_near_matches_off(run):
    given = "evaluate", "zeros_pred.csv", "--truth", "zeros_truth.csv", "--json"
    near, exact = (json.loads(run(*given, *it)[1]) for it in ([], ["--exact-ids"]))
    (notice,) = (it["message"] for it in near["notices"] if it["code"] == "ids_respelled")
    lost = 240 - exact["models"][0]["objects"]
    assert f"{lost} ids were matched in another spelling, such as “3000” for “03000”" in notice
    assert (near["models"][0]["objects"], lost > 0) == (240, True)
