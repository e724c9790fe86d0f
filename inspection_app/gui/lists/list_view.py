"""A list of objects as a table, a map or photographs, which share its filters and its selection."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

import numpy as np
from PySide6.QtCore import QItemSelection, QItemSelectionModel, QSignalBlocker, Qt
from PySide6.QtWidgets import QBoxLayout, QButtonGroup, QPushButton, QWidget

from inspection_app.content.blocks import Link, Table, Text, paragraph, prose
from inspection_app.content.lazy_table import LazyRows
from inspection_app.content.study import maps, photographs
from inspection_app.content.study.filters import Filter, filters_sentence
from inspection_app.content.study.object_list import ObjectList
from inspection_app.core.arrays import Ints, Mask
from inspection_app.core.field.photographs import attached
from inspection_app.gui import icons
from inspection_app.gui.dialogs.column_filter import ColumnFilter
from inspection_app.gui.lists.filter_bar import FilterBar
from inspection_app.gui.lists.list_export import export_list
from inspection_app.gui.lists.map_view import MapView
from inspection_app.gui.lists.photo_grid import PhotoGrid
from inspection_app.gui.state.state import State
from inspection_app.gui.widgets.layout import Part, button, row
from inspection_app.gui.widgets.prose import ProseView
from inspection_app.gui.widgets.table import TableView
from inspection_app.gui.widgets.veil import when_up_to_date
from inspection_app.language import tr, trn_if_any

Look = Literal["table", "map", "photographs"]
_LOOKS: tuple[Look, ...] = ("table", "map", "photographs")
# Qt takes seconds over more separate stretches of selected rows than this.
_MOST_STRETCHES = 2_000


class ListView(TableView):
    def __init__(self, state: State, filters: str, name: str) -> None:
        """Build an empty list. `filters` names the field of `Choices` that holds its filters."""
        super().__init__(None, sortable=True, searchable=True)
        self._state, self._filters = state, filters
        self.list: ObjectList | None = None
        self.look: Look = "table"
        # Places in the stock, and whether they come first because they were drawn round.
        self.selected: Ints = np.empty(0, np.int32)
        self._first: Mask | None = None
        self._is_selecting = False
        self.grid.setAccessibleName(name)
        self.grid.selectionModel().selectionChanged.connect(self._take_rows)
        self.filters, self.hint = FilterBar(self._ask_for_filter, self._set_filter), ProseView()
        self.hint.linkActivated.connect(state.requested)
        self.map, self.photos = MapView(state), PhotoGrid(state)
        self.map.chosen.connect(self._select)
        self.photos.chosen.connect(self._select)
        self._switch, self._looks = QWidget(), QButtonGroup(self)
        names = {"table": tr("Table"), "map": tr("Map"), "image": tr("Photographs")}
        for at, (icon, text) in enumerate(names.items()):
            self._looks.addButton(choice := QPushButton(icons.icon(icon), text), at)
            choice.setCheckable(True)
        self._looks.idClicked.connect(lambda at: self.show_as(_LOOKS[at]))
        self._switch.setLayout(switch := row(*self._looks.buttons()))
        switch.setSpacing(1)
        layout = self.layout()
        assert isinstance(layout, QBoxLayout)
        for at, part in enumerate((self.filters, self.map, self.photos), 1):
            layout.insertWidget(at, part, part is not self.filters)
        layout.addWidget(self.hint)
        self.show_as("table")

    def set_controls(self, *before: Part, after: Sequence[Part] = ()) -> None:
        narrow = button(tr("Filter…"), self._ask_for_filter)
        self.add_controls(self._switch, *before, narrow, *after)

    def export_button(self, text: str, about: Callable[[], Sequence[str]]) -> QPushButton:
        """Return a button that exports the list. `about` then says which objects these are."""

        def described() -> list[str]:
            if not (self.list and self.list.filters):
                return [*about()]
            left = filters_sentence(len(self.list.table.rows), len(self.list.listed))
            return [*about(), left, f"{tr('Filter')}: {'; '.join(self.list.filters.values())}"]

        return button(text, partial(export_list, self, self._state, described))

    def show_list(self, found: ObjectList) -> None:
        if self.list and self.list.study.stock.size != found.study.stock.size:
            self._forget_selection()
        self.list, study = found, found.study
        self.filters.show_filters({it.column: text for it, text in found.filters.items()})
        has = [True, study.stock.ground is not None, bool(study.stock.albums or attached(study))]
        for choice, is_offered in zip(self._looks.buttons(), has, strict=True):
            choice.setVisible(is_offered)
        self._switch.setVisible(any(has[1:]))
        if not has[_LOOKS.index(self.look)]:
            self.show_as("table")
        self.show_block(self._with_area_first(found.table))

    def start_afresh(self) -> None:
        """Drop the search and the selection, which were of another list."""
        self.search.clear()
        self._forget_selection()
        self.photos.gallery.turn_to(0)

    def show_as(self, look: Look) -> None:
        self.look = look
        self._looks.button(_LOOKS.index(look)).setChecked(True)
        for own, part in zip(_LOOKS, (self.grid, self.map, self.photos), strict=True):
            part.setVisible(own == look)
        self._show_others()
        if self.list and look != "table":
            (self.map.plot if look == "map" else self.photos.gallery).setFocus()

    @property
    def places(self) -> Ints:
        """Return the objects that the filters and the search leave, in the table's order."""
        rows = self.shown.rows
        return rows.places if isinstance(rows, LazyRows) else self.selected[:0]

    def _arrange(self) -> None:
        self.map.veil.cover()
        self.photos.veil.cover()
        super()._arrange()

    def _present(self, table: Table, refit: bool = True) -> None:
        self._is_selecting = True
        super()._present(table, refit)
        self._show_selection()
        self._show_others()

    def _show_others(self) -> None:
        if not (found := self.list) or self._arranging.is_busy:
            return
        if self.look == "map":
            self.map.show_list(found.study, self.places, found.facts)
        elif self.look == "photographs":
            is_sorted = self.grid.horizontalHeader().sortIndicatorSection() >= 0
            self.photos.show_list(found.study, self.places, found.facts, self._first, is_sorted)
        self._say()

    def _say(self) -> None:
        if not (found := self.list):
            return
        lacks_places, lacks_photos = (it.isHidden() for it in self._looks.buttons()[1:])
        counts = len(found.table.rows), len(found.listed)
        selected = len(self.selected) if self._first is not None or len(self.selected) > 1 else 0
        ways = [maps.how_to_add_places()] * lacks_places
        ways += [photographs.how_to_add_photographs()] * lacks_photos
        said = paragraph(
            filters_sentence(*counts) if found.filters else "",
            trn_if_any("{n} object is selected.", "{n} objects are selected.", selected),
        )
        link = Link(tr("Choose it…"), "command/photos") if lacks_photos else None
        is_advised = bool(ways) and not said and self.look == "table"
        self.hint.show_block(prose(Text(paragraph(*ways), "note", link) if is_advised else said))

    def _forget_selection(self) -> None:
        self.selected, self._first = self.selected[:0], None
        self.map.forget_area()
        self._show_selection()

    def _select(self, places: Ints, is_area: bool = False) -> None:
        self.selected = places
        if is_area and self.list:
            self._first = np.zeros(self.list.study.stock.size, np.bool_)
            self._first[places] = True
            with QSignalBlocker(header := self.grid.horizontalHeader()):
                header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
            self.show_block(self._with_area_first(self.list.table))
        else:
            self.map.forget_area()
            if not len(places) and self._first is not None and self.list:
                self._first = None
                self.show_block(self.list.table)
        self._show_selection()

    def _with_area_first(self, table: Table) -> Table:
        if self._first is None or not isinstance(rows := table.rows, LazyRows):
            return table
        order = rows.order[np.argsort(~self._first[rows.places], kind="stable")]
        return replace(table, rows=replace(rows, order=order))

    def _take_rows(self) -> None:
        if not self._is_selecting:
            places, spans = self.places, self.grid.selected_rows
            self.selected = np.concatenate(
                [places[:0], *(places[it.start : it.stop] for it in spans)]
            )
            self.map.forget_area()
            self._tell_of_selection()

    def _show_selection(self) -> None:
        """Select the same objects in the table. Those that it no longer lists are let go."""
        if self._arranging.is_busy:  # this is done again when the rows arrive
            return
        cells, rows = self.grid.cells, QItemSelection()
        if len(self.selected):
            is_selected = np.isin(self.places, self.selected)
            edges = np.flatnonzero(np.diff(is_selected, prepend=False, append=False)).reshape(-1, 2)
            is_kept = len(edges) <= _MOST_STRETCHES
            self.selected = self.places[is_selected & is_kept]
            for start, stop in edges.tolist() if is_kept else ():
                rows.select(cells.index(start, 0), cells.index(stop - 1, cells.columnCount() - 1))
        self._is_selecting = True
        self.grid.selectionModel().select(rows, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        if not rows.isEmpty() and self.look != "table":
            self.grid.selectionModel().setCurrentIndex(
                rows.first().topLeft(), QItemSelectionModel.SelectionFlag.NoUpdate
            )
            self.grid.verticalScrollBar().setValue(rows.first().top())
        self._is_selecting = False
        self._tell_of_selection()

    def _tell_of_selection(self) -> None:
        self.map.show_selected(self.selected)
        self.photos.show_selected(self.selected)
        self._say()

    def _ask_for_filter(self, name: str = "") -> None:
        """Ask for a filter on the named column, or else on the one that holds the cursor."""

        def ask() -> None:
            if found := self.list:
                current = found.listed.fields[max(0, self.grid.currentIndex().column())].title
                dialog = ColumnFilter(self, found.listed, [*found.filters], name or current)
                dialog.chosen.connect(lambda chosen: self._set_filter(chosen.column, chosen))
                dialog.open()

        when_up_to_date(self, ask)

    def _set_filter(self, name: str, *chosen: Filter) -> None:
        others = (it for it in getattr(self._state.choices, self._filters) if it.column != name)
        self._state.choose(**{self._filters: (*others, *chosen)})
