"""Dealing the objects into folds. All the rows of one id always lie in one fold."""

import numpy as np

from inspection_app.core.arrays import Ints
from inspection_app.core.study.stock import Stock
from inspection_app.core.study.survey import NOT_INSPECTED

FOLDS = 5


def folds_by_id(stock: Stock, grades: Ints, seed: int) -> Ints:
    """Return each object's fold. Every grade is dealt evenly, however few objects have it."""
    identities = stock.identities(np.arange(stock.size))
    worst = np.full(stock.size, NOT_INSPECTED - 1)
    np.maximum.at(worst, identities, grades)
    order = np.lexsort((np.random.default_rng(seed).random(stock.size), -worst))
    fold = np.empty(stock.size, np.int8)
    fold[order] = np.arange(stock.size) % FOLDS
    return fold[identities]


def folds_by_group(stock: Stock, grades: Ints, values: Ints, seed: int) -> Ints:
    """Return each object's fold, keeping together an id's rows, and each value such as a county."""
    from scipy.sparse import coo_array, csgraph

    identities = stock.identities(np.arange(stock.size))
    nodes = stock.size + int(values.max()) + 1
    graph = coo_array(
        (np.ones(stock.size), (identities, stock.size + values)), shape=(nodes, nodes)
    )
    groups = csgraph.connected_components(graph, directed=False)[1][identities]
    sizes = np.bincount(groups, grades != NOT_INSPECTED)
    fold, held = np.empty(len(sizes), np.int8), [0.0] * FOLDS
    # The largest group first, each to the fold that holds least.
    for group in np.lexsort((np.random.default_rng(seed).random(len(sizes)), -sizes)):
        fold[group] = least = held.index(min(held))
        held[least] += sizes[group]
    return np.asarray(fold[groups])
