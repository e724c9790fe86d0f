"""Files shaped like real tools' exports, on the command line."""

import json

import pytest

from tests.reading.helpers import CONFUSION, MISREAD, MISREAD_CASES, printed_options
from tests.support import assert_holds


@pytest.fixture(autouse=True)
def _in_their_folder(monkeypatch):
    monkeypatch.chdir(MISREAD)


@pytest.mark.parametrize(("name", "case"), MISREAD_CASES.items(), ids=MISREAD_CASES)
def test_read_rightly_or_refused_with_the_cause(name, case, run):
    status, out, err = run("evaluate", name, *case.get("args", []), "--json")
    assert status == 2 if case.get("refused") else status in (0, 2)
    if "model" in case and (status == 0 or "says" not in case):
        assert_holds(json.loads(out)["models"][0], case["model"])
    else:
        assert all(word.lower() in err.lower() for word in case["says"])


@pytest.mark.parametrize(
    ("name", "with_arguments"),
    [
        ("zero_based_no_class0.csv", True),
        ("zero_based_no_class0.csv", False),
        ("caret_all_tunings.csv", False),
    ],
)
def test_every_printed_option_leads_to_the_right_result(name, with_arguments, run):
    case = MISREAD_CASES[name]
    command = ["evaluate", name, "--json", *(case["args"] if with_arguments else [])]
    printed = printed_options(run(*command)[2])
    # Numbers alone cannot show whether the classes are in alphabetical order.
    printed = [it for it in printed if "alphabetical-from-0" not in it]
    assert printed
    for options in printed:
        assert_holds(json.loads(run(*command, *options)[1])["models"][0], case["model"])


@pytest.mark.parametrize("name", ["weka_distribution.csv", "orange_words.csv"])
def test_these_tools_need_no_option(name, run):
    found = json.loads(run("evaluate", name, "--json")[1])["models"]
    assert_holds(found[0], MISREAD_CASES[name]["model"])


def test_each_model_keeps_its_own_probabilities_and_they_pair_without_ids(run):
    out = run("evaluate", "orange_two_models.csv", "--column", "true_grade=condition", "--json")[1]
    found = json.loads(out)
    aucs = {it["name"]: it["problems"]["fit_vs_unfit"]["auc"] for it in found["models"]}
    assert aucs == {"Tree": pytest.approx(0.565), "kNN": 1}
    assert found["comparisons"][0]["objects"] == sum(map(sum, CONFUSION))
    assert "pairs_need_ids" not in [it["code"] for it in found["notices"]]


def test_a_wrong_guess_at_the_code_page_shows_itself_and_can_be_mended(run):
    command = ["evaluate", "numero_pred.csv", "--truth", "numero_truth.xlsx", "--json"]
    assert "Windows-1252 (cp1252). If “¹1” looks garbled" in run(*command)[2]
    out = run(*command, "--encoding", "cp1251")[1]
    assert json.loads(out)["models"][0]["objects"] == 60
