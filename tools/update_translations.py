"""Bring resources/translations/uk.po up to date with the source, and list what it lacks."""

from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parents[1]
CATALOGUE = ROOT / "resources" / "translations" / "uk.po"
_MARKS = {"tr": None, "mark": None, "trn": (1, 2)}
_HEADER = "# Ukrainian. Machine-made, and not yet reviewed by a native engineer."


def messages_in_source() -> Catalog:
    found = Catalog()
    for file, _, message, _, _ in extract_from_dir(ROOT / "inspection_app", keywords=_MARKS):
        # Without line numbers, which would change with every edit.
        found.add(message, locations=[(Path(file).as_posix(), None)])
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
