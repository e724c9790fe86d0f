"""The words for each request that the core refuses. The core decides, and holds no sentence."""

from collections.abc import Iterable

from inspection_app.errors import InputError
from inspection_app.language import tr, whole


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


def no_such_column(column: str, known: Iterable[str], setting: str) -> InputError:
    value = "=VALUE" if setting == "always_inspect" else ""
    return InputError(
        tr("There is no extra column “{column}” to group by.", column=column),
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
        tr("No model has graded an inspected object, so there is nothing to evaluate.")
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
