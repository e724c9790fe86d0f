"""One file in the import step: its sheet, its encoding, and a preview with each column's role."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QAbstractItemView, QTableWidget, QTableWidgetItem, QWidget

from inspection_app.gui.widgets.controls import Choice
from inspection_app.gui.widgets.layout import column, label, row
from inspection_app.language import shortened, tr
from inspection_app.reading.options import (
    ENCODINGS,
    EXTRA,
    ID,
    PREDICTED,
    ROLES,
    TRUE,
    ReadOptions,
    role_name,
)
from inspection_app.reading.reader import Layout

_PREVIEW_ROWS = 30
Revise = Callable[[Callable[[ReadOptions], ReadOptions]], None]


class FileTab(QWidget):
    def __init__(self, layout: Layout, revise: Revise) -> None:
        super().__init__()
        self._layout, self._revise = layout, revise
        table = layout.table
        self.sheet, self.encoding = Choice(self._choose_sheet), Choice(self._choose_encoding)
        self.sheet.setPlaceholderText(tr("choose…"))
        self.sheet.offer(
            [(it, it) for it in table.sheets], None if table.rival_sheets else table.sheet
        )
        encodings = {**({table.encoding: table.encoding} if table.encoding else {}), **ENCODINGS}
        self.encoding.offer([(name, code) for code, name in encodings.items()], table.encoding)
        shown = [label(tr("Sheet"), self.sheet), self.sheet] if table.sheets else []
        shown += [label(tr("Encoding"), self.encoding), self.encoding] if table.encoding else []

        rows = table.preview[:_PREVIEW_ROWS]
        self.preview = QTableWidget(len(rows) + 1, len(table.header))
        self.preview.setAccessibleName(table.name)
        self.preview.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.preview.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.preview.setTabKeyNavigation(False)
        self.preview.setHorizontalHeaderLabels([shortened(name, 30) for name in table.header])
        numbers = (str(table.header_row + 1 + at) for at in range(len(rows)))
        self.preview.setVerticalHeaderLabels([tr("Role"), *numbers])
        self.preview.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.preview.setRowHeight(0, self.sheet.sizeHint().height() + 4)
        for at, cells in enumerate(rows, 1):
            for place, cell in enumerate(cells[: len(table.header)]):
                self.preview.setItem(at, place, QTableWidgetItem(shortened(cell, 30)))
        self.roles = {header: Choice(partial(self._choose_role, header)) for header in table.header}
        for place, (header, choice) in enumerate(self.roles.items()):
            choice.setAccessibleName(f"{tr('Role')}: {header}")
            choice.setMinimumWidth(40)
            self.preview.setCellWidget(0, place, choice)
        self.follow(layout)

        box = column(row(*shown, None), self.preview)
        box.setContentsMargins(6, 6, 6, 6)
        self.setLayout(box)

    def shows(self, layout: Layout) -> bool:
        def looks(it: Layout) -> tuple[object, ...]:
            table = it.table
            return (
                table.name,
                table.sheet,
                table.rival_sheets,
                table.encoding,
                table.header,
                it.purpose,
            )

        return looks(layout) == looks(self._layout)

    def follow(self, layout: Layout) -> None:
        self._layout = layout
        possible = (ID, TRUE, EXTRA) if layout.purpose == "truth" else ROLES
        options = [(role_name(role), role) for role in possible]
        measure = self.fontMetrics().horizontalAdvance
        for place, (header, choice) in enumerate(self.roles.items()):
            choice.offer(options, layout.roles.by_header[header])
            choice.view().setMinimumWidth(choice.sizeHint().width())
            self.preview.setColumnWidth(
                place, max(measure(choice.currentText()), measure(shortened(header, 30))) + 40
            )

    def _choose_role(self, header: str, role: str) -> None:
        def revised(options: ReadOptions) -> ReadOptions:
            # A role moves from the column that had it, unless several can hold it.
            moves = role not in (PREDICTED, EXTRA)
            kept = {
                name: it
                for name, it in options.columns.items()
                if not (moves and it == role and name in self.roles)
            }
            return replace(options, columns={**kept, header: role})

        self._revise(revised)

    def _choose_sheet(self, sheet: str) -> None:
        own = self._layout.table.sheets
        if self._layout.purpose == "truth":
            self._revise(lambda it: replace(it, truth_sheet=sheet))
        else:
            self._revise(
                lambda it: replace(
                    it, sheets=(sheet, *(name for name in it.sheets if name not in own))
                )
            )

    def _choose_encoding(self, encoding: str) -> None:
        if self._layout.purpose == "truth":
            self._revise(lambda it: replace(it, truth_encoding=encoding))
        else:
            self._revise(lambda it: replace(it, encoding=encoding))
