"""A cut-off in few digits, which still split the tested objects exactly as it does.

Plain rounding does not: 0.800000026822 printed as 0.8 passes every object that scores 0.8.
"""

from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from itertools import count

_USUAL_DIGITS = 6


def printable_cutoff(cutoff: float, next_score_below: float | None) -> float:
    """Round the cut-off down to six digits, or as many more as keep it above the next score."""
    exact = Decimal(repr(cutoff))
    rounded = (float(Context(digits, ROUND_FLOOR).plus(exact)) for digits in count(_USUAL_DIGITS))
    return next(it for it in rounded if next_score_below is None or it > next_score_below)


def risk_threshold(cutoff: float, next_score_below: float | None, is_chance: bool = True) -> float:
    """Return the shortest t for which "risk above t" is "score below the cut-off".

    A risk that `is_chance` is 1 minus the score, and any other is minus the score.
    """
    if not is_chance:
        return 0.0 - printable_cutoff(cutoff, next_score_below)
    last_passed = max(Decimal(0), 1 - Decimal(repr(cutoff)))
    if next_score_below is None:
        return float(last_passed)
    first_inspected = 1 - Decimal(repr(next_score_below))
    rounded = (last_passed.quantize(Decimal(10) ** -places, ROUND_CEILING) for places in count())
    # Probabilities may sum to a little over 1, and then no risk is below 0.
    return float(next(it for it in rounded if it < first_inspected or it == last_passed))


def in_own_units(cutoff: float | None, sign: int) -> float | None:
    """Return a cut-off, or a risk, as the model's own score would show it."""
    return 0.0 - cutoff if cutoff is not None and sign < 0 else cutoff
