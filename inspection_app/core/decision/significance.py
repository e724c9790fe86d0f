"""Whether a finding could be chance, when several were looked for at once."""

from collections.abc import Sequence


def is_significant(p: float | None, confidence: float) -> bool:
    return p is not None and p <= 1 - confidence


def holm(p_values: Sequence[float | None]) -> list[float | None]:
    """Return the p-values after Holm's step-down adjustment over the tests that could be made."""
    made = sorted((p, index) for index, p in enumerate(p_values) if p is not None)
    adjusted: list[float | None] = [None] * len(p_values)
    highest = 0.0
    for rank, (p, index) in enumerate(made):
        adjusted[index] = highest = max(highest, min(1.0, p * (len(made) - rank)))
    return adjusted
