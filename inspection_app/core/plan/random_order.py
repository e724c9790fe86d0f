"""One fixed random order of the stock. Each season's fair sample is the next stretch of it."""

import zlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from inspection_app.core.arrays import Floats, Ints, Mask, in_blocks
from inspection_app.core.study.ids import as_lines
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


def random_numbers(stock: Stock, objects: Ints, seed: int) -> Floats:
    """Return each object's number from 0 up to 1, which only its id and the seed decide."""
    ids = np.full(stock.size, "", object) if stock.ids is None else stock.ids
    salt = _mixed(np.array([seed], np.uint64))

    def numbers_of(block: slice) -> Floats:
        own = ids[objects[block]]
        texts = as_lines(own)[1:].encode(errors="surrogatepass").split(b"\n")
        sums = np.fromiter(map(zlib.crc32, texts), np.uint64, len(own))
        return np.asarray((_mixed(sums + salt) >> np.uint64(12)) * _STEP)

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
        numbers = random_numbers(self.stock, objects, self.start.seed) - self.start.at
        ahead[objects] = numbers + (numbers < 0)
        return ahead

    def first(self, objects: Ints, size: int) -> Ints:
        """Return the first so many of these objects, in order."""
        ahead = self.ahead[objects]
        first = np.argpartition(ahead, min(size, len(ahead) - 1))[:size] if len(ahead) else objects
        return np.asarray(objects[first[np.argsort(ahead[first], kind="stable")]])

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
