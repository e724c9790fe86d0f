"""A grid of small pictures. Only those in sight are read, and only so many are kept."""

import math
from collections import OrderedDict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QHelpEvent,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QToolTip

from inspection_app.content.blocks import Cell, is_danger
from inspection_app.gui import theme
from inspection_app.gui.state.jobs import Job
from inspection_app.gui.widgets.layout import tooltip
from inspection_app.reading.photos.pictures import Picture

_KEPT, _READERS, _AT_A_TIME = 200, 2, 3
_KEY, _ALIGN = Qt.Key, Qt.AlignmentFlag
Room = tuple[int, int]


@dataclass(frozen=True)
class Shelf:
    """Holds what a gallery shows: a key for each tile, and how to caption and to read one."""

    keys: Sequence[int] = ()
    caption: Callable[[int], Sequence[Cell]] = lambda _: ()
    # Runs in a worker, and gives the picture and a few words to lay over it.
    read: Callable[[int, Room], tuple[Picture, str]] = lambda *_: (Picture(), "")
    # While this stays equal, a key keeps its picture.
    source: object = None


def pixmap_of(picture: Picture) -> QPixmap:
    width, height = picture.size
    return QPixmap.fromImage(
        QImage(picture.pixels, width, height, 3 * width, QImage.Format.Format_RGB888)
    )


def draw_picture(painter: QPainter, room: QRect, picture: QPixmap, trouble: str) -> None:
    """Draw a picture whole in the middle of the room, or else a placeholder with its reason."""
    painter.fillRect(room, theme.colour("page"))
    if picture.isNull():
        painter.setPen(theme.colour("muted"))
        inside = room.adjusted(theme.TIGHT, 0, -theme.TIGHT, 0)
        painter.drawText(inside, _ALIGN.AlignCenter | Qt.TextFlag.TextWordWrap, trouble)
        return
    fitted = QRect(QPoint(), picture.size().scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio))
    fitted.moveCenter(room.center())
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawPixmap(fitted, picture)


