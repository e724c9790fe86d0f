"""A simulated model's output of any size, about as good and as skewed as a real one."""

import numpy as np
import pandas as pd

COLUMNS = ["p_normal", "p_satisfactory", "p_unfit", "p_emergency"]


def simulated(size, seed=0, decimals=None, model=None):
    """With no `decimals` nearly every score is distinct, which is the hardest case.

    Each numbered `model` has errors of its own, on the same objects.
    """
    rng = np.random.default_rng(seed)
    shares = np.array([0.42, 0.47, 0.08, 0.03])
    true = rng.choice(4, size, p=shares)
    evidence = true + rng.normal(0, 0.75, size)
    if model is not None:
        evidence = true + np.random.default_rng([seed, model]).normal(0, 0.75, size)
    odds = shares * np.exp(-((evidence[:, None] - np.arange(4)) ** 2) / (2 * 0.75**2))
    probabilities = odds / odds.sum(axis=1, keepdims=True)
    frame = pd.DataFrame(
        {
            "object_id": np.char.add("B-", rng.permutation(size).astype(str)),
            "true_grade": true + 1,
            "predicted_grade": probabilities.argmax(axis=1) + 1,
        }
    )
    frame[COLUMNS] = probabilities if decimals is None else probabilities.round(decimals)
    return frame if model is None else frame.assign(model=f"M{model}")
