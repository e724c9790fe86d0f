"""What if I move the cut-off?"""

import math
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractSpinBox, QBoxLayout, QWidget

from inspection_app.content import words
from inspection_app.content.blocks import Text, prose
from inspection_app.content.metrics import curves, cutoff
from inspection_app.core.metrics.curve import Curve
from inspection_app.core.metrics.problems import FIT_VS_UNFIT
from inspection_app.gui.page import Content, Page, Scroller
from inspection_app.gui.state import View
from inspection_app.gui.widgets.chart import ChartView
from inspection_app.gui.widgets.controls import NumberBox
from inspection_app.gui.widgets.layout import button, card, column, label, row, tooltip
from inspection_app.gui.widgets.matrix import MatrixView
from inspection_app.gui.widgets.problem_views import ProblemChoice
from inspection_app.gui.widgets.table import TableView
from inspection_app.language import tr
from inspection_app.progress import Progress

_KEY = Qt.Key
# In steps of a two-hundredth of the candidates, towards a higher cut-off.
_KEY_STEPS = {
    _KEY.Key_Right: 1,
    _KEY.Key_Up: 1,
    _KEY.Key_Left: -1,
    _KEY.Key_Down: -1,
    _KEY.Key_PageUp: 10,
    _KEY.Key_PageDown: -10,
    _KEY.Key_End: 10**9,
    _KEY.Key_Home: -(10**9),
}


class Curves(Page):
    has_matrices = True

    def build(self) -> QBoxLayout:
        self.index = 0
        # The curve that `index` points into, and the marked point that it follows, if any.
        self._curve: Curve | None = None
        self._following: str | None = None
        problem, self.cutoff = ProblemChoice(self.state), _CutoffBox(self._step)
        self.cutoff.valueChanged.connect(self._move_to_cutoff)
        self.jumps = {
            key: button(words.point_name(key), partial(self._jump, key))
            for key in ("youden", "zero_fp", "screening")
        }
        for key, jump in self.jumps.items():
            jump.setToolTip(tooltip(words.point_meaning(key)))
        charts = {
            name: self.view(name, ChartView(self.state, 110))
            for name in ("roc", "precision", "histogram")
        }
        for name, chart in charts.items():
            chart.plot.key_pressed.connect(self._press)
            chart.plot.dragged.connect(partial(self._drag, name))
            chart.plot.viewport().setCursor(Qt.CursorShape.SizeHorCursor)
        self.controls = QWidget()
        self.controls.setLayout(
            row(label(tr("Cut-off"), self.cutoff), self.cutoff, *self.jumps.values())
        )
        left = column(
            card(charts["histogram"]),
            row(card(charts["roc"]), card(charts["precision"]), weights=(1, 1)),
            weights=(4, 5),
        )
        right = column(
            card(self.view("matrix", MatrixView(self.state))),
            card(self.view("metrics", TableView())),
            weights=(1, 0),
        )
        self.views["metrics"].grid.setAccessibleName(tr("Metrics"))
        # In a frame of its own, so that new figures neither move the plots nor lay the page out.
        lead = Scroller()
        lead.setWidget(self.prose("lead"))
        lead.setFixedHeight(int(2.9 * self.fontMetrics().height()))
        return column(
            lead,
            row(label(tr("Problem"), problem), problem, self.controls, None),
            row(left, right, weights=(2, 1)),
            self.prose("note"),
            weights=(0, 0, 1),
        )

    @staticmethod
    def content(view: View, progress: Progress) -> Content:
        model, problem = view.model, view.problem.problem
        if problem == FIT_VS_UNFIT:
            _ = (
                model.measurement.cutoff_grader
            )  # builds here, and not under the pointer, what dragging needs
        hint = tr(
            "Drag on any plot, or click one and use the arrow keys (with Shift, one score at a "
            "time)."
        )
        notes = [hint, words.flattery_note()] if view.problem.summary else []
        return {
            "histogram": curves.histogram_chart(model, problem),
            "roc": curves.roc_chart(model, problem),
            "precision": curves.precision_recall_chart(model, problem),
            "note": prose(Text(" ".join([*notes, words.positive_side(problem)]), "note")),
        }

    def present(self, content: Content) -> None:
        super().present(content)
        assert self.shown is not None
        one = self.shown.problem
        curve, marks = one.curve if one.summary else None, self._marks()
        self.controls.setEnabled(curve is not None)
        self.jumps["screening"].setVisible(one.problem == FIT_VS_UNFIT)
        self.jumps["screening"].setEnabled("screening" in marks)
        if curve is not self._curve:
            self._curve, self._following = curve, "youden"
        if curve is None:
            super().present(vars(cutoff.as_graded(self.shown.model, one.problem)))
        else:
            self._move(marks.get(self._following or "", self.index), self._following)

    def _marks(self) -> dict[str, int]:
        return (
            cutoff.marked_indices(self.shown.model, self.shown.problem.problem)
            if self.shown
            else {}
        )

    def _jump(self, key: str) -> None:
        self._move(self._marks().get(key, self.index), key)

    def _drag(self, name: str, x: float, y: float) -> None:
        chart = self.views[name]
        if name == "histogram":
            self._move_to_cutoff(x)
        elif self._curve:
            line = next(series for series in chart.block.series if series.style == "line")
            self._move(int(self._curve.outline[chart.plot.nearest(line, x, y)[0]]))

    def _press(self, event: QKeyEvent) -> None:
        if steps := _KEY_STEPS.get(Qt.Key(event.key())):
            self._step(steps, is_fine=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
            event.accept()

    def _step(self, steps: int, is_fine: bool = False) -> None:
        if self._curve:
            self._move(self.index - steps * (1 if is_fine else math.ceil(len(self._curve) / 200)))

    def _move_to_cutoff(self, value: float) -> None:
        if self._curve:
            self._move(self._curve.index_at(value))

    def _move(self, index: int, following: str | None = None) -> None:
        if not (self.shown and self._curve):
            return
        self.index, self._following = max(0, min(index, len(self._curve) - 1)), following
        point = self._curve.point(self.index)
        super().present(vars(cutoff.at_cutoff(self.shown.model, self.shown.problem.problem, point)))
        self.cutoff.show_value(
            self.cutoff.maximum() if point.printed_cutoff is None else point.printed_cutoff
        )
        self.views["histogram"].plot.place_cursor(1.02 if point.cutoff is None else point.cutoff)
        self.views["roc"].plot.place_cursor(*map(float, point.counts.roc()))
        self.views["precision"].plot.place_cursor(*map(float, point.counts.precision_recall()))


class _CutoffBox(NumberBox):
    """Steps from candidate to candidate. Its maximum stands for "nothing is positive"."""

    def __init__(self, step: Callable[[int], None]) -> None:
        super().__init__(0, 2, 0)
        self._step = step
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("0.000000000000") + 34)

    def textFromValue(self, value: float) -> str:
        return "∞" if value >= 2 else super().textFromValue(value)

    def stepBy(self, steps: int) -> None:
        self._step(steps)

    def stepEnabled(self) -> QAbstractSpinBox.StepEnabledFlag:
        flag = QAbstractSpinBox.StepEnabledFlag
        return flag.StepUpEnabled | flag.StepDownEnabled
