"""The registry of notices: each code's words, and how it is shown."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from inspection_app.core.notices import Notice
from inspection_app.language import localised, quoted, shortened, tr, trn
from inspection_app.reading.options import encoding_name
from inspection_app.reading.rows.invalid_rows import cause_text
from inspection_app.reading.values.presets import scale_title


@dataclass(frozen=True)
class Kind:
    # Takes the notice's count and details.
    wording: Callable[[int, Mapping[str, str]], str]
    # The data is not simply what the file says, which every result has to state.
    is_caveat: bool = False
    # Pages and reports say it beside the figure that it is about, so their lists leave it out.
    has_own_place: bool = False


def message(notice: Notice) -> str:
    return NOTICES[notice.code].wording(notice.count, notice.details)


def is_caveat(notice: Notice) -> bool:
    return NOTICES[notice.code].is_caveat


def _plan_failed(number: int, details: Mapping[str, str]) -> str:
    said = {"number": number, "date": details["date"], "model": shortened(details["name"], 40)}
    if "survey" in details:
        return tr(
            "Plan {number}, of {date}, broke the miss limit in the field. Since then {model} has "
            "had a fair test, in {survey}.",
            survey=shortened(details["survey"], 30),
            **said,
        )
    return tr(
        "In the field, a plan that was to keep the miss limit broke it: plan {number}, of {date}. "
        "Until {model} has had another fair test, defer nothing on its word.",
        **said,
    )


NOTICES = {
    "plan_failed": Kind(_plan_failed, has_own_place=True),
    "rests_on_corrections": Kind(
        lambda n, d: tr(
            "{model}: a miss limit is kept only because unfit objects were regraded. If only the "
            "model's misses were looked at again, the promise does not hold.",
            **d,
        ),
        has_own_place=True,
    ),
    "baseline_suspect_columns": Kind(
        lambda n, d: tr(
            "{models} learned from {columns}, in spite of a warning. Unless that is known before "
            "an inspection, the figures flatter the model, and it will miss more unfit objects.",
            models=quoted(d["models"].split("\n")),
            columns=quoted(d["columns"].split("\n")),
        ),
        is_caveat=True,
    ),
    "baseline_too_good": Kind(
        lambda n, d: tr(
            "{models}: the AUC is higher than columns known before an inspection usually allow. "
            "Check that none is a result of the inspection, and that no object stands under two "
            "ids.",
            models=quoted(d["models"].split("\n")),
        ),
        is_caveat=True,
    ),
    "baseline_outdated": Kind(
        lambda n, d: tr(
            "{models}: grades or objects have changed since the building. The scores are as they "
            "were, and still out of fold. Build again to learn from the changes, and to score any "
            "new objects.",
            models=quoted(d["models"].split("\n")),
        ),
    ),
    "rows_as_ids": Kind(
        lambda n, d: trn(
            "{file}: {n} row has no id, and goes by its number. Should it repeat another object, "
            "a baseline model would look better than it is.",
            "{file}: {n} rows have no id, and go by their numbers. Should any repeat another "
            "object, a baseline model would look better than it is.",
            n,
            **d,
        ),
    ),
    "simulated": Kind(
        lambda n, d: tr("{file} is simulated data. It describes no real building.", file=d["file"]),
        is_caveat=True,
    ),
    "answers_reused": Kind(
        lambda n, d: tr(
            "Your earlier answers for a file with these headers were used again. Check them under "
            "“What was read”."
        ),
    ),
    "rows_left_out": Kind(
        lambda n, d: trn(
            "{file}: {n} invalid row was left out ({causes}).",
            "{file}: {n} invalid rows were left out ({causes}).",
            n,
            file=d["file"],
            causes="; ".join(cause_text(cause) for cause in d["causes"].split()),
        ),
        is_caveat=True,
    ),
    "uninspected": Kind(
        lambda n, d: trn(
            "{file}: {n} row has no true grade. It is not yet inspected: left out of the "
            "evaluation and offered for a plan.",
            "{file}: {n} rows have no true grade. They are not yet inspected: left out of the "
            "evaluation and offered for a plan.",
            n,
            **d,
        ),
    ),
    "no_inspection": Kind(
        lambda n, d: trn(
            "{file}: {n} id has no valid row in {truth}, so it counts as not yet inspected: {ids}.",
            "{file}: {n} ids have no valid row in {truth}, so they count as not yet inspected: "
            "{ids}.",
            n,
            **d,
        ),
        is_caveat=True,
    ),
    "no_prediction": Kind(
        lambda n, d: trn(
            "{file}: {n} id has no prediction and is left out: {ids}.",
            "{file}: {n} ids have no prediction and are left out: {ids}.",
            n,
            **d,
        ),
        is_caveat=True,
    ),
    "truth_replaced": Kind(
        lambda n, d: tr(
            "{file}: its own column “{column}” is not used. True grades come from {truth}.", **d
        ),
    ),
    "rows_above_header": Kind(
        lambda n, d: trn(
            "{file}: {n} row above the header looks like data, and was not read.",
            "{file}: {n} rows above the header look like data, and were not read.",
            n,
            **d,
        ),
        is_caveat=True,
    ),
    "error_cells": Kind(
        lambda n, d: tr(
            "{file} has cells with a formula error, such as #N/A or #REF!. They were read as "
            "empty.",
            **d,
        ),
        is_caveat=True,
    ),
    "formulas_without_values": Kind(
        lambda n, d: tr(
            "{file} has formulas with no stored value in its extra columns. They were read as "
            "empty. To store their values, open the workbook and save it.",
            **d,
        ),
        is_caveat=True,
    ),
    "old_workbook": Kind(
        lambda n, d: tr(
            "{file}: in this workbook format, a formula error cannot be told from an empty true "
            "grade. Save it as .xlsx to have that checked.",
            **d,
        ),
        is_caveat=True,
    ),
    "hidden_rows": Kind(
        lambda n, d: trn(
            "{file}: {n} row is hidden or filtered out. It was read like the others.",
            "{file}: {n} rows are hidden or filtered out. They were read like the others.",
            n,
            **d,
        ),
        is_caveat=True,
    ),
    "code_page": Kind(
        lambda n, d: tr(
            "{file} does not say its encoding, and was read as {encoding}. If “{word}” looks "
            "garbled, choose another: {flag}.",
            **{**d, "encoding": encoding_name(d["encoding"])},
        ),
    ),
    "number_in_doubt": Kind(
        lambda n, d: tr(
            "{file}: “{value}” in column “{column}” could be read in two ways. It was read as "
            "{number}, and the others like it.",
            **{**d, "number": localised(d["number"])},
        ),
    ),
    "scale": Kind(
        lambda n, d: tr(
            "{file}: the grades in {columns} follow a convention that you chose, not a standard. "
            "{scale}.",
            **{**d, "scale": scale_title(d["scale"])},
        ),
    ),
    "usual_numbers_regraded": Kind(
        lambda n, d: tr(
            "{file}: “{column}” holds only numbers from 1 to 4, and was read on the scale that "
            "you gave for the other grades. If it is on the usual one, give it a scale of its "
            "own: --scale {column}::standard.",
            **d,
        ),
        is_caveat=True,
    ),
    "model_names_alike": Kind(
        lambda n, d: tr(
            "{file}: {models} are read as different models, each with its own rows. If they are "
            "one, spell its name in one way.",
            **d,
        ),
        is_caveat=True,
    ),
    "worst_of": Kind(
        lambda n, d: tr(
            "{file}: the true grade is the worst of {columns}, among those that have a grade.", **d
        ),
    ),
    "probabilities_by_values": Kind(
        lambda n, d: tr("{file}: {columns} sum to 1, and were read as probabilities.", **d),
    ),
    "count_column": Kind(
        lambda n, d: tr(
            "{file}: each row counts as one object, whatever its column “{column}” says. For a "
            "table of counts, type the 4×4 matrix into the window.",
            **d,
        ),
        is_caveat=True,
    ),
    "percentages": Kind(
        lambda n, d: tr("{file}: the probabilities are percentages, and were divided by 100.", **d),
    ),
    "renormalised": Kind(
        lambda n, d: trn(
            "{file}: in {n} row the probabilities do not sum to 1, and were divided by their sum.",
            "{file}: in {n} rows the probabilities do not sum to 1, and were divided by their sum.",
            n,
            **d,
        ),
        is_caveat=True,
    ),
    "absent_probability": Kind(
        lambda n, d: tr(
            "{file} has no probability column for grade {grade}. The others sum to 1, so it is "
            "taken as 0: the model never predicts that grade.",
            **d,
        ),
    ),
    "confidence_only": Kind(
        lambda n, d: tr(
            "{file}: “{column}” holds only the confidence in the predicted grade, not a "
            "probability for each grade, so the file is read as grades alone.",
            **d,
        ),
    ),
    "probabilities_unused": Kind(
        lambda n, d: tr(
            "{file} has several prediction columns and one set of probabilities, which cannot "
            "belong to them all. It is read as grades alone.",
            **d,
        ),
    ),
    "repeated_ids": Kind(
        lambda n, d: trn(
            "{model}: {n} id is repeated ({ids}). Miss rates, verdicts and the screening cut-off "
            "count it once, by its worst row. Other figures count every row, and paired tests "
            "leave it out.",
            "{model}: {n} ids are repeated ({ids}). Miss rates, verdicts and the screening cut-off "
            "count each once, by its worst row. Other figures count every row, and paired tests "
            "leave them out.",
            n,
            model=d["model"],
            ids=quoted(d["ids"].splitlines(), 5),
        ),
        is_caveat=True,
    ),
    "ids_unknown": Kind(
        lambda n, d: trn(
            "{file}: {n} id is not among the objects, so its row was not used.",
            "{file}: {n} ids are not among the objects, so their rows were not used.",
            n,
            **d,
        ),
        is_caveat=True,
    ),
    "rows_repeat_ids": Kind(
        lambda n, d: trn(
            "{file}: {n} row repeats an id. Only the id's first row with a grade, or else its "
            "first row, was used.",
            "{file}: {n} rows repeat an id. Only each id's first row with a grade, or else its "
            "first row, was used.",
            n,
            **d,
        ),
        is_caveat=True,
    ),
    "conflicts_kept": Kind(
        lambda n, d: trn(
            "{file}: {n} value conflicted with the project's, and was not used.",
            "{file}: {n} values conflicted with the project's, and were not used.",
            n,
            **d,
        ),
        is_caveat=True,
    ),
    "conflicts_replaced": Kind(
        lambda n, d: trn(
            "{file}: {n} value conflicted with the project's, and replaced it.",
            "{file}: {n} values conflicted with the project's, and replaced them.",
            n,
            **d,
        ),
        is_caveat=True,
    ),
    "selected_by_model": Kind(
        lambda n, d: (
            tr(
                "{models}: the inspected objects have clearly higher risks than the others, as if "
                "the model had chosen them, so no miss limit is promised. If they were all the "
                "objects, or drawn at random, say so: --selected fairly.",
                **d,
            )
            if d["models"]
            else tr("The inspected objects were picked, so no miss limit is promised.")
        ),
        has_own_place=True,
    ),
    "selection_unchecked": Kind(
        lambda n, d: tr(
            "A miss limit holds only provided that the inspected objects were all the objects, or "
            "drawn at random. Say whether they were: --selected fairly, or --selected by-model."
        ),
        has_own_place=True,
    ),
    "scores_shifted": Kind(
        lambda n, d: tr(
            "{model}: the uninspected objects score unlike the tested ones, so the miss limit may "
            "not hold for them. Check it by an audit: inspect a random sample of those deferred.",
            **d,
        ),
        has_own_place=True,
    ),
    "emergency_fails_limit": Kind(
        lambda n, d: trn(
            "{model}: for emergency objects alone it fails the miss limit, and passes {n} as fit.",
            "{model}: for emergency objects alone it fails the miss limit, and passes {n} as fit.",
            n,
            **d,
        ),
        has_own_place=True,
    ),
    "model_assumed": Kind(
        lambda n, d: tr("{file} does not name its model, so it is taken to be {model}.", **d),
        is_caveat=True,
    ),
    "model_uninspected": Kind(
        lambda n, d: tr("{model} has no inspected object, so it cannot be evaluated.", **d),
    ),
    "grades_only": Kind(
        lambda n, d: tr(
            "{model} gives grades alone. Curves and cut-offs need a probability for each grade: "
            "p_normal, p_satisfactory, p_unfit and p_emergency.",
            **d,
        ),
    ),
    "absent_grade": Kind(
        lambda n, d: tr(
            "{model}: no object has true grade {grade}, so figures that need it are undefined.", **d
        ),
    ),
    "auc_below_half": Kind(
        lambda n, d: tr(
            "{model}: the AUC is below 0.5, worse than chance ({problems}). The probability "
            "columns may be swapped.",
            **d,
        ),
    ),
    "most_passed_unfit": Kind(
        lambda n, d: tr("{model}: most of the objects that it passes as fit are unfit.", **d),
        has_own_place=True,
    ),
    "no_better_than_no_model": Kind(
        lambda n, d: tr(
            "{model}: with no inspection, its grades cost no less than one grade for all.", **d
        ),
        has_own_place=True,
    ),
    "placeholder_costs": Kind(
        lambda n, d: tr("The costs are placeholders in relative units, not your own."),
        has_own_place=True,
    ),
    "pairs_need_ids": Kind(
        lambda n, d: tr(
            "Comparing two models object by object needs an object_id column for each of them."
        ),
    ),
    "partly_shared": Kind(
        lambda n, d: tr(
            "The models did not all grade the same objects. Each paired test uses only the objects "
            "that both graded."
        ),
    ),
}
