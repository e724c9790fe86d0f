"""Numbers as people write them: "1 200,5", "1,200.5", "$12 000". The one place that reads them."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from typing import Literal

DecimalMark = Literal["", ".", ","]

_UNGROUPED = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+)?", re.ASCII)
_TWO_WAYS = re.compile(r"[+-]?[1-9]\d{0,2}([.,])\d{3}", re.ASCII)
_GROUPED = re.compile(r"[+-]?[\d.,]{1,25}", re.ASCII)
_SPACED_THOUSANDS = re.compile(r"(?<=\d)[\s'’](?=\d{3}(?!\d))")
_CURRENCY_NAME = re.compile(r"^(?:[A-Z]{3}|US(?=\$))|(?:[A-Z]{3}|грн\.?)$")
# A locale for each way of writing.
_LOCALES = {".": "en", ",": "de"}


def as_number(text: str, decimal_marks: str = ".,") -> float | None:
    """Return the text's number, or None. "1,200" is 1.2 with "," in `decimal_marks`, else 1200."""
    text = _compact(text)
    two_ways = _TWO_WAYS.fullmatch(text)
    if _UNGROUPED.fullmatch(text) and (not two_ways or two_ways[1] in decimal_marks):
        return float(text.replace(",", "."))
    if not _GROUPED.fullmatch(text):
        return None
    # Imported late: the window starts without it.
    from babel.numbers import NumberFormatError, parse_decimal

    for mark, locale in _LOCALES.items():
        if not (two_ways and two_ways[1] == mark):
            with suppress(NumberFormatError):
                return float(parse_decimal(text.removeprefix("+"), locale, strict=True))
    return None


def mark_in_doubt(text: str) -> str:
    """Return the mark in a number like "1,200", which may part thousands or decimals; else ""."""
    two_ways = _TWO_WAYS.fullmatch(_compact(text))
    return two_ways[1] if two_ways else ""


def decimal_mark_of(texts: Iterable[str]) -> DecimalMark:
    """Return the decimal mark of the numbers that leave no doubt. "" if none do, or they differ."""
    marks = set()
    for text in texts:
        last = max(".,", key=text.rfind)
        if last in text and not mark_in_doubt(text) and as_number(text) is not None:
            # A mark that stands twice parts thousands.
            marks.add(last if text.count(last) == 1 else ".,".replace(last, ""))
    return "." if marks == {"."} else "," if marks == {","} else ""


def without_currency(text: str) -> str:
    """Strip a currency's sign or name: "$12 000" and "12 000 UAH" both give "12 000"."""
    if text[:1].isdigit() and text[-1:].isdigit():
        return text
    signs = "".join(it for it in text if unicodedata.category(it) == "Sc")
    text = text.strip()
    if name := _CURRENCY_NAME.search(text):
        from babel.numbers import is_currency

        if len(name[0]) != 3 or not name[0].isascii() or is_currency(name[0]):
            text = text.replace(name[0], "")
    return text.strip().strip(signs).strip()


def _compact(text: str) -> str:
    return _SPACED_THOUSANDS.sub("", text.strip()).replace("−", "-")
