"""What the engineer decides: limits, tolerance and costs."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Literal, get_args

from inspection_app import refusals
from inspection_app.core.grades import SATISFACTORY, UNFIT

CostTable = Sequence[Sequence[float]]
Selected = Literal["fairly", "by-model", "unknown"]
SELECTED: tuple[Selected, ...] = get_args(Selected)

PLACEHOLDER_COSTS: CostTable = ((0, 1, 2, 4), (1, 0, 2, 4), (25, 20, 0, 2), (100, 80, 10, 0))
MAX_COST = 1e15
MOST_CHOSEN_AMONG = 10_000
# In the order that breaks a tie.
CANDIDATES = ("f1", "nmcc", "mcc", "balanced_accuracy", "dor")
MAIN_CANDIDATES = CANDIDATES[:2]


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Holds everything besides the data that an evaluation depends on.

    `costs` has true grades in rows. `by` names extra columns to slice the results by.
    `selected` says how the inspected objects were chosen.
    """

    tolerance: float = 0.15
    max_miss_rate: float = 0.05
    confidence: float = 0.95
    costs: CostTable = PLACEHOLDER_COSTS
    cost_unit: str = ""
    candidates: Sequence[str] = MAIN_CANDIDATES
    by: Sequence[str] = ()
    selected: Selected = "unknown"
    # None for the table's cost of grading a true 2 as 3.
    inspection_cost: float | None = None
    # How many models the advised one is chosen among. None for the number evaluated.
    chosen_among: int | None = None
    max_emergency_miss_rate: float | None = None
    # Each as "COLUMN=VALUE".
    always_inspect: Sequence[str] = ()
    guarantee_by: str | None = None

    def __post_init__(self) -> None:
        if not 0 <= self.tolerance <= 1:
            raise refusals.bad_tolerance()
        if not 1e-9 <= self.max_miss_rate < 1:
            raise refusals.bad_miss_rate()
        if not 0.5 <= self.confidence < 1:
            raise refusals.bad_confidence()
        if self.selected not in SELECTED:
            raise refusals.bad_selected(self.selected, SELECTED)
        for name in ("tolerance", "max_miss_rate", "confidence"):
            object.__setattr__(self, name, float(getattr(self, name)))
        object.__setattr__(self, "costs", _checked_costs(self.costs))
        object.__setattr__(self, "candidates", _checked_candidates(self.candidates))
        columns = [self.by] if isinstance(self.by, str) else self.by
        object.__setattr__(self, "by", tuple(dict.fromkeys(columns)))
        self._check_rules()

    def terms(self, models: int) -> "Terms":
        """Return the rules' terms for so many evaluated models, with the defaults filled in."""
        price = self.costs[SATISFACTORY][UNFIT]
        return Terms(
            max_miss_rate=self.max_miss_rate,
            max_emergency_miss_rate=self.max_emergency_miss_rate,
            confidence=self.confidence,
            chosen_among=self.chosen_among or models,
            costs=tuple(map(tuple, self.costs)),
            cost_unit=self.cost_unit,
            inspection_cost=price if self.inspection_cost is None else self.inspection_cost,
            always_inspect=tuple(map(column_and_value, self.always_inspect)),
            guarantee_by=self.guarantee_by,
            selected=self.selected,
        )

    @property
    def has_placeholder_costs(self) -> bool:
        return self.costs == PLACEHOLDER_COSTS

    @property
    def placeholders_kept(self) -> int:
        pairs = zip(chain(*self.costs), chain(*PLACEHOLDER_COSTS), strict=True)
        return sum(own == placeholder != 0 for own, placeholder in pairs)

    @property
    def graver_miss_costs_less(self) -> bool:
        (unfit_as_1, unfit_as_2, *_), (emergency_as_1, emergency_as_2, *_) = self.costs[2:]
        between = unfit_as_1, emergency_as_2
        return unfit_as_2 > min(between) or emergency_as_1 < max(between)

    def _check_rules(self) -> None:
        price, limit, among = self.inspection_cost, self.max_emergency_miss_rate, self.chosen_among
        if price is not None:
            if not 0 <= price <= MAX_COST:
                raise refusals.bad_inspection_cost()
            object.__setattr__(self, "inspection_cost", abs(float(price)))
        if limit is not None:
            if not 1e-9 <= limit < 1:
                raise refusals.bad_emergency_miss_rate()
            object.__setattr__(self, "max_emergency_miss_rate", float(limit))
        if among is not None:
            if not (1 <= among <= MOST_CHOSEN_AMONG and among == int(among)):
                raise refusals.bad_chosen_among(MOST_CHOSEN_AMONG)
            object.__setattr__(self, "chosen_among", int(among))
        always = self.always_inspect
        pairs = map(column_and_value, [always] if isinstance(always, str) else always)
        object.__setattr__(self, "always_inspect", tuple(dict.fromkeys(map(condition, pairs))))
        object.__setattr__(self, "guarantee_by", self.guarantee_by or None)


