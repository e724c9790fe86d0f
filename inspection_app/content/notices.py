"""The registry of notices: each code's words, and how it is shown."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import IntEnum

from inspection_app.core.notices import Notice
from inspection_app.grade_names import grade_name
from inspection_app.language import localised, mark, quoted, shortened, tr, trn, whole
from inspection_app.reading.options import encoding_name
from inspection_app.reading.rows.invalid_rows import cause_text
from inspection_app.reading.values.presets import scale_title


class Gravity(IntEnum):
    """Says how much a notice weighs. From WARNING up, it is on a report's first page."""

    PLAIN = 0
    WARNING = 1
    # The data is not simply what the file says, which every result has to state.
    CAVEAT = 2
    # It is never among the caveats that are left for a later page.
    GRAVEST = 3


@dataclass(frozen=True)
class Kind:
    # Takes the notice's count and details.
    wording: Callable[[int, Mapping[str, str]], str]
    gravity: Gravity = Gravity.PLAIN
    # Other words, for a reader who has no window and no command line.
    on_paper: str = ""
    # A further sentence, about an option, which is left out on paper.
    hint: str = ""
    # Pages and reports say it beside the figure that it is about, so their lists leave it out.
    has_own_place: bool = False


def message(notice: Notice) -> str:
    kind = NOTICES[notice.code]
    said = kind.wording(notice.count, notice.details)
    return f"{said} {tr(kind.hint)}" if kind.hint else said


def message_on_paper(notice: Notice) -> str:
    kind = NOTICES[notice.code]
    if kind.on_paper:
        return tr(kind.on_paper, **notice.details).replace("\n", ", ")
    return kind.wording(notice.count, notice.details)


def names_an_option(notice: Notice) -> bool:
    """Return whether its message names a command's option, which is of no use in the window."""
    return " --" in message(notice).replace("(--", " --")


def gravity(notice: Notice) -> Gravity:
    return NOTICES[notice.code].gravity


def is_caveat(notice: Notice) -> bool:
    return gravity(notice) >= Gravity.CAVEAT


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


def _scale(_: int, details: Mapping[str, str]) -> str:
    said = tr(
        "{file}: the grades in {columns} follow a convention that you chose, not a standard. "
        "{scale}.",
        **{**details, "scale": scale_title(details["scale"])},
    )
    pairs = [it.split(":", 1) for it in details.get("changed", "").splitlines()]
    changes = "; ".join(
        f"“{label}” → {grade_name(int(grade) - 1) if int(grade) else tr('not inspected')}"
        for grade, label in pairs
    )
    return f"{said} {tr('You changed it: {changes}.', changes=changes)}" if changes else said


