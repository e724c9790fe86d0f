"""How do I begin?"""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QFrame, QListWidget, QPushButton

from inspection_app.content.blocks import Cell, Table, Text
from inspection_app.content.guide import columns_table, grades_table
from inspection_app.gui import theme
from inspection_app.gui.page import Scroller
from inspection_app.gui.state import State
from inspection_app.gui.theme import GAP, TIGHT
from inspection_app.gui.widgets.controls import command_button
from inspection_app.gui.widgets.flow import Flow
from inspection_app.gui.widgets.layout import card, column, escaped, row, tooltip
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
                        "CSV, Excel, OpenDocument, or a saved project. Several files are compared "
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

        tables = [card(_as_text(it), None) for it in (columns_table(), grades_table())]
        self.fill(
            column(
                lead,
                Flow(opening, recent, weights=(3, 2), letters=25),
                Flow(*tables, weights=(3, 2), letters=(55, 45)),
                None,
            )
        )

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


def _as_text(table: Table) -> ProseView:
    """A `TableView` would slow the launch, for a table that is only read."""
    colours = theme.palette()

    def line(cells: Sequence[Cell], ink: str) -> str:
        look = f"color: {ink}; border-bottom: 1px solid {colours.border};"
        look += f" padding: {TIGHT}px {GAP}px {TIGHT}px 0"
        written = "".join(f'<td style="{look}">{escaped(str(it))}</td>' for it in cells)
        return f"<tr>{written}</tr>"

    lines = [line(table.headers, colours.muted), *(line(it, colours.ink) for it in table.rows)]
    view = ProseView()
    view.setText(
        f'<b>{escaped(table.title)}</b><table width="100%" style="border-collapse: collapse">'
        f'{"".join(lines)}</table><span style="color: {colours.muted}">{escaped(table.note)}</span>'
    )
    view.setAccessibleName(table.title)
    return view
