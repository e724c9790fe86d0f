"""The same objects written out several times, as caret does for each setting that it tried."""

import numpy as np
import pandas as pd

from inspection_app import limits
from inspection_app.core.arrays import Ints
from inspection_app.core.study.stock import NO_ID
from inspection_app.language import quoted, tr
from inspection_app.reading import names
from inspection_app.reading.column_roles import EXTRA, ID, MODEL
from inspection_app.reading.columns.header import header_as_written
from inspection_app.reading.options import ReadOptions
from inspection_app.reading.question import Answer, Question
from inspection_app.reading.rows.parsed_rows import ParsedRows
from inspection_app.reading.rows.parts import as_parts

# With fewer objects, columns can fall into such a pattern by chance.
_FEWEST_OBJECTS = 8


def check_repeats(file: ParsedRows) -> None:
    """Raise if most objects stand several times, and a column could tell the repeats apart."""
    if file.id_numbers is not None:
        candidates = {file.roles.headers(ID)[0]: file.id_numbers}
    else:
        candidates = {
            header: column.codes
            for header, column in file.extras.items()
            if header not in file.roles.given and len(column.texts) >= _FEWEST_OBJECTS
        }
    for header, objects in candidates.items():
        # Where every id differs, the highest number shows it at once.
        if 1.5 * (objects.max() + 1) > len(objects) and objects.max() < len(objects):
            continue
        if _count_pairs(objects, file.model_of) > len(objects) / 1.5:
            continue
        objects = _combined(objects, file.model_of)
        is_id = file.id_numbers is not None
        if _count(objects) < _FEWEST_OBJECTS or (is_id and NO_ID in candidates[header]):
            continue
        if _count(_combined(objects, file.true + 1)) > _count(objects):
            continue  # the same object has the same true grade
        apart, are_all_apart = _columns_that_part(file, objects, header)
        is_index = not is_id and names.is_index(header_as_written(header)) and np.ptp(file.true) > 0
        if (apart and (is_id or (are_all_apart and np.ptp(file.true) > 0))) or is_index:
            raise _question(file, header, apart, is_id)


def _columns_that_part(file: ParsedRows, objects: Ints, header: str) -> tuple[list[str], bool]:
    """Return the columns that tell the repeats apart, and whether no repeat is then left.

    Each value of such a column comes with nearly every object.
    """
    found: list[str] = []
    parted = objects
    for name, column in file.extras.items():
        values = len(column.texts)
        if name != header and name not in file.roles.given and 1 < values <= limits.MAX_MODELS:
            is_crossed = _count(_combined(objects, column.codes)) >= 0.9 * values * _count(objects)
            if is_crossed and _count(finer := _combined(parted, column.codes)) > _count(parted):
                found, parted = [*found, name], finer
    return found, _count(parted) == len(objects)


def _question(file: ParsedRows, header: str, apart: list[str], is_id: bool) -> Question:
    as_id = {} if is_id else {header: ID}
    sentences = [
        tr(
            "{file}: going by “{column}”, the same objects stand in it several times. Counting "
            "each row as an object would overstate the evidence.",
            file=file.table.name,
            column=header,
        )
    ]
    answers = [
        Answer(
            tr("They are repeats: judge each object by its worst row"),
            ReadOptions(columns=as_id | dict.fromkeys(apart, EXTRA), parts=False),
        ),
        Answer(as_parts().text, ReadOptions(columns=as_id, parts=True)),
    ]
    if apart:
        sentences.append(tr("The repeats differ in {columns}.", columns=quoted(apart)))
        models = dict.fromkeys([*file.roles.headers(MODEL), *apart], MODEL)
        text = tr("{columns} names the model", columns=quoted(apart, 3))
        answers.insert(0, Answer(text, ReadOptions(columns=as_id | models)))
    if not is_id:
        sentences.append(
            tr("If they are different objects, make “{column}” an extra column.", column=header)
        )
    return Question(sentences, *answers)


def _combined(one: Ints, other: Ints) -> Ints:
    """Number the distinct pairs from 0, and return each row's number."""
    return np.asarray(pd.factorize(_pairs(one, other))[0])


def _count_pairs(one: Ints, other: Ints) -> int:
    """Count the distinct pairs by sorting, which takes a quarter of the memory of numbering."""
    return 1 + int(np.count_nonzero(np.diff(np.sort(_pairs(one, other)))))


def _pairs(one: Ints, other: Ints) -> Ints:
    return np.asarray(one.astype(np.int64) * (int(other.max()) + 1) + other)


def _count(numbers: Ints) -> int:
    return int(numbers.max()) + 1
