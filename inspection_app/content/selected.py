"""The answers to "How were the inspected objects chosen?". The Start page needs them too."""

from inspection_app.core.settings import Selected
from inspection_app.language import tr


def selected_names() -> dict[Selected, str]:
    return {
        "unknown": tr("not stated"),
        "fairly": tr("without the model"),
        "by-model": tr("by the model"),
    }


def selected_meanings() -> dict[Selected, str]:
    return {
        "fairly": tr("The whole stock, a fixed schedule or a random sample."),
        "by-model": tr("Any of them were inspected because a model ranked them as risky."),
    }
