"""Rows that share an id, where the user has said that they are parts of one object."""

from collections.abc import Sequence

import numpy as np

from inspection_app.core.importing.parts import worst_of_each
from inspection_app.core.notices import Notice
from inspection_app.core.study.stock import NO_ID
from inspection_app.core.study.survey import NOT_INSPECTED
from inspection_app.language import tr
from inspection_app.reading.options import ReadOptions
from inspection_app.reading.question import Answer, Question, Undecided
from inspection_app.reading.rows.parsed_rows import ParsedRows


def grade_by_worst_part(file: ParsedRows) -> None:
    """Give each row its object's true grade, and keep its own apart."""
    if file.id_numbers is None:
        raise Question(
            tr(
                "{file} has no id column, such as object_id, to say whose part each row is.",
                file=file.table.name,
            ),
            "--column object_id=HEADER",
        )
    # A part that is left out for want of a prediction still shows what state its object is in.
    own = np.where(file.invalid_rows.not_data, NOT_INSPECTED, file.true).astype(np.int8)
    worst = worst_of_each(file.id_numbers, own)
    file.true, file.true_labels = own[worst], file.true_labels and file.true_labels.take(worst)
    file.own_grades = own if file.true_labels else None
    named, valid = {"file": file.table.name}, ~file.invalid_rows.mask
    rows = valid & (file.model_of == 0)
    file.notices.append(
        Notice("parts", len(np.unique(worst[rows])), {**named, "rows": str(rows.sum())})
    )
    if (ungraded := valid & (own == NOT_INSPECTED) & (file.true != NOT_INSPECTED)).any():
        file.notices.append(Notice("parts_ungraded", len(np.unique(worst[ungraded])), named))


def about_parts(files: Sequence[ParsedRows]) -> Undecided | None:
    """Return the question whether ids that repeat within a model are parts, if any do."""
    file = next(filter(has_repeats, files), None)
    if file is None or file.options.all.parts is not None:
        return None
    return Undecided(
        tr("In {file}, several rows have one id. What are they?", file=file.table.name),
        as_parts(),
        Answer(tr("Repeats: an object is missed if any row is"), ReadOptions(parts=False)),
    )


def as_parts() -> Answer:
    text = tr("Photographs or elements: judge the object by its worst part")
    return Answer(text, ReadOptions(parts=True))


def has_repeats(file: ParsedRows) -> bool:
    numbers = file.id_numbers
    if numbers is None:
        return False
    for model in range(len(file.model_names)):
        own = numbers[(file.model_of == model) & (numbers != NO_ID)]
        if len(own) and np.bincount(own).max() > 1:
            return True
    return False
