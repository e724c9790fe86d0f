"""What a page is given to work from: the results, and what the user is looking at."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from inspection_app.core.settings import Settings

if TYPE_CHECKING:
    from inspection_app.content.study.filters import Filter
    from inspection_app.core.decision.cells import Selection
    from inspection_app.core.evaluation import Evaluation
    from inspection_app.core.field.to_do import Need
    from inspection_app.core.metrics.problem_evaluation import ProblemEvaluation
    from inspection_app.core.model_evaluation import ModelEvaluation
    from inspection_app.core.study.study import Study


@dataclass(frozen=True)
class Choices:
    """Holds what the user is looking at. None leaves the choice to the page."""

    model: str = ""
    problem: str = "fit_vs_unfit"
    selection: Selection | None = None
    column: str | None = None
    # Whose groups are looked at.
    rule: str | None = None
    rival: str | None = None
    # Of the lists on Objects, Plan and Field results.
    filters: tuple[Filter, ...] = ()
    plan_filters: tuple[Filter, ...] = ()
    field_filters: tuple[Filter, ...] = ()
    # Among the project's plans, the one that Field results checks. -1 is the last.
    plan: int = -1
    # Which of that season's objects its list is narrowed to.
    need: Need | None = None


@dataclass(frozen=True)
class View:
    """Holds all that a page's content depends on. It is frozen, so a worker can hold it."""

    evaluation: Evaluation
    choices: Choices

    @property
    def study(self) -> Study:
        assert self.evaluation.study is not None
        return self.evaluation.study

    @property
    def settings(self) -> Settings:
        return self.evaluation.settings

    @property
    def model(self) -> ModelEvaluation:
        return self.evaluation.model(self.choices.model)

    @property
    def problem(self) -> ProblemEvaluation:
        return next(
            it for key, it in self.model.problems.items() if key.key == self.choices.problem
        )


@dataclass(frozen=True)
class StudyView:
    """Holds what a page works from, if it has something to show even with no model to evaluate."""

    study: Study
    choices: Choices
    # None where there is no such model, as in a register.
    evaluated: View | None
