"""Which objects exactly?"""

from PySide6.QtWidgets import QBoxLayout

from inspection_app.content.blocks import Text, prose
from inspection_app.content.study import objects
from inspection_app.core.decision.cells import EVERYTHING, FLAGGED, MISSED, Selection
from inspection_app.gui.page import Content, Page
from inspection_app.gui.state import View
from inspection_app.gui.widgets.controls import Choice
from inspection_app.gui.widgets.layout import card, column, label, row
from inspection_app.gui.widgets.table import TableView
from inspection_app.language import tr
from inspection_app.progress import Progress


class Objects(Page):
    def build(self) -> QBoxLayout:
        state = self.state
        self._selection: Selection = EVERYTHING
        self.filter = Choice(lambda selection: state.choose(selection=selection))
        self.table = self.view("table", TableView(None, sortable=True, searchable=True))
        self.table.add_controls(row(label(tr("Show"), self.filter), self.filter))
        self.table.grid.setAccessibleName(tr("Objects"))
        self.list = card(self.table)
        return column(self.prose("lead"), self.list, weights=(0, 1))

    def reveal(self, anchor: str) -> None:
        if anchor == "missed":
            self.state.choose(selection=MISSED)

    @staticmethod
    def content(view: View, progress: Progress) -> Content:
        output, selection = view.model.output, view.choices.selection or EVERYTHING
        if output.rows is None:
            return {"lead": prose(Text(objects.counts_only(), "lead"))}
        listing = objects.selected(output, selection)
        return {
            "lead": prose(objects.selection_lead(output, selection, len(listing))),
            "table": listing.table(""),
        }

    def present(self, content: Content) -> None:
        assert self.shown is not None
        selection = self.shown.choices.selection or EVERYTHING
        if selection != self._selection:
            self.table.search.clear()  # a search left over would hide some of a cell's objects
        self._selection = selection
        choices = dict.fromkeys([EVERYTHING, MISSED, FLAGGED, selection])
        self.filter.offer([(objects.selection_name(it), it) for it in choices], selection)
        self.list.setVisible("table" in content)
        super().present(content)
