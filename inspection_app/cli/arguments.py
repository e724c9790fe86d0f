"""The commands' options. They are public: add to them, and never rename one."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from datetime import date
from pathlib import Path
from typing import get_args

from inspection_app.cli.parser_messages import translate_parser
from inspection_app.core.settings import MAX_COST, SELECTED
from inspection_app.core.study.records import RuleKey
from inspection_app.core.written_numbers import as_number
from inspection_app.errors import InputError
from inspection_app.language import LANGUAGES, set_language, system_language, tr
from inspection_app.reading.options import AXES, ROLES, WITHIN
from inspection_app.reading.presets import PRESETS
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
    """Also sets the language, which the help has to be in."""
    translate_parser()
    set_language(system_language())
    first = ArgumentParser(_PROGRAM, add_help=False, allow_abbrev=False)
    first.add_argument("--lang", choices=LANGUAGES)
    chosen, rest = first.parse_known_args(arguments)
    set_language(chosen.lang or system_language())
    command = rest[0] if rest and rest[0] in _PARSERS else None
    parser = _PARSERS[command]() if command else _window()
    _add_settings(parser)
    _add_reading(parser)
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
    if command in ("evaluate", "report", "baseline", "triage", "plan") and not (
        options.files or options.example or options.survey
    ):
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
    add("--date", type=_day, metavar="YYYY-MM-DD", help=tr("the report's date (default: today)"))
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
    add("--budget", type=_count, metavar="N", help=tr("inspections in all, with the audit"))
    add(
        "--audit",
        type=_count,
        metavar="N",
        help=tr("the audit's size (default: a fifth, at most 200)"),
    )
    add("--seed", type=_count, metavar="N", help=tr("for drawing the audit"))
    add(
        "--consequence",
        metavar="COLUMN",
        help=tr("numbers such as daily traffic, or the classes CC1, CC2, CC3"),
    )
    add("--weights", type=_weights, metavar="1/3/10", help=tr("of those three classes"))
    add("--author", metavar="NAME")
    return parser


def _with_project(parser: ArgumentParser, output: str) -> ArgumentParser:
    parser.add_argument("files", nargs=1, type=Path, metavar="PROJECT")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar=output)
    parser.set_defaults(example=False)
    return parser


def _sheet() -> ArgumentParser:
    parser = _with_project(
        _parser("sheet", tr("Write the crew sheets of the last plan.")), "OUT.xlsx|.pdf|.csv"
    )
    parser.add_argument(
        "--split-by", metavar="COLUMN", help=tr("a sheet for each value of this column")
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


_PARSERS = {
    "evaluate": _evaluate,
    "report": _report,
    "triage": _triage,
    "plan": _plan,
    "sheet": _sheet,
    "record": _record,
    "baseline": _baseline,
}


def _add_settings(parser: ArgumentParser) -> None:
    add = parser.add_argument_group(tr("settings")).add_argument
    add(
        "--max-miss-rate",
        type=_number,
        metavar="0.05",
        help=tr("the allowed share of unfit objects passed as fit"),
    )
    add("--confidence", type=_number, metavar="0.95")
    add(
        "--tolerance",
        type=_number,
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
        type=_amount,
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
        type=_number,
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
        help=tr("how the inspected objects were chosen: without the model, by it, or not known"),
    )
    add(
        "--by",
        action="append",
        metavar="COLUMN",
        help=tr("count the misses within each group of this column"),
    )


def _add_reading(parser: ArgumentParser) -> None:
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
        type=_survey,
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
        type=_column,
        metavar="ROLE=HEADER",
        help=tr("{roles}. FILE::HEADER names a column in one file only", roles=", ".join(ROLES)),
    )
    add(
        "--grade",
        action="append",
        default=[],
        type=_grade,
        metavar="LABEL=N",
        help=tr("1, 2, 3, 4 or uninspected. COLUMN::LABEL or FILE::LABEL holds only there"),
    )
    add(
        "--scale",
        action="append",
        default=[],
        type=lambda text: text.rpartition(WITHIN)[::2],
        metavar="NAME",
        help=tr(
            "a convention for another scale ({names}), or the edges of a 0–100 index, such as "
            "85/70/50. COLUMN::NAME or FILE::NAME holds only there",
            names=", ".join(PRESETS),
        ),
    )
    add("--matrix", choices=AXES, help=tr("for a file that is a confusion matrix of counts"))
    add("--skip-invalid", action="store_true", help=tr("go on without the invalid rows"))


def _number(text: str) -> float:
    if (number := as_number(text.removesuffix("%"))) is None:
        raise ArgumentTypeError(tr("“{value}” is not a number.", value=text))
    return number / (100 if text.endswith("%") else 1)


def _count(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 11 and int(text) < 2**32):
        raise ArgumentTypeError(
            tr("“{value}” is not a whole number from 0 to {most}.", value=text, most=2**32 - 1)
        )
    return int(text)


def _weights(text: str) -> tuple[float, ...]:
    weights = tuple(map(_number, text.split("/")))
    if len(weights) != 3 or not all(0 <= it <= MAX_COST for it in weights):
        raise ArgumentTypeError(tr("Give three weights of 0 or more, such as 1/3/10."))
    return weights


def _amount(text: str) -> float:
    from inspection_app.reading.amounts import as_amount

    try:
        return as_amount(text)
    except InputError as error:
        raise ArgumentTypeError(error.message) from None


def _day(text: str) -> str:
    try:
        return date.fromisoformat(text).isoformat()
    except ValueError:
        raise ArgumentTypeError(tr("Write the date as YYYY-MM-DD, such as 2026-03-31.")) from None


def _column(text: str) -> tuple[str, str]:
    role, equals, header = text.partition("=")
    if not equals:
        raise ArgumentTypeError(tr("Write it as ROLE=HEADER, such as true_grade=Survey."))
    return header, role.strip().lower()


def _survey(text: str) -> tuple[str, Path]:
    name, _, file = text.partition("=")
    if not (name.strip() and file):
        raise ArgumentTypeError(tr("Write it as NAME=FILE, such as 2022=bridges_2022.csv."))
    return name, Path(file).expanduser()


def _grade(text: str) -> tuple[str, int | None]:
    label, equals, grade = text.rpartition("=")
    grades = {"1": 1, "2": 2, "3": 3, "4": 4, "uninspected": None}
    if not equals or grade.strip() not in grades:
        raise ArgumentTypeError(tr("Write it as LABEL=N, where N is 1, 2, 3, 4 or uninspected."))
    return label, grades[grade.strip()]
