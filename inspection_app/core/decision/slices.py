"""Misses within groups of objects, such as one material or one band of years."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from inspection_app import refusals
from inspection_app.core.arrays import Ints, Mask
from inspection_app.core.binomial import chance_of_at_least
from inspection_app.core.decision.safety import Safety, assess_safety
from inspection_app.core.decision.sampling import Support
from inspection_app.core.decision.significance import holm, is_significant
from inspection_app.core.grades import UNFIT
from inspection_app.core.metrics.measurement import Measurement
from inspection_app.core.rate import Rate, Verdict
from inspection_app.core.settings import Settings
from inspection_app.core.study.groups import MAX_GROUPS


@dataclass(frozen=True, eq=False)
class Slice:
    column: str
    value: str
    confusion: Ints
    safety: Safety
    # The unfit objects that a rule defers, and their verdict; None with no rule.
    screened: Rate | None = None
    screened_verdict: Verdict | None = None

    @property
    def objects(self) -> int:
        return int(self.confusion.sum())


def groupable_columns(measurement: Measurement, asked: Collection[str] = ()) -> list[str]:
    """Return the columns that make few enough groups. Places and photographs must be `asked`."""
    output = measurement.output
    places = output.stock.place_columns | output.stock.photo_columns
    places -= {*map(output.spelled, asked)}
    return [
        column
        for column in output.told_columns
        if column not in places and len(measurement.groups(column).labels) <= MAX_GROUPS
    ]


def check_groupable(measurement: Measurement, column: str) -> None:
    if (groups := len(measurement.groups(column).labels)) > MAX_GROUPS:
        raise refusals.too_many_groups(column, groups, MAX_GROUPS)


def slices_by_column(
    measurement: Measurement, inspects: Mask | None, settings: Settings, support: Support
) -> Mapping[str, tuple[Slice, ...]]:
    """Return every column's groups, worst first. `inspects` is a rule's choice for each row.

    Among many groups some exceed the limit by luck. So under a rule a group fails only by a
    one-sided exact test, with Holm's adjustment over all the groups of all the columns.
    """
    columns = groupable_columns(measurement, [*settings.by, settings.guarantee_by or ""])
    slices = [
        it for name in columns for it in _slices(measurement, inspects, name, settings, support)
    ]
    limit = settings.max_miss_rate
    chances = (
        chance_of_at_least(it.screened.events, it.screened.objects, limit)
        if it.screened and it.screened.objects
        else None
        for it in slices
    )
    found: dict[str, list[Slice]] = {name: [] for name in columns}
    for one, adjusted in zip(slices, holm([*chances]), strict=True):
        verdict: Verdict | None = None
        if is_significant(adjusted, settings.confidence):
            verdict = "fails"
        elif one.screened:
            meets = one.screened.verdict(limit) == "meets" and support != "withheld"
            verdict = "meets" if meets else "not_proven"
        found[one.column].append(replace(one, screened_verdict=verdict))
    return {
        name: tuple(sorted(own, key=lambda one: _badness(one.safety.misses), reverse=True))
        for name, own in found.items()
    }


def failing_among(by_column: Mapping[str, Iterable[Slice]]) -> tuple[Slice, ...]:
    """Return the groups whose miss rate under a rule is shown to exceed the limit, worst first."""
    groups = (it for own in by_column.values() for it in own)
    return worst_under_rule(it for it in groups if it.screened_verdict == "fails")


def worst_under_rule(slices: Iterable[Slice]) -> tuple[Slice, ...]:
    def badness(one: Slice) -> tuple[bool, tuple[float, float, int]]:
        return one.screened_verdict == "fails", _badness(one.screened or one.safety.misses)

    return tuple(sorted(slices, key=badness, reverse=True))


def _slices(
    measurement: Measurement,
    inspects: Mask | None,
    column: str,
    settings: Settings,
    support: Support,
) -> list[Slice]:
    output, groups = measurement.output, measurement.groups(column)
    size, once = len(groups.labels), measurement.by_id_within(groups)

    def confusions(codes: Ints, true: Ints, predicted: Ints) -> Ints:
        return np.bincount(codes * 16 + true * 4 + predicted, minlength=16 * size).reshape(-1, 4, 4)

    of_rows = confusions(groups.codes, output.true, output.predicted)
    of_ids = confusions(once.of(groups.codes), once.true, once.predicted)
    missed = None
    if inspects is not None:
        is_missed = ~once.inspected(inspects) & (once.true >= UNFIT)
        missed = np.bincount(once.of(groups.codes)[is_missed], minlength=size)

    slices = []
    for code, label in enumerate(groups.labels):
        safety = assess_safety(of_ids[code], settings, support)
        screened = None if missed is None else replace(safety.misses, events=int(missed[code]))
        slices.append(Slice(column, label, of_rows[code], safety, screened))
    return slices


def _badness(misses: Rate) -> tuple[float, float, int]:
    """Return a key to rank by: lower bound first, so that a tiny group does not lead by luck."""
    return misses.lower or 0, misses.value or 0, misses.objects
