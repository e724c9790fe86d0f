"""What do errors cost, and what cut-off keeps the misses within the limit?"""

from PySide6.QtWidgets import QBoxLayout

from inspection_app.content.blocks import Axis, Chart
from inspection_app.content.decision import cost, screening
from inspection_app.gui.page import Content, Page
from inspection_app.gui.state import View
from inspection_app.gui.widgets.chart import ChartView
from inspection_app.gui.widgets.cost_editor import CostEditor
from inspection_app.gui.widgets.layout import card, column, row
from inspection_app.gui.widgets.matrix import MatrixView
from inspection_app.language import tr
from inspection_app.progress import Progress


class Cost(Page):
    has_matrices = True

    def build(self) -> QBoxLayout:
        self.editor = CostEditor(self.state)
        self.matrices = {
            way: card(self.view(way, MatrixView(self.state)))
            for way in ("as_graded", "no_model", "least_cost")
        }
        charts = [self.view(name, ChartView(self.state)) for name in ("price", "cutoff_cost")]
        self.anchors["screening"] = card(self.prose("screening"), row(*charts, weights=(1, 1)))
        return column(
            self.prose("lead"),
            row(*self.matrices.values(), weights=(1, 1, 1)),
            row(
                card(self.editor),
                card(self.view("miss_price", ChartView(self.state))),
                weights=(1, 1),
            ),
            self.anchors["screening"],
        )

    @staticmethod
    def content(view: View, progress: Progress) -> Content:
        model = view.model
        return {
            "lead": cost.winner(model),
            **{
                grading.way: cost.priced_matrix(grading, view.settings)
                for grading in cost.gradings(model)
            },
            "miss_price": Chart("", Axis(""), Axis(""), undefined=tr("Working…")),
            "screening": screening.screening_text(model),
            "price": screening.price_chart(model),
            "cutoff_cost": cost.cutoff_cost_chart(model),
        }

    @staticmethod
    def slow_content(view: View, progress: Progress) -> Content:
        return {"miss_price": cost.miss_price_chart(view.model, progress)}

    def present(self, content: Content) -> None:
        super().present(content)
        assert self.shown is not None
        self.matrices["least_cost"].setVisible(self.shown.model.least_cost is not None)
