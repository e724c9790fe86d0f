"""Each id once. Writing an object three times is no more evidence than writing it once."""

from dataclasses import dataclass

import numpy as np

from inspection_app.core.arrays import Floats, Ints
from inspection_app.core.grades import UNFIT
from inspection_app.core.metrics.problems import FIT_VS_UNFIT
from inspection_app.core.study.results import ModelOutput


@dataclass(frozen=True, eq=False)
class WorstRows:
    """An array element for each id."""

    true: Ints
    predicted: Ints
    # For "fit or unfit"; None with grades alone.
    scores: Floats | None
    groups: Ints | None


def worst_rows(output: ModelOutput, groups: Ints | None = None) -> WorstRows:
    """An id takes its worst true grade, and the model's worst showing on it.

    For an unfit id that is the best grade and highest score among its unfit rows; for a fit one,
    the worst grade and lowest score. Given `groups`, an id counts once in each of its own.
    """
    scores = None if output.probabilities is None else FIT_VS_UNFIT.scores(output.probabilities)
    if output.repeated is None:
        return WorstRows(output.true, output.predicted, scores, groups)
    keys = output.identities.astype(np.int64)
    keys = keys if groups is None else keys * (int(groups.max()) + 1) + groups
    unfit = output.true >= UNFIT

    def highest(badness: Floats | Ints) -> Ints:
        """For each key, its row of the highest badness, any unfit row before any fit one."""
        order = np.lexsort((badness, unfit, keys))
        return order[np.flatnonzero(np.append(np.diff(keys[order]), 1))]

    worst = highest(output.true)
    return WorstRows(
        output.true[worst],
        output.predicted[highest(np.where(unfit, -output.predicted, output.predicted))],
        None if scores is None else scores[highest(np.where(unfit, scores, -scores))],
        None if groups is None else groups[worst],
    )
