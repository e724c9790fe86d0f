"""The columns that lists of objects are made of.

Those that take a study have a value for every object of the stock, and the list's order picks among
them: copying a million ids into that order would stall the window.
"""

from dataclasses import replace
from functools import partial

import numpy as np

from inspection_app.content.blocks import MISS_SIGN, Cell, Marked, ObjectName
from inspection_app.content.lazy_table import Field
from inspection_app.content.numbers import Number, count
from inspection_app.content.words import no_probabilities
from inspection_app.core.arrays import Floats, Ints, Mask, defined
from inspection_app.core.grades import GRADES, is_miss
from inspection_app.core.metrics.risks import SIGNS
from inspection_app.core.metrics.thresholds import in_own_units
from inspection_app.core.study.column import Column
from inspection_app.core.study.impossible import impossible_texts
from inspection_app.core.study.results import ModelOutput
from inspection_app.core.study.study import Study
from inspection_app.core.study.survey import Ranking
from inspection_app.grade_names import grade_name
from inspection_app.language import shortened, tr


def id_field(output: ModelOutput) -> Field:
    def name(index: int) -> ObjectName:
        return ObjectName(output.label(index), output.objects[index])

    if (ids := output.ids) is not None:
        return Field(tr("Object"), ids, name)
    rows = np.arange(1, len(output) + 1) if output.rows is None else output.rows
    return Field(tr("Row"), rows, name)


def grade_field(
    title: str, grades: Ints, true: Ints | None = None, absent: str | None = None
) -> Field:
    """Return a column of grades, with `absent` as the word for none.

    With `true`, a grade that passes an unfit object as fit is marked.
    """
    names = [*map(grade_name, GRADES), tr("not inspected") if absent is None else absent]

    def cell(index: int) -> Cell:
        name = names[grades[index]]
        is_missed = true is not None and is_miss(true[index], grades[index])
        return Marked(f"{MISS_SIGN} {name}") if is_missed else name

    return Field(title, grades, cell, Column(grades % len(names), np.array(names, object)))


def chance_field(title: str, chances: Floats) -> Field:
    return Field(title, chances, lambda index: Number(defined(chances[index]), "share"))


def risk_field(title: str, risks: Floats, ranking: Ranking) -> Field:
    """Return a column of risks under that title, or of a model's one score under its own."""
    if ranking not in SIGNS:
        return chance_field(title, risks)
    scores = risks * SIGNS[ranking]
    return Field(tr("Model's score"), scores, lambda at: risk_number(risks[at], ranking))


def risk_number(risk: float | None, ranking: Ranking) -> Number:
    if ranking in SIGNS and risk is not None:
        return Number(in_own_units(defined(np.float64(risk)), SIGNS[ranking]), "cutoff")
    return Number(risk, "share", reason=no_probabilities())


def as_written(title: str, column: Column) -> Field:
    return Field(title, column.values, partial(_remarked, column, None), column)


def column_field(title: str, column: Column) -> Field:
    """Return one of the stock's columns, with a remark on each value that cannot be right."""
    cell = partial(_remarked, column, impossible_texts(title, column))
    return Field(title, column.values, cell, column)


def value_of(title: str, column: Column, index: int) -> str:
    return _remarked(column, impossible_texts(title, column), index)


def _remarked(column: Column, is_impossible: Mask | None, index: int) -> str:
    text = str(column.texts[code := column.codes[index]])
    is_right = is_impossible is None or not is_impossible[code]
    return text if is_right else tr("{value} (cannot be right)", value=text)


def extra_fields(output: ModelOutput) -> list[Field]:
    return [column_field(title, output.extras[title]) for title in output.told_columns]


def by_place(study: Study, objects: Ints, values: np.ndarray) -> np.ndarray:
    """Return those objects' values at their places in the stock, with 0 elsewhere."""
    found = np.zeros(study.stock.size, values.dtype)
    found[objects] = values
    return found


def turn_field(study: Study, objects: Ints) -> Field:
    turns = by_place(study, objects, np.arange(1, len(objects) + 1))
    return Field(tr("No."), turns, lambda place: count(int(turns[place])))


def name_field(study: Study) -> Field:
    ids = study.stock.ids
    return Field(
        tr("Row") if ids is None else tr("Object"),
        np.arange(study.stock.size) if ids is None else ids,
        lambda place: ObjectName(study.name_of(place), place),
    )


def word_field(title: str, codes: Ints, words: list[str]) -> Field:
    """Return a column that shows each code as its word, and can be searched by those words."""
    return as_written(title, Column(codes, np.array(words, object)))


def stock_fields(study: Study) -> list[Field]:
    return [column_field(name, column) for name, column in study.stock.columns.items()]


def last_seen(study: Study, place: int) -> str:
    """Return the date of an object's last grade, or the name of the survey that gave it."""
    known = study.last_known
    if visit := known.visits.get(study.stock.first_of(place)):
        closed = study.surveys[known.surveys[place]]
        return shortened(visit.date or closed.name * closed.is_of_a_season, 30)
    return (
        shortened(study.surveys[known.surveys[place]].name, 30) if known.surveys[place] >= 0 else ""
    )


def last_known_fields(study: Study) -> list[Field]:
    """Return each object's last grade, from any survey or visit, and when it was given."""
    known = study.last_known
    words = [*map(grade_name, GRADES), "", tr("gone")]
    codes = np.where(known.is_gone, len(words) - 1, known.grades % (len(words) - 1))
    grades = word_field(tr("Last grade"), codes, words)
    undated = [it.name if it.is_of_a_season else tr("in the field") for it in study.surveys]
    dates = Column.of([it.date or undated[known.surveys[at]] for at, it in known.visits.items()])
    seen = known.surveys.astype(np.int32) + 1
    seen[[*known.visits]] = len(study.surveys) + 1 + dates.codes
    names = ["", *(it.name for it in study.surveys), *dates.texts]
    when = word_field(tr("Last seen"), seen[study.stock.identities(np.arange(len(seen)))], names)
    return [replace(grades, values=known.grades), when]
