"""Which metric to report: the one that lies nearest to the Youden index J."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np

from inspection_app.core.arrays import Floats, Ints, Mask, defined
from inspection_app.core.metrics.two_by_two import METRICS, Counts, Point
from inspection_app.core.settings import MAIN_CANDIDATES, Settings

RuleChoice = Literal["as_graded", "youden", "zero_fp"]
NOTHING = -1
# So that 0.95 - 0.8 is not "strictly below" 0.15, and equal differences tie.
_DECIMALS = 12


@dataclass(frozen=True)
class Step:
    """Holds one candidate at one point: its value on J's scale, and how it was assessed."""

    value: float | None
    difference: float | None
    within_tolerance: bool


@dataclass(frozen=True)
class Recommendation:
    metric: str | None
    nearest: str | None
    steps: Mapping[str, Step]


@dataclass(frozen=True)
class PaperEquations:
    """Holds the values of the paper's identities, which are true with no false positive."""

    youden_j: float
    mcc: float | None
    f1: float | None


def recommend(point: Point, settings: Settings) -> Recommendation:
    counts = point.counts
    steps = {}
    for key in dict.fromkeys([*MAIN_CANDIDATES, *settings.candidates]):
        difference = _difference(key, counts)
        within = bool(_within(difference, settings.tolerance))
        steps[key] = Step(defined(_on_j_scale(key, counts)), defined(difference), within)
    chosen, nearest = (
        None if index == NOTHING else settings.candidates[int(index)]
        for index in rank(counts, settings)
    )
    return Recommendation(chosen, nearest, steps)


def rank(counts: Counts, settings: Settings) -> tuple[Ints, Ints]:
    """Return the recommended and the nearest candidate, as indices in the settings or NOTHING."""
    differences = np.array([_difference(key, counts) for key in settings.candidates])
    comparable = np.nan_to_num(differences.round(_DECIMALS), nan=np.inf)
    smallest = comparable.min(axis=0)
    nearest = np.where(np.isfinite(smallest), comparable.argmin(axis=0), NOTHING)
    accepted = _within(smallest, settings.tolerance) & (_j(counts) > 0)
    return np.where(accepted, nearest, NOTHING), nearest


def premise_holds(zero_fp: Counts, youden: Counts, tolerance: float) -> Mask:
    """Return whether the zero-false-positive point is as good as the best, as the paper assumes."""
    return (_j(zero_fp) > 0) & _within(_j(youden) - _j(zero_fp), tolerance)


def paper_equations(zero_fp: Point) -> PaperEquations:
    j = zero_fp.tp / zero_fp.positives
    if not j:
        return PaperEquations(j, None, None)
    mcc = (j * zero_fp.negatives / (zero_fp.fn + zero_fp.tn)) ** 0.5
    return PaperEquations(j, mcc, 2 / (1 + 1 / j))


def nmcc_minus_f1(counts: Counts) -> Floats:
    return METRICS["nmcc"](counts) - METRICS["f1"](counts)


def _j(counts: Counts) -> Floats:
    return METRICS["youden_j"](counts)


def _on_j_scale(key: str, counts: Counts) -> Floats:
    value = METRICS[key](counts)
    if key == "dor":  # Yule's Y
        return np.asarray((np.sqrt(value) - 1) / (np.sqrt(value) + 1))
    return value


def _difference(key: str, counts: Counts) -> Floats:
    return np.abs(_on_j_scale(key, counts) - _j(counts))


def _within(difference: Floats, tolerance: float) -> Mask:
    return np.round(difference, _DECIMALS) < tolerance
