"""Asking what the labels mean: unknown ones, and numbers that may be on another scale."""

from collections import Counter
from collections.abc import Iterator, Sequence

from inspection_app.core.study.survey import NOT_INSPECTED
from inspection_app.language import quoted, shortened, tr, trn, with_ellipsis
from inspection_app.reading import names
from inspection_app.reading.column_roles import PROBABILITIES, TRUE
from inspection_app.reading.options import UNINSPECTED, ReadOptions, encoding_name, within
from inspection_app.reading.question import Answer, Question
from inspection_app.reading.rows.labels import Labels, in_order, is_another_scale
from inspection_app.reading.rows.parsed_rows import ParsedRows
from inspection_app.reading.values.presets import (
    ALPHABETICAL,
    ALPHABETICAL_FROM_0,
    PRESETS,
    STANDARD,
    scale_title,
)
from inspection_app.reading.values.scale import STANDARD_SCALE, Scale
from inspection_app.typed_options import option

_LISTED = 12
# A scale with more numbers than this is not mistaken for the usual one.
_SHORT_SCALE = 6


def check_scales(files: Sequence[ParsedRows]) -> None:
    """Raise unless every number in the columns of grades has a sure meaning."""
    columns = [it for file in files for it in file.labels]
    headers = Counter(it.header.casefold() for it in columns)
    for file in files:
        for it in file.labels:
            is_unique = headers[it.header.casefold()] == 1
            it.place = it.header if is_unique else within(file.options.place, it.header)

    # Numbered probability columns show which scale is meant, so their question is the better.
    fit_the_numbering = all(it.looks_usual or it.numbers <= set("0123") for it in columns)
    if fit_the_numbering and not any(it.scale.renumbered for it in columns):
        for file in (it for it in files if it.numbering):
            _check_numbered_probabilities(file, columns)

    usual = [it for file in files for it in _usual_looking(file)]
    others = [it for it in columns if it.numbers and it not in usual]
    if any(is_another_scale(file.labels) for file in files):
        for it in columns:
            is_settled = it.scale.name or all(map(it.scale.was_given, it.numbers))
            it.is_in_doubt = not is_settled
        raise _another_scale(files, usual if others else [], others or usual)
    for it in usual:
        it.is_in_doubt = _may_be_on_the_wrong_scale(it, columns, bool(others))
    if doubted := [it for it in usual if it.is_in_doubt]:
        raise _which_of_two_scales(doubted, columns)
    for file in files:
        _check_numbered_probabilities(file, columns)


def unknown_labels(files: Sequence[ParsedRows]) -> tuple[list[str], list[str | Answer]]:
    """Return sentences about the labels that have no grade, and the options that answer them."""
    columns = [it for file in files for it in file.labels]
    asked = {label for it in columns for label in it.asked}
    if not asked:
        return [], []
    shown = sorted(asked, key=in_order)[:_LISTED]
    times = [sum(it.counts[label] for it in columns if label in it.asked) for label in shown]
    listed = (
        trn("“{label}” ({n} time)", "“{label}” ({n} times)", n, label=shortened(label))
        for label, n in zip(shown, times, strict=True)
    )
    sentences = [
        tr(
            "Which grade is meant by: {labels}?",
            labels=", ".join(with_ellipsis(listed, len(asked))),
        )
    ]
    options: list[str | Answer] = [_grade_options(shown)]
    numbers = set().union(*(it.numbers for it in columns))
    for name in [] if any(it.scale.name for it in columns) else _presets_for(columns):
        # One mistyped 7 is no reason to think of the US rating.
        is_whole = not numbers or numbers >= Scale({}, name).numbers
        if is_whole or any(it.is_in_doubt for it in columns):
            options.append(Answer(scale_title(name), ReadOptions(scales={"": name})))
    for file in files:
        encoding = file.table.encoding
        if encoding and not all(label.isascii() for it in file.labels for label in it.asked):
            sentences.append(
                tr(
                    "The file was read as {encoding}. If the labels look garbled, choose "
                    "another encoding.",
                    encoding=encoding_name(encoding),
                )
            )
            options.append(file.other_encoding)
    return sentences, options


