"""A simulated stock whose objects deteriorate, are repaired, join and go."""

import numpy as np
import pandas as pd

from inspection_app.core.field.visits import with_visits
from inspection_app.core.study.visit import Visit
from tests.support import fit_scores

# The wear at which each grade from 2 on begins.
EDGES = [-0.3, 0.8, 1.6]


class World:
    def __init__(self, size, seed=0):
        self.rng = np.random.default_rng(seed)
        self.wear, self.made = pd.Series(dtype=float), 0
        self.build(self.rng.normal(size=size))

    def build(self, wear):
        names = [f"B{at}" for at in range(self.made, self.made + len(wear))]
        self.wear, self.made = pd.concat([self.wear, pd.Series(wear, names)]), self.made + len(wear)

    @property
    def grades(self):
        return pd.Series(np.digitize(self.wear, EDGES) + 1, self.wear.index)

    def scores(self, noise=0.5):
        """A model's output for all that stand, with no true grades."""
        seen = self.wear + self.rng.normal(0, noise, len(self.wear))
        fit = (1 / (1 + np.exp(2 * (seen - EDGES[1])))).round(6)
        table = fit_scores([1] * len(fit), fit, object_id=fit.index.tolist())
        return table.drop(columns="true_grade").assign(model="M")

    def sheet(self, names):
        """What crews write for these objects."""
        grades = self.grades.astype(object).reindex(names).fillna("gone")
        return grades.rename_axis("object_id").rename("true_grade").reset_index()

    def visit(self, study, places=None):
        places = study.season.plans[-1].on_sheets if places is None else places
        grades = self.grades.to_dict()
        found = ((int(at), grades.get(study.name_of(at))) for at in places)
        return with_visits(
            study,
            (Visit(place=at, grade=it, outcome="grade" if it else "gone") for at, it in found),
        )

    def age(self, repaired=(), pace=0.25):
        """A year passes, in which one in fifty goes and as many are built."""
        self.wear[self.wear.index.intersection(repaired)] = -1.0
        self.wear += self.rng.exponential(pace, len(self.wear))
        gone = self.rng.choice(self.wear.index, len(self.wear) // 50, replace=False)
        self.wear = self.wear.drop(gone)
        self.build(self.rng.normal(-1, 0.3, len(gone)))
