"""The options that every command takes. They are public: add to them, and never rename one."""

from argparse import ArgumentParser, BooleanOptionalAction
from pathlib import Path
from typing import Any

from inspection_app.cli import option_values
from inspection_app.content.settings import SETTINGS, flag_of
from inspection_app.core.settings import SELECTED
from inspection_app.language import tr
from inspection_app.reading.column_roles import ROLES
from inspection_app.reading.options import AXES, DIRECTIONS
from inspection_app.reading.values.presets import PRESETS

_BY_KIND: dict[str, dict[str, Any]] = {
    "number": {"type": option_values.number},
    "whole": {"type": int},
    "amount": {"type": option_values.amount},
    "texts": {"action": "append"},
    "selected": {"choices": SELECTED},
    "costs": {"type": Path},
}


def add_settings(parser: ArgumentParser) -> None:
    add = parser.add_argument_group(tr("settings")).add_argument
    for name, it in SETTINGS.items():
        said = tr(it.help) if it.help else None
        add(flag_of(name), metavar=it.example, help=said, **_BY_KIND.get(it.kind, {}))
        if it.kind == "costs":
            typed = tr("the same table, typed with / between its rows")
            add("--cost-rows", metavar="A,B,C,D/…", help=typed)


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
        "--photos",
        type=Path,
        metavar="FOLDER",
        help=tr("the photographs that a column names, or that are named by their objects' ids"),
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
    add("--sheet", action="append", default=[], metavar="NAME", help=tr("a sheet, or a layer"))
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
    add(
        "--id",
        action="append",
        default=[],
        type=option_values.written_and_meant,
        metavar="WRITTEN=MEANT",
        help=tr("the object that an unknown or doubtful id means"),
    )
    add("--exact-ids", action="store_true", help=tr("match only ids that are written alike"))
    add(
        "--same-stock",
        action="store_true",
        help=tr("the files are about the same objects, though they seem not to be"),
    )
    add(
        "--one-model",
        action=BooleanOptionalAction,
        help=tr("whether files with no id in common, or two spellings of a name, are one model"),
    )
    add("--one-survey", action="store_true", help=tr("the files are not from different times"))
    add(
        "--parts",
        action=BooleanOptionalAction,
        help=tr("whether rows that share an id are photographs or elements of one object"),
    )
    add("--higher-is", choices=DIRECTIONS, help=tr("what a higher score means (default: worse)"))
    add(
        "--score-edges",
        default="",
        metavar="A/B/C",
        help=tr("the vendor's edges between a score's grades, from normal to emergency"),
    )
    add("--crs", metavar="EPSG:N", help=tr("the system of the columns x and y, or of a layer"))
    add("--matrix", choices=AXES, help=tr("for a file that is a confusion matrix of counts"))
    add("--skip-invalid", action="store_true", help=tr("go on without the invalid rows"))