NOTICES = {
    "plan_failed": Kind(_plan_failed, has_own_place=True),
    "sample_unfair": Kind(
        lambda n, d: tr(
            "Too much of the sample of “{survey}” has no grade for it to be a fair test.",
            survey=shortened(d["survey"], 30),
        ),
        gravity=Gravity.WARNING,
    ),
    "sample_of_a_part": Kind(
        lambda n, d: tr(
            "The season was for a part of the stock that is unlike the rest, so its sample "
            "promises nothing of other objects."
        ),
        gravity=Gravity.WARNING,
    ),
    "sample_flatters": Kind(
        lambda n, d: trn(
            "The sample holds {n} object that was already known to be unfit. That flatters a "
            "model, so its cut-off promises no miss limit.",
            "The sample holds {n} objects that were already known to be unfit. That flatters a "
            "model, so its cut-off promises no miss limit.",
            n,
        ),
        gravity=Gravity.WARNING,
    ),
    "new_order": Kind(
        lambda n, d: tr("Another seed starts a new random order, so every wait counts afresh.")
    ),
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
        gravity=Gravity.GRAVEST,
    ),
    "baseline_too_good": Kind(
        lambda n, d: tr(
            "{models}: the AUC is higher than columns known before an inspection usually allow. "
            "Check that none is a result of the inspection, and that no object stands under two "
            "ids.",
            models=quoted(d["models"].split("\n")),
        ),
        gravity=Gravity.GRAVEST,
        on_paper=mark(
            "{models} did suspiciously well. A column that it learned from may be a result of the "
            "inspection, or an object may stand under two ids."
        ),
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
        gravity=Gravity.GRAVEST,
    ),
    "answers_reused": Kind(
        lambda n, d: tr(
            "Your earlier answers for a file with these headers were used again. Check them under "
            "“What was read”."
        ),
        on_paper=mark("The columns were read as in an earlier file with the same headers."),
    ),
    "rows_left_out": Kind(
        lambda n, d: trn(
            "{file}: {n} invalid row was left out ({causes}).",
            "{file}: {n} invalid rows were left out ({causes}).",
            n,
            file=d["file"],
            causes="; ".join(cause_text(cause) for cause in d["causes"].split()),
        ),
        gravity=Gravity.GRAVEST,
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
        gravity=Gravity.CAVEAT,
    ),
    "no_prediction": Kind(
        lambda n, d: trn(
            "{file}: {n} id has no prediction and is left out: {ids}.",
            "{file}: {n} ids have no prediction and are left out: {ids}.",
            n,
            **d,
        ),
        gravity=Gravity.CAVEAT,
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
        gravity=Gravity.CAVEAT,
    ),
    "error_cells": Kind(
        lambda n, d: tr(
            "{file} has cells with a formula error, such as #N/A or #REF!. They were read as "
            "empty.",
            **d,
        ),
        gravity=Gravity.CAVEAT,
    ),
    "formulas_without_values": Kind(
        lambda n, d: tr(
            "{file} has formulas with no stored value in its extra columns. They were read as "
            "empty. To store their values, open the workbook and save it.",
            **d,
        ),
        gravity=Gravity.CAVEAT,
        on_paper=mark("{file} has formulas with no stored value, read as empty."),
    ),
    "old_workbook": Kind(
        lambda n, d: tr(
            "{file}: in this workbook format, a formula error cannot be told from an empty true "
            "grade. Save it as .xlsx to have that checked.",
            **d,
        ),
        gravity=Gravity.CAVEAT,
    ),
    "hidden_rows": Kind(
        lambda n, d: trn(
            "{file}: {n} row is hidden or filtered out. It was read like the others.",
            "{file}: {n} rows are hidden or filtered out. They were read like the others.",
            n,
            **d,
        ),
        gravity=Gravity.CAVEAT,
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
    "scale": Kind(_scale),
    "usual_numbers_regraded": Kind(
        lambda n, d: tr(
            "{file}: “{column}” holds only numbers from 1 to 4, and was read on the scale that "
            "you gave for the other grades. If it is on the usual one, give it a scale of its "
            "own: --scale {column}::standard.",
            **d,
        ),
        gravity=Gravity.CAVEAT,
        on_paper=mark(
            "{file}: “{column}” holds only numbers from 1 to 4, yet was read on the other "
            "grades' "
            "scale."
        ),
    ),
    "model_names_alike": Kind(
        lambda n, d: tr(
            "{file}: {models} are read as different models, each with its own rows. If they are "
            "one, spell its name in one way.",
            **d,
        ),
        gravity=Gravity.CAVEAT,
    ),
    "maybe_one_model": Kind(
        lambda n, d: tr(
            "{models} are read as different models, but have no object in common. If they are one "
            "model, say so with --one-model.",
            **d,
        ),
        gravity=Gravity.CAVEAT,
        on_paper=mark("{models} are read as different models, but have no object in common."),
    ),
    "models_joined": Kind(lambda n, d: tr("{models} are read as one model, “{model}”.", **d)),
    "rows_in_a_cell": Kind(
        lambda n, d: trn(
            "{file}, row {rows}: a cell in quotation marks has lines that look like rows of the "
            "table. They are read as its text. If they are objects, remove the marks.",
            "{file}, rows {rows}: cells in quotation marks have lines that look like rows of the "
            "table. They are read as text. If they are objects, remove the marks.",
            n,
            **d,
        ),
        gravity=Gravity.GRAVEST,
    ),
    "probabilities_out_of_order": Kind(
        lambda n, d: tr(
            "{file}: {read} were given as the probabilities from normal to emergency. The grades "
            "agree with them far better in the order {meant}.",
            **d,
        ),
        gravity=Gravity.CAVEAT,
    ),
    "not_on_the_map": Kind(
        lambda n, d: trn(
            "{file}: {n} row has no usable place, so its object is not on the map.",
            "{file}: {n} rows have no usable place, so their objects are not on the map.",
            n,
            **d,
        )
    ),
    "parts": Kind(
        lambda n, d: trn(
            "{file}: {rows} rows are parts of {n} object, which is judged by its worst part.",
            "{file}: {rows} rows are parts of {n} objects. Each is judged by its worst part.",
            n,
            file=d["file"],
            rows=whole(int(d["rows"])),
        ),
        gravity=Gravity.CAVEAT,
    ),
    "parts_ungraded": Kind(
        lambda n, d: trn(
            "{file}: {n} object has parts with no true grade, and is tested on its graded ones.",
            "{file}: {n} objects have parts with no true grade, and are tested on their graded "
            "ones.",
            n,
            **d,
        ),
        gravity=Gravity.CAVEAT,
    ),
    "score_replaces_probabilities": Kind(
        lambda n, d: tr("{file}: “{column}” is the model's score, so {columns} are not used.", **d)
    ),
    "score_only": Kind(
        lambda n, d: tr(
            "{model} gives one score, which only puts the objects in order. Log loss, calibration, "
            "grading by least cost, and curves for grades 2 and 3 against the rest need a "
            "probability for each grade.",
            **d,
        )
    ),
    "grades_cut_here": Kind(
        lambda n, d: tr(
            "The model “{model}” gives no grades. They are cut here from its score ({edges}), so "
            "that it gives each as often as the inspectors did.",
            **d,
        ),
        gravity=Gravity.GRAVEST,
        hint=mark("If the vendor has edges, give them with --score-edges."),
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
        gravity=Gravity.CAVEAT,
        on_paper=mark(
            "{file}: each row counts as one object, whatever its column “{column}” says."
        ),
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
        gravity=Gravity.CAVEAT,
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
    "impossible_values": Kind(
        lambda n, d: trn(
            "“{column}” has {n} value that cannot be right ({examples}). It is used as written.",
            "“{column}” has {n} values that cannot be right ({examples}). They are used as "
            "written.",
            n,
            column=shortened(d["column"], 40),
            examples=shortened(d["examples"], 120),
        )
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
        gravity=Gravity.CAVEAT,
        hint=mark("If the rows are photographs or elements, read them with --parts."),
    ),
    "ids_respelled": Kind(
        lambda n, d: trn(
            "{file}: {n} id was matched in another spelling, such as “{written}” for “{meant}”.",
            "{file}: {n} ids were matched in another spelling, such as “{written}” for “{meant}”.",
            n,
            file=d["file"],
            written=shortened(d["written"]),
            meant=shortened(d["meant"]),
        ),
        gravity=Gravity.CAVEAT,
    ),
    "areas_left_behind": Kind(
        lambda n, d: tr("The areas drawn in {file} are not brought back: draw them here.", **d)
    ),
    "survey_left_behind": Kind(
        lambda n, d: trn(
            "{file} has {n} grade from a table that this project lacks, or has otherwise. It is "
            "not brought back: add that table here.",
            "{file} has {n} grades from a table that this project lacks, or has otherwise. They "
            "are not brought back: add that table here.",
            n,
            **d,
        ),
    ),
    "differs_from_field": Kind(
        lambda n, d: trn(
            "{file}: {n} object has another grade from the field, which stays its last grade.",
            "{file}: {n} objects have another grade from the field, which stays their last grade.",
            n,
            **d,
        ),
        gravity=Gravity.CAVEAT,
    ),
    "ids_unknown": Kind(
        lambda n, d: trn(
            "{file}: {n} id is not among the objects, so its row was not used.",
            "{file}: {n} ids are not among the objects, so their rows were not used.",
            n,
            **d,
        ),
        gravity=Gravity.CAVEAT,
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
        gravity=Gravity.CAVEAT,
    ),
    "conflicts_kept": Kind(
        lambda n, d: trn(
            "{file}: {n} value conflicted with the project's, and was not used.",
            "{file}: {n} values conflicted with the project's, and were not used.",
            n,
            **d,
        ),
        gravity=Gravity.CAVEAT,
    ),
    "conflicts_replaced": Kind(
        lambda n, d: trn(
            "{file}: {n} value conflicted with the project's, and replaced it.",
            "{file}: {n} values conflicted with the project's, and replaced them.",
            n,
            **d,
        ),
        gravity=Gravity.CAVEAT,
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
        gravity=Gravity.CAVEAT,
    ),
    "model_uninspected": Kind(
        lambda n, d: tr("{model} has no inspected object, so it cannot be evaluated.", **d),
    ),
    "grades_only": Kind(
        lambda n, d: tr(
            "{model} gives grades alone. Curves and cut-offs need a score (--column score=HEADER), "
            "or a probability for each grade: p_normal, p_satisfactory, p_unfit and p_emergency.",
            **d,
        ),
        on_paper=mark("{model} gives grades alone, so it has no curves and no cut-offs."),
    ),
    "absent_grade": Kind(
        lambda n, d: tr(
            "{model}: no object has true grade {grade}, so figures that need it are undefined.", **d
        ),
    ),
    "auc_below_half": Kind(
        lambda n, d: (
            tr(
                "{model}: the AUC is below 0.5, worse than chance. Its score may run the other "
                "way: try --higher-is {other}.",
                **d,
            )
            if "other" in d
            else tr(
                "{model}: the AUC is below 0.5, worse than chance ({problems}). Its output may be "
                "in the wrong order.",
                **d,
            )
        ),
        gravity=Gravity.WARNING,
        on_paper=mark(
            "{model} does worse than chance on a part of the scale. Its output may be in the wrong "
            "order."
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
        on_paper=mark("The models cannot be compared object by object: that needs ids."),
    ),
    "partly_shared": Kind(
        lambda n, d: tr(
            "The models did not all grade the same objects. Each paired test uses only the objects "
            "that both graded."
        ),
    ),
}
