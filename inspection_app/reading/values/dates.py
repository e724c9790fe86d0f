"""A day as people write it on a sheet."""

import re
from datetime import date, datetime, timedelta
from functools import cache

from babel.dates import get_month_names
from dateutil import parser

_SPREADSHEET_EPOCH = date(1899, 12, 30)
# Two days that differ in every part, to tell which parts a text leaves out.
_FILLERS = (datetime(2001, 1, 1), datetime(2002, 3, 3))


def days_meant(text: str) -> set[date]:
    """No day, one, or the two that 03/04/2026 can mean. With points, the day comes first."""
    if re.fullmatch(r"[3-5]\d{4}", text):
        return {_SPREADSHEET_EPOCH + timedelta(int(text))}
    starts_with_year = bool(re.match(r"\d{4}", text))
    orders = [False] if starts_with_year else [True] if "." in text else [True, False]
    try:
        found = [
            [
                parser.parse(text, _words(), dayfirst=order, default=it, ignoretz=True)
                for it in _FILLERS
            ]
            for order in orders
        ]
    except (ValueError, OverflowError):
        return set()
    return {one.date() for one, other in found if one == other and one.year >= 1900}


@cache
def _words() -> parser.parserinfo:
    names = [
        get_month_names(width, context, language)
        for language in ("en", "uk", "ru")
        for width in ("wide", "abbreviated")
        for context in ("format", "stand-alone")
    ]

    class Words(parser.parserinfo):
        MONTHS = [tuple(it[month].rstrip(".") for it in names) for month in range(1, 13)]  # noqa: RUF012
        JUMP = [*parser.parserinfo.JUMP, "р", "року", "г"]  # noqa: RUF012

    return Words()
