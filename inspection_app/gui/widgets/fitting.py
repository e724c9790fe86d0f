"""Measuring painted text. A font is named by `QFont.toString`, so as to be cached."""

from functools import lru_cache

from PySide6.QtGui import QFont, QFontMetricsF

from inspection_app.gui import theme


@lru_cache(1024)
def text_width(base: str, text: str, size: float = theme.BODY, bold: bool = False) -> float:
    return QFontMetricsF(sized(base, size, bold)).horizontalAdvance(text)


def widest_word(base: str, text: str, size: float = theme.BODY, bold: bool = False) -> float:
    return max(text_width(base, word, size, bold) for word in text.split(" "))


def wrapped(
    base: str, text: str, width: float, size: float = theme.BODY, bold: bool = False
) -> list[str]:
    first, *rest = text.split(" ")
    lines = [first] if text else []
    for word in rest:
        if text_width(base, f"{lines[-1]} {word}", size, bold) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


@lru_cache(128)
def sized(base: str, size: float, bold: bool) -> QFont:
    font = QFont()
    font.fromString(base)
    return theme.font(font, size, bold=bold)
