"""What the models say in a table: each one's grades, and probabilities or a score."""

import numpy as np
import pandas as pd

from inspection_app.core.arrays import Floats, Ints, Mask
from inspection_app.core.notices import Notice
from inspection_app.core.study.column import Column
from inspection_app.core.study.survey import NOT_INSPECTED, most_probable
from inspection_app.language import quoted, tr
from inspection_app.reading import names
from inspection_app.reading.column_roles import EXTRA, PREDICTED, SCORE, TRUE
from inspection_app.reading.columns.header import header_as_written
from inspection_app.reading.columns.probability_columns import ProbabilitySet
from inspection_app.reading.columns.roles import ModelColumns
from inspection_app.reading.question import Question, is_the_models_grade, with_role
from inspection_app.reading.rows.labels import Labels, grades_in, is_another_scale
from inspection_app.reading.rows.parsed_rows import Numbering, Output, ParsedRows
from inspection_app.reading.rows.probabilities import ProbabilityColumn, read_probabilities
from inspection_app.reading.rows.scores import scored_output
from inspection_app.vocabulary import tokens

_ROWS_SAMPLED = 5_000
# In fewer, columns agree by chance.
_FEWEST_ROWS = 20


def read_outputs(parsed: ParsedRows, body: pd.DataFrame) -> None:
    roles, named = parsed.roles, {"file": parsed.table.name}
    grades = {header: parsed.read_grades(body, header) for header in roles.headers(PREDICTED)}
    parsed.numbering = _numbering(parsed, body)
    if is_another_scale(parsed.labels) or any(it.strays for it in roles.probability_sets):
        return  # which probability is whose depends on the answer

    has_ownerless = sum(not (it.probabilities or it.score) for it in roles.models) > 1
    for model in roles.models:
        found = model.probabilities
        if found and found.stem is None and not model.predicted and has_ownerless:
            parsed.notices.append(Notice("probabilities_unused", details=named))
            continue
        if found and found.stem is not None and {*roles.given}.isdisjoint(found.grades):
            details = {**named, "columns": quoted(found.headers)}
            parsed.notices.append(Notice("probabilities_by_values", details=details))
        name = _name(model, parsed)
        parsed.outputs[name] = _output(parsed, body, model, grades.get(model.predicted or ""))
    if roles.passed_over:
        details = {**named, "column": roles.headers(SCORE)[0], "columns": quoted(roles.passed_over)}
        parsed.notices.append(Notice("score_replaces_probabilities", details=details))
    if not roles.probability_sets and not roles.header(SCORE):
        for header in roles.headers(EXTRA):
            if names.is_confidence_only(header):
                parsed.notices.append(
                    Notice("confidence_only", details={**named, "column": header})
                )
            elif names.is_count(header) and parsed.ids is None:
                parsed.notices.append(Notice("count_column", details={**named, "column": header}))


def _name(model: ModelColumns, parsed: ParsedRows) -> str:
    if model.predicted or not model.probabilities:
        return model.predicted or model.score or ""
    stem, first = model.probabilities.stem or "", model.probabilities.headers[0]
    name = names.model_in(stem) or stem or first
    return first if name in parsed.outputs or name in parsed.roles.headers(PREDICTED) else name


def _output(
    parsed: ParsedRows, body: pd.DataFrame, model: ModelColumns, grades: Ints | None
) -> Output:
    if model.score:
        return scored_output(parsed, body, model, grades)
    if grades is None:
        grades = np.full(len(body), NOT_INSPECTED, np.int8)
    missing, header = grades == NOT_INSPECTED, model.predicted or ""
    probabilities = has_probabilities = None
    if found := model.probabilities:
        probabilities, has_probabilities = _probabilities(parsed, body, found)
        header = header or found.headers[0]
    if probabilities is not None and has_probabilities is not None and missing.any():
        # Only for a model that gives no grades at all: a gap among given grades is invalid.
        derived = (has_probabilities & ~_models_with(parsed, ~missing))[parsed.model_of]
        grades[derived] = most_probable(probabilities)[derived]
        missing &= ~derived
        if derived.all():
            _ask_about_unused_grades(parsed, model, probabilities)
    parsed.invalid_rows.add(missing, "no_prediction", header)
    return Output(grades, probabilities, has_probabilities, model)


def _probabilities(
    parsed: ParsedRows, body: pd.DataFrame, found: ProbabilitySet
) -> tuple[Floats | None, Mask]:
    """Return the set's probabilities, or None, and which of the file's models have any."""
    columns = {it: ProbabilityColumn(body[it]) for it in parsed.table.header if it in found.grades}
    filled = ~np.logical_and.reduce([column.empty for column in columns.values()])
    having = _models_with(parsed, filled)
    expected = having[parsed.model_of] & ~parsed.invalid_rows.mask
    # A model that never fills a column has none for that grade, as when models are stacked.
    for column in columns.values():
        if (column.empty & expected).any():
            column.mark_absent(~_models_with(parsed, ~column.empty)[parsed.model_of])
    if not expected.any():
        return None, having
    probabilities, notices = read_probabilities(
        columns, found.grades, expected, parsed.invalid_rows
    )
    parsed.notices += [it for it in notices if it not in parsed.notices]
    return probabilities, having


