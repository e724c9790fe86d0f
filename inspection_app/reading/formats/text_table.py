"""A delimited text file, or a pasted table."""

import hashlib
import io
import re
import warnings
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

import charset_normalizer
import pandas as pd

from inspection_app import limits
from inspection_app.core.notices import Notice
from inspection_app.core.written_numbers import decimal_mark_of
from inspection_app.errors import InputError
from inspection_app.language import shortened, tr
from inspection_app.reading.columns.header import (
    HEAD_ROWS,
    Head,
    find_header,
    header_names,
    rows_above,
)
from inspection_app.reading.file_options import FileOptions
from inspection_app.reading.formats.delimited import Split, split_rows
from inspection_app.reading.formats.quotes import check_quotes, with_double_quotes
from inspection_app.reading.formats.table import Table, Wanted, as_labels
from inspection_app.reading.options import ENCODINGS

_EXCEL_HINT = re.compile(r'\s*"?sep=(.)"?[,;\t ]*\n?', re.IGNORECASE)
_WEB_PAGE = re.compile(
    rb"(\xef\xbb\xbf)?\s*(<(\?xml|!doctype|html|head|meta|body|style|table|div)\b|mime-v)", re.I
)
_HEAD_BYTES = 1 << 21
# A word among the probabilities is reported with its row, so pandas need not warn of it.
warnings.filterwarnings("ignore", category=pd.errors.DtypeWarning, module=__name__)


