"""One survey as the evaluation needs it: each model's predictions beside the inspected grades.

These are views of a `Study`, made again after any change to it, and never stored.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from inspection_app.core.arrays import Floats, Ints, Mask, Texts
from inspection_app.core.notices import Notice
from inspection_app.core.study.baseline import Baseline, notices_about
from inspection_app.core.study.column import Column
from inspection_app.core.study.impossible import impossible_values
from inspection_app.core.study.known import LAST_GRADE
from inspection_app.core.study.source import Source
from inspection_app.core.study.stock import Stock
from inspection_app.core.study.survey import Predictions, Ranking, ScoreScale, Survey, joined

_IDS_NAMED = 6


@dataclass(frozen=True, eq=False)
class ModelOutput:
    """Holds one model's objects, an array element for each. Ids and columns stay in the stock."""

    predictions: Predictions
    true: Ints
    stock: Stock
    # For the whole stock, the true grades as if no unfit one had been lowered. None if none was.
    before_corrections: Ints | None = None
    # An earlier survey's predictions, beside newer ones: a yardstick, which cannot be chosen.
    is_last_times: bool = False

    def __len__(self) -> int:
        return len(self.true)

    @property
    def name(self) -> str:
        return self.predictions.model

    @property
    def objects(self) -> Ints:
        return self.predictions.objects

    @property
    def predicted(self) -> Ints:
        return self.predictions.grades

    @property
    def probabilities(self) -> Floats | None:
        return self.predictions.probabilities

    @property
    def score_scale(self) -> ScoreScale | None:
        return self.predictions.score_scale

    @property
    def ranking(self) -> Ranking:
        return self.predictions.ranking

    @property
    def is_cut_here(self) -> bool:
        """Return whether its grades were cut from its score here, and so are not its own."""
        return bool(self.score_scale and self.score_scale.is_cut_here)

    @property
    def rows(self) -> Ints | None:
        return self.predictions.rows

    @property
    def baseline(self) -> Baseline | None:
        return self.predictions.baseline

    @property
    def may_leak(self) -> bool:
        return bool(self.baseline and self.baseline.may_leak)

    @cached_property
    def has_ids(self) -> bool:
        ids = self.stock.ids
        return ids is not None and any(ids[place] for place in self.objects)

    @property
    def ids(self) -> Texts | None:
        return self.stock.ids[self.objects] if self.stock.ids is not None and self.has_ids else None

    @property
    def identities(self) -> Ints:
        return self.stock.identities(self.objects)

    @cached_property
    def repeated(self) -> Mask | None:
        """Return which rows have an id that stands more than once here. None if no row does."""
        if self.stock.namesakes is None:
            return None
        repeated: Mask = np.bincount(self.identities)[self.identities] > 1
        return repeated if repeated.any() else None

    @cached_property
    def extras(self) -> Mapping[str, Column]:
        shared = {name: column.take(self.objects) for name, column in self.stock.columns.items()}
        return {**shared, **self.predictions.columns}

    @property
    def told_columns(self) -> list[str]:
        """Return its columns' names, without the last grade if none of its objects has one."""
        extras = self.extras
        return [it for it in extras if it != LAST_GRADE or extras[it].filled.any()]

    def spelled(self, column: str) -> str | None:
        return self.stock.spelled(column)

    def column(self, name: str) -> Column:
        """Return that column for these objects, blank if their files have no such column."""
        known = self.spelled(name)
        return Column.blank(len(self)) if known is None else self.extras[known]

    def take(self, chosen: Ints) -> "ModelOutput":
        return replace(self, predictions=self.predictions.take(chosen), true=self.true[chosen])

    def label(self, index: int) -> str:
        """Return the object's id, or its row's number where it has none."""
        if self.stock.ids is not None and (own := self.stock.ids[self.objects[index]]):
            return str(own)
        return str(index + 1 if self.rows is None else self.rows[index])

    def labels(self) -> Texts:
        return np.array([*map(self.label, range(len(self)))], object)


