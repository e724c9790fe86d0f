"""A study from a 4x4 matrix, for a vendor's report that gives nothing else."""

from collections.abc import Sequence

import numpy as np

from inspection_app import limits
from inspection_app.core.study.source import Source
from inspection_app.core.study.stock import Stock
from inspection_app.core.study.study import Study
from inspection_app.core.study.survey import Predictions, Survey
from inspection_app.errors import InputError
from inspection_app.language import tr
from inspection_app.reading.formats.grid import as_count


def study_from_counts(cells: Sequence[Sequence[str]], model: str) -> Study:
    """Return a study with an object for each one counted. `cells` has true grades in rows."""
    name = tr("Typed matrix")
    counts = [_count(cells[row][column], row, column) for row in range(4) for column in range(4)]
    total = sum(counts)
    limits.check_rows(name, total)
    if not total:
        raise InputError(tr("Every count is 0, so there is nothing to evaluate."))
    true, predicted = np.divmod(np.repeat(np.arange(16, dtype=np.int8), counts), 4)
    predictions = Predictions(model.strip() or name, np.arange(total, dtype=np.int32), predicted)
    source = Source(name, None, total, total, kind="counts")
    return Study(
        Stock(total), (Survey(grades=true, predictions=(predictions,), sources=(source,)),)
    )


def _count(cell: str, row: int, column: int) -> int:
    if (count := as_count(cell)) is None:
        raise InputError(
            tr(
                "The count in row {row}, column {column} is “{value}”. It must be a whole "
                "number, 0 or more.",
                row=row + 1,
                column=column + 1,
                value=cell,
            )
        )
    return count
