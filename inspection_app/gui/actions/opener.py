"""Opening other work in the window. Whatever goes wrong, the study that is open stays open.

The modules that read and evaluate are imported by the worker, so that the window starts at once.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMainWindow

from inspection_app import refusals, resources
from inspection_app.core.settings import Settings
from inspection_app.core.study.records import ReportFields
from inspection_app.errors import InputError
from inspection_app.gui.actions.add_tables import AddTables
from inspection_app.gui.actions.field_actions import bring_back
from inspection_app.gui.actions.loading import Loading
from inspection_app.gui.actions.table_reader import Recipe, TableReader
from inspection_app.gui.launch_options import LaunchOptions
from inspection_app.gui.messages import refuse, tell
from inspection_app.gui.state.preferences import Preferences
from inspection_app.gui.state.state import Origin, State
from inspection_app.language import mark, tr
from inspection_app.progress import Progress
from inspection_app.reading.options import Pasted

if TYPE_CHECKING:
    from inspection_app.core.evaluation import Evaluation
    from inspection_app.core.study.stock import Stock
    from inspection_app.core.study.study import Study
    from inspection_app.reading.reader import Request

Guard = Callable[[Callable[[], None]], None]


class Opener(QObject):
    recent_changed = Signal()

    def __init__(
        self, window: QMainWindow, state: State, preferences: Preferences, guard: Guard
    ) -> None:
        """Set up opening. `guard` asks about unsaved work, only once the new work is at hand."""
        super().__init__(window)
        self._window, self._state = window, state
        self._preferences, self._guard = preferences, guard
        self._loading = Loading(window)
        self._reader = TableReader(window, preferences, self._loading)
        self.add_tables = AddTables(
            window, state, self._reader, self.open, partial(bring_back, window, state)
        )
        # An added table makes another stock, which reading the first files again would lose.
        self._recipes: WeakKeyDictionary[Stock, Recipe] = WeakKeyDictionary()

    @property
    def can_review(self) -> bool:
        return self._state.is_open and self._state.study.stock in self._recipes

    def open(self, files: Sequence[Path | Pasted], truth: Path | None = None) -> None:
        self.open_as_wished(LaunchOptions(files=files, truth=truth))

    def open_as_wished(self, wishes: LaunchOptions) -> None:
        """Open tables, or a project and tables to add to it."""
        files = [*wishes.files, *filter(None, [wishes.truth])]

        def work(progress: Progress) -> tuple[Study, Origin] | None:
            from inspection_app.storage.project import fingerprint, load_project, project_among

            saved = project_among([it for it in files if isinstance(it, Path)])
            if saved is None:
                return None
            origin = Origin(project=saved, fingerprint=fingerprint(saved))
            return _viewing(load_project(saved, progress), wishes), origin

        def done(found: tuple[Study, Origin] | None) -> None:
            if found is None:
                self._open_tables(wishes)
                return
            study, origin = found
            tables = [it for it in files if it != origin.project]
            add = partial(self.add_tables.add, surveys=wishes.surveys)
            link = partial(self.link_photographs, wishes.photos)
            then = partial(add, tables, wishes.attributes, wishes.answers, link)
            adjusted = study.with_settings(wishes.adjust_settings(study.settings))
            self._show(lambda: adjusted, origin, then=then)

        self._loading.run(tr("Reading…"), work, done)

    def recover(
        self, work: Callable[[Progress], Study], origin: Origin, then: Callable[[], None]
    ) -> None:
        self._loading.run(
            tr("Reading…"),
            work,
            lambda study: self._show(lambda: study, origin, is_saved=False, then=then),
        )

    def link_photographs(self, folder: Path | None) -> None:
        """Look in the folder for lost photographs, or else for those named after objects."""
        if folder is None:
            return
        from inspection_app.content.study.photographs import linking_text
        from inspection_app.reading.photos.folders import Linking, with_folder

        state, before = self._state, self._state.study

        def done(linking: Linking) -> None:
            if state.study is not before:
                self.link_photographs(folder)
                return
            if linking.study is not before:
                state.change(linking.study, mark("Photographs"))
            if linking.strays or linking.study is before:
                tell(self._window, linking_text(linking, folder))
            else:
                self._window.statusBar().showMessage(linking_text(linking, folder))

        self._loading.run(tr("Reading…"), partial(with_folder, before, folder), done)

    def paste(self, text: str) -> None:
        from inspection_app.reading.formats.grid import parse_grid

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
            lambda study: self._show(
                partial(self._with_own_settings, study), Origin(), is_saved=False
            )
        )
        dialog.open()

    def review(self) -> None:
        """Read the same files in another way, as one step to undo."""
        from inspection_app.core.evaluation import evaluate_if_possible
        from inspection_app.core.study.areas import with_areas

        state = self._state

        def reread(table: Study, recipe: Recipe) -> None:
            def revised() -> Study:
                report = replace(state.report, models=())
                study = replace(
                    state.study.viewing(None),
                    stock=table.stock,
                    surveys=table.surveys,
                    report=report,
                )
                study = with_areas(study)
                return study.with_settings(_fitted(state.settings, study))

            def done(evaluation: Evaluation | None) -> None:
                self._recipes[table.stock] = recipe
                state.note_inputs(recipe.paths)
                had_baselines = state.study.survey.baselines
                state.change(revised(), mark("How it is read"), evaluation)
                if had_baselines:
                    gone = tr(
                        "The baseline models were built on the earlier reading, and are gone with "
                        "it. Build them again, or undo this."
                    )
                    tell(self._window, gone)

            self._loading.run(tr("Evaluating…"), partial(evaluate_if_possible, revised()), done)

        if state.is_open and state.study.has_field_records:
            tell(
                self._window,
                tr(
                    "Reading the files again would lose this project's plans, visits and "
                    "corrections. To read them in another way, open them as a new project."
                ),
            )
        elif self.can_review:
            self._reader.review(self._recipes[state.study.stock], reread)

    def _open_tables(self, wishes: LaunchOptions) -> None:
        def request() -> Request:
            from inspection_app.reading.reader import Request

            if wishes.surveys and wishes.files:
                raise refusals.table_beside_surveys(str(wishes.files[0]))
            files, names = [it for _, it in wishes.surveys], [it for it, _ in wishes.surveys]
            return Request(files or wishes.files, wishes.truth, may_lack_a_side=True, surveys=names)

        def read(table: Study, recipe: Recipe) -> None:
            try:
                table = _viewing(table, wishes)
            except InputError as error:
                refuse(self._window, error)
                return

            def study() -> Study:
                own = self._with_own_settings(table)
                return own.with_settings(_fitted(wishes.adjust_settings(own.settings), table))

            def adjust() -> None:
                """Apply the settings in full now that all columns are there, or say what is not."""
                self._state.set_settings(wishes.adjust_settings(self._state.settings))
                self.link_photographs(wishes.photos)

            self._recipes[table.stock] = recipe
            then = partial(self.add_tables.add, (), wishes.attributes, wishes.answers, adjust)
            # Pasted data exists nowhere else.
            self._show(study, Origin(recipe.paths), is_saved=bool(recipe.paths), then=then)

        add = self.add_tables.add if self._state.is_open else None
        self._reader.read(request, wishes.answers, read, add)

    def _with_own_settings(self, table: Study) -> Study:
        """Give the table the engineer's settings and name, but not what was said of other data."""
        settings = replace(
            _fitted(self._state.settings, table), selected="unknown", chosen_among=None
        )
        report = ReportFields(author=self._state.report.author)
        return replace(table.with_settings(settings), report=report)

    def _show(
        self,
        study: Callable[[], Study],
        origin: Origin,
        *,
        is_saved: bool = True,
        then: Callable[[], None] = lambda: None,
    ) -> None:
        """Evaluate the study, ask about unsaved work, and open it in the window.

        `study` is asked again at the end, since settings may be changed meanwhile.
        """
        from inspection_app.core.evaluation import evaluate_if_possible

        def show(evaluation: Evaluation | None) -> None:
            self._state.open(study(), evaluation, origin, is_saved=is_saved)
            paths = [origin.project] if origin.project else origin.inputs
            if len(paths) == 1 and paths[0] != resources.EXAMPLE:
                self._preferences.add_recent(paths[0])
                self.recent_changed.emit()
            then()

        self._loading.run(
            tr("Evaluating…"),
            partial(evaluate_if_possible, study()),
            lambda evaluation: self._guard(partial(show, evaluation)),
        )


def _viewing(study: Study, wishes: LaunchOptions) -> Study:
    from inspection_app.core.study.survey_names import viewing_named

    return study if wishes.on_survey is None else viewing_named(study, wishes.on_survey)


def _fitted(settings: Settings, table: Study) -> Settings:
    from inspection_app.core.study.groups import fitted_to

    return fitted_to(table.stock, settings)
