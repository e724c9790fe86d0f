"""Lucide's line icons, in the window's colours."""

from functools import cache
from zipfile import ZipFile

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QGuiApplication, QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from inspection_app.gui import theme

SIZE = 16


def icon(name: str) -> QIcon:
    colours, made = theme.palette(), QIcon()
    for mode, ink in (
        (QIcon.Mode.Normal, colours.muted),
        (QIcon.Mode.Selected, colours.accent),
        (QIcon.Mode.Disabled, colours.border),
    ):
        drawing = QSvgRenderer(
            QByteArray(_library().read(f"{name}.svg").replace(b"currentColor", ink.encode()))
        )
        for scale in {screen.devicePixelRatio() for screen in QGuiApplication.screens()}:
            picture = QPixmap(round(SIZE * scale), round(SIZE * scale))
            picture.fill(Qt.GlobalColor.transparent)
            with QPainter(picture) as painter:
                drawing.render(painter)
            picture.setDevicePixelRatio(scale)
            made.addPixmap(picture, mode)
    return made


@cache
def _library() -> ZipFile:
    from importlib.resources import files

    return ZipFile(str(files("lucide") / "lucide.zip"))
