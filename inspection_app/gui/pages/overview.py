"""The Overview page: can I rely on this model?"""

from dataclasses import dataclass

from PySide6.QtWidgets import QBoxLayout

from inspection_app.content.blocks import Link, Matrix, Prose, Text, Tiles, prose
from inspection_app.content.decision import advice, verdict
from inspection_app.content.field.check import audit_warning
from inspection_app.content.field.closing import tested_on_the_sample
from inspection_app.content.metrics import problems
from inspection_app.content.metrics.recommendation import answer
from inspection_app.core.metrics.problems import FIT_VS_UNFIT
from inspection_app.gui.page import Page
from inspection_app.gui.state.view import View
from inspection_app.gui.widgets.flow import Flow
from inspection_app.gui.widgets.layout import card, column
from inspection_app.gui.widgets.limits import Limits
from inspection_app.gui.widgets.matrix import MatrixView
from inspection_app.gui.widgets.prose import TilesView
from inspection_app.language import tr
from inspection_app.progress import Progress


@dataclass(frozen=True)
class OverviewContent:
    verdict: Prose
    tiles: Tiles
    matrix: Matrix
    metrics: Tiles
    advice: Prose
    further: Prose
    notices: Prose


class Overview(Page[OverviewContent]):
    has_matrices = True

    def build(self) -> QBoxLayout:
        self.verdict, self.notices = self.prose(), self.prose()
        self.tiles, self.metrics, self.matrix = TilesView(), TilesView(), MatrixView(self.state)
        self.advice, self.further, self.limits = self.prose(), self.prose(), Limits(self.state)
        right = column(card(self.advice), self.metrics, card(self.further), None)
        self.matrix.setMinimumHeight(20 * self.fontMetrics().height())
        return column(
            Flow(self.verdict, self.limits.as_card(), weights=(1, 0)),
            self.tiles,
            Flow(column(card(self.matrix), None), right),
            self.notices,
            None,
        )

    @staticmethod
    def content(view: View, progress: Progress) -> OverviewContent:
        model, intervals = view.model, view.model.intervals
        box, sample = verdict.verdict_box(model), prose(tested_on_the_sample(view.study)).paragraphs
        return OverviewContent(
            verdict=Prose([*box.paragraphs, *verdict.warnings(model), *sample], box.box),
            tiles=verdict.headline_tiles(model, intervals),
            matrix=verdict.graded_matrix(model),
            metrics=verdict.graded_metrics(model, intervals),
            advice=prose(
                *audit_warning(view.study),
                *advice.what_to_do(view.evaluation, model).paragraphs,
            ),
            further=prose(
                Text(tr("Look further"), "heading"),
                Text(problems.weakest_grade(model).text, link=Link(tr("See Grades"), "grades")),
                Text(
                    answer(model.fit_vs_unfit),
                    link=Link(tr("See why"), f"metric/{FIT_VS_UNFIT.key}"),
                ),
            ),
            notices=prose(
                *verdict.notices(view.evaluation, model).paragraphs, verdict.intervals_note(model)
            ),
        )

    def present(self, content: OverviewContent) -> None:
        self.verdict.show_block(content.verdict)
        self.tiles.show_block(content.tiles)
        self.matrix.show_block(content.matrix)
        self.metrics.show_block(content.metrics)
        self.further.show_block(content.further)
        self.advice.show_block(content.advice)
        self.notices.show_block(content.notices)
