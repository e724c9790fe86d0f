"""Where does it fail, and do its probabilities mean what they say?"""

from dataclasses import dataclass

from PySide6.QtWidgets import QBoxLayout

from inspection_app.content.blocks import Chart, Prose, Table, Text, prose
from inspection_app.content.decision import reliability
from inspection_app.content.decision.screening import group_warnings
from inspection_app.core.decision.slices import worst_at_cutoff
from inspection_app.gui.page import Page
from inspection_app.gui.state import View
from inspection_app.gui.widgets.chart import ChartView
from inspection_app.gui.widgets.controls import Choice
from inspection_app.gui.widgets.flow import Flow
from inspection_app.gui.widgets.layout import card, column, label, row
from inspection_app.gui.widgets.table import TableView
from inspection_app.language import tr
from inspection_app.progress import Progress


@dataclass(frozen=True)
class Groups:
    lead: Prose
    table: Table
    columns: list[str]
    column: str
    has_cutoff: bool
    worst_at_cutoff: bool


@dataclass(frozen=True)
class ReliabilityContent:
    lead: Prose
    # None where no column can group the objects.
    groups: Groups | None
    calibration: Chart
    loss: Chart


class Reliability(Page[ReliabilityContent]):
    def build(self) -> QBoxLayout:
        state = self.state
        self.column = Choice(lambda name: state.choose(column=name))
        self.order = Choice(lambda value: state.choose(worst_at_cutoff=value))
        self.lead, self.slices = self.prose(), TableView(7, sortable=True)
        self.calibration, self.loss = ChartView(state, 220), ChartView(state, 220)
        self.groups = card(
            row(
                label(tr("Group by"), self.column),
                self.column,
                label(tr("Worst first"), self.order),
                self.order,
                None,
            ),
            self.slices,
        )
        charts = Flow(card(self.calibration), card(self.loss))
        return column(self.lead, self.groups, charts, weights=(0, 0, 1))

    @staticmethod
    def content(view: View, progress: Progress) -> ReliabilityContent:
        groups = _groups(view) if view.model.slices else None
        none = prose(Text(tr("There are no groups to compare."), "lead"), reliability.no_columns())
        return ReliabilityContent(
            lead=groups.lead if groups else none,
            groups=groups,
            calibration=reliability.calibration_chart(view.model),
            loss=reliability.loss_chart(view.model),
        )

    def present(self, content: ReliabilityContent) -> None:
        self.lead.show_block(content.lead)
        self.calibration.show_block(content.calibration)
        self.loss.show_block(content.loss)
        self.groups.setVisible(content.groups is not None)
        if groups := content.groups:
            orders = [(tr("as graded"), False), (tr("at the screening cut-off"), True)]
            self.order.offer(orders if groups.has_cutoff else orders[:1], groups.worst_at_cutoff)
            self.column.offer([(name, name) for name in groups.columns], groups.column)
            self.slices.show_block(groups.table)


def _groups(view: View) -> Groups:
    model, columns = view.model, [*view.model.slices]
    wished = (view.choices.column, *view.evaluation.grouped_by, *columns)
    chosen = next(name for name in wished if name is not None and name in columns)
    has_cutoff = model.screening is not None
    at_cutoff = view.choices.worst_at_cutoff and has_cutoff
    slices = worst_at_cutoff(model.slices[chosen]) if at_cutoff else model.slices[chosen]
    above = [it for it in model.groups_failing(model.screening) if it.column == chosen]
    return Groups(
        lead=prose(reliability.worst_group(slices[0], at_cutoff), *group_warnings(above)),
        table=reliability.slices_table(model, slices),
        columns=columns,
        column=chosen,
        has_cutoff=has_cutoff,
        worst_at_cutoff=at_cutoff,
    )
