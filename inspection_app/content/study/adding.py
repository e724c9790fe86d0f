"""What a table would bring to a project: what matches, what is new, and what conflicts."""

from collections.abc import Iterator

import numpy as np

from inspection_app.content.blocks import Prose, Table, Text, prose
from inspection_app.content.lazy_table import Field, LazyRows
from inspection_app.content.notices import message
from inspection_app.content.numbers import cutoff
from inspection_app.core.arrays import Ints, Texts
from inspection_app.core.importing.merging import Addition, Difference
from inspection_app.core.study.survey import Predictions
from inspection_app.grade_names import grade_name
from inspection_app.language import quoted, shortened, tr, trn, whole, with_ellipsis


def addition_text(addition: Addition, file: str) -> Prose:
    if addition.changes_nothing and addition.matched:
        lead = tr("{file} holds nothing that the project lacks.", file=file)
    elif addition.changes_nothing:
        lead = tr("{file} adds nothing: none of its rows is new, or has a known id.", file=file)
    else:
        lead = tr(
            "Objects in {file}: {matched} matched by id, {new} new.",
            file=file,
            matched=whole(addition.matched),
            new=whole(addition.new),
        )
    return prose(Text(lead, "lead"), *_gains(addition), *_left_aside(addition))


def _gains(addition: Addition) -> Iterator[Text]:
    def counted(subject: str) -> str:
        own = [it for it in addition.differences if it.subject == subject and it.gained]
        named = [f"{shortened(it.name, 40)} ({whole(it.gained)})" for it in own[:12]]
        more = [trn("and {n} more", "and {n} more", len(own) - 12)] if len(own) > 12 else []
        return ", ".join(named + more)

    if addition.gained_grades:
        yield Text(whole(addition.gained_grades), opening=tr("New inspected grades:"))
    if models := counted("model"):
        yield Text(models, opening=tr("New predictions:"))
    if places := sum(it.gained for it in addition.differences if it.subject == "place"):
        yield Text(whole(places), opening=tr("New places:"))
    if photos := sum(it.gained for it in addition.differences if it.subject == "photo"):
        yield Text(whole(photos), opening=tr("Objects with new photographs:"))
    if columns := counted("column"):
        yield Text(columns, opening=tr("New values in columns:"))


def _left_aside(addition: Addition) -> Iterator[Text]:
    if addition.respelled:
        yield Text(message(addition.respelled), "warning")
    if ids := addition.unmatched_ids:
        sentence = trn(
            "{n} id is not in the project, and its row is not used: {ids}.",
            "{n} ids are not in the project, and their rows are not used: {ids}.",
            len(ids),
            ids=quoted(list(ids[:6]), 5),
        )
        yield Text(sentence, "warning")
    if addition.repeats:
        sentence = trn(
            "{n} row only repeats an id, and is not used.",
            "{n} rows only repeat an id, and are not used.",
            addition.repeats,
        )
        yield Text(sentence, "warning")
    if (
        addition.new
        and not addition.matched
        and addition.gained_grades
        and not addition.has_predictions
    ):
        yield Text(tr("No id matches. Ids must be written the same way in both."), "warning")


def survey_question(addition: Addition) -> list[Text]:
    if not addition.regraded:
        return []
    sentence = trn(
        "{n} object has another grade here than in the project.",
        "{n} objects have another grade here than in the project.",
        addition.regraded,
    )
    return [Text(sentence, "warning", opening=tr("Is this another survey?"))]


def voiding_warning() -> Text:
    sentence = tr(
        "With grades that a model chose, the whole test no longer supports a miss limit, and every "
        "object is then to be inspected. Keep them in a project of their own to avoid that."
    )
    return Text(sentence, "warning")


def conflicts_table(addition: Addition) -> Table:
    differences = [it for it in addition.differences if len(it.conflicts)]
    sizes = [len(it.conflicts) for it in differences]
    which, starts = np.repeat(np.arange(len(sizes)), sizes), np.cumsum([0, *sizes])
    places = np.concatenate([np.empty(0, np.int64), *(it.conflicts for it in differences)])
    known = addition.study.stock.ids
    ids = np.empty(0, object) if known is None else known[places]

    def value(row: int, is_ours: bool) -> str:
        one = differences[which[row]]
        return _value(one, one.ours if is_ours else one.theirs, row - starts[which[row]])

    fields = [
        Field(tr("Object"), ids, lambda row: str(ids[row])),
        Field(tr("What differs"), which, lambda row: _subject(differences[which[row]])),
        Field(tr("In the project"), which, lambda row: value(row, True)),
        Field(tr("In the table"), which, lambda row: value(row, False)),
    ]
    title = trn("{n} value conflicts", "{n} values conflict", addition.conflicts)
    return LazyRows(fields, np.arange(len(places))).table(title)


def conflicts_refusal(addition: Addition, file: str) -> str:
    """Return the message that refuses a conflicting table on the command line, which cannot ask."""
    table = conflicts_table(addition)
    lines = [
        tr("{id}, {what}: “{ours}” here, and “{theirs}” there", id=a, what=b, ours=c, theirs=d)
        for a, b, c, d in ([shortened(str(cell)) for cell in row] for row in table.rows[:10])
    ]
    lead = tr(
        "{file} was not added: {conflicts} with what is already read. Mend the file, or add it in "
        "the window, which lets you choose.",
        file=file,
        conflicts=table.title,
    )
    lead = " ".join([lead, *map(str, survey_question(addition))])
    return "\n  ".join([lead, *with_ellipsis(lines, addition.conflicts)])


def _subject(difference: Difference) -> str:
    if difference.subject == "model":
        return tr("prediction of {model}", model=difference.name)
    if difference.subject == "place":
        return tr("Place")
    return difference.name or tr("True grade")


def _value(difference: Difference, values: Ints | Texts | Predictions, at: int) -> str:
    if not isinstance(values, Predictions):
        return grade_name(values[at]) if difference.subject == "grades" else str(values[at])
    grade = grade_name(values.grades[at])
    if values.scores is not None and values.score_scale:
        score = cutoff(values.scores[at])
        return score if values.score_scale.is_cut_here else f"{grade} ({score})"
    if values.probabilities is None:
        return grade
    chances = (cutoff(round(float(it), 9)) for it in values.probabilities[:, at])
    return f"{grade} ({'; '.join(chances)})"
