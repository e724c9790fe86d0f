"""Seeded bootstrap intervals for a rule, which find its cut-off again in every resample.

Holding the cut-off fixed would make a rule look far surer than it is. Objects that a rule cannot
tell apart are pooled into *cells*, and only the cells' counts are drawn.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from inspection_app.core.arrays import Ints, Mask, ratio
from inspection_app.core.binomial import Interval, special_functions
from inspection_app.core.decision.outcomes import (
    KINDS,
    deferred_cells,
    inspected_ids,
    kinds_of,
    price,
)
from inspection_app.core.decision.rules import Rule, Screen
from inspection_app.core.decision.screening import allowed_misses, limits_of
from inspection_app.core.grades import EMERGENCY, UNFIT
from inspection_app.core.metrics.measurement import Measurement
from inspection_app.core.metrics.resampling import SEED, draws, percentiles
from inspection_app.core.metrics.worst_rows import WorstRows
from inspection_app.core.settings import Terms
from inspection_app.progress import Progress, unwatched


@dataclass(frozen=True)
class RuleIntervals:
    inspections: Interval | None = None
    saving: Interval | None = None
    # How many deferred emergencies the saving's lower end charges for, where they alone lose it.
    ruinous_emergencies: float | None = None


@dataclass(frozen=True, eq=False)
class _Cells:
    """Holds a rule's cells, in the order of their groups, and within a group of their levels."""

    rule: Rule
    of_id: Ints
    kinds: Ints
    # Inspected wherever the cut-off falls.
    is_fixed: Mask
    groups: Ints
    # How many of the scores at which a cut-off could fall lie below the cell's own.
    levels: Ints


def rule_intervals(
    measurement: Measurement, rule: Rule, progress: Progress = unwatched
) -> RuleIntervals:
    cells = _pooled(measurement, rule)
    ((stock, deferred),) = _resampled([cells], [cells.of_id], progress)
    terms = rule.terms
    everything, inspected = price(stock, 0 * deferred, terms), stock - deferred.sum(axis=2)
    saved = everything - price(stock, deferred, terms)
    inspections = percentiles(inspected.sum(axis=1).astype(np.float64), terms.confidence)
    saving = percentiles(ratio(saved, everything), terms.confidence)

    # No resample can defer an emergency where the test happened to defer none.
    most, each = _most_emergencies(
        deferred_cells(measurement, inspected_ids(rule, measurement)), terms
    )
    unseen = (most - deferred[:, EMERGENCY].sum(axis=1)).clip(min=0)
    charged = percentiles(ratio(saved - unseen * each, everything), terms.confidence)
    if saving is None or charged is None:
        return RuleIntervals(inspections)
    ruinous = most if charged[0] <= 0 < saving[0] else None
    return RuleIntervals(inspections, (charged[0], saving[1]), ruinous)


def _most_emergencies(deferred: Ints, terms: Terms) -> tuple[float, float]:
    """Return the exact Poisson upper end of the deferred emergencies, and what one more costs."""
    seen, tail = int(deferred[EMERGENCY].sum()), (1 - terms.confidence) / 2
    most = min(float(special_functions().gammainccinv(seen + 1, tail)), float(deferred.sum()))
    costs = np.array(terms.costs[EMERGENCY])
    added = costs[:UNFIT][deferred.any(axis=0)] - costs[EMERGENCY]
    return most, float(added.max(initial=0))


def lead_interval(
    first: tuple[Measurement, Rule], second: tuple[Measurement, Rule]
) -> Interval | None:
    """Return the interval of how much less the first costs. Both have to grade the same ids."""
    cells, aligned = [], []
    for measurement, rule in (first, second):
        cells.append(_pooled(measurement, rule))
        in_order_of_ids = np.argsort(measurement.by_id.of(measurement.output.identities))
        aligned.append(cells[-1].of_id[in_order_of_ids])
    ours, theirs = (price(*it, first[1].terms) for it in _resampled(cells, aligned, unwatched))
    return percentiles(theirs - ours, first[1].terms.confidence)


def holds_zero(interval: Interval | None) -> bool:
    return interval is not None and interval[0] <= 0 <= interval[1]


