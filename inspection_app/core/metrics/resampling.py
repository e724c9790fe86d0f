"""Seeded bootstrap. It draws counts, never objects, and stays out of the default evaluation."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from inspection_app.core.arrays import Floats, Ints
from inspection_app.core.binomial import Interval
from inspection_app.core.grades import UNFIT
from inspection_app.core.metrics.curve import Curve
from inspection_app.core.metrics.problem_evaluation import ProblemEvaluation
from inspection_app.core.metrics.recommendation import NOTHING, premise_holds, rank
from inspection_app.core.metrics.two_by_two import METRICS, Counts
from inspection_app.core.settings import Settings
from inspection_app.progress import Progress, unwatched

RESAMPLES = 2_000
SEED = 0
# A very long curve gets fewer resamples, down to the least, so that the wait stays in seconds.
_MOST_DRAWS = 40_000_000
_LEAST_RESAMPLES = 200
_DRAWS_AT_A_TIME = 100_000


@dataclass(frozen=True)
class GradedIntervals:
    """Holds percentile intervals for the fit-or-unfit metrics and the total cost, as graded."""

    f1: Interval | None = None
    nmcc: Interval | None = None
    cost: Interval | None = None


@dataclass(frozen=True)
class Stability:
    resamples: int
    # The share of resamples that gave each answer; None is "recommend nothing".
    shares: Mapping[str | None, float]


def graded_intervals(confusion: Ints, settings: Settings) -> GradedIntervals:
    confidence = settings.confidence
    cells = _draw(np.random.default_rng(SEED), confusion.ravel(), RESAMPLES).reshape(-1, 4, 4)
    fit, unfit = slice(UNFIT), slice(UNFIT, None)
    counts = Counts(
        *(cells[:, true, given].sum((1, 2)) for given in (fit, unfit) for true in (fit, unfit))
    )
    costs = (cells * np.asarray(settings.costs, np.float64)).sum((1, 2))
    return GradedIntervals(
        percentiles(METRICS["f1"](counts), confidence),
        percentiles(METRICS["nmcc"](counts), confidence),
        percentiles(costs, confidence),
    )


def recommendation_stability(
    problem: ProblemEvaluation, settings: Settings, progress: Progress = unwatched
) -> Stability | None:
    """Return how the headline recommendation falls over resamples. None with no objects."""
    rng = np.random.default_rng(SEED)
    graded = problem.as_graded
    if not graded.positives + graded.negatives:
        return None
    if problem.curve and problem.summary:
        answers = _answers_on_curve(rng, problem.curve, settings, progress)
    else:
        cells = _draw(rng, np.array([graded.tp, graded.fp, graded.fn, graded.tn]), RESAMPLES)
        answers = rank(Counts(*cells.T), settings)[0]
    options = {**dict(enumerate(settings.candidates)), NOTHING: None}
    shares = {name: float(np.mean(answers == index)) for index, name in options.items()}
    return Stability(len(answers), shares)


def _answers_on_curve(
    rng: np.random.Generator, curve: Curve, settings: Settings, progress: Progress
) -> Ints:
    # Both operating points can only fall where a run of positives ends, so the objects between
    # two such corners are interchangeable, and one count for each side is enough.
    tp, fp = curve.steps.tp, curve.steps.fp
    rises = np.flatnonzero(np.diff(tp)) + 1
    corners = rises[np.diff(fp[rises], append=curve.negatives + 1) > 0]
    ends = np.concatenate([[0], corners, [len(tp) - 1]])
    cells = np.concatenate([np.diff(tp[ends]), np.diff(fp[ends])])

    found = [
        _operating_points(drawn.reshape(len(drawn), 2, -1).cumsum(axis=2))
        for drawn in draws(rng, cells, progress)
    ]
    positives, negatives, best_tp, best_fp, clean_tp = np.concatenate(found, axis=1)
    youden = Counts(best_tp, best_fp, positives - best_tp, negatives - best_fp)
    zero_fp = Counts(clean_tp, 0, positives - clean_tp, negatives)
    at_zero_fp = premise_holds(zero_fp, youden, settings.tolerance)
    return np.where(at_zero_fp, rank(zero_fp, settings)[0], rank(youden, settings)[0])


def _operating_points(cumulative: Ints) -> Ints:
    """Return each resample's P and N, its TP and FP at the largest J, and its TP at zero FP."""
    tp, fp = cumulative[:, 0], cumulative[:, 1]
    each = np.arange(len(tp))
    best = (tp * fp[:, -1:] - fp * tp[:, -1:]).argmax(axis=1)
    first_fp = (fp > 0).argmax(axis=1)
    clean_tp = np.where(first_fp > 0, tp[each, first_fp - 1], 0)
    return np.array([tp[:, -1], fp[:, -1], tp[each, best], fp[each, best], clean_tp])


def draws(rng: np.random.Generator, cells: Ints, progress: Progress) -> Iterator[Ints]:
    """Yield resamples of these counts, a row for each, so many at a time as fit the cache."""
    resamples = min(RESAMPLES, max(_LEAST_RESAMPLES, _MOST_DRAWS // len(cells)))
    batch = max(1, _DRAWS_AT_A_TIME // len(cells))
    for start in range(0, resamples, batch):
        progress(start / resamples)
        yield _draw(rng, cells, min(batch, resamples - start))


def _draw(rng: np.random.Generator, cells: Ints, resamples: int) -> Ints:
    objects = int(cells.sum())
    return rng.multinomial(objects, cells / objects, resamples)


def percentiles(values: Floats, confidence: float) -> Interval | None:
    """Return the percentile interval over the resamples in which the figure is defined."""
    known = values[~np.isnan(values)]
    if not len(known):
        return None
    low, high = np.quantile(known, [(1 - confidence) / 2, (1 + confidence) / 2])
    return float(low), float(high)
