"""Which objects exactly?"""

from dataclasses import dataclass

from PySide6.QtWidgets import QBoxLayout

from inspection_app.content.blocks import Prose, Table, Text, prose
from inspection_app.content.study import objects
from inspection_app.core.decision.cells import EVERYTHING, FLAGGED, MISSED, Selection
from inspection_app.gui.page import Page
from inspection_app.gui.state import View
from inspection_app.gui.widgets.controls import Choice
from inspection_app.gui.widgets.layout import card, column, label, row
from inspection_app.gui.widgets.table import TableView
from inspection_app.language import tr
from inspection_app.progress import Progress


@dataclass(frozen=True)
class ObjectsContent:
    lead: Prose
    selection: Selection
    # None where only counts were given.
    table: Table | None


class Objects(Page[ObjectsContent]):
    def build(self) -> QBoxLayout:
        state = self.state
        self._selection: Selection = EVERYTHING
        self.filter = Choice(lambda selection: state.choose(selection=selection))
        self.lead, self.table = self.prose(), TableView(None, sortable=True, searchable=True)
        self.table.add_controls(row(label(tr("Show"), self.filter), self.filter))
        self.table.grid.setAccessibleName(tr("Objects"))
        self.list = card(self.table)
        return column(self.lead, self.list, weights=(0, 1))

    def reveal(self, anchor: str) -> None:
        if anchor == "missed":
            self.state.choose(selection=MISSED)

    @staticmethod
    def content(view: View, progress: Progress) -> ObjectsContent:
        output, selection = view.model.output, view.choices.selection or EVERYTHING
        if output.rows is None:
            return ObjectsContent(prose(Text(objects.counts_only(), "lead")), selection, None)
        listing = objects.selected(output, selection)
        lead = prose(objects.selection_lead(output, selection, len(listing)))
        return ObjectsContent(lead, selection, listing.table(""))

    def present(self, content: ObjectsContent) -> None:
        selection = content.selection
        if selection != self._selection:
            self.table.search.clear()  # a search left over would hide some of a cell's objects
        self._selection = selection
        choices = dict.fromkeys([EVERYTHING, MISSED, FLAGGED, selection])
        self.filter.offer([(objects.selection_name(it), it) for it in choices], selection)
        self.lead.show_block(content.lead)
        self.list.setVisible(content.table is not None)
        if content.table:
            self.table.show_block(content.table)
