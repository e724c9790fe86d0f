"""The drawing area of a map: dragging pans it, the wheel zooms, and the pointer names objects."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pyqtgraph as pg
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPen,
    QPixmap,
    QPolygonF,
    QResizeEvent,
    QWheelEvent,
)

from inspection_app.content.blocks import Map, Mark
from inspection_app.content.study.maps import distance_text
from inspection_app.core.arrays import Floats, Ints
from inspection_app.core.study.ground import Box, last_in_each_cell, round_length
from inspection_app.gui import theme
from inspection_app.gui.widgets.plot import Readout
from inspection_app.language import shortened

# In pixels: the square in which only the gravest object is drawn, the pointer's reach, how far a
# click may slip, and the room for one mark.
_CELL, _REACH, _SLIP, _STAMP = 3.5, 10, 4, 20
_MOST_RINGED, _ROOM_FOR_ONE = 20, 9
# In metres for a pixel.
_FINEST, _COARSEST = 0.05, 100_000
_KEY, _LEFT = Qt.Key, Qt.MouseButton.LeftButton
_PANS = {
    _KEY.Key_Left: (-1, 0),
    _KEY.Key_Right: (1, 0),
    _KEY.Key_Up: (0, 1),
    _KEY.Key_Down: (0, -1),
}
_ZOOMS = {_KEY.Key_Plus: 0.5, _KEY.Key_Equal: 0.5, _KEY.Key_Minus: 2}
_CORNERS = {
    "square": ((-1, -1), (1, -1), (1, 1), (-1, 1)),
    "diamond": ((0, -1), (1, 0), (0, 1), (-1, 0)),
    "triangle": ((0, -1.1), (1.05, 0.8), (-1.05, 0.8)),
}


class MapPlot(pg.GraphicsView):  # type: ignore[misc]
    # With the object's place in the stock, or -1 for a click on none.
    clicked = Signal(int)
    # With the corners of a line drawn round an area, in degrees; None where it was given up.
    area_drawn = Signal(object)
    # The box to keep in view on a resize, until the user pans or zooms.
    _fitted: Box | None = None

    def __init__(self, name_of: Callable[[int], str]) -> None:
        super().__init__(background=theme.palette().card)
        self.block: Map | None = None
        self.is_drawing = False
        # On the ground: the line round an area that has no name yet.
        self.lasso: Floats | None = None
        self._name_of, self.readout = name_of, Readout(self)
        self.box = pg.ViewBox(lockAspect=True, enableMouse=False, enableMenu=False)
        self.setCentralItem(self.box)
        self.setObjectName("plot")
        self.setMinimumHeight(200)
        self.setViewportUpdateMode(self.ViewportUpdateMode.FullViewportUpdate)
        self._under: list[Any] = []
        self._listed = 0
        self._marks = self._small = self._rings = self._tint = _Stamps([], 1)
        self._selected: Floats = np.empty((2, 0))
        # The indices into the block of the objects that are drawn now.
        self._in_sight: Ints = np.empty(0, np.int32)
        # The pointer's way since the button went down.
        self._way: list[QPointF] = []

    def sizeHint(self) -> QSize:
        return QSize(100, self.minimumHeight())

    def draw(self, block: Map) -> None:
        """Show the map. The view stays where it is, unless the stock's places have changed."""
        old, self.block, scale = self.block, block, self.devicePixelRatioF()
        self._marks = _Stamps(block.marks, scale)
        self._small = _Stamps(
            [replace(it, size=round(0.62 * it.size)) for it in block.marks], scale
        )
        self._rings = _Stamps([Mark("", "ink", size=16)], scale, is_hollow=True)
        self._tint = _Stamps([Mark("", "warning_tint", size=18)], scale)
        self._in_sight, self._listed = self._in_sight[:0], int(np.count_nonzero(block.codes))
        for item in self._under:
            self.box.removeItem(item)
        self._under = [] if block.outlines is None else [_line(block.outlines)]
        for item in self._under:
            self.box.addItem(item, ignoreBounds=True)
        if old is None or old.ground.home != block.ground.home:
            self.fit(block.ground.home)
        self.readout.hide()
        self.viewport().update()

    def show_selected(self, points: Floats) -> None:
        self._selected = points
        self.viewport().update()

    def fit(self, box: Box) -> None:
        self._fitted = box
        self.box.setRange(xRange=box[:2], yRange=box[2:], padding=0)
        self.viewport().update()

    def set_drawing(self, is_drawing: bool) -> None:
        self.is_drawing, self._way = is_drawing, []
        shape = Qt.CursorShape.CrossCursor if is_drawing else Qt.CursorShape.ArrowCursor
        self.viewport().setCursor(shape)
        self.viewport().update()

    @property
    def metres_per_pixel(self) -> float:
        return float(self.box.viewRect().width() / max(1, self.box.width()))

    def pixel_of(self, east: float, north: float) -> QPointF:
        return QPointF(*self._pixels(np.array([[east], [north]])).ravel().tolist())

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        now, self._fitted = self.metres_per_pixel, None
        factor = min(max(now * factor, _FINEST), max(_COARSEST, now)) / now
        middle = None if about is None else self._on_the_ground([about]).ravel().tolist()
        self.box.scaleBy((factor, factor), middle)
        self.viewport().update()

    def pan(self, right: float, up: float) -> None:
        """Move the view by so many pixels."""
        self._fitted = None
        self.box.translateBy((right * self.metres_per_pixel, up * self.metres_per_pixel))
        self.viewport().update()

    def drawForeground(self, painter: QPainter, _: QRectF) -> None:
        if not (block := self.block):
            return
        (west, east), (south, north) = self.box.viewRange()
        scale = self.metres_per_pixel
        edge = _STAMP / 2 * scale
        box = west - edge, east + edge, south - edge, north + edge
        self._in_sight = last_in_each_cell(block.points, box, _CELL * scale)
        chosen = self._selected[:, last_in_each_cell(self._selected, box, 3 * _CELL * scale)]
        rings = self._pixels(chosen), np.zeros(chosen.shape[1], np.int8)
        # A few get a ring on top. So many rings would hide a crowd, which gets a tint beneath.
        if is_crowd := self._selected.shape[1] > _MOST_RINGED:
            self._tint.draw(painter, *rings)
        points = self._pixels(block.points[:, self._in_sight])
        (self._small if self._is_crowded else self._marks).draw(
            painter, points, block.codes[self._in_sight]
        )
        if not is_crowd:
            self._rings.draw(painter, *rings)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(theme.colour("ink"), 1.5))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawPolygon(self._way if self.is_drawing else [])
        for name, line in (*block.areas, *([] if self.lasso is None else [("", self.lasso)])):
            corners = [QPointF(*it) for it in self._pixels(line).T.tolist()]
            painter.drawPolygon(corners)
            if name:
                self._write(painter, shortened(name, 30), min(corners, key=QPointF.y))
        length = round_length(140 * scale)
        left, right, y = theme.PAD, theme.PAD + length / scale, self.viewport().height() - theme.GAP
        self._write(painter, distance_text(length), QPointF((left + right) / 2, y - 2))
        ends = [QLineF(x, y - 5, x, y) for x in (left, right)]
        painter.drawLines([QLineF(left, y, right, y), *ends])

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self._fitted:
            self.fit(self._fitted)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._way = [event.position()] if event.button() == _LEFT else []

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = event.position()
        if not (self._way and event.buttons() & _LEFT):
            self._read_out(at)
        elif len(self._way) > 1 or (at - self._way[0]).manhattanLength() > _SLIP:
            self.readout.hide()
            step = at - self._way[-1]
            self._way.append(at)
            self.pan(*((0, 0) if self.is_drawing else (-step.x(), step.y())))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        way, self._way = self._way, []
        if self.is_drawing and self.block and len(way) > 2:
            self.area_drawn.emit(self.block.ground.in_degrees(self._on_the_ground(way)))
        elif len(way) == 1 and self.block and not self.is_drawing:
            at = self._nearest(way[0])
            self.clicked.emit(-1 if at is None else int(self.block.places[at]))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self.is_drawing and self._nearest(event.position()) is None:
            self.zoom(0.5, event.position())

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.readout.hide()
        if not self._way:
            self.zoom(math.pow(0.998, event.angleDelta().y()), event.position())
        event.accept()

    def leaveEvent(self, event: QEvent) -> None:
        self.readout.hide()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in _PANS:
            self.pan(*(60 * it for it in _PANS[key]))
        elif key in _ZOOMS:
            self.zoom(_ZOOMS[key])
        elif key == _KEY.Key_Home and self.block:
            self.fit(self.block.ground.home)
        elif key == _KEY.Key_Escape:
            self.area_drawn.emit(None)
        else:
            event.ignore()

    @property
    def _is_crowded(self) -> bool:
        """Return whether the marks need to be small. It goes by the zoom, so no pan changes it."""
        assert self.block is not None
        west, east, south, north = self.block.ground.home
        pixels = max(east - west, north - south) / self.metres_per_pixel
        return self._listed > (pixels / _ROOM_FOR_ONE) ** 2

    @property
    def _corner(self) -> Floats:
        (west, _), (_, north) = self.box.viewRange()
        return np.array([[west], [north]])

    def _pixels(self, points: Floats) -> Floats:
        return np.asarray((points - self._corner) * [[1], [-1]] / self.metres_per_pixel)

    def _on_the_ground(self, way: list[QPointF]) -> Floats:
        pixels = np.array([(it.x(), -it.y()) for it in way]).T
        return np.asarray(self._corner + pixels * self.metres_per_pixel)

    def _nearest(self, at: QPointF) -> int | None:
        """Return the index of the drawn object under the pointer: of several, the one on top."""
        if not (self.block and len(self._in_sight)):
            return None
        across, down = self._pixels(self.block.points[:, self._in_sight])
        distances = np.hypot(across - at.x(), down - at.y())
        codes = self.block.codes[self._in_sight]
        is_on = distances <= np.array([it.size / 2 for it in self.block.marks])[codes]
        if is_on.any():
            distances[~is_on | (codes < codes[is_on].max())] = np.inf
        return int(self._in_sight[distances.argmin()]) if distances.min() <= _REACH else None

    def _read_out(self, pointer: QPointF) -> None:
        at = None if self.is_drawing else self._nearest(pointer)
        if at is None or not (block := self.block):
            self.readout.hide()
            return
        text = f"{self._name_of(int(block.places[at]))}: {block.marks[block.codes[at]].name}"
        self.readout.show_at(self.pixel_of(*block.points[:, at].tolist()), text)

    def _write(self, painter: QPainter, text: str, above: QPointF) -> None:
        room = QRectF(self.fontMetrics().boundingRect(text)).adjusted(-3, 0, 3, 0)
        room.moveCenter(above - QPointF(0, room.height() / 2 + 2))
        painter.fillRect(room, theme.colour("card", 0.8))
        painter.setFont(self.font())
        painter.drawText(room, Qt.AlignmentFlag.AlignCenter, text)


