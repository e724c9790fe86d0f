"""The Surveys page: how is the stock changing?"""

from dataclasses import dataclass, replace

from PySide6.QtWidgets import QBoxLayout

from inspection_app.content.blocks import Chart, Matrix, Prose, Table
from inspection_app.content.changes import surveys
from inspection_app.core.changes.between_surveys import changes_to, over_time
from inspection_app.core.importing.models import earlier_rivals, with_earlier_rivals
from inspection_app.core.study.survey_names import renamed
from inspection_app.gui.dialogs.survey_names import SurveyNames
from inspection_app.gui.page import StudyPage
from inspection_app.gui.state.view import StudyView
from inspection_app.gui.widgets.chart import ChartView
from inspection_app.gui.widgets.controls import Choice, command_button
from inspection_app.gui.widgets.flow import Flow
from inspection_app.gui.widgets.layout import button, card, column, label, row
from inspection_app.gui.widgets.matrix import MatrixView
from inspection_app.gui.widgets.table import TableView
from inspection_app.language import mark, tr
from inspection_app.progress import Progress


@dataclass(frozen=True)
class Between:
    """Compares the survey in view with the one before it, or the first with the one after it."""

    matrix: Matrix
    cutoff: Prose
    # None where the model had no cut-off to carry over.
    deferred: Table | None
    chart: Chart


@dataclass(frozen=True)
class SurveysContent:
    lead: Prose
    names: list[str]
    in_view: int
    grades: Table
    has_rivals: bool = False
    # None with one survey.
    between: Between | None = None


class Surveys(StudyPage[SurveysContent]):
    has_matrices = True

    def build(self) -> QBoxLayout:
        state = self.state
        self.lead, self.cutoff, self.survey = self.prose(), self.prose(), Choice(state.view_survey)
        self.matrix, self.chart = MatrixView(state), ChartView(state, 170)
        self.grades, self.deferred = TableView(12), TableView(3)
        self.deferred.grid.objects_chosen.connect(lambda _, cell: state.list_objects(cell))
        self.rivals = button(tr("Compare with last time's predictions"), self._add_rivals)
        add = command_button(state, tr("Add a survey…"), "add_survey")
        self._in_view = label(tr("All pages show"), self.survey)
        rename = button(tr("Rename…"), self._rename)
        self._chart, self._deferred = card(self.chart), card(self.deferred, None)
        self._changes = Flow(card(self.matrix), column(self.cutoff, self._deferred), letters=44)
        self._over_time = Flow(self._chart, card(self.grades, None), weights=(2, 3), letters=44)
        self._layout = column(
            self.lead,
            Flow(
                row(self._in_view, self.survey, rename, add, None),
                row(self.rivals, None),
                weights=(0, 1),
                letters=0,
            ),
            self._changes,
            self._over_time,
            None,
        )
        return self._layout

    @staticmethod
    def content(view: StudyView, progress: Progress) -> SurveysContent:
        study = view.study
        names, grades = [it.name for it in study.graded_surveys], surveys.grades_table(study)
        if not study.latest:
            return SurveysContent(surveys.one_survey(study), names, 0, grades)
        changes = changes_to(study, max(1, study.current), study.settings, progress)
        models = [*(it.model for it in changes.carried), *changes.obstacles]
        model = view.choices.model if view.choices.model in models else next(iter(models), "")
        own = [it for it in changes.carried if it.model == model]
        between = Between(
            surveys.changes_matrix(changes),
            surveys.cutoff_box(changes, model),
            replace(surveys.cutoffs_table(changes, own), title="") if own else None,
            surveys.grades_chart(over_time(study)),
        )
        lead, has_rivals = surveys.changes_lead(study, changes), bool(earlier_rivals(study))
        return SurveysContent(lead, names, study.current, grades, has_rivals, between)

    def present(self, content: SurveysContent) -> None:
        between = content.between
        self.lead.show_block(content.lead)
        self.survey.offer([(name, at) for at, name in enumerate(content.names)], content.in_view)
        self.grades.show_block(content.grades)
        self.rivals.setVisible(content.has_rivals)
        for part in (self._in_view, self.survey, self._changes, self._chart):
            part.setVisible(between is not None)
        self._layout.setStretchFactor(self._over_time, 100 if between else 0)
        if between:
            self.matrix.show_block(between.matrix)
            self.cutoff.show_block(between.cutoff)
            self.chart.show_block(between.chart)
            self._deferred.setVisible(between.deferred is not None)
            if between.deferred:
                self.deferred.show_block(between.deferred)

    def _rename(self) -> None:
        state = self.state
        entries = [(it.sources[0].name, it.name) for it in state.study.graded_surveys]
        dialog = SurveyNames(self, entries, can_move=False)
        dialog.chosen.connect(
            lambda named: state.change(
                renamed(state.study, [name for _, name in named]), mark("Renamed survey")
            )
        )
        dialog.open()

    def _add_rivals(self) -> None:
        state = self.state
        if names := earlier_rivals(state.study):
            rival = names.get(state.choices.model) or next(iter(names.values()))
            state.change(with_earlier_rivals(state.study), mark("Last time's predictions"))
            state.choose(rival=rival)
            state.requested.emit("compare" if len(state.study.survey.models) > 1 else "overview")
