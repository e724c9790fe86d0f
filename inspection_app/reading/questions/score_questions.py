"""Offering a column as the model's score, and asking which way a score runs."""

from collections.abc import Sequence

import numpy as np

from inspection_app.core.arrays import Floats, Ints
from inspection_app.core.grades import UNFIT
from inspection_app.core.metrics.curve import sweep
from inspection_app.core.study.survey import NOT_INSPECTED
from inspection_app.language import quoted, tr
from inspection_app.reading import names
from inspection_app.reading.column_roles import EXTRA
from inspection_app.reading.options import DIRECTIONS, HigherIs, ReadOptions
from inspection_app.reading.question import Answer, Undecided, with_role
from inspection_app.reading.questions.role_questions import as_score
from inspection_app.reading.rows.parsed_rows import ParsedRows
from inspection_app.reading.rows.scores import direction_name

_MOST_OFFERED = 3
# A column with no more values than a scale has labels may as well hold grades.
_MOST_LABELS = 10


def possible_scores(file: ParsedRows) -> list[str]:
    """Return the extra columns of numbers whose headers speak of a model's opinion."""
    return [
        header
        for header, column in file.extras.items()
        if header not in file.roles.given
        and names.may_be_an_opinion(header)
        and column.numbers is not None
        and (len(column.texts) > _MOST_LABELS or (column.numbers % 1 > 0).any())
    ][:_MOST_OFFERED]


def about_scores(files: Sequence[ParsedRows]) -> Undecided | None:
    """Return what the window asks about a score: whether a column is one, and its direction."""
    for file in files:
        scores = [it.scores for it in file.outputs.values() if it.scores is not None]
        if scores and file.options.all.higher_is is None:
            valid = ~file.invalid_rows.mask
            if question := _about_direction(_direction(scores[0][valid], file.true[valid])):
                return question
        is_ranked = scores or file.roles.probability_sets or file.options.purpose == "attributes"
        offered = [] if is_ranked or len(file.outputs) > 1 else possible_scores(file)
        # PyCaret's confidence in its own grade says nothing of how bad an object is.
        offered = [it for it in offered if not (file.outputs and names.is_confidence_only(it))]
        if offered:
            return Undecided(
                tr(
                    "{file} has numbers in {columns}. A model's score gives curves and a screening "
                    "cut-off. Is it one?",
                    file=file.table.name,
                    columns=quoted(offered),
                ),
                *(as_score(it, file.options) for it in offered),
                with_role(tr("No, it is an extra column"), EXTRA, offered, file.options),
            )
    return None


def _direction(scores: Floats, true: Ints) -> HigherIs | None:
    """Return the direction that the true grades suggest, or None if they cannot."""
    known = true != NOT_INSPECTED
    summary = sweep(np.array(scores[known]), true[known] >= UNFIT, sign=1).summary
    return None if summary is None else DIRECTIONS[summary.auc < 0.5]


def _about_direction(suggested: HigherIs | None) -> Undecided | None:
    if suggested == "worse":
        return None
    order = DIRECTIONS[::-1] if suggested else DIRECTIONS
    return Undecided(
        tr("The unfit objects have the lower scores. Which way does the score run?")
        if suggested
        else tr("Which way does the score run? There are no true grades to show it."),
        *(Answer(direction_name(it), ReadOptions(higher_is=it)) for it in order),
    )
