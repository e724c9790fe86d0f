"""Dialogs that are only read: what was read, the help, and About."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt, qVersion
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QLabel, QTabWidget, QWidget

from inspection_app import resources
from inspection_app.content import guide
from inspection_app.content.blocks import Block, Prose, Table, Text, prose
from inspection_app.content.figures import glossary
from inspection_app.content.notices import message_on_paper
from inspection_app.content.study.sources import source_blocks
from inspection_app.core.study.results import Results
from inspection_app.gui.catalogue import PAGES
from inspection_app.gui.dialogs.base import Dialog
from inspection_app.gui.page import Scroller
from inspection_app.gui.widgets.layout import button, card, column, row
from inspection_app.gui.widgets.prose import ProseView
from inspection_app.gui.widgets.table import TableView
from inspection_app.language import tr
from inspection_app.version import __version__

_MOST_ROWS_LISTED = 5_000


class WhatWasRead(Dialog):
    def __init__(
        self, parent: QWidget, read: Sequence[Results], review: Callable[[], None] | None
    ) -> None:
        super().__init__(parent, tr("What was read"), 860, 480)
        blocks: list[Block] = []
        for results in read:
            blocks += [
                block
                for source in results.sources
                for block in source_blocks(source, _MOST_ROWS_LISTED)
            ]
            blocks.append(prose(*map(message_on_paper, results.notices)))
        change = button(tr("Change how it is read…"), self.accept)
        change.setEnabled(review is not None)
        if review:
            self.accepted.connect(review)
        self.fill(
            column(
                _reader(self.windowTitle(), blocks),
                row(change, None, button(tr("Close"), self.reject)),
            )
        )


class Help(Dialog):
    def __init__(self, parent: QWidget, shortcuts: Sequence[tuple[str, str]]) -> None:
        super().__init__(parent, tr("Help"), 900, 620)
        pages = Table(
            tr("The pages"),
            [tr("Page"), tr("Its question")],
            [[tr(page.name), tr(page.question)] for page in PAGES.values()],
        )
        keys = Table(tr("Keys"), [tr("Command"), tr("Keys")], [*shortcuts, *guide.other_keys()])
        self.tabs = QTabWidget()
        topics: dict[str, list[Block]] = {
            tr("How to"): [guide.three_jobs(), pages],
            tr("Files"): [guide.columns_table(), guide.grades_table(), guide.reading_rules()],
            tr("Method"): [guide.method()],
            tr("Metrics"): [glossary()],
            tr("Keys"): [keys],
        }
        for title, blocks in topics.items():
            self.tabs.addTab(_reader(title, blocks), title)
        self.fill(column(self.tabs, row(None, button(tr("Close"), self.reject))))


class About(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, tr("About Inspection App"), 560, 230)
        icon = QLabel(
            pixmap=QIcon(str(resources.ICON)).pixmap(72), alignment=Qt.AlignmentFlag.AlignTop
        )
        text = ProseView(
            Text(f"Inspection App {__version__}", "lead"),
            tr(
                "Evaluates a model that grades the condition of buildings and bridges. It "
                "supports an engineer's decision, and certifies no structure."
            ),
            Text(
                tr(
                    "The Ukrainian translation is machine-made, and not yet reviewed by a native "
                    "engineer."
                ),
                "note",
            ),
            Text(_libraries(), "note"),
        )
        self.fill(
            column(
                row(icon, text, weights=(0, 1)),
                row(None, button(tr("Close"), self.reject)),
                weights=(1,),
            )
        )


def _libraries() -> str:
    qt = tr(
        "It uses Qt {version} and PySide6, © The Qt Company Ltd. and others, under the GNU Lesser "
        "General Public License (LGPL), version 3.",
        version=qVersion(),
    )
    where = tr("The licences of all its libraries are in {folder}.", folder=resources.LICENCES)
    return f"{qt} {where}" if resources.IS_BUILT else qt


def _reader(title: str, blocks: Sequence[Block]) -> Scroller:
    scroller, cards = Scroller(), []
    for block in blocks:
        if isinstance(block, Table):
            view = TableView(30, wraps=len(block.rows) <= 30)
            cards.append(card(view))
            view.show_block(block)
        elif isinstance(block, Prose) and block.paragraphs:
            cards.append(card(ProseView(*block.paragraphs)))
    scroller.fill(column(*cards, None))
    scroller.setAccessibleName(title)
    scroller.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    return scroller
