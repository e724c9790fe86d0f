"""Results and settings in, one frozen evaluation out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from inspection_app import refusals
from inspection_app.core.decision.comparison import Comparison, compare_all
from inspection_app.core.decision.sampling import Sampling, Support, check_sampling
from inspection_app.core.decision.slices import check_groupable
from inspection_app.core.metrics.measurement import Measurement, measure
from inspection_app.core.model_evaluation import ModelEvaluation, evaluate_model
from inspection_app.core.notices import Notice
from inspection_app.core.rate import Rate
from inspection_app.core.settings import Settings
from inspection_app.core.study.results import ModelOutput, Results
from inspection_app.core.study.study import Study
from inspection_app.progress import Progress, stage, unwatched


@dataclass(frozen=True, eq=False)
class Evaluation:
    results: Results
    settings: Settings
    sampling: Sampling
    models: tuple[ModelEvaluation, ...]
    comparisons: tuple[Comparison, ...]

    def with_settings(self, settings: Settings, progress: Progress = unwatched) -> Self:
        """The same results under other settings, with nothing sorted again."""
        measurements = [model.measurement for model in self.models]
        models = _evaluate_models(measurements, settings, self.sampling, progress)
        return replace(self, settings=settings, models=models)

    def model(self, name: str) -> ModelEvaluation:
        for model in self.models:
            if model.name == name:
                return model
        raise refusals.no_such_model(name, (model.name for model in self.models))

    def comparison(self, one: str, other: str) -> Comparison:
        return next(pair for pair in self.comparisons if {pair.a, pair.b} == {one, other})

    @property
    def grouped_by(self) -> list[str]:
        """The settings' `by`, as the file spells those columns."""
        return _spelled(self.settings.by, self.results.models[0])

    @property
    def support(self) -> Support:
        return self.sampling.support(self.settings.selected)

    @property
    def hangs_on_selection(self) -> bool:
        """Whether a verdict or a cut-off waits on being told how the objects were chosen."""
        if self.settings.selected != "unknown" or self.support == "sound":
            return False
        limit = self.settings.max_miss_rate
        return any(
            model.safety.misses.verdict(limit) == "meets"
            or (model.screening.allowed_misses is not None and model.measurement.curves)
            for model in self.models
        )

    @property
    def meeting(self) -> tuple[ModelEvaluation, ...]:
        return tuple(model for model in self.models if model.safety.verdict == "meets")

    @cached_property
    def prices(self) -> Mapping[ModelEvaluation, Rate | None]:
        """The fit objects that each model sends for inspection to keep the miss limit.

        Beside models with a screening cut-off, one that keeps the limit without it is priced too.
        """
        unaided = self.meeting if any(model.screening.point for model in self.models) else ()
        return {
            model: model.screening.price or (model.safety.fit_flagged if model in unaided else None)
            for model in self.models
        }

    @cached_property
    def ranking(self) -> tuple[ModelEvaluation, ...]:
        return tuple(sorted(self.models, key=self._standing))

    def place_of(self, model: ModelEvaluation) -> int:
        """From 1. Models that stand level share a place."""
        return 1 + sum(self._standing(other) < self._standing(model) for other in self.models)

    @property
    def leads_by_price(self) -> bool:
        """Whether it is the price that sets the first model above the second, and not the cost."""
        first, second = (self._standing(model)[:2] for model in self.ranking[:2])
        return first < second

    def _standing(self, model: ModelEvaluation) -> tuple[bool, float, float]:
        """Shares, not counts, since models may have graded different numbers of objects."""
        price = self.prices[model]
        share = price.value if price else None
        return share is None, share or 0, model.as_graded.per_object

    @cached_property
    def notices(self) -> tuple[Notice, ...]:
        found = [*self.results.notices]
        if self.support == "withheld":
            suspects = self.sampling.look_chosen_by if self.settings.selected == "unknown" else ()
            found.append(Notice("selected_by_model", details={"models": ", ".join(suspects)}))
        if self.support == "unchecked" and self.meeting:
            found.append(Notice("selection_unchecked"))
        for model in self.models:
            found += model.notices()
        if any(not pair.can_be_paired for pair in self.comparisons):
            found.append(Notice("pairs_need_ids"))
        if any(pair.can_be_paired and not pair.shares_all for pair in self.comparisons):
            found.append(Notice("partly_shared"))
        if self.settings.has_placeholder_costs:
            found.append(Notice("placeholder_costs"))
        return tuple(found)


def evaluate_results(
    results: Results, settings: Settings, progress: Progress = unwatched
) -> Evaluation:
    if not results.models:
        raise refusals.nothing_to_evaluate()
    measurements = measure(results.models, stage(progress, 0, 0.7))
    comparisons = compare_all(measurements, stage(progress, 0.7, 0.9))
    sampling = check_sampling(results)
    models = _evaluate_models(measurements, settings, sampling, stage(progress, 0.9, 1))
    return Evaluation(results, settings, sampling, models, comparisons)


def evaluate_study(study: Study, progress: Progress = unwatched) -> Evaluation:
    return evaluate_results(study.results(), study.settings, progress)


def _evaluate_models(
    measurements: Sequence[Measurement], settings: Settings, sampling: Sampling, progress: Progress
) -> tuple[ModelEvaluation, ...]:
    columns, models = _spelled(settings.by, measurements[0].output), []
    for place, measurement in enumerate(measurements):
        progress(place / len(measurements))
        for column in columns:
            check_groupable(measurement, column)
        models.append(evaluate_model(measurement, settings, sampling, place))
    return tuple(models)


def _spelled(columns: Sequence[str], output: ModelOutput) -> list[str]:
    known = output.stock.columns
    by_folded = {name.casefold(): name for name in known}
    spelled = [it if it in known else by_folded.get(it.casefold(), it) for it in columns]
    if unknown := [name for name in spelled if name not in known]:
        raise refusals.no_such_column(unknown[0], known)
    return list(dict.fromkeys(spelled))
