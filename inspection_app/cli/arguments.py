"""Each command's own options. They are public: add to them, and never rename one."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import get_args

from inspection_app.cli import option_values
from inspection_app.cli.common_options import add_reading, add_settings
from inspection_app.cli.parser_messages import translate_parser
from inspection_app.core.study.records import RuleKey
from inspection_app.language import LANGUAGES, set_language, system_language, tr
from inspection_app.version import __version__

_PROGRAM = "inspection-app"
# The report's fields that have an option of their name.
REPORT_TEXTS = (
    "title",
    "number",
    "client",
    "vendor",
    "model_version",
    "author",
    "checker",
    "remarks",
)


def parse(arguments: list[str]) -> Namespace:
    """Parse the command line, and set the language, which the help has to be in."""
    translate_parser()
    set_language(system_language())
    first = ArgumentParser(_PROGRAM, add_help=False, allow_abbrev=False)
    first.add_argument("--lang", choices=LANGUAGES)
    chosen, rest = first.parse_known_args(arguments)
    set_language(chosen.lang or system_language())
    if "--score-edges" in rest[:-1]:  # argparse takes "-0.7/-0.5/0" for an option
        at = rest.index("--score-edges")
        rest[at : at + 2] = ["=".join(rest[at : at + 2])]
    command = rest[0] if rest and rest[0] in _PARSERS else None
    parser = _PARSERS[command]() if command else _window()
    add_settings(parser)
    add_reading(parser)
    parser.add_argument("--lang", choices=LANGUAGES, help=tr("language (default: the system's)"))
    parser.add_argument(
        "--version",
        action="version",
        version=f"{_PROGRAM} {__version__}",
        help=tr("show program's version number and exit"),
    )
    # Left to itself, the next call cuts off the seven letters of the English "usage: ".
    parser.usage = parser.format_usage().removeprefix(tr("usage: ")).replace("%", "%%")
    options = parser.parse_intermixed_args(rest[1:] if command else rest)
    options.command, options.lang = command, chosen.lang
    if command and not (options.files or options.example or options.survey):
        parser.error(tr("No file was given."))
    return options


def _parser(command: str, description: str) -> ArgumentParser:
    # An abbreviation that works today would break when a later option shares it.
    return ArgumentParser(
        f"{_PROGRAM} {command}".strip(), description=description, allow_abbrev=False
    )


def _with_files(parser: ArgumentParser) -> ArgumentParser:
    parser.add_argument(
        "files",
        nargs="*",
        type=Path,
        metavar="FILE",
        help=tr("tables of results, or a saved project and tables to add to it"),
    )
    parser.add_argument("--example", action="store_true", help=tr("use the simulated example"))
    return parser


def _window() -> ArgumentParser:
    parser = _with_files(
        _parser(
            "",
            tr(
                "Open the window. The commands {commands} work without one, and "
                "each has its own --help.",
                commands=", ".join(_PARSERS),
            ),
        )
    )
    parser.add_argument(
        "--self-test",
        type=Path,
        metavar="OUT.pdf",
        help=tr("show every page of the example, write its report, and exit"),
    )
    return parser


def _evaluate() -> ArgumentParser:
    parser = _with_files(_parser("evaluate", tr("Print a summary of each model.")))
    parser.add_argument("--json", action="store_true", help=tr("print every figure as JSON"))
    parser.add_argument(
        "--check",
        action="store_true",
        help=tr("exit with 1 unless every model meets the miss limit"),
    )
    return parser


def _report() -> ArgumentParser:
    parser = _with_files(_parser("report", tr("Write a report.")))
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="OUT",
        help=".pdf, .docx, .html, .xlsx, .json",
    )
    add = parser.add_argument_group(tr("the report")).add_argument
    add("--brief", action="store_true", help=tr("at most four pages, with no appendices"))
    for field in REPORT_TEXTS:
        add(f"--{field.replace('_', '-')}", metavar="TEXT")
    add("--firm", default="", metavar="TEXT", help=tr("the name in the letterhead"))
    add("--logo", type=Path, metavar="PICTURE", help="PNG, JPEG")
    add(
        "--date",
        type=option_values.day,
        metavar="YYYY-MM-DD",
        help=tr("the report's date (default: today)"),
    )
    add(
        "--unseen",
        choices=("yes", "no", "unknown"),
        help=tr("whether the test objects were unseen in training"),
    )
    add(
        "--model",
        action="append",
        metavar="NAME",
        help=tr("a model to include; page one is about the first (default: the best five)"),
    )
    add(
        "--sections",
        metavar="A,B",
        help=tr("the appendices to include besides the record (default: all)"),
    )
    return parser


def _triage() -> ArgumentParser:
    parser = _parser("triage", tr("List uninspected objects, most urgent first."))
    parser.add_argument("new", type=Path, metavar="NEW", help=tr("the uninspected objects"))
    parser.add_argument(
        "--reference",
        dest="files",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help=tr("inspected objects graded by the same model"),
    )
    parser.add_argument("--model", metavar="NAME", help=tr("needed where there are several"))
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.csv")
    parser.set_defaults(example=False)
    return parser


def _baseline() -> ArgumentParser:
    parser = _with_files(_parser("baseline", tr("Build plain models from a register's columns.")))
    add = parser.add_argument
    add("-o", "--output", type=Path, required=True, metavar="OUT", help=".csv, .inspection")
    add(
        "--features",
        action="append",
        default=[],
        metavar="A,B,C",
        help=tr("the columns that are known before an inspection"),
    )
    add(
        "--models",
        action="append",
        metavar="A,B",
        help=tr("RandomForest (the default), GaussianNB, LogisticRegression, SVC, PreviousGrade"),
    )
    add("--one-column", metavar="COLUMN", help=tr("also a model on this column alone"))
    add(
        "--previous-grade",
        action="store_true",
        help=tr("learn from the previous survey's grade too"),
    )
    add("--folds-by", metavar="COLUMN", help=tr("keep each group of this column in one fold"))
    add(
        "--allow",
        action="append",
        default=[],
        metavar="COLUMN",
        help=tr("use a column that looks like a result of the inspection"),
    )
    add("--seed", type=int, default=0, metavar="N")
    return parser


def _plan() -> ArgumentParser:
    parser = _with_files(
        _parser("plan", tr("Issue a plan: a list to inspect, and an audit of the rest."))
    )
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.inspection")
    add = parser.add_argument_group(tr("the plan")).add_argument
    add("--new", type=Path, metavar="FILE", help=tr("the uninspected objects"))
    add("--model", metavar="NAME", help=tr("default: the decision's, or else the advice's"))
    add(
        "--rule",
        choices=get_args(RuleKey),
        help=tr("default: the decision's, or else the advice's"),
    )
    add(
        "--budget",
        type=option_values.count,
        metavar="N",
        help=tr("inspections in all, with the audit"),
    )
    add(
        "--audit",
        type=option_values.count,
        metavar="N",
        help=tr("the audit's size (default: a fifth, at most 200)"),
    )
    add("--whole-stock", action="store_true", help=tr("every object that is not gone"))
    add(
        "--longest-wait",
        type=option_values.positive,
        metavar="W",
        help=tr("inspect every object at least once in so many seasons"),
    )
    add(
        "--sample",
        type=option_values.positive,
        metavar="N",
        help=tr("a fair sample alone, to test a model; no true grades are needed"),
    )
    add("--seed", type=option_values.count, metavar="N", help=tr("starts a new random order"))
    add(
        "--consequence",
        metavar="COLUMN",
        help=tr("numbers such as daily traffic, or the classes CC1, CC2, CC3"),
    )
    add(
        "--weights", type=option_values.weights, metavar="1/3/10", help=tr("of those three classes")
    )
    add("--author", metavar="NAME")
    return parser


def _with_project(parser: ArgumentParser, output: str) -> ArgumentParser:
    parser.add_argument("files", nargs=1, type=Path, metavar="PROJECT")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar=output)
    parser.set_defaults(example=False)
    return parser


def _sheet() -> ArgumentParser:
    parser = _with_project(
        _parser("sheet", tr("Write the crew sheets of the last plan.")),
        "OUT.xlsx|.pdf|.csv|.gpkg|.kml|.gpx",
    )
    parser.add_argument(
        "--split-by", metavar="COLUMN", help=tr("a sheet for each value of this column")
    )
    parser.add_argument(
        "--crews", type=int, metavar="N", help=tr("split among so many crews, in compact areas")
    )
    parser.add_argument(
        "--show-model",
        action="store_true",
        help=tr("show the model's opinion and the audit, which may sway the inspector"),
    )
    return parser


def _record() -> ArgumentParser:
    parser = _with_project(
        _parser("record", tr("Bring grades from the field into a project.")), "OUT.inspection"
    )
    parser.add_argument(
        "sheets",
        nargs="+",
        type=Path,
        metavar="SHEET",
        help=tr("filled sheets, tables of ids and grades, or copies of the project"),
    )
    parser.add_argument("--author", metavar="NAME")
    return parser


def _close() -> ArgumentParser:
    parser = _with_project(
        _parser("close", tr("Close the season, which makes a survey of its grades.")),
        "OUT.inspection",
    )
    parser.add_argument("--name", metavar="NAME", help=tr("the survey's name (default: the year)"))
    return parser


_PARSERS = {
    "evaluate": _evaluate,
    "report": _report,
    "triage": _triage,
    "plan": _plan,
    "sheet": _sheet,
    "record": _record,
    "close": _close,
    "baseline": _baseline,
}
