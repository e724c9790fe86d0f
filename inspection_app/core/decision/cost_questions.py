"""A whole cost table from the few prices that an engineer can name."""

from dataclasses import dataclass

from inspection_app.core.grades import EMERGENCY, SATISFACTORY, UNFIT
from inspection_app.core.settings import CostTable

# Restricting an emergency object lowers its risk, but does not end it. A convention.
RESTRICTED_EMERGENCY_SHARE = 1 / 8


@dataclass(frozen=True, kw_only=True)
class Prices:
    missed_unfit: float
    missed_emergency: float
    needless_restriction: float
    needless_closure: float


def cost_table_from(prices: Prices) -> CostTable:
    """Return the cost table. Mixing up grades 1 and 2 is free, since neither calls for action."""
    needless = (0, 0, prices.needless_restriction, prices.needless_closure)
    closed_and_not_restricted = max(0, prices.needless_closure - prices.needless_restriction)
    only_restricted = RESTRICTED_EMERGENCY_SHARE * prices.missed_emergency
    return (
        needless,
        needless,
        (prices.missed_unfit, prices.missed_unfit, 0, closed_and_not_restricted),
        (prices.missed_emergency, prices.missed_emergency, only_restricted, 0),
    )


def prices_in(costs: CostTable) -> Prices:
    return Prices(
        missed_unfit=costs[UNFIT][SATISFACTORY],
        missed_emergency=costs[EMERGENCY][SATISFACTORY],
        needless_restriction=costs[SATISFACTORY][UNFIT],
        needless_closure=costs[SATISFACTORY][EMERGENCY],
    )
