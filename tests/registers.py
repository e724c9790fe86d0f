"""Simulated registers, for the tests of baseline models."""

import numpy as np
import pandas as pd

from inspection_app.core.baselines.building import build
from inspection_app.core.baselines.order import Order
from inspection_app.reading.options import ReadOptions
from inspection_app.reading.reader import Request, read

HONEST = ("age", "material")
PROBABILITIES = ["p_normal", "p_satisfactory", "p_unfit", "p_emergency"]


def register(size=300, uninspected=30, seed=0):
    """Older and timber objects are worse. The last few have no grade."""
    rng = np.random.default_rng(seed)
    age, material = rng.integers(1, 100, size), rng.choice(["steel", "timber", "brick"], size)
    wear = age / 50 + 0.5 * (material == "timber") + rng.normal(0, 0.9, size)
    grades = pd.array(1 + np.digitize(wear, [0.8, 1.9, 2.8]), "Int64")
    grades[size - uninspected :] = pd.NA
    return pd.DataFrame(
        {
            "object_id": [f"R{at}" for at in range(size)],
            "true_grade": grades,
            "age": age,
            "material": material,
            "county": rng.choice([*"ABCDEFGH"], size),
        }
    )


def with_model(frame, noise, name="vendor"):
    """Beside a model that sees the true grade through so much noise."""
    seen = frame.true_grade.fillna(2).to_numpy(float)
    seen = seen + np.random.default_rng(1).normal(0, noise, len(frame))
    risk = 1 / (1 + np.exp((2.5 - seen) / noise))
    chances = dict(zip(PROBABILITIES, (0, 1 - risk, risk, 0), strict=True))
    return frame.assign(model=name, **chances)


def study_of(frame):
    return read(Request([frame], may_lack_a_side=True), ReadOptions())


def built(frame, *methods, suspects=(), **order):
    order = {"methods": methods or ("LogisticRegression",), "columns": HONEST, **order}
    study = study_of(frame) if isinstance(frame, pd.DataFrame) else frame
    return build(study, Order(**order), suspects)


def scores_of(study, place=-1):
    return study.survey.predictions[place].probabilities.T