def _usual_looking(file: ParsedRows) -> list[Labels]:
    """Return the columns whose only numbers are 1 to 4. A structure's parts are judged together."""
    parts = [it for it in file.labels if file.roles.by_header[it.header] == TRUE]
    is_other = any(it.numbers and not it.looks_usual for it in parts)
    return [it for it in file.labels if it.looks_usual and not (is_other and it in parts)]


def _may_be_on_the_wrong_scale(column: Labels, columns: list[Labels], has_others: bool) -> bool:
    scale = column.scale
    if scale.name and scale.is_for_all:
        return has_others and _is_regraded(column) and not column.numbers <= scale.answered
    return not any(map(scale.was_given, column.numbers)) and any(
        it.scale.renumbered
        and len(it.scale.numbers) <= _SHORT_SCALE
        and column.numbers <= it.scale.numbers
        for it in columns
    )


def _is_regraded(column: Labels) -> bool:
    return any(STANDARD_SCALE.grade_of(it) != column.scale.grade_of(it) for it in column.numbers)


def _another_scale(
    files: Sequence[ParsedRows], usual: list[Labels], others: list[Labels]
) -> Question:
    """Return the question about numbers that are on another scale.

    With `usual` columns beside the `others`, each option names its column.
    """
    sentences, options = unknown_labels(files)
    sentences.insert(
        0,
        tr(
            "{file}: the numbers are not on the scale from 1 (normal) to 4 (emergency). Give the "
            "grade of each, or choose a scale.",
            file=", ".join(it.table.name for it in files if is_another_scale(it.labels)),
        ),
    )
    presets = _presets_for(others)
    if usual:
        sentences.insert(1, _only_usual_numbers(usual))
        asked = [it for it in (*others, *usual) if it.asked]
        options = [" ".join(_grade_options(it.asked[:_LISTED], it.place) for it in asked)]
        for name in presets:
            options += _answers_by_column(name, others, usual)
    if len(set().union(*(it.numbers for it in others))) > _LISTED:
        sentences[-1:] = [
            tr("If they are an index from 0 to 100, give the three edges between the grades.")
        ]
        places = [it.place for it in others] if usual else [""]
        options = [" ".join(option("--scale", within(it, "EDGE/EDGE/EDGE")) for it in places)]
    elif presets:
        titles = "; ".join(map(scale_title, presets))
        sentences.append(
            tr("These conventions may fit, from normal to emergency. {scales}.", scales=titles)
            if len(presets) > 1
            else tr("This convention may fit, from normal to emergency. {scales}.", scales=titles)
        )
    return Question(sentences, *options)


def _which_of_two_scales(doubted: list[Labels], columns: list[Labels]) -> Question:
    other = next(it.scale for it in columns if it.scale.renumbered or _is_regraded(it))
    same = ReadOptions(
        grades={
            within(it.place, number): grade + 1
            for it in doubted
            for number in sorted(other.numbers)
            if not other.name and (grade := other.grade_of(number)) is not None
        },
        scales={it.place: other.name for it in doubted if other.name},
    )
    return Question(
        _only_usual_numbers(doubted),
        Answer(
            tr("On the usual scale"), ReadOptions(scales={it.place: STANDARD for it in doubted})
        ),
        Answer(tr("On the same scale as the rest"), same),
    )


def _only_usual_numbers(columns: list[Labels]) -> str:
    return tr(
        "Only numbers from 1 to 4 stand in {columns}. They may be on the usual scale, or on the "
        "same one as the other grades.",
        columns=quoted([it.place for it in columns]),
    )


def _answers_by_column(name: str, others: list[Labels], usual: list[Labels]) -> Iterator[Answer]:
    scales, listed = {it.place: name for it in others}, quoted([it.header for it in usual], 2)
    yield Answer(
        tr("{scale}, but {columns} as usual", scale=scale_title(name), columns=listed),
        ReadOptions(scales=scales | {it.place: STANDARD for it in usual}),
    )
    if all(it.numbers <= PRESETS[name].grades.keys() for it in usual):
        yield Answer(
            tr("{scale}, everywhere", scale=scale_title(name)),
            ReadOptions(scales=scales | {it.place: name for it in usual}),
        )


