"""The Curves page: what if I move the cut-off?"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QEvent, QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractSpinBox, QBoxLayout, QCheckBox, QWidget

from inspection_app.content import numbers, words
from inspection_app.content.blocks import Chart, Prose, Text, prose
from inspection_app.content.metrics import curves, cutoff
from inspection_app.content.study.object_list import facts_of_the_test
from inspection_app.core.metrics.curve import Curve
from inspection_app.core.metrics.problems import FIT_VS_UNFIT, Problem
from inspection_app.core.metrics.thresholds import in_own_units
from inspection_app.core.metrics.two_by_two import Point
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.gui.lists.map_view import MapView
from inspection_app.gui.page import Page, Scroller
from inspection_app.gui.state.view import View
from inspection_app.gui.widgets.chart import ChartView, Legend
from inspection_app.gui.widgets.controls import NumberBox
from inspection_app.gui.widgets.flow import Flow
from inspection_app.gui.widgets.layout import button, card, column, controls, label, tooltip
from inspection_app.gui.widgets.matrix import MatrixView
from inspection_app.gui.widgets.problem_views import ProblemChoice
from inspection_app.gui.widgets.prose import ProseView
from inspection_app.gui.widgets.table import TableView
from inspection_app.language import tr
from inspection_app.progress import Progress

_KEY = Qt.Key
_FAR = 1e300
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


@dataclass(frozen=True)
class CurvesContent:
    histogram: Chart
    roc: Chart
    precision: Chart
    note: Prose
    # None where there is no cut-off to move.
    curve: Curve | None
    # The index on that curve of each marked point.
    marks: dict[str, int]
    model: ModelEvaluation
    problem: Problem


class Curves(Page[CurvesContent]):
    has_matrices = True

    def build(self) -> QBoxLayout:
        self.index = 0
        self._content: CurvesContent | None = None
        # The curve that `index` points into, and the marked point that it follows, if any.
        self._curve: Curve | None = None
        self._following: str | None = None
        # What the map was last drawn from.
        self._mapped: View | None = None
        problem, self.cutoff = ProblemChoice(self.state), _CutoffBox(self._step)
        self.cutoff.valueChanged.connect(self._move_to_cutoff)
        self.jumps = {
            key: button(words.point_name(key), partial(self._jump, key))
            for key in ("youden", "zero_fp", "screening")
        }
        for key, jump in self.jumps.items():
            jump.setToolTip(tooltip(words.point_meaning(key)))
        self.lead, self.note = self.prose(), self.prose()
        self.matrix, self.metrics = MatrixView(self.state), TableView()
        self.histogram, self.roc, self.precision = (
            ChartView(self.state, height, has_legend=False) for height in (130, 190, 190)
        )
        self.legend = Legend()
        for chart in (self.histogram, self.roc, self.precision):
            chart.plot.key_pressed.connect(self._press)
            chart.plot.dragged.connect(partial(self._drag, chart))
            chart.plot.viewport().setCursor(Qt.CursorShape.SizeHorCursor)
        self.map, self.shows_map = MapView(self.state), QCheckBox(tr("On the map"))
        self.shows_map.toggled.connect(self._show_map)
        self._curves, self._map = (
            Flow(card(self.roc), card(self.precision), letters=30),
            card(self.map),
        )
        self._map.hide()
        left = column(
            card(self.histogram), self._curves, self._map, self.legend, weights=(4, 5, 12)
        )
        self._plots = QWidget()
        self._plots.setLayout(left)
        left.setContentsMargins(0, 0, 0, 0)
        right = column(card(self.matrix), card(self.metrics), weights=(1, 0))
        self.metrics.grid.setAccessibleName(tr("Metrics"))
        return column(
            _SteadyFrame(self.lead),
            controls(
                label(tr("Problem"), problem),
                problem,
                label(tr("Cut-off"), self.cutoff),
                self.cutoff,
                *self.jumps.values(),
                self.shows_map,
                None,
            ),
            Flow(self._plots, right, weights=(2, 1), letters=(64, 36)),
            self.note,
            weights=(0, 0, 1),
        )

    @staticmethod
    def content(view: View, progress: Progress) -> CurvesContent:
        model, problem = view.model, view.problem.problem
        if problem == FIT_VS_UNFIT:
            # Built here, and not under the pointer: dragging needs it.
            _ = model.measurement.cutoff_grader
        hint = tr(
            "Drag on any plot, or click one and use the arrow keys (with Shift, one score at a "
            "time)."
        )
        notes = [hint, words.flattery_note()] if view.problem.summary else []
        return CurvesContent(
            histogram=curves.histogram_chart(model, problem),
            roc=curves.roc_chart(model, problem),
            precision=curves.precision_recall_chart(model, problem),
            note=prose(Text(" ".join([*notes, words.positive_side(problem)]), "note")),
            curve=view.problem.curve if view.problem.summary else None,
            marks=cutoff.marked_indices(model, problem),
            model=model,
            problem=problem,
        )

    def present(self, content: CurvesContent) -> None:
        self._content = content
        self.histogram.show_block(content.histogram)
        self.roc.show_block(content.roc)
        self.precision.show_block(content.precision)
        self.legend.show_charts(content.histogram, content.roc)
        self.note.show_block(content.note)
        self._plots.setVisible(content.curve is not None)  # the lead says why there are none
        for control in (self.cutoff, *self.jumps.values()):
            control.setEnabled(content.curve is not None)
        self.jumps["screening"].setVisible(content.problem == FIT_VS_UNFIT)
        self.jumps["screening"].setEnabled("screening" in content.marks)
        has_places = self.state.study.stock.ground is not None
        self.shows_map.setVisible(
            has_places and bool(content.curve) and content.problem == FIT_VS_UNFIT
        )
        self._arrange()
        if content.curve is not self._curve:
            self._curve, self._following = content.curve, "youden"
        if content.curve is None:
            self.cutoff.clear()
            self._show_outcome(cutoff.as_graded(content.model, content.problem))
        else:
            self._move(content.marks.get(self._following or "", self.index), self._following)

    def _arrange(self) -> None:
        has_map = self.shows_map.isChecked() and not self.shows_map.isHidden()
        self._map.setVisible(has_map)
        self._curves.setVisible(not has_map)

    def _show_map(self) -> None:
        self._arrange()
        self._move(self.index, self._following)

    def _show_outcome(self, outcome: cutoff.AtCutoff) -> None:
        self.lead.show_block(outcome.lead)
        self.matrix.show_block(outcome.matrix)
        self.metrics.show_block(outcome.metrics)

    def _jump(self, key: str) -> None:
        if self._content:
            self._move(self._content.marks.get(key, self.index), key)

    def _drag(self, chart: ChartView, x: float, y: float) -> None:
        if chart is self.histogram:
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
            stride = 1 if is_fine else math.ceil(len(self._curve.steps) / 200)
            self._move(self.index - steps * stride * (self._curve.sign or 1))

    def _move_to_cutoff(self, value: float) -> None:
        if self._curve:
            self._move(self._curve.steps.index_at(value * (self._curve.sign or 1)))

    def _move(self, index: int, following: str | None = None) -> None:
        if not (self.shown and self._content and self._curve):
            return
        self.index, self._following = max(0, min(index, len(self._curve.steps) - 1)), following
        point = self._curve.point(self.index)
        self._show_outcome(cutoff.at_cutoff(self._content.model, self._content.problem, point))
        self.cutoff.show_point(point)
        if not self._map.isHidden():
            study, model = self.shown.study, self._content.model
            facts = partial(facts_of_the_test, study, model.output, model.at_cutoff(point))
            self.map.show_list(
                study, model.output.objects, facts, is_dragged=self._mapped is self.shown
            )
            self._mapped = self.shown
        (low, high), sign = self._curve.bins[[0, -1]], point.sign or 1
        at = high + (high - low) / 50 if point.cutoff is None else max(low, min(point.cutoff, high))
        self.histogram.plot.place_cursor(sign * float(at))
        self.roc.plot.place_cursor(*map(float, point.counts.roc()))
        self.precision.plot.place_cursor(*map(float, point.counts.precision_recall()))


class _SteadyFrame(Scroller):
    """Grows with its text but does not shrink, so that new figures do not shake the plots."""

    def __init__(self, text: ProseView) -> None:
        super().__init__()
        self._text, self._least = text, int(2.9 * self.fontMetrics().height())
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWidget(text)
        self.setFixedHeight(self._least)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QResizeEvent) and event.size().width() != event.oldSize().width():
            self._fit(self._least)
        elif event.type() == QEvent.Type.LayoutRequest:
            self._fit(self.height())
        return super().viewportEvent(event)

    def _fit(self, least: int) -> None:
        self.setMinimumWidth(self._text.minimumWidth())
        self.setFixedHeight(max(least, self._text.heightForWidth(self.width())))


class _CutoffBox(NumberBox):
    """Steps from candidate to candidate. Either far end stands for "nothing is positive"."""

    def __init__(self, step: Callable[[int], None]) -> None:
        super().__init__(0, 2, 0)
        self._step = step
        self.setDecimals(323)  # Qt's most: rounding a cut-off would move objects across it
        self.make_room_for("0.000000000000")

    def show_point(self, point: Point) -> None:
        ends = (-_FAR, _FAR) if point.sign else (0, 2)
        with QSignalBlocker(self):
            self.setRange(*ends)
        value = in_own_units(point.printed_cutoff, point.sign)
        self.show_value(ends[point.sign >= 0] if value is None else value)

    def textFromValue(self, value: float) -> str:
        if abs(value) >= self.maximum():
            return "∞" if value > 0 else "−∞"
        return numbers.cutoff(value)

    def stepBy(self, steps: int) -> None:
        self._step(steps)

    def stepEnabled(self) -> QAbstractSpinBox.StepEnabledFlag:
        flag = QAbstractSpinBox.StepEnabledFlag
        return flag.StepUpEnabled | flag.StepDownEnabled
