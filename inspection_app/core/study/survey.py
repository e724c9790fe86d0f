"""One round of inspected grades, with the predictions that were made for it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from inspection_app.core.arrays import Floats, Ints, Mask
from inspection_app.core.notices import Notice
from inspection_app.core.settings import Selected
from inspection_app.core.study.baseline import Baseline
from inspection_app.core.study.column import Column, stacked
from inspection_app.core.study.source import Source
from inspection_app.core.study.stock import Stock

NOT_INSPECTED = -1
# The last two are a score, by what a higher one means.
Ranking = Literal["grades", "probabilities", "worse", "better"]


@dataclass(frozen=True)
class ScoreScale:
    """Says how to read a model's single score."""

    higher_is: Literal["worse", "better"] = "worse"
    # Between its grades, from normal to emergency. Empty where the file has the grades.
    edges: tuple[float, ...] = ()
    # The edges were set here, to give each grade as often as the inspectors did.
    is_cut_here: bool = False

    @property
    def sign(self) -> int:
        """Return the factor that makes a score a risk, which is higher for a worse object."""
        return 1 if self.higher_is == "worse" else -1


@dataclass(frozen=True, eq=False)
class Predictions:
    """Holds what one table says for one model, an array element for each of its rows."""

    model: str
    # Places in the stock.
    objects: Ints
    grades: Ints
    # Shape (4, objects), so that each grade's probabilities lie together in memory.
    probabilities: Floats | None = None
    # As a spreadsheet numbers them. None where only counts were given.
    rows: Ints | None = None
    # Those in which this model's rows say otherwise than the stock, such as a fold's number.
    columns: Mapping[str, Column] = field(default_factory=dict)
    # None for a model that came in a table.
    baseline: Baseline | None = None
    # In place of probabilities: one number for each object, as it was written.
    scores: Floats | None = None
    score_scale: ScoreScale | None = None
    # Where each object stands for its worst photograph or element: all of those rows.
    parts: "Parts | None" = None

    def __len__(self) -> int:
        return len(self.objects)

    @property
    def has_grades(self) -> bool:
        """Return False for a score with no edges yet, whose `grades` mean nothing."""
        scale = self.score_scale
        return not (scale and scale.is_cut_here and not scale.edges)

    @property
    def ranking(self) -> Ranking:
        """Return what puts its objects in order. Risks compare only under one ranking."""
        if self.score_scale:
            return self.score_scale.higher_is
        return "grades" if self.probabilities is None else "probabilities"

    @property
    def output(self) -> np.ndarray:
        """Return what the model gave, with a column for each object."""
        given = (self.scores, self.probabilities, self.grades)
        return np.atleast_2d(next(it for it in given if it is not None))

    def take(self, chosen: Ints) -> "Predictions":
        return Predictions(
            self.model,
            self.objects[chosen],
            self.grades[chosen],
            None if self.probabilities is None else self.probabilities.take(chosen, axis=1),
            None if self.rows is None else self.rows[chosen],
            {name: column.take(chosen) for name, column in self.columns.items()},
            self.baseline,
            None if self.scores is None else self.scores[chosen],
            self.score_scale,
            self.parts and self.parts.of(self.objects[chosen]),
        )

    def where(self, chosen: Mask) -> "Predictions":
        return self if chosen.all() else self.take(np.flatnonzero(chosen))

    def moved(self, places: Ints) -> "Predictions":
        """Return the predictions for another stock, in which this one's objects have `places`."""
        parts = self.parts and replace(self.parts, rows=self.parts.rows.moved(places))
        return replace(self, objects=places[self.objects], parts=parts)


@dataclass(frozen=True, eq=False)
class Parts:
    """Holds the photographs or elements of objects, each with its own grades."""

    # Their `objects` repeat.
    rows: Predictions
    true: Ints

    def of(self, objects: Ints) -> "Parts":
        own = np.flatnonzero(np.isin(self.rows.objects, objects))
        return Parts(self.rows.take(own), self.true[own])


