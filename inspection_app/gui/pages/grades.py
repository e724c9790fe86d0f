"""Which grade does it get wrong?"""

from PySide6.QtWidgets import QBoxLayout

from inspection_app.content import words
from inspection_app.content.blocks import Text, prose
from inspection_app.content.decision import verdict
from inspection_app.content.metrics import problems
from inspection_app.core.metrics.problems import ONE_VS_REST
from inspection_app.gui.page import Content, Page
from inspection_app.gui.state import View
from inspection_app.gui.widgets.layout import card, column, row
from inspection_app.gui.widgets.problem_views import CardView
from inspection_app.gui.widgets.table import TableView
from inspection_app.progress import Progress


class Grades(Page):
    has_matrices = True

    def build(self) -> QBoxLayout:
        cards = [self.view(problem.key, CardView(self.state)) for problem in ONE_VS_REST]
        return column(
            self.prose("lead"),
            row(*cards[:2], weights=(1, 1)),
            row(*cards[2:], weights=(1, 1)),
            row(card(self.view("overall", TableView())), self.prose("note"), weights=(1, 1)),
            weights=(0, 1, 1),
        )

    @staticmethod
    def content(view: View, progress: Progress) -> Content:
        return {
            "lead": prose(problems.weakest_grade(view.model)),
            **{problem.key: problems.card(view.model, problem) for problem in ONE_VS_REST},
            "overall": verdict.overall_table(view.model),
            "note": prose(Text(words.flattery_note(), "note"), verdict.intervals_note(view.model)),
        }
