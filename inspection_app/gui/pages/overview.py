"""Can I rely on this model?"""

from PySide6.QtWidgets import QBoxLayout

from inspection_app.content.blocks import Prose, prose
from inspection_app.content.decision import verdict
from inspection_app.content.metrics import problems
from inspection_app.gui.page import Content, Page
from inspection_app.gui.state import View
from inspection_app.gui.widgets.layout import card, column, row
from inspection_app.gui.widgets.matrix import MatrixView
from inspection_app.gui.widgets.prose import TilesView
from inspection_app.progress import Progress


class Overview(Page):
    has_matrices = True

    def build(self) -> QBoxLayout:
        matrix = card(self.view("matrix", MatrixView(self.state)))
        left = column(matrix, self.view("metrics", TilesView()), weights=(1, 0))
        cards = [card(self.prose(name), None) for name in ("next", "weak_spots", "advice")]
        return column(
            self.prose("verdict"),
            self.view("tiles", TilesView()),
            row(left, column(*cards), weights=(1, 1)),
            self.prose("notices"),
            weights=(0, 0, 1),
        )

    @staticmethod
    def content(view: View, progress: Progress) -> Content:
        model, intervals = view.model, view.model.intervals
        box = verdict.verdict_box(model)
        return {
            "verdict": Prose([*box.paragraphs, *verdict.warnings(model)], box.box),
            "tiles": verdict.headline_tiles(model, intervals),
            "matrix": verdict.graded_matrix(model),
            "next": verdict.next_steps(model, view.evaluation),
            "weak_spots": problems.weak_spots(model),
            "metrics": verdict.graded_metrics(model, intervals),
            "advice": verdict.metric_advice(model),
            "notices": prose(
                *verdict.notices(view.evaluation, model).paragraphs, verdict.intervals_note(model)
            ),
        }
