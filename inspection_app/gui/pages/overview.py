"""Can I rely on this model?"""

from dataclasses import dataclass

from PySide6.QtWidgets import QBoxLayout

from inspection_app.content.blocks import Matrix, Prose, Tiles, prose
from inspection_app.content.decision import verdict
from inspection_app.content.metrics import problems
from inspection_app.gui.page import Page
from inspection_app.gui.state import View
from inspection_app.gui.widgets.flow import Flow
from inspection_app.gui.widgets.layout import card, column
from inspection_app.gui.widgets.matrix import MatrixView
from inspection_app.gui.widgets.prose import TilesView
from inspection_app.progress import Progress


@dataclass(frozen=True)
class OverviewContent:
    verdict: Prose
    tiles: Tiles
    matrix: Matrix
    metrics: Tiles
    next_steps: Prose
    weak_spots: Prose
    advice: Prose
    notices: Prose


class Overview(Page[OverviewContent]):
    has_matrices = True

    def build(self) -> QBoxLayout:
        self.verdict, self.notices = self.prose(), self.prose()
        self.tiles, self.metrics, self.matrix = TilesView(), TilesView(), MatrixView(self.state)
        self.next_steps, self.weak_spots, self.advice = self.prose(), self.prose(), self.prose()
        left = column(card(self.matrix), self.metrics, weights=(1, 0))
        right = column(*(card(it, None) for it in (self.next_steps, self.weak_spots, self.advice)))
        return column(
            self.verdict,
            self.tiles,
            Flow(left, right),
            self.notices,
            weights=(0, 0, 1),
        )

    @staticmethod
    def content(view: View, progress: Progress) -> OverviewContent:
        model, intervals = view.model, view.model.intervals
        box = verdict.verdict_box(model)
        return OverviewContent(
            verdict=Prose([*box.paragraphs, *verdict.warnings(model)], box.box),
            tiles=verdict.headline_tiles(model, intervals),
            matrix=verdict.graded_matrix(model),
            metrics=verdict.graded_metrics(model, intervals),
            next_steps=verdict.next_steps(model, view.evaluation),
            weak_spots=problems.weak_spots(model),
            advice=verdict.metric_advice(model),
            notices=prose(
                *verdict.notices(view.evaluation, model).paragraphs, verdict.intervals_note(model)
            ),
        )

    def present(self, content: OverviewContent) -> None:
        self.verdict.show_block(content.verdict)
        self.tiles.show_block(content.tiles)
        self.matrix.show_block(content.matrix)
        self.metrics.show_block(content.metrics)
        self.next_steps.show_block(content.next_steps)
        self.weak_spots.show_block(content.weak_spots)
        self.advice.show_block(content.advice)
        self.notices.show_block(content.notices)
