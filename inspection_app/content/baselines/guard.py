"""Why a column is best left out of a baseline model."""

from collections.abc import Sequence

from inspection_app.content.numbers import metric
from inspection_app.core.baselines.leaks import Candidate
from inspection_app.errors import InputError
from inspection_app.language import quoted, shortened, tr, trn, whole
from inspection_app.typed_options import option


def why_suspect(column: Candidate) -> str:
    """Return why the column is best left out, or "" where nothing speaks against it."""
    match column.suspicion:
        case "id":
            return tr("it is an id, which says nothing of an object's condition")
        case "grade_source" if not column.is_usable:
            return tr("the inspected grade is read from it")
        case "grade_source":
            return tr("its name is that of an inspection's rating")
        case "empty_until_inspected":
            return tr("it is nearly always empty until an object is inspected")
        case "gives_grade_away":
            return tr(
                "by itself it nearly gives the grade away (AUC {auc})", auc=metric(column.auc)
            )
    return ""


def what_it_holds(column: Candidate) -> str:
    if not column.values:
        return tr("nothing")
    holds = (
        trn("{n} different text", "{n} different texts", column.values)
        if column.is_text
        else tr("numbers")
    )
    if column.values == 1:
        holds = tr("one value")
    return (
        tr("{holds}; gaps: {gaps}", holds=holds, gaps=whole(column.gaps)) if column.gaps else holds
    )


def cannot_catch_all() -> str:
    return tr(
        "The check for leaks cannot catch every one. Only you know whether a column, such as a "
        "repair cost or a load posting, was filled in because of the inspection."
    )


def chosen_in_spite(suspects: Sequence[str]) -> str:
    return tr(
        "You chose {columns} in spite of a warning. Every result will say so.",
        columns=quoted(list(suspects), 5),
    )


def refusal(suspects: Sequence[Candidate]) -> InputError:
    """Return the error that refuses suspect columns on the command line, which cannot ask."""
    lead = tr(
        "These columns would make a model look better than it is. Leave them out, or allow one "
        "that is truly known before an inspection:"
    )
    lines = [f"“{shortened(it.name)}”: {why_suspect(it)}" for it in suspects]
    allowed = (option("--allow", it.name) for it in suspects if it.is_usable)
    return InputError("\n  ".join([lead, *lines]), *allowed)
