"""The Compare page: which model is best?"""

from dataclasses import dataclass

from PySide6.QtWidgets import QBoxLayout, QWidget

from inspection_app.content.baselines.rivalry import against_baselines
from inspection_app.content.blocks import Chart, Prose, Table, prose
from inspection_app.content.decision import comparison
from inspection_app.content.metrics import curves
from inspection_app.content.study import objects
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.gui.page import Page
from inspection_app.gui.state.view import View
from inspection_app.gui.widgets.chart import ChartView, Legend
from inspection_app.gui.widgets.controls import Choice
from inspection_app.gui.widgets.flow import Flow
from inspection_app.gui.widgets.fold import Fold
from inspection_app.gui.widgets.layout import card, column, fields
from inspection_app.gui.widgets.problem_views import ProblemChoice
from inspection_app.gui.widgets.table import TableView
from inspection_app.language import tr
from inspection_app.progress import Progress

# With more, only the pairs with the model in view are listed.
_MOST_FOR_ALL_PAIRS = 12


@dataclass(frozen=True)
class Pair:
    model: str
    rival: str
    text: Prose
    # None where the two have no objects in common.
    disputed: Table | None
    all_pairs: Table


@dataclass(frozen=True)
class CompareContent:
    lead: Prose
    ranking: Table
    roc: Chart
    precision: Chart
    models: list[str]
    # None where there is only one model.
    pair: Pair | None


class Compare(Page[CompareContent]):
    def build(self) -> QBoxLayout:
        state, problem = self.state, ProblemChoice(self.state)
        self.model = Choice(lambda name: state.choose(model=name))
        self.rival = Choice(lambda name: state.choose(rival=name))
        self.lead, self.pair_text = self.prose(), self.prose()
        self.ranking, self.pairs = TableView(8, sortable=True), TableView(8, sortable=True)
        self.disputed = TableView(8, sortable=True, searchable=True)
        self.roc, self.precision = (ChartView(state, 260, has_legend=False) for _ in range(2))
        self.legend = Legend()
        self.pair = card(
            fields((tr("Model"), self.model), (tr("against"), self.rival)),
            self.pair_text,
        )
        self._disputed = card(self.disputed)
        self.details = QWidget()
        self.details.setLayout(
            column(self._disputed, Fold(tr("The tests, for every pair"), card(self.pairs)))
        )
        return column(
            self.lead,
            card(self.ranking),
            self.pair,
            card(
                fields((tr("Problem"), problem)),
                Flow(self.roc, self.precision),
                self.legend,
            ),
            self.details,
            None,
        )

    @staticmethod
    def content(view: View, progress: Progress) -> CompareContent:
        evaluation, rival = view.evaluation, _rival(view)
        drawn = comparison.models_to_draw(evaluation, [view.model, *filter(None, [rival])])
        roc, precision = curves.overlaid_charts(drawn, view.problem.problem)
        baselines = against_baselines(evaluation, view.model, offers=True)
        return CompareContent(
            lead=prose(*comparison.best_model(evaluation).paragraphs, *baselines.paragraphs),
            ranking=comparison.ranking_table(evaluation),
            roc=roc,
            precision=precision,
            models=[model.name for model in evaluation.models],
            pair=_pair(view, rival) if rival else None,
        )

    def present(self, content: CompareContent) -> None:
        self.lead.show_block(content.lead)
        self.ranking.show_block(content.ranking)
        self.roc.show_block(content.roc)
        self.precision.show_block(content.precision)
        self.legend.show_charts(content.roc)
        self.pair.setVisible(content.pair is not None)
        self.details.setVisible(content.pair is not None)
        if pair := content.pair:
            self.model.offer([(it, it) for it in content.models], pair.model)
            self.rival.offer([(it, it) for it in content.models if it != pair.model], pair.rival)
            self.pair_text.show_block(pair.text)
            self.pairs.show_block(pair.all_pairs)
            self._disputed.setVisible(pair.disputed is not None)
            if pair.disputed:
                self.disputed.show_block(pair.disputed)


def _pair(view: View, rival: ModelEvaluation) -> Pair:
    evaluation, model = view.evaluation, view.model
    is_few = len(evaluation.models) <= _MOST_FOR_ALL_PAIRS
    compared = evaluation.comparison(model.name, rival.name)
    return Pair(
        model=model.name,
        rival=rival.name,
        text=comparison.pair_text(evaluation, compared),
        disputed=objects.disputed(model.output, rival.output) if compared.objects else None,
        all_pairs=comparison.pairs_table(evaluation, evaluation.models if is_few else [model]),
    )


def _rival(view: View) -> ModelEvaluation | None:
    """Return the rival that was chosen, or else the best of the other models."""
    others = [model for model in view.evaluation.ranking if model is not view.model]
    return next((it for it in others if it.name == view.choices.rival), next(iter(others), None))
