"""Write the simulated example, resources/simulated_buildings.csv. No real building is in it.

A hidden damage index follows each building's attributes and decides its grade. Four classifiers
learn from one simulated stock, and grade another that they have never seen.
"""

from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

SEED = 7
TRAINING, INSPECTED, UNINSPECTED = 3_000, 2_000, 150
TARGET = Path(__file__).parents[1] / "resources" / "simulated_buildings.csv"
# Each material's share of the stock, and how fast it ages.
MATERIALS = {
    "brick": (0.38, 1.0),
    "precast panel": (0.27, 1.25),
    "concrete frame": (0.2, 0.7),
    "steel frame": (0.08, 0.8),
    "timber": (0.07, 1.4),
}


def simulate(rng: np.random.Generator, size: int) -> tuple[pd.DataFrame, pd.DataFrame, np.ndarray]:
    """Return the attributes that the file shows, the features that models see, and the grades."""
    shares, ageing = np.array(list(MATERIALS.values())).T
    kind = rng.choice(len(MATERIALS), size, p=shares)
    material = np.array(list(MATERIALS))[kind]
    timber = material == "timber"
    age = rng.gamma(5, 10, size).clip(2, 125).round()
    storeys = np.where(timber, rng.integers(1, 3, size), rng.choice([2, 3, 5, 9, 12], size))
    wet_ground = rng.random(size) < 0.25
    wear = 0.022 * age * ageing[kind] + 0.55 * wet_ground + rng.normal(0, 0.75, size)
    # Rot leaves no cracks to measure, so every model is weak on timber.
    rot = timber * rng.exponential(0.9, size)
    grades = np.digitize(wear + rot, [1.0, 2.35, 3.2]) + 1

    def surveyed(noise: float) -> np.ndarray:
        return wear + rng.normal(0, noise, size)

    features = pd.DataFrame(
        {
            "age": age,
            "storeys": storeys,
            "wet_ground": wet_ground,
            "crack_width_mm": 0.15 * np.exp(0.9 * surveyed(0.4)),
            "tilt_per_mille": 0.8 * np.exp(0.6 * surveyed(0.5)),
            "strength_loss": (8 * surveyed(0.45)).clip(0),
            "ageing": ageing[kind] * ~timber + timber,
        }
    )
    shown = pd.DataFrame(
        {
            "material": material,
            "year_built": (2025 - age).astype(int),
            "storeys": storeys,
            "ground": np.where(wet_ground, "wet", "dry"),
            "district": rng.choice(["North", "East", "South", "West", "Centre"], size),
        }
    )
    return shown, features.astype(float), grades


def example() -> pd.DataFrame:
    rng = np.random.default_rng(SEED)
    _, training, training_grades = simulate(rng, TRAINING)
    shown, features, grades = simulate(rng, INSPECTED + UNINSPECTED)
    models = {
        "GaussianNB": GaussianNB(),
        "RandomForest": RandomForestClassifier(300, min_samples_leaf=3, random_state=SEED),
        "LogisticRegression": make_pipeline(StandardScaler(), LogisticRegression(max_iter=2000)),
        "SVC": make_pipeline(StandardScaler(), CalibratedClassifierCV(SVC(), ensemble=False)),
    }
    tables = []
    for name, model in models.items():
        probabilities = model.fit(training, training_grades).predict_proba(features).round(5)
        table = pd.DataFrame(
            {
                "object_id": [f"SIM-{number:04}" for number in range(1, len(grades) + 1)],
                "model": name,
                "true_grade": pd.Series(grades[:INSPECTED], dtype="Int64"),
            },
            index=shown.index,
        )
        table["predicted_grade"] = probabilities.argmax(axis=1) + 1
        table[["p_normal", "p_satisfactory", "p_unfit", "p_emergency"]] = probabilities
        tables.append(table.join(shown))
    return pd.concat(tables)


if __name__ == "__main__":
    example().to_csv(TARGET, index=False, lineterminator="\n", float_format="%.5f")
