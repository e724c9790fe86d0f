"""The menus, and the commands that buttons elsewhere ask for by name."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Protocol

from PySide6.QtCore import QMimeData, QObject
from PySide6.QtGui import QAction, QActionGroup, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from inspection_app import resources
from inspection_app.gui.catalogue import GROUPS, START
from inspection_app.gui.messages import ask_open_paths, table_kinds
from inspection_app.gui.opener import Opener
from inspection_app.gui.preferences import Preferences
from inspection_app.gui.saver import Saver
from inspection_app.gui.site import Site, bring_back
from inspection_app.gui.state import State
from inspection_app.gui.typing_in import take_typed_value
from inspection_app.gui.workspace import Workspace
from inspection_app.language import LANGUAGES, shortened, tr

_KEY = QKeySequence.StandardKey


class Host(Protocol):
    """What the commands act on."""

    state: State
    preferences: Preferences
    opener: Opener
    saver: Saver
    site: Site
    workspace: Workspace
    looks: dict[str, str]

    def prefer(self, name: str, value: str) -> None: ...
    def take(self, data: QMimeData | None) -> None: ...


class Menus(QObject):
    def __init__(self, window: QMainWindow, host: Host) -> None:
        super().__init__(window)
        self._window, self._host = window, host
        self.commands: dict[str, QAction] = {}
        self._need_results: list[QAction] = []
        self._menus: list[QMenu] = []
        opener, saver = host.opener, host.saver

        menu = self._menu(tr("&File"))
        self._add(menu, "open", tr("Open a file…"), self._open, _KEY.Open)
        self._recent = menu.addMenu(tr("Recent files"))
        self._add(
            menu,
            "example",
            tr("Try the simulated example"),
            lambda: self._host.opener.open([resources.EXAMPLE]),
        )
        self._add(menu, "join", tr("Join predictions and inspections…"), self._join)
        self._add(
            menu,
            "counts",
            tr("Type a 4×4 matrix of counts…"),
            opener.type_counts,
        )
        self._add(
            menu,
            "add",
            tr("Add to the project…"),
            self._add_tables,
            "Ctrl+Shift+O",
            needs_results=True,
        )
        self._add(menu, "baselines", tr("Build baseline models…"), self._build, needs_results=True)
        self._add(menu, "add_survey", tr("Add a survey…"), self._add_survey, needs_results=True)
        self._add(
            menu,
            "bring_back",
            tr("Bring back field results…"),
            self._bring_back,
            "Ctrl+B",
            needs_results=True,
        )
        menu.addSeparator()
        self._add(
            menu, "sources", tr("What was read"), self._show_sources, "Ctrl+I", needs_results=True
        )
        self._add(menu, "review", tr("Change how it is read…"), opener.review)
        menu.addSeparator()
        self._add(menu, "save", tr("Save project"), saver.save, _KEY.Save, needs_results=True)
        self._add(
            menu,
            "save_as",
            tr("Save project as…"),
            partial(saver.save, choose=True),
            "Ctrl+Shift+S",
            needs_results=True,
        )
        self._add(
            menu, "report", tr("Export report…"), saver.offer_report, "Ctrl+E", needs_results=True
        )
        self._add(menu, "season_report", tr("Export the season's report…"), host.site.export_report)
        self._add(menu, "template", tr("Save a blank template…"), saver.save_template)
        menu.addSeparator()
        self._add(menu, "quit", tr("Quit"), window.close, "Ctrl+Q").setMenuRole(
            QAction.MenuRole.QuitRole
        )

        menu = self._menu(tr("&Edit"))
        self._add(menu, "undo", "", host.state.undo, _KEY.Undo)
        redo = self._add(menu, "redo", "", host.state.redo)
        redo.setShortcuts([QKeySequence("Ctrl+Y"), QKeySequence("Ctrl+Shift+Z")])
        menu.addSeparator()
        self._add(menu, "paste", tr("Paste a table from a spreadsheet"), self._paste, _KEY.Paste)
        self._add(menu, "find", tr("Find an object"), host.site.find, _KEY.Find, needs_results=True)

        menu = self._menu(tr("&View"))
        for pages in GROUPS.values():
            for key, page in pages.items():
                show = partial(self._host.state.requested.emit, key)
                self._add(menu, key, tr(page.name), show, page.shortcut, needs_results=key != START)
            menu.addSeparator()
        system = {"": tr("As the system")}
        self._choice(
            menu.addMenu(tr("Colours")),
            "theme",
            system | {"light": tr("Light"), "dark": tr("Dark")},
        )
        # In both languages, so that it can be found from either.
        self._choice(menu.addMenu("Language / Мова"), "language", system | LANGUAGES)

        menu = self._menu(tr("&Help"))
        self._add(menu, "help", tr("Help"), self._help, "F1")
        self._add(menu, "about", tr("About Inspection App"), self._about).setMenuRole(
            QAction.MenuRole.AboutRole
        )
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
        for action in self._need_results:
            action.setEnabled(history is not None)
        self.commands["report"].setEnabled(self._host.state.evaluation is not None)
        self.commands["season_report"].setEnabled(self._host.site.can_report)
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
        needs_results: bool = False,
    ) -> QAction:
        action = self.commands[name] = menu.addAction(text)
        action.setShortcut(QKeySequence(keys))
        action.triggered.connect(lambda: take_typed_value(self._window))
        action.triggered.connect(lambda: run())
        if needs_results:
            self._need_results.append(action)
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

    def _open(self) -> None:
        if paths := ask_open_paths(
            self._window, tr("Open a model's output or a register"), table_kinds()
        ):
            self._host.opener.open(paths)

    def _join(self) -> None:
        window = self._window
        if paths := ask_open_paths(
            window, tr("Step 1 of 2: open the model's output"), table_kinds()
        ):
            for truth in ask_open_paths(
                window, tr("Step 2 of 2: open the inspected grades"), table_kinds(), many=False
            ):
                self._host.opener.open(paths, truth)

    def _add_tables(self) -> None:
        title = tr("Add another model, inspected grades, uninspected objects or more columns")
        self._host.opener.adder.add(ask_open_paths(self._window, title, table_kinds()))

    def _build(self) -> None:
        from inspection_app.gui.baselines import offer_baselines

        offer_baselines(self._window, self._host.state)

    def _add_survey(self) -> None:
        paths = ask_open_paths(self._window, tr("Add another survey's grades"), table_kinds())
        self._host.opener.adder.add((), surveys=[("", it) for it in paths])

    def _paste(self) -> None:
        self._host.take(QGuiApplication.clipboard().mimeData())

    def _bring_back(self) -> None:
        title = tr("Bring back filled sheets, or another copy of the project")
        paths = ask_open_paths(self._window, title, table_kinds())
        bring_back(self._window, self._host.state, paths)

    def _show_sources(self) -> None:
        from inspection_app.gui.dialogs.information import WhatWasRead

        state, opener = self._host.state, self._host.opener
        read = state.study.results().with_next_survey
        WhatWasRead(self._window, read, opener.review if opener.can_review else None).open()

    def _help(self) -> None:
        from inspection_app.gui.dialogs.information import Help

        native = QKeySequence.SequenceFormat.NativeText
        keys = [(it.text(), it.shortcut().toString(native)) for it in self.commands.values()]
        Help(self._window, [pair for pair in keys if pair[1]]).show()

    def _about(self) -> None:
        from inspection_app.gui.dialogs.information import About

        About(self._window).open()
