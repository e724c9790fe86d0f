"""The record of how a model was built here. Only its scores are kept, never the model."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np

from inspection_app.core.arrays import Ints
from inspection_app.core.notices import Notice

Method = Literal[
    "RandomForest", "GaussianNB", "LogisticRegression", "SVC", "OneColumn", "PreviousGrade"
]
# Columns known before inspection reached 0.89 on real bridges, and leaks gave 0.96 and more.
_TOO_GOOD = 0.95


@dataclass(frozen=True, kw_only=True)
class Baseline:
    method: Method
    columns: tuple[str, ...]
    # Those among them that the guard against leaks warned of.
    suspects: tuple[str, ...]
    # The name of the survey whose grade it was given, if any.
    previous_survey: str | None
    seed: int
    folds: int
    # Besides the id.
    folds_by: str | None
    # How many inspected objects it learned from, and its fit-or-unfit AUC on them, out of fold.
    objects: int
    auc: float
    grades_digest: str
    scikit_learn: str

    @property
    def looks_too_good(self) -> bool:
        """Return whether its columns may give the grade away together, though none does alone."""
        return self.auc >= _TOO_GOOD and self.previous_survey is None and not self.suspects

    @property
    def may_leak(self) -> bool:
        return bool(self.suspects) or self.looks_too_good


def digest_of(grades: Ints) -> str:
    """Return a hash of the grades, which changes with any grade and with any new object."""
    return hashlib.sha256(grades.astype(np.int8).tobytes()).hexdigest()


def notices_about(baselines: Mapping[str, Baseline], grades: Ints) -> Iterator[Notice]:
    """Yield notices of baselines that may leak or are outdated. Line breaks part their names."""
    leaking = {name: it.suspects for name, it in baselines.items() if it.suspects}
    if leaking:
        columns = dict.fromkeys(column for it in leaking.values() for column in it)
        details = {"models": "\n".join(leaking), "columns": "\n".join(columns)}
        yield Notice("baseline_suspect_columns", details=details)
    if names := [name for name, it in baselines.items() if it.looks_too_good]:
        yield Notice("baseline_too_good", details={"models": "\n".join(names)})
    if names := [name for name, it in baselines.items() if it.grades_digest != digest_of(grades)]:
        yield Notice("baseline_outdated", details={"models": "\n".join(names)})
