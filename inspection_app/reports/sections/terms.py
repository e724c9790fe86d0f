"""Each term of art is defined under the block in which it first appears."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from inspection_app.content.blocks import Chart, Matrix, Prose, Table, Text, Tiles
from inspection_app.content.figures import FIGURES
from inspection_app.language import mark, tr
from inspection_app.reports.document import Item, Points, Section, flattened

# Page one defines its own words, and the metrics have their meanings in `FIGURES`.
_TERMS = {
    mark("Upper bound"): mark("The highest that a rate may truly be, at the stated confidence."),
    mark("Confidence interval"): mark(
        "The range in which a figure may truly lie, given that only so many objects were tested."
    ),
    mark("ROC curve"): mark(
        "The share of fit objects passed against the share of unfit ones passed, at every cut-off."
    ),
    mark("Cut-off"): mark("The probability, or score, that divides the objects in two."),
    mark("Balanced cut-off"): mark("The one with the largest Youden index."),
    mark("False positive"): mark("An object wrongly called positive."),
    mark("Positive"): mark(
        "One side of a yes-or-no question; the other is negative. In “fit or unfit” it is fit."
    ),
    mark("Tolerance"): mark("How far a metric may lie from the Youden index and be recommended."),
    mark("Resample"): mark("A set of the same size, drawn at random from the tested objects."),
    mark("Calibration"): mark("How well the model's probabilities match what inspectors found."),
    "TP": mark("True positives. Likewise FP is false positives, and TN and FN the negatives."),
    mark("DeLong's test"): mark("A test of whether two models differ in AUC by more than chance."),
    mark("McNemar's test"): mark(
        "A test of whether two models differ in misses by more than chance."
    ),
    mark("Holm"): mark("An adjustment for making several such tests at once."),
    "SHA-256": mark("A fingerprint of a file, which changes if the file does."),
}
# The brief is about fit or unfit alone, so its definitions need no further terms.
_IN_BRIEF = {
    mark("AUC"): mark("The chance that an unfit object is given a higher risk than a fit one."),
    mark("F1"): mark("How well the fit objects are picked out, from 0 (worst) to 1 (best)."),
}


def with_definitions(sections: Sequence[Section], is_brief: bool) -> list[Section]:
    # Where two share a name, the one for all four grades comes first in a report.
    meanings = {tr(it.name): tr(it.meaning) for it in FIGURES.values()}
    meanings |= {tr(term): tr(meaning) for term, meaning in _TERMS.items()}
    meanings |= {tr(term): tr(meaning) for term, meaning in _IN_BRIEF.items() if is_brief}
    waiting = {term: _pattern(term) for term in meanings}

    def defined(text: str) -> Iterator[Text]:
        """Yield the definition of each new term in the text, and of any term that it brings in."""
        places = ((it.search(text), term) for term, it in waiting.items())
        for _, term in sorted((found.start(), term) for found, term in places if found):
            if waiting.pop(term, None):
                yield Text(meanings[term], "note", opening=f"{term}.")
                yield from defined(meanings[term])

    def explained(items: Sequence[Item]) -> Iterator[Item]:
        for item in items:
            yield item
            if definitions := [*defined("\n".join(_texts(item)))]:
                yield Prose(definitions)

    return [
        replace(section, parts=[replace(it, items=[*explained(it.items)]) for it in section.parts])
        for section in sections
    ]


def _pattern(term: str) -> re.Pattern[str]:
    """Return a pattern that finds the term with any word endings, less what it adds in brackets."""
    name = re.sub(r" \(.*| J$", "", term)
    # A person's name is enough: it is the word with a capital past the first letter.
    person = re.search(r"\S*(?<=.)[A-ZА-ЯІЇЄ][a-zа-яіїє]\S*", name)
    words = [person[0]] if person else name.split()
    stems = (
        rf"{re.escape(it[: max(5, len(it) - 2)])}[\w-]{{0,5}}" if len(it) > 4 else re.escape(it)
        for it in words
    )
    return re.compile(rf"\b{' '.join(stems)}\b", re.NOFLAG if term.isupper() else re.IGNORECASE)


def _texts(item: Item) -> Iterator[str]:
    for block in flattened([item]):
        match block:
            case Prose() | Points():
                yield from (str(it) for it in block.paragraphs if it.tone != "equation")
            case Tiles():
                yield from (f"{it.label} {it.detail}" for it in block.tiles)
            case Table():
                yield from (block.title, *block.headers, block.note)
                yield from (cell for row in block.rows for cell in row if isinstance(cell, str))
            case Matrix():
                yield from (block.title, *(cell.name for row in block.cells for cell in row))
            case Chart(undefined=""):
                yield from (block.title, block.x.label, block.y.label, block.note)
                yield from (series.name for series in block.series)
