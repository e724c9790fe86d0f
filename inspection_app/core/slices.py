"""Misses within groups of objects, such as one material or one band of years."""

from dataclasses import dataclass

import numpy as np

from inspection_app.core.arrays import Ints
from inspection_app.core.grades import UNFIT
from inspection_app.core.measurement import Measurement
from inspection_app.core.problems import FIT_VS_UNFIT
from inspection_app.core.safety import Rate, Safety, assess_safety
from inspection_app.core.screening import Screening
from inspection_app.core.settings import Settings
from inspection_app.errors import InputError
from inspection_app.language import tr, whole

MAX_GROUPS = 1_000


@dataclass(frozen=True, eq=False)
class Slice:
    column: str
    value: str
    confusion: Ints
    safety: Safety
    # Misses at the screening cut-off; None where there is no such cut-off.
    screened: Rate | None

    @property
    def objects(self) -> int:
        return int(self.confusion.sum())

    def exceeds_at_cutoff(self, limit: float) -> bool:
        return self.screened is not None and self.screened.verdict(limit) == "fails"


def slices_by(
    measurement: Measurement, screening: Screening, column: str, settings: Settings
) -> tuple[Slice, ...]:
    """Worst first. Worst means the highest lower bound, so a tiny group does not lead by luck."""
    output, groups = measurement.output, measurement.groups(column)
    size = len(groups.labels)
    if size > MAX_GROUPS:
        raise InputError(
            tr(
                "“{column}” has {values} different values. Grouping takes at most {limit}.",
                column=column,
                values=whole(size),
                limit=whole(MAX_GROUPS),
            )
        )
    cells = groups.codes * 16 + output.true * 4 + output.predicted
    confusions = np.bincount(cells, minlength=16 * size).reshape(size, 4, 4)
    missed = None
    if screening.point and output.probabilities is not None:
        passed = screening.passes(FIT_VS_UNFIT.scores(output.probabilities))
        missed = np.bincount(groups.codes[passed & (output.true >= UNFIT)], minlength=size)

    slices = []
    for code, label in enumerate(groups.labels):
        safety = assess_safety(confusions[code], settings)
        unfit = safety.misses.objects
        screened = None if missed is None else Rate(int(missed[code]), unfit, settings.confidence)
        slices.append(Slice(column, label, confusions[code], safety, screened))
    return tuple(sorted(slices, key=lambda one: _badness(one.safety.misses), reverse=True))


def worst_at_cutoff(slices: tuple[Slice, ...]) -> tuple[Slice, ...]:
    return tuple(
        sorted(slices, key=lambda one: _badness(one.screened or one.safety.misses), reverse=True)
    )


def groupable_columns(measurement: Measurement) -> list[str]:
    return [
        column
        for column in measurement.output.extras
        if len(measurement.groups(column).labels) <= MAX_GROUPS
    ]


def groups_above_limit(
    measurement: Measurement, screening: Screening, settings: Settings
) -> tuple[Slice, ...]:
    """The groups, in any column, whose miss rate at the cut-off is shown to exceed the limit."""
    columns = groupable_columns(measurement) if screening.point else []
    slices = (
        one for column in columns for one in slices_by(measurement, screening, column, settings)
    )
    return worst_at_cutoff(
        tuple(one for one in slices if one.exceeds_at_cutoff(settings.max_miss_rate))
    )


def _badness(misses: Rate) -> tuple[float, float, int]:
    return misses.lower or 0, misses.value or 0, misses.objects
