"""Which columns hold probabilities: by their names or, failing that, by their values."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from inspection_app.core.written_numbers import as_number
from inspection_app.reading import names
from inspection_app.reading.columns.header import header_as_written
from inspection_app.reading.values.scale import STANDARD_SCALE, Scale
from inspection_app.vocabulary import squeezed, tokens

# The first cells of each column, by its header.
Samples = Mapping[str, Sequence[str]]
_FEWEST = 3


@dataclass(frozen=True)
class ProbabilitySet:
    """Holds one model's probability columns."""

    # By header: the grade's index, and the label in its name.
    grades: dict[str, int] = field(default_factory=dict)
    labels: dict[str, str] = field(default_factory=dict)
    # Columns named like the others, for a number that is no grade: "p0".
    strays: dict[str, str] = field(default_factory=dict)
    # What the headers share, where the set was found by its values.
    stem: str | None = None

    @property
    def headers(self) -> list[str]:
        return [*self.grades, *self.strays]

    def add(self, header: str, label: str, grade: int | None) -> None:
        if grade is None:
            self.strays[header] = label
        else:
            self.grades[header], self.labels[header] = grade, label


def by_names(headers: Sequence[str], scale: Scale) -> ProbabilitySet:
    def search(readings: dict[str, list[str]]) -> ProbabilitySet:
        found = ProbabilitySet()
        for header, candidates in readings.items():
            for label in candidates:
                grade = scale.grade_in_header(label)
                if grade is not None or (label.isdigit() and len(label) == 1):
                    found.add(header, label, grade)
        # Beside columns named in words, "p0" is something else.
        if not any(map(str.isdigit, found.labels.values())) and len(found.strays) < 2:
            found.strays.clear()
        return found

    written = {header: header_as_written(header) for header in headers}
    prefixed = search({name: names.probability_labels(text) for name, text in written.items()})
    bare = search({name: [squeezed(text)] for name, text in written.items()})
    # A lone column named "I" or "emergency" is more likely an attribute.
    return bare if len(prefixed.grades) < len(bare.grades) > 1 else prefixed


def by_values(headers: Sequence[str], samples: Samples, scale: Scale) -> list[ProbabilitySet]:
    """Return sets of columns that share a stem, differ by grades' labels, and sum to 1."""
    by_stem: dict[tuple[str, int], ProbabilitySet] = {}
    for header in headers:
        for stem, label, place in _stems(header_as_written(header), scale):
            found = by_stem.setdefault((stem, place), ProbabilitySet(stem=stem))
            found.add(header, label, scale.grade_in_header(label))
    sets: list[ProbabilitySet] = []
    for found in [*by_stem.values(), *_wekas(headers, samples, scale)]:
        is_free = all({*found.headers}.isdisjoint(it.headers) for it in sets)
        if is_free and len(found.headers) >= _FEWEST and _sum_to_one(found.headers, samples):
            sets.append(found)
    return sets


def is_one_hot(found: ProbabilitySet, samples: Samples) -> bool:
    """Return whether the columns' first cells hold only 0 and 1.

    Such columns more often spell out a category, such as the true grade, than a prediction.
    """
    return all(it in (0, 1) for row in _rows(found.headers, samples) for it in row)


def holds_most_probable(header: str, found: ProbabilitySet, samples: Samples, scale: Scale) -> bool:
    """Return whether a column's first cells are always the most probable grade."""
    columns = [[*map(_probability, samples[it])] for it in found.grades]
    for label, *row in zip(samples[header], *columns, strict=True):
        best = max(it or 0 for it in row)
        likeliest = [it for it, p in zip(found.grades.values(), row, strict=True) if p == best]
        if best and scale.grade_of(label) not in likeliest:
            return False
    return True


def _stems(header: str, scale: Scale) -> Iterator[tuple[str, str, int]]:
    """Yield a header's stem, its longest label, and the words before that: -1 for all of them.

    It yields once for each place in the header at which a label begins.
    """
    words = tokens(header)[:20]
    ends = [(words[:at], words[at:]) for at in range(1, len(words))]
    inner = {
        first: [
            (words[:first] + words[at:], words[first:at]) for at in range(len(words) - 1, first, -1)
        ]
        for first in range(len(words) - 1)
    }
    for place, cuts in {-1: ends, **inner}.items():
        for stem, label in ((" ".join(stem), "".join(label)) for stem, label in cuts):
            if scale.grade_in_header(label) is not None or (label.isdigit() and len(label) == 1):
                yield stem, label, place
                break


def _wekas(headers: Sequence[str], samples: Samples, scale: Scale) -> Iterator[ProbabilitySet]:
    """Yield Weka's probability columns as a set, if the table has them.

    They have no names, so its labels give their order: "3:unfit" is the third.
    """
    if names.WEKA_DISTRIBUTION in headers:
        after = headers[headers.index(names.WEKA_DISTRIBUTION) + 1 :]
        columns = [names.WEKA_DISTRIBUTION, *takewhile(lambda it: not header_as_written(it), after)]
        cells = {*samples.get("actual", ()), *samples.get("predicted", ())}
        labels = {it.partition(":")[0]: it for it in cells if scale.grade_of(it) is not None}
        # Where every label seen stands in its usual place, an unseen one has to as well.
        if labels and all(STANDARD_SCALE.grade_of(it) is not None for it in cells):
            labels = {number: number for number in "1234"}
        found = ProbabilitySet(stem="")
        for number, header in enumerate(columns, 1):
            if label := labels.get(str(number)):
                found.add(header, label, scale.grade_of(label))
        yield found


def _sum_to_one(headers: list[str], samples: Samples) -> bool:
    totals = [sum(row) for row in _rows(headers, samples)]
    near = max(sum(abs(it / whole - 1) <= 0.03 for it in totals) for whole in (1, 100))
    return near > 0.8 * len(totals)


def _rows(headers: list[str], samples: Samples) -> list[list[float]]:
    rows = zip(*(samples[it] for it in headers), strict=True)
    return [[_probability(it) or 0 for it in row] for row in rows if any(row)]


def _probability(text: str) -> float | None:
    return as_number(text.strip("*%"))
