"""Bring resources/translations/uk.po up to date with the source, and list what it lacks."""

import ast
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parents[1]
CATALOGUE = ROOT / "resources" / "translations" / "uk.po"
# How many of each function's first arguments are messages.
_MARKS = {"tr": 1, "mark": 1, "trn": 2, "trn_if_any": 2}
_HEADER = "# Ukrainian. Machine-made, and not yet reviewed by a native engineer."


def messages_in_source() -> Catalog:
    """Return the messages in the source, found by its syntax tree.

    On Python 3.11, Babel's own extractor does not see into f-strings.
    """
    found, package = Catalog(), ROOT / "inspection_app"
    for file in sorted(package.rglob("*.py")):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and (count := _MARKS.get(getattr(node.func, "id", ""))):
                texts = [it.value for it in node.args[:count] if isinstance(it, ast.Constant)]
                if texts:
                    place = file.relative_to(package).as_posix(), None
                    found.add(tuple(texts) if count > 1 else texts[0], locations=[place])
    return found


def translations() -> Catalog:
    with CATALOGUE.open("rb") as file:
        return read_po(file, locale="uk")


def untranslated(catalogue: Catalog) -> list[str]:
    return [
        str(message.id)
        for message in catalogue
        if message.id and not all(message.string if message.pluralizable else [message.string])
    ]


if __name__ == "__main__":
    catalogue = translations()
    catalogue.update(messages_in_source(), no_fuzzy_matching=True, update_creation_date=False)
    catalogue.header_comment = _HEADER
    with CATALOGUE.open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    print("\n".join(untranslated(catalogue)) or "Everything is translated.")
