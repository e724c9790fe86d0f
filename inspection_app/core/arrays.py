"""Array types, and the one rule for undefined values: NaN inside arrays, None outside."""

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]
Texts = NDArray[np.object_]
# Room for any place in a stock, below a share of 12 decimals, in 64 bits.
_PLACE_BITS = 24


def ratio(numerator: ArrayLike, denominator: ArrayLike) -> Floats:
    """Return the quotient, undefined where the denominator is zero."""
    below = np.asarray(denominator, dtype=np.float64)
    return np.asarray(numerator / np.where(below == 0, np.nan, below))


def defined(value: Any) -> float | None:
    """Return an array's number as a float, or None for NaN."""
    number = float(value)
    return None if math.isnan(number) else number


def share(part: float, total: float) -> float | None:
    return float(part / total) if total else None


def count_each(values: Ints, kinds: int) -> Ints:
    """Count the 0s, 1s, 2s and so on. For a few kinds, three times as quick as `bincount`."""
    return np.array([np.count_nonzero(values == kind) for kind in range(kinds)])


def highest_first(shares: Floats) -> Ints:
    """Return the order of shares from 1 down to 0, to 12 decimals. Ties keep their own order.

    Sorting each place packed under its share is several times as quick as a stable `argsort`.
    """
    keys = np.rint((1 - shares) * 1e12).astype(np.int64).view(np.uint64)
    keys <<= _PLACE_BITS
    keys |= np.arange(len(keys), dtype=np.uint64)
    keys.sort()
    keys &= 2**_PLACE_BITS - 1
    return keys.view(np.int64)


# Objects at a time: small enough for the working arrays to stay in the processor's cache, and
# for a matrix product to start no threads, which cost more than they save.
_BLOCK = 16_000


def in_blocks(work: Callable[[slice], NDArray[Any]], size: int) -> NDArray[Any]:
    """Return what `work` gives for each block of the objects, joined."""
    starts = range(0, max(size, 1), _BLOCK)
    return np.concatenate([work(slice(start, start + _BLOCK)) for start in starts])


def in_text_blocks(texts: NDArray[Any]) -> Iterator[tuple[int, NDArray[Any]]]:
    """Yield the texts in blocks, each with its start.

    Work on texts holds Python's lock, which the window gets in between.
    """
    for start in range(0, len(texts), _BLOCK):
        yield start, texts[start : start + _BLOCK]
