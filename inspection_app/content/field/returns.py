"""What bringing back field results changes, and the rows that need an answer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from inspection_app.content.blocks import Prose, Table, Text, paragraph, prose
from inspection_app.content.field.outcomes import outcome_name
from inspection_app.content.notices import message
from inspection_app.core.field.returns import Doubt, Returned, ReturnedFile
from inspection_app.core.importing.recording import Recording
from inspection_app.errors import InputError
from inspection_app.id_questions import IdAnswers, could_be
from inspection_app.language import quoted, shortened, tr, trn, trn_if_any, with_ellipsis

_NAMED = 50


def recording_text(recording: Recording, files: Sequence[ReturnedFile], left_out: int = 0) -> Prose:
    """Return what the files change in the project, and all that is odd about them."""
    fates, two_way = recording.fates, sum(file.two_way_dates for file in files)
    grades = fates["new"] + fates["again"]
    lead = trn("{n} new grade from the field.", "{n} new grades from the field.", grades)
    if recording.changes_nothing and not recording.doubts:
        lead = tr("This changes nothing in the project.")
    plain = [
        trn_if_any("{n} is from a second visit.", "{n} are from second visits.", fates["again"]),
        trn_if_any(
            "{n} object was not reached.", "{n} objects were not reached.", fates["no_access"]
        ),
        trn_if_any("{n} object is gone.", "{n} objects are gone.", fates["gone"]),
        trn_if_any("{n} grade is replaced.", "{n} grades are replaced.", fates["replaced"]),
        trn_if_any(
            "The project also gains {n} plan.",
            "The project also gains {n} plans.",
            recording.new_plans,
        ),
        tr("It gains these surveys too: {surveys}.", surveys=quoted([*recording.new_surveys]))
        if recording.new_surveys
        else "",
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
        trn_if_any(
            "{n} visit belongs to an earlier season, and goes to it.",
            "{n} visits belong to an earlier season, and go to it.",
            recording.late,
        ),
        trn_if_any(
            "Of those, {n} found unfit has a better grade from a later round, which stays its "
            "last: {ids}.",
            "Of those, {n} found unfit have better grades from a later round, which stay their "
            "last: {ids}.",
            len(recording.outranked),
            ids=quoted(recording.outranked, 5),
        ),
        trn_if_any("{n} row is left out.", "{n} rows are left out.", left_out),
        *map(message, recording.notices),
        trn_if_any(
            "{n} row gives what has been corrected or withdrawn since, and is not taken: {ids}.",
            "{n} rows give what has been corrected or withdrawn since, and are not taken: {ids}.",
            len(recording.outdated),
            ids=quoted(recording.outdated, 5),
        ),
        trn_if_any(
            "{n} row is about an object that is on no crew sheet. Check its id: {ids}.",
            "{n} rows are about objects that are on no crew sheet. Check their ids: {ids}.",
            len(recording.unplanned),
            ids=quoted(recording.unplanned, 5),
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
    lines = (f"{place_of(it.row, True)}, {trouble_in_full(it)}" for it in doubts[:_NAMED])
    return with_ellipsis(lines, len(doubts))


def doubts_refusal(doubts: Sequence[Doubt]) -> InputError:
    how = tr(
        "Nothing was recorded. Mend the table, or settle each row in the window, on Field results."
    )
    lines = [f"{doubts_lead(len(doubts))} {how}", *doubts_listed(doubts)]
    doubtful = [it for it in doubts if it.candidates][:1]
    ways = (
        IdAnswers(meant={it.row.object_id: one}) for it in doubtful for one in it.candidates[:4]
    )
    return InputError("\n  ".join(lines), *(it.as_options()[0] for it in ways), "--skip-invalid")


def scale_question(file: str) -> str:
    return tr(
        "The numbers in {file} may not be the grades 1 to 4. Say which scale they are on.",
        file=file,
    )


def _grade(row: Returned) -> str:
    return outcome_name(row.outcome, row.grade)


def place_of(row: Returned, with_file: bool) -> str:
    number = tr("row {row}", row=row.row) if row.row else ""
    return ", ".join(filter(None, [row.file if with_file or not number else "", row.sheet, number]))


def trouble_in_full(doubt: Doubt) -> str:
    """Return the row's id with all that is wrong, for which a table's cell may have no room."""
    said = trouble_text(replace(doubt, is_off_the_sheets=False))
    if doubt.is_off_the_sheets:
        said += "; " + tr("it is on no crew sheet, so the id may be mistyped")
    return f"“{shortened(doubt.row.object_id)}”: {said}"


def trouble_text(doubt: Doubt) -> str:
    """Return what is wrong with a row, in a few words."""
    if doubt.is_off_the_sheets:
        return tr("on no crew sheet, and graded already")
    row = doubt.row
    if doubt.trouble == "doubtful_id":
        return could_be(doubt.candidates)
    if doubt.trouble == "withdrawn":
        return tr("{grade} was entered before, and withdrawn", grade=_grade(row))
    if doubt.trouble == "unknown_id":
        return tr("no object has this id") if row.object_id else tr("no id to match it by")
    if doubt.ours:
        grades = {"ours": outcome_name(*doubt.ours.finding), "theirs": _grade(row)}
        if doubt.trouble == "tested":
            return tr("{theirs} here, but {ours} in the survey", **grades)
        return tr("{theirs} here, but {ours} is recorded already", **grades)
    value = {"value": shortened(row.flaws[0][1])}
    if doubt.trouble == "unreadable_grade":
        return tr("“{value}” is not a grade", **value)
    if doubt.trouble == "unreadable_date":
        return tr("“{value}” is not a date", **value)
    return tr("“{value}” stands beyond the last column", **value)
