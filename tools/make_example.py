"""Write the simulated example, resources/simulated_buildings.csv. No real building is in it.

A hidden damage index follows each building's attributes and decides its grade. Four classifiers
learn from one simulated stock, and grade another that they have never seen.
"""

from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
from PIL import Image, ImageDraw, ImageFont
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
PICTURES = TARGET.with_name("simulated_pictures")
# In metres to the east and the north of the town's middle.
DISTRICTS = {
    "North": (100, 1500),
    "East": (1900, 400),
    "South": (-200, -1500),
    "West": (-1900, -400),
    "Centre": (0, 0),
}
WALLS = {
    "brick": "#d9a586",
    "precast panel": "#cfd2d4",
    "concrete frame": "#e4dfd2",
    "steel frame": "#a9bccb",
    "timber": "#c7a76d",
}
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


def places(shown: pd.DataFrame) -> pd.DataFrame:
    """Return a place for each building, on a town's streets. The town lies in the open sea."""
    rng, size = np.random.default_rng(SEED), len(shown)
    middles = np.array([DISTRICTS[it] for it in shown["district"]])
    metres = middles + rng.normal(0, 520, (size, 2))
    # Wet ground lies along a river, and timber houses stand together in an old quarter.
    river = 500 * np.sin(metres[:, 0] / 900) + 0.25 * metres[:, 0]
    is_wet = (shown["ground"] == "wet") & shown["district"].isin(["West", "Centre", "East"])
    metres[:, 1] = np.where(is_wet, river + rng.normal(0, 130, size), metres[:, 1])
    is_old = (shown["material"] == "timber").to_numpy()[:, None]
    metres = np.where(is_old, middles + 450 + rng.normal(0, 130, (size, 2)), metres)
    street = rng.integers(0, 2, size)
    metres[np.arange(size), street] = (metres[np.arange(size), street] / 160).round() * 160
    degrees = np.array([31.0, 43.2]) + metres / (111_195 * np.array([np.cos(np.radians(43.2)), 1]))
    return pd.DataFrame({"latitude": degrees[:, 1], "longitude": degrees[:, 0]})


def drawing(rng: np.random.Generator, material: str, storeys: int, grade: int) -> Image.Image:
    """Return a plain drawing of a front, with more cracks the worse its grade."""
    picture = Image.new("RGB", (640, 480), "#eef1f4")
    pen, floors = ImageDraw.Draw(picture), min(storeys, 6)
    storey, line = min(140, 360 // floors), "#3b444e"
    top = 400 - storey * floors
    pen.rectangle((0, 420, 640, 480), "#b9c4b0")
    pen.rectangle((70, top, 570, 420), WALLS[material], line, 3)
    for x, y in product(range(100, 540, 94), range(top + storey // 3, 400, storey)):
        pen.rectangle((x, y, x + 60, y + storey // 2), "#f4f7f9", line, 2)
    for _ in range([0, 1, 3, 6][grade - 1]):
        steps = np.column_stack(
            [rng.normal(0, 14, 7), rng.uniform(0.03, 0.03 + 0.03 * grade, 7) * (420 - top)]
        )
        points = (steps.cumsum(axis=0) + np.array([rng.uniform(130, 510), top])).clip(
            (75, top), (565, 418)
        )
        pen.line([*map(tuple, points)], "#1b242d", grade + 1)
    pen.text((320, 450), "SIMULATED", "#1b242d", ImageFont.load_default(38), "mm")
    return picture.quantize(32)


def photographs(tables: list[pd.DataFrame]) -> pd.Series:
    """Draw some buildings, the worst that most models miss among them, and return their paths."""
    rng, first = np.random.default_rng(SEED), tables[0][:INSPECTED]
    passed = sum(it["predicted_grade"][:INSPECTED] <= 2 for it in tables) * (
        first["true_grade"] > 2
    )
    worst = (10 * passed + first["true_grade"]).sort_values(ascending=False, kind="stable")
    PICTURES.mkdir(exist_ok=True)
    paths = {}
    for at in [*worst.index[:12], *first.groupby("true_grade").head(3).index]:
        own = first.loc[at]
        paths[at] = f"{PICTURES.name}/{own.object_id}.png"
        drawing(rng, own.material, own.storeys, own.true_grade).save(
            TARGET.parent / paths[at], optimize=True
        )
    return pd.Series(paths)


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
    more = places(shown).assign(photo=photographs(tables))
    return pd.concat(it.join(more) for it in tables)


if __name__ == "__main__":
    example().to_csv(TARGET, index=False, lineterminator="\n", float_format="%.5f")
