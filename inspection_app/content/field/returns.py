"""What bringing back field results changes, and the rows that need an answer."""

from collections.abc import Iterator, Sequence

from inspection_app.content.blocks import Prose, Table, Text, paragraph, prose
from inspection_app.core.field.recording import Recording
from inspection_app.core.field.returns import Doubt, Returned, ReturnedFile
from inspection_app.errors import InputError
from inspection_app.grade_names import grade_name
from inspection_app.language import quoted, shortened, tr, trn, trn_if_any, with_ellipsis

_NAMED = 50


def recording_text(recording: Recording, files: Sequence[ReturnedFile], left_out: int = 0) -> Prose:
    fates, two_way = recording.fates, sum(file.two_way_dates for file in files)
    lead = trn("{n} new grade from the field.", "{n} new grades from the field.", fates["new"])
    if recording.changes_nothing and not recording.doubts:
        lead = tr("This changes nothing in the project.")
    plain = [
        trn_if_any("{n} grade is replaced.", "{n} grades are replaced.", fates["replaced"]),
        trn_if_any(
            "{n} row adds only a remark, date or inspector.",
            "{n} rows add only a remark, date or inspector.",
            fates["noted"],
        ),
        trn_if_any(
            "{n} row is in the project already.",
            "{n} rows are in the project already.",
            fates["known"],
        ),
        trn_if_any("{n} row has no grade yet.", "{n} rows have no grade yet.", fates["blank"]),
    ]
    odd = [
        tr("These are the results of an earlier season's plan, and go to it.")
        if recording.is_of_a_past_season
        else "",
        trn_if_any("{n} row is left out.", "{n} rows are left out.", left_out),
        trn_if_any(
            "{n} row gives a grade that has been corrected since: the correction stands.",
            "{n} rows give grades that have been corrected since: the corrections stand.",
            fates["outdated"],
        ),
        trn_if_any(
            "{n} grade is of an object that is on no crew sheet.",
            "{n} grades are of objects that are on no crew sheet.",
            recording.unplanned,
        ),
        trn_if_any(
            "{n} visit is dated before the plan was issued, or after today.",
            "{n} visits are dated before the plan was issued, or after today.",
            recording.oddly_dated,
        ),
        trn_if_any(
            "{n} date is kept as written, since its day and month could be either way round.",
            "{n} dates are kept as written, since their day and month could be either way round.",
            two_way,
        ),
        *(it for file in files for it in _unread(file)),
    ]
    return prose(Text(lead, "lead"), paragraph(*plain), Text(paragraph(*odd), "warning"))


def _unread(file: ReturnedFile) -> Iterator[str]:
    if file.unread_sheets:
        yield tr(
            "These sheets of {file} are hidden or have no column of grades, and were not read: "
            "{sheets}.",
            file=file.name,
            sheets=quoted([*file.unread_sheets]),
        )
    if file.unread_columns:
        yield tr(
            "These columns of {file} were not read: {columns}.",
            file=file.name,
            columns=quoted([*file.unread_columns]),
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
    return with_ellipsis(lines, len(doubts))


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
    if doubt.candidates:
        return tr("zeros may be lost: it is one of {ids}", ids=quoted([*doubt.candidates]))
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
