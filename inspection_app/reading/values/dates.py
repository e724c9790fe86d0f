"""Days as people write them on a sheet. A whole column is read in one order of day and month."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta
from functools import cache
from typing import Literal

from babel.dates import get_day_names, get_month_names

from inspection_app.vocabulary import TABLES

# "either": the text itself says which is the month, or it makes no difference.
Order = Literal["day_first", "month_first", "either"]
_ORDERS: tuple[Order, ...] = ("day_first", "month_first")
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_LANGUAGES = ("en", "uk", "ru")
_HALF_DAY = r"\s*[ap]\.?\s?m\.?"
_ZONE = r"\s*(?:z|utc?|gmt|[a-z]{1,3}[sd]t|[cew]et|msk)?(?:[+-]\d\d(?::?\d\d)?)?(?:\s*\(.*\))?"
_CLOCK = rf"\d\d?(?::\d\d(?::\d\d(?:\.\d+)?)?(?:{_HALF_DAY})?|{_HALF_DAY})"
# At the end or at the start, or as in 20260512T100000.
_TIME = re.compile(rf"(?:[\st]{_CLOCK}|(?<=\d)t\d{{4,6}}){_ZONE}$|^{_CLOCK}\s")
# "12-14.05" is two days of a month.
_MIXED = re.compile(r"\d([./–-])\d+(?!\1)[./–-]\d")
_MOST_LETTERS = 80


def read_days(texts: Iterable[str]) -> dict[str, str | None]:
    """Return each text as YYYY-MM-DD, or as it is if it can be read in two ways.

    It is None for a text that is no date, or that goes against the order of most of the others.
    With nothing to show the order, points mean that the day comes first.
    """
    readings = {text: _readings(text) for text in texts}
    shown = Counter(next(iter(it)) for it in readings.values() if len(it) == 1)
    orders = [it for it in _ORDERS if shown[it]]
    usual = max(orders, key=shown.__getitem__, default=None)

    def read(text: str, days: dict[Order, date]) -> str | None:
        order = usual or (_ORDERS[0] if re.search(r"\d\. ?\d\d?\. ?\d", text) else None)
        if len(days) > 1 and (order is None or len(orders) > 1):
            return text
        day = days.get("either") or days.get(order or "either")
        return day.isoformat() if day else None

    return {text: read(text, days) for text, days in readings.items()}


def _readings(text: str) -> dict[Order, date]:
    """Return the day that the text means in each order in which it means one."""
    if re.fullmatch(r"[3-5]\d{4}", text):
        return {"either": _SPREADSHEET_EPOCH + timedelta(int(text))}
    bare = _TIME.sub("", text.casefold()) if len(text) < _MOST_LETTERS else ""
    bare = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", bare)
    parts = [it for it in re.findall(r"[0-9]+|[^\W0-9_]+|[:?~+<>]", bare) if it not in _fillers()]
    if len(parts) != 3 or _MIXED.search(bare):
        return {}
    first, second, last = parts
    # Each as its year, month and day. "12-14 May" has no year, so a short one needs its place.
    written: dict[Order, tuple[str, str, str]] = {"either": (first, second, last)}
    if len(first) != 4 or not first.isdigit():
        written = {"day_first": (last, second, first), "month_first": (last, first, second)}
        if not first.isdigit() and len(last) != 4:
            return {}
    days = {order: day for order, it in written.items() if (day := _day(*it))}
    is_plain = not (first + second).isdigit() or (len(days) == 2 and len({*days.values()}) == 1)
    return {"either": min(days.values())} if is_plain and days else days


def _day(year: str, month: str, day: str) -> date | None:
    months = {
        number for name, number in _months().items() if len(month) > 2 and name.startswith(month)
    }
    with suppress(ValueError):
        (number,) = months or {int(month)}
        if len(year) == 2 or (len(year) == 4 and year >= "1900"):
            century = 0 if len(year) == 4 else 2000 if year < "69" else 1900
            return date(century + int(year), number, int(day))
    return None


@cache
def _months() -> dict[str, int]:
    return {
        name.casefold().rstrip("."): number
        for language in _LANGUAGES
        for width in ("wide", "abbreviated")
        for context in ("format", "stand-alone")
        for number, name in get_month_names(width, context, language).items()
    }


@cache
def _fillers() -> set[str]:
    days = (
        get_day_names(width, locale=it) for it in _LANGUAGES for width in ("wide", "abbreviated")
    )
    return {
        *TABLES["hints"]["beside_dates"],
        *(it.casefold() for own in days for it in own.values()),
    }
