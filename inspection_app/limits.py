"""How much the program takes. Past a limit it refuses at once, and names the limit."""

from inspection_app.errors import InputError
from inspection_app.language import tr, whole

MAX_ROWS = 10_000_000
MAX_VISITS = 100_000
MAX_COLUMNS = 1_000
MAX_MODELS = 200
MAX_SURVEYS = 50
MAX_OUTLINES = 100_000
MAX_BYTES = 2_000_000_000


def check_rows(name: str, rows: int) -> None:
    if rows > MAX_ROWS:
        raise InputError(
            tr("{file} is past the limit of {limit} rows.", file=name, limit=whole(MAX_ROWS))
        )


def check_columns(name: str, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise InputError(
            tr("{file} is past the limit of {limit} columns.", file=name, limit=whole(MAX_COLUMNS))
        )


def check_models(name: str, models: int) -> None:
    if models > MAX_MODELS:
        raise InputError(
            tr("{file} is past the limit of {limit} models.", file=name, limit=whole(MAX_MODELS))
        )


def check_surveys(name: str, surveys: int) -> None:
    if surveys > MAX_SURVEYS:
        raise InputError(
            tr(
                "{file} is past the limit of {limit} surveys. A survey is a whole round of "
                "inspections: name it by its year, say, and not by each object's date.",
                file=name,
                limit=whole(MAX_SURVEYS),
            )
        )


def check_outlines(name: str, shapes: int) -> None:
    if shapes > MAX_OUTLINES:
        raise InputError(
            tr(
                "{file} is past the limit of {limit} outlines.",
                file=name,
                limit=whole(MAX_OUTLINES),
            )
        )


def check_bytes(name: str, size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(tr("{file} is past the limit of 2 GB, on disk or unpacked.", file=name))


def check_visits(file: str, rows: int) -> None:
    if rows > MAX_VISITS:
        raise InputError(
            tr(
                "{file} has more than {limit} rows, which is the most for field results.",
                file=file,
                limit=whole(MAX_VISITS),
            )
        )
