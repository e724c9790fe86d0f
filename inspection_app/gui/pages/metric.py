"""nMCC or F1?"""

from PySide6.QtWidgets import QBoxLayout, QCheckBox

from inspection_app.content import words
from inspection_app.content.blocks import Prose, Text, prose
from inspection_app.content.figures import figure_help, figure_name, glossary
from inspection_app.content.metrics import recommendation
from inspection_app.core.metrics.resampling import recommendation_stability
from inspection_app.core.settings import CANDIDATES, MAIN_CANDIDATES
from inspection_app.gui.page import Content, Page
from inspection_app.gui.state import View
from inspection_app.gui.widgets.chart import ChartView
from inspection_app.gui.widgets.controls import SettingBox
from inspection_app.gui.widgets.layout import card, column, label, row, tooltip
from inspection_app.gui.widgets.problem_views import ProblemChoice
from inspection_app.gui.widgets.table import TableView
from inspection_app.language import tr
from inspection_app.progress import Progress


class Metric(Page):
    def build(self) -> QBoxLayout:
        problem, self.tolerance = (
            ProblemChoice(self.state),
            SettingBox(self.state, "tolerance", 0, 1),
        )
        self.tolerance.setToolTip(
            tooltip(tr("How near to J a metric has to lie. The usual 0.15 is only a convention."))
        )
        self.extras = {
            key: QCheckBox(figure_name(key)) for key in CANDIDATES if key not in MAIN_CANDIDATES
        }
        for key, box in self.extras.items():
            box.setToolTip(tooltip(figure_help(key)))
            box.clicked.connect(self._choose_candidates)
        self.points = [
            card(
                self.view(f"steps {at}", TableView()),
                self.view(f"picture {at}", ChartView(self.state, 95)),
                weights=(0, 1),
            )
            for at in range(2)
        ]
        return column(
            self.prose("lead"),
            row(
                label(tr("Problem"), problem),
                problem,
                label(tr("Tolerance"), self.tolerance),
                self.tolerance,
                None,
                label(tr("Also consider:")),
                *self.extras.values(),
            ),
            card(self.prose("steps")),
            row(*self.points, weights=(1, 1)),
            card(self.prose("why"), self.prose("stability")),
            row(
                card(self.prose("equations"), None),
                card(self.view("gap", ChartView(self.state))),
                weights=(1, 1),
            ),
            card(self.view("glossary", TableView(wraps=True))),
        )

    @staticmethod
    def content(view: View, progress: Progress) -> Content:
        one, settings = view.problem, view.settings
        content = {
            "lead": prose(
                Text(recommendation.answer(one), "lead"), recommendation.reason(one, settings)
            ),
            "steps": Prose(recommendation.three_steps(settings)),
            "why": prose(
                recommendation.why_this_point(one),
                Text(
                    f"{words.positive_side(one.problem)} {recommendation.caveat(one).text}", "note"
                ),
            ),
            "stability": prose(Text(tr("Resampling…"), "note")),
            "equations": recommendation.equations(one),
            "gap": recommendation.gap_chart(view.evaluation.models, one.problem),
            "glossary": glossary(),
        }
        for at, basis in enumerate(recommendation.judged_at(one)):
            content[f"steps {at}"] = recommendation.steps_table(one, basis)
            content[f"picture {at}"] = recommendation.steps_chart(one, basis, settings)
        return content

    @staticmethod
    def slow_content(view: View, progress: Progress) -> Content:
        stability = recommendation_stability(view.problem, view.settings, progress)
        return {"stability": prose(recommendation.stability_text(view.problem, stability))}

    def present(self, content: Content) -> None:
        super().present(content)
        assert self.shown is not None
        self.points[1].setVisible(self.shown.problem.summary is not None)
        for key, box in self.extras.items():
            box.setChecked(key in self.shown.settings.candidates)

    def _choose_candidates(self) -> None:
        added = [key for key, box in self.extras.items() if box.isChecked()]
        self.state.change_settings(candidates=(*MAIN_CANDIDATES, *added))
