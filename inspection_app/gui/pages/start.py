"""The Start page: how do I begin?"""

from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QFrame, QListWidget, QPushButton

from inspection_app.content.blocks import Text
from inspection_app.gui.page import Scroller
from inspection_app.gui.state.state import State
from inspection_app.gui.theme import GAP, TIGHT
from inspection_app.gui.widgets.controls import command_button
from inspection_app.gui.widgets.flow import Flow
from inspection_app.gui.widgets.layout import card, column, row, tooltip
from inspection_app.gui.widgets.prose import ProseView
from inspection_app.language import tr


class Start(Scroller):
    recent_chosen = Signal(Path)

    def __init__(self, state: State) -> None:
        super().__init__()

        def command(text: str, name: str, primary: bool = False) -> QPushButton:
            made = command_button(state, text, name, primary=primary)
            made.setMinimumHeight(44)
            return made

        lead = ProseView(
            Text(tr("Can a model's condition grades be relied on?"), "lead"),
            tr(
                "Open its output beside the inspected grades, and see how many unfit objects it "
                "passes as fit."
            ),
            tr("With no model, open your register, and build one from its columns."),
        )
        opening = card(
            ProseView(
                Text(tr("Open a file, or drop it here"), "heading"),
                Text(
                    tr(
                        "CSV, Excel, a GIS layer, or a saved project. Several files are compared "
                        "as several models."
                    ),
                    "note",
                ),
            ),
            row(
                command(tr("Open a file…"), "open", primary=True),
                command(tr("Try the simulated example"), "example"),
                weights=(1, 1),
            ),
            ProseView(Text(tr("Other ways in"), "heading")),
            row(
                command(tr("Join predictions and inspections…"), "join"),
                command(tr("Paste a table from a spreadsheet"), "paste"),
                weights=(1, 1),
            ),
            row(
                command(tr("Type a 4×4 matrix of counts…"), "counts"),
                command(tr("Save a blank template…"), "template"),
                weights=(1, 1),
            ),
            None,
        )
        self._paths: list[Path] = []
        self.recent = QListWidget()
        self.recent.setAccessibleName(tr("Recent files"))
        self.recent.setObjectName("pages")
        self.recent.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.recent.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.recent.setFrameShape(QFrame.Shape.NoFrame)
        self.recent.itemClicked.connect(self._open_recent)
        self.recent.itemActivated.connect(self._open_recent)
        self._none = ProseView(Text(tr("Files that you open will be listed here."), "note"))
        recent = card(
            ProseView(Text(tr("Recent files"), "heading")),
            self._none,
            self.recent,
            None,
        )

        self._parts = column(lead, Flow(opening, recent, weights=(3, 2), letters=25), None)
        self.fill(self._parts)

    def add_tables(self) -> None:
        """Add the tables that explain the columns and the grades.

        They come after the first frame: they are only for reference, and would delay it by a fifth.
        """
        from inspection_app.content.guide import columns_table, grades_table
        from inspection_app.gui.widgets.table import TableView

        cards = []
        for block in (columns_table(), grades_table()):
            view = TableView(wraps=True)
            cards.append(card(view, None))
            view.show_block(block)
        self._parts.insertWidget(2, Flow(*cards, weights=(3, 2), letters=(55, 45)))

    def show_recent(self, paths: list[Path]) -> None:
        self._paths = paths
        self._none.setVisible(not paths)
        self.recent.setVisible(bool(paths))
        self.recent.clear()
        line = self.fontMetrics().height() + GAP
        for index, path in enumerate(paths):
            self.recent.addItem(f"{path.name}   ({path.parent.name})")
            self.recent.item(index).setToolTip(tooltip(str(path)))
            self.recent.item(index).setSizeHint(QSize(0, line))
        self.recent.setFixedHeight(line * len(paths) + TIGHT)

    def _open_recent(self) -> None:
        self.recent_chosen.emit(self._paths[self.recent.currentRow()])
