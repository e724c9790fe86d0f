"""A sum of money as it is typed into the window."""

import math

from inspection_app.core.settings import MAX_COST
from inspection_app.errors import InputError
from inspection_app.language import tr, whole
from inspection_app.reading.grid import as_amount


def typed_number(text: str) -> str:
    """Thousands may be typed the way that the window prints them."""
    return as_amount(text, comma_groups="," in whole(1000))


def typed_amount(text: str) -> float:
    number = typed_number(text)
    try:
        amount = float(number)
    except ValueError:
        amount = math.nan
    if not 0 <= amount <= MAX_COST:
        raise InputError(tr("“{value}” is not a cost. Type a number from 0 to 10¹⁵.", value=text))
    return amount
