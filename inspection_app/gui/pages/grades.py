"""The Grades page: which grade does the model get wrong?"""

from dataclasses import dataclass

from PySide6.QtWidgets import QBoxLayout

from inspection_app.content import words
from inspection_app.content.blocks import Prose, Table, Text, prose
from inspection_app.content.decision import verdict
from inspection_app.content.metrics import problems
from inspection_app.core.metrics.problems import ONE_VS_REST
from inspection_app.gui.page import Page
from inspection_app.gui.state.view import View
from inspection_app.gui.widgets.chart import Legend
from inspection_app.gui.widgets.flow import Flow
from inspection_app.gui.widgets.fold import Fold
from inspection_app.gui.widgets.layout import card, column
from inspection_app.gui.widgets.problem_views import CardView
from inspection_app.gui.widgets.table import TableView
from inspection_app.language import tr
from inspection_app.progress import Progress


@dataclass(frozen=True)
class GradesContent:
    lead: Prose
    cards: list[problems.Card]
    overall: Table
    note: Prose


class Grades(Page[GradesContent]):
    has_matrices = True

    def build(self) -> QBoxLayout:
        self.lead, self.note, self.overall = self.prose(), self.prose(), TableView()
        self.cards, self.legend = [CardView(self.state) for _ in ONE_VS_REST], Legend()
        overall = Fold(
            tr("Accuracy, and other figures for all four grades"), card(self.overall, self.note)
        )
        return column(self.lead, Flow(*self.cards, letters=34), self.legend, overall, None)

    @staticmethod
    def content(view: View, progress: Progress) -> GradesContent:
        model = view.model
        cost = problems.cost_of_weakest_grade(model)
        return GradesContent(
            lead=prose(
                problems.weakest_grade(model), f"{cost} {words.costs_note(view.settings)}".strip()
            ),
            cards=[problems.card(model, problem) for problem in ONE_VS_REST],
            overall=verdict.overall_table(model),
            note=prose(Text(verdict.ranges_note(view.settings), "note")),
        )

    def present(self, content: GradesContent) -> None:
        self.lead.show_block(content.lead)
        self.overall.show_block(content.overall)
        self.note.show_block(content.note)
        self.legend.show_charts(*(one.roc for one in content.cards))
        for view, one in zip(self.cards, content.cards, strict=True):
            view.show_block(one)