@dataclass(frozen=True, kw_only=True)
class Terms:
    """Holds all the settings that a rule depends on. A recorded decision keeps its own."""

    max_miss_rate: float
    max_emergency_miss_rate: float | None
    confidence: float
    chosen_among: int
    costs: tuple[tuple[float, ...], ...]
    cost_unit: str
    inspection_cost: float
    # Each a column and its value.
    always_inspect: tuple[tuple[str, str], ...]
    guarantee_by: str | None
    selected: Selected

    @property
    def prices_a_miss_below_an_inspection(self) -> bool:
        """Return whether every miss is priced below an inspection.

        That happens when the price of an inspection is in money, and the table is not yet.
        """
        misses = (cost for row in self.costs[UNFIT:] for cost in row[:UNFIT])
        return 0 < max(misses) < self.inspection_cost

    @property
    def alone(self) -> "Terms":
        """Return the terms for a model as if it were the only one, with no conditions."""
        return replace(
            self, always_inspect=(), guarantee_by=None, max_emergency_miss_rate=None, chosen_among=1
        )

    @property
    def confidence_each(self) -> float:
        """Return the confidence each model needs, raised as the best is partly the luckiest."""
        among = self.chosen_among
        return self.confidence if among == 1 else 1 - (1 - self.confidence) / among


def column_and_value(written: str) -> tuple[str, str]:
    """Split "COLUMN=VALUE" at its first sign. One that belongs to the column's name is doubled."""
    parts = re.fullmatch(r"((?:[^=]|==)+?)=(?!=)(.*)", str(written), re.DOTALL)
    if not (parts and parts[1].strip()):
        raise refusals.bad_condition(written)
    return parts[1].replace("==", "=").strip(), parts[2].strip()


def condition(pair: tuple[str, str]) -> str:
    column, value = pair
    # The space keeps a value's own sign from being read as a doubled one.
    sign = "= " if value.startswith("=") else "="
    return column.replace("=", "==") + sign + value


def checked_cost(value: str | float, true: int, assigned: int) -> float:
    """Return one cell of a cost table as a number, or raise an error that names the cell."""
    try:
        cost = float(value)
    except (TypeError, ValueError):
        cost = math.nan
    if not 0 <= cost <= MAX_COST:
        raise refusals.bad_cost(value, true, assigned)
    return abs(cost)  # no -0.0


def _checked_costs(costs: CostTable) -> CostTable:
    costs = getattr(costs, "values", costs)  # a DataFrame would iterate over its headers
    try:
        shape = [len(row) for row in costs]
    except TypeError:
        shape = []
    if shape != [4] * 4:
        raise refusals.bad_cost_table()
    return tuple(
        tuple(checked_cost(value, true, assigned) for assigned, value in enumerate(row))
        for true, row in enumerate(costs)
    )


def _checked_candidates(candidates: Sequence[str]) -> tuple[str, ...]:
    listed = candidates.split(",") if isinstance(candidates, str) else candidates
    wanted = {name.strip().lower() for name in listed}
    if not wanted or not wanted <= set(CANDIDATES):
        raise refusals.bad_candidates(listed, CANDIDATES)
    return tuple(name for name in CANDIDATES if name in wanted)
