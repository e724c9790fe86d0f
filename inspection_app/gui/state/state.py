"""The window's one state. Pages and bars listen to it, and never to each other."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from PySide6.QtCore import QObject, Signal

from inspection_app.content.settings import SETTINGS
from inspection_app.core.settings import Settings
from inspection_app.core.study.history import History, Step
from inspection_app.core.study.records import ReportFields
from inspection_app.errors import InputError
from inspection_app.gui.state.jobs import BRIEFLY, Job
from inspection_app.gui.state.view import Choices, StudyView, View
from inspection_app.language import mark
from inspection_app.progress import Progress

if TYPE_CHECKING:
    from inspection_app.core.decision.cells import Selection
    from inspection_app.core.evaluation import Evaluation
    from inspection_app.core.study.records import Decision
    from inspection_app.core.study.study import Study

MatrixMode = Literal["counts", "shares", "cost"]


@dataclass(frozen=True)
class Origin:
    """Records where the open study came from."""

    # The tables that were read, which nothing may overwrite.
    inputs: tuple[Path, ...] = ()
    project: Path | None = None
    # Of that project's file, when it was opened or last saved.
    fingerprint: str | None = None


class State(QObject):
    # Another study has replaced the one that was open.
    opened = Signal()
    # What pages show has changed, or has ceased to be true.
    changed = Signal()
    # The study has changed, in any field, or has been saved.
    edited = Signal()
    # With the `InputError` for a change that does not fit the data, and was taken back.
    refused = Signal(object)
    matrix_mode_changed = Signal()
    # With the name that the user has just put to a change.
    signed = Signal(str)
    # A page or a part of one, as "decision/groups"; or a menu's command, as "command/open"; or
    # an object's card, as "card/12"; or the decision on a survey's test, as "survey/0".
    requested = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.history: History | None = None
        self.origin = Origin()
        # Whether the study can be evaluated. If not, there is no evaluation and no `view`.
        self.has_model = self._has_chosen_a_model = False
        # It may lag behind the study: only `view` vouches for it.
        self.evaluation: Evaluation | None = None
        # A fault in the program has kept it from catching up.
        self.has_failed = False
        self.choices = Choices()
        self.matrix_mode: MatrixMode = "counts"
        self._settings_before_opening = Settings()
        self._evaluated: Study | None = None
        self._saved: Study | None = None
        self._reassessment = Job(self)
        self._back: Callable[[], None] | None = None

    @property
    def is_open(self) -> bool:
        return self.history is not None

    @property
    def study(self) -> Study:
        assert self.history is not None
        return self.history.study

    @property
    def settings(self) -> Settings:
        return self.study.settings if self.is_open else self._settings_before_opening

    @property
    def report(self) -> ReportFields:
        return self.study.report if self.is_open else ReportFields()

    @property
    def name(self) -> str:
        project = self.origin.project
        return project.name if project else self.study.surveys[0].sources[0].name

    @property
    def inputs(self) -> tuple[Path, ...]:
        """Return the files that an export must not replace."""
        return (*self.origin.inputs, *filter(None, [self.origin.project]))

    @property
    def view(self) -> View | None:
        """Return what pages show, or None with no model or while the evaluation is stale."""
        evaluation = self._evaluation_of_the_data()
        if evaluation is None or evaluation.settings != self.settings:
            return None
        if not (evaluation.study and evaluation.study.has_records_of(self.study)):
            evaluation = self.evaluation = evaluation.of(self.study)
        return View(evaluation, self.choices)

    @property
    def study_view(self) -> StudyView | None:
        """Return what a `StudyPage` shows, or None while a model's evaluation lags the study."""
        view = self.view
        return StudyView(self.study, self.choices, view) if view or not self.has_model else None

    @property
    def is_unsaved(self) -> bool:
        return self.is_open and self.study is not self._saved

    def up_to_date(self) -> Callable[[Progress], Evaluation]:
        """Return work for a worker, which evaluates the study as it is at this moment."""
        from inspection_app.core.evaluation import evaluate_study

        study, settings, known = self.study, self.settings, self._evaluation_of_the_data()

        def work(progress: Progress) -> Evaluation:
            if known is None:
                return evaluate_study(study, progress)
            return known.with_settings(settings, progress).of(study)

        return work

    def open(
        self, study: Study, evaluation: Evaluation | None, origin: Origin, *, is_saved: bool
    ) -> None:
        """Make this the open study, with a fresh history.

        `evaluation` is of that study's data, under any settings; None if it can have none.
        """
        from inspection_app.core.recorded_decision import leading_model

        self._reassessment.cancel()
        self.history, self.origin, self._back = History((Step(study),)), origin, None
        self.evaluation, self._evaluated = evaluation, study
        self._saved = study if is_saved else None
        self.has_model = evaluation is not None
        self.choices = Choices(model=leading_model(evaluation).name if evaluation else "")
        self._has_chosen_a_model = False
        self.opened.emit()
        self.edited.emit()
        self._reassess()

    def change(self, study: Study, name: str, evaluation: Evaluation | None = None) -> None:
        """Change the study as one step to undo, with a `name` to translate.

        Any `evaluation` is of its new data.
        """
        assert self.history is not None
        if evaluation:
            self._take(study, evaluation)
        self._move_to(self.history.then(study, name))

    def undo(self) -> None:
        if self.history:
            self._move_to(self.history.undone())

    def redo(self) -> None:
        if self.history:
            self._move_to(self.history.redone())

    def change_settings(self, **changes: Any) -> None:
        self.set_settings(replace(self.settings, **changes), SETTINGS[next(iter(changes))].title)

    def set_settings(self, settings: Settings, name: str = mark("Settings")) -> None:
        if not self.is_open:
            self._settings_before_opening = settings
            self.changed.emit()
        elif settings != self.settings:
            self.change(self.study.with_settings(settings), name)

    def set_report(self, report: ReportFields) -> None:
        if self.history and report != self.report:
            study, name = replace(self.study, report=report), mark("The report's fields")
            self.history = self.history.then(study, name, continues=self.is_unsaved)
            self.edited.emit()

    def record(self, decision: Decision) -> None:
        study = replace(self.study, decisions=(*self.study.decisions, decision))
        self.choices = replace(self.choices, model=decision.model or self.choices.model)
        self.sign(study, mark("Decision"), decision.author)

    def sign(self, study: Study, name: str, author: str) -> None:
        """Make a change that bears an author's name, which the report takes unless it has one."""
        report = replace(study.report, author=study.report.author or author)
        self.change(replace(study, report=report), name)
        self.signed.emit(author)

    def note_inputs(self, files: Iterable[Path]) -> None:
        """Note more files that were read, and that nothing may overwrite."""
        self.origin = replace(self.origin, inputs=(*self.origin.inputs, *files))

    def mark_saved(self, study: Study) -> None:
        """Note that this study was saved. What has changed since is still unsaved."""
        self._saved = study
        self.edited.emit()

    def choose(self, **choices: Any) -> None:
        if "model" in choices:
            self._has_chosen_a_model = True
            choices.setdefault("selection", self._lasting_selection())
        self.choices = replace(self.choices, **choices)
        self.changed.emit()

    def list_objects(self, selection: Selection) -> None:
        self.choose(selection=selection, filters=())
        self.requested.emit("objects")

    def view_survey(self, place: int | None) -> None:
        """View that survey, or the latest for None. Looking changes nothing, so is no undo step."""
        if self.history and (study := self.study.viewing(place)) is not self.study:
            before = self.study.viewed
            self._saved = study if self._saved is self.study else self._saved
            self._move_to(self.history.showing(study), partial(self.view_survey, before))

    def set_matrix_mode(self, mode: MatrixMode) -> None:
        self.matrix_mode = mode
        self.matrix_mode_changed.emit()

    def _evaluation_of_the_data(self) -> Evaluation | None:
        is_same = self._evaluated is not None and self._evaluated.has_data_of(self.study)
        return self.evaluation if is_same else None

    def _lasting_selection(self) -> Selection | None:
        """Return the chosen list of objects, unless it depends on the model or the settings.

        A list that came from another model, or other settings, would not match its count.
        """
        selection = self.choices.selection
        return selection if selection and selection.is_as_graded else None

    def _move_to(self, history: History, back: Callable[[], None] | None = None) -> None:
        """Take this history as the present one, and bring the evaluation up to date.

        `back` is the way out if the move is refused, where that is not to undo a step.
        """
        self._back = back
        if history.study.settings != self.settings:
            self.choices = replace(self.choices, selection=self._lasting_selection())
        self.history, self.has_model = history, history.study.can_be_evaluated
        if self.evaluation and not self.has_model:
            self.evaluation = self._evaluated = None
            self.choices = replace(self.choices, model="", selection=None)
        self.edited.emit()
        self._reassess()

    def _reassess(self) -> None:
        self._reassessment.cancel()
        self.has_failed = False
        try:
            if self.has_model and self.view is None:
                take = partial(self._arrive, self.study)
                self._reassessment.start(
                    self.up_to_date(), take, self._take_back, patience=BRIEFLY, failed=self._fail
                )
        finally:  # even after an error, the old numbers have to go
            self.changed.emit()

    def _fail(self) -> None:
        self.has_failed = True
        self.changed.emit()

    def _take_back(self, error: InputError) -> None:
        self.refused.emit(error)
        if self._back:
            self._back()
        elif self.history and self.history.to_undo:
            self.undo()

    def _arrive(self, study: Study, evaluation: Evaluation) -> None:
        self._take(study, evaluation)
        self.changed.emit()

    def _take(self, study: Study, evaluation: Evaluation) -> None:
        """Hold the evaluation. Until the user chooses a model, the leading one is in view."""
        from inspection_app.core.recorded_decision import leading_model

        is_there = any(model.name == self.choices.model for model in evaluation.models)
        stays = is_there and self._has_chosen_a_model
        model = self.choices.model if stays else leading_model(evaluation).name
        is_new = not self.evaluation or evaluation.results is not self.evaluation.results
        if is_new or model != self.choices.model:
            self.choices = replace(self.choices, model=model, selection=self._lasting_selection())
        self.evaluation, self._evaluated = evaluation, study
