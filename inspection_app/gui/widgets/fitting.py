"""Fitting painted text into its room. A font is named by `QFont.toString`, so as to be cached."""

from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetricsF


@lru_cache(1024)
def text_width(base: str, text: str, scale: float, bold: bool) -> float:
    return QFontMetricsF(_font(base, scale, bold)).horizontalAdvance(text)


@lru_cache(512)
def fitted(base: str, text: str, width: int, scale: float, bold: bool) -> tuple[float, QFont, str]:
    """Text shrinks a little to fit. Only text without a number is ever cut."""
    while scale > 0.7 and text_width(base, text, scale, bold) > width:
        scale -= 0.04
    font = _font(base, scale, bold)
    if not any(map(str.isdigit, text)):
        text = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, width + 1)
    return scale, font, text


def wrapped(base: str, text: str, width: int, bold: bool) -> list[str]:
    """One line if it need shrink only a little, or else as many as it takes."""
    if text_width(base, text, 0.88, bold) <= width:
        return [text] if text else []
    first, *rest = text.split(" ")
    lines = [first]
    for word in rest:
        if text_width(base, f"{lines[-1]} {word}", 1, bold) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


@lru_cache(128)
def _font(base: str, scale: float, bold: bool) -> QFont:
    font = QFont()
    font.fromString(base)
    font.setPointSizeF(font.pointSizeF() * scale)
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return font
