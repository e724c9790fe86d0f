"""The one table of settings. Options, the command in a report and the window's words follow it."""

from dataclasses import dataclass
from typing import Literal

from inspection_app.core.settings import CANDIDATES, Selected
from inspection_app.language import mark, tr


@dataclass(frozen=True)
class Setting:
    """Says what a field of `Settings` is called, and how it is typed. Its option has its name."""

    title: str
    # "texts" is an option that may be repeated, and "list" one with commas.
    kind: Literal["number", "whole", "amount", "text", "texts", "list", "selected", "costs"]
    example: str | None = None
    help: str = ""


SETTINGS = {
    "tolerance": Setting(
        mark("Tolerance"),
        "number",
        "0.15",
        mark("how near to the Youden index a metric has to lie"),
    ),
    "max_miss_rate": Setting(
        mark("Allowed miss rate"),
        "number",
        "0.05",
        mark("the allowed share of unfit objects passed as fit"),
    ),
    "confidence": Setting(mark("Confidence"), "number", "0.95"),
    "candidates": Setting(mark("Candidate metrics"), "list", "f1,nmcc", ", ".join(CANDIDATES)),
    "inspection_cost": Setting(
        mark("One inspection costs"),
        "amount",
        "COST",
        mark("of one inspection (default: the table's cost of grading a true 2 as 3)"),
    ),
    "chosen_among": Setting(
        mark("Models tried"),
        "whole",
        "N",
        mark("how many models the advised one is chosen among (default: those evaluated)"),
    ),
    "max_emergency_miss_rate": Setting(
        mark("For emergency objects"),
        "number",
        "0.02",
        mark("a limit of its own for emergency objects"),
    ),
    "guarantee_by": Setting(
        mark("A limit in each group of"),
        "text",
        "COLUMN",
        mark("keep the miss limit in each group of this column"),
    ),
    "always_inspect": Setting(
        mark("Always inspect"), "texts", "COLUMN=VALUE", mark("objects that every rule inspects")
    ),
    "selected": Setting(
        mark("Inspected objects chosen"),
        "selected",
        help=mark("whether the inspected objects were all, or drawn at random; or were picked"),
    ),
    "costs": Setting(
        mark("Cost of each error"),
        "costs",
        "TABLE.csv",
        mark("four rows of four numbers, true grades in rows"),
    ),
    "cost_unit": Setting(mark("Unit"), "text", "UNIT"),
    "by": Setting(
        mark("Groups"), "texts", "COLUMN", mark("count the misses within each group of this column")
    ),
}


def flag_of(name: str) -> str:
    return f"--{name.replace('_', '-')}"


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
