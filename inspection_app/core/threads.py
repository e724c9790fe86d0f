"""Long arrays worked on by several cores. numpy releases the GIL while it computes."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from numpy.typing import NDArray

# Each thread holds its own working arrays, so more of them would cost memory for little.
THREADS = min(4, os.cpu_count() or 1)
# Objects at a time: small enough for the working arrays to stay in the processor's cache, and
# for a matrix product to start no threads of its own, which would fight ours.
_BLOCK = 16_000


def in_blocks(work: Callable[[slice], NDArray[Any]], size: int) -> NDArray[Any]:
    """What `work` gives for each block of the objects, joined."""
    if size <= _BLOCK:
        return work(slice(None))
    blocks = [slice(start, start + _BLOCK) for start in range(0, size, _BLOCK)]
    with ThreadPoolExecutor(THREADS) as pool:
        return np.concatenate([*pool.map(work, blocks)])


def in_text_blocks(texts: NDArray[Any]) -> Iterator[tuple[int, NDArray[Any]]]:
    """Each with its start. Work on texts holds Python's lock, which the window gets in between."""
    for start in range(0, len(texts), _BLOCK):
        yield start, texts[start : start + _BLOCK]
