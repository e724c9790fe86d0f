"""What is unclear is asked about, and the answer resolves it."""

import pandas as pd
import pytest

from inspection_app import InputError, evaluate, read_results
from inspection_app.reading.counts import study_from_counts
from inspection_app.reading.formats.grid import parse_grid
from tests.support import CASES, CLEAN, REFUSALS, P, clean_table, codes, numbers, table

EXPECTED = numbers(CLEAN)
ZERO_BASED = CASES / "refusals" / "zero_based.csv"
FROM_ZERO = {"0": 1, "1": 2, "2": 3, "3": 4}


def refusal(source, **options):
    with pytest.raises(InputError) as caught:
        read_results(source, **options)
    return str(caught.value)


@pytest.mark.parametrize("name", REFUSALS)
def test_each_refusal_names_its_cause(name, run):
    status, out, err = run("evaluate", CASES / "refusals" / name)
    assert (status, out) == (2, "")
    assert all(word.lower() in err.lower() for word in [name, *REFUSALS[name]])


def test_another_scale_needs_every_number_answered():
    assert numbers(ZERO_BASED, grades=FROM_ZERO) == EXPECTED
    assert "--grade 1=N" in refusal(ZERO_BASED, grades={"0": 1})
    assert "Give the grade of each" in refusal(ZERO_BASED, skip_invalid=True)


def test_numbered_probabilities_follow_the_answers():
    frame = pd.read_csv(ZERO_BASED).rename(
        columns=dict(zip(P, ["p0", "p1", "p2", "p3"], strict=True))
    )
    assert numbers(frame, grades=FROM_ZERO) == EXPECTED
    frame[["true_grade", "predicted_grade"]] += 1
    assert "“p0”" in refusal(frame)


def test_several_labels_may_share_a_grade():
    frame = pd.DataFrame(
        {"actual": list("ABCDE"), "pA": 0.25, "pB": 0.125, "pC": 0.125, "pD": 0.25, "pE": 0.25}
    )
    output = read_results(frame, grades={"a": 1, "B": 2, "C": 2, "D": 3, "E": 4}).models[0]
    assert (output.true + 1).tolist() == [1, 2, 2, 3, 4]
    assert output.probabilities[:, 0].tolist() == [0.25] * 4


@pytest.mark.parametrize(
    "label", ["незадовільний", "2 - unfit", "1-2", "-1", "2.5", "not normal", "NA", "V"]
)
def test_a_label_is_matched_whole_or_not_at_all(label):
    assert f"“{label}”" in refusal(table([label, "1", "2", "3", "4"], predicted="1"))


def test_a_question_about_a_foreign_label_names_the_encoding():
    message = refusal(CASES / "refusals" / "unknown_grade.csv")
    assert "UTF-8" in message
    assert "--encoding" in message


@pytest.mark.parametrize(("rival", "role"), [("actual", "true_grade"), ("proba_3", "p_unfit")])
def test_two_candidates_for_a_role(rival, role):
    frame = clean_table().assign(**{rival: "1"})
    assert f"--column {role}={rival}" in refusal(frame)
    assert numbers(frame, columns={role: role}) == EXPECTED


def test_a_vague_name_is_not_taken_for_the_truth_without_a_prediction():
    assert "--column true_grade" in refusal(
        clean_table().drop(columns="true_grade").rename(columns={"predicted_grade": "class"})
    )


def test_a_mistyped_answer_is_not_passed_over():
    assert "no column named “Survey”" in refusal(CLEAN, columns={"true_grade": "Survey"})
    assert "no sheet named “Data”" in refusal(CLEAN, sheet="Data")


def test_which_sheet(tmp_path):
    with pd.ExcelWriter(path := tmp_path / "book.xlsx") as book:
        clean_table()[:5].to_excel(book, sheet_name="2025", index=False)
        clean_table().to_excel(book, sheet_name="This year", index=False)
    assert '--sheet "This year"' in refusal(path)
    assert numbers(path, sheet="this year") == EXPECTED


def test_prediction_columns_side_by_side():
    frame = table([1, 3], object_id=["x", "y"], A=[1, 3], B=[1, 1])
    evaluation = evaluate(read_results(frame, columns={"predicted_grade": ["A", "B"]}))
    assert [(it.name, it.safety.misses.events) for it in evaluation.models] == [("A", 0), ("B", 1)]
    assert evaluation.comparisons[0].objects == 2


def test_several_files_are_several_models(write):
    plain = [write(CLEAN.read_text(), name) for name in ("forest.csv", "svc.csv")]
    assert [it.name for it in read_results(plain).models] == ["forest", "svc"]
    named = [write(clean_table().assign(model="M").to_csv(), name) for name in ("a.csv", "b.csv")]
    assert [it.name for it in read_results(named).models] == ["M (a.csv)", "M (b.csv)"]


def test_predictions_joined_to_inspections():
    frame = clean_table()
    vendor = pd.concat([frame, frame[:1].assign(object_id="new")]).drop(columns="true_grade")
    own = pd.concat([frame[::-1], frame[:1].assign(object_id="old")])[
        ["object_id", "true_grade"]
    ].assign(material="steel")
    results = read_results(vendor, truth=own)
    assert numbers(vendor, truth=own) == EXPECTED
    assert [source.unmatched_ids for source in results.sources] == [("new",), ("old",)]
    assert {"no_inspection", "no_prediction"} <= set(codes(results))
    assert set(results.models[0].extras["material"].values) == {"steel"}

    assert "matched by id" in refusal(vendor.drop(columns="object_id"), truth=own)
    assert "No id" in refusal(vendor, truth=own.assign(object_id=range(len(own))))
    assert "another true grade" in refusal(
        vendor, truth=pd.concat([own, own[:1].assign(true_grade="4")])
    )


COUNTS = [
    ["1", "2", "3", "4"],
    ["5", "6", "7", "8"],
    ["9", "10", "11", "12"],
    ["13", "14", "15", "16"],
]


@pytest.mark.parametrize(
    "text",
    [
        "1\t2\t3\t4\r\n5\t6\t7\t8\r\n9\t10\t11\t12\r\n13\t14\t15\t16\r\n",
        "Counts\n 1  2  3  4\n 5  6  7  8\n 9 10 11 12\n13 14 15 16",
        ",emergency,normal,satisfactory,unfit\nemergency,16,13,14,15\nnormal,4,1,2,3\n"
        "satisfactory,8,5,6,7\nunfit,12,9,10,11",
    ],
)
def test_a_pasted_matrix(text):
    assert parse_grid(text) == COUNTS


def test_counts_alone():
    cells = [["1,200", "0", "0", "0"], *COUNTS[1:]]
    found = evaluate(study_from_counts(cells, "Vendor").results()).to_dict()["models"][0]
    assert (found["confusion"][0][0], found["safety"]["unfit_as_fit"]) == (1200, 46)
    for bad, cause in (
        ("-1", "whole number"),
        ("", "whole number"),
        ("2.5", "whole number"),
        ("99999999", "limit"),
    ):
        with pytest.raises(InputError, match=cause):
            study_from_counts([[bad] * 4] * 4, "")


def test_a_damage_state_is_offered_as_the_true_grade_and_never_taken(write):
    path = write("bldg_id,damage_state,score\nA,1,0.2\nB,4,0.9\n")
    assert "--column true_grade=damage_state" in refusal(path)