class Gallery(QAbstractScrollArea):
    # With a tile's index: the cursor went to it, with Ctrl held or not; or it is to be enlarged.
    moved = Signal(int, bool)
    opened = Signal(int)

    def __init__(self, width: int, lines: int) -> None:
        """Build an empty grid of tiles at least `width` wide, with so many lines under each."""
        super().__init__()
        self.shelf, self.current = Shelf(), 0
        self.is_selected: Callable[[int], bool] = lambda _: False
        # Each with the words over it, and the reason where there is no picture.
        self.pictures: OrderedDict[int, tuple[QPixmap, str, str]] = OrderedDict()
        self._least, self._lines = width, lines
        self._reading: dict[Job, list[int]] = {Job(self): [] for _ in range(_READERS)}
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumHeight(self.tile_height)
        self.verticalScrollBar().valueChanged.connect(self._read_more)

    @property
    def tile_height(self) -> int:
        return self._least * 3 // 4 + self._lines * self.fontMetrics().height() + theme.PAD

    @property
    def across(self) -> int:
        return max(1, self.viewport().width() // self._least)

    @property
    def in_sight(self) -> range:
        top, height = self.verticalScrollBar().value(), self.tile_height
        rows = top // height, math.ceil((top + self.viewport().height()) / height)
        return range(rows[0] * self.across, min(rows[1] * self.across, len(self.shelf.keys)))

    def show_shelf(self, shelf: Shelf) -> None:
        if shelf.source != self.shelf.source:
            self.pictures.clear()
            for job in self._reading:
                job.cancel()
        self.shelf, self.current = shelf, max(0, min(self.current, len(shelf.keys) - 1))
        self._fit()

    def box_of(self, index: int) -> QRect:
        (row, at), width = divmod(index, self.across), self.viewport().width() // self.across
        top = row * self.tile_height - self.verticalScrollBar().value()
        return QRect(at * width, top, width, self.tile_height)

    def turn_to(self, index: int) -> None:
        self.current, bar = max(0, min(index, len(self.shelf.keys) - 1)), self.verticalScrollBar()
        box = self.box_of(self.current)
        bar.setValue(bar.value() + min(box.top(), max(0, box.bottom() - self.viewport().height())))
        if len(self.shelf.keys):
            self.setAccessibleDescription(self._described(self.current))
        self.viewport().update()

    def sizeHint(self) -> QSize:
        return QSize(self._least, self.tile_height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), theme.colour("card"))
            for index in self.in_sight:
                self._draw(painter, index)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (index := self._index_at(event.pos())) is not None:
            QToolTip.showText(event.globalPos(), tooltip(self._described(index)), self)
            return True
        return super().viewportEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (index := self._index_at(event.position().toPoint())) is not None:
            self.current = index
            self.moved.emit(index, bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier))
            self.viewport().update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if (index := self._index_at(event.position().toPoint())) is not None:
            self.opened.emit(index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        count, page = len(self.shelf.keys), self.across * max(1, self.height() // self.tile_height)
        steps = {
            _KEY.Key_Left: -1,
            _KEY.Key_Right: 1,
            _KEY.Key_Up: -self.across,
            _KEY.Key_Down: self.across,
            _KEY.Key_PageUp: -page,
            _KEY.Key_PageDown: page,
            _KEY.Key_Home: -count,
            _KEY.Key_End: count,
        }
        if count and event.key() in (_KEY.Key_Return, _KEY.Key_Enter):
            self.opened.emit(self.current)
        elif count and event.key() in steps:
            self.turn_to(self.current + steps[Qt.Key(event.key())])
            self.moved.emit(self.current, False)
        else:
            event.ignore()

    def _index_at(self, point: QPoint) -> int | None:
        return next((it for it in self.in_sight if self.box_of(it).contains(point)), None)

    def _described(self, index: int) -> str:
        key = int(self.shelf.keys[index])
        said = *self.shelf.caption(key), *self.pictures.get(key, (None,))[1:]
        return "\n".join(map(str, filter(None, said)))

    def _fit(self) -> None:
        bar, height = self.verticalScrollBar(), self.viewport().height()
        rows = math.ceil(len(self.shelf.keys) / self.across)
        bar.setRange(0, min(rows * self.tile_height - height, 2**31 - 1))
        bar.setPageStep(height)
        bar.setSingleStep(self.tile_height // 4)
        self._read_more()

    def _read_more(self) -> None:
        self.viewport().update()
        keys = [int(self.shelf.keys[it]) for it in self.in_sight]
        for key in self.pictures.keys() & keys:
            self.pictures.move_to_end(key)
        while len(self.pictures) > max(_KEPT, len(keys)):
            self.pictures.popitem(last=False)
        side = round(1.3 * self._least * self.devicePixelRatioF())
        for job in (it for it in self._reading if not it.is_busy):
            taken = {key for it, own in self._reading.items() if it.is_busy for key in own}
            if own := [it for it in keys if it not in self.pictures and it not in taken][
                :_AT_A_TIME
            ]:
                self._reading[job] = own
                work = partial(_read, self.shelf, own, (side, side * 3 // 4))
                job.start(work, self._take)

    def _take(self, found: dict[int, tuple[Picture, str]]) -> None:
        for key, (picture, words) in found.items():
            self.pictures[key] = pixmap_of(picture), words, picture.trouble
        self._read_more()

    def _draw(self, painter: QPainter, index: int) -> None:
        key, box, line = (
            int(self.shelf.keys[index]),
            self.box_of(index),
            self.fontMetrics().height(),
        )
        if self.is_selected(key):
            painter.fillRect(box, theme.colour("accent_tint"))
        if index == self.current and (self.hasFocus() or self.is_selected(key)):
            painter.setPen(QPen(theme.colour("accent"), 2))
            painter.drawRect(box.adjusted(1, 1, -1, -1))
        inside = box.adjusted(theme.TIGHT, theme.TIGHT, -theme.TIGHT, -theme.TIGHT)
        room = inside.adjusted(0, 0, 0, -self._lines * line - 2)
        picture, words, trouble = self.pictures.get(key, (QPixmap(), "", "…"))
        draw_picture(painter, room, picture, trouble)
        lines = [
            (it, room.bottom() + 2 + at * line) for at, it in enumerate(self.shelf.caption(key))
        ]
        if words:
            painter.fillRect(
                room.adjusted(0, room.height() - line, 0, 0), theme.colour("card", 0.85)
            )
        for at, (text, top) in enumerate(
            [*lines[: self._lines], (words, room.bottom() + 1 - line)]
        ):
            painter.setPen(
                theme.colour(
                    "danger" if is_danger(text) else "muted" if 0 < at < self._lines else "ink"
                )
            )
            short = self.fontMetrics().elidedText(
                str(text), Qt.TextElideMode.ElideMiddle, room.width()
            )
            painter.drawText(
                QRect(room.left(), top, room.width(), line), Qt.TextFlag.TextSingleLine, short
            )


def _read(shelf: Shelf, keys: list[int], room: Room, _: object) -> dict[int, tuple[Picture, str]]:
    return {key: shelf.read(key, room) for key in keys}
