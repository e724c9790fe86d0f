"""One fixed random order of the stock. Each audit is a stretch of it, so none is fished for."""

import zlib
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from inspection_app.core.arrays import Floats, Ints, in_blocks
from inspection_app.core.study.ids import as_lines
from inspection_app.core.study.stock import Stock
from inspection_app.core.study.study import Study

# Numbers in the order are multiples of this, so that sums and differences of them are exact.
_STEP = 2.0**-52


@dataclass(frozen=True)
class Start:
    """Says where in the random order the open season's audit begins."""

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


def random_numbers(stock: Stock, objects: Ints, seed: int) -> Floats:
    """Return each object's number from 0 up to 1, which only its id and the seed decide."""
    assert stock.ids is not None
    ids, salt = stock.ids, _mixed(np.array([seed], np.uint64))

    def numbers_of(block: slice) -> Floats:
        own = ids[objects[block]]
        texts = as_lines(own)[1:].encode(errors="surrogatepass").split(b"\n")
        sums = np.fromiter(map(zlib.crc32, texts), np.uint64, len(own))
        return np.asarray((_mixed(sums + salt) >> np.uint64(12)) * _STEP)

    return in_blocks(numbers_of, len(objects))


def draw_audit(study: Study, deferred: Ints, size: int, start: Start) -> tuple[Ints, float]:
    """Return the first deferred objects from the start, wrapping round, and where they end."""
    if not size:
        return deferred[:0], start.at
    deferred = np.sort(deferred)  # ids are fetched much faster in the stock's own order
    ahead = random_numbers(study.stock, deferred, start.seed) - start.at
    ahead += ahead < 0
    # An audit of project format 3 was drawn in another way, and is kept as far as it still fits.
    earlier = next((it for it in study.season.plans if it.stretch is None), None)
    turns = ahead
    if earlier and earlier.seed == start.seed and np.isin(deferred, earlier.deferred).all():
        turns = ahead + ~np.isin(deferred, earlier.audit)
    first = np.argpartition(turns, size - 1)[:size]
    first = first[np.argsort(turns[first])]
    return deferred[first], float(start.at + ahead[first[-1]] + _STEP) % 1


def _mixed(keys: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """Return the keys scrambled by SplitMix64. Stored plans rely on it never changing."""
    keys = keys + np.uint64(0x9E3779B97F4A7C15)
    keys = (keys ^ keys >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    keys = (keys ^ keys >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return keys ^ keys >> np.uint64(31)
