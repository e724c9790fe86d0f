"""What the commands say beside their results."""

import sys
from collections.abc import Iterable

from inspection_app.reports.printable import without_controls


def say(sentences: Iterable[str]) -> None:
    for sentence in sentences:
        print(without_controls(sentence), file=sys.stderr)
