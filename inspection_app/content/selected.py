"""The answers to "Were they all the objects, or drawn at random?"."""

from inspection_app.core.settings import Selected
from inspection_app.language import tr


def selected_names() -> dict[Selected, str]:
    return {
        "unknown": tr("not stated"),
        "fairly": tr("all, or at random"),
        "by-model": tr("picked"),
    }


def selected_meanings() -> dict[Selected, str]:
    return {
        "fairly": tr("The whole stock was inspected, or a sample that was drawn at random."),
        "by-model": tr(
            "Some were picked by a model, or by a schedule that favours old or suspect objects."
        ),
    }
