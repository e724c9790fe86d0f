"""A table with its title and note. Sorting, searching and copying run off the window's thread."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QWidget

from inspection_app.content.blocks import Cell, Table, Text, prose
from inspection_app.gui.state.jobs import BRIEFLY, Job
from inspection_app.gui.theme import TIGHT
from inspection_app.gui.widgets.clipboard import (
    add_copy_action,
    add_menu_action,
    as_tab_separated,
    copy_text,
)
from inspection_app.gui.widgets.grid import Grid
from inspection_app.gui.widgets.layout import Part, column, controls, row
from inspection_app.gui.widgets.prose import ProseView
from inspection_app.gui.widgets.veil import when_up_to_date
from inspection_app.language import tr, trn, whole
from inspection_app.progress import Progress

# With so many rows the answer cannot come at once, so the window does not wait for it.
_LONG = 50_000


class TableView(QWidget):
    def __init__(
        self,
        most_rows: int | None = 20,
        *,
        sortable: bool = False,
        searchable: bool = False,
        wraps: bool = False,
    ) -> None:
        super().__init__()
        self.block = Table("", [], [])
        self.grid = Grid(most_rows, wraps)
        self._title, self._note = ProseView(), ProseView()
        self._arranging, self._copying = Job(self), Job(self)
        self._once_arranged: Callable[[], None] | None = None
        self.search = QLineEdit(self, placeholderText=tr("Search"), clearButtonEnabled=True)
        self.search.setAccessibleName(tr("Search"))
        self.search.setFixedWidth(220)
        self.search.setVisible(searchable)
        self.search.textChanged.connect(self._arrange)
        self._title.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self.search.setObjectName("search")
        self._top = row(self._title, self.search, weights=(1,))
        layout = column(self._top, self.grid, self._note, weights=(0, 1))
        layout.setSpacing(TIGHT)
        self.setLayout(layout)

        header = self.grid.horizontalHeader()
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSectionsClickable(sortable)
        header.setSortIndicatorShown(sortable)
        header.setSortIndicatorClearable(True)
        header.sortIndicatorChanged.connect(self._arrange)
        add_copy_action(
            self, tr("Copy selected rows"), lambda: self.when_arranged(self._copy_selected)
        )
        add_copy_action(
            self, tr("Copy table"), lambda: self.when_arranged(self._copy), has_shortcut=False
        )
        if sortable:
            add_menu_action(
                self, tr("Sort by the current column"), self._sort_by_current, QKeySequence("Alt+S")
            )

    @property
    def shown(self) -> Table:
        return self.grid.cells.table

    def add_controls(self, *own: Part) -> None:
        """Put controls in place of a title. The search box goes under them if it has no room."""
        self._top.removeWidget(self.search)
        self._top.insertLayout(0, controls(*own, None, self.search), 1)

    def show_block(self, block: Table) -> None:
        header = self.grid.horizontalHeader()
        is_alike = (block.headers, len(block.rows)) == (self.block.headers, len(self.block.rows))
        if block.headers != self.block.headers:
            header.blockSignals(True)
            header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
            header.blockSignals(False)
        self.block = block
        self._title.show_block(prose(block.title and Text(block.title, "heading")))
        if self.search.text() or header.sortIndicatorSection() >= 0:
            # The old rows must not stand under the new title meanwhile.
            self.grid.set_table(replace(block, rows=[]), refit=False)
            self._arrange()
        else:
            self._arranging.cancel()
            self._present(block, refit=bool(block.headers) or not is_alike)

    def when_arranged(self, action: Callable[[], None]) -> None:
        """Act once any search or sort has ended, on a page that is then still up to date."""
        if self._arranging.is_busy:
            self._once_arranged = lambda: when_up_to_date(self, lambda: self.when_arranged(action))
        else:
            action()

    def hideEvent(self, event: QHideEvent) -> None:
        self._once_arranged = None

    def _copy(self, rows: Sequence[int] | None = None) -> None:
        table = self.shown
        chosen = range(len(table.rows)) if rows is None else rows

        def lines(progress: Progress) -> Iterator[Sequence[Cell]]:
            yield from [table.headers] if table.headers else []
            for done, index in enumerate(chosen):
                progress(done / len(chosen))
                yield table.rows[index]

        self._copying.start(
            lambda progress: as_tab_separated(lines(progress)), copy_text, patience=BRIEFLY
        )

    def _copy_selected(self) -> None:
        self._copy(sorted({at for span in self.grid.selected_rows for at in span}) or None)

    def _sort_by_current(self) -> None:
        header, at = self.grid.horizontalHeader(), max(0, self.grid.currentIndex().column())
        ascending = Qt.SortOrder.AscendingOrder
        again = header.sortIndicatorSection() == at and header.sortIndicatorOrder() == ascending
        header.setSortIndicator(at, Qt.SortOrder.DescendingOrder if again else ascending)

    def _arrange(self) -> None:
        from inspection_app.content.lazy_table import arranged

        header, table, search = self.grid.horizontalHeader(), self.block, self.search.text()
        at = (
            header.sortIndicatorSection()
            if 0 <= header.sortIndicatorSection() < len(table.headers)
            else None
        )
        descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        self._note.show_block(prose(Text(tr("Working…"), "note")))
        self._arranging.start(
            lambda progress: arranged(table, search, at, descending, progress),
            self._present,
            patience=BRIEFLY * (len(table.rows) < _LONG),
            failed=self._fail,
        )

    def _fail(self) -> None:
        self._once_arranged = None
        self.grid.set_table(replace(self.block, rows=[]), refit=False)
        self._note.show_block(prose(Text(tr("The search or sort could not be done."), "warning")))

    def _present(self, table: Table, refit: bool = True) -> None:
        self.grid.set_table(table, refit=refit)
        found = ""
        if self.search.text().strip():
            found = trn(
                "{found} of {n} row matches.",
                "{found} of {n} rows match.",
                len(self.block.rows),
                found=whole(len(table.rows)),
            )
        note = f"{found} {table.note}".strip()
        self._note.show_block(prose(note and Text(note, "note")))
        action, self._once_arranged = self._once_arranged, None
        if action:
            action()
