"""Asking whether a column that is named like an id really tells the objects apart."""

import numpy as np

from inspection_app import id_questions, vocabulary
from inspection_app.language import tr, trn
from inspection_app.reading.column_roles import EXTRA, ID
from inspection_app.reading.question import Question, with_role
from inspection_app.reading.rows.parsed_rows import ParsedRows

_HANDFUL = 8
# With more rows for each value, a column names groups sooner than objects.
_MOST_ROWS_EACH = 10


def check_id_column(file: ParsedRows) -> None:
    """Raise if the id has a handful of values, or only counts rows that repeat another number."""
    if file.ids is None or not file.roles.id_is_unconfirmed:
        return
    header, own = file.roles.headers(ID)[0], np.flatnonzero(file.model_of == 0)
    if len({*file.ids[own[:1_000]]}) <= _HANDFUL:
        values = len({*file.ids[own]} - {""})
        if 0 < values <= _HANDFUL and len(own) > _MOST_ROWS_EACH * values:
            raise _about_a_handful(file, header, values)
    if not file.row_counter:
        return
    others, objects = [], len({*file.ids[own]})
    for name in filter(vocabulary.is_like_an_id, file.extras):
        column = file.extras[name].take(own)
        values, blanks = len(np.unique(column.codes[column.filled])), int((~column.filled).sum())
        is_varied = values > _HANDFUL and _MOST_ROWS_EACH * values >= objects
        if name not in file.roles.given and is_varied and values + blanks < objects:
            others.append(name)
    if others:
        raise id_questions.which_column(file.table.name, header, others)


def _about_a_handful(file: ParsedRows, header: str, values: int) -> Question:
    sentence = trn(
        "{file}: “{column}” has only {n} value, so it may not be the objects' id.",
        "{file}: “{column}” has only {n} values, so it may not be the objects' id.",
        values,
        file=file.table.name,
        column=header,
    )
    return Question(
        sentence,
        with_role(tr("Keep it as an extra column"), EXTRA, [header], file.options),
        with_role(id_questions.is_the_id(header), ID, [header], file.options),
        "--column object_id=HEADER",
    )
