"""Small helpers that keep a page's layout readable, and users' text from becoming markup."""

import html
import re
from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from inspection_app.gui.theme import GAP, PAD
from inspection_app.gui.widgets.wrapping import WrappingRow

# None stands for a stretch of empty space.
Part = QWidget | QBoxLayout | None


def row(*parts: Part, weights: Sequence[int] = ()) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, weights)


def controls(*parts: Part) -> QBoxLayout:
    """Return a row that wraps, for any row of controls that could outgrow a narrow window."""
    return _filled(WrappingRow(), parts, ())


def fields(*named: tuple[str, QWidget]) -> QBoxLayout:
    return controls(*(part for name, it in named for part in (label(name, it), it)), None)


def column(*parts: Part, weights: Sequence[int] = ()) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, weights)


def card(*parts: Part, weights: Sequence[int] = ()) -> QFrame:
    frame, layout = QFrame(), column(*parts, weights=weights)
    frame.setObjectName("card")
    layout.setContentsMargins(PAD, GAP, PAD, GAP)
    frame.setLayout(layout)
    return frame


def button(text: str, action: Callable[[], object], *, primary: bool = False) -> QPushButton:
    made = QPushButton(text)
    made.setObjectName("primary" if primary else "")
    made.setAutoDefault(False)
    made.clicked.connect(lambda: action())
    return made


def label(text: str = "", control: QWidget | None = None) -> QLabel:
    """Return a label of plain text, which also names any `control` for a screen reader."""
    made = QLabel(text)
    made.setTextFormat(Qt.TextFormat.PlainText)
    if control:
        made.setBuddy(control)
        control.setAccessibleName(text)
    return made


def escaped(text: str) -> str:
    """Return plain text as HTML, in which a very long word may break."""
    breakable = re.sub(r"\S{30}(?=\S{10})", "\\g<0>\N{ZERO WIDTH SPACE}", text)
    return html.escape(breakable, quote=False).replace("\n", "<br>")


def tooltip(text: str) -> str:
    """Return plain text as a tooltip. Qt guesses whether one is HTML, so it is always made so."""
    return f"<qt>{escaped(text)}</qt>" if text else ""


def _filled(layout: QBoxLayout, parts: Sequence[Part], weights: Sequence[int]) -> QBoxLayout:
    layout.setSpacing(GAP)
    layout.setContentsMargins(0, 0, 0, 0)
    for index, part in enumerate(parts):
        weight = weights[index] if index < len(weights) else 0
        if part is None:
            layout.addStretch(weight or 1)
        elif isinstance(part, QWidget):
            layout.addWidget(part, weight)
        else:
            layout.addLayout(part, weight)
    return layout
