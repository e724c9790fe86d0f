"""The small inputs in tests/cases/shapes: ordinary files that were once refused or misread."""

import json
import shutil

import pytest

from tests.cli.test_id_cases import part_of
from tests.support import CASES

EXPECTED = json.loads((CASES / "shapes" / "expected.json").read_text(encoding="utf-8"))
ANSWERS = {
    "probabilities in alphabetical order": [
        f"--column=p_{key}=score_{number}"
        for number, key in enumerate(["emergency", "normal", "satisfactory", "unfit"], 1)
    ],
    "one model in two files": ["--one-model"],
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(CASES / "shapes", tmp_path / "shapes"))


def rounded(text):
    return json.loads(text, parse_float=lambda it: round(float(it), 9))


@pytest.mark.parametrize("name", [it for it in EXPECTED if "want" in EXPECTED[it]])
def test_a_case_gives_the_right_result(name, run):
    for command in EXPECTED[name]["commands"]:
        status, output, said = run(*command, *ANSWERS.get(name, []))
        assert status == 0, said
    assert part_of(rounded(output), EXPECTED[name]["want"]) == EXPECTED[name]["want"]


@pytest.mark.parametrize("name", [it for it in EXPECTED if "says" in EXPECTED[it]])
def test_a_case_names_its_doubt(name, run):
    status, _, said = run(*EXPECTED[name]["commands"][0])
    assert (status, [it for it in EXPECTED[name]["says"] if it not in said.lower()]) == (2, [])


def test_a_command_says_how_to_make_two_files_one_model(run):
    (command,) = EXPECTED["one model in two files"]["commands"]

    def read(*more):
        found = json.loads(run(*command, *more)[1])
        told = [it["code"] for it in found["notices"] if "one model" in it["message"]]
        return [it["name"] for it in found["models"]], told

    apart = [it.removesuffix(".csv") for it in command[1:3]]
    assert read() == (apart, ["maybe_one_model"])
    assert "--one-model" in run(*command)[2]
    assert read("--no-one-model") == (apart, [])
    assert read("--one-model") == (["prediction.results"], ["models_joined"])
