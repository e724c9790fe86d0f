"""The main window. It joins the state, the menus and the workspace, and does little else."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import (
    QCoreApplication,
    QEvent,
    QLibraryInfo,
    QLocale,
    QMimeData,
    QSize,
    Qt,
    QTranslator,
)
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QMainWindow

from inspection_app.gui import theme
from inspection_app.gui.actions.field_actions import FieldActions, bring_back
from inspection_app.gui.actions.opener import Opener
from inspection_app.gui.actions.recovery import Recovery
from inspection_app.gui.actions.saver import Saver
from inspection_app.gui.catalogue import START
from inspection_app.gui.messages import refuse, use_folder_of
from inspection_app.gui.shell.menus import Menus
from inspection_app.gui.shell.workspace import Workspace
from inspection_app.gui.state.jobs import cancel_jobs, drawing
from inspection_app.gui.state.preferences import Preferences
from inspection_app.gui.state.state import State
from inspection_app.gui.typing_in import WindowKeys, take_typed_value
from inspection_app.gui.widgets.activity import after_saving, is_saving
from inspection_app.language import LANGUAGES, set_language, shortened
from inspection_app.reading.options import Pasted
from inspection_app.storage import PROJECT_SUFFIX


class MainWindow(QMainWindow):
    def __init__(self, preferences: Preferences, language: str | None = None) -> None:
        super().__init__()
        self.preferences, self.state = preferences, State(self)
        self.looks = {
            "theme": preferences.text("theme"),
            "language": language or preferences.text("language"),
        }
        self.saver = Saver(self, self.state, preferences)
        self.opener = Opener(self, self.state, preferences, self.saver.guarding)
        self.recovery = Recovery(
            self, self.state, self.opener, preferences.data_folder / "recovery"
        )
        self.field_actions = FieldActions(self, self.state, preferences)
        WindowKeys(self)
        self._translator, self._may_close = QTranslator(self), False
        self._build(START)
        self.setAcceptDrops(True)
        self.setMinimumSize(600, 400)
        self.statusBar().setSizeGripEnabled(False)

        self.state.opened.connect(self._show_opened)
        self.state.refused.connect(lambda error: refuse(self, error))
        self.state.requested.connect(self._follow_request)
        # The name stays with the laptop, since a copy of the project bears the office's.
        self.state.signed.connect(partial(preferences.set_text, "inspector"))
        self.state.edited.connect(self._show_title)
        self.opener.recent_changed.connect(self._show_recent)
        self.saver.recent_changed.connect(self._show_recent)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._rebuild)
        for path in preferences.recent[:1]:
            use_folder_of(path)
        if not self.restoreGeometry(preferences.geometry):
            wished, room = QSize(1366, 768), self.screen().availableSize()
            self.resize(wished.boundedTo(room))
            if room.height() <= wished.height():
                self.setWindowState(Qt.WindowState.WindowMaximized)

    def take(self, data: QMimeData | None) -> None:
        """Take in what was dropped or pasted: files to open or add, or a table as text."""
        paths = [Path(it.toLocalFile()) for it in data.urls() if it.isLocalFile()] if data else []
        has_project = any(path.suffix.lower() == PROJECT_SUFFIX for path in paths)
        if self.workspace.current == "field":
            bring_back(self, self.state, paths or [Pasted(data.text() if data else "")])
        elif not paths:
            self.opener.paste(data.text() if data else "")
        elif self.state.is_open and not has_project:
            self.opener.add_tables.add(paths)
        else:
            self.opener.open(paths)

    def prefer(self, name: str, value: str) -> None:
        if not self.field_actions.close_card(asks=True):
            return
        self.looks[name] = value
        self.preferences.set_text(name, value)
        # Not at once: a report must not change its language half way.
        after_saving(self, self._rebuild)

    def offer_recovered_work(self) -> None:
        self.recovery.offer()

    def put_work_by(self) -> None:
        """Write unsaved work to disk for the next start, when the system shuts down."""
        take_typed_value(self)
        self.recovery.write_now()

    def event(self, event: QEvent) -> bool:
        if event.type() != QEvent.Type.UpdateRequest:
            return super().event(event)
        with drawing():
            return super().event(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        # Never a move, which would have the spreadsheet delete its cells.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.take(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        take_typed_value(self)
        if not self.field_actions.close_card(asks=not self._may_close):
            event.ignore()
            return
        if is_saving(self):  # Cancel is at hand for whoever will not wait
            event.ignore()
            after_saving(self, self.close)
            return
        if self.state.is_unsaved and not self._may_close:
            event.ignore()
            self.saver.guarding(self.close_now)
            return
        cancel_jobs(self)
        self.recovery.discard()
        self.preferences.set_geometry(self.saveGeometry())

    def close_now(self) -> None:
        self._may_close = True
        self.close()

    def _build(self, page: str) -> None:
        system = QLocale.system().uiLanguages()[:1] or [""]
        language = self.looks["language"] or system[0][:2]
        language = language if language in LANGUAGES else "en"
        set_language(language)
        QLocale.setDefault(QLocale(language))
        QCoreApplication.removeTranslator(self._translator)
        # For Qt's own buttons and dialogs.
        if self._translator.load(
            f"qtbase_{language}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        ):
            QCoreApplication.installTranslator(self._translator)
        theme.apply(self.looks["theme"], self)
        self.workspace = Workspace(self.state)
        self.menus = Menus(self, self)
        self.field_actions.shared_commands = [
            self.menus.commands[it] for it in ("save", "undo", "redo", "find")
        ]
        self.setCentralWidget(self.workspace)
        self.workspace.start.recent_chosen.connect(lambda path: self.opener.open([path]))
        self.workspace.show_page(page)
        self._show_recent()
        self._show_title()

    def _rebuild(self) -> None:
        """Rebuild the window in another language or colours. The state, and so the work, stays."""
        self.workspace.discard_pages()
        self.menus.discard()
        self.field_actions.close_card()
        self._build(self.workspace.current)

    def _follow_request(self, target: str) -> None:
        key, _, part = target.partition("/")
        if key == "command":
            self.menus.commands[part].trigger()
        elif key == "card":
            self.field_actions.open_card(int(part))
        elif key == "survey":
            self.state.view_survey(int(part))
            self.workspace.show_page("decision")
        else:
            self.workspace.show_page(key, part)

    def _show_opened(self) -> None:
        self.workspace.discard_pages()
        # Whoever opens several surveys wants first to know what changed.
        is_new_series = self.state.study.latest and self.state.origin.project is None
        self.workspace.show_page("surveys" if is_new_series else "overview")
        self.menus.follow()

    def _show_recent(self) -> None:
        self.menus.follow()
        self.workspace.start.show_recent(self.preferences.recent)

    def _show_title(self) -> None:
        state = self.state
        name = state.name if state.is_open else ""
        self.setWindowTitle(
            f"{shortened(name)}[*] — Inspection App" if name else "Inspection App[*]"
        )
        self.setWindowModified(state.is_unsaved)
