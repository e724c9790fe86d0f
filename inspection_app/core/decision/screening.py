"""The screening cut-off: the order-statistic rule of Neyman-Pearson classification."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from inspection_app.core.arrays import Ints
from inspection_app.core.binomial import SLACK, chance_of_at_most
from inspection_app.core.grades import EMERGENCY, UNFIT
from inspection_app.core.metrics.measurement import Measurement
from inspection_app.core.metrics.thresholds import risk_threshold
from inspection_app.core.metrics.worst_rows import WorstRows
from inspection_app.core.settings import Terms
from inspection_app.core.study.groups import Groups


@dataclass(frozen=True)
class Screening:
    """Holds one cut-off, for all the objects or for a group."""

    unfit: int
    # None with too few unfit objects, or too few emergency ones where those have a limit.
    allowed_misses: int | None
    # An object at or above it is deferred. None defers nothing.
    cutoff: float | None = None
    # The same as people read it: inspect where the risk is above this.
    risk_threshold: float | None = None

    @property
    def lowest_deferred(self) -> float:
        return np.inf if self.cutoff is None else self.cutoff


@lru_cache(4096)
def allowed_misses(unfit: int, rate: float, confidence: float) -> int | None:
    """Return the largest m with BinomialCDF(m; unfit, rate) <= 1 - confidence."""
    risk = (1 - confidence) * (1 + SLACK)
    allowed = bisect_right(range(unfit), risk, key=lambda m: chance_of_at_most(m, unfit, rate))
    return allowed - 1 if allowed else None


def limits_of(terms: Terms) -> dict[int, float]:
    """Return the allowed miss rate among the objects of each grade or worse."""
    emergency = terms.max_emergency_miss_rate
    return {UNFIT: terms.max_miss_rate, **({} if emergency is None else {EMERGENCY: emergency})}


def screen(measurement: Measurement, terms: Terms) -> Screening:
    """Return the screening cut-off for all the objects. Grades alone give none."""
    by_id, curve = measurement.by_id, measurement.fit_curve_by_id
    assert curve is not None
    allowed, caught = _first_caught(by_id, by_id.unfit_by_score, terms)
    cutoff, rows = curve.cutoff_above(caught), measurement.fit_scores
    if by_id.rows is not None and rows is not None:  # the printed risk has to split every row
        caught = float(rows.max(initial=-np.inf if curve.sign else 0, where=rows < cutoff))
    return _screening(len(by_id.unfit_by_score), allowed, caught, cutoff, measurement)


def screen_groups(measurement: Measurement, groups: Groups, terms: Terms) -> list[Screening]:
    """Return a cut-off for each group, found as if that group were the whole stock."""
    by_id = measurement.by_id_within(groups)
    assert by_id.scores is not None
    codes, unfit = by_id.of(groups.codes), by_id.unfit_by_score
    members = [unfit[codes[unfit] == code] for code in range(len(groups.labels))]
    found = [_first_caught(by_id, own, terms) for own in members]
    passes = by_id.scores > np.array([caught for _, caught in found])[codes]
    cutoffs = np.full(len(members), np.inf)
    np.minimum.at(cutoffs, codes[passes], by_id.scores[passes])
    below, rows = np.array([caught for _, caught in found]), measurement.fit_scores
    if by_id.rows is not None and rows is not None:  # the printed risk has to split every row
        inspected = rows < cutoffs[groups.codes]
        np.maximum.at(below, groups.codes[inspected], rows[inspected])
    return [
        _screening(len(own), allowed, float(caught), float(cutoff), measurement)
        for own, (allowed, _), caught, cutoff in zip(members, found, below, cutoffs, strict=True)
    ]


def _first_caught(by_id: WorstRows, unfit: Ints, terms: Terms) -> tuple[int | None, float]:
    """Return the misses allowed, and the highest score to inspect so that every limit is kept."""
    assert by_id.scores is not None
    allowed, caught = [], []
    for grade, limit in limits_of(terms).items():
        own = unfit[by_id.true[unfit] >= grade]
        misses = allowed_misses(len(own), limit, terms.confidence_each)
        if misses is None:
            return None, np.inf
        allowed.append(misses)
        caught.append(float(by_id.scores[own[misses]]))
    return allowed[0], max(caught)


def _screening(
    unfit: int, allowed: int | None, caught: float, cutoff: float, measurement: Measurement
) -> Screening:
    if np.isinf(cutoff):
        return Screening(unfit, allowed)
    is_chance = measurement.output.score_scale is None
    return Screening(unfit, allowed, cutoff, risk_threshold(cutoff, caught, is_chance))
