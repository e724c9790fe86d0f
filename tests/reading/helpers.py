"""What the tests of reading share."""

import json
import shlex

import numpy as np
import pytest

from inspection_app import InputError, read_results
from tests.support import CASES

MISREAD = CASES / "misread"
MISREAD_CASES = json.loads((MISREAD / "expected.json").read_text(encoding="utf-8"))
NAMES = ["normal", "satisfactory", "unfit", "emergency"]
# What most of those cases hold.
CONFUSION = [[2, 3, 3, 2], [0, 4, 3, 3], [4, 2, 4, 0], [1, 1, 5, 3]]


def refusal(source, **options):
    with pytest.raises(InputError) as caught:
        read_results(source, **options)
    return str(caught.value)


def pairs(results, model=0):
    """Each object's true and predicted grade."""
    output = results.models[model]
    return list(zip((output.true + 1).tolist(), (output.predicted + 1).tolist(), strict=True))


def sure_of(grades):
    """Probabilities that favour these grades."""
    return 0.1 + 0.6 * np.eye(4)[np.asarray(grades) - 1]


def printed_options(errors):
    """Those that can be typed as they stand."""
    lines = errors.partition("Options that resolve this:")[2].splitlines()
    gaps = ("=N", "HEADER", "FILE", "EDGE", "--skip-invalid")
    return [shlex.split(it) for it in lines if it.strip() and not any(gap in it for gap in gaps)]
