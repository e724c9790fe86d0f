"""A table with inspected grades and no model: a register, or a model under a strange header."""

import numpy as np

from inspection_app.core.study.column import Column
from inspection_app.core.study.survey import NOT_INSPECTED
from inspection_app.language import shortened, tr
from inspection_app.reading import names
from inspection_app.reading.options import PREDICTED, quoted
from inspection_app.reading.parsed_rows import ParsedRows
from inspection_app.reading.question import NoPredictions
from inspection_app.reading.role_questions import no_predictions, with_role

_MOST_LABELS, _MOST_OFFERED = 20, 4


def about_register(file: ParsedRows) -> NoPredictions:
    """It has answers only where a column might be a model's grade."""
    suspects = [
        header
        for header, column in file.extras.items()
        if header not in file.roles.given and _may_be_a_model(file, header, column)
    ]
    doubt = tr("A model's grade may be in {columns}.", columns=quoted(suspects))
    register = tr(
        "Without one it is a register: inspected grades, to which a model's output can be added."
    )
    answers = [
        with_role(
            tr("“{column}” is the model's grade", column=shortened(it, 30)),
            PREDICTED,
            [it],
            file.options,
        )
        for it in suspects[:_MOST_OFFERED]
    ]
    return no_predictions(
        file.table.name, file.roles, *[doubt] * bool(suspects), register, answers=answers
    )


def _may_be_a_model(file: ParsedRows, header: str, column: Column) -> bool:
    """By its name, or by holding grades that agree with the true ones more than lanes would."""
    if names.speaks_of_a_model(header):
        return True
    if len(column.texts) > _MOST_LABELS or not file.labels or names.is_part(header):
        return False
    known = map(file.labels[0].scale.grade_of, column.texts)
    grades = np.array([NOT_INSPECTED if it is None else it for it in known])[column.codes]
    both = (grades != NOT_INSPECTED) & (file.true != NOT_INSPECTED)
    if np.mean(grades != NOT_INSPECTED) < 0.9 or not both.any():
        return False
    ours, theirs = (np.bincount(it[both], minlength=4) / both.sum() for it in (grades, file.true))
    by_chance = ours @ theirs
    # Cohen's kappa of more than 0.2.
    return bool(np.mean(grades[both] == file.true[both]) > by_chance + 0.2 * (1 - by_chance))
