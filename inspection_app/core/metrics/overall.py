"""The 4x4 matrix, and the figures that describe it as a whole."""

from collections.abc import Mapping

import numpy as np

from inspection_app.core.arrays import Ints, count_each, defined, ratio, share


def confusion_of(true: Ints, assigned: Ints) -> Ints:
    """Return the 4x4 matrix, with true grades in rows and assigned grades in columns."""
    return count_each(true * 4 + assigned, 16).reshape(4, 4)


def overall_figures(confusion: Ints, total_loss: float | None) -> Mapping[str, float | None]:
    counts = confusion.astype(np.float64)
    total, right = counts.sum(), np.diag(counts)
    true, assigned = counts.sum(axis=1), counts.sum(axis=0)
    f1 = ratio(2 * right, true + assigned)
    spread = (total**2 - true @ true) * (total**2 - assigned @ assigned)
    distance = np.subtract.outer(range(4), range(4)) ** 2
    by_chance = (distance * np.outer(true, assigned)).sum()
    return {
        "accuracy": share(right.sum(), total),
        "balanced_accuracy": defined(np.nanmean(ratio(right, true))),
        "macro_f1": defined(np.nanmean(f1)),
        "weighted_f1": share(np.nansum(f1 * true), total),
        "mcc": share(right.sum() * total - true @ assigned, np.sqrt(spread)),
        "quadratic_kappa": defined(1 - ratio((distance * counts).sum() * total, by_chance)),
        "log_loss": None if total_loss is None else share(total_loss, total),
    }
