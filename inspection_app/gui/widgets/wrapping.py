"""A row of controls that goes on to another line where it has no room."""

from PySide6.QtCore import QRect, QSize
from PySide6.QtWidgets import QHBoxLayout, QLabel, QLayoutItem


class WrappingRow(QHBoxLayout):
    """Wraps a row where it does not fit. A label stays on the line of the control that it names."""

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        lines, margins = self._lines(width), self.contentsMargins()
        gaps = self.spacing() * (len(lines) - 1) + margins.top() + margins.bottom()
        return sum(map(_height, lines)) + gaps

    def minimumHeightForWidth(self, width: int) -> int:
        return self.heightForWidth(width)

    def minimumSize(self) -> QSize:
        margins = self.contentsMargins()
        widest = max(map(self._width, self._groups()), default=0)
        return QSize(widest + margins.left() + margins.right(), super().minimumSize().height())

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        lines, inside = self._lines(rect.width()), rect.marginsRemoved(self.contentsMargins())
        top = inside.top()
        for line in lines if len(lines) > 1 else ():
            left, height = inside.left(), _height(line)
            for item in line:
                item.setGeometry(QRect(left, top, _width(item), height))
                left += _width(item) + self.spacing()
            top += height + self.spacing()

    def _groups(self) -> list[list[QLayoutItem]]:
        groups: list[list[QLayoutItem]] = []
        is_named = False
        for item in filter(None, map(self.itemAt, range(self.count()))):
            if item.isEmpty():
                continue
            groups.append([*groups.pop(), item] if is_named else [item])
            widget = item.widget()
            is_named = isinstance(widget, QLabel) and widget.buddy() is not None
        return groups

    def _lines(self, width: int) -> list[list[QLayoutItem]]:
        room = width - self.contentsMargins().left() - self.contentsMargins().right()
        lines: list[list[QLayoutItem]] = []
        for group in self._groups():
            if lines and self._width([*lines[-1], *group]) <= room:
                lines[-1] += group
            else:
                lines.append(group)
        return lines

    def _width(self, items: list[QLayoutItem]) -> int:
        return sum(map(_width, items)) + self.spacing() * (len(items) - 1)


def _width(item: QLayoutItem) -> int:
    return item.sizeHint().width()


def _height(line: list[QLayoutItem]) -> int:
    return max(item.sizeHint().height() for item in line)
