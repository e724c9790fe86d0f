"""Scores out of fold: no object is ever scored by a model that learned from it."""

import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from threadpoolctl import threadpool_limits

from inspection_app.core.arrays import Floats, Ints, Mask
from inspection_app.core.baselines.features import Inputs
from inspection_app.core.baselines.folds import FOLDS
from inspection_app.core.baselines.learners import learn_and_score, pieces_of
from inspection_app.core.grades import GRADES
from inspection_app.core.study.baseline import Method
from inspection_app.core.study.survey import NOT_INSPECTED
from inspection_app.progress import Progress

# As the table is written, so that a project and a table give the same figures.
DECIMALS = 6
# Each thread holds the inputs about three times over.
_BYTES_FOR_THREADS = 300_000_000
_CROWD_SHARE, _CROWD = 0.02, 10


def out_of_fold(
    method: Method,
    inputs: Inputs,
    grades: Ints,
    folds: Ints,
    is_known: Mask,
    seed: int,
    progress: Progress,
) -> Floats:
    """Return the probabilities, of shape (4, rows). It learns from the rows that have a grade.

    A row that `is_known`, as one of an inspected object, gets those of the one model that was
    kept from its fold. The others get the mean of all the folds' models.
    """
    inspected, pieces = grades != NOT_INSPECTED, pieces_of(method)
    by_own_fold = is_known | _in_a_crowd(inputs, inspected)
    seeds = np.random.default_rng(seed).integers(2**31, size=(FOLDS, pieces))

    def scored(task: tuple[int, ...]) -> tuple[Mask, Floats]:
        fold, piece = task
        learned, wanted = inspected & (folds != fold), ~by_own_fold | (folds == fold)
        known = inputs[learned], grades[learned], folds[learned]
        return wanted, learn_and_score(method, *known, inputs[wanted], int(seeds[fold, piece]))

    total = np.zeros((len(inputs), len(GRADES)))
    # A forest takes every core itself. The other methods take a core for each fold.
    threads = 1 if pieces > 1 else min(os.cpu_count() or 1, _BYTES_FOR_THREADS // inputs.nbytes)
    pool = ThreadPoolExecutor(max(1, threads))
    try:
        # The libraries' own threads would fight with these.
        with threadpool_limits(1):
            # Added up in order, so that the number of cores cannot reach the last digit.
            for done, (wanted, found) in enumerate(pool.map(scored, np.ndindex(seeds.shape)), 1):
                total[wanted] += found
                progress(done / seeds.size)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    return np.ascontiguousarray((total / total.sum(axis=1, keepdims=True)).round(DECIMALS).T)


def _in_a_crowd(inputs: Inputs, inspected: Mask) -> Mask:
    """Return which rows have values that many inspected objects share, such as a previous grade.

    The folds give such a crowd five slightly different scores, and a cut-off may fall among them.
    With their mean, all of the crowd's uninspected objects would be deferred where the test
    deferred three in five, and more unfit ones would be missed than was promised.
    """
    hashes = np.fromiter((hash(it.tobytes()) for it in inputs), np.int64)
    alike = np.unique(hashes, return_inverse=True)[1]
    least = max(_CROWD, _CROWD_SHARE * inspected.sum())
    return np.asarray(np.bincount(alike, inspected)[alike] >= least)
