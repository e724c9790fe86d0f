"""Things the user should know about a result. Worded when shown, in the language of the moment.

Projects store a notice's code, count and details, so those must keep their meaning.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from inspection_app.language import tr, trn


@dataclass(frozen=True)
class Notice:
    code: str
    count: int = 0
    details: Mapping[str, str] = field(default_factory=dict)

    @property
    def message(self) -> str:
        return _WORDING[self.code](self.count, self.details)

    @property
    def is_caveat(self) -> bool:
        """Whether the data is not simply what the file says, which every result has to state."""
        return self.code in _CAVEATS


_CAVEATS = {
    "simulated",
    "model_assumed",
    "rows_left_out",
    "rows_above_header",
    "error_cells",
    "count_column",
    "renormalised",
    "no_inspection",
    "no_prediction",
}
_WORDING: dict[str, Callable[[int, Mapping[str, str]], str]] = {
    "simulated": lambda n, d: tr(
        "{file} is simulated data. It describes no real building.", file=d["file"]
    ),
    "answers_reused": lambda n, d: tr(
        "Your earlier answers for a file with these headers were used again. Check them under "
        "“What was read”."
    ),
    "rows_left_out": lambda n, d: trn(
        "{file}: {n} invalid row was left out ({causes}).",
        "{file}: {n} invalid rows were left out ({causes}).",
        n,
        file=d["file"],
        causes="; ".join(cause_text(cause) for cause in d["causes"].split()),
    ),
    "uninspected": lambda n, d: trn(
        "{file}: {n} row has no true grade. It is not yet inspected: left out of the "
        "evaluation and offered for triage.",
        "{file}: {n} rows have no true grade. They are not yet inspected: left out of the "
        "evaluation and offered for triage.",
        n,
        **d,
    ),
    "no_inspection": lambda n, d: trn(
        "{file}: {n} id has no valid row in {truth}, so it counts as not yet inspected: {ids}.",
        "{file}: {n} ids have no valid row in {truth}, so they count as not yet inspected: {ids}.",
        n,
        **d,
    ),
    "no_prediction": lambda n, d: trn(
        "{file}: {n} id has no prediction and is left out: {ids}.",
        "{file}: {n} ids have no prediction and are left out: {ids}.",
        n,
        **d,
    ),
    "truth_replaced": lambda n, d: tr(
        "{file}: its own column “{column}” is not used. True grades come from {truth}.", **d
    ),
    "rows_above_header": lambda n, d: trn(
        "{file}: {n} row above the header looks like data, and was not read.",
        "{file}: {n} rows above the header look like data, and were not read.",
        n,
        **d,
    ),
    "error_cells": lambda n, d: tr(
        "{file} has cells with a formula error, such as #N/A or #REF!. They were read as empty.",
        **d,
    ),
    "count_column": lambda n, d: tr(
        "{file}: each row counts as one object, whatever its column “{column}” says. For a table "
        "of counts, type the 4×4 matrix into the window.",
        **d,
    ),
    "percentages": lambda n, d: tr(
        "{file}: the probabilities are percentages, and were divided by 100.", **d
    ),
    "renormalised": lambda n, d: trn(
        "{file}: in {n} row the probabilities do not sum to 1, and were divided by their sum.",
        "{file}: in {n} rows the probabilities do not sum to 1, and were divided by their sum.",
        n,
        **d,
    ),
    "absent_probability": lambda n, d: tr(
        "{file} has no probability column for grade {grade}. The others sum to 1, so it is "
        "taken as 0: the model never predicts that grade.",
        **d,
    ),
    "confidence_only": lambda n, d: tr(
        "{file}: “{column}” holds only the confidence in the predicted grade, not a probability "
        "for each grade, so the file is read as grades alone.",
        **d,
    ),
    "probabilities_unused": lambda n, d: tr(
        "{file} has several prediction columns and one set of probabilities, which cannot "
        "belong to them all. It is read as grades alone.",
        **d,
    ),
    "repeated_ids": lambda n, d: trn(
        "{model}: {n} id is repeated ({ids}). Every row is kept, but the intervals assume "
        "independent objects, and paired tests leave repeated ids out.",
        "{model}: {n} ids are repeated ({ids}). Every row is kept, but the intervals assume "
        "independent objects, and paired tests leave repeated ids out.",
        n,
        **d,
    ),
    "model_assumed": lambda n, d: tr(
        "{file} does not name its model, so it is taken to be {model}.", **d
    ),
    "model_uninspected": lambda n, d: tr(
        "{model} has no inspected object, so it cannot be evaluated.", **d
    ),
    "grades_only": lambda n, d: tr(
        "{model} gives grades alone. Curves and cut-offs need a probability for each grade: "
        "p_normal, p_satisfactory, p_unfit and p_emergency.",
        **d,
    ),
    "absent_grade": lambda n, d: tr(
        "{model}: no object has true grade {grade}, so figures that need it are undefined.", **d
    ),
    "auc_below_half": lambda n, d: tr(
        "{model}: the AUC is below 0.5, worse than chance ({problems}). The probability "
        "columns may be swapped.",
        **d,
    ),
    "most_passed_unfit": lambda n, d: tr(
        "{model}: most of the objects that it passes as fit are unfit.", **d
    ),
    "no_better_than_no_model": lambda n, d: tr(
        "{model}: its grades cost no less than using no model at all.", **d
    ),
    "placeholder_costs": lambda n, d: tr(
        "The costs are placeholders in relative units, not your own."
    ),
    "pairs_need_ids": lambda n, d: tr(
        "Comparing two models object by object needs an object_id column for each of them."
    ),
    "partly_shared": lambda n, d: tr(
        "The models did not all grade the same objects. Each paired test uses only the objects "
        "that both graded."
    ),
}


def cause_text(cause: str) -> str:
    """Why a row is invalid."""
    return {
        "unknown_grade": tr("not a known grade"),
        "no_prediction": tr("no prediction"),
        "no_model": tr("no model name"),
        "no_id": tr("no id to match it by"),
        "not_a_number": tr("the probability is not a number"),
        "negative": tr("the probability is negative"),
        "above_one": tr("the probability is above 1 (100 %)"),
        "empty_probability": tr("the probability is empty"),
        "all_zero": tr("all probabilities are zero"),
        "short_sum": tr("a grade has no probability column, and the others do not sum to 1"),
        "conflicting_truth": tr("this id has another true grade elsewhere"),
        "column_numbers": tr("this row only numbers the columns"),
        "extra_cells": tr("more cells than the header has columns"),
    }[cause]
