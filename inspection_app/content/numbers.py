"""Figures as people read them. An undefined one is a dash, never 0."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import TYPE_CHECKING, Literal

from inspection_app.core.metrics.thresholds import in_own_units
from inspection_app.language import localised, tr, whole

if TYPE_CHECKING:
    from inspection_app.core.decision.cells import Selection

Kind = Literal["count", "metric", "share", "amount", "cutoff", "p", "exact"]
DASH = "—"
_PERCENT = "\N{NO-BREAK SPACE}%"


@dataclass(frozen=True)
class Number:
    """Holds a figure with its value, so that a table can be sorted or put in a workbook."""

    value: float | None
    kind: Kind = "metric"
    interval: tuple[float, float] | None = None
    # Why it is undefined, where it is.
    reason: str = ""
    # It counts unfit objects passed as fit.
    danger: bool = False
    # The model and the objects that it counts, where a click can list them.
    objects: "tuple[str, Selection] | None" = None
    # A share that is read at a glance, and loses its decimal from 10 % up.
    rough: bool = False

    @property
    def text(self) -> str:
        return self._format(self.value)

    @property
    def in_full(self) -> str:
        """Return the figure with more digits, for a tooltip, or "" where rounding hid nothing."""
        if self.value is None or self.kind in ("count", "cutoff", "exact"):
            return ""
        if self.kind == "amount":
            full = plain(self.value)
        elif self.kind == "share":
            full = exact_percent(float(f"{self.value:.6g}"))
        else:
            full = localised(f"{self.value:.6g}")
        return "" if full == self.text else full

    @property
    def range(self) -> str:
        if self.interval is None:
            return ""
        low, high = (self._format(end) for end in self.interval)
        low = low.removesuffix(_PERCENT)
        # A dash beside another sign could not be read.
        if self.interval[0] < 0 or high.startswith(">"):
            return tr("{low} to {high}", low=low, high=high)
        return f"{low}–{high}"

    @property
    def why_undefined(self) -> str:
        if self.value is not None or not self.reason:
            return ""
        return tr("Undefined: {reason}.", reason=self.reason)

    def __str__(self) -> str:
        return f"{self.text} ({self.range})" if self.interval else self.text

    def _format(self, value: float | None) -> str:
        if self.rough and value is not None and abs(value) >= 0.1 and not 0.99 <= value <= 1:
            return _signed(f"{100 * value:,.0f}") + _PERCENT
        return _format(value, self.kind)


def count(value: int | None, *, danger: bool = False) -> Number:
    return Number(value, "count", danger=danger and bool(value))


def metric(value: float | None) -> str:
    if value is None:
        return DASH
    return _signed(f"{value:,.3f}" if abs(value) < 10 else f"{value:,.1f}")


def percent(value: float | None) -> str:
    """Return a share as a percentage, never rounded to none or to all unless it is so."""
    if value is None:
        return DASH
    if 0 < value < 0.0005 or 0.9995 <= value < 1:
        return localised("<0.1" if value < 0.5 else ">99.9") + _PERCENT
    return _signed(f"{100 * value:,.{0 if value in (0, 1) else 1}f}") + _PERCENT


def rough_percent(value: float) -> str:
    """Return a share in whole percents, for a sentence, unless that would read as none or all."""
    return (
        _signed(f"{100 * value:,.0f}") + _PERCENT
        if 0.01 <= value < 0.99 or value > 1.01
        else percent(value)
    )


def percent_beside(value: float | None, limit: float) -> str:
    """Return a percentage with digits enough not to read as the limit that it is held against."""
    if value is None:
        return DASH
    for digits in range(1, 8):
        if (shown := round(100 * value, digits)) != round(100 * limit, digits):
            return percent(value) if digits == 1 else plain(shown) + _PERCENT
    return percent(value)


def exact_percent(value: float) -> str:
    """Return a percentage with no more digits than it needs, for a setting or a tick."""
    return plain(100 * value) + _PERCENT


def plain(value: float) -> str:
    return _signed(f"{Decimal(f'{value:.12g}'):,f}")


def amount(value: float | None, unit: str = "") -> str:
    """Return a sum of money as text: from a million up, to three digits."""
    if value is None:
        return DASH
    if round(abs(value)) < 1e6:
        digits = f"{value:,.0f}" if abs(value) >= 100 else f"{Decimal(f'{value:.3g}'):f}"
        return _with_unit(_signed(digits), unit)
    rounded = float(Context(3, ROUND_HALF_UP).create_decimal(value))
    names = {1e12: tr("tn"), 1e9: tr("bn"), 1e6: tr("M")}
    size = next(size for size in names if abs(rounded) >= size)
    return _with_unit(_with_unit(plain(rounded / size), names[size]), unit)


def price(value: float, unit: str = "") -> str:
    """Return as text a sum of money that was typed in, which is never rounded."""
    return _with_unit(plain(value), unit)


def about(expected: float) -> str:
    """Return an expected count as text. A small one is never rounded to none."""
    if 0 < expected < 0.05:
        return localised("<0.1")
    return amount(round(float(expected), 0 if expected >= 10 else 1))


def cutoff(value: float | None, sign: int = 0) -> str:
    """Return a cut-off with every digit that it has: rounding would move objects across it.

    With a `sign`, as a `Point` has, it is in the units of the model's one score.
    """
    value = in_own_units(value, sign)
    return DASH if value is None else _signed(f"{Decimal(repr(float(value))).normalize():f}")


def p_value(value: float | None) -> str:
    if value is None:
        return DASH
    return localised("<0.001") if value < 0.001 else metric(value)


def _with_unit(digits: str, unit: str) -> str:
    return f"{digits}\N{NO-BREAK SPACE}{unit}" if unit else digits


def _signed(digits: str) -> str:
    rounded_to_zero = not digits.strip("-0.")
    return localised(digits.lstrip("-") if rounded_to_zero else digits.replace("-", "−"))


def _format(value: float | None, kind: Kind) -> str:
    if kind == "count":
        return DASH if value is None else whole(int(value))
    if kind == "exact":
        return DASH if value is None else plain(value)
    formats = {"metric": metric, "share": percent, "cutoff": cutoff, "p": p_value}
    return amount(value) if kind == "amount" else formats[kind](value)
