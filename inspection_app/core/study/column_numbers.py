"""Whether an extra column's texts are numbers, and which."""

import numpy as np

from inspection_app.core.arrays import Floats
from inspection_app.core.written_numbers import (
    DecimalMark,
    as_number,
    decimal_mark_of,
    without_currency,
)
from inspection_app.vocabulary import NO_NUMBER


def as_numbers(texts: list[str], decimal_mark: DecimalMark = "") -> Floats | None:
    """Return the texts as numbers, NaN for a blank. None if any is a word or a code.

    With no `decimal_mark`, "1,200" is 1200 unless another of the texts has a decimal comma.
    """
    marks: str = decimal_mark or "." + decimal_mark_of(it for it in texts if "," in it)
    numbers = np.full(len(texts), np.nan)
    for index, text in enumerate(texts):
        text = text.strip()
        if text.casefold() in NO_NUMBER:
            continue
        is_code = text[0] == "0" and text[1:2].isdigit()
        # Beside digits, three capitals are more often part of a code than a currency.
        bare = text if text[0].isalpha() else without_currency(text)
        if is_code or (number := as_number(bare, marks)) is None:
            return None
        numbers[index] = number
    return None if np.isinf(numbers).any() else numbers
