"""What do I inspect first?"""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QBoxLayout, QSpinBox

from inspection_app.content.blocks import Chart, Prose, Table, prose
from inspection_app.content.lazy_table import LazyRows
from inspection_app.content.season import triage
from inspection_app.core.arrays import Ints
from inspection_app.core.deciding import rule_in_force
from inspection_app.core.season import triage as planning
from inspection_app.gui.messages import ask, ask_save_path
from inspection_app.gui.page import Page
from inspection_app.gui.state import View
from inspection_app.gui.widgets.activity import save_in_background
from inspection_app.gui.widgets.chart import ChartView
from inspection_app.gui.widgets.flow import Flow
from inspection_app.gui.widgets.layout import button, card, column, label, row
from inspection_app.gui.widgets.limits import Limits
from inspection_app.gui.widgets.table import TableView
from inspection_app.gui.widgets.veil import when_up_to_date
from inspection_app.language import mark, shortened, tr, whole
from inspection_app.progress import Progress
from inspection_app.reports.triage_file import export_triage


@dataclass(frozen=True)
class Order:
    plan: planning.Triage
    table: Table
    chart: Chart


@dataclass(frozen=True)
class TriageContent:
    lead: Prose
    source: Prose
    has_next_survey: bool
    # None where this model has graded no uninspected objects.
    order: Order | None


class Triage(Page[TriageContent]):
    def build(self) -> QBoxLayout:
        state = self.state
        self._plan: planning.Triage | None = None
        self.limits = Limits(state)
        self.first = QSpinBox(minimum=1)
        self.first.valueChanged.connect(self._set_first)
        state.edited.connect(self._follow_first)
        self.lead, self.source, self.expected = self.prose(), self.prose(), self.prose()
        self.table = TableView(None, sortable=True, searchable=True)
        self.chart = ChartView(state, 150)
        self.chart.plot.dragged.connect(lambda x, _: self.first.setValue(round(x)))
        self.export_first = button("", partial(self._ask_to_export, only_first=True))
        self.remove = button(
            tr("Remove the added objects"),
            lambda: state.change(state.study.without_next_survey(), mark("Removed table")),
        )
        planner = card(
            row(label(tr("Inspections you can make"), self.first), self.first, None),
            self.expected,
            self.chart,
            row(self.export_first, button(tr("Export all…"), self._ask_to_export)),
            weights=(0, 0, 1),
        )
        self.table.grid.setMinimumHeight(10 * self.fontMetrics().height())
        self.body = Flow(card(self.table), planner, weights=(9, 4), letters=45)
        opening = button(
            tr("Add uninspected objects…"), lambda: state.requested.emit("command/add")
        )
        layout = column(
            self.lead,
            Flow(
                row(opening, self.remove, self.source, None, weights=(0, 0, 100)),
                *self.limits.fields,
                weights=(1, 0, 0),
                letters=0,
            ),
            self.body,
            weights=(0, 0, 100),
        )
        layout.addStretch(0)
        return layout

    @staticmethod
    def content(view: View, progress: Progress) -> TriageContent:
        model, results = view.model, view.evaluation.results
        uninspected, survey = results.to_inspect(model.name), results.next_survey or results
        has_next_survey = results.next_survey is not None
        source = triage.source_text(survey) if uninspected or has_next_survey else prose()
        if uninspected is None:
            lead = triage.nothing_to_order(model.name, survey)
            return TriageContent(lead, source, has_next_survey, None)
        outcome, is_decided = rule_in_force(view.evaluation, model)
        plan = planning.triage(uninspected, outcome.rule)
        lead = triage.triage_text(
            plan, model, outcome, triage.basis_text(view.evaluation, model, is_decided)
        )
        lead = prose(*lead.paragraphs, triage.departure(view.evaluation, model, is_decided))
        order = Order(plan, triage.triage_table(plan), triage.yield_chart(plan, model))
        return TriageContent(lead, source, has_next_survey, order)

    def present(self, content: TriageContent) -> None:
        self.lead.show_block(content.lead)
        self.source.show_block(content.source)
        self.remove.setVisible(content.has_next_survey)
        self.body.setVisible(content.order is not None)
        self._plan = content.order.plan if content.order else None
        if content.order:
            self.table.show_block(content.order.table)
            self.chart.show_block(content.order.chart)
            self._follow_first()

    def _set_first(self, inspections: int) -> None:
        self.state.set_report(replace(self.state.report, inspections=inspections))

    def _follow_first(self) -> None:
        if not self._plan:
            return
        with QSignalBlocker(self.first):
            self.first.setMaximum(len(self._plan.objects))
            if self.first.value() != self.state.report.inspections:  # or typing would be upset
                self.first.setValue(self.state.report.inspections)
        inspections = self.first.value()
        self.expected.show_block(prose(triage.expected_text(self._plan, inspections)))
        self.export_first.setText(tr("Export the first {count}…", count=whole(inspections)))
        self.chart.plot.place_cursor(inspections)

    def discard(self) -> None:
        self.state.edited.disconnect(self._follow_first)
        super().discard()

    def _ask_to_export(self, only_first: bool = False) -> None:
        choose = partial(self._choose_objects, only_first)
        when_up_to_date(self, lambda: self.table.when_arranged(choose))

    def _choose_objects(self, only_first: bool) -> None:
        if not (plan := self._plan):
            return
        most, found = self.first.value() if only_first else None, self.table.shown.rows
        everything, search = np.arange(len(plan.objects)), self.table.search.text().strip()
        if not (search and isinstance(found, LazyRows)) or len(found) == len(everything):
            self._export(plan, everything[:most])
            return
        # The file is always in order of urgency, however the table is sorted.
        unsearched, matching = everything[:most], np.sort(found.order)[:most]
        ignore = tr("Ignore the search: export {count}", count=whole(len(unsearched)))
        answers = {ignore: partial(self._export, plan, unsearched)}
        if len(matching):
            only = tr("Only those that match: export {count}", count=whole(len(matching)))
            answers[only] = partial(self._export, plan, matching)
        question = tr(
            "The search for “{search}” matches {found} of the {total} in the list. Which objects "
            "do you want to export?",
            search=shortened(search),
            found=whole(len(found)),
            total=whole(len(everything)),
        )
        ask(self, question, answers)

    def _export(self, plan: planning.Triage, places: Ints) -> None:
        if path := ask_save_path(self, tr("Export the triage list"), "triage.csv", {".csv": "CSV"}):
            write = partial(export_triage, path, plan, self.state.inputs, places)
            save_in_background(self, path, write)
