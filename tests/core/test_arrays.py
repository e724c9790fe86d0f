import numpy as np
import pytest

from inspection_app.core.arrays import in_blocks


@pytest.mark.parametrize("size", [0, 1, 16_000, 16_001, 200_000])
def test_blocks_are_joined_in_order(size):
    values = np.arange(size)
    assert np.array_equal(in_blocks(lambda block: 2 * values[block], size), 2 * values)
