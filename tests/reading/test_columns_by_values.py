"""Columns whose names we have not listed, and objects written several times."""

import numpy as np
import pandas as pd
import pytest

from inspection_app import evaluate, read_results
from tests.reading.helpers import NAMES, pairs, refusal, sure_of
from tests.support import CLEAN, P, clean_table, codes, noisy, numbers, table

EXPECTED = numbers(CLEAN)


def renamed(pattern, frame=None):
    headers = [pattern.format(number=at + 1, name=NAMES[at]) for at in range(4)]
    frame = clean_table() if frame is None else frame
    return frame.rename(columns=dict(zip(P, headers, strict=True)))


@pytest.mark.parametrize(
    "pattern",
    ["softmax[{number}]", "xgb.{name}", "netOut{number}", "{name}_share", "Шанс {number}"],
)
def test_columns_that_sum_to_one_are_probabilities(pattern):
    assert numbers(renamed(pattern)) == EXPECTED
    assert codes(read_results(renamed(pattern))) == ["probabilities_by_values"]


def test_numbered_attributes_and_dummies_are_not():
    frame = clean_table().drop(columns=P)
    frame[[f"span_{at}" for at in "1234"]] = [12, 30, 30, 12]
    frame[[f"is_{it}" for it in NAMES]] = np.eye(4)[frame["true_grade"].astype(int) - 1]
    (output,) = read_results(frame).models
    assert (output.probabilities, len(output.extras)) == (None, 8)


@pytest.mark.parametrize("with_grades", [True, False])
def test_several_models_each_with_its_own_probabilities(with_grades):
    frame = table([1, 3, 4])
    for name, grades in {"rf": [1, 3, 3], "svm": [2, 2, 4]}.items():
        frame[[f"{name}_prob_{at}" for at in "1234"]] = sure_of(grades)
        if with_grades:
            frame[f"pred_{name}"] = [4, *grades[1:]]
    results = read_results(frame)
    assert [it.probabilities.argmax(axis=0).tolist() for it in results.models] == [
        [0, 2, 2],
        [1, 1, 3],
    ]
    assert [(it.name, it.predicted[0] + 1) for it in results.models] == (
        [("pred_rf", 4), ("pred_svm", 4)] if with_grades else [("rf", 1), ("svm", 2)]
    )


def test_two_prediction_columns_pair_without_ids():
    frame = table([3, 3, 1], A=[1, 3, 1], B=[3, 3, 1])
    found = evaluate(read_results(frame, columns={"predicted_grade": ["A", "B"]})).to_dict()
    assert found["comparisons"][0]["objects"] == 3


def test_a_column_of_fractions_is_no_candidate_for_a_grade():
    assert numbers(clean_table().assign(prediction=0.73)) == EXPECTED
    assert numbers(clean_table().assign(y_hat=2.37)) == EXPECTED
    assert numbers(clean_table().drop(columns="predicted_grade").assign(response=0.5)) == EXPECTED


@pytest.mark.parametrize(
    ("header", "values"),
    [("verdict", ["unfit", "normal"] * 12), ("decision", [3, 1] * 12), ("xgb", None)],
)
def test_a_column_of_grades_is_never_passed_over(header, values):
    frame = clean_table().rename(columns={"predicted_grade": header})
    frame[header] = values or frame[header]
    assert f"--column predicted_grade={header}\n  --column extra={header}" in refusal(frame)
    assert numbers(frame, columns={"extra": header}) == EXPECTED


def test_nor_beside_an_empty_column_of_predictions():
    frame = clean_table().assign(predicted_grade="", verdict="unfit")
    assert "--column predicted_grade=verdict\n" in refusal(frame)


def test_lanes_are_not_taken_for_grades():
    frame = (
        clean_table().drop(columns="predicted_grade").assign(lanes=[2, 4, 1] * 8, road_class="II")
    )
    assert numbers(frame) == EXPECTED


