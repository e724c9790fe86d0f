"""Saving projects, reports and templates, and guarding unsaved work."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMainWindow

from inspection_app.errors import InputError
from inspection_app.gui.messages import ask, ask_about_unsaved, ask_save_path, refuse
from inspection_app.gui.state.preferences import Preferences
from inspection_app.gui.state.state import State
from inspection_app.gui.typing_in import take_typed_value
from inspection_app.gui.widgets.activity import after_saving, is_saving, save_in_background
from inspection_app.language import tr
from inspection_app.progress import Progress, stage
from inspection_app.storage import PROJECT_SUFFIX
from inspection_app.storage.safe_write import is_same_file


class Saver(QObject):
    recent_changed = Signal()

    def __init__(self, window: QMainWindow, state: State, preferences: Preferences) -> None:
        super().__init__(window)
        self._window, self._state, self._preferences = window, state, preferences
        # Other work may be opened while a save is under way.
        self._openings = 0
        state.opened.connect(self._count_opening)

    def guarding(self, action: Callable[[], None]) -> None:
        """Do something that replaces the open work, once that is saved or given up."""
        take_typed_value(self._window)
        if self._state.is_unsaved:
            ask_about_unsaved(self._window, lambda: self.save(action), action)
        else:
            action()

    def save(self, then: Callable[[], None] | None = None, *, choose: bool = False) -> None:
        origin, path = self._state.origin, self._state.origin.project
        if choose or path is None:
            name = Path(self._state.name).stem + PROJECT_SUFFIX
            path = ask_save_path(
                self._window, tr("Save project"), name, {PROJECT_SUFFIX: tr("Project")}
            )
        if path:
            is_own = origin.project is not None and is_same_file(path, origin.project)
            self._write(path, origin.fingerprint if is_own else None, then)

    def _write(self, path: Path, expected: str | None, then: Callable[[], None] | None) -> None:
        from inspection_app.storage.project import ChangedOnDisk, save_project

        state = self._state
        if is_saving(self._window):  # or it would take this window's own save for another's
            after_saving(self._window, partial(self._write_again, path, expected is None, then))
            return
        study, inputs, opening = state.study, state.origin.inputs, self._openings

        def saved(fingerprint: str) -> None:
            if opening == self._openings:
                state.origin = replace(state.origin, project=path, fingerprint=fingerprint)
                state.mark_saved(study)
            self._preferences.add_recent(path)
            self.recent_changed.emit()
            if then:
                self.guarding(then)  # there may have been more edits meanwhile

        def refused(error: InputError) -> None:
            if not isinstance(error, ChangedOnDisk) or opening != self._openings:
                refuse(self._window, error)
                return
            answers = {
                tr("Save under another name…"): partial(self.save, then, choose=True),
                tr("Replace it"): partial(self._write, path, None, then),
            }
            question = tr("Replacing it would lose those changes.")
            ask(self._window, f"{error.message} {question}", answers)

        write = partial(save_project, study, path, inputs, expected=expected)
        save_in_background(self._window, path, write, saved, refused)

    def _write_again(self, path: Path, replaces: bool, then: Callable[[], None] | None) -> None:
        self._write(path, None if replaces else self._state.origin.fingerprint, then)

    def _count_opening(self) -> None:
        self._openings += 1

    def offer_report(self) -> None:
        from inspection_app.gui.dialogs.report import ReportDialog

        dialog = ReportDialog(self._window, self._state, self._preferences)
        dialog.export.connect(self.export_report)
        dialog.open()

    def export_report(self, path: Path, brief: bool = False) -> None:
        from inspection_app.reports.export import export_report

        evaluate, fields, inputs = self._state.up_to_date(), self._state.report, self._state.inputs
        firm = self._preferences.firm

        def write(progress: Progress) -> None:
            evaluation = evaluate(stage(progress, 0, 0))
            export_report(
                path, evaluation, fields, brief=brief, firm=firm, inputs=inputs, progress=progress
            )

        save_in_background(self._window, path, write)

    def save_template(self) -> None:
        kinds, inputs = {".xlsx": tr("Excel workbook"), ".csv": "CSV"}, self._state.inputs

        def write(progress: Progress) -> None:
            from inspection_app.reports.exports.blank_template import save_template

            assert path is not None
            save_template(path, inputs, progress)

        if path := ask_save_path(self._window, tr("Save a blank template"), "template.xlsx", kinds):
            save_in_background(self._window, path, write)
