"""Every number that a page paints is measured against the room that it has."""

import re
from itertools import combinations, product

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QImage, QPainter, QTextDocument, QTextOption
from PySide6.QtWidgets import QLineEdit, QWidget

from inspection_app.content.blocks import Table
from inspection_app.content.numbers import count
from inspection_app.gui.catalogue import PAGES
from inspection_app.gui.widgets import grid, matrix
from inspection_app.gui.widgets.plot import Plot
from inspection_app.gui.widgets.prose import ProseView
from inspection_app.gui.widgets.table import TableView
from tests.gui.user import KEY
from tests.support import fit_scores

COSTS = np.array(
    [
        [0, 500, 4500, 12000],
        [1000, 0, 4500, 12000],
        [180000, 150000, 0, 8000],
        [2500000, 2000000, 300000, 0],
    ]
)
# The middle one is a screen of 1366 by 768 at a scale of 1.5.
SIZES = [(680, 728), (911, 480), (1366, 728)]


def has_digit(text):
    return bool(re.search(r"\d", text))


def painted(widget):
    """Each text that the widget paints, with its width and the width of its box."""
    found = []

    def record(painter, box, flags, text):
        parts = text.split(" ") if int(flags) & Qt.TextFlag.TextWordWrap else [text]
        width = max(map(QFontMetricsF(painter.font()).horizontalAdvance, parts))
        found.append((text, width, box.width()))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(QPainter, "drawText", record)
        widget.grab()
    return found


def cut_texts(drawn):
    return [it for it, width, room in drawn if has_digit(it) and ("…" in it or width > room + 1)]


def in_matrix(view):
    drawn, block = painted(view), view.block
    wanted = [block.title, *(view.figure(cell).text for row in block.cells for cell in row)]
    everything = " ".join(text for text, *_ in drawn)
    return cut_texts(drawn) + [it for it in wanted if it not in everything]


def in_prose(view):
    text, option, room = QTextDocument(), QTextOption(), view.contentsRect()
    option.setWrapMode(QTextOption.WrapMode.WordWrap)
    text.setDefaultTextOption(option)
    text.setDefaultFont(view.font())
    text.setDocumentMargin(0)
    text.setHtml(view.text())
    text.setTextWidth(room.width())
    is_cut = text.idealWidth() > room.width() + 1 or text.size().height() > room.height() + 2
    return [text.toPlainText()] * (is_cut and has_digit(text.toPlainText()))


def in_box(box):
    is_cut = box.fontMetrics().horizontalAdvance(box.text()) + 4 > box.contentsRect().width()
    return [box.text()] * (is_cut and has_digit(box.text()))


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
    return cut


CHECKS = {
    matrix.MatrixView: in_matrix,
    grid.Grid: lambda view: cut_texts(painted(view)),
    ProseView: in_prose,
    QLineEdit: in_box,
    Plot: in_plot,
}


def clipped(page):
    found = []
    for kind, check in CHECKS.items():
        for widget in filter(QWidget.isVisible, page.findChildren(kind)):
            found += [(kind.__name__, text) for text in check(widget)]
            inner = widget
            while inner is not page.widget():
                outer = inner.parentWidget()
                if not outer.rect().contains(inner.geometry()):
                    found.append((kind.__name__, f"outside its {type(outer).__name__}"))
                inner = outer
    return found


def settle(user):
    for _ in range(4):  # a row that flows is laid out again
        user.wait()


def clipped_anywhere(user, language, factor):
    user.window.prefer("language", language)
    settle(user)
    user.state.change_settings(costs=(COSTS * factor).tolist(), cost_unit="UAH")
    found = {}
    for size, key in product(SIZES, list(PAGES)[1:]):
        user.window.setFixedSize(*size)
        user.window.workspace.show_page(key)
        for mode in ("cost", "shares", "counts") if user.page.has_matrices else ("counts",):
            user.state.set_matrix_mode(mode)
            settle(user)
            if cut := clipped(user.page):
                found[size[0], key, mode] = cut
    return found


@pytest.mark.parametrize(("language", "factor"), [("en", 4e8), ("uk", 1000)])
def test_no_number_is_clipped(on_example, language, factor):
    assert clipped_anywhere(on_example, language, factor) == {}


def test_no_number_of_the_bridges_is_clipped(on_bridges, bridges_path):
    assert clipped_anywhere(on_bridges, "en", 1) == {}
    on_bridges.go("overview")
    forest = pd.read_csv(bridges_path).query("model == 'RandomForest'")
    total = COSTS[forest["true_grade"] - 1, forest["predicted_grade"] - 1].sum()
    assert f"Cost, UAH: {total / 1e6:.0f} M" in on_bridges.reads()
    assert f"{total:,}" in on_bridges.page.tiles.findChildren(ProseView)[2].toolTip()


def test_a_cutoff_is_shown_with_every_digit_that_it_needs(user, write):
    frame = fit_scores([1, 1, 2, 2], [0.9] * 4)
    frame["p_normal"] = [0.5, 0.1234567890123456, 0.1234567890123451, 0.1]
    frame["p_satisfactory"], frame["p_unfit"] = 0, 1 - frame["p_normal"]
    user.open(write(frame.to_csv(index=False)))
    user.window.setFixedSize(680, 728)
    page = user.go("curves")
    user.choose(
        page.findChildren(type(user.window.workspace.bar.mode))[0], "Normal or any other grade"
    )
    settle(user)
    shown = page.cutoff.text()
    assert 0.1234567890123451 < float(shown) <= 0.1234567890123456
    assert f"At the cut-off {shown}:" in user.reads()
    assert clipped(page) == []


def test_a_wider_number_far_down_a_list_gets_its_room(qtbot):
    view = TableView(None)
    qtbot.addWidget(view)
    view.resize(200, 300)
    view.show()
    view.show_block(Table("", ["a", "b"], [[count(1), "W" * 40]] * 500 + [[count(10**12), ""]]))
    view.grid.setCurrentIndex(view.grid.model().index(0, 0))
    qtbot.keyClick(view.grid, KEY.Key_End, Qt.KeyboardModifier.ControlModifier)
    view.grid.horizontalScrollBar().setValue(0)
    drawn = painted(view.grid)
    assert "1,000,000,000,000" in [text for text, *_ in drawn]
    assert cut_texts(drawn) == []
    view.grid.horizontalScrollBar().setValue(40)
    assert "1,000,000,000,000" not in [text for text, *_ in painted(view.grid)], "a part of it"
    view.close()
