"""A table's grades, columns and predictions set beside a study's: what is new, what conflicts.

Each function fills the study's gaps. A value that the study already has is changed only with
`replaces`, and is reported either way.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from inspection_app.core.arrays import Ints, Mask, Texts
from inspection_app.core.importing.alignment import ABSENT
from inspection_app.core.notices import Notice
from inspection_app.core.study.column import Column
from inspection_app.core.study.photos import with_album
from inspection_app.core.study.stock import Stock
from inspection_app.core.study.study import Study
from inspection_app.core.study.survey import Predictions, Survey, joined

# Far below any digit that a file holds, and above the error of reading it as a percentage.
_SAME_PROBABILITY = 1e-9
# In degrees: about 200 m, since one table may give a bridge's end and another its middle.
_SAME_PLACE = 0.002


@dataclass(frozen=True, eq=False)
class Difference:
    """Holds what is gained and what conflicts, for the grades, a column, places or a model."""

    subject: Literal["grades", "column", "place", "photo", "model"]
    name: str
    # How many objects gain a value that they lacked.
    gained: int
    # The objects whose values conflict, and those: grades, texts, or a model's predictions.
    conflicts: Ints
    ours: Ints | Texts | Predictions
    theirs: Ints | Texts | Predictions


def gain(subject: Literal["grades", "photo", "model"], name: str, objects: int) -> Difference:
    """Return the difference for what is all new, so that nothing can conflict."""
    none = np.empty(0, np.int32)
    return Difference(subject, name, objects, none, none, none)


def merge_grades(
    survey: Survey, table: Survey, source_row: Ints, replaces: bool
) -> tuple[Survey, Difference]:
    told = table.take(source_row)
    gaps = told.inspected & ~survey.inspected
    conflicts = told.inspected & survey.inspected & (told.grades != survey.grades)
    difference = Difference(
        "grades",
        "",
        int(gaps.sum()),
        np.flatnonzero(conflicts),
        survey.grades[conflicts],
        told.grades[conflicts],
    )
    taken = gaps | (conflicts & replaces)
    if taken.any():
        ours, theirs = (it.labels or Column.blank(len(taken)) for it in (survey, told))
        labels = ours.with_values(np.flatnonzero(taken), theirs.take(taken))
        survey = replace(survey, grades=np.where(taken, told.grades, survey.grades), labels=labels)
    return survey, difference


def merge_column(
    name: str, ours: Column | None, table: Column, source_row: Ints, replaces: bool
) -> tuple[Column, Difference]:
    ours, theirs = ours or Column.blank(len(source_row)), table.take_or_blank(source_row)
    gaps = theirs.filled & ~ours.filled
    conflicts = theirs.filled & ours.filled & ours.differs_from(theirs)
    values = (column.take(conflicts).values for column in (ours, theirs))
    difference = Difference("column", name, int(gaps.sum()), np.flatnonzero(conflicts), *values)
    taken = gaps | (conflicts & replaces)
    return ours.with_values(np.flatnonzero(taken), theirs.take(taken)), difference


def merge_places(
    stock: Stock, table: Stock, source_row: Ints, replaces: bool
) -> tuple[Stock, list[Difference]]:
    """Return the stock with the table's places, and their difference if the table has any."""
    if table.locations is None:
        return stock, []
    theirs = np.where(source_row == ABSENT, np.nan, table.locations[:, source_row])
    ours = np.full_like(theirs, np.nan) if stock.locations is None else stock.locations
    gaps = np.isnan(ours[0]) & ~np.isnan(theirs[0])
    conflicts = (np.abs(ours - theirs) > _SAME_PLACE).any(axis=0)
    values = (
        np.array([f"{north:.5f}, {east:.5f}" for east, north in it[:, conflicts].T], object)
        for it in (ours, theirs)
    )
    difference = Difference("place", "", int(gaps.sum()), np.flatnonzero(conflicts), *values)
    locations = np.where(gaps | (conflicts & replaces), theirs, ours)
    axes = stock.place_columns | table.place_columns
    return replace(stock, locations=locations, place_columns=axes), [difference]


