"""Tables on their way to a spreadsheet, with real numbers and text that stays text."""

import csv
import io
from collections.abc import Callable, Iterable, Sequence

from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QAction, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QWidget

from inspection_app.content.blocks import Cell
from inspection_app.content.numbers import DASH, Number
from inspection_app.gui.widgets.veil import when_up_to_date
from inspection_app.storage.spreadsheet_text import as_spreadsheet_text


def as_tab_separated(rows: Iterable[Sequence[Cell]]) -> str:
    # The spreadsheet reads numbers by the system's region, whatever language the window is in.
    point = QLocale.system().decimalPoint()

    def text(cell: Cell) -> str:
        if not isinstance(cell, Number):
            return as_spreadsheet_text(cell)
        return DASH if cell.value is None else f"{cell.value:.15g}".replace(".", point)

    output = io.StringIO()
    csv.writer(output, delimiter="\t", lineterminator="\n").writerows(
        map(text, row) for row in rows
    )
    return output.getvalue()


def copy_text(text: str) -> None:
    QGuiApplication.clipboard().setText(text)


def add_copy_action(
    widget: QWidget, text: str, copy: Callable[[], None], *, has_shortcut: bool = True
) -> None:
    def start() -> None:
        # If the copy has to wait, an earlier one must not be pasted in its place.
        QGuiApplication.clipboard().clear()
        when_up_to_date(widget, copy)

    add_menu_action(widget, text, start, QKeySequence.StandardKey.Copy if has_shortcut else None)


def add_menu_action(
    widget: QWidget,
    text: str,
    action: Callable[[], object],
    shortcut: QKeySequence | QKeySequence.StandardKey | None = None,
) -> None:
    """Put a command in the widget's right-click menu."""
    made = QAction(text, widget)
    made.triggered.connect(lambda: action())
    if shortcut:
        made.setShortcut(shortcut)
        made.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
    widget.addAction(made)
    widget.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
