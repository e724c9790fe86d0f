"""Which survey came first, going by their names."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any

from inspection_app.core.written_numbers import as_number

_YEAR = r"(?<!\d)(?:19|20)\d\d(?!\d)"
_DATES = (
    *(f"%Y{it}%m{day}" for it in "-/." for day in ("", f"{it}%d")),
    *(f"%d{it}%m{it}{year}" for it in "-/." for year in ("%Y", "%y")),
    *(f"%m{it}%Y" for it in "-/."),
    *("%m/%d/%Y", "%m/%d/%y", "%Y-%m-%d %H:%M:%S", "%Y-%m-%dT%H:%M:%S", "%b %Y", "%B %Y"),
)


def in_order_of_time(names: Sequence[str]) -> list[str] | None:
    """Return the surveys' names oldest first, or None where the names do not say.

    They do not for "spring" and "autumn", or for 03/04/2020 and 04/03/2020.
    """
    if len(names) < 2:
        return [*names]
    for readings in (_as_dates(names), _as_numbers(names)):
        orders = {
            tuple(name for _, name in sorted(zip(keys, names, strict=True)))
            for keys in readings
            if len({*keys}) == len(names)
        }
        if orders:
            return [*orders.pop()] if len(orders) == 1 else None
    return None


def are_times(names: Sequence[str]) -> bool:
    return all(re.fullmatch(_YEAR, name) for name in names) or any(_as_dates(names))


def _as_dates(names: Sequence[str]) -> Iterator[list[Any]]:
    """Yield the names as dates, once for each way in which all of them can be read."""
    for form in _DATES:
        with suppress(ValueError):
            yield [datetime.strptime(name, form) for name in names]


def _as_numbers(names: Sequence[str]) -> Iterator[list[Any]]:
    """Yield numbers to sort the names by, if they have any.

    Plain numbers come first; then those in names that differ in nothing else, such as "Round 2" or
    "2020 Q3"; then years.
    """
    numbers = [as_number(name) for name in names]
    parts = [tuple(map(int, re.findall(r"\d{1,18}", name))) for name in names]
    is_uniform = len({re.sub(r"\d+", "#", name.casefold()) for name in names}) == 1
    if None not in numbers:
        yield numbers
    elif is_uniform and all(len(it) == 1 or (it and it[0] > 1900) for it in parts):
        yield parts
    elif all(years := [tuple(re.findall(_YEAR, name)) for name in names]):
        yield years
