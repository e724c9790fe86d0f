"""Long arrays worked on a block at a time."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

# Objects at a time: small enough for the working arrays to stay in the processor's cache, and
# for a matrix product to start no threads, which cost more than they save.
_BLOCK = 16_000


def in_blocks(work: Callable[[slice], NDArray[Any]], size: int) -> NDArray[Any]:
    """What `work` gives for each block of the objects, joined."""
    starts = range(0, max(size, 1), _BLOCK)
    return np.concatenate([work(slice(start, start + _BLOCK)) for start in starts])


def in_text_blocks(texts: NDArray[Any]) -> Iterator[tuple[int, NDArray[Any]]]:
    """Each with its start. Work on texts holds Python's lock, which the window gets in between."""
    for start in range(0, len(texts), _BLOCK):
        yield start, texts[start : start + _BLOCK]
