"""What each setting is called in the window. The Start page needs them too."""

from inspection_app.core.settings import Selected
from inspection_app.language import mark, tr

SETTING_NAMES = {
    "max_miss_rate": mark("Allowed miss rate"),
    "confidence": mark("Confidence"),
    "tolerance": mark("Tolerance"),
    "candidates": mark("Candidate metrics"),
    "costs": mark("Cost of each error"),
    "cost_unit": mark("Unit"),
    "selected": mark("Inspected objects chosen"),
    "inspection_cost": mark("One inspection costs"),
    "chosen_among": mark("Models chosen among"),
    "max_emergency_miss_rate": mark("For emergency objects"),
    "always_inspect": mark("Always inspect"),
    "guarantee_by": mark("A limit in each group of"),
}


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
