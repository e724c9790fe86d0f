"""Text on its way to a spreadsheet, by a CSV file or the clipboard."""

import re

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?([eE][+-]?\d+)?")


def as_spreadsheet_text(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running the text as a formula."""
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def csv_bytes(text: str) -> bytes:
    """Excel needs the byte-order mark to read letters beyond ASCII; scripts do better without."""
    return text.encode("utf-8" if text.isascii() else "utf-8-sig", errors="replace")
