"""The menus, and the commands that buttons elsewhere ask for by name."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Protocol

from PySide6.QtCore import QMimeData, QObject
from PySide6.QtGui import QAction, QActionGroup, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from inspection_app import resources
from inspection_app.gui.actions.commands import Commands
from inspection_app.gui.actions.field_actions import FieldActions
from inspection_app.gui.actions.opener import Opener
from inspection_app.gui.actions.saver import Saver
from inspection_app.gui.catalogue import GROUPS, START
from inspection_app.gui.state.preferences import Preferences
from inspection_app.gui.state.state import State
from inspection_app.gui.typing_in import take_typed_value
from inspection_app.language import LANGUAGES, shortened, tr

_KEY = QKeySequence.StandardKey


class Host(Protocol):
    """Holds what the commands act on."""

    state: State
    preferences: Preferences
    opener: Opener
    saver: Saver
    field_actions: FieldActions
    looks: dict[str, str]

    def prefer(self, name: str, value: str) -> None: ...
    def take(self, data: QMimeData | None) -> None: ...


class Menus(QObject):
    def __init__(self, window: QMainWindow, host: Host) -> None:
        super().__init__(window)
        self._window, self._host = window, host
        self.commands: dict[str, QAction] = {}
        self._need_study: list[QAction] = []
        self._menus: list[QMenu] = []
        self._run = Commands(window, host.state, host.opener)
        self._file_menu()
        self._edit_menu()
        self._view_menu()
        self._help_menu()
        host.state.edited.connect(self._follow_study)
        host.state.changed.connect(self._follow_study)
        self.follow()

    def follow(self) -> None:
        self._follow_study()
        self._recent.clear()
        for path in self._host.preferences.recent:
            action = self._recent.addAction(shortened(str(path)).replace("&", "&&"))
            action.triggered.connect(lambda _=False, path=path: self._host.opener.open([path]))
        self._recent.setEnabled(not self._recent.isEmpty())

    def _follow_study(self) -> None:
        history = self._host.state.history
        for action in self._need_study:
            action.setEnabled(history is not None)
        self.commands["report"].setEnabled(self._host.state.evaluation is not None)
        self.commands["season_report"].setEnabled(self._host.field_actions.can_report)
        self.commands["review"].setEnabled(self._host.opener.can_review)
        to_undo, to_redo = (history.to_undo, history.to_redo) if history else (None, None)
        for name, verb, change in (("undo", tr("Undo"), to_undo), ("redo", tr("Redo"), to_redo)):
            self.commands[name].setText(f"{verb}: {tr(change)}" if change else verb)
            self.commands[name].setEnabled(change is not None)

    def discard(self) -> None:
        self._host.state.edited.disconnect(self._follow_study)
        self._host.state.changed.disconnect(self._follow_study)
        self._window.menuBar().clear()
        for owned in (*self._menus, self):
            owned.deleteLater()

    def _file_menu(self) -> None:
        run, opener, saver = self._run, self._host.opener, self._host.saver
        menu = self._menu(tr("&File"))
        add, add_for_study = partial(self._add, menu), partial(self._add, menu, needs_study=True)
        add("open", tr("Open a file…"), run.open, _KEY.Open)
        self._recent = menu.addMenu(tr("Recent files"))
        add("example", tr("Try the simulated example"), partial(opener.open, [resources.EXAMPLE]))
        add("join", tr("Join predictions and inspections…"), run.join)
        add("counts", tr("Type a 4×4 matrix of counts…"), opener.type_counts)
        add_for_study("add", tr("Add to the project…"), run.add_tables, "Ctrl+Shift+O")
        add_for_study("baselines", tr("Build baseline models…"), run.build_baselines)
        add_for_study("add_survey", tr("Add a survey…"), run.add_survey)
        add_for_study("photos", tr("Add or find photographs…"), run.link_photographs)
        add_for_study("bring_back", tr("Bring back field results…"), run.bring_back, "Ctrl+B")
        menu.addSeparator()
        add_for_study("sources", tr("What was read"), run.show_sources, "Ctrl+I")
        add("review", tr("Change how it is read…"), opener.review)
        menu.addSeparator()
        add_for_study("save", tr("Save project"), saver.save, _KEY.Save)
        save_as = partial(saver.save, choose=True)
        add_for_study("save_as", tr("Save project as…"), save_as, "Ctrl+Shift+S")
        add_for_study("report", tr("Export report…"), saver.offer_report, "Ctrl+E")
        add(
            "season_report",
            tr("Export the season's report…"),
            self._host.field_actions.export_report,
        )
        add("template", tr("Save a blank template…"), saver.save_template)
        menu.addSeparator()
        add("quit", tr("Quit"), self._window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _edit_menu(self) -> None:
        host, menu = self._host, self._menu(tr("&Edit"))
        self._add(menu, "undo", "", host.state.undo, _KEY.Undo)
        redo = self._add(menu, "redo", "", host.state.redo)
        redo.setShortcuts([QKeySequence("Ctrl+Y"), QKeySequence("Ctrl+Shift+Z")])
        menu.addSeparator()
        self._add(menu, "paste", tr("Paste a table from a spreadsheet"), self._paste, _KEY.Paste)
        self._add(
            menu, "find", tr("Find an object"), host.field_actions.find, _KEY.Find, needs_study=True
        )

    def _view_menu(self) -> None:
        menu = self._menu(tr("&View"))
        for pages in GROUPS.values():
            for key, page in pages.items():
                show = partial(self._host.state.requested.emit, key)
                self._add(menu, key, tr(page.name), show, page.shortcut, needs_study=key != START)
            menu.addSeparator()
        system = {"": tr("As the system")}
        themes = system | {"light": tr("Light"), "dark": tr("Dark")}
        self._choice(menu.addMenu(tr("Colours")), "theme", themes)
        # In both languages, so that it can be found from either.
        self._choice(menu.addMenu("Language / Мова"), "language", system | LANGUAGES)

    def _help_menu(self) -> None:
        menu = self._menu(tr("&Help"))
        self._add(menu, "help", tr("Help"), self._help, "F1")
        about = self._add(menu, "about", tr("About Inspection App"), self._run.about)
        about.setMenuRole(QAction.MenuRole.AboutRole)

    def _menu(self, title: str) -> QMenu:
        self._menus.append(self._window.menuBar().addMenu(title))
        return self._menus[-1]

    def _add(
        self,
        menu: QMenu,
        name: str,
        text: str,
        run: Callable[[], object],
        keys: QKeySequence.StandardKey | str = "",
        *,
        needs_study: bool = False,
    ) -> QAction:
        action = self.commands[name] = menu.addAction(text)
        action.setShortcut(QKeySequence(keys))
        action.triggered.connect(lambda: take_typed_value(self._window))
        action.triggered.connect(lambda: run())
        if needs_study:
            self._need_study.append(action)
        return action

    def _choice(self, menu: QMenu, preference: str, options: Mapping[str, str]) -> None:
        group = QActionGroup(menu)
        for value, text in options.items():
            action = self._add(
                menu, f"{preference} {value}", text, partial(self._host.prefer, preference, value)
            )
            action.setCheckable(True)
            action.setChecked(self._host.looks[preference] == value)
            group.addAction(action)

    def _paste(self) -> None:
        self._host.take(QGuiApplication.clipboard().mimeData())

    def _help(self) -> None:
        from inspection_app.gui.dialogs.information import Help

        native = QKeySequence.SequenceFormat.NativeText
        keys = [(it.text(), it.shortcut().toString(native)) for it in self.commands.values()]
        Help(self._window, [pair for pair in keys if pair[1]]).show()
