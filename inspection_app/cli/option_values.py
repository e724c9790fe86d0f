"""An option's value from the text that was typed. Each refuses in words that argparse prints."""

from argparse import ArgumentTypeError
from datetime import date
from pathlib import Path

from inspection_app.core.settings import MAX_COST
from inspection_app.core.written_numbers import as_number
from inspection_app.errors import InputError
from inspection_app.language import tr
from inspection_app.reading.options import WITHIN
from inspection_app.reading.values.amounts import as_amount


def number(text: str) -> float:
    if (value := as_number(text.removesuffix("%"))) is None:
        raise ArgumentTypeError(tr("“{value}” is not a number.", value=text))
    return value / (100 if text.endswith("%") else 1)


def count(text: str, least: int = 0) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 11 and least <= int(text) < 2**32):
        said = {"value": text, "least": least, "most": 2**32 - 1}
        raise ArgumentTypeError(
            tr("“{value}” is not a whole number from {least} to {most}.", **said)
        )
    return int(text)


def positive(text: str) -> int:
    return count(text, 1)


def weights(text: str) -> tuple[float, ...]:
    found = tuple(map(number, text.split("/")))
    if len(found) != 3 or not all(0 <= it <= MAX_COST for it in found):
        raise ArgumentTypeError(tr("Give three weights of 0 or more, such as 1/3/10."))
    return found


def amount(text: str) -> float:
    try:
        return as_amount(text)
    except InputError as error:
        raise ArgumentTypeError(error.message) from None


def day(text: str) -> str:
    try:
        return date.fromisoformat(text).isoformat()
    except ValueError:
        raise ArgumentTypeError(tr("Write the date as YYYY-MM-DD, such as 2026-03-31.")) from None


def header_and_role(text: str) -> tuple[str, str]:
    role, equals, header = text.partition("=")
    if not equals:
        raise ArgumentTypeError(tr("Write it as ROLE=HEADER, such as true_grade=Survey."))
    return header, role.strip().lower()


def written_and_meant(text: str) -> tuple[str, str]:
    written, _, meant = map(str.strip, text.partition("="))
    if not (written and meant):
        raise ArgumentTypeError(tr("Write it as WRITTEN=MEANT, such as 12.1=12.10."))
    return written, meant


def survey_and_file(text: str) -> tuple[str, Path]:
    name, _, file = text.partition("=")
    if not (name.strip() and file):
        raise ArgumentTypeError(tr("Write it as NAME=FILE, such as 2022=bridges_2022.csv."))
    return name, Path(file).expanduser()


def label_and_grade(text: str) -> tuple[str, int | None]:
    label, equals, grade = text.rpartition("=")
    grades = {"1": 1, "2": 2, "3": 3, "4": 4, "uninspected": None}
    if not equals or grade.strip() not in grades:
        raise ArgumentTypeError(tr("Write it as LABEL=N, where N is 1, 2, 3, 4 or uninspected."))
    return label, grades[grade.strip()]


def place_and_scale(text: str) -> tuple[str, str]:
    place, _, scale = text.rpartition(WITHIN)
    return place, scale
