"""Whether an extra column's texts are numbers, and which."""

import numpy as np

from inspection_app.core.arrays import Floats

# What people and programs write in a column of numbers where they have none.
_NO_NUMBER = {"", "-", "–", "—", "?", "na", "n/a", "nan", "null", "none", "unknown", "невідомо"}


def as_numbers(texts: list[str]) -> Floats | None:
    """The texts as numbers, NaN where one is left blank. None if any is a word or a code."""
    numbers = np.full(len(texts), np.nan)
    for index, text in enumerate(texts):
        plain = "".join(text.split()).replace(",", ".")
        if plain.casefold() in _NO_NUMBER:
            continue
        if "_" in plain or (plain[0] == "0" and plain[1:2].isdigit()):
            return None
        try:
            numbers[index] = float(plain)
        except ValueError:
            return None
    return None if np.isinf(numbers).any() else numbers
