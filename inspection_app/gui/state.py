"""The window's one state. Pages and bars listen to it, and never to each other."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from PySide6.QtCore import QObject, Signal

from inspection_app.core.settings import Settings
from inspection_app.gui.jobs import BRIEFLY, Job
from inspection_app.storage.report_fields import ReportFields

if TYPE_CHECKING:
    from inspection_app.core.evaluation import Evaluation, ModelEvaluation, ProblemEvaluation
    from inspection_app.core.results import Results
    from inspection_app.core.selection import Selection
    from inspection_app.storage.project import Project

MatrixMode = Literal["counts", "shares", "cost"]


@dataclass(frozen=True)
class Choices:
    """What the user is looking at. None leaves the choice to the page."""

    model: str = ""
    problem: str = "fit_vs_unfit"
    selection: Selection | None = None
    column: str | None = None
    worst_at_cutoff: bool = False
    rival: str | None = None


@dataclass(frozen=True)
class View:
    """All that a page's content depends on. It is frozen, so a worker can hold it."""

    evaluation: Evaluation
    choices: Choices
    awaiting: Results | None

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


class State(QObject):
    # Other results have replaced the ones that were open.
    opened = Signal()
    changed = Signal()
    matrix_mode_changed = Signal()
    unsaved_changed = Signal()
    # A page or a part of one, as "cost/screening"; or a menu's command, as "command/open".
    requested = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.evaluation: Evaluation | None = None
        self.settings = Settings()
        self.choices = Choices()
        self.matrix_mode: MatrixMode = "counts"
        self.report = ReportFields()
        self.awaiting: Results | None = None
        # The files that were read, which nothing may overwrite.
        self.inputs: tuple[Path, ...] = ()
        self.project_path: Path | None = None
        self.edits = self._saved_edits = 0
        self._reassessment = Job(self)

    @property
    def view(self) -> View | None:
        """None while the evaluation lags behind the settings: its numbers would be stale."""
        if self.evaluation is None or self.evaluation.settings != self.settings:
            return None
        return View(self.evaluation, self.choices, self.awaiting)

    @property
    def is_unsaved(self) -> bool:
        return self.evaluation is not None and self.edits != self._saved_edits

    def project(self) -> Project:
        from inspection_app.storage.project import Project

        assert self.evaluation is not None
        return Project(self.evaluation.results, self.settings, self.report, self.awaiting)

    def open(
        self, project: Project, evaluation: Evaluation, inputs: Sequence[Path], path: Path | None
    ) -> None:
        self._reassessment.cancel()
        self.evaluation, self.settings = evaluation, project.settings
        self.report, self.awaiting = project.report, project.awaiting
        self.inputs, self.project_path = tuple(inputs), path
        self.choices = Choices(model=evaluation.ranking[0].name)
        self.edits += 1
        self.mark_saved(self.edits)
        self.opened.emit()
        self._reassess()

    def choose(self, **choices: Any) -> None:
        if "model" in choices and (selection := self.choices.selection):
            choices.setdefault("selection", selection if selection.is_as_graded else None)
        self.choices = replace(self.choices, **choices)
        self.changed.emit()

    def list_objects(self, selection: Selection) -> None:
        self.choose(selection=selection)
        self.requested.emit("objects")

    def change_settings(self, **changes: Any) -> None:
        settings = replace(self.settings, **changes)
        if settings == self.settings:
            return
        # A list that came from other costs would no longer match its matrix.
        if settings.costs != self.settings.costs and (selection := self.choices.selection):
            self.choices = replace(
                self.choices, selection=selection if selection.is_as_graded else None
            )
        self.settings = settings
        self.mark_edited()
        self._reassess()

    def set_matrix_mode(self, mode: MatrixMode) -> None:
        self.matrix_mode = mode
        self.matrix_mode_changed.emit()

    def set_report(self, report: ReportFields) -> None:
        if report != self.report:
            self.report = report
            self.mark_edited()

    def set_awaiting(self, awaiting: Results | None, inputs: Sequence[Path] = ()) -> None:
        self.awaiting = awaiting
        self.inputs += tuple(inputs)
        self.mark_edited()
        self.changed.emit()

    def mark_edited(self) -> None:
        self.edits += 1
        self.unsaved_changed.emit()

    def mark_saved(self, edits: int) -> None:
        """`edits` is the count when the save began: what was changed since is still unsaved."""
        self._saved_edits = edits
        self.unsaved_changed.emit()

    def _reassess(self) -> None:
        evaluation, settings = self.evaluation, self.settings
        self._reassessment.cancel()
        if evaluation and evaluation.settings != settings:
            self._reassessment.start(
                lambda progress: evaluation.with_settings(settings, progress),
                self._adopt,
                patience=BRIEFLY,
            )
            if not self._reassessment.is_busy:
                return
        self.changed.emit()

    def _adopt(self, evaluation: Evaluation) -> None:
        self.evaluation = evaluation
        self.changed.emit()
