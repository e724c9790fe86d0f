"""Measures what a page or a dialog shows against the room that it has."""

from itertools import combinations

import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QImage, QPainter, QTextDocument, QTextOption
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QAbstractSpinBox,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QScrollArea,
    QTabBar,
    QWidget,
)

from inspection_app.gui import theme
from inspection_app.gui.widgets import grid, matrix
from inspection_app.gui.widgets.plot import Plot
from inspection_app.gui.widgets.prose import ProseView


def painted(widget):
    """Each text that the widget paints, with its width, the width of its box, and its size."""
    found = []

    def record(painter, box, flags, text):
        parts = text.split(" ") if int(flags) & Qt.TextFlag.TextWordWrap else [text]
        width = max(map(QFontMetricsF(painter.font()).horizontalAdvance, parts))
        found.append((text, width, box.width(), painter.font().pointSizeF()))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(QPainter, "drawText", record)
        widget.grab()
    return found


def cut_texts(widget, drawn=None):
    """Cut short, too wide, or shrunk. A lone "…" stands for a number that is scrolled half away."""
    smallest = theme.SMALL * widget.font().pointSizeF() - 0.01
    return [
        text
        for text, width, room, size in drawn or painted(widget)
        if text != "…" and ("…" in text.rstrip("…") or width > room + 1 or size < smallest)
    ]


def in_matrix(view):
    drawn, block = painted(view), view.block
    cells = [cell for row in block.cells for cell in row]
    wanted = [block.title, block.caption.text, *block.rows]
    wanted += [text for cell in cells for text in (view.figure(cell).text, cell.name)]
    everything = " ".join(text for text, *_ in drawn)
    return cut_texts(view, drawn) + [it for it in wanted if it not in everything]


def in_prose(view):
    text, option, room = QTextDocument(), QTextOption(), view.contentsRect()
    option.setWrapMode(QTextOption.WrapMode.WordWrap)
    text.setDefaultTextOption(option)
    text.setDefaultFont(view.font())
    text.setDocumentMargin(0)
    text.setHtml(view.text())
    text.setTextWidth(room.width())
    is_cut = text.idealWidth() > room.width() + 1 or text.size().height() > room.height() + 2
    return [text.toPlainText()] * (is_cut and not text.isEmpty())


def in_box(box):
    is_cut = box.fontMetrics().horizontalAdvance(box.text()) + 4 > box.contentsRect().width()
    return [box.text()] * (is_cut and any(map(str.isdigit, box.text())) and len(box.text()) < 30)


def in_plot(plot):
    cut, picture = [], QImage(1, 1, QImage.Format.Format_RGB32)
    plot.grab()
    for axis in (plot.getAxis("bottom"), plot.getAxis("left")):
        with QPainter(picture) as painter:
            specs = axis.generateDrawSpecs(painter)[2]
        labels = []
        for box, flags, text in specs:
            inked = QFontMetricsF(axis.font()).boundingRect(box, int(flags), text)
            labels.append((axis.mapRectToScene(inked).adjusted(1, 3, -1, -3), text))
        cut += [text for box, text in labels if not QRectF(plot.rect()).contains(box)]
        cut += [f"{a} on {b}" for (x, a), (y, b) in combinations(labels, 2) if x.intersects(y)]
        inked = axis.label.sceneBoundingRect().adjusted(8, 4, -4, -10)  # less its margins
        if axis.label.isVisible() and not QRectF(plot.rect()).contains(inked):
            cut.append(axis.label.toPlainText())
    return cut


def in_control(control):
    if isinstance(control, QComboBox):
        text = control.currentText()
        return [text] * (control.fontMetrics().horizontalAdvance(text) + 24 > control.width())
    text = control.text()
    wraps = isinstance(control, QLabel) and control.wordWrap()
    return [text] * bool(text and not wraps and control.width() < control.sizeHint().width() - 2)


def in_scroller(area):
    return ["it scrolls sideways"] * (area.horizontalScrollBar().maximum() > 0)


CHECKS = {
    matrix.MatrixView: in_matrix,
    grid.Grid: cut_texts,
    ProseView: in_prose,
    QLineEdit: in_box,
    Plot: in_plot,
    QAbstractButton: in_control,
    QComboBox: in_control,
    QLabel: in_control,
    QScrollArea: in_scroller,
}


def clipped(owner):
    found = []
    for kind, check in CHECKS.items():
        for widget in filter(QWidget.isVisible, owner.findChildren(kind)):
            found += [(kind.__name__, text) for text in check(widget)]
            inner = widget
            while inner is not owner and not isinstance(
                inner.parent().parent(), QAbstractScrollArea
            ):
                outer = inner.parentWidget()
                if not outer.rect().contains(inner.geometry()):
                    found.append((kind.__name__, f"outside its {type(outer).__name__}"))
                inner = outer
    return found


def unnamed(owner):
    """The controls that the Tab key reaches, and a screen reader has no name for."""

    def needs_a_name(it):
        is_part = isinstance(it.parent(), QAbstractSpinBox | QComboBox) or it.focusProxy()
        has_text = isinstance(it, QLabel | QAbstractButton) and it.text()
        takes_focus = it.isVisible() and it.focusPolicy() & Qt.FocusPolicy.TabFocus
        return takes_focus and not (is_part or has_text or isinstance(it, QHeaderView | QTabBar))

    return [
        f"{type(it).__name__} in {type(it.parent()).__name__}"
        for it in owner.findChildren(QWidget)
        if needs_a_name(it) and not it.accessibleName()
    ]


def settle(user):
    for _ in range(4):  # a row that flows is laid out again
        user.wait()
