"""Other scales, by column and by file."""

import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inspection_app import read_results
from inspection_app.content.notices import message
from inspection_app.reading.options import ReadOptions
from inspection_app.reading.reader import Request, begin, finish, read
from tests.reading.helpers import pairs, printed_options, refusal, sure_of
from tests.support import codes, study_of, table

NBI_PARTS = [
    "DECK_COND_058",
    "SUPERSTRUCTURE_COND_059",
    "SUBSTRUCTURE_COND_060",
    "CULVERT_COND_062",
]


@pytest.mark.parametrize(
    ("scale", "labels", "grades"),
    [
        ("us-nbi", range(10), [4, 4, 4, 4, 3, 2, 2, 1, 1, 1]),
        ("ua-bridges", range(1, 6), [1, 2, 2, 3, 4]),
        ("ua-bridges", ["I", "II", "III", "IV", "V"], [1, 2, 2, 3, 4]),
        ("ems-98", range(6), [1, 1, 2, 3, 4, 4]),
        ("from-0", range(4), [1, 2, 3, 4]),
        ("xbd", ["no-damage", "Minor damage", "major_damage", "destroyed"], [1, 2, 3, 4]),
    ],
)
def test_a_preset_is_offered_and_never_applied_unasked(scale, labels, grades):
    frame = table([*labels], predicted=[*labels])
    assert f"--scale {scale}" in refusal(frame)
    results = read_results(frame, scale=scale)
    assert (pairs(results), codes(results)) == ([(it, it) for it in grades], ["scale"])


def test_a_preset_can_be_edited():
    results = read_results(table([3, 5], predicted=[2, 5]), scale="ua-bridges", grades={"3": 3})
    assert pairs(results) == [(3, 2), (4, 4)]


@pytest.mark.parametrize(
    ("edges", "grades"), [("85/70/50", [1, 1, 2, 2, 3, 4, 4]), ("50,70,85", [4, 4, 3, 3, 2, 1, 1])]
)
def test_an_index_is_cut_by_three_edges(edges, grades):
    index = ["100", "85", "84,9", "70", "50", "49.99", "0"]
    results = read_results(table(index, predicted="unfit"), scale=edges)
    assert [true for true, _ in pairs(results)] == grades
    assert results.sources[0].grades["70 – <85"] == grades[2]


def test_an_index_is_asked_about_and_its_slips_are_invalid():
    frame = table(np.linspace(0, 100, 2_001), predicted="unfit")
    assert "--scale EDGE/EDGE/EDGE" in refusal(frame)
    assert np.bincount(read_results(frame, scale="85/70/50").models[0].true).tolist() == [
        301,
        300,
        400,
        1000,
    ]
    assert "value “999”" in refusal(table([60, 999], predicted="unfit"), scale="85/70/50")
    for wrong in ("85/70", "85/50/70", "85/85/50", "850/70/50", "nbi"):
        assert "is not a scale" in refusal(frame, scale=wrong)


def test_a_column_on_the_usual_scale_is_not_regraded_with_the_other():
    frame = table([9, 4, 2, 9], predicted=[1, 3, 4, 1])
    assert "--scale true_grade::us-nbi --scale predicted_grade::standard" in refusal(frame)
    assert "--scale predicted_grade::standard" in refusal(frame, scale="us-nbi")
    assert pairs(read_results(frame, scale={"TRUE_GRADE": "us-nbi"})) == [
        (1, 1),
        (3, 3),
        (4, 4),
        (1, 1),
    ]
    by_hand = read_results(frame, grades={9: 1, 4: 3, 3: 4, 2: 4, 1: 4})
    assert codes(by_hand) == ["usual_numbers_regraded"]
    assert "no file or column named “truht”" in refusal(frame, scale={"truht": "us-nbi"})


def test_a_column_that_may_share_the_other_s_scale_is_asked_about():
    frame = table([0, 3], predicted=[1, 3])
    assert "--scale predicted_grade::from-0" in refusal(frame, scale={"true_grade": "from-0"})


def test_answers_by_file(write, run):
    own = write("id,state\na,1\nb,3\nc,4\nd,5\n", "own.csv")
    one = write("id,pred,x\na,0,4\nb,1,4\nc,2,4\nd,3,4\n", "one.csv")
    two = write("id,pred,x\na,4,1\nb,4,2\nc,4,3\nd,4,4\n", "two.csv")
    results = read_results(
        [one, two],
        truth=own,
        columns={"true_grade": "state", "predicted_grade": "two.csv::x"},
        scale={"truth": "ua-bridges", "two.csv": "standard"},
        grades={f"{one}::pred::{at}": at + 1 for at in range(4)},
    )
    assert pairs(results, 0) == pairs(results, 1) == [(1, 1), (2, 2), (3, 3), (4, 4)]


