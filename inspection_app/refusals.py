"""The words for each request that the core refuses. The core decides, and holds no sentence."""

from collections.abc import Collection, Iterable

from inspection_app.errors import InputError
from inspection_app.language import shortened, tr, trn, whole


def bad_tolerance() -> InputError:
    return InputError(tr("The tolerance must be from 0 to 1, such as 0.15."))


def bad_miss_rate() -> InputError:
    return InputError(tr("The allowed miss rate must be between 0 and 1, such as 0.05."))


def bad_confidence() -> InputError:
    return InputError(tr("The confidence must be at least 0.5 and below 1, such as 0.95."))


def bad_selected(given: object, known: Iterable[str]) -> InputError:
    return InputError(
        tr(
            "“{given}” does not say how the inspected objects were chosen. Choose from: {known}.",
            given=given,
            known=", ".join(known),
        )
    )


def bad_cost(value: object, true: int, assigned: int) -> InputError:
    return InputError(
        tr(
            "The cost in row {row}, column {column} is “{value}”. It must be a number "
            "from 0 to 10¹⁵, and cannot be empty or negative.",
            row=true + 1,
            column=assigned + 1,
            value=value,
        )
    )


def bad_cost_table() -> InputError:
    return InputError(tr("A cost table has four rows of four numbers."))


def bad_candidates(given: Iterable[str], known: Iterable[str]) -> InputError:
    return InputError(
        tr(
            "“{given}” is not a list of candidate metrics. Choose from: {known}.",
            given=",".join(given),
            known=", ".join(known),
        )
    )


def no_such_model(name: str, known: Iterable[str]) -> InputError:
    return InputError(
        tr("There is no evaluated model named “{name}”.", name=name),
        *(f'--model "{it}"' for it in known),
    )


def no_such_survey(name: str, known: Iterable[str]) -> InputError:
    return InputError(
        tr("There is no survey named “{name}”.", name=name),
        *(f'--on-survey "{it}"' for it in known),
    )


def unnamed_survey() -> InputError:
    return InputError(tr("Give each survey a name of its own."))


def unnamed_version() -> InputError:
    return InputError(tr("Give the new version a name."))


def survey_without_model(name: str, others: Iterable[str]) -> InputError:
    return InputError(
        tr("Survey “{name}” has no predictions, so there is nothing to evaluate in it.", name=name),
        *(f'--on-survey "{it}"' for it in others),
    )


def season_without_a_test(name: str, others: Iterable[str]) -> InputError:
    return InputError(
        tr("Season “{name}” has no sample that tests a model.", name=name),
        *(f'--on-survey "{it}"' for it in others),
    )


def table_beside_surveys(file: str) -> InputError:
    return InputError(
        tr("Beside surveys, {file} needs the name of its survey too.", file=file),
        f'--survey "NAME={file}"',
    )


def no_such_column(column: str, known: Iterable[str], setting: str) -> InputError:
    value = "=VALUE" if setting == "always_inspect" else ""
    return InputError(
        tr("There is no extra column “{column}”.", column=column)
        if setting in ("consequence", "split_by")
        else tr("There is no extra column “{column}” to group by.", column=column),
        *(f'--{setting.replace("_", "-")} "{it}{value}"' for it in known),
    )


def too_many_groups(column: str, groups: int, limit: int) -> InputError:
    return InputError(
        tr(
            "“{column}” has {values} different values. Grouping takes at most {limit}.",
            column=column,
            values=whole(groups),
            limit=whole(limit),
        )
    )


def nothing_to_evaluate() -> InputError:
    return InputError(
        tr("No model has graded an inspected object, so there is nothing to evaluate."),
        "inspection-app baseline FILE --features A,B,C -o OUT.inspection",
    )


def bad_inspection_cost() -> InputError:
    return InputError(tr("The cost of one inspection must be a number from 0 to 10¹⁵."))


def bad_emergency_miss_rate() -> InputError:
    return InputError(tr("The limit for emergency objects must be between 0 and 1, such as 0.02."))


def bad_chosen_among(most: int) -> InputError:
    return InputError(
        tr(
            "The number of models chosen among must be a whole number from 1 to {most}.",
            most=whole(most),
        )
    )


def bad_condition(given: object) -> InputError:
    return InputError(tr("Write “{given}” as COLUMN=VALUE, such as material=timber.", given=given))


def no_such_value(column: str, value: str, known: Iterable[str]) -> InputError:
    return InputError(
        tr("No object has “{value}” as its {column}.", column=column, value=value),
        *(f'--always-inspect "{column}={it}"' for it in known),
    )


def too_many_to_learn_from(objects: int, limit: int) -> InputError:
    return InputError(
        tr(
            "Baseline models are built for at most {limit} objects, and there are {objects}.",
            limit=whole(limit),
            objects=whole(objects),
        )
    )


def too_many_columns(objects: int, limit: int) -> InputError:
    return InputError(
        tr(
            "With {objects} objects, the limit on a baseline model's columns is {limit}.",
            limit=whole(limit),
            objects=whole(objects),
        )
    )


def too_many_for_svc(limit: int) -> InputError:
    return InputError(tr("SVC is built for at most {limit} inspected objects.", limit=whole(limit)))


def too_few_to_learn_from(least: int) -> InputError:
    return InputError(
        tr(
            "A baseline model needs at least {least} inspected objects to learn from, some of them "
            "fit and some unfit.",
            least=least,
        )
    )


