"""The Objects page: which objects exactly?"""

from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QBoxLayout

from inspection_app.content.blocks import Prose, Text, prose
from inspection_app.content.study import objects, stock_objects
from inspection_app.content.study.object_list import ObjectList, object_list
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
from inspection_app.gui.lists.list_view import ListView
from inspection_app.gui.page import StudyPage
from inspection_app.gui.state.view import StudyView
from inspection_app.gui.widgets.controls import Choice
from inspection_app.gui.widgets.layout import card, column, label, row
from inspection_app.language import tr
from inspection_app.progress import Progress


@dataclass(frozen=True)
class ObjectsContent:
    lead: Prose
    selection: Selection
    offered: list[tuple[str, Selection]]
    # None where only counts were given.
    found: ObjectList | None = None


class Objects(StudyPage[ObjectsContent]):
    def build(self) -> QBoxLayout:
        state = self.state
        self._content: ObjectsContent | None = None
        self.filter = Choice(lambda selection: state.choose(selection=selection))
        self.lead, self.table = self.prose(), ListView(state, "filters", tr("Objects"))
        self.table.set_controls(label(tr("Show"), self.filter), self.filter)
        export = self.table.export_button(tr("Export the list…"), self._about)
        self.list, self._export_button = card(self.table), export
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
            facts = partial(stock_objects.stock_facts, study, selection, model)
        else:
            assert view.evaluated is not None
            output = view.evaluated.model.output
            listed = objects.selected(output, selection)
            lead = objects.selection_lead(output, selection, len(listed))
            facts = partial(objects.selected_facts, study, output, selection)
        found = object_list(study, listed.table(""), view.choices.filters, facts)
        return ObjectsContent(prose(lead), selection, names, found)

    def present(self, content: ObjectsContent) -> None:
        if self._content and content.selection != self._content.selection:
            self.table.start_afresh()  # a search left over would hide some of a cell's objects
        self._content = content
        self.filter.offer(content.offered, content.selection)
        self.lead.show_block(content.lead)
        self.list.setVisible(content.found is not None)
        self._export_button.setVisible(content.found is not None)
        if content.found:
            self.table.show_list(content.found)

    def _about(self) -> list[str]:
        model = self.state.choices.model
        return [
            *map(str, self.lead.block.paragraphs),
            *([f"{tr('Model')}: {model}"] if model else []),
        ]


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