def test_a_vendor_s_copy_of_the_truth_is_not_taken_for_its_model():
    vendor = renamed("damage_{number}").rename(columns={"true_grade": "damage"})
    own = clean_table()[["object_id", "true_grade"]]
    assert "grades in “damage”" in refusal(vendor.drop(columns="predicted_grade"), truth=own)


def stacked(index, **settings):
    one = noisy(30).drop(columns="object_id").assign(**{index: range(30)})
    return pd.concat(
        one.assign(**dict(zip(settings, values, strict=True)))
        for values in zip(*settings.values(), strict=True)
    )


@pytest.mark.parametrize("index", ["rowIndex", ".row", "case"])
def test_the_column_that_tells_repeats_apart_is_offered_as_the_model(index):
    frame = stacked(index, depth=[2, 5, 9])
    assert "--column model=depth" in refusal(frame)
    results = read_results(frame, columns={"object_id": index, "model": "depth"})
    assert [(it.name, len(it)) for it in results.models] == [("2", 30), ("5", 30), ("9", 30)]
    assert "repeated_ids" in codes(
        read_results(frame, columns={"object_id": index, "extra": "depth"})
    )


def test_tidymodels_id_names_the_fold():
    frame = stacked(".row", **{".config": ["a", "b"]}).assign(id=["Fold1", "Fold2"] * 30)
    assert "--column object_id=.row --column model=.config" in refusal(frame)


def test_two_settings_name_a_model_together():
    frame = stacked("rowIndex", alpha=[0, 0, 1, 1], cost=[1, 9, 1, 9])
    assert "--column model=alpha --column model=cost" in refusal(frame)
    models = read_results(frame, columns={"model": ["alpha", "cost"]}).models
    assert [it.name for it in models][1:3] == ["alpha=0, cost=9", "alpha=1, cost=1"]


def test_a_repeating_index_with_nothing_to_tell_the_repeats_apart(write):
    one = noisy(30).drop(columns="object_id")
    assert '--column "object_id=#1"' in refusal(write(pd.concat([one] * 3).to_csv()))
    folds = pd.concat([noisy(30, seed).drop(columns="object_id") for seed in range(3)])
    assert len(read_results(write(folds.to_csv())).models[0]) == 90


def test_files_of_one_name_take_their_folders_names(tmp_path):
    paths = [tmp_path / name / "out" / "results.csv" for name in ("forest", "svc")]
    for path in paths:
        path.parent.mkdir(parents=True)
        path.write_bytes(CLEAN.read_bytes())
    results = read_results(paths)
    assert [it.name for it in results.models] == ["forest/out", "svc/out"]
    assert results.sources[1].name == "svc/out/results.csv"


@pytest.mark.parametrize(
    "text",
    [
        "state\tpred\tage\nd\td\tc\nclass\tmeta\t\n3\t1\t7\n1\t2\t9\n",
        "state,pred\n1 2 3 4,1 2 3 4\nclass,meta\n3,1\n1,2\n",
        '"obs" "pred" "note"\n"17" 3 1 "a, b"\n"4" 1 2 "c, d"\n',
        "   actual  pred\n0       3     1\n1       1     2\n",
        "obs pred\nunfit normal\nnormal satisfactory\n",
        '"obs","pred"\n"17",3,1\n"4",1,2\n',
    ],
    ids=["orange tab", "orange csv", "r subset", "printed frame", "r bare", "r commas"],
)
def test_tools_habits(text, write):
    assert pairs(read_results(write(text))) == [(3, 1), (1, 2)]


def test_weka_s_classes_in_another_order(write):
    path = write(
        "inst#,actual,predicted,error,distribution,,,\n"
        "1,1:emergency,2:normal,+,0.1,*0.7,0.2,0\n2,4:unfit,3:satisfactory,+,0,0,*0.6,0.4\n"
    )
    grades = {"1:emergency": 4, "2:normal": 1, "3:satisfactory": 2, "4:unfit": 3}
    assert "“1:emergency”" in refusal(path)
    assert read_results(path, grades=grades).models[0].probabilities[:, 0].tolist() == [
        0.7,
        0.2,
        0,
        0.1,
    ]
