"""The evaluation of all models, frozen: made from one survey's results and the settings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from inspection_app import refusals
from inspection_app.core.advice import Advice, advise
from inspection_app.core.decision.comparison import Comparison, compare_all
from inspection_app.core.decision.sampling import Sampling, Support, check_sampling
from inspection_app.core.decision.slices import check_groupable
from inspection_app.core.field.check import broken_promises, refuted_models
from inspection_app.core.metrics.measurement import Measurement, measure
from inspection_app.core.model_evaluation import ModelEvaluation, evaluate_model
from inspection_app.core.notices import Notice
from inspection_app.core.settings import Settings, Terms, column_and_value
from inspection_app.core.study.groups import having
from inspection_app.core.study.records import Decision
from inspection_app.core.study.results import ModelOutput, Results
from inspection_app.core.study.study import Study
from inspection_app.progress import Progress, stage, unwatched

_VALUES_OFFERED = 15


@dataclass(frozen=True, eq=False)
class Evaluation:
    results: Results
    settings: Settings
    sampling: Sampling
    models: tuple[ModelEvaluation, ...]
    comparisons: tuple[Comparison, ...]
    advice: Advice
    decision: Decision | None = None
    # With its surveys, plans and corrections. None where a script gave only results.
    study: Study | None = None

    @property
    def terms(self) -> Terms:
        return self.advice.model.terms

    def of(self, study: Study) -> Self:
        """Return the evaluation tied to a study with the same data, and perhaps other records."""
        return replace(self, study=study, decision=study.decision)

    def with_settings(self, settings: Settings, progress: Progress = unwatched) -> Self:
        """Return the same results under other settings, with nothing sorted again."""
        if settings == self.settings:
            return self
        measurements = [model.measurement for model in self.models]
        _check_columns(self.results, measurements, settings)
        models = _evaluate_models(measurements, settings, self.sampling, progress)
        return replace(self, settings=settings, models=models, advice=advise(models))

    def model(self, name: str) -> ModelEvaluation:
        for model in self.models:
            if model.name == name:
                return model
        raise refusals.no_such_model(name, (model.name for model in self.models))

    def comparison(self, one: str, other: str) -> Comparison:
        return next(pair for pair in self.comparisons if {pair.a, pair.b} == {one, other})

    @property
    def grouped_by(self) -> list[str]:
        """Return the settings' `by`, as the file spells those columns."""
        return list(
            dict.fromkeys(_spelled(it, self.results.models[0], "by") for it in self.settings.by)
        )

    @property
    def support(self) -> Support:
        return self.sampling.support(self.settings.selected)

    @property
    def hangs_on_selection(self) -> bool:
        """Return whether a verdict or a cut-off waits to be told how the objects were chosen."""
        if self.settings.selected != "unknown":
            return False
        limit = self.settings.max_miss_rate
        return any(
            model.safety.misses.verdict(limit) == "meets"
            or any(it.misses.verdict(limit) == "meets" for it in model.deferring_rules)
            or (model.measurement.curves and model.lone_cutoff.allowed_misses is not None)
            for model in self.models
        )

    @property
    def meeting(self) -> tuple[ModelEvaluation, ...]:
        return tuple(model for model in self.models if model.safety.verdict == "meets")

    @property
    def all_meet_limits(self) -> bool:
        """Return whether every model meets every limit set, and none has failed in the field."""
        return not refuted_models(self.study) and all(
            model.safety.verdict == "meets" and not model.meets_but_not_for_emergencies
            for model in self.models
        )

    @property
    def ranking(self) -> tuple[ModelEvaluation, ...]:
        return self.advice.ranking

    @property
    def candidates(self) -> tuple[ModelEvaluation, ...]:
        return self.advice.candidates

    @cached_property
    def notices(self) -> tuple[Notice, ...]:
        found = [*(it.notice for it in broken_promises(self.study)), *self.results.notices]
        if (
            len(plans := self.study.plans if self.study else []) > 1
            and plans[-2].stretch
            and plans[-2].seed != plans[-1].seed
        ):
            found.append(Notice("new_order"))
        if self.support == "withheld":
            suspects = self.sampling.look_chosen_by if self.settings.selected == "unknown" else ()
            found.append(Notice("selected_by_model", details={"models": ", ".join(suspects)}))
        if self.support == "unchecked" and self.hangs_on_selection:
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
    _check_columns(results, measurements, settings)
    models = _evaluate_models(measurements, settings, sampling, stage(progress, 0.9, 1))
    return Evaluation(results, settings, sampling, models, comparisons, advise(models))


def evaluate_study(study: Study, progress: Progress = unwatched) -> Evaluation:
    if study.latest and not study.can_be_evaluated:
        others = (it.name for it in study.graded_surveys if it.predictions and it.inspected.any())
        if study.survey.is_of_a_season:
            raise refusals.season_without_a_test(study.survey.name, others)
        raise refusals.survey_without_model(study.survey.name, others)
    return evaluate_results(study.results(), study.settings, progress).of(study)


def evaluate_if_possible(study: Study, progress: Progress = unwatched) -> Evaluation | None:
    """Evaluate the study, or return None if it has no model, or none with inspected grades."""
    return evaluate_study(study, progress) if study.can_be_evaluated else None


def _evaluate_models(
    measurements: Sequence[Measurement], settings: Settings, sampling: Sampling, progress: Progress
) -> tuple[ModelEvaluation, ...]:
    terms, models = settings.terms(sum(not it.output.is_last_times for it in measurements)), []
    for place, measurement in enumerate(measurements):
        progress(place / len(measurements))
        models.append(evaluate_model(measurement, settings, terms, sampling, place))
    return tuple(models)


def _check_columns(
    results: Results, measurements: Sequence[Measurement], settings: Settings
) -> None:
    """Raise for a mistyped column or value, which must not pass for a condition that is kept."""
    first = measurements[0]
    grouping = [(column, "by") for column in settings.by]
    grouping += [(settings.guarantee_by, "guarantee_by")] if settings.guarantee_by else []
    for column, setting in grouping:
        for measurement in measurements:
            check_groupable(measurement, _spelled(column, first.output, setting))
    for column, value in map(column_and_value, settings.always_inspect):
        name = _spelled(column, first.output, "always_inspect")
        everywhere = (
            first.output.stock.columns[name],
            *(it.output.column(name) for it in measurements),
            *(it[name] for it in results.columns_at_other_times if name in it),
        )
        if not any(having(values, value).any() for values in everywhere):
            raise refusals.no_such_value(name, value, first.groups(name).labels[:_VALUES_OFFERED])


def _spelled(column: str, output: ModelOutput, setting: str) -> str:
    name = output.spelled(column)
    if name is None:
        raise refusals.no_such_column(column, output.stock.columns, setting)
    return name