@dataclass(frozen=True, eq=False, kw_only=True)
class Survey:
    name: str = ""
    # One for each object of the stock: a grade's index, or NOT_INSPECTED.
    grades: Ints
    # In a survey that closing a season made: all its grades, of which `grades` are only the fair
    # sample's. Both are worked out from the visits.
    found: Ints | None = None
    # Its season was for a part of the stock that is unlike the rest.
    is_of_a_part: bool = False
    # Those grades as they were written, such as "III". None where that is not known.
    labels: Column | None = None
    selected: Selected = "unknown"
    # A model has an entry for each table that it came in.
    predictions: tuple[Predictions, ...] = ()
    # The values at the time of this survey, of the columns that a later one changed.
    columns: Mapping[str, Column] = field(default_factory=dict)
    sources: tuple[Source, ...] = ()
    notices: tuple[Notice, ...] = ()
    # The command-line options that read the sources the same way again.
    options: tuple[str, ...] = ()

    @property
    def inspected(self) -> Mask:
        return np.asarray(self.grades != NOT_INSPECTED)

    @property
    def title(self) -> str:
        """Return its name or, until it has one, that of its first file."""
        return self.name or self.sources[0].name

    @property
    def is_of_a_season(self) -> bool:
        return self.found is not None

    @property
    def all_grades(self) -> Ints:
        """Return the grades that count in the stock's totals and changes."""
        return self.grades if self.found is None else self.found

    @property
    def covered(self) -> Mask:
        """Return which objects it inspected, or has a prediction for."""
        covered = self.inspected
        for predictions in self.predictions:
            covered[predictions.objects] = True
        return covered

    @property
    def models(self) -> list[str]:
        return list(dict.fromkeys(it.model for it in self.predictions))

    @property
    def baselines(self) -> dict[str, Baseline]:
        """Return the models that were built here, by name."""
        return {it.model: it.baseline for it in self.predictions if it.baseline}

    def all_columns(self, stock: Stock) -> dict[str, Column]:
        """Return the stock's columns, with the values that they had at the time of this survey."""
        return {**stock.columns, **self.columns}

    def take(self, places: Ints) -> "Survey":
        """Return the survey for a grown stock. An object at the place -1 is new and uninspected."""
        none = np.int8(NOT_INSPECTED)
        return replace(
            self,
            grades=np.append(self.grades, none)[places],
            found=None if self.found is None else np.append(self.found, none)[places],
            labels=self.labels and self.labels.take_or_blank(places),
            columns={name: it.take_or_blank(places) for name, it in self.columns.items()},
        )


def joined(parts: Sequence[Predictions], stock: Stock) -> Predictions:
    """Return a model's tables as one. It has probabilities, or a score, only if all do."""
    if len(parts) == 1:
        return parts[0]
    probabilities = [it.probabilities for it in parts if it.probabilities is not None]
    rows = [it.rows for it in parts if it.rows is not None]
    scores = [it.scores for it in parts if it.scores is not None and it.ranking == parts[0].ranking]
    details = [it.parts for it in parts if it.parts]
    return Predictions(
        parts[0].model,
        np.concatenate([it.objects for it in parts]),
        np.concatenate([it.grades for it in parts]),
        np.concatenate(probabilities, axis=1) if len(probabilities) == len(parts) else None,
        np.concatenate(rows) if len(rows) == len(parts) else None,
        {
            name: stacked([it.columns.get(name) or column.take(it.objects) for it in parts])
            for name, column in stock.columns.items()
            if any(name in it.columns for it in parts)
        },
        parts[0].baseline,
        np.concatenate(scores) if len(scores) == len(parts) else None,
        parts[0].score_scale if len(scores) == len(parts) else None,
        Parts(
            joined([it.rows for it in details], stock), np.concatenate([it.true for it in details])
        )
        if details
        else None,
    )


def most_probable(probabilities: Floats) -> Ints:
    """Return each object's most probable grade; a tie goes to the worse one."""
    normal, satisfactory, unfit, emergency = probabilities
    in_unfit_branch = np.maximum(unfit, emergency) >= np.maximum(normal, satisfactory)
    worse_of_branch = in_unfit_branch & (emergency >= unfit)
    worse_of_branch |= ~in_unfit_branch & (satisfactory >= normal)
    return np.asarray(2 * in_unfit_branch.view(np.int8) + worse_of_branch, np.int8)