def _models_with(parsed: ParsedRows, where: Mask) -> Mask:
    found = np.zeros(len(parsed.model_names), np.bool_)
    found[parsed.model_of[where]] = True
    return found


def _ask_about_unused_grades(
    parsed: ParsedRows, model: ModelColumns, probabilities: Floats
) -> None:
    """Raise if an extra column plainly holds grades, which may be the model's own.

    A vendor's own grade need not be the most probable one, so it is never passed over.
    """
    roles, options = parsed.roles, parsed.options
    unused = [
        header
        for header, column in parsed.extras.items()
        if header not in roles.given
        and header != roles.overridden
        # Where the file has no true grades, such a name means those.
        and not (names.vague_role_of(header) == TRUE and options.purpose in ("new", "added"))
        and _plainly_holds_grades(parsed, header, column, probabilities)
    ]
    if unused:
        others = [it for it in roles.headers(PREDICTED) if it != model.predicted]
        raise Question(
            tr(
                "{file} has probabilities, and grades in {columns} that play no role. Are those "
                "the model's grades? If not, each object gets its most probable grade.",
                file=parsed.table.name,
                columns=quoted(unused),
            ),
            *(
                with_role(is_the_models_grade(it), PREDICTED, [*others, it], options)
                for it in unused[:4]
            ),
            with_role(tr("Use the most probable grade"), EXTRA, unused, options),
        )


def _plainly_holds_grades(
    parsed: ParsedRows, header: str, column: Column, probabilities: Floats
) -> bool:
    """Return whether an extra column plainly holds grades, as one with grades in words does.

    Numbers from 1 to 4 may as well count lanes, so they need more: a header that speaks of a model,
    or values that rise with the model's expected grade.
    """
    scale = parsed.options.scale(parsed.labels[0].header if parsed.labels else header)
    grades = grades_in(column, scale)
    if grades is None:
        return False
    if names.speaks_of_a_model(header) or all(len(it) > 4 for it in column.texts if it.strip()):
        return True
    expected = np.arange(len(probabilities)) @ probabilities
    varies = len(grades) >= _FEWEST_ROWS and np.ptp(grades) and np.ptp(expected) > 1e-9
    return bool(varies and np.corrcoef(grades, expected)[0, 1] > 0.5)


def _numbering(parsed: ParsedRows, body: pd.DataFrame) -> Numbering | None:
    """Return how the probability columns are numbered, and whether the labels follow that.

    It is None where the columns have no numbers, or only their grades' own.
    """
    numbers: dict[str, str] = {}
    grades: dict[str, int] = {}
    for found in parsed.roles.probability_sets:
        own = {it: [*tokens(header_as_written(it)), ""] for it in found.headers}
        digits = {name: [it for it in tokens if it.isdigit()][-1:] for name, tokens in own.items()}
        own_numbers = (
            {name: it[0] for name, it in digits.items() if it} | found.labels | found.strays
        )
        if found.strays and sorted(own_numbers.values()) != list("0123"):
            return None
        if len({*filter(str.isdigit, own_numbers.values())}) == len(found.headers):
            numbers |= sorted(own_numbers.items(), key=lambda it: it[1])
            for name, number in own_numbers.items():
                grades[number] = int(number) if found.strays else found.grades[name]
    if all(int(number) == grade + 1 for number, grade in grades.items()):
        return None

    columns = [it for it in parsed.labels if it.numbers]
    if not columns:
        return Numbering(numbers, grades, not parsed.roles.header(PREDICTED))
    sample = body.iloc[:: 1 + len(body) // _ROWS_SAMPLED]
    values = {
        it: np.nan_to_num(ProbabilityColumn(sample[it]).values).clip(0, 100) for it in numbers
    }

    def support(column: Labels) -> tuple[float, float]:
        """Return the probability that the labels get if numbered alike, and if as usual."""
        labels = np.array([names.label_key(it) for it in sample[column.header]])
        alike = sum(values[it][labels == number].sum() for it, number in numbers.items())
        usual = sum(values[it][labels == str(grades[n] + 1)].sum() for it, n in numbers.items())
        return alike, usual

    # The model's own grades, which come last, follow its probabilities most closely.
    first, last = columns[0], columns[-1]
    (true_alike, true_usual), (alike, usual) = support(first), support(last)
    follow = last.numbers <= grades.keys() and (alike >= usual or "0" in last.numbers)
    is_open = first.numbers <= {"1", "2", "3"} and len(sample) >= _FEWEST_ROWS
    return Numbering(numbers, grades, follow, follow and is_open and true_usual > 1.5 * true_alike)
