"""What each setting is called in the window. The Start page needs them too."""

from inspection_app.language import mark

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
