"""Photographs and elements: an object is judged by its worst part."""

import json

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inspection_app import read_results
from inspection_app.content.field.card import parts_table
from inspection_app.core.field.card import card_of
from inspection_app.storage.project import load_project
from tests.reading.helpers import refusal

ROW = st.tuples(
    st.sampled_from("abcd"),
    st.sampled_from([None, 1, 2, 3, 4]),
    st.integers(1, 4),
    st.integers(0, 9),
)
ELEMENTS = "id,element,actual,pred\na,deck,1,3\na,pier,4,1\nb,deck,2,1\nb,pier,,4\nc,deck,,2\n"


@settings(max_examples=30)
@given(st.lists(ROW, max_size=12))
def test_an_object_has_the_worst_of_its_graded_rows(rows):
    frame = pd.DataFrame([("a", 1, 1, 0), *rows], columns=["object_id", "actual", "pred", "risk"])
    frame = frame.assign(p1=1 - frame.risk / 10, p2=0, p3=frame.risk / 10, p4=0)
    model = read_results(frame, parts=True).models[0]
    worst = frame.dropna().groupby("object_id").max().loc[model.ids]
    assert len(model) == frame.dropna().object_id.nunique()
    assert [(model.true + 1).tolist(), (model.predicted + 1).tolist()] == [
        worst.actual.tolist(),
        worst.pred.tolist(),
    ]
    assert model.probabilities[2] == pytest.approx(worst.p3.to_numpy())


def test_the_card_lists_the_rows_and_a_crew_may_return_one_for_each(run, write, tmp_path):
    first, second = tmp_path / "p.inspection", tmp_path / "q.inspection"
    said = run("plan", write(ELEMENTS), "--parts", "--rule", "inspect_all", "-o", first)[2]
    assert "5 rows are parts of 3 objects" in said
    assert "1 object has parts with no true grade" in said
    rows = parts_table(card_of(load_project(first), 0)).rows
    assert [it[:3] for it in rows] == [
        ["deck, row 2", "1 normal", "3 unfit"],
        ["pier, row 3", "4 emergency", "1 normal"],
    ]
    sheet = write("id,grade,remark\nc,2,rust\nc,4,scour\nc,1,\n", "crew.csv")
    assert run("record", first, sheet, "-o", second)[0] == 0
    found = card_of(load_project(second), 2).found
    assert (found.grade, found.remark) == (4, "rust; scour")


def test_elements_in_a_file_of_true_grades(write):
    truth = write("id,actual\na,1\na,4\nb,2\nz,1\nz,3\n", "truth.csv")
    told = write("id,pred\na,1\na,2\nb,3\n")
    assert "--parts" in refusal(told, truth=truth)
    model = read_results(told, truth=truth, parts=True).models[0]
    assert (model.true.tolist(), model.predicted.tolist()) == ([3, 1], [1, 2])
    assert model.stock.ids.tolist() == [*"abz"]


def test_the_buildings_after_a_fire(run, bridges_path):
    path = bridges_path.with_name("fire") / "predictions.csv"
    assert "--parts" in run("evaluate", path)[2]
    (model,) = json.loads(run("evaluate", path, "--parts", "--json")[1])["models"]
    assert model["confusion"] == [[22, 24, 9, 1], [0, 31, 13, 5], [0, 6, 9, 6], [0, 5, 1, 49]]
    assert model["problems"]["fit_vs_unfit"]["auc"] == pytest.approx(0.903509, abs=5e-7)