def decoded(name: str, data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """Return a file's text and its encoding: the one given, or else UTF-8, or else a guess."""
    try:
        return data.decode(encoding or "utf_8").removeprefix("\ufeff"), encoding or "utf_8"
    except LookupError:
        cause = tr("“{encoding}” is not a known encoding.", encoding=encoding)
    except UnicodeError:
        if encoding:
            cause = tr("{file} is not text in {encoding}.", file=name, encoding=encoding)
        # In one chunk: samples would miss the few Cyrillic words in a table of numbers.
        elif guess := charset_normalizer.from_bytes(
            data, steps=1, chunk_size=len(data), threshold=10, cp_isolation=[*ENCODINGS]
        ).best():
            return str(guess), guess.encoding
        else:
            cause = tr("{file} is not a workbook, nor text in a known encoding.", file=name)
    raise InputError(cause, f"--encoding {'|'.join(ENCODINGS)}")


def open_text(source: Path | bytes, given_encoding: str | None, options: FileOptions) -> Table:
    name, data = options.name, source.read_bytes() if isinstance(source, Path) else source
    with ThreadPoolExecutor(1) as pool:  # hashing frees the GIL
        hashed = pool.submit(hashlib.sha256, data)
        text, encoding = decoded(name, data, given_encoding)
    digest = hashed.result().hexdigest()
    notices = () if given_encoding else _code_page_notice(options, text, encoding)
    has_lone_returns = "\r" in text and text.count("\r") != text.count("\r\n")
    # pandas reads a file from its path on several cores, so a tidy one is left where it is.
    if encoding != "utf_8" or has_lone_returns or text.endswith(("\n\n", "\n\r\n")):
        text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\n")
        source = data = text.encode(errors="replace")
    del text
    _check_is_table(name, data)

    start = io.BytesIO(data[: 2 * _HEAD_BYTES]).readlines(_HEAD_BYTES)[:HEAD_ROWS]
    lines = [*map(_as_line, start)]
    hint = _EXCEL_HINT.fullmatch(lines[0]) if lines else None
    # Excel hides its "sep=" line, so that line has no row number.
    hidden = int(bool(hint))
    split = split_rows(lines[hidden:], lambda it: _roles_named(it, options), hint and hint[1])
    head, found = split.rows, find_header(split.rows, options)
    cells, preview = head[found.index] if head else [], head[found.body :]
    if requoted := with_double_quotes(data, split.separator, cells):
        table = open_text(requoted, "utf_8", options)
        return replace(table, sha256=digest, encoding=encoding, notices=(*notices, *table.notices))
    skipped = hidden + split.ends[found.body - 1] if head else 0
    if _has_row_names(cells, preview, split.separator, "".join(lines[skipped : skipped + 1])):
        cells = head[found.index] = ["", *cells]
    header = header_names(name, cells)
    line_count = data.count(b"\n") + (not data.endswith(b"\n")) - skipped
    limits.check_rows(name, line_count)

    # Whether each row down to the header is one line.
    is_plain = skipped == hidden + found.body

    about_rows: list[Notice] = []

    def opened() -> BinaryIO:
        return source.open("rb") if isinstance(source, Path) else io.BytesIO(source)

    def load(wanted: Wanted) -> pd.DataFrame:
        def parsed(width: int) -> pd.DataFrame:
            limits.check_columns(name, width)
            if isinstance(source, Path) and is_plain and skipped == 1:
                return _parse(source, skipped, split.separator, width, len(header), preview, wanted)
            with opened() as file:
                file.seek(sum(map(len, start[:skipped])))
                return _parse(file, 0, split.separator, width, len(header), preview, wanted)

        body = None
        with suppress(pd.errors.ParserError):
            body = parsed(max(map(len, [header, *preview])))
        # Unless each line was one row, some row is too wide or has a cell of several lines.
        if body is None or len(body) < line_count or not is_plain:
            graded = [*(wanted.grades or wanted.numbers)]
            with opened() as file:
                rows = islice(map(_as_line, file), hidden, None)
                widest, about_rows[:] = check_quotes(
                    name, rows, split.separator, found.index, len(header), graded
                )
            try:
                body = parsed(max(widest, len(header))) if body is None else body
            except pd.errors.ParserError as error:
                cause = str(error).strip()
                raise InputError(
                    tr("{file} cannot be read as a table: {cause}", file=name, cause=cause)
                ) from error
        body.index += found.body + 1
        return body

    mark = decimal_mark_of(cell for row in preview[:50] for cell in row)
    return Table(
        name=name,
        header=header,
        header_row=found.index + 1,
        head=head,
        load=load,
        preview=preview,
        first_row=found.body + 1,
        target=found.target,
        notices=(*notices, *rows_above(name, head, found.index)),
        about_rows=about_rows,
        sha256=digest,
        encoding=encoding,
        separator=split.separator,
        decimal_mark=mark or ("." if split.separator in ", " else ""),
    )


def _as_line(line: bytes) -> str:
    return line.decode("utf_8_sig", "ignore").replace("\r\n", "\n")


def _code_page_notice(options: FileOptions, text: str, encoding: str) -> tuple[Notice, ...]:
    if encoding.startswith("utf") or not (letter := re.search(r"[^\0-\x7f]", text)):
        return ()
    around = text[max(0, letter.start() - 40) : letter.end() + 40]
    word = next(it for it in re.split(r'[ \t\r\n,;|"]', around) if not it.isascii())
    details = {
        "file": options.name,
        "encoding": encoding,
        "word": shortened(word, 40),
        "flag": "--truth-encoding" if options.purpose == "truth" else "--encoding",
    }
    return (Notice("code_page", details=details),)


def _check_is_table(name: str, data: bytes) -> None:
    if (zero := data.find(b"\0")) >= 0:
        raise InputError(
            tr(
                "{file} is damaged, or is not a table of text: line {line} holds zero bytes. Get "
                "a fresh copy.",
                file=name,
                line=data.count(b"\n", 0, zero) + 1,
            ),
            # UTF-16 without its mark has one in every Latin letter.
            *["--encoding utf_16_le"] * (b"\0\0\0" not in data),
        )
    if _WEB_PAGE.match(data):
        raise InputError(
            tr(
                "{file} is a web page or XML, whatever its name says. Open it in a spreadsheet "
                "and save it as .xlsx.",
                file=name,
            )
        )


def _roles_named(split: Split, options: FileOptions) -> int:
    found = find_header(split.rows, options)
    header = "".join(split.rows[found.index]) if split.rows else ""
    return -1 if split.separator == " " and set(header) & set("\t;|,") else found.roles


def _has_row_names(header: Sequence[str], rows: Head, separator: str, first_line: str) -> bool:
    """Return whether each row starts with a row name, as R's write.table writes them.

    R gives those no header, not even an empty one.
    """
    rows = [row for row in rows if row]
    if not rows or any(len(row) != len(header) + 1 for row in rows):
        return False
    is_as_in_r = separator == " " or first_line.startswith('"')
    has_last_column = any(row[-1] for row in rows) or first_line.startswith(f'"1"{separator}')
    return is_as_in_r and has_last_column and len({row[0] for row in rows}) == len(rows)


def _parse(
    source: Path | BinaryIO,
    skipped: int,
    separator: str,
    width: int,
    named: int,
    preview: Head,
    wanted: Wanted,
) -> pd.DataFrame:
    # pandas cuts the first row of each of its blocks short unasked: a spare column shows that.
    width += 1
    numbers = {*wanted.numbers, *range(named, width)}
    commas = any("," in "".join(row[at : at + 1]) for row in preview for at in wanted.numbers)
    empty_is_missing: dict[Any, list[str]] = {at: [""] for at in numbers}
    body = pd.read_csv(
        source,
        compression=None,
        skiprows=skipped,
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
    )
    for at in wanted.labels:
        if at in wanted.grades:
            body[at] = body[at].cat.rename_categories(str)
        else:
            body[at] = as_labels(body[at].to_numpy(object))
    return body
