"""The Metric page: should I report nMCC or F1?"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from PySide6.QtWidgets import QBoxLayout, QCheckBox

from inspection_app.content import words
from inspection_app.content.blocks import Chart, Prose, Table, Text, prose
from inspection_app.content.figures import figure_help, figure_name, glossary
from inspection_app.content.metrics import recommendation
from inspection_app.core.metrics.resampling import recommendation_stability
from inspection_app.core.settings import CANDIDATES, MAIN_CANDIDATES
from inspection_app.gui.page import Page
from inspection_app.gui.state.view import View
from inspection_app.gui.widgets.chart import ChartView
from inspection_app.gui.widgets.controls import SettingBox
from inspection_app.gui.widgets.flow import Flow
from inspection_app.gui.widgets.fold import Fold
from inspection_app.gui.widgets.layout import card, column, controls, fields, label, tooltip
from inspection_app.gui.widgets.problem_views import ProblemChoice
from inspection_app.gui.widgets.table import TableView
from inspection_app.language import tr
from inspection_app.progress import Progress


@dataclass(frozen=True)
class MetricContent:
    lead: Prose
    steps: Prose
    # The working at each point where the metrics are judged.
    points: list[tuple[Table, Chart]]
    why: Prose
    stability: Callable[[Progress], Prose]
    equations: Prose
    gap: Chart
    glossary: Table
    candidates: Sequence[str]


class Metric(Page[MetricContent]):
    def build(self) -> QBoxLayout:
        problem = ProblemChoice(self.state)
        self.tolerance = SettingBox(self.state, "tolerance", 0, 1)
        self.tolerance.setToolTip(
            tooltip(tr("How near to J a metric has to lie. The usual 0.15 is only a convention."))
        )
        self.extras = {
            key: QCheckBox(figure_name(key)) for key in CANDIDATES if key not in MAIN_CANDIDATES
        }
        for key, box in self.extras.items():
            box.setToolTip(tooltip(figure_help(key)))
            box.clicked.connect(self._choose_candidates)
        self.lead, self.steps, self.why = self.prose(), self.prose(), self.prose()
        self.stability, self.equations = self.prose(), self.prose()
        self.gap, self.glossary = ChartView(self.state), TableView(wraps=True)
        self._gap_card = card(self.gap)
        self.points = [(TableView(), ChartView(self.state, 95)) for _ in range(2)]
        self._frames = [card(*views, weights=(0, 1)) for views in self.points]
        self.working = Fold(
            tr("The equations, and what each metric means"),
            Flow(card(self.equations, None), self._gap_card),
            card(self.glossary),
        )
        return column(
            self.lead,
            fields((tr("Problem"), problem), (tr("Tolerance"), self.tolerance)),
            card(
                self.steps,
                controls(label(tr("Also consider:")), *self.extras.values(), None),
            ),
            Flow(*self._frames, letters=55),
            card(self.why, self.stability),
            self.working,
            None,
        )

    def reveal(self, anchor: str) -> None:
        """Show the problem that a link names."""
        self.state.choose(problem=anchor)

    @staticmethod
    def content(view: View, progress: Progress) -> MetricContent:
        one, settings = view.problem, view.settings

        def stability(progress: Progress) -> Prose:
            found = recommendation_stability(one, settings, progress)
            return prose(recommendation.stability_text(one, found))

        caveat = tr("This chooses a metric. It does not say that the model is good.")
        return MetricContent(
            lead=prose(
                *recommendation.answer_with_figures(one),
                f"{recommendation.plain_reason(one)} {caveat}",
                Text(recommendation.reason(one, settings), "note"),
            ),
            steps=prose(
                Text(tr("How it is chosen"), "heading"), *recommendation.three_steps(settings)
            ),
            points=[
                (recommendation.steps_table(one, at), recommendation.steps_chart(one, at, settings))
                for at in recommendation.judged_at(one)
            ],
            why=prose(
                recommendation.why_this_point(one), Text(words.positive_side(one.problem), "note")
            ),
            stability=stability,
            equations=recommendation.equations(one),
            gap=recommendation.gap_chart(view.evaluation.models, one.problem),
            glossary=glossary(),
            candidates=settings.candidates,
        )

    def present(self, content: MetricContent) -> None:
        self.lead.show_block(content.lead)
        self.steps.show_block(content.steps)
        self.why.show_block(content.why)
        self.equations.show_block(content.equations)
        self.gap.show_block(content.gap)
        self._gap_card.setVisible(not content.gap.undefined)
        self.glossary.show_block(content.glossary)
        for frame, (table, chart), point in zip_longest(self._frames, self.points, content.points):
            frame.setVisible(point is not None)
            if point:
                table.show_block(point[0])
                chart.show_block(point[1])
        for key, box in self.extras.items():
            box.setChecked(key in content.candidates)
        self.stability.show_block(prose(Text(tr("Resampling…"), "note")))
        self.follow_up(content.stability, self.stability.show_block)

    def _choose_candidates(self) -> None:
        added = [key for key, box in self.extras.items() if box.isChecked()]
        self.state.change_settings(candidates=(*MAIN_CANDIDATES, *added))
