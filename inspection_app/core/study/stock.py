"""The objects, each held once. Surveys and predictions point at them by their place here."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from inspection_app.core.arrays import Floats, Ints, Mask, Texts, in_blocks, in_text_blocks
from inspection_app.core.study.column import Column
from inspection_app.core.study.ground import Ground
from inspection_app.core.study.ids import as_lines
from inspection_app.core.study.photos import Album

NO_ID = -1


@dataclass(frozen=True, eq=False)
class Stock:
    """Holds the objects. A row with no id, or one that its model repeats, is its own object."""

    size: int
    # An object with no id has an empty one. None where no file had an id column.
    ids: Texts | None = None
    # For each object, the first one with its id. None where no id is repeated.
    namesakes: Ints | None = None
    # The latest values: an earlier survey keeps its own, where they differ.
    columns: Mapping[str, Column] = field(default_factory=dict)
    # The header of the ids, where they seem only to count rows and nobody has vouched for them.
    row_counter: str = ""
    # Shape (2, objects): longitude and latitude in WGS 84, NaN for an object that is on no map.
    locations: Floats | None = None
    # The newest first.
    albums: tuple[Album, ...] = ()
    # The columns that hold coordinates.
    place_columns: frozenset[str] = frozenset()

    @cached_property
    def ground(self) -> Ground | None:
        return None if self.locations is None else Ground.of(self.locations)

    @property
    def photo_columns(self) -> set[str]:
        return {it.column for it in self.albums if it.column}

    def take(self, places: Ints, ids: Texts | None = None) -> "Stock":
        """Return these objects, under those `ids` if any. At the place -1 stands a blank one."""
        if ids is None and self.ids is not None:
            ids = np.where(places < 0, "", self.ids[places])
        nowhere = np.full((2, 1), np.nan)
        return replace(
            self,
            size=len(places),
            ids=ids,
            namesakes=None,
            columns={name: it.take_or_blank(places) for name, it in self.columns.items()},
            locations=None
            if self.locations is None
            else np.hstack([self.locations, nowhere])[:, places],
            albums=tuple(it.take(places) for it in self.albums),
        )

    def with_namesakes(self) -> "Stock":
        """Return the stock with its repeated ids tied together, after its ids have changed."""
        return replace(
            self, namesakes=None if self.ids is None else namesakes_of(number_ids(self.ids))
        )

    @cached_property
    def lacks_id(self) -> Mask:
        if self.ids is None:
            return np.ones(self.size, np.bool_)
        return np.concatenate([block == "" for _, block in in_text_blocks(self.ids)])

    @cached_property
    def id_sums(self) -> NDArray[np.uint32]:
        """Return each id's CRC-32, from which its place in the random order is made."""
        ids = np.full(self.size, "", object) if self.ids is None else self.ids

        def sums_of(block: slice) -> NDArray[np.uint32]:
            texts = as_lines(ids[block])[1:].encode(errors="surrogatepass").split(b"\n")
            return np.fromiter(map(zlib.crc32, texts), np.uint32, len(ids[block]))

        return in_blocks(sums_of, self.size)

    def spelled(self, column: str) -> str | None:
        """Return a column's name as its file has it, in whatever letter case it is asked for."""
        alike = (name for name in self.columns if name.casefold() == column.casefold())
        return column if column in self.columns else next(alike, None)

    def id_of(self, place: int) -> str:
        return "" if self.ids is None else str(self.ids[place])

    def first_of(self, place: int) -> int:
        """Return the object that stands for all those with this one's id."""
        return int(place if self.namesakes is None else self.namesakes[place])

    def with_id_of(self, place: int) -> Ints:
        if self.namesakes is None:
            return np.array([place])
        return np.flatnonzero(self.namesakes == self.namesakes[place])

    @property
    def id_numbers(self) -> Ints:
        """Return a number for each object: the same for a shared id, and NO_ID with no id."""
        return np.where(self.lacks_id, NO_ID, self.identities(np.arange(self.size)))

    def identities(self, objects: Ints) -> Ints:
        """Return a number for each of these objects, the same for those that share an id."""
        return objects if self.namesakes is None else self.namesakes[objects]


def number_ids(ids: Texts) -> Ints:
    """Return a number for each id: the same for the same id, and NO_ID for an empty one."""
    numbers = Column.of(ids.tolist()).codes
    numbers[ids == ""] = NO_ID
    return numbers


def namesakes_of(id_numbers: Ints) -> Ints | None:
    if not (np.bincount(id_numbers + 1)[1:] > 1).any():
        return None
    _, first, which = np.unique(id_numbers, return_index=True, return_inverse=True)
    return np.where(id_numbers == NO_ID, np.arange(len(which)), first[which]).astype(np.int32)


def occurrences(numbers: Ints) -> Ints:
    """Return how often each number has already appeared: 7, 5, 7, 7 gives 0, 0, 1, 2."""
    order = np.argsort(numbers, kind="stable")
    ranked = numbers[order]
    before = np.empty(len(numbers), np.int64)
    before[order] = np.arange(len(numbers)) - np.searchsorted(ranked, ranked)
    return before
