"""What puts a model's objects in order, whether it gives probabilities, one score or grades alone.

A *risk* is higher for a worse object: the chance of being unfit, the score with its sign, or the
grade from 1 to 4. A problem's *score* is higher for its positive side. Of a model's one score, both
use only the order, and changing a sign loses no digit.
"""

import numpy as np

from inspection_app.core.arrays import Floats
from inspection_app.core.grades import EMERGENCY
from inspection_app.core.metrics.problems import (
    FIT_VS_UNFIT,
    SCORE_DECIMALS,
    Problem,
    chance_not_fit,
)
from inspection_app.core.study.survey import Predictions, Ranking

# For each ranking by a score, the factor between that score and its risk.
SIGNS = {"worse": 1, "better": -1}


def risks_in(predictions: Predictions) -> Floats:
    if predictions.probabilities is not None:
        return chance_not_fit(predictions.probabilities)
    if predictions.scores is not None:
        return predictions.scores * SIGNS[predictions.ranking]
    return predictions.grades.astype(np.float64) + 1


def ties_in(predictions: Predictions) -> Floats:
    """Return what parts objects of equal risk: the probability of emergency, where there is one."""
    if predictions.probabilities is None:
        return np.zeros(len(predictions))
    return np.asarray(predictions.probabilities[EMERGENCY].clip(0, 1))


def turned(values: Floats, ranking: Ranking) -> Floats:
    """Return risks as scores for "fit or unfit", or those scores as risks."""
    return 0.0 - values if ranking in SIGNS else np.round(1 - values, SCORE_DECIMALS)


def sign_for(problem: Problem, ranking: Ranking) -> int:
    """Return the factor between a model's one score and the problem's. 0 with no such score."""
    return SIGNS.get(ranking, 0) * problem.direction


def scores_for(problem: Problem, predictions: Predictions) -> Floats:
    """Return each object's score in a problem that has a curve."""
    if predictions.probabilities is not None:
        return problem.scores(predictions.probabilities)
    assert predictions.scores is not None
    return predictions.scores * sign_for(problem, predictions.ranking)


def fit_scores_of(predictions: Predictions) -> Floats | None:
    return None if predictions.ranking == "grades" else scores_for(FIT_VS_UNFIT, predictions)
