"""A delimited text file, or a pasted table."""

import csv
import hashlib
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any, BinaryIO, TextIO, cast

import charset_normalizer
import numpy as np
import pandas as pd
from pandas.api.types import union_categoricals

from inspection_app.errors import InputError
from inspection_app.language import tr
from inspection_app.reading import limits
from inspection_app.reading.options import ENCODINGS, ReadOptions
from inspection_app.reading.quotes import open_quote, refuse_swallowed_rows
from inspection_app.reading.table import (
    HEAD_ROWS,
    Head,
    Table,
    Wanted,
    as_labels,
    find_header,
    header_names,
    rows_above,
)

_SEPARATORS = "\t;|,"
_EXCEL_HINT = re.compile(r'\s*"?sep=(.)"?[,;\t ]*\n?', re.IGNORECASE)
_BLOCK = 1 << 20
# Few enough to stay in the processor's cache, and to report progress often.
_CELLS_AT_A_TIME = 250_000
Opener = Callable[[], BinaryIO]


def decoded(name: str, data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text of a file, and the encoding that it was read in."""
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff"), encoding
        except LookupError:
            cause = tr("“{encoding}” is not a known encoding.", encoding=encoding)
        except UnicodeError:
            raise _not_in(name, encoding) from None
    # At its usual threshold, valid UTF-8 that mixes alphabets, as "ІV" does, is ruled out as mess.
    elif matches := charset_normalizer.from_bytes(data, cp_isolation=[*ENCODINGS], threshold=10):
        best = min(matches, key=lambda match: "utf_8" not in match.could_be_from_charset)
        return str(best), best.encoding
    else:
        cause = tr("{file} is not a workbook, nor text in a known encoding.", file=name)
    raise InputError(cause, f"--encoding {'|'.join(ENCODINGS)}")


def _not_in(name: str, encoding: str) -> InputError:
    cause = tr("{file} is not text in {encoding}.", file=name, encoding=encoding)
    return InputError(cause, f"--encoding {'|'.join(ENCODINGS)}|utf_16_le")


def open_text(name: str, opener: Opener, encoding: str | None, options: ReadOptions) -> Table:
    digest, lines = _survey(name, opener)
    with opener() as file:
        encoding = decoded(name, file.read(), encoding)[1]

    @contextmanager
    def text() -> Iterator[TextIO]:
        with io.TextIOWrapper(opener(), encoding) as stream:
            try:
                yield stream
            except UnicodeError as error:  # "utf_16" needs a mark here that `decode` does without
                raise _not_in(name, encoding) from error

    with text() as stream:
        start = list(islice(iter(lambda: stream.readline(_BLOCK), ""), HEAD_ROWS))
    start[:1] = [line.removeprefix("\ufeff") for line in start[:1]]
    if any("\0" in line for line in start):
        raise InputError(
            tr("{file} is not a table of text, nor a workbook.", file=name), "--encoding utf_16_le"
        )
    hint = _EXCEL_HINT.fullmatch(start[0]) if start else None
    # Excel hides its "sep=" line, so that line has no row number.
    hidden = int(bool(hint))
    separator, head, ends, index = _layout(
        start[hidden:], hint[1] if hint else _SEPARATORS, options
    )
    cells, preview = head[index] if head else [], head[index + 1 :]
    skipped = hidden + ends[index] if head else 0
    # R's write.table gives its row names no header, not even an empty one.
    has_row_names = "".join(start[skipped : skipped + 1]).startswith(f'"1"{separator}')
    if has_row_names and all(len(row) == len(cells) + 1 for row in preview if row):
        cells = ["", *cells]
    header = header_names(name, cells)
    limits.check_rows(name, lines - skipped)

    def load(wanted: Wanted) -> pd.DataFrame:
        # One spare column shows a row with a cell too many; a wider row makes the parser say so.
        width = max(map(len, [header, *preview])) + 1
        while True:
            limits.check_columns(name, width - 1)
            try:
                with text() as stream:
                    for _ in range(skipped):
                        stream.readline()
                    body = _parse(stream, separator, width, len(header), preview, wanted)
                break
            except pd.errors.ParserError as error:
                width = _width_needed(name, error, index + 2, width)
        body.index += index + 2
        if len(body) < lines - skipped:
            refuse_swallowed_rows(name, body, separator, wanted)
        return body

    return Table(
        name=name,
        header=header,
        header_row=index + 1,
        preview=preview,
        load=load,
        rows_at_most=lines,
        notices=rows_above(name, head, index),
        sha256=digest,
        encoding=encoding,
        separator=separator,
    )


def _survey(name: str, opener: Opener) -> tuple[str, int]:
    """The file's SHA-256 and its number of lines, in little memory however large it is."""
    digest, feeds, returns, last = hashlib.sha256(), 0, 0, b""
    with opener() as file:
        while block := file.read(_BLOCK):
            digest.update(block)
            values = np.frombuffer(block, np.uint8)
            feeds += int(np.count_nonzero(values == ord("\n")))
            returns += 0 if feeds else int(np.count_nonzero(values == ord("\r")))
            last = block
            limits.check_rows(name, (feeds or returns) - 2 * HEAD_ROWS)
    trailing = last[len(last.rstrip(b"\r\n\0")) :].count(b"\n" if feeds else b"\r")
    return digest.hexdigest(), (feeds or returns) + 1 - trailing


def _layout(
    lines: list[str], separators: str, options: ReadOptions
) -> tuple[str, Head, list[int], int]:
    """The separator under which the header is best recognised or, failing that, rows are alike.

    Also the rows under it, the line on which each ends, and the header's index.
    """
    layouts = []
    for separator in [it for it in separators if any(it in line for line in lines)] or separators:
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        head, ends = [], []
        try:
            for row in reader:
                head.append(row)
                ends.append(reader.line_num)
        except csv.Error:
            pass  # an endless cell: the rows above it are enough to go by
        index, known = find_header(head, options)
        alike = max(Counter(len(row) for row in head if len(row) > 1).values(), default=0)
        layouts.append(((known, alike), (separator, head, ends, index)))
    return max(layouts, key=lambda layout: layout[0])[1]


def _parse(
    stream: TextIO, separator: str, width: int, named: int, preview: Head, wanted: Wanted
) -> pd.DataFrame:
    numbers = {*wanted.numbers, *range(named, width)}
    commas = any("," in "".join(row[at : at + 1]) for row in preview for at in wanted.numbers)
    parts: list[pd.DataFrame] = []
    empty_is_missing: dict[Any, list[str]] = {at: [""] for at in numbers}
    with pd.read_csv(
        stream,
        sep=separator,
        header=None,
        names=list(range(width)),
        # "category" is quicker, but would read a model's name "007" as 7.
        dtype={
            at: "category" if at in wanted.grades else object
            for at in range(width)
            if at not in numbers
        },
        decimal="," if commas and separator != "," else ".",
        keep_default_na=False,
        na_values=empty_is_missing,
        skip_blank_lines=False,
        skipinitialspace=True,
        low_memory=False,
        chunksize=max(5_000, _CELLS_AT_A_TIME // width),
    ) as reader:
        for part in reader:
            for at in wanted.labels:
                part[at] = (
                    _with_text_labels(part[at])
                    if at in wanted.grades
                    else as_labels(part[at].to_numpy(object))
                )
            wanted.watch(part)
            parts.append(part)
    if len(parts) <= 1:
        return parts[0] if parts else pd.DataFrame(columns=range(width))
    columns = {}
    for place in parts[0].columns:
        pieces = [part[place] for part in parts]
        if isinstance(pieces[0].dtype, pd.CategoricalDtype):
            columns[place] = pd.Series(union_categoricals(pieces))
        else:
            values = np.concatenate([piece.to_numpy() for piece in pieces])
            columns[place] = pd.Series(values, dtype=values.dtype, copy=False)
    return pd.DataFrame(columns, copy=False)


def _with_text_labels(grades: pd.Series) -> pd.Categorical:
    """As text again, where pandas has taken all of a part's labels for numbers."""
    labels = cast(pd.Categorical, grades.array)
    texts = pd.Index([*map(str, labels.categories)], dtype=object)
    return pd.Categorical.from_codes(labels.codes, texts, validate=False)


def _width_needed(name: str, error: Exception, first_row: int, width: int) -> int:
    if wide := re.search(r"saw (\d+)", str(error)):
        return max(int(wide[1]) + 1, min(2 * width, limits.MAX_COLUMNS + 1))
    if unclosed := re.search(r"EOF inside string starting at row (\d+)", str(error)):
        raise open_quote(name, first_row + int(unclosed[1])) from error
    raise InputError(
        tr("{file} cannot be read as a table: {cause}", file=name, cause=str(error).strip())
    ) from error
