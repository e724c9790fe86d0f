"""The Objects page: which objects exactly?"""

from dataclasses import dataclass, field

from PySide6.QtWidgets import QBoxLayout

from inspection_app.content.blocks import Prose, Text, prose
from inspection_app.content.lazy_table import LazyRows
from inspection_app.content.study import filters, objects, stock_objects
from inspection_app.content.study.filters import Filter
from inspection_app.core.decision.cells import (
    EVERYTHING,
    FLAGGED,
    MISSED,
    UNINSPECTED,
    WHOLE_STOCK,
    ChangeCell,
    Selection,
    StockCell,
    newly_unfit,
)
from inspection_app.gui.dialogs.column_filter import ColumnFilter
from inspection_app.gui.page import StudyPage
from inspection_app.gui.state.view import StudyView
from inspection_app.gui.widgets.controls import Choice
from inspection_app.gui.widgets.filter_bar import FilterBar
from inspection_app.gui.widgets.layout import button, card, column, label, row
from inspection_app.gui.widgets.list_export import export_list
from inspection_app.gui.widgets.table import TableView
from inspection_app.gui.widgets.veil import when_up_to_date
from inspection_app.language import tr
from inspection_app.progress import Progress


@dataclass(frozen=True)
class ObjectsContent:
    lead: Prose
    selection: Selection
    offered: list[tuple[str, Selection]]
    # Before and after the filters. None where only counts were given.
    listed: LazyRows | None = None
    left: LazyRows | None = None
    # Those that apply to this list, and each in words.
    filters: dict[Filter, str] = field(default_factory=dict)


class Objects(StudyPage[ObjectsContent]):
    def build(self) -> QBoxLayout:
        state = self.state
        self._content: ObjectsContent | None = None
        self.filter = Choice(lambda selection: state.choose(selection=selection))
        self.lead, self.table = self.prose(), TableView(None, sortable=True, searchable=True)
        self.filters = FilterBar(self._ask_for_filter, self._set_filter)
        export = button(tr("Export the list…"), lambda: export_list(self.table, state, self._about))
        self.table.add_controls(
            row(
                label(tr("Show"), self.filter),
                self.filter,
                button(tr("Filter…"), self._ask_for_filter),
            )
        )
        self.table.grid.setAccessibleName(tr("Objects"))
        self.list, self._export_button = card(self.filters, self.table, weights=(0, 1)), export
        return column(row(self.lead, export, weights=(1,)), self.list, weights=(0, 1))

    def reveal(self, anchor: str) -> None:
        named = {"missed": MISSED, "newly_unfit": newly_unfit(max(1, self.state.study.current))}
        if anchor in named:
            self.state.choose(selection=named[anchor], filters=())

    @staticmethod
    def content(view: StudyView, progress: Progress) -> ObjectsContent:
        study, offered = view.study, _offered(view)
        selection = view.choices.selection
        if selection is None or not _can_list(view, selection):
            selection = offered[0]
        names = [(_name(view, it), it) for it in dict.fromkeys([*offered, selection])]
        if all(it.kind == "counts" for it in study.survey.sources):
            return ObjectsContent(prose(Text(objects.counts_only(), "lead")), selection, names)
        if isinstance(selection, StockCell | ChangeCell):
            model = view.choices.model or next(iter(study.survey.models), "")
            listed = stock_objects.stock_listing(study, selection, model)
            lead = stock_objects.stock_lead(study, selection, len(listed))
        else:
            assert view.evaluated is not None
            listed = objects.selected(view.evaluated.model.output, selection)
            lead = objects.selection_lead(view.evaluated.model.output, selection, len(listed))
        active, fields = filters.applying(listed, view.choices.filters), filters.filterable(listed)
        left = filters.filtered(listed, active)
        narrowed = filters.filters_sentence(len(left), len(listed)) if active else None
        worded = {it: filters.filter_name(it, fields[it.column]) for it in active}
        return ObjectsContent(prose(lead, narrowed), selection, names, listed, left, worded)

    def present(self, content: ObjectsContent) -> None:
        if self._content and content.selection != self._content.selection:
            self.table.search.clear()  # a search left over would hide some of a cell's objects
        self._content = content
        self.filter.offer(content.offered, content.selection)
        self.lead.show_block(content.lead)
        self.filters.show_filters({it.column: text for it, text in content.filters.items()})
        self.list.setVisible(content.left is not None)
        self._export_button.setVisible(content.left is not None)
        if content.left is not None:
            self.table.show_block(content.left.table(""))

    def _ask_for_filter(self, name: str = "") -> None:
        """Ask for a filter on the named column, or else on the one that holds the cursor."""

        def ask() -> None:
            if self._content and (listed := self._content.listed) is not None:
                current = listed.fields[max(0, self.table.grid.currentIndex().column())].title
                dialog = ColumnFilter(self, listed, [*self._content.filters], name or current)
                dialog.chosen.connect(lambda chosen: self._set_filter(chosen.column, chosen))
                dialog.open()

        when_up_to_date(self, ask)

    def _set_filter(self, name: str, *chosen: Filter) -> None:
        others = (it for it in self.state.choices.filters if it.column != name)
        self.state.choose(filters=(*others, *chosen))

    def _about(self) -> list[str]:
        assert self._content is not None
        facts = {
            tr("Model"): self.state.choices.model,
            tr("Filter"): "; ".join(self._content.filters.values()),
        }
        lead = map(str, self._content.lead.paragraphs)
        return [*lead, *(f"{name}: {it}" for name, it in facts.items() if it)]


def _offered(view: StudyView) -> list[Selection]:
    """Return the lists to choose among. The first is shown unless another was chosen."""
    study = view.study
    offered: list[Selection] = [EVERYTHING, MISSED, FLAGGED] if view.evaluated else []
    offered += [WHOLE_STOCK] if study.survey.inspected.all() else [WHOLE_STOCK, UNINSPECTED]
    return [*offered, *([newly_unfit(study.current)] if study.current else [])]


def _can_list(view: StudyView, selection: Selection) -> bool:
    if isinstance(selection, ChangeCell):
        return selection.place <= view.study.latest
    return isinstance(selection, StockCell) or view.evaluated is not None


def _name(view: StudyView, selection: Selection) -> str:
    if isinstance(selection, StockCell | ChangeCell):
        return stock_objects.stock_selection_name(view.study, selection)
    return objects.selection_name(selection)
