"""The Cost page: what do errors and inspections cost?"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest

from PySide6.QtWidgets import QBoxLayout

from inspection_app.content.blocks import Axis, Chart, Matrix, Prose
from inspection_app.content.decision import cost
from inspection_app.gui.dialogs.cost_questions import CostQuestions
from inspection_app.gui.page import Page
from inspection_app.gui.state.view import View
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
    # As graded, with one grade for all and, given probabilities, by least cost.
    matrices: list[Matrix]
    miss_price: Callable[[Progress], Chart]


class Cost(Page[CostContent]):
    has_matrices = True

    def build(self) -> QBoxLayout:
        state = self.state
        self.lead, self.editor = self.prose(), CostEditor(state)
        self.editor.help_wanted.connect(lambda: CostQuestions(self.window(), state).open())
        self.matrices = [MatrixView(state) for _ in range(3)]
        self._frames = [card(matrix) for matrix in self.matrices]
        self.miss_price = ChartView(state)
        return column(
            self.lead,
            Flow(card(self.editor), card(self.miss_price)),
            Flow(*self._frames),
            None,
        )

    @staticmethod
    def content(view: View, progress: Progress) -> CostContent:
        model = view.model
        return CostContent(
            lead=cost.gradings_text(model),
            matrices=[cost.priced_matrix(it, view.settings) for it in cost.gradings(model)],
            miss_price=partial(cost.miss_price_chart, model),
        )

    def present(self, content: CostContent) -> None:
        self.lead.show_block(content.lead)
        for frame, view, matrix in zip_longest(self._frames, self.matrices, content.matrices):
            frame.setVisible(matrix is not None)
            if matrix:
                view.show_block(matrix)
        self.miss_price.show_block(Chart("", Axis(""), Axis(""), undefined=tr("Working…")))
        self.follow_up(content.miss_price, self.miss_price.show_block)
