"""A sum of money as people write it: in the window, in an option, or in a cost table's file."""

import math

from inspection_app.core.settings import MAX_COST
from inspection_app.core.written_numbers import as_number, mark_in_doubt, without_currency
from inspection_app.errors import InputError
from inspection_app.language import tr, whole


def as_amount(text: str, *, in_window: bool = False) -> float:
    number = plain_amount(text, in_window=in_window)
    try:
        amount = float(number)
    except ValueError:
        amount = math.nan
    if not 0 <= amount <= MAX_COST:
        raise InputError(tr("“{value}” is not a cost. Type a number from 0 to 10¹⁵.", value=text))
    return amount


def plain_amount(text: str, *, in_window: bool = False, point_may_group: bool = False) -> str:
    """Return a sum with a decimal point and no other mark. What is no number comes back as it is.

    One that could be either of two, as "1,200", is refused. But `in_window`, thousands may be
    typed the way that the window prints them.
    """
    bare = without_currency(text)
    mark, ends_in_zeros = mark_in_doubt(bare), bare.endswith("000")
    comma_groups = in_window and "," in whole(1000)
    if (mark == "," and not comma_groups) or (mark == "." and (point_may_group or ends_in_zeros)):
        raise InputError(
            tr(
                "“{value}” could be read in two ways. For thousands write {thousands}; for a "
                "decimal fraction write {decimal}.",
                value=text,
                thousands=bare.replace(mark, ""),
                decimal=bare.removesuffix(f"{mark}000") if ends_in_zeros else f"{bare}0",
            )
        )
    number = as_number(bare, decimal_marks=".")
    return text if number is None else repr(number).removesuffix(".0")