def _pooled(measurement: Measurement, rule: Rule) -> _Cells:
    by_id, size = measurement.by_id, len(measurement.by_id.true)
    groups, levels = np.zeros((2, size), np.int64)
    if isinstance(rule, Screen):
        is_fixed = by_id.of(rule.must_inspect(measurement.output))
        groups += by_id.of(rule.groups.codes) if rule.groups else 0
        order = np.argsort(groups, kind="stable")
        for members in np.split(order, np.flatnonzero(np.diff(groups[order])) + 1):
            levels[members] = _levels(by_id, members, rule.terms)
    else:
        is_fixed = inspected_ids(rule, measurement)
    kinds = kinds_of(by_id)
    keys = ((groups * (levels.max() + 1) + levels) * 2 + is_fixed) * KINDS + kinds
    _, one, of_id = np.unique(keys, return_index=True, return_inverse=True)
    return _Cells(rule, of_id, kinds[one], is_fixed[one], groups[one], levels[one])


def _levels(by_id: WorstRows, members: Ints, terms: Terms) -> Ints:
    """Return each member's level: how many possible cut-offs lie below its score.

    Only unfit objects ranked near the cut-off can become it: here, within eight deviations.
    """
    assert by_id.scores is not None
    scores, candidates = by_id.scores[members], []
    for grade, limit in limits_of(terms).items():
        ranked = np.sort(scores[by_id.true[members] >= grade])[::-1]
        rank = allowed_misses(len(ranked), limit, terms.confidence_each) or 0
        reach = int(8 * rank**0.5) + 20
        candidates.append(ranked[max(0, rank - reach) : rank + reach])
    return np.searchsorted(np.unique(np.concatenate(candidates)), scores)


def _resampled(
    rules: Sequence[_Cells], cells_of_ids: Sequence[Ints], progress: Progress
) -> list[tuple[Ints, Ints]]:
    """Return each rule's `stock` and `deferred`, as in an `Outcome`, over the same resamples."""
    shape = [len(cells.kinds) for cells in rules]
    shared, counts = np.unique(np.ravel_multi_index(cells_of_ids, shape), return_counts=True)
    own_cells = np.unravel_index(shared, shape)
    orders = [np.argsort(own, kind="stable") for own in own_cells]
    found: list[list[tuple[Ints, Ints]]] = [[] for _ in rules]
    for drawn in draws(np.random.default_rng(SEED), counts, progress):
        for cells, own, order, batches in zip(rules, own_cells, orders, found, strict=True):
            starts = np.searchsorted(own[order], np.arange(len(cells.kinds)))
            batches.append(_replayed(cells, np.add.reduceat(drawn[:, order], starts, axis=1)))
    return [
        (np.concatenate([it[0] for it in own]), np.concatenate([it[1] for it in own]))
        for own in found
    ]


def _replayed(cells: _Cells, drawn: Ints) -> tuple[Ints, Ints]:
    """Return the `stock` and `deferred` for each resample, a row of cell counts in `drawn`."""
    deferred = drawn * ~cells.is_fixed
    if isinstance(cells.rule, Screen):
        for own in np.split(np.arange(len(cells.kinds)), np.flatnonzero(np.diff(cells.groups)) + 1):
            deferred[:, own] *= cells.levels[own] > _level_caught(cells, own[::-1], drawn)[:, None]

    def by_kind(counts: Ints) -> Ints:
        totals = [counts[:, cells.kinds == kind].sum(axis=1) for kind in range(KINDS)]
        return np.stack(totals, axis=1).reshape(-1, 4, 2)

    return by_kind(drawn).sum(axis=2), by_kind(deferred)


def _level_caught(cells: _Cells, highest_first: Ints, drawn: Ints) -> Ints:
    """Return, for each resample, the highest level of a group that has to be inspected."""
    terms, caught = cells.rule.terms, []
    for grade, limit in limits_of(terms).items():
        is_limited = cells.kinds[highest_first] >= 2 * grade
        missed = (drawn[:, highest_first] * is_limited).cumsum(axis=1)
        allowed = (
            allowed_misses(it, limit, terms.confidence_each) for it in missed[:, -1].tolist()
        )
        # With too few objects, even missing none is too many.
        too_many = missed > np.array([-1 if it is None else it for it in allowed])[:, None]
        caught.append(cells.levels[highest_first[too_many.argmax(axis=1)]])
    return np.asarray(np.max(caught, axis=0))
