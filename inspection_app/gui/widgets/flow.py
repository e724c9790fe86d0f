"""Parts side by side where there is room, and on more rows where there is not."""

import math
from collections.abc import Sequence
from itertools import repeat

from PySide6.QtCore import QEvent, QSize
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QWidget

from inspection_app.gui.theme import GAP


class Flow(QWidget):
    def __init__(
        self,
        *parts: QWidget | QBoxLayout,
        weights: Sequence[int] = (),
        letters: int | Sequence[int] = 36,
    ) -> None:
        """Lay out the parts, each wanting to be `letters` wide: one number for all, or one each.

        Parts with `weights` are unlike each other: they share one row, or have a row each.
        """
        super().__init__()
        self._parts: list[QWidget] = []
        self._weights, self._letters = weights, letters
        self._arranged: tuple[list[QWidget], int] | None = None
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(GAP)
        for part in parts:
            self.add(part)

    def add(self, part: QWidget | QBoxLayout) -> None:
        if isinstance(part, QBoxLayout):
            layout, part = part, QWidget()
            part.setLayout(layout)
        self._grid.addWidget(part, 0, len(self._parts))
        self._parts.append(part)
        self._arranged = None

    def minimumSizeHint(self) -> QSize:
        widest = max(map(_least_width, self._shown()), default=0)
        return QSize(widest, self._grid.minimumSize().height())

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._arrange()
        return super().event(event)

    def _shown(self) -> list[QWidget]:
        return [part for part in self._parts if not part.isHidden()]

    def _arrange(self) -> None:
        parts, letter = self._shown(), self.fontMetrics().horizontalAdvance("0")
        wished = repeat(self._letters) if isinstance(self._letters, int) else self._letters
        widths = [
            max(letter * n, _least_width(part)) + GAP
            for part, n in zip(parts, wished, strict=False)
        ]

        def fits(columns: int) -> bool:
            return sum(max(widths[at::columns]) for at in range(columns)) <= self.width() + GAP

        # As few rows as will do, and those evenly filled.
        choices = [math.ceil(len(parts) / rows) for rows in range(1, len(parts))]
        choices = choices[:1] if self._weights else choices
        columns = next(filter(fits, choices), 1)
        if self._arranged == (parts, columns):
            return
        self._arranged = parts, columns
        for at, part in enumerate(self._parts):
            self._grid.removeWidget(part)
            self._grid.setColumnStretch(at, 0)
        for at, part in enumerate([*parts, *(it for it in self._parts if it not in parts)]):
            line, column = divmod(at, columns)
            span = columns - column if at == len(parts) - 1 else 1  # so as to leave no hole
            self._grid.addWidget(part, line, column, 1, span)
        is_weighted = self._weights and columns == len(self._parts)
        for at, weight in enumerate(self._weights if is_weighted else [1] * columns):
            self._grid.setColumnStretch(at, weight)
        self.updateGeometry()


def _least_width(part: QWidget) -> int:
    return part.minimumWidth() or part.minimumSizeHint().width()
