"""What the pages about binary problems share: the list of problems, and a problem's card."""

from dataclasses import replace

from PySide6.QtWidgets import QFrame

from inspection_app.content.blocks import Text
from inspection_app.content.metrics.problems import Card
from inspection_app.content.words import problem_name
from inspection_app.core.metrics.problems import PROBLEMS
from inspection_app.gui.state.state import State
from inspection_app.gui.theme import GAP
from inspection_app.gui.widgets.chart import ChartView
from inspection_app.gui.widgets.controls import Choice
from inspection_app.gui.widgets.flow import Flow
from inspection_app.gui.widgets.layout import column
from inspection_app.gui.widgets.matrix import MatrixView
from inspection_app.gui.widgets.prose import ProseView


class ProblemChoice(Choice):
    def __init__(self, state: State) -> None:
        super().__init__(lambda key: state.choose(problem=key))
        self._state = state
        state.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self.offer([(problem_name(it), it.key) for it in PROBLEMS], self._state.choices.problem)


class CardView(QFrame):
    """Shows a problem's matrix, with its curve beside it where there is room, and else under it."""

    def __init__(self, state: State) -> None:
        super().__init__()
        self.setObjectName("card")
        self.matrix, self.roc = MatrixView(state), ChartView(state, has_legend=False)
        self.text = ProseView()
        self.text.linkActivated.connect(state.requested)
        graded = column(self.matrix, self.text, weights=(1,))
        layout = column(Flow(graded, self.roc, weights=(1, 1), letters=(37, 30)))
        layout.setContentsMargins(GAP, GAP, GAP, GAP)
        self.setLayout(layout)

    def show_block(self, block: Card) -> None:
        self.matrix.show_block(block.matrix)
        self.roc.show_block(block.roc)
        self.roc.setVisible(not block.roc.undefined)
        why_none = [Text(block.roc.undefined, "note")] if block.roc.undefined else []
        self.text.show_block(replace(block.text, paragraphs=[*block.text.paragraphs, *why_none]))
