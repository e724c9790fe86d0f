"""What the engineer decides: limits, tolerance and costs."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from inspection_app.errors import InputError
from inspection_app.language import tr

CostTable = Sequence[Sequence[float]]

PLACEHOLDER_COSTS: CostTable = ((0, 1, 2, 4), (1, 0, 2, 4), (25, 20, 0, 2), (100, 80, 10, 0))
MAX_COST = 1e15
# In the order that breaks a tie.
CANDIDATES = ("f1", "nmcc", "mcc", "balanced_accuracy", "dor")
MAIN_CANDIDATES = CANDIDATES[:2]


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Everything besides the data that an evaluation depends on.

    `costs` has true grades in rows. `by` names extra columns to slice the results by.
    """

    tolerance: float = 0.15
    max_miss_rate: float = 0.05
    confidence: float = 0.95
    costs: CostTable = PLACEHOLDER_COSTS
    cost_unit: str = ""
    candidates: Sequence[str] = MAIN_CANDIDATES
    by: Sequence[str] = ()

    def __post_init__(self) -> None:
        if not 0 <= self.tolerance <= 1:
            raise InputError(tr("The tolerance must be from 0 to 1, such as 0.15."))
        if not 1e-9 <= self.max_miss_rate < 1:
            raise InputError(tr("The allowed miss rate must be between 0 and 1, such as 0.05."))
        if not 0.5 <= self.confidence < 1:
            raise InputError(tr("The confidence must be at least 0.5 and below 1, such as 0.95."))
        for name in ("tolerance", "max_miss_rate", "confidence"):
            object.__setattr__(self, name, float(getattr(self, name)))
        object.__setattr__(self, "costs", _checked_costs(self.costs))
        object.__setattr__(self, "candidates", _checked_candidates(self.candidates))
        columns = [self.by] if isinstance(self.by, str) else self.by
        object.__setattr__(self, "by", tuple(dict.fromkeys(columns)))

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
        return (
            not unfit_as_2
            <= min(unfit_as_1, emergency_as_2)
            <= max(unfit_as_1, emergency_as_2)
            <= emergency_as_1
        )


def checked_cost(value: str | float, true: int, assigned: int) -> float:
    """One cell of a cost table, or an error that names the cell."""
    try:
        cost = float(value)
    except (TypeError, ValueError):
        cost = math.nan
    if not 0 <= cost <= MAX_COST:
        raise InputError(
            tr(
                "The cost in row {row}, column {column} is “{value}”. It must be a number "
                "from 0 to 10¹⁵, and cannot be empty or negative.",
                row=true + 1,
                column=assigned + 1,
                value=value,
            )
        )
    return abs(cost)  # no -0.0


def _checked_costs(costs: CostTable) -> CostTable:
    costs = getattr(costs, "values", costs)  # a DataFrame would iterate over its headers
    try:
        shape = [len(row) for row in costs]
    except TypeError:
        shape = []
    if shape != [4] * 4:
        raise InputError(tr("A cost table has four rows of four numbers."))
    return tuple(
        tuple(checked_cost(value, true, assigned) for assigned, value in enumerate(row))
        for true, row in enumerate(costs)
    )


def _checked_candidates(candidates: Sequence[str]) -> tuple[str, ...]:
    listed = candidates.split(",") if isinstance(candidates, str) else candidates
    wanted = {name.strip().lower() for name in listed}
    if not wanted or not wanted <= set(CANDIDATES):
        raise InputError(
            tr(
                "“{given}” is not a list of candidate metrics. Choose from: {known}.",
                given=",".join(listed),
                known=", ".join(CANDIDATES),
            )
        )
    return tuple(name for name in CANDIDATES if name in wanted)
