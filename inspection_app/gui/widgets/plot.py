"""The drawing area of a chart: its lines, a readout under the pointer, and a movable cursor."""

import math
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent, QMouseEvent, QPen, QWheelEvent
from PySide6.QtWidgets import QGraphicsItem, QLabel, QWidget

from inspection_app.content.blocks import Axis, Chart, Series
from inspection_app.gui import theme
from inspection_app.gui.widgets.layout import escaped

_SYMBOLS = {"circle": "o", "diamond": "d", "square": "s", "triangle": "t"}
_DASHES = (
    Qt.PenStyle.SolidLine,
    Qt.PenStyle.DashLine,
    Qt.PenStyle.DotLine,
    Qt.PenStyle.DashDotLine,
)
# In pixels.
_HOVER_REACH, _MARKER_PULL = 25, 6


def _ticks(low: float, high: float, most: float) -> tuple[float, list[float]]:
    """Return a round step, and its multiples from `low` to `high`."""
    least = (high - low or 1) / max(2.2, min(8, most))
    power = 10.0 ** math.floor(math.log10(least))
    step = next(power * factor for factor in (1, 2, 2.5, 5, 10) if power * factor >= least)
    return step, [step * at for at in range(math.ceil(low / step), int(high // step) + 1)]


class _Scale(pg.AxisItem):  # type: ignore[misc]
    axis = Axis("")
    # In pixels: the widest label that it may show, at any size.
    widest = 0

    def tickValues(self, low: float, high: float, pixels: float) -> list[tuple[float, list[float]]]:
        # One level only, and as many ticks as have room for their labels.
        is_across, line = self.orientation == "bottom", QFontMetrics(self.font()).height()
        if self.axis.ticks:
            fitting = pixels / (self.widest + 4 if is_across else 0.8 * line)
            return [
                (1, list(self.axis.ticks[:: math.ceil(len(self.axis.ticks) / max(1, fitting))]))
            ]
        return [_ticks(low, high, pixels / (self.widest + 22 if is_across else 2.2 * line))]

    def take(self, axis: Axis) -> None:
        possible = (it for most in range(2, 9) for it in _ticks(*axis.padded, most)[1])
        labels = (axis.format(round(it, 10)) for it in axis.ticks or set(possible))
        self.axis = axis
        self.widest = max(map(QFontMetrics(self.font()).horizontalAdvance, labels), default=0)

    def boundingRect(self) -> QRectF:
        # With a grid, pyqtgraph drops the labels that reach past the axis' ends: 0 % and 100 %.
        return QRectF(super().boundingRect()).adjusted(-self.widest, -10, self.widest, 10)

    def tickStrings(self, values: list[float], *_: float) -> list[str]:
        return [self.axis.format(round(value, 10)) for value in values]


class Readout(QLabel):
    """Says, beside a point of a plot, what that point is."""

    def __init__(self, plot: QWidget) -> None:
        super().__init__(plot, textFormat=Qt.TextFormat.PlainText)
        self._plot = plot
        self.setObjectName("readout")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def show_at(self, point: QPointF, text: str) -> None:
        self.setText(text)
        self.setWordWrap(False)
        self.setWordWrap(self.sizeHint().width() > self._plot.width())
        self.adjustSize()
        at, size = point.toPoint(), self.size()
        below = at.y() + 14 + size.height() <= self._plot.height()
        left = max(0, min(at.x() + 12, self._plot.width() - size.width()))
        self.move(left, at.y() + 14 if below else max(0, at.y() - 14 - size.height()))
        self.show()


class Plot(pg.PlotWidget):  # type: ignore[misc]
    # The pointer's place in the chart's units, while the left button is down.
    dragged = Signal(float, float)
    key_pressed = Signal(QKeyEvent)

    def __init__(self, height: int) -> None:
        self._scales = {side: _Scale(side) for side in ("bottom", "left")}
        super().__init__(background=theme.palette().card, axisItems=self._scales, enableMenu=False)
        self.chart: Chart | None = None
        self._least_height = height
        self.setMinimumHeight(height)
        self.setMouseEnabled(x=False, y=False)
        self.hideButtons()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setObjectName("plot")
        for scale in self._scales.values():
            scale.enableAutoSIPrefix(False)
            scale.setPen(theme.colour("border"))
            scale.setTextPen(theme.colour("muted"))
            scale.setGrid(150)
            scale.setZValue(-1000)
            scale.setStyle(hideOverlappingLabels=False)
        self.readout = Readout(self)
        self._drawn: list[Any] = []
        self._hovered = self._ring("ink", 9)
        self._cursor = self._ring("ink", 16)
        self._cursor_line = pg.InfiniteLine(
            pen=pg.mkPen(theme.colour("ink"), width=2 * self.devicePixelRatioF())
        )
        self._cursor_line.setZValue(100)
        self._cursor_line.hide()
        self.addItem(self._cursor_line, ignoreBounds=True)

    def sizeHint(self) -> QSize:
        return QSize(100, self.minimumHeight())

    def draw(self, chart: Chart) -> None:
        self.chart = chart
        self._hide_readout()
        for item in self._drawn:
            self.removeItem(item)
        self._drawn = [_item(series, chart, self.devicePixelRatioF()) for series in chart.series]
        for item in self._drawn:
            self.addItem(item, ignoreBounds=True)
        for side, axis in (("bottom", chart.x), ("left", chart.y)):
            self._scales[side].take(axis)
            self._scales[side].setLabel(escaped(axis.label), color=theme.palette().muted)
            self._scales[side].showLabel(bool(axis.label))
        # Fixed, because pyqtgraph learns the ticks' width only after it has drawn them.
        line = self.fontMetrics().height()
        left = self._scales["left"].widest + 10 + (line + theme.GAP if chart.y.label else 0)
        self._scales["left"].setWidth(left)
        # A label at either end of the bottom axis reaches past it by half.
        across = self._scales["bottom"].widest
        before, after = max(1, across // 2 - left), max(16, across // 2)
        self.plotItem.layout.setContentsMargins(before, 5, after, 4)
        title = self.fontMetrics().horizontalAdvance(chart.x.label)
        self.setMinimumWidth(before + left + max(int(2.2 * (across + 6)) + after, title))
        self._scales["bottom"].setHeight((2 if chart.x.label else 1) * line + 5)
        upright = self.fontMetrics().horizontalAdvance(chart.y.label) + 3 * line
        self.setMinimumHeight(max(self._least_height, upright))
        self.setRange(xRange=chart.x.padded, yRange=chart.y.padded, padding=0)

    def place_cursor(self, x: float, y: float | None = None) -> None:
        """Show the cursor as a ring at a point or, with no `y`, as an upright line."""
        if y is None:
            self._cursor_line.setValue(x)
            self._cursor_line.show()
        elif np.isfinite([x, y]).all():
            self._cursor.setPos(x, y)
            self._cursor.show()
        else:
            self._cursor.hide()

    def pixel_of(self, x: float, y: float) -> QPointF:
        return QPointF(self.plotItem.vb.mapViewToScene(QPointF(x, y)))

    def nearest(self, series: Series, x: float, y: float) -> tuple[int, float]:
        """Return the index of the series' nearest point on screen, and its distance in pixels."""
        across, down = self.plotItem.vb.viewPixelSize()
        distances = np.hypot((series.centres - x) / across, (series.y - y) / down)
        index = int(np.nan_to_num(distances, nan=np.inf).argmin())
        return index, float(distances[index])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.setFocus()
            self.mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pass

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = self.plotItem.vb.mapSceneToView(event.position())
        if event.buttons() & Qt.MouseButton.LeftButton:
            self._hide_readout()
            self.dragged.emit(at.x(), at.y())
        else:
            self._read_out(at.x(), at.y())

    def leaveEvent(self, event: QEvent) -> None:
        self._hide_readout()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # the page scrolls

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()
        self.key_pressed.emit(event)

    def _read_out(self, x: float, y: float) -> None:
        found = [
            (distance - _MARKER_PULL * (len(series.y) == 1), index, series)
            for series in (self.chart.series if self.chart else ())
            if series.readout and len(series.y)
            for index, distance in [self.nearest(series, x, y)]
            if distance < _HOVER_REACH
        ]
        if not found:
            self._hide_readout()
            return
        _, index, series = min(found, key=lambda one: one[0])
        assert series.readout is not None
        point = float(series.centres[index]), float(series.y[index])
        self._hovered.setPos(*point)
        self._hovered.show()
        self.readout.show_at(self.pixel_of(*point), series.readout(index))

    def _hide_readout(self) -> None:
        self.readout.hide()
        self._hovered.hide()

    def _ring(self, colour: str, size: int) -> Any:
        pen = pg.mkPen(theme.colour(colour), width=2)
        ring = pg.ScatterPlotItem(
            [0], [0], size=size, pen=pen, brush=theme.colour("accent", 0.25), antialias=True
        )
        ring.setZValue(100)
        ring.hide()
        self.addItem(ring, ignoreBounds=True)
        return ring


def _item(series: Series, chart: Chart, scale: float) -> Any:
    """Return the item that draws a series.

    pyqtgraph counts a line's width in the screen's own pixels, hence `scale`.
    """
    colour, (x, y) = theme.colour(series.colour), series.path
    if series.style in ("points", "dots"):
        size = 5 if series.style == "dots" else 8 if series.symbol in ("circle", "square") else 11
        edge = pg.mkPen(theme.colour("card")) if series.style == "points" else None
        return _cache(
            pg.ScatterPlotItem(
                x,
                y,
                symbol=_SYMBOLS[series.symbol],
                size=size,
                brush=colour,
                pen=edge,
                antialias=True,
            )
        )
    if series.style in ("bars", "band"):
        low, tops = (0, y) if series.style == "bars" else (chart.y.padded[0], [chart.y.padded[1]])
        fill = theme.colour(series.colour, 0.55 if series.style == "bars" else 0.18)
        return _cache(
            pg.BarGraphItem(
                x0=x[:-1], x1=x[1:], y0=low, y1=tops, brush=fill, pen=QPen(Qt.PenStyle.NoPen)
            )
        )
    dashes = (
        Qt.PenStyle.DashLine
        if series.style == "guide"
        else _DASHES[theme.palette().dashes(series.colour)]
    )
    pen = pg.mkPen(colour, width=scale * (2 if series.style == "line" else 1), style=dashes)
    connect = "pairs" if series.style == "spans" else "finite"
    return _cache(pg.PlotCurveItem(x, y, pen=pen, connect=connect, antialias=True))


def _cache(item: Any) -> Any:
    """Have the item kept as pixels once drawn, so that moving the cursor does not draw it again."""
    item.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
    return item
