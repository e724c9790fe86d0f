"""All that a project holds. It is frozen: every change makes another, which shares its arrays."""

from dataclasses import dataclass, field, fields, replace
from functools import cached_property

import numpy as np

from inspection_app.core.arrays import Ints, Mask
from inspection_app.core.settings import Settings
from inspection_app.core.study.records import Correction, Decision
from inspection_app.core.study.report_fields import ReportFields
from inspection_app.core.study.results import Results, results_of
from inspection_app.core.study.season import Season
from inspection_app.core.study.stock import Stock
from inspection_app.core.study.survey import Survey


@dataclass(frozen=True, eq=False)
class Study:
    stock: Stock
    # Oldest first, and at least one.
    surveys: tuple[Survey, ...]
    # All but `selected`, which each survey answers for itself. `settings` puts the two together.
    shared_settings: Settings = field(default_factory=Settings)
    report: ReportFields = field(default_factory=ReportFields)
    # Oldest first. The last one is in force.
    decisions: tuple[Decision, ...] = ()
    corrections: tuple[Correction, ...] = ()
    # The place of the survey that is looked at, or None for the latest. It is not saved.
    viewed: int | None = None

    @property
    def current(self) -> int:
        """The place of the survey that results, settings and changes are about."""
        return self.latest if self.viewed is None else self.viewed

    @property
    def graded_surveys(self) -> tuple[Survey, ...]:
        return self.surveys[: self.latest + 1]

    @cached_property
    def latest(self) -> int:
        """The place of the latest survey that has inspected anything."""
        later = reversed(range(1, len(self.surveys)))
        return next((place for place in later if self.surveys[place].inspected.any()), 0)

    @property
    def survey(self) -> Survey:
        return self.surveys[self.current]

    @property
    def next_survey(self) -> Survey | None:
        """Predictions for a survey that has no grades yet. None while an older one is viewed."""
        return next(iter(self.surveys[self.latest + 1 :]), None) if self.viewed is None else None

    @property
    def can_be_evaluated(self) -> bool:
        """Whether a model has graded an inspected object. A register alone has none."""
        inspected = self.survey.inspected
        return any(inspected[it.objects].any() for it in self.survey.predictions)

    @property
    def decision(self) -> Decision | None:
        """The last one made on this survey, or else on the nearest before it."""
        return next(reversed(self._decisions_so_far), None)

    @property
    def earlier_decisions(self) -> list[Decision]:
        return self._decisions_so_far[:-1]

    @property
    def _decisions_so_far(self) -> list[Decision]:
        made = (it for it in self.decisions if self.viewed is None or it.survey <= self.viewed)
        return sorted(made, key=lambda it: it.survey)

    @property
    def settings(self) -> Settings:
        return replace(self.shared_settings, selected=self.survey.selected)

    def results(self) -> Results:
        """Of the current survey."""
        following = results_of(self.stock, self.next_survey) if self.next_survey else None
        results = results_of(self.stock, self.survey, following)
        at_other_times = (self.stock.columns, *(it.columns for it in self.surveys))
        return replace(results, columns_at_other_times=at_other_times)

    def place_of(self, name: str) -> int | None:
        """Of the graded survey with that name, in any letter case."""
        names = [it.name.casefold() for it in self.graded_surveys]
        return names.index(name.casefold()) if name.casefold() in names else None

    def viewing(self, place: int | None) -> "Study":
        viewed = None if place == self.latest else place
        return self if viewed == self.viewed else replace(self, viewed=viewed)

    def with_settings(self, settings: Settings) -> "Study":
        answered = self.with_survey(replace(self.survey, selected=settings.selected))
        return replace(answered, shared_settings=replace(settings, selected="unknown"))

    def with_survey(self, survey: Survey) -> "Study":
        """In place of the current one."""
        at = self.current
        return replace(self, surveys=(*self.surveys[:at], survey, *self.surveys[at + 1 :]))

    @property
    def season(self) -> Season:
        """The latest survey's, to which new plans and visits belong."""
        return self.surveys[-1].season

    @property
    def has_field_records(self) -> bool:
        return bool(self.corrections) or any(it.season.has_records for it in self.surveys)

    def with_season(self, season: Season, survey: int = -1) -> "Study":
        surveys = [*self.surveys]
        surveys[survey] = replace(surveys[survey], season=season)
        return replace(self, surveys=tuple(surveys))

    def name_of(self, place: int) -> str:
        """An object's id or, where it has none, its row in the file."""
        return self.stock.id_of(place) or str(self.rows[place])

    @cached_property
    def rows(self) -> Ints:
        """Each object's row in the first file that scored it, or else its number in the stock."""
        rows = np.arange(1, self.stock.size + 1, dtype=np.int32)
        for it in reversed([it for survey in self.surveys for it in survey.predictions]):
            if it.rows is not None:
                rows[it.objects] = it.rows
        return rows

    @property
    def simulated(self) -> bool:
        return any(it.simulated for survey in self.surveys for it in survey.sources)

    @property
    def ever_inspected(self) -> Mask:
        return np.asarray(np.logical_or.reduce([it.inspected for it in self.surveys]))

    def without_next_survey(self) -> "Study":
        return replace(self, surveys=self.graded_surveys)

    def has_data_of(self, other: "Study") -> bool:
        """Whether the two give the same results, so that nothing needs sorting again."""
        return (
            self.stock is other.stock
            and self.viewed == other.viewed
            and len(self.surveys) == len(other.surveys)
            and all(
                value is getattr(theirs, name)
                for ours, theirs in zip(self.surveys, other.surveys, strict=True)
                for name, value in vars(ours).items()
                if name not in ("selected", "season")
            )
        )

    def has_records_of(self, other: "Study") -> bool:
        """Whether the two differ in nothing but the report's fields."""
        names = (it.name for it in fields(self) if it.name != "report")
        return all(getattr(self, name) is getattr(other, name) for name in names)