def test_the_record_reads_the_same_again(write, run):
    path = write(table([1, 2, 3, 4], predicted=[0, 1, 2, 3]).to_csv(index=False))
    results = read_results(path, scale={"predicted_grade": "from-0"})
    options = " ".join(results.survey.options).split()
    found = json.loads(run("evaluate", path, "--json", *options)[1])
    assert found["models"][0]["confusion"] == np.eye(4).tolist()
    assert (
        found["sources"][0]["grades"].items()
        >= {"true_grade::2": 2, "predicted_grade::2": 3}.items()
    )


@settings(max_examples=60)
@given(
    st.lists(st.tuples(st.integers(1, 4), st.integers(1, 4)), min_size=1, max_size=8),
    st.sampled_from(["prob_", "p", "forest.class_"]),
    st.sampled_from([0, 1]),
)
def test_beside_probabilities_counted_from_0_the_answer_offered_is_right(objects, stem, shift):
    frame = pd.DataFrame(np.array(objects) - shift, columns=["y_true", "y_pred"])
    frame[[f"{stem}{at}" for at in range(4)]] = sure_of([it for _, it in objects])
    (answer, *_) = finish(begin(Request([frame]), ReadOptions())).question.answers
    results = read(Request([frame]), answer.options).results()
    assert pairs(results) == objects
    assert results.models[0].probabilities.argmax(axis=0).tolist() == [it - 1 for _, it in objects]


def test_no_answer_is_offered_where_the_two_columns_seem_to_count_differently():
    frame = pd.DataFrame({"y_true": [2, 3] * 15, "y_pred": [1, 2] * 15})
    frame[["p0", "p1", "p2", "p3"]] = sure_of([2, 3] * 15)
    assert "--grade y_true::2=N" in refusal(frame)
    assert printed_options(refusal(frame)) == []


def test_dropping_a_numbered_probability_is_never_offered():
    assert printed_options(refusal(table([1, 2], predicted=[1, 2], p0=0, p1=0.5, p2=0.5))) == []


def test_one_slip_brings_up_no_preset():
    assert "--scale" not in refusal(table([1, 2, 3, 4] * 10 + [7], predicted=1))


def test_true_grades_in_another_file_follow_the_model_s_numbers(write, run):
    vendor = write("id,p0,p1,p2,p3\na,0,1,0,0\nb,0,0,1,0\n", "vendor.csv")
    command = ["evaluate", vendor, "--truth", write("id,actual\na,1\nb,2\n"), "--json"]
    assert printed_options(run(*command)[2]) == [
        [*["--grade", "0=1", "--grade", "1=2", "--grade", "2=3", "--grade", "3=4"]],
        ["--scale", "alphabetical-from-0"],
    ]


def test_the_true_grade_is_the_worst_of_several_columns():
    frame = pd.DataFrame(
        {"deck": ["8", "N", "7", "N"], "substructure": ["4", "6", "", "N"], "pred": "unfit"}
    )
    assert "--column true_grade=deck --column true_grade=substructure" in refusal(frame)
    results = read_results(frame, columns={"true_grade": ["deck", "substructure"]}, scale="us-nbi")
    assert [true for true, _ in pairs(results)] == [3, 2, 1]
    assert results.survey.labels.values.tolist() == ["4", "6", "7", "N"]
    assert {"worst_of", "uninspected"} <= {*codes(results)}


def test_a_state_s_inventory_as_published(bridges_path):
    request = Request([bridges_path.with_name("RI22.txt")], purpose="added")
    options = ReadOptions()
    for _ in range(2):
        options = options.with_answer(finish(begin(request, options)).question.answers[0].options)
    assert options == ReadOptions(
        columns=dict.fromkeys(NBI_PARTS, "true_grade"), scales={"": "us-nbi"}
    )
    study = read(request, options)
    assert np.bincount(study.survey.grades).tolist() == [168, 486, 100, 30]
    assert (study.survey.predictions, study.stock.ids[0]) == ((), "1RI0668")
    message = refusal(request.files[0], columns={"true_grade": NBI_PARTS}, scale="us-nbi")
    assert "is a register" in message


@pytest.mark.parametrize("label", ["2-", "2+", "II–", "unfit?", "3 -", "(2-)", "–2"])
def test_a_grade_with_a_sign_is_a_question(label):
    assert f"Which grade is meant by: “{label}”" in refusal(table([label, "1"], predicted="1"))


def test_a_changed_preset_says_what_was_changed():
    def notice(**grades):
        frame = table([0, 1, 2, 3], predicted=[0, 1, 2, 3])
        (it,) = (
            it
            for it in study_of(frame, scales={"": "from-0"}, grades=grades).results().notices
            if it.code == "scale"
        )
        return message(it)

    assert notice(**{"1": 3}).endswith("You changed it: “1” → 3 unfit.")
    assert "You changed" not in notice(**{"1": 2})
