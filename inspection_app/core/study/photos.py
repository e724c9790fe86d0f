"""Links to the objects' photographs. A study holds no picture itself."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from os.path import commonprefix

import numpy as np

from inspection_app.core.arrays import Ints, Mask
from inspection_app.core.study.column import Column


@dataclass(frozen=True, eq=False)
class Album:
    """Holds the photographs that one column names, or that one folder has under objects' ids."""

    # The whole path from which the others lead.
    folder: str
    # For each object, its cells as they were written, a line for each.
    paths: Column
    # The header that named them. Empty where they were found by their ids.
    column: str = ""
    # The place of the survey whose table named them. None where they were found by their ids.
    survey: int | None = None

    @property
    def source(self) -> tuple[str, str, int | None]:
        return self.folder, self.column, self.survey

    @property
    def filled(self) -> Mask:
        return np.asarray((self.paths.texts != "")[self.paths.codes])

    @cached_property
    def shared_start(self) -> str:
        """Return the folders with which all its cells begin, such as "D:/survey/photos/"."""
        cells = [it.replace("\\", "/") for it in self.paths.texts.tolist() if it]
        start: str = commonprefix(cells).partition("\n")[0]  # noqa: RUF071
        return start[: start.rfind("/") + 1]

    def take(self, places: Ints) -> "Album":
        """Return the album of the objects at these places. The place -1 has no photograph."""
        return replace(self, paths=self.paths.take_or_blank(places))


def by_object(objects: Iterable[int], paths: Iterable[str], size: int) -> Column:
    """Return each object's paths, each once, given the object that each path belongs to."""
    lines = [""] * size
    for place, path in dict.fromkeys(zip(objects, map(str.strip, paths), strict=True)):
        if path:
            lines[place] += f"\n{path}" if lines[place] else path
    return Column.of(lines)


def with_album(albums: Sequence[Album], new: Album) -> tuple[Album, ...]:
    """Return the albums with the new one first. It takes in an earlier one of the same source."""
    same = [it for it in albums if it.source == new.source]
    for old in same:
        both = zip(new.paths.values.tolist(), old.paths.values.tolist(), strict=True)
        lines = (filter(None, dict.fromkeys("\n".join(it).split("\n"))) for it in both)
        new = replace(new, paths=Column.of([*map("\n".join, lines)]))
    others = tuple(it for it in albums if it not in same)
    return (new, *others) if new.filled.any() else others
