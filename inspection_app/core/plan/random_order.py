"""One fixed random order of the stock. Each season's fair sample is the next stretch of it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from inspection_app.core.arrays import Floats, Ints, Mask, in_blocks
from inspection_app.core.study.stock import Stock
from inspection_app.core.study.study import Study

# Numbers in the order are multiples of this, so that sums and differences of them are exact.
_STEP = 2.0**-52


@dataclass(frozen=True)
class Start:
    """Says where in the random order the open season's stretch begins."""

    seed: int
    at: float


def start_of(study: Study, asked_seed: int | None, first_seed: int) -> Start:
    """Return where the last season with field results ended, or the open one began.

    Another seed than the last plan's starts a new order.
    """
    plans = study.plans
    seed = asked_seed if asked_seed is not None else plans[-1].seed if plans else first_seed
    for season in reversed(study.seasons):
        if season.plans and (season is study.season or season.graded):
            last = season.plans[-1]
            if last.seed != seed or last.stretch is None:
                break
            return Start(seed, last.stretch[0 if season is study.season else 1])
    return Start(seed, 0.0)


def is_a_new_order(study: Study, seed: int) -> bool:
    """Return whether that seed would drop the order in which an earlier plan took its turn."""
    return bool(study.plans and study.plans[-1].stretch and study.plans[-1].seed != seed)


def random_numbers(stock: Stock, objects: Ints, seed: int, start: float = 0) -> Floats:
    """Return each object's number from 0 up to 1, counted round from `start`.

    Only its id and the seed decide it.
    """
    salt, sums = _mixed(np.array([seed], np.uint64)), stock.id_sums[objects]

    def numbers_of(block: slice) -> Floats:
        numbers = (_mixed(sums[block] + salt) >> np.uint64(12)) * _STEP - start
        return np.asarray(numbers + (numbers < 0))

    return in_blocks(numbers_of, len(objects))


@dataclass(frozen=True, eq=False)
class RandomOrder:
    """Holds a season's objects in the random order, as seen from where its stretch begins."""

    stock: Stock
    start: Start
    # All that the season is for, visited since or not.
    among: Mask

    @cached_property
    def ahead(self) -> Floats:
        """Return how far ahead each object of the stock is, from 0 up to 1. Others are at 2."""
        objects, ahead = np.flatnonzero(self.among), np.full(self.stock.size, 2.0)
        numbers = random_numbers(self.stock, objects, self.start.seed, self.start.at)
        ahead[objects] = numbers
        return ahead

    def first(self, objects: Ints, size: int) -> Ints:
        """Return the first so many of these objects, in order."""
        near = objects[(self.ahead < (2 * size + 50) / max(1, len(objects)))[objects]]
        objects = near if len(near) >= size else objects  # so as not to sort them all
        return np.asarray(objects[np.argsort(self.ahead[objects], kind="stable")[:size]])

    def length_to_hold(self, objects: Ints) -> float:
        return float(self.ahead[objects].max(initial=-_STEP)) + _STEP

    def within(self, length: float) -> Ints:
        return np.flatnonzero(self.ahead < length).astype(np.int32)

    def stretch(self, length: float) -> tuple[float, float]:
        return self.start.at, (self.start.at + length) % 1


def length_for(wait: int) -> float:
    """Return the shortest stretch of which so many go right round."""
    return -(-(2**52) // wait) * _STEP


def _mixed(keys: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """Return the keys scrambled by SplitMix64. Stored plans rely on it never changing."""
    keys = keys + np.uint64(0x9E3779B97F4A7C15)
    keys = (keys ^ keys >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    keys = (keys ^ keys >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return keys ^ keys >> np.uint64(31)
