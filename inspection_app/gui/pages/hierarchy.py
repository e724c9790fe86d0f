"""The Hierarchy page: at which decision does the model fail?"""

from dataclasses import dataclass

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QBoxLayout, QWidget

from inspection_app.content import words
from inspection_app.content.blocks import Prose, prose
from inspection_app.content.metrics import problems
from inspection_app.core.metrics.problems import FIT_VS_UNFIT, HIERARCHY
from inspection_app.gui import theme
from inspection_app.gui.page import Page
from inspection_app.gui.state.view import View
from inspection_app.gui.widgets.chart import Legend
from inspection_app.gui.widgets.flow import Flow
from inspection_app.gui.widgets.layout import column, row
from inspection_app.gui.widgets.problem_views import CardView
from inspection_app.language import tr
from inspection_app.progress import Progress


@dataclass(frozen=True)
class HierarchyContent:
    lead: Prose
    cards: list[problems.Card]


class Hierarchy(Page[HierarchyContent]):
    has_matrices = True

    def build(self) -> QBoxLayout:
        self.lead, self.legend = self.prose(), Legend()
        self.cards = [CardView(self.state) for _ in HIERARCHY]
        root, *children = self.cards
        root.setMaximumWidth(96 * self.fontMetrics().horizontalAdvance("0"))
        top = row(None, root, None, weights=(1, 1000, 1))
        tree = column(top, _Branches(*children), Flow(*children))
        tree.setSpacing(0)
        return column(self.lead, self.legend, tree, None)

    @staticmethod
    def content(view: View, progress: Progress) -> HierarchyContent:
        explanation = tr(
            "In each matrix, the lower left cell holds the objects taken for better than they are."
        )
        costs = words.costs_note(view.settings)
        return HierarchyContent(
            lead=prose(problems.weakest_decision(view.model), f"{explanation} {costs}".strip()),
            cards=[problems.card(view.model, problem) for problem in HIERARCHY],
        )

    def present(self, content: HierarchyContent) -> None:
        self.lead.show_block(content.lead)
        self.legend.show_charts(*(one.roc for one in content.cards))
        for view, one in zip(self.cards, content.cards, strict=True):
            view.show_block(one)


class _Branches(QWidget):
    """Draws the lines from the first decision to the two below it."""

    def __init__(self, left: QWidget, right: QWidget) -> None:
        super().__init__()
        self._left, self._right = left, right
        self.setFixedHeight(self.fontMetrics().height() + 14)

    def paintEvent(self, _: QPaintEvent) -> None:
        if self._left.y() != self._right.y():
            return  # one is under the other, in a narrow window
        painter, width, height = QPainter(self), self.width(), self.height()
        painter.setPen(QPen(theme.colour("muted"), 2))
        painter.drawLine(QLineF(width / 2, 0, width / 2, 9))
        painter.drawLine(QLineF(width / 4, 9, 3 * width / 4, 9))
        for x, side in ((width / 4, FIT_VS_UNFIT.positive), (3 * width / 4, FIT_VS_UNFIT.negative)):
            painter.drawLine(QLineF(x, 9, x, height))
            name = tr("truly {side}", side=words.side_name(side))
            painter.drawText(
                QRectF(x + 8, 10, width / 4, height - 10), Qt.AlignmentFlag.AlignVCenter, name
            )
