"""Lines of text as rows of cells, under whichever separator suits them best."""

import csv
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

_SEPARATORS = "\t;|, "


@dataclass(frozen=True)
class Split:
    separator: str
    rows: list[list[str]]
    # How many lines have been read at the end of each row: a quoted cell may span several.
    ends: list[int]


def split_rows(
    lines: Sequence[str], merit: Callable[[Split], int], separator: str | None = None
) -> Split:
    """Split the lines by the separator with the most `merit`.

    Among equals, the one with the most rows of one length wins. `csv.Sniffer` will not do: a title
    or a decimal comma misleads it.
    """

    def rank(split: Split) -> tuple[int, float]:
        alike = max(Counter(len(it) for it in split.rows if len(it) > 1).values(), default=0)
        # Spaces stand in any text, so they part cells only where nothing else does.
        return merit(split), alike / 2 if split.separator == " " else alike

    present = [it for it in _SEPARATORS if any(it in line.strip(" ") for line in lines)]
    return max((_split(lines, it) for it in separator or present or ","), key=rank)


def _split(lines: Sequence[str], separator: str) -> Split:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows, ends = [], []
    with suppress(csv.Error):  # an endless cell: the rows above it are enough to go by
        for row in reader:
            rows.append(row)
            ends.append(reader.line_num)
    return Split(separator, rows, ends)
