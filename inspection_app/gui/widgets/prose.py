"""Paragraphs, and the tiles that hold headline figures."""

import math

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QTextDocument, QTextOption
from PySide6.QtWidgets import QLabel, QSizePolicy

from inspection_app.content.blocks import Prose, Text, Tile, Tiles, prose
from inspection_app.gui import theme
from inspection_app.gui.widgets.flow import Flow
from inspection_app.gui.widgets.layout import card, escaped, tooltip


class ProseView(QLabel):
    def __init__(self, *paragraphs: Text | str) -> None:
        super().__init__()
        self.block = prose()
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setWordWrap(True)
        self.setAlignment(Qt.AlignmentFlag.AlignTop)
        # Takes the width that it is given, down to that of its longest word.
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        if paragraphs:
            self.show_block(prose(*paragraphs))

    def show_block(self, block: Prose) -> None:
        if block != self.block:
            self._write(block)
        if self.parentWidget():
            self.setVisible(bool(block.paragraphs))

    def _write(self, block: Prose) -> None:
        self.block = block
        if self.objectName() != (block.box or ""):
            self.setObjectName(block.box or "")
            self.setStyleSheet("* {}")  # has the window's sheet applied afresh
        flag = Qt.TextInteractionFlag
        has_links = any(text.link for text in block.paragraphs)
        links = flag.LinksAccessibleByMouse | flag.LinksAccessibleByKeyboard
        self.setTextInteractionFlags(links if has_links else flag.NoTextInteraction)
        self.setText("".join(self._html(text, at == 0) for at, text in enumerate(block.paragraphs)))

    def setText(self, text: str) -> None:
        """Set the text, with room for its widest word or number, which cannot wrap."""
        if text == self.text():
            return
        super().setText(text)
        narrowest = QTextDocument(defaultFont=self.font(), documentMargin=0)
        between_words = QTextOption()
        between_words.setWrapMode(QTextOption.WrapMode.WordWrap)
        narrowest.setDefaultTextOption(between_words)
        narrowest.setHtml(text)
        narrowest.setTextWidth(1)
        self.setMinimumWidth(math.ceil(narrowest.idealWidth()) + (28 if self.block.box else 1))

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        # Straight to a link, or this stop of the Tab key would show no focus.
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.focusNextPrevChild(event.reason() == Qt.FocusReason.TabFocusReason)

    def _html(self, text: Text, is_first: bool) -> str:
        colours, size = theme.palette(), self.font().pointSizeF()
        lead = f"font-size: {size * theme.LEAD:.1f}pt; font-weight: 600;"
        style = {
            "plain": "",
            "lead": f"{lead} color: {colours[self.block.box or 'ink']};",
            "heading": "font-weight: 600;",
            "note": f"color: {colours.muted};",
            "equation": "margin-left: 16px;",
        }.get(text.tone)
        if style is None:
            # An opening in bold is the paragraph's one emphasis.
            style = f"color: {colours[text.tone]}; font-weight: {400 if text.opening else 600};"
        link = ""
        if text.link:
            words = escaped(text.link.label).replace(" ", "&nbsp;")
            look = f"color: {colours.accent}; font-weight: 400"
            link = f' <a href="{text.link.target}" style="{look}">{words}</a>'
        opening = f"<b>{escaped(text.opening)}</b> " if text.opening else ""
        top = 0 if is_first else theme.PAD if text.tone == "heading" else theme.TIGHT
        body = f"{opening}{escaped(text.text)}{link}"
        return f'<p style="margin-top: {top}px; margin-bottom: 0; {style}">{body}</p>'


class TilesView(Flow):
    def __init__(self) -> None:
        super().__init__(letters=17)
        self.block = Tiles([])
        self._labels: list[ProseView] = []

    def show_block(self, block: Tiles) -> None:
        self.block = block
        while len(self._labels) < len(block.tiles):
            self._labels.append(ProseView())
            self.add(card(self._labels[-1]))
        for shown, tile in zip(self._labels, block.tiles, strict=True):
            shown.setText(self._html(tile))
            shown.setToolTip(
                tooltip(f"{tile.value.why_undefined or tile.value.in_full}\n{tile.help}".strip())
            )
            shown.setAccessibleName(f"{tile.label}: {tile.value}. {tile.detail}")
            shown.setAccessibleDescription(tile.help)

    def _html(self, tile: Tile) -> str:
        colours, size = theme.palette(), self.font().pointSizeF()
        ink = colours.danger if tile.value.danger else colours.ink
        muted = f'<span style="color: {colours.muted}">'
        # A range that has to wrap does so whole.
        span = escaped(tile.value.range).replace("–", "–\N{WORD JOINER}")
        look = f"font-size: {theme.FIGURE * size:.1f}pt; font-weight: 600; color: {ink}"
        return (
            f'{escaped(tile.label)}<br><span style="{look}">{escaped(tile.value.text)}</span>'
            f"&nbsp; {muted}{span}</span><br>{muted}{escaped(tile.detail)}</span>"
        )
