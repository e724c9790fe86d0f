"""The user's language: one gettext catalogue for the window, the messages and the reports."""

import gettext
import io
import locale
import os
from collections.abc import Iterable
from functools import cache

from inspection_app import resources

LANGUAGES = {"en": "English", "uk": "Українська"}
_SEPARATORS = {"en": {}, "uk": str.maketrans({",": "\N{NO-BREAK SPACE}", ".": ","})}

_current = "en"


def current_language() -> str:
    return _current


def set_language(code: str) -> None:
    global _current
    _current = code


def system_language() -> str:
    variables = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    # Windows sets none of those, and calls the locale "Ukrainian_Ukraine".
    name = next(filter(None, variables), None) or locale.getlocale()[0] or ""
    return "uk" if name.lower().startswith("uk") else "en"


def tr(message: str, /, **values: object) -> str:
    """Translate `message` and fill in its named placeholders."""
    return _catalogue(_current).gettext(message).format(**values)


def trn(singular: str, plural: str, n: int, /, **values: object) -> str:
    """Translate as `tr` does, in the plural form that `n` takes. `{n}` stands for the count."""
    return _catalogue(_current).ngettext(singular, plural, n).format(n=whole(n), **values)


def trn_if_any(singular: str, plural: str, n: int, /, **values: object) -> str:
    """Translate as `trn` does, but return an empty text where `n` is 0."""
    return trn(singular, plural, n, **values) if n else ""


def mark(message: str) -> str:
    """Put a constant in the catalogue. Pass it to `tr` where it is shown."""
    return message


def localised(number: str) -> str:
    """Give a number that was formatted the English way this language's separators."""
    return number.translate(_SEPARATORS[_current])


def whole(count: int) -> str:
    return localised(f"{count:,}")


def shortened(text: str, most: int = 60) -> str:
    """Fit a user's text on one line. The middle goes: names often differ only at the end."""
    line = " ".join(text.split())
    return line if len(line) <= most else f"{line[: most - most // 3 - 1]}…{line[-(most // 3) :]}"


def with_ellipsis(shown: Iterable[str], total: int) -> list[str]:
    """Return the items shown, and then "…" if they are fewer than `total`."""
    items = list(shown)
    return [*items, "…"] if total > len(items) else items


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    # Compiled in memory, so that there is no built file to go stale or missing.
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()
    with (resources.TRANSLATIONS / f"{code}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


def quoted(texts: list[str], most: int = 10) -> str:
    """Return the first few of a user's own texts in quotation marks, for a message."""
    shown = [f"“{shortened(text)}”" for text in texts[:most]]
    return ", ".join(with_ellipsis(shown, len(texts)))
