"""Counting each id once, by its worst rows. Writing an object three times adds no evidence."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np

from inspection_app.core.arrays import Floats, Ints, Mask
from inspection_app.core.grades import UNFIT
from inspection_app.core.study.results import ModelOutput

Values = TypeVar("Values", bound=np.ndarray)


@dataclass(frozen=True, eq=False)
class WorstRows:
    """Holds each id's grades and score, an array element for each id."""

    true: Ints
    predicted: Ints
    # For "fit or unfit"; None with grades alone.
    scores: Floats | None
    # The row that stands for each id, and each row's id. None where no id is repeated.
    rows: Ints | None = None
    id_of_row: Ints | None = None
    # The rows that speak for their id: all of a fit id's, and the unfit ones of an unfit id.
    telling: Mask | None = None

    def of(self, values: Values) -> Values:
        """Return each id's value: of the rows' `values`, that of the row that stands for it."""
        return values if self.rows is None else values[self.rows]  # type: ignore[return-value]

    def inspected(self, rows: Mask) -> Mask:
        """Return which ids a rule inspects, going by its worst showing on each id's rows.

        An unfit id is deferred if any unfit row is, and a fit one inspected if any row is.
        """
        if self.id_of_row is None or self.telling is None:
            return rows
        unfit, has_error = self.true >= UNFIT, np.zeros(len(self.true), np.bool_)
        has_error[self.id_of_row[self.telling & (rows != unfit[self.id_of_row])]] = True
        return np.asarray(unfit != has_error)

    @cached_property
    def unfit_by_score(self) -> Ints:
        """Return the unfit ids, from the one that looks fittest."""
        assert self.scores is not None
        unfit = np.flatnonzero(self.true >= UNFIT)
        return unfit[np.argsort(-self.scores[unfit])]


def worst_rows(output: ModelOutput, scores: Floats | None, groups: Ints | None = None) -> WorstRows:
    """Return each id once, with its worst true grade and the model's worst showing on it.

    For an unfit id that is the best grade and highest score among its unfit rows; for a fit one,
    the worst grade and lowest score. Given `groups`, an id counts once in each of its own.
    """
    if output.repeated is None:
        return WorstRows(output.true, output.predicted, scores)
    keys = output.identities.astype(np.int64)
    keys = keys if groups is None else keys * (int(groups.max()) + 1) + groups
    id_of_row, unfit = np.unique(keys, return_inverse=True)[1], output.true >= UNFIT

    def highest(badness: Floats | Ints) -> Ints:
        """Return each id's row of the highest badness, any unfit row before any fit one."""
        order = np.lexsort((badness, unfit, id_of_row))
        return order[np.flatnonzero(np.append(np.diff(id_of_row[order]), 1))]

    true = output.true[highest(output.true)]
    by_grade = highest(np.where(unfit, -output.predicted, output.predicted))
    rows = by_grade if scores is None else highest(np.where(unfit, scores, -scores))
    return WorstRows(
        true,
        output.predicted[by_grade],
        None if scores is None else scores[rows],
        rows,
        id_of_row,
        telling=unfit == (true >= UNFIT)[id_of_row],
    )
