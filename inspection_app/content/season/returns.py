"""What bringing back field results changes, and the rows that need an answer."""

from collections.abc import Sequence

from inspection_app.content.blocks import Prose, Table, Text, prose
from inspection_app.core.season.returns import Doubt, Recording, Returned, ReturnedFile
from inspection_app.errors import InputError
from inspection_app.grade_names import grade_name
from inspection_app.language import shortened, tr, trn
from inspection_app.reading.options import quoted

_NAMED = 50


def recording_text(
    recording: Recording, tables: Sequence[ReturnedFile], left_out: int = 0
) -> Prose:
    def counted(sentence: str, number: int) -> str:
        return sentence if number else ""

    it, two_way = recording, sum(table.two_way_dates for table in tables)
    lead = trn("{n} new grade from the field.", "{n} new grades from the field.", it.new)
    plain = [
        counted(
            trn("{n} grade is replaced.", "{n} grades are replaced.", it.replaced), it.replaced
        ),
        counted(
            trn(
                "{n} row adds only a remark, date or inspector.",
                "{n} rows add only a remark, date or inspector.",
                it.noted,
            ),
            it.noted,
        ),
        counted(
            trn(
                "{n} row is in the project already.",
                "{n} rows are in the project already.",
                it.known,
            ),
            it.known,
        ),
        counted(
            trn("{n} row has no grade yet.", "{n} rows have no grade yet.", it.blank), it.blank
        ),
    ]
    odd = [
        counted(trn("{n} row is left out.", "{n} rows are left out.", left_out), left_out),
        counted(
            trn(
                "{n} grade is of an object that is on no crew sheet.",
                "{n} grades are of objects that are on no crew sheet.",
                it.unplanned,
            ),
            it.unplanned,
        ),
        counted(
            trn(
                "{n} visit is dated before the plan was issued.",
                "{n} visits are dated before the plan was issued.",
                it.early,
            ),
            it.early,
        ),
        counted(
            trn(
                "{n} date is kept as written, since its day and month could be either way round.",
                "{n} dates are kept as written, since their day and month could be either way "
                "round.",
                two_way,
            ),
            two_way,
        ),
        *(
            tr(
                "These sheets of {file} have no column of grades, and were not read: {sheets}.",
                file=table.name,
                sheets=quoted([*table.unread_sheets]),
            )
            for table in tables
            if table.unread_sheets
        ),
    ]
    return prose(
        Text(
            tr("This changes nothing in the project.")
            if it.changes_nothing and not it.doubts
            else lead,
            "lead",
        ),
        " ".join(filter(None, plain)),
        Text(" ".join(filter(None, odd)), "warning") if any(odd) else None,
    )


def doubts_lead(doubts: int) -> str:
    return trn("{n} row needs an answer.", "{n} rows need an answer.", doubts)


def doubts_table(doubts: Sequence[Doubt], has_several_files: bool) -> Table:
    rows = [
        (place_of(it.row, has_several_files), it.row.object_id, _grade(it.row), trouble_text(it))
        for it in doubts
    ]
    return Table(
        doubts_lead(len(doubts)),
        [tr("Where"), tr("Object"), tr("Grade found"), tr("What is wrong")],
        rows,
    )


def doubts_listed(doubts: Sequence[Doubt]) -> list[str]:
    lines = (
        f"{place_of(it.row, True)}, “{shortened(it.row.object_id)}”: {trouble_text(it)}"
        for it in doubts[:_NAMED]
    )
    return [*lines, *["…"] * (len(doubts) > _NAMED)]


def doubts_refusal(doubts: Sequence[Doubt]) -> InputError:
    how = tr(
        "Nothing was recorded. Mend the table, or settle each row in the window, on Field results."
    )
    lines = [f"{doubts_lead(len(doubts))} {how}", *doubts_listed(doubts)]
    return InputError("\n  ".join(lines), "--skip-invalid")


def scale_question(file: str) -> str:
    return tr(
        "The numbers in {file} may not be the grades 1 to 4. Say which scale they are on.",
        file=file,
    )


def _grade(row: Returned) -> str:
    return grade_name(row.grade - 1) if row.grade else ""


def place_of(row: Returned, with_file: bool) -> str:
    number = tr("row {row}", row=row.row) if row.row else ""
    return ", ".join(filter(None, [row.file if with_file or not number else "", row.sheet, number]))


def trouble_text(doubt: Doubt) -> str:
    row = doubt.row
    if doubt.trouble == "unknown_id":
        return tr("no object has this id") if row.object_id else tr("no id to match it by")
    if doubt.ours:
        grades = {
            "ours": grade_name(doubt.ours - 1),
            "theirs": grade_name(row.grade - 1) if row.grade else tr("withdrawn"),
        }
        if doubt.trouble == "tested":
            return tr("{theirs} here, but {ours} in the survey", **grades)
        return tr("{theirs} here, but {ours} is recorded already", **grades)
    value = {"value": shortened(row.flaws[0][1])}
    if doubt.trouble == "unreadable_grade":
        return tr("“{value}” is not a grade", **value)
    if doubt.trouble == "unreadable_date":
        return tr("“{value}” is not a date", **value)
    return tr("“{value}” stands beyond the last column", **value)
