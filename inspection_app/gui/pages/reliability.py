"""Where does it fail, and do its probabilities mean what they say?"""

from PySide6.QtWidgets import QBoxLayout

from inspection_app.content.blocks import Text, prose
from inspection_app.content.decision import reliability
from inspection_app.content.decision.screening import group_warnings
from inspection_app.core.decision.slices import worst_at_cutoff
from inspection_app.gui.page import Content, Page
from inspection_app.gui.state import View
from inspection_app.gui.widgets.chart import ChartView
from inspection_app.gui.widgets.controls import Choice
from inspection_app.gui.widgets.layout import card, column, label, row
from inspection_app.gui.widgets.table import TableView
from inspection_app.language import tr
from inspection_app.progress import Progress


class Reliability(Page):
    def build(self) -> QBoxLayout:
        state = self.state
        self.column = Choice(lambda name: state.choose(column=name))
        self.order = Choice(lambda value: state.choose(worst_at_cutoff=value))
        self.groups = card(
            row(
                label(tr("Group by"), self.column),
                self.column,
                label(tr("Worst first"), self.order),
                self.order,
                None,
            ),
            self.view("slices", TableView(7, sortable=True)),
        )
        charts = [card(self.view(name, ChartView(state, 220))) for name in ("calibration", "loss")]
        return column(
            self.prose("lead"), self.groups, row(*charts, weights=(1, 1)), weights=(0, 0, 1)
        )

    @staticmethod
    def content(view: View, progress: Progress) -> Content:
        model, columns = view.model, [*view.model.slices]
        content = {
            "lead": prose(
                Text(tr("There are no groups to compare."), "lead"), reliability.no_columns()
            ),
            "columns": columns,
            "calibration": reliability.calibration_chart(model),
            "loss": reliability.loss_chart(model),
        }
        if not columns:
            return content
        wished = (view.choices.column, *view.evaluation.grouped_by, *columns)
        chosen = next(name for name in wished if name in columns)
        slices = model.slices[str(chosen)]
        at_cutoff = view.choices.worst_at_cutoff and model.screening.point is not None
        slices = worst_at_cutoff(slices) if at_cutoff else slices
        above = [it for it in model.groups_above_limit if it.column == chosen]
        return content | {
            "column": chosen,
            "lead": prose(
                reliability.worst_group(slices[0], at_cutoff), *group_warnings(above, linked=False)
            ),
            "slices": reliability.slices_table(model, slices),
        }

    def present(self, content: Content) -> None:
        assert self.shown is not None
        self.groups.setVisible(bool(content["columns"]))
        self.column.offer([(name, name) for name in content["columns"]], content.get("column"))
        orders = [(tr("as graded"), False), (tr("at the screening cut-off"), True)]
        has_cutoff = self.shown.model.screening.point is not None
        self.order.offer(
            orders[: 1 + has_cutoff], has_cutoff and self.shown.choices.worst_at_cutoff
        )
        super().present(content)
