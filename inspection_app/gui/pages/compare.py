"""Which model is best?"""

from PySide6.QtWidgets import QBoxLayout

from inspection_app.content.blocks import prose
from inspection_app.content.decision import comparison
from inspection_app.content.metrics import curves
from inspection_app.content.study import objects
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.gui.page import Content, Page
from inspection_app.gui.state import View
from inspection_app.gui.widgets.chart import ChartView
from inspection_app.gui.widgets.controls import Choice
from inspection_app.gui.widgets.layout import card, column, label, row
from inspection_app.gui.widgets.problem_views import ProblemChoice
from inspection_app.gui.widgets.table import TableView
from inspection_app.language import tr
from inspection_app.progress import Progress


class Compare(Page):
    def build(self) -> QBoxLayout:
        state, problem = self.state, ProblemChoice(self.state)
        self.model = Choice(lambda name: state.choose(model=name))
        self.rival = Choice(lambda name: state.choose(rival=name))
        self.pair = card(
            row(
                label(tr("Model"), self.model),
                self.model,
                label(tr("against"), self.rival),
                self.rival,
                None,
            ),
            self.prose("pair"),
        )
        self.details = card(
            self.view("disputed", TableView(8, sortable=True, searchable=True)),
            self.view("pairs", TableView(8, sortable=True)),
        )
        charts = [self.view(name, ChartView(state, 200)) for name in ("roc", "precision")]
        return column(
            self.prose("lead"),
            card(self.view("ranking", TableView(8, sortable=True))),
            self.pair,
            card(
                row(label(tr("Problem"), problem), problem, None),
                row(*charts, weights=(1, 1)),
                weights=(0, 1),
            ),
            self.details,
            weights=(0, 0, 0, 1),
        )

    @staticmethod
    def content(view: View, progress: Progress) -> Content:
        evaluation, intervals = view.evaluation, {}
        for done, model in enumerate(evaluation.models):
            progress(done / len(evaluation.models))
            intervals[model] = model.intervals
        roc, precision = curves.overlaid_charts(evaluation.models, view.problem.problem)
        content = {
            "lead": prose(
                comparison.best_model(evaluation),
                comparison.own_grades(evaluation) if _rival(view) else None,
            ),
            "ranking": comparison.ranking_table(evaluation, intervals),
            "roc": roc,
            "precision": precision,
        }
        if rival := _rival(view):
            pair = evaluation.comparison(view.model.name, rival.name)
            content |= {
                "pair": comparison.pair_text(evaluation, pair),
                "disputed": objects.disputed(view.model.output, rival.output)
                if pair.objects
                else None,
                "pairs": comparison.pairs_table(evaluation, evaluation.models),
            }
        return content

    def present(self, content: Content) -> None:
        assert self.shown is not None
        model, rival = self.shown.model, _rival(self.shown)
        self.pair.setVisible(rival is not None)
        self.details.setVisible(rival is not None)
        names = [(it.name, it.name) for it in self.shown.evaluation.models]
        self.model.offer(names, model.name)
        self.rival.offer([it for it in names if it[0] != model.name], rival and rival.name)
        super().present(content)


def _rival(view: View) -> ModelEvaluation | None:
    """The one that was chosen, or else the best of the others."""
    others = [model for model in view.evaluation.ranking if model is not view.model]
    return next((it for it in others if it.name == view.choices.rival), next(iter(others), None))
