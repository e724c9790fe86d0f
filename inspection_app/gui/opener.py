"""Bringing data into the window. Whatever goes wrong, the results that are open stay open.

The modules that read and evaluate are imported by the worker, so that the window starts at once.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMainWindow

from inspection_app import resources
from inspection_app.core.notices import Notice
from inspection_app.core.settings import Settings
from inspection_app.errors import InputError
from inspection_app.gui.dialogs.messages import tell
from inspection_app.gui.launch import Launch
from inspection_app.gui.preferences import Preferences
from inspection_app.gui.state import State
from inspection_app.gui.widgets.activity import Activity
from inspection_app.language import tr
from inspection_app.progress import Progress, stage
from inspection_app.reading.answers import Answers, Pasted
from inspection_app.storage.report_fields import ReportFields

if TYPE_CHECKING:
    from inspection_app.core.evaluation import Evaluation
    from inspection_app.core.results import Results
    from inspection_app.reading.reader import Attempt, Request
    from inspection_app.storage.project import Project

T = TypeVar("T")
Adjust = Callable[[Settings], Settings]


@dataclass(frozen=True)
class _Reading:
    attempt: Attempt
    # Of the headers as first found, before any answer changed the sheet.
    signature: str


class Opener(QObject):
    recent_changed = Signal()

    def __init__(
        self,
        window: QMainWindow,
        state: State,
        preferences: Preferences,
        guard: Callable[[Callable[[], None]], None],
    ) -> None:
        """`guard` asks about unsaved work. It is called only once new results are at hand."""
        super().__init__(window)
        self._guard = guard
        self._window, self._state, self._preferences = window, state, preferences
        self._activity: Activity | None = None
        # How the open results were read, so that the import step can be shown on request.
        self._last: tuple[Request, Answers, str] | None = None

    @property
    def can_review(self) -> bool:
        return self._last is not None

    def open_at_launch(self, wishes: Launch) -> None:
        self.open(wishes.files, wishes.truth, answers=wishes.answers, adjust=wishes.adjust_settings)

    def open(
        self,
        files: Sequence[Path | Pasted],
        truth: Path | None = None,
        *,
        awaiting: bool = False,
        answers: Answers | None = None,
        adjust: Adjust = lambda settings: settings,
    ) -> None:
        remembered, paths = (
            self._preferences.remembered_answers(),
            [it for it in files if isinstance(it, Path)],
        )

        def work(progress: Progress) -> _Reading | Project:
            from inspection_app.reading.reader import Request
            from inspection_app.storage.project import load_project, project_among

            if saved := project_among([*paths, *filter(None, [truth])]):
                return load_project(saved, progress)
            return _read(
                Request(files, truth, awaiting), answers or Answers(), remembered, progress
            )

        def done(found: _Reading | Project) -> None:
            if isinstance(found, _Reading):
                self._take(found, found.attempt.results is None)
            elif awaiting:
                self._await(found.awaiting or found.results, paths)
            else:
                project = replace(found, settings=adjust(found.settings))
                self._evaluate(project.results, lambda: project, paths, is_project=True)

        self._run(tr("Reading…"), work, done)

    def open_awaiting(self, files: Sequence[Path | Pasted]) -> None:
        self._state.requested.emit("triage")
        self.open(files, awaiting=True)

    def paste(self, text: str) -> None:
        from inspection_app.reading.grid import parse_grid

        if not text.strip():
            tell(
                self._window,
                tr("There is no table to paste. Copy one in a spreadsheet first, with its header."),
            )
            return
        try:
            parse_grid(text)
        except InputError:
            self.open([Pasted(text)])
        else:
            self.type_counts(text)

    def type_counts(self, pasted: str = "") -> None:
        from inspection_app.gui.dialogs.counts import CountsDialog

        dialog, evaluation = CountsDialog(self._window, pasted), self._state.evaluation
        if evaluation and evaluation.results.sources[0].kind == "counts" and not pasted:
            dialog.start_from(evaluation.models[0])
        dialog.entered.connect(
            lambda results: self._evaluate(results, lambda: self._fresh(results), [])
        )
        dialog.open()

    def review(self) -> None:
        if self._last:
            request, answers, signature = self._last
            answers = replace(answers, skip_invalid=False)
            self._run(
                tr("Reading…"),
                lambda progress: _Reading(_read(request, answers, {}, progress).attempt, signature),
                lambda reading: self._take(reading, True, keeps_work=True),
            )

    def _take(self, reading: _Reading, asks: bool, keeps_work: bool = False) -> None:
        if not asks:
            self._accept(reading.attempt, reading.signature, keeps_work)
            return
        from inspection_app.gui.dialogs.import_step import ImportStep

        def settled(attempt: Attempt) -> None:
            # Choosing another inspection file in the dialog makes it another set of headers.
            same = attempt.request is reading.attempt.request
            signature = reading.signature if same else attempt.signature
            self._preferences.remember_answers(signature, attempt.answers)
            self._accept(attempt, signature, keeps_work)

        dialog = ImportStep(self._window, reading.attempt)
        dialog.settled.connect(settled)
        if self._state.evaluation and not keeps_work:
            dialog.offer_triage(self.open_awaiting)
        dialog.open()

    def _accept(self, attempt: Attempt, signature: str, keeps_work: bool) -> None:
        results, request, state = attempt.results, attempt.request, self._state
        assert results is not None
        paths = [it for it in (*request.files, request.truth) if isinstance(it, Path)]
        if request.awaiting:
            self._await(results, paths)
            return

        def project() -> Project:
            fresh = self._fresh(results)
            return (
                replace(fresh, report=replace(state.report, models=()), awaiting=state.awaiting)
                if keeps_work
                else fresh
            )

        last = request, attempt.answers, signature
        self._evaluate(results, project, paths, last=last, is_edit=keeps_work)

    def _await(self, results: Results, paths: Sequence[Path]) -> None:
        from inspection_app.core.triage import graded_by

        self._state.set_awaiting(graded_by(self._state.choices.model, results), paths)

    def _fresh(self, results: Results) -> Project:
        """The engineer's settings and name carry over; what was said of other data does not."""
        from inspection_app.storage.project import Project

        columns = {name for output in results.models for name in output.extras}
        settings = replace(
            self._state.settings, by=[it for it in self._state.settings.by if it in columns]
        )
        return Project(results, settings, ReportFields(author=self._state.report.author))

    def _evaluate(
        self,
        results: Results,
        project: Callable[[], Project],
        paths: Sequence[Path],
        *,
        is_project: bool = False,
        is_edit: bool = False,
        last: tuple[Request, Answers, str] | None = None,
    ) -> None:
        """`project` is asked again at the end, since settings may be changed meanwhile."""
        from inspection_app.core.evaluation import evaluate

        state, settings = self._state, project().settings

        def replace_results(evaluation: Evaluation) -> None:
            self._last = last
            if is_edit:
                state.open(project(), evaluation, (*state.inputs, *paths), state.project_path)
            else:
                state.open(
                    project(),
                    evaluation,
                    [] if is_project else paths,
                    paths[0] if is_project else None,
                )
            if is_edit or not paths:  # typed or pasted data exists nowhere else
                state.mark_edited()
            if len(paths) == 1 and paths[0] != resources.EXAMPLE:
                self._preferences.add_recent(paths[0])
                self.recent_changed.emit()

        def done(evaluation: Evaluation) -> None:
            if is_edit:
                replace_results(evaluation)
            else:
                self._guard(partial(replace_results, evaluation))

        self._run(
            tr("Evaluating…"), lambda progress: evaluate(results, settings, progress=progress), done
        )

    def _run(self, text: str, work: Callable[[Progress], T], done: Callable[[T], None]) -> None:
        if self._activity:
            self._activity.job.cancel()
        self._activity = Activity(self._window, text)
        self._activity.job.ended.connect(self._forget_activity)
        self._activity.run(work, done)

    def _forget_activity(self) -> None:
        self._activity = None


def _read(
    request: Request, answers: Answers, remembered: Mapping[str, Answers], progress: Progress
) -> _Reading:
    from inspection_app.reading.reader import begin, finish

    attempt = begin(request, answers)
    progress(0.1)
    earlier = remembered.get(signature := attempt.signature) if answers == Answers() else None
    if earlier:
        attempt = begin(request, earlier)
    finish(attempt, stage(progress, 0.1, 1))
    if earlier and attempt.results:
        notices = (Notice("answers_reused"), *attempt.results.notices)
        attempt.results = replace(attempt.results, notices=notices)
    return _Reading(attempt, signature)
