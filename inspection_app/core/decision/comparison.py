"""Whether two models really differ, judged on the objects that both graded."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from inspection_app.core.arrays import Floats, Ints, Mask
from inspection_app.core.binomial import chance_of_at_most
from inspection_app.core.decision.significance import holm, is_significant
from inspection_app.core.grades import UNFIT
from inspection_app.core.metrics.curve import Curve, sweep
from inspection_app.core.metrics.curve_steps import steps_of
from inspection_app.core.metrics.measurement import Measurement
from inspection_app.core.metrics.problems import FIT_VS_UNFIT
from inspection_app.core.study.results import ModelOutput
from inspection_app.progress import Progress


@dataclass(frozen=True)
class Comparison:
    """Holds two models' differences, a minus b. A test that cannot be made has None for its p."""

    a: str
    b: str
    # By their ids, or as columns of the same rows.
    can_be_paired: bool = False
    objects: int = 0
    shares_all: bool = False
    unfit: int = 0
    auc_difference: float | None = None
    delong_p: float | None = None
    missed_only_by_a: int = 0
    missed_only_by_b: int = 0
    mcnemar_p: float | None = None
    delong_p_holm: float | None = None
    mcnemar_p_holm: float | None = None

    @property
    def by_auc(self) -> tuple[str, str]:
        """Return the model with the higher AUC, and the other."""
        return (self.a, self.b) if (self.auc_difference or 0) >= 0 else (self.b, self.a)

    def auc_differs(self, confidence: float) -> bool:
        return is_significant(self.delong_p_holm, confidence)

    def misses_differ(self, confidence: float) -> bool:
        return is_significant(self.mcnemar_p_holm, confidence)


def shared_objects(a: ModelOutput, b: ModelOutput) -> tuple[Ints, Ints]:
    """Return where each object that both models graded stands in a, and in b."""
    place_in_b = np.full(b.stock.size, -1)
    place_in_b[b.objects] = np.arange(len(b))
    # A repeated id cannot be paired with one object of the other model.
    if b.repeated is not None:
        place_in_b[b.objects[b.repeated]] = -1
    in_b = place_in_b[a.objects]
    if a.repeated is not None:
        in_b[a.repeated] = -1
    in_a = np.flatnonzero(in_b >= 0)
    return in_a, in_b[in_a]


def disagreements(a: ModelOutput, b: ModelOutput) -> tuple[Ints, Ints]:
    """Return the shared objects graded differently, by worst true grade and then widest gap."""
    in_a, in_b = shared_objects(a, b)
    gap = np.abs(a.predicted[in_a] - b.predicted[in_b])
    order = np.lexsort((-gap, -a.true[in_a]))
    order = order[gap[order] > 0]
    return in_a[order], in_b[order]


def compare_all(measurements: Sequence[Measurement], progress: Progress) -> tuple[Comparison, ...]:
    pairs = list(combinations(measurements, 2))
    whole_placements: dict[Measurement, Floats] = {}

    def placements(model: Measurement, chosen: Ints) -> Floats | None:
        if model.fit_scores is None:
            return None
        curve, cases = model.curves[FIT_VS_UNFIT], (model.fit_scores, model.output.true < UNFIT)
        if len(chosen) < len(model.output):
            own = cases[0][chosen], cases[1][chosen]
            return _placements(sweep(*own, curve.sign), *own)
        if model not in whole_placements:
            whole_placements[model] = _placements(curve, *cases)
        return whole_placements[model][chosen]

    found = []
    for done, (first, second) in enumerate(pairs):
        progress(done / len(pairs))
        a, b = first.output, second.output
        in_a, in_b = shared_objects(a, b)
        unfit = a.true[in_a] >= UNFIT
        passed_a, passed_b = a.predicted[in_a][unfit] < UNFIT, b.predicted[in_b][unfit] < UNFIT
        only_a, only_b = int((passed_a & ~passed_b).sum()), int((passed_b & ~passed_a).sum())
        difference, p = _delong(placements(first, in_a), placements(second, in_b), unfit)
        found.append(
            Comparison(
                a.name,
                b.name,
                can_be_paired=len(in_a) > 0 or (a.has_ids and b.has_ids),
                objects=len(in_a),
                shares_all=len(in_a) == len(a) == len(b),
                unfit=int(unfit.sum()),
                auc_difference=difference,
                delong_p=p,
                missed_only_by_a=only_a,
                missed_only_by_b=only_b,
                mcnemar_p=_mcnemar(only_a, only_b) if unfit.any() else None,
            )
        )
    delong, mcnemar = holm([c.delong_p for c in found]), holm([c.mcnemar_p for c in found])
    return tuple(
        replace(comparison, delong_p_holm=first, mcnemar_p_holm=second)
        for comparison, first, second in zip(found, delong, mcnemar, strict=True)
    )


def _placements(curve: Curve, scores: Floats, positive: Mask) -> Floats:
    """Count, for each object, the other side's that it ranks rightly against. A tie is half."""
    # Not `curve.steps`, which would stay in memory for every model.
    steps = steps_of(curve.scores, curve.positive)
    at = steps.indices_at(scores)
    negatives_above = (steps.fp[at] + steps.fp[at - 1]) / 2
    positives_above = (steps.tp[at] + steps.tp[at - 1]) / 2
    return np.where(positive, curve.negatives - negatives_above, positives_above)


def _delong(a: Floats | None, b: Floats | None, unfit: Mask) -> tuple[float | None, float | None]:
    """Return the difference in AUC, and its two-sided p."""
    if a is None or b is None or unfit.all() or not unfit.any():
        return None, None
    # Halves of whole numbers: exact, so identical models differ by exactly nothing.
    gaps = a - b
    of_fit, of_unfit = gaps[~unfit], gaps[unfit]
    fit_count, unfit_count = len(of_fit), len(of_unfit)
    difference = float(of_fit.sum()) / (fit_count * unfit_count)
    if not gaps.any():
        return difference, 1.0
    if min(fit_count, unfit_count) < 2:
        return difference, None
    # Sorted, so that the order of the rows cannot reach the last digit.
    variance = sum(
        float(np.sort(side).var(ddof=1)) / (len(side) * other**2)
        for side, other in ((of_fit, unfit_count), (of_unfit, fit_count))
    )
    return difference, math.erfc(abs(difference) / math.sqrt(2 * variance)) if variance else None


def _mcnemar(only_a: int, only_b: int) -> float:
    return min(1.0, 2 * chance_of_at_most(min(only_a, only_b), only_a + only_b, 0.5))