class _Stamps:
    """Draws many marks in one call, each copied from a strip on which it was drawn once."""

    def __init__(self, marks: Sequence[Mark], scale: float, *, is_hollow: bool = False) -> None:
        self._copies = PrimitiveArray(QPainter.PixmapFragment, 10)
        self._scale, self._side = scale, math.ceil(_STAMP * scale / 2) * 2
        self._sides = np.array([math.ceil((it.size + 2) * scale / 2) * 2 for it in marks])
        self._strip = QPixmap(self._side * max(1, len(marks)), self._side)
        self._strip.fill(Qt.GlobalColor.transparent)
        with QPainter(self._strip) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for at, mark in enumerate(marks):
                painter.resetTransform()
                painter.translate(self._side * (at + 0.5), self._side / 2)
                painter.scale(scale, scale)
                _draw_mark(painter, mark, is_hollow)

    def draw(self, painter: QPainter, pixels: Floats, codes: Ints) -> None:
        self._copies.resize(len(codes))
        if len(copies := self._copies.ndarray()):
            sides = self._sides[codes]
            copies[:, :2] = np.round(pixels.T * self._scale) / self._scale
            copies[:, 2] = self._side * (codes + 0.5) - sides / 2
            copies[:, 3], copies[:, 4], copies[:, 5] = (self._side - sides) / 2, sides, sides
            copies[:, 6:] = 1 / self._scale, 1 / self._scale, 0, 1
            arguments: list[Any] = [*self._copies.drawargs(), self._strip]
            painter.drawPixmapFragments(*arguments)


def _draw_mark(painter: QPainter, mark: Mark, is_hollow: bool) -> None:
    half, colour = mark.size / 2, theme.colour(mark.colour)
    painter.setBrush(Qt.BrushStyle.NoBrush if is_hollow else colour)
    if is_hollow:
        painter.setPen(QPen(colour, 1.5))
    elif mark.symbol == "triangle" and mark.colour != "danger":
        painter.setPen(QPen(theme.colour("danger"), 1.5))
    else:
        painter.setPen(QPen(theme.colour("card", 0.8 * (5 < mark.size < 15)), 0.7))
    if mark.symbol == "circle":
        painter.drawEllipse(QPointF(), half, half)
    else:
        painter.drawPolygon(QPolygonF([QPointF(*it) * half for it in _CORNERS[mark.symbol]]))


def _line(points: Floats) -> Any:
    return pg.PlotCurveItem(*points, pen=pg.mkPen(theme.colour("muted", 0.6)), connect="finite")
