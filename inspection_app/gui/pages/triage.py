"""What do I inspect first?"""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QBoxLayout, QSpinBox, QWidget

from inspection_app.content.blocks import prose
from inspection_app.content.season import triage
from inspection_app.core.season import triage as planning
from inspection_app.gui.messages import ask_save_path
from inspection_app.gui.page import Content, Page
from inspection_app.gui.state import View
from inspection_app.gui.widgets.activity import save_in_background
from inspection_app.gui.widgets.chart import ChartView
from inspection_app.gui.widgets.layout import button, card, column, label, row
from inspection_app.gui.widgets.prose import ProseView
from inspection_app.gui.widgets.table import TableView
from inspection_app.language import mark, tr, whole
from inspection_app.progress import Progress
from inspection_app.reports.triage_file import export_triage


class Triage(Page):
    def build(self) -> QBoxLayout:
        state = self.state
        self._plan: planning.Triage | None = None
        self.first = QSpinBox(minimum=1)
        self.first.valueChanged.connect(self._set_first)
        self.expected, self.chart = ProseView(), self.view("chart", ChartView(state, 150))
        self.chart.plot.dragged.connect(lambda x, _: self.first.setValue(round(x)))
        self.export_first = button("", partial(self._export, only_first=True))
        self.own = button(
            tr("Use the uninspected rows of the results"),
            lambda: state.change(state.study.without_next_survey(), mark("Removed table")),
        )
        planner = card(
            row(label(tr("Inspections you can make"), self.first), self.first, None),
            self.expected,
            self.chart,
            row(self.export_first, button(tr("Export all…"), self._export)),
            weights=(0, 0, 1),
        )
        self.body = QWidget()
        self.body.setLayout(
            row(
                card(self.view("table", TableView(None, sortable=True, searchable=True))),
                planner,
                weights=(9, 4),
            )
        )
        opening = button(
            tr("Add uninspected objects…"), lambda: state.requested.emit("command/add")
        )
        layout = column(
            self.prose("lead"),
            row(opening, self.own, self.prose("source"), None, weights=(0, 0, 100)),
            self.body,
            weights=(0, 0, 100),
        )
        layout.addStretch(0)
        return layout

    @staticmethod
    def content(view: View, progress: Progress) -> Content:
        model, results = view.model, view.evaluation.results
        waiting = results.to_inspect(model.name)
        source = (
            triage.source_text(results.next_survey or results)
            if waiting or results.next_survey
            else prose()
        )
        if waiting is None:
            return {
                "lead": triage.nothing_to_order(model.name, results.next_survey or results),
                "source": source,
            }
        plan = planning.triage(waiting, model)
        return {
            "plan": plan,
            "source": source,
            "lead": triage.triage_text(plan, model),
            "table": triage.triage_table(plan),
            "chart": triage.yield_chart(plan, model),
        }

    def present(self, content: Content) -> None:
        assert self.shown is not None
        self._plan = content.get("plan")
        self.body.setVisible(self._plan is not None)
        self.own.setVisible(
            bool(
                self.shown.evaluation.results.next_survey
                and self.shown.evaluation.results.uninspected
            )
        )
        super().present(content)
        if self._plan:
            with QSignalBlocker(self.first):
                self.first.setMaximum(len(self._plan.objects))
                self.first.setValue(self.state.report.inspections)
            self._show_first()

    def _set_first(self, inspections: int) -> None:
        self.state.set_report(replace(self.state.report, inspections=inspections))
        self._show_first()

    def _show_first(self) -> None:
        if self._plan:
            inspections = self.first.value()
            self.expected.show_block(prose(triage.expected_text(self._plan, inspections)))
            self.export_first.setText(tr("Export the first {count}…", count=whole(inspections)))
            self.chart.plot.place_cursor(inspections)

    def _export(self, only_first: bool = False) -> None:
        plan, inputs, most = (
            self._plan,
            self.state.inputs,
            self.first.value() if only_first else None,
        )
        if plan and (
            path := ask_save_path(self, tr("Export the triage list"), "triage.csv", {".csv": "CSV"})
        ):
            save_in_background(self, path, lambda _: export_triage(path, plan, inputs, most))
