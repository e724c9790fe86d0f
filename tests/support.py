"""Inputs and comparisons that several tests share."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import strategies as st

from inspection_app import Settings, evaluate, read_results
from inspection_app.reading.options import ReadOptions
from inspection_app.reading.reader import Request, read

ROOT = Path(__file__).parents[1]
CASES = ROOT / "tests" / "cases"
SHARED_DATA = ROOT.parent / "shared" / "data"
CLEAN = CASES / "forms" / "clean.csv"
FORMS = sorted((CASES / "forms").iterdir())
REFUSALS = json.loads((CASES / "refusals" / "expected.json").read_text(encoding="utf-8"))
P = ["p_normal", "p_satisfactory", "p_unfit", "p_emergency"]
AWKWARD = [
    "=SUM(1,2)",
    "<script>alert(1)</script>",
    "#panic()",
    "$x$",
    "007",
    "😀",
    "桥梁",
    "W" * 300,
    "<r>x</r>",
    "@cmd",
    "*_`]\\",
]


def table(true, probabilities=None, predicted=None, **columns):
    frame = pd.DataFrame({"true_grade": true, **columns})
    if predicted is not None:
        frame["predicted_grade"] = predicted
    if probabilities is not None:
        frame[P] = np.asarray(probabilities, float)
    return frame


def fit_scores(true, scores, **columns):
    """Objects whose fit-or-unfit score is given outright."""
    scores = np.asarray(scores, float)
    return table(true, np.column_stack([0 * scores, scores, 1 - scores, 0 * scores]), **columns)


def from_counts(tp, fp, fn, tn):
    sizes = [tp, fp, fn, tn]
    return table(np.repeat([2, 3, 2, 3], sizes), predicted=np.repeat([2, 2, 3, 3], sizes))


def noisy(size, seed=0, decimals=3):
    rng = np.random.default_rng(seed)
    true = rng.choice(4, size, p=[0.35, 0.35, 0.2, 0.1])
    odds = np.exp(-((true[:, None] + rng.normal(0, 0.8, (size, 1)) - np.arange(4)) ** 2))
    probabilities = (odds / odds.sum(axis=1, keepdims=True)).round(decimals)
    return table(true + 1, probabilities, object_id=[f"B{at}" for at in range(size)])


def clean_table():
    return pd.read_csv(CLEAN, dtype=str)


def model_json(source, **settings):
    return evaluate(read_results(source), Settings(**settings)).to_dict()["models"][0]


def numbers(source, **options):
    """Everything that must not depend on how the file was saved."""
    models = evaluate(read_results(source, **options)).to_dict()["models"]
    return [{key: value for key, value in model.items() if key != "name"} for model in models]


def codes(results):
    return [notice.code for notice in results.notices]


def assert_holds(found, expected):
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert_holds(found[key], value)
    else:
        assert found == (
            pytest.approx(expected, abs=1e-12) if isinstance(expected, float) else expected
        )


@st.composite
def graded_objects(draw, most=40):
    """Small tables, rich in ties, zeros and absent grades."""
    grades = draw(st.lists(st.integers(1, 4), min_size=1, max_size=4))
    top = draw(st.sampled_from([1, 3, 1000]))
    weights = st.lists(st.integers(0, top), min_size=4, max_size=4).filter(any)
    row = st.tuples(st.sampled_from(grades), st.integers(1, 4), weights)
    true, predicted, odds = zip(*draw(st.lists(row, min_size=1, max_size=most)), strict=True)
    return table(true, np.array(odds) / np.sum(odds, axis=1, keepdims=True), predicted)


def study_of(frame, purpose="results", **options):
    return read(Request([frame], purpose=purpose), ReadOptions(**options))


def riskiest_graded():
    """A simulated model's output for 500 objects, and the true grades of its 150 riskiest."""
    frame = noisy(500, seed=5).assign(model="M")
    riskiest = (frame["p_normal"] + frame["p_satisfactory"]).nsmallest(150).index
    return frame.drop(columns="true_grade"), frame.loc[riskiest, ["object_id", "true_grade"]]


def surveyed(**surveys):
    """A study of these tables, oldest first, each under its name."""
    return read(Request([*surveys.values()], surveys=[*surveys]), ReadOptions())


def scored(true, scores, ids=None, **columns):
    """As `fit_scores`, with ids and a model's name."""
    ids = [f"B{at}" for at in range(len(true))] if ids is None else [*ids]
    return fit_scores(true, scores, object_id=ids, **{"model": "M", **columns})


def two_years(missed=0, newly_missed=0):
    """100 objects unfit in both years, 80 newly unfit and 120 fit.

    With 100 unfit, one miss is allowed, so the first year's cut-off lies just above the second
    highest of their scores: it defers from 0.5. So many of each kind score 0.9 in the second year.
    """
    before = scored([3] * 100 + [2] * 200, [0.5] + [0.2] * 99 + [0.8] * 200)
    old = [0.9] * missed + [0.3] * (100 - missed)
    new = [0.9] * newly_missed + [0.3] * (80 - newly_missed)
    return before, scored([3] * 180 + [2] * 120, old + new + [0.8] * 120)
