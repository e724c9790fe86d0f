"""The options that every command takes. They are public: add to them, and never rename one."""

from argparse import ArgumentParser
from pathlib import Path

from inspection_app.cli import option_values
from inspection_app.core.settings import SELECTED
from inspection_app.language import tr
from inspection_app.reading.column_roles import ROLES
from inspection_app.reading.options import AXES
from inspection_app.reading.values.presets import PRESETS


def add_settings(parser: ArgumentParser) -> None:
    add = parser.add_argument_group(tr("settings")).add_argument
    add(
        "--max-miss-rate",
        type=option_values.number,
        metavar="0.05",
        help=tr("the allowed share of unfit objects passed as fit"),
    )
    add("--confidence", type=option_values.number, metavar="0.95")
    add(
        "--tolerance",
        type=option_values.number,
        metavar="0.15",
        help=tr("how near to the Youden index a metric has to lie"),
    )
    add("--candidates", metavar="f1,nmcc", help="f1, nmcc, mcc, balanced_accuracy, dor")
    add(
        "--costs",
        type=Path,
        metavar="TABLE.csv",
        help=tr("four rows of four numbers, true grades in rows"),
    )
    add(
        "--cost-rows", metavar="A,B,C,D/…", help=tr("the same table, typed with / between its rows")
    )
    add("--cost-unit", metavar="UNIT")
    add(
        "--inspection-cost",
        type=option_values.amount,
        metavar="COST",
        help=tr("of one inspection (default: the table's cost of grading a true 2 as 3)"),
    )
    add(
        "--chosen-among",
        type=int,
        metavar="N",
        help=tr("how many models the advised one is chosen among (default: those evaluated)"),
    )
    add(
        "--max-emergency-miss-rate",
        type=option_values.number,
        metavar="0.02",
        help=tr("a limit of its own for emergency objects"),
    )
    add(
        "--always-inspect",
        action="append",
        metavar="COLUMN=VALUE",
        help=tr("objects that every rule inspects"),
    )
    add(
        "--guarantee-by",
        metavar="COLUMN",
        help=tr("keep the miss limit in each group of this column"),
    )
    add(
        "--selected",
        choices=SELECTED,
        help=tr("whether the inspected objects were all, or drawn at random; or were picked"),
    )
    add(
        "--by",
        action="append",
        metavar="COLUMN",
        help=tr("count the misses within each group of this column"),
    )


def add_reading(parser: ArgumentParser) -> None:
    add = parser.add_argument_group(tr("reading")).add_argument
    add(
        "--truth",
        type=Path,
        metavar="FILE",
        help=tr("inspected grades in a file of their own, joined by id"),
    )
    add(
        "--attributes",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help=tr("more columns in a file of their own, joined by id"),
    )
    add(
        "--survey",
        type=option_values.survey_and_file,
        action="append",
        default=[],
        metavar="NAME=FILE",
        help=tr("one survey's table; repeat it, oldest first"),
    )
    add(
        "--survey-order",
        action="append",
        default=[],
        metavar="NAME",
        help=tr("the names in a survey column, oldest first, where they are not numbers or dates"),
    )
    add("--on-survey", metavar="NAME", help=tr("the survey to evaluate (default: the latest)"))
    add("--sheet", action="append", default=[], metavar="NAME")
    add("--encoding", metavar="NAME")
    add("--truth-sheet", metavar="NAME")
    add("--truth-encoding", metavar="NAME")
    add(
        "--column",
        action="append",
        default=[],
        type=option_values.header_and_role,
        metavar="ROLE=HEADER",
        help=tr("{roles}. FILE::HEADER names a column in one file only", roles=", ".join(ROLES)),
    )
    add(
        "--grade",
        action="append",
        default=[],
        type=option_values.label_and_grade,
        metavar="LABEL=N",
        help=tr("1, 2, 3, 4 or uninspected. COLUMN::LABEL or FILE::LABEL holds only there"),
    )
    add(
        "--scale",
        action="append",
        default=[],
        type=option_values.place_and_scale,
        metavar="NAME",
        help=tr(
            "a convention for another scale ({names}), or the edges of a 0–100 index, such as "
            "85/70/50. COLUMN::NAME or FILE::NAME holds only there",
            names=", ".join(PRESETS),
        ),
    )
    add("--matrix", choices=AXES, help=tr("for a file that is a confusion matrix of counts"))
    add("--skip-invalid", action="store_true", help=tr("go on without the invalid rows"))
