"""The words that the program looks for in users' files, from resources/names.toml.

The core asks here about a word, so that it holds none of any language itself.
"""

import re
import tomllib
import unicodedata

from inspection_app import resources

TABLES = tomllib.loads(resources.NAMES.read_text(encoding="utf-8"))
# People mix the Cyrillic і with the Latin i, in Roman numerals and in Ukrainian words alike.
_LOOKALIKES = str.maketrans(
    {"і": "i", "ё": "е", "ʼ": "'", "ⅰ": "i", "ⅱ": "ii", "ⅲ": "iii", "ⅳ": "iv", "ⅴ": "v"}
)


def folded(text: str) -> str:
    """Return the text in lower case, with one spelling for the letters that people confuse."""
    # Not NFKC: a Cyrillic І read in the wrong code page is "²", which that would turn into 2.
    plain = unicodedata.normalize("NFC", text).casefold().translate(_LOOKALIKES)
    return plain.replace("−", "-").strip()


def squeezed(header: str) -> str:
    """Return a header without its letter case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", re.sub(r"(?<=\d)\.0+\b", "", folded(header)))


def tokens(header: str) -> list[str]:
    """Return a header's words and numbers: "rfProb_3" has "rf", "prob" and "3"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=\d)\.0+\b", " ", header)
    return re.findall(r"\d+|[^\W\d_]+", folded(spaced))


NO_NUMBER = frozenset(TABLES["hints"]["no_number"])
_LASTING, _ID_WORDS, _COUNT_WORDS, _NOT_OBJECTS = (
    {squeezed(it) for it in TABLES["ids"][kind]}
    for kind in ("lasting", "words", "count_words", "not_objects")
)
_CODES = {*map(folded, TABLES["hints"]["codes"])}
_RELATIVE = {*map(folded, TABLES["hints"]["relative"])}
_ID_NAMES = {
    squeezed(it) for kind in ("columns", "vague_columns") for it in TABLES[kind]["object_id"]
}


def is_lasting(header: str) -> bool:
    """Return whether the header names something that an object keeps, such as its town."""
    return squeezed(header).removesuffix("name") in _LASTING


def is_a_code(header: str) -> bool:
    """Return whether numbers under this header name something, and measure nothing."""
    words = [it for it in tokens(header) if not it.isdigit()]
    return bool(words) and words[-1] in _CODES


def possible_range(header: str) -> tuple[float, float] | None:
    """Return the least and the most that a column of this name can hold, where that is known."""
    words = set(tokens(header))
    for kind in TABLES["possible"]:
        if any(words >= set(tokens(it)) for it in kind["names"]) and not words & _RELATIVE:
            return kind["least"], kind["most"]
    return None


def is_like_an_id(header: str) -> bool:
    """Return whether the header may name the objects' numbers, as "Building no." does."""
    words = tokens(header.replace("№", " номер "))
    counts_things = len(words) > 1 and words[0] in _COUNT_WORDS
    is_named = squeezed(header) in _ID_NAMES or not _ID_WORDS.isdisjoint(words)
    return is_named and not counts_things and _NOT_OBJECTS.isdisjoint(words)


def added_name(model: str) -> str:
    """Return the name of a table's model where a baseline has its own. The JSON gives it too."""
    return f"{model} (added)"


def baseline_name(method: str) -> str:
    """Return the name of a baseline where a table's model has its own."""
    return f"{method} (baseline)"