def too_few_for_folds(column: str | None, folds: int) -> InputError:
    return InputError(
        tr(
            "“{column}” parts the inspected objects into fewer than {folds} groups, which is too "
            "few for {folds} folds.",
            column=column or "object_id",
            folds=folds,
        )
    )


def no_method() -> InputError:
    return InputError(tr("Choose at least one model to build."))


def no_columns(method: str) -> InputError:
    return InputError(
        tr("Choose the columns for {model} to learn from.", model=method),
        "--one-column COLUMN" if method == "OneColumn" else "--features A,B,C",
    )


def no_previous_survey() -> InputError:
    return InputError(
        tr("No earlier survey has graded these objects, so there is no previous grade."),
        "--survey NAME=FILE --survey NAME=FILE",
    )


def bad_seed(most: int) -> InputError:
    return InputError(tr("The seed must be a whole number from 0 to {most}.", most=whole(most)))


def nothing_to_plan(*, are_visited: bool) -> InputError:
    if are_visited:
        return InputError(tr("Every uninspected object has been visited: none is left to plan."))
    return InputError(
        tr("There are no uninspected objects to plan for: every object has its true grade."),
        "--new FILE",
        "--whole-stock",
    )


def no_open_season() -> InputError:
    return InputError(tr("There is no open season to close: it has no plan and no visit."))


class SurveyIsASeason(InputError):
    def __init__(self, file: str, survey: str) -> None:
        super().__init__(
            tr(
                "“{survey}” is a closed season, whose grades come from its visits. Bring {file} "
                "back as field results, or add it as a survey of its own.",
                survey=survey,
                file=file,
            ),
            f'--survey "NAME={file}"',
        )


def did_not_score(model: str, others: Collection[str], *, is_decided: bool) -> InputError:
    cause = (
        tr(
            "The recorded decision is for {model}, which has not scored the uninspected objects.",
            model=model,
        )
        if is_decided
        else tr("{model} has not scored the uninspected objects.", model=model)
    )
    if not others:
        return InputError(cause, "--new FILE")
    scored = tr(
        "They were scored by {models}. Ask for its own scores, or decide on one of those.",
        models=", ".join(others),
    )
    return InputError(f"{cause} {scored}", "--new FILE", "--model NAME")


def no_such_rule(rule: str, model: str, known: Iterable[str]) -> InputError:
    return InputError(
        tr(
            "{model} has no rule “{rule}”: its output does not allow it, or this test supports no "
            "cut-off.",
            model=model,
            rule=rule,
        ),
        *(f"--rule {it}" for it in known),
    )


def bad_consequence(column: str, value: str) -> InputError:
    return InputError(
        tr(
            "Column “{column}” holds “{value}”. A consequence is a number of 0 or more, or one of "
            "the classes CC1, CC2 and CC3.",
            column=column,
            value=shortened(value),
        )
    )


def no_consequence(column: str) -> InputError:
    return InputError(tr("Column “{column}” is empty for every uninspected object.", column=column))


def budget_needs_price() -> InputError:
    return InputError(tr("A budget in money needs the price of one inspection, which is now 0."))


def over_budget(must: int, excess: int) -> InputError:
    return InputError(
        trn(
            "{n} object must be inspected, which exceeds the budget by {excess}.",
            "{n} objects must be inspected, which exceeds the budget by {excess}.",
            must,
            excess=whole(excess),
        )
    )


def plan_needs_ids(nameless: int) -> InputError:
    return InputError(
        trn(
            "{n} uninspected object has no id. A plan needs ids, so that grades can be brought "
            "back.",
            "{n} uninspected objects have no id. A plan needs ids, so that grades can be brought "
            "back.",
            nameless,
        ),
        "--column object_id=HEADER",
    )


def plan_is_for_the_latest(survey: str) -> InputError:
    return InputError(
        tr(
            "A plan is for the latest survey, {survey}, and an earlier one is in view.",
            survey=survey,
        )
    )


class AreFieldResults(InputError):
    def __init__(self, file: str) -> None:
        super().__init__(
            tr(
                "{file} grades the objects that a plan listed. A model chose those, so they cannot "
                "test it: bring them back as field results.",
                file=file,
            ),
            "inspection-app record PROJECT SHEET -o OUT.inspection",
        )


def score_turned(file: str, model: str, higher_is: str) -> InputError:
    return InputError(
        tr(
            "The score in {file} is read in the other direction than that of {model} in the "
            "project. Read both the same way.",
            file=file,
            model=model,
        ),
        f"--higher-is {higher_is}",
    )


def area_name_is_taken(name: str) -> InputError:
    return InputError(tr("“{name}” is taken. Give the area another name.", name=shortened(name)))


def area_is_empty() -> InputError:
    return InputError(tr("No object lies within that line, but for those of earlier areas."))


def area_is_in_use(name: str) -> InputError:
    return InputError(
        tr(
            "The rule goes by the area “{name}”. Take it out of the rule first, on the Decision "
            "page.",
            name=shortened(name),
        )
    )


def no_places_for_crews() -> InputError:
    return InputError(
        tr("No object has a place, so the crews' areas cannot be made. Split by a column instead."),
        "--split-by COLUMN",
    )


def too_many_crews(most: int) -> InputError:
    return InputError(tr("The number of crews must be from 1 to {most}.", most=whole(most)))