def _presets_for(columns: Sequence[Labels]) -> list[str]:
    """Return the shortest preset that knows all the numbers and some unknown label, if any does.

    Classes from 0 to 3 may also be in alphabetical order.
    """
    numbers = set().union(*(it.numbers for it in columns))
    labels = {
        label for it in columns for label in it.counts if STANDARD_SCALE.grade_of(label) is None
    }
    fitting = [
        name
        for name, preset in PRESETS.items()
        if numbers <= preset.grades.keys()
        and name != ALPHABETICAL
        and any(Scale({}, name).grade_of(it) not in (None, NOT_INSPECTED) for it in labels)
    ]
    return ["from-0", ALPHABETICAL_FROM_0] if fitting[:1] == ["from-0"] else fitting[:1]


def _grade_options(labels: Sequence[str], place: str = "") -> str:
    pairs = (f"{it[:200]}={UNINSPECTED if names.may_mean_missing(it) else 'N'}" for it in labels)
    return " ".join(option("--grade", within(place, it)) for it in pairs)


def _check_numbered_probabilities(file: ParsedRows, columns: list[Labels]) -> None:
    """Raise if the numbers in the probability columns' headers leave the grades in doubt.

    Beside "prob_0" to "prob_3", the labels 1 to 3 may well count from 0 too.
    """
    numbering = file.numbering
    strays = {
        name: it for found in file.roles.probability_sets for name, it in found.strays.items()
    }
    if not (strays or (numbering and numbering.labels_follow)):
        return
    header, label = next(iter(strays.items()), ("", ""))
    unclear = tr(
        "{file}: column “{column}” looks like the probability of a label “{label}”, "
        "which is not a grade from 1 to 4. Say which grade each probability column is for.",
        file=file.table.name,
        column=header,
        label=label,
    )
    if numbering is None:
        by_hand = " ".join(f"--column {role}=HEADER" for role in PROBABILITIES)
        shown = {it for found in file.roles.probability_sets for it in found.labels.values()}
        numbers = sorted(it for it in {*shown, *strays.values()} if it.isdigit())
        # Giving the columns their roles would leave the labels behind.
        has_numbers = any(it.numbers for it in columns)
        other = tr("If “{column}” is something else, make it an extra column.", column=header)
        raise Question([unclear, other], _grade_options(numbers) if has_numbers else by_hand)

    roles = {name: PROBABILITIES[numbering.grades[it]] for name, it in numbering.numbers.items()}
    unanswered = [it for it in columns if not all(map(it.scale.was_given, it.numbers))]
    following = [
        it
        for it in unanswered
        if (numbering.labels_follow or "0" in it.numbers) and it.numbers <= numbering.grades.keys()
    ]
    if not following:
        if strays:
            text = tr("From normal to emergency: {columns}", columns=quoted([*roles], 4))
            answer = Answer(text, ReadOptions(columns=roles))
            raise Question(unclear, answer, *_alphabetical([], columns))
        return
    grades = {number: grade + 1 for number, grade in sorted(numbering.grades.items())}
    options = ReadOptions(grades=grades)
    if any(it.numbers and it not in following for it in columns):
        options = ReadOptions(
            columns=roles,
            grades={within(it.place, key): grades[key] for it in following for key in grades},
            scales={it.place: STANDARD for it in unanswered if it not in following},
        )
    for it in following:
        it.is_in_doubt = True
    is_plain = [*grades] == [*"0123"] and not numbering.is_contested
    meanings = ", ".join(f"{number} → {grade}" for number, grade in grades.items())
    raise Question(
        tr(
            "{file}: the probability columns are numbered {numbers}, and the labels in {columns} "
            "seem to be numbered the same way, not from 1 (normal) to 4 (emergency). Say which "
            "grade each number stands for.",
            file=file.table.name,
            numbers=", ".join(grades),
            columns=quoted([it.place for it in following]),
        ),
        " ".join(_grade_options(it.asked, it.place) for it in following)
        if numbering.is_contested
        else Answer(tr("Read them as {meanings}", meanings=meanings), options),
        *(_alphabetical(following, columns) if is_plain else ()),
    )


def _alphabetical(following: list[Labels], columns: list[Labels]) -> Iterator[Answer]:
    """Yield the answer that the classes are numbered from 0 in alphabetical order, if it fits."""
    if all(it in following for it in columns if it.numbers):
        scales = {"": ALPHABETICAL_FROM_0}
        yield Answer(scale_title(ALPHABETICAL_FROM_0), ReadOptions(scales=scales))
