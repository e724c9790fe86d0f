"""Saving projects, reports and templates, and guarding unsaved work."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMainWindow

from inspection_app.gui.dialogs.messages import ask_about_unsaved, ask_save_path
from inspection_app.gui.preferences import Preferences
from inspection_app.gui.state import State
from inspection_app.gui.widgets.activity import save_in_background
from inspection_app.language import tr
from inspection_app.progress import Progress
from inspection_app.storage.report_fields import PROJECT_SUFFIX


class Saver(QObject):
    recent_changed = Signal()

    def __init__(self, window: QMainWindow, state: State, preferences: Preferences) -> None:
        super().__init__(window)
        self._window, self._state, self._preferences = window, state, preferences

    def guarding(self, action: Callable[[], None]) -> None:
        """Do something that replaces the open work, once that is saved or given up."""
        if self._state.is_unsaved:
            ask_about_unsaved(self._window, lambda: self.save(action), action)
        else:
            action()

    def save(self, then: Callable[[], None] | None = None, *, choose: bool = False) -> None:
        from inspection_app.storage.project import save_project

        state = self._state
        project, edits, inputs = state.project(), state.edits, state.inputs
        path = state.project_path
        if choose or path is None:
            name = Path(project.results.sources[0].name).stem + PROJECT_SUFFIX
            path = ask_save_path(
                self._window, tr("Save project"), name, {PROJECT_SUFFIX: tr("Project")}
            )
        if not (target := path):
            return

        def saved() -> None:
            # Other data may have been opened while this was written.
            if state.evaluation and state.evaluation.results is project.results:
                state.project_path = target
                state.mark_saved(edits)
            self._preferences.add_recent(target)
            self.recent_changed.emit()
            if then:
                self.guarding(then)  # there may have been more edits meanwhile

        save_in_background(
            self._window,
            target,
            lambda progress: save_project(project, target, inputs, progress),
            saved,
        )

    def offer_report(self) -> None:
        from inspection_app.gui.dialogs.report import ReportDialog

        dialog = ReportDialog(self._window, self._state)
        dialog.export.connect(self.export_report)
        dialog.open()

    def export_report(self, path: Path) -> None:
        from inspection_app.reports.export import export_report

        state = self._state
        evaluation, project = state.evaluation, state.project()
        inputs = (*state.inputs, *filter(None, [state.project_path]))

        def write(progress: Progress) -> None:
            assert evaluation is not None
            current = evaluation.with_settings(project.settings)
            export_report(
                path,
                current,
                project.report,
                awaiting=project.awaiting,
                inputs=inputs,
                progress=progress,
            )

        save_in_background(self._window, path, write)

    def save_template(self) -> None:
        kinds, inputs = {".xlsx": tr("Excel workbook"), ".csv": "CSV"}, self._state.inputs

        def write(_: Progress) -> None:
            from inspection_app.reports.blank_template import save_template

            assert path is not None
            save_template(path, inputs)

        if path := ask_save_path(self._window, tr("Save a blank template"), "template.xlsx", kinds):
            save_in_background(self._window, path, write)
