"""A table with inspected grades and no model: a register, or a model under a strange header."""

from typing import Literal

import numpy as np

from inspection_app.core.notices import Notice
from inspection_app.core.study.column import Column
from inspection_app.core.study.survey import NOT_INSPECTED
from inspection_app.language import quoted, tr
from inspection_app.reading import names
from inspection_app.reading.column_roles import ID, PREDICTED
from inspection_app.reading.question import Aside, NoPredictions, is_the_models_grade, with_role
from inspection_app.reading.questions.role_questions import as_score, no_predictions
from inspection_app.reading.questions.score_questions import possible_scores
from inspection_app.reading.rows.labels import grades_in
from inspection_app.reading.rows.parsed_rows import IdPool, ParsedRows
from inspection_app.typed_options import shell_word

_MOST_OFFERED = 4


def about_register(file: ParsedRows) -> NoPredictions:
    """Return the question for a table with no model's output.

    It has answers only where a column might be a model's grade or its score.
    """
    scores = possible_scores(file)
    suspects = [
        header
        for header, column in file.extras.items()
        if header not in (*file.roles.given, *scores) and _may_be_a_model(file, header, column)
    ]
    doubt = tr("A model's grade may be in {columns}.", columns=quoted(suspects))
    register = tr(
        "Without one it is a register. Baseline models can be built from its columns, or a "
        "model's output added to it."
    )
    answers = [
        with_role(is_the_models_grade(it), PREDICTED, [it], file.options)
        for it in suspects[:_MOST_OFFERED]
    ]
    answers += [as_score(it, file.options) for it in scores]
    command = f"inspection-app baseline {shell_word(file.table.name)} --features A,B,C -o OUT.csv"
    how = Aside(tr("To build them: {command}", command=command))
    sentences = [doubt, register, how] if suspects else [register, how]
    return no_predictions(file.table.name, file.roles, *sentences, answers=answers, scores=scores)


def name_rows_without_ids(file: ParsedRows) -> None:
    """Give each row that has no id one such as "register.csv:7".

    A crew's sheet can then name the object, and be brought back.
    """
    ids = np.full(len(file.rows), "", object) if file.ids is None else file.ids.copy()
    if (nameless := ids == "").any():
        ids[nameless] = [f"{file.table.name}:{row}" for row in file.rows[nameless]]
        file.ids, file.id_pool = ids, IdPool(ids, np.fromiter(map(hash, ids), np.int64))
        file.notices.append(Notice("rows_as_ids", int(nameless.sum()), {"file": file.table.name}))


def suspect_by_name(header: str) -> Literal["id", "grade_source"] | None:
    """Return "id" or "grade_source" where the header suggests one, or else None.

    The guard against leaks asks here, since it knows no words.
    """
    if names.role_of(header) == ID or names.is_index(header):
        return "id"
    return "grade_source" if names.gives_the_grade_away(header) else None


def _may_be_a_model(file: ParsedRows, header: str, column: Column) -> bool:
    """Return whether an extra column may hold a model's grades.

    It may by its name, or by holding grades that agree with the true ones more than a count of
    lanes would.
    """
    if names.speaks_of_a_model(header):
        return True
    if not file.labels or names.is_part(header):
        return False
    grades = grades_in(column, file.labels[0].scale)
    if grades is None:
        return False
    both = (grades != NOT_INSPECTED) & (file.true != NOT_INSPECTED)
    if not both.any():
        return False
    ours, theirs = (np.bincount(it[both], minlength=4) / both.sum() for it in (grades, file.true))
    by_chance = ours @ theirs
    # Cohen's kappa of more than 0.2.
    return bool(np.mean(grades[both] == file.true[both]) > by_chance + 0.2 * (1 - by_chance))
