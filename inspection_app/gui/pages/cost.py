"""What do errors cost, and what cut-off keeps the misses within the limit?"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest

from PySide6.QtWidgets import QBoxLayout

from inspection_app.content.blocks import Axis, Chart, Matrix, Prose
from inspection_app.content.decision import cost, screening
from inspection_app.gui.page import Page
from inspection_app.gui.state import View
from inspection_app.gui.widgets.chart import ChartView
from inspection_app.gui.widgets.cost_editor import CostEditor
from inspection_app.gui.widgets.flow import Flow
from inspection_app.gui.widgets.layout import card, column
from inspection_app.gui.widgets.matrix import MatrixView
from inspection_app.language import tr
from inspection_app.progress import Progress


@dataclass(frozen=True)
class CostContent:
    lead: Prose
    # As graded, with no model and, given probabilities, by least cost.
    matrices: list[Matrix]
    miss_price: Callable[[Progress], Chart]
    screening: Prose
    price: Chart
    cutoff_cost: Chart


class Cost(Page[CostContent]):
    has_matrices = True

    def build(self) -> QBoxLayout:
        state = self.state
        self.lead, self.screening, self.editor = self.prose(), self.prose(), CostEditor(state)
        self.matrices = [MatrixView(state) for _ in range(3)]
        self._frames = [card(matrix) for matrix in self.matrices]
        self.miss_price, self.price, self.cutoff_cost = (ChartView(state) for _ in range(3))
        self.anchors["screening"] = card(self.screening, Flow(self.price, self.cutoff_cost))
        return column(
            self.lead,
            Flow(*self._frames),
            Flow(card(self.editor), card(self.miss_price)),
            self.anchors["screening"],
        )

    @staticmethod
    def content(view: View, progress: Progress) -> CostContent:
        model = view.model
        return CostContent(
            lead=cost.winner(model),
            matrices=[cost.priced_matrix(it, view.settings) for it in cost.gradings(model)],
            miss_price=partial(cost.miss_price_chart, model),
            screening=screening.screening_text(model),
            price=screening.price_chart(model),
            cutoff_cost=cost.cutoff_cost_chart(model),
        )

    def present(self, content: CostContent) -> None:
        self.lead.show_block(content.lead)
        self.screening.show_block(content.screening)
        self.price.show_block(content.price)
        self.cutoff_cost.show_block(content.cutoff_cost)
        for frame, view, matrix in zip_longest(self._frames, self.matrices, content.matrices):
            frame.setVisible(matrix is not None)
            if matrix:
                view.show_block(matrix)
        self.miss_price.show_block(Chart("", Axis(""), Axis(""), undefined=tr("Working…")))
        self.follow_up(content.miss_price, self.miss_price.show_block)