def merge_albums(
    stock: Stock, table: Stock, source_row: Ints, survey: int
) -> tuple[Stock, list[Difference]]:
    """Return the stock with the table's photographs in that survey, and how many gain any."""
    albums, gained = stock.albums, np.zeros(stock.size, np.bool_)
    for album in reversed(table.albums):
        own = replace(album.take(source_row), survey=survey if album.column else None)
        known = [it for it in albums if it.source == own.source]
        if own.filled.any():
            albums = with_album(albums, own)
            gained |= albums[0].paths.values != (known[0].paths.values if known else "")
    if not gained.any():
        return stock, []
    return replace(stock, albums=albums), [gain("photo", "", int(gained.sum()))]


def merge_predictions(
    entries: Sequence[Predictions], theirs: Predictions, stock: Stock, replaces: bool
) -> tuple[list[Predictions], Difference]:
    """Return all of a survey's `entries` with `theirs` merged in, and the difference.

    `theirs` already points into the survey's stock.
    """
    own = [it for it in entries if it.model == theirs.model]
    ours = joined(own, stock) if own else theirs.take(np.empty(0, np.int32))
    row_of = np.full(stock.size, ABSENT)
    row_of[ours.objects] = np.arange(len(ours))
    gaps = row_of[theirs.objects] == ABSENT
    ours, rivals = ours.take(row_of[theirs.objects[~gaps]]), theirs.where(~gaps)
    conflicts = np.zeros(len(theirs), np.bool_)
    conflicts[~gaps] = differ = _differ(ours, rivals)

    is_replaced = np.zeros(stock.size, np.bool_)
    is_replaced[theirs.objects[conflicts]] = replaces
    kept = [it.where(~is_replaced[it.objects]) if it in own else it for it in entries]
    merged = [it for it in (*kept, theirs.where(gaps | (conflicts & replaces))) if len(it)]
    found = theirs.objects[conflicts], ours.where(differ), rivals.where(differ)
    return merged, Difference("model", theirs.model, int(gaps.sum()), *found)


def _differ(ours: Predictions, theirs: Predictions) -> Mask:
    """Return which predictions conflict.

    Probabilities or a score that the table lacks are no conflict. Those that only it has are one.
    """
    differ: Mask = ours.grades != theirs.grades
    if theirs.score_scale and theirs.score_scale.is_cut_here:
        differ[:] = False  # those are not the table's own grades
    if theirs.ranking == "grades":
        return differ
    if ours.ranking != theirs.ranking:
        return np.ones(len(ours), np.bool_)
    if ours.probabilities is None or theirs.probabilities is None:
        return np.asarray(differ | (ours.scores != theirs.scores))
    gaps = np.abs(ours.probabilities - theirs.probabilities)
    return differ | (gaps > _SAME_PROBABILITY).any(axis=0)


@dataclass(frozen=True, eq=False)
class Addition:
    """Holds the study with the table in it, and what that changes."""

    study: Study
    matched: int
    new: int
    differences: tuple[Difference, ...]
    # In a table of columns alone, the ids that the study does not know.
    unmatched_ids: tuple[str, ...] = ()
    # In a table with no predictions, the rows that only repeat an id.
    repeats: int = 0
    # The model that a table of one model was taken for.
    model: str | None = None
    # Its ids that were matched in another spelling.
    respelled: Notice | None = None

    @property
    def conflicts(self) -> int:
        return sum(len(it.conflicts) for it in self.differences)

    @property
    def gained_grades(self) -> int:
        return sum(it.gained for it in self.differences if it.subject == "grades")

    @property
    def regraded(self) -> int:
        """Return how many objects have two inspected grades, as they may in two surveys."""
        return sum(len(it.conflicts) for it in self.differences if it.subject == "grades")

    @property
    def rescores(self) -> bool:
        """Return whether a known model says otherwise, as a new version of it would."""
        return any(len(it.conflicts) for it in self.differences if it.subject == "model")

    @property
    def has_predictions(self) -> bool:
        return any(it.subject == "model" for it in self.differences)

    @property
    def changes_nothing(self) -> bool:
        return not (self.new or self.conflicts or any(it.gained for it in self.differences))
