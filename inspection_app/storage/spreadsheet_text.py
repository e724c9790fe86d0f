"""Text on its way to a spreadsheet, by a CSV file or the clipboard."""

import re

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?([eE][+-]?\d+)?")


def as_spreadsheet_text(text: str) -> str:
    """Put an apostrophe before any text that a spreadsheet would run as a formula."""
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def csv_bytes(text: str) -> bytes:
    """Encode the text as UTF-8, with a byte-order mark only if it has letters beyond ASCII.

    Excel needs the mark to read those; scripts do better without.
    """
    return text.encode("utf-8" if text.isascii() else "utf-8-sig", errors="replace")