@dataclass(frozen=True, eq=False)
class Results:
    # For each model, the objects that the survey inspected, and those that it did not.
    models: tuple[ModelOutput, ...]
    uninspected: tuple[ModelOutput, ...]
    survey: Survey
    notices: tuple[Notice, ...]
    # New predictions for a survey that has no grades yet.
    next_survey: "Results | None" = None
    # A condition holds for every survey, so it may name a value that only another one has.
    columns_at_other_times: tuple[Mapping[str, Column], ...] = ()

    @property
    def sources(self) -> tuple[Source, ...]:
        return self.survey.sources

    @property
    def with_next_survey(self) -> list["Results"]:
        return [self, self.next_survey] if self.next_survey else [self]

    @property
    def simulated(self) -> bool:
        return any(source.simulated for it in self.with_next_survey for source in it.sources)

    def uninspected_of(self, model: str) -> ModelOutput | None:
        return next((output for output in self.uninspected if output.name == model), None)

    def to_inspect(self, model: str) -> ModelOutput | None:
        """Return the model's newest predictions for objects that await inspection."""
        return (self.next_survey or self).uninspected_of(model)


def results_of(
    stock: Stock,
    survey: Survey,
    next_survey: Results | None = None,
    before_corrections: Ints | None = None,
    earlier: Sequence[Survey] = (),
) -> Results:
    stock = replace(stock, columns=survey.all_columns(stock))

    def outputs(among: Mask) -> tuple[ModelOutput, ...]:
        by_model: dict[str, list[Predictions]] = {}
        for predictions in survey.predictions:
            if part := predictions.where(among[predictions.objects]):
                by_model.setdefault(part.model, []).append(part)
        whole = (joined(parts, stock) for parts in by_model.values())
        return tuple(
            ModelOutput(it, survey.grades[it.objects], stock, before_corrections) for it in whole
        )

    models, uninspected = outputs(survey.inspected), outputs(~survey.inspected)
    old = [_repeats(it.predictions, earlier) for it in models]
    if not all(old):
        models = (*(replace(it, is_last_times=one) for it, one in zip(models, old, strict=True)),)
    notices = (*survey.notices, *_notices(models, uninspected), *impossible_values(stock))
    notices += tuple(notices_about(survey.baselines, survey.grades)) if models else ()
    return Results(models, uninspected, survey, notices, next_survey)


def _repeats(own: Predictions, earlier: Sequence[Survey]) -> bool:
    """Return whether these are an earlier survey's predictions, under a name like "M (2017)"."""
    for survey in earlier:
        for model in (it for it in survey.models if own.model.startswith(f"{it} (")):
            parts = (it for it in survey.predictions if it.model == model)
            same = [it.objects[_agreeing(it, own)] for it in parts if it.ranking == own.ranking]
            if same and np.isin(own.objects, np.concatenate(same)).all():
                return True
    return False


def _agreeing(one: Predictions, other: Predictions) -> Ints:
    """Return the rows of `one` whose objects `other` gives the very same output."""
    _, ours, theirs = np.intersect1d(one.objects, other.objects, return_indices=True)
    return np.asarray(ours[(one.output[:, ours] == other.output[:, theirs]).all(axis=0)])


def _notices(models: Sequence[ModelOutput], uninspected: Sequence[ModelOutput]) -> Iterator[Notice]:
    for output in models:
        if output.repeated is not None:
            _, first = np.unique(output.identities[output.repeated], return_index=True)
            rows = np.flatnonzero(output.repeated)[np.sort(first)[:_IDS_NAMED]]
            ids = "\n".join(map(output.label, rows))
            yield Notice("repeated_ids", len(first), {"model": output.name, "ids": ids})
    evaluated = {output.name for output in models}
    for output in uninspected:
        if models and output.name not in evaluated:
            yield Notice("model_uninspected", details={"model": output.name})
