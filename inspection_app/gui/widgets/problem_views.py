"""What the pages about binary problems share: the list of problems, and a problem's card."""

from PySide6.QtWidgets import QFrame

from inspection_app.content.blocks import prose
from inspection_app.content.metrics.problems import Card
from inspection_app.content.words import problem_name
from inspection_app.core.metrics.problems import PROBLEMS
from inspection_app.gui.state import State
from inspection_app.gui.theme import GAP
from inspection_app.gui.widgets.chart import ChartView
from inspection_app.gui.widgets.controls import Choice
from inspection_app.gui.widgets.layout import column, row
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
    def __init__(self, state: State) -> None:
        super().__init__()
        self.setObjectName("card")
        self.matrix, self.roc, self.text = (
            MatrixView(state, captioned=False),
            ChartView(state, 112),
            ProseView(),
        )
        layout = column(row(self.matrix, self.roc, weights=(3, 2)), self.text, weights=(1,))
        layout.setContentsMargins(GAP, GAP - 2, GAP, GAP - 2)
        layout.setSpacing(4)
        self.setLayout(layout)

    def show_block(self, block: Card) -> None:
        self.matrix.show_block(block.matrix)
        self.roc.show_block(block.roc)
        self.text.show_block(prose(block.matrix.caption, *block.text.paragraphs))
