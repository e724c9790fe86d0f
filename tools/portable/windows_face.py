"""The icon and the version that Windows shows for a program's file."""

from pathlib import Path

from packaging.version import Version
from PIL import Image
from PyInstaller.utils.win32 import versioninfo as info
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from inspection_app import __version__, resources

_SIZES = (256, 64, 48, 40, 32, 24, 20, 16)
_ENGLISH, _UNICODE = 0x409, 0x4B0


def write_icon(path: Path) -> None:
    """Write the icon with each size drawn anew, which is sharper than shrinking the largest."""
    drawing, pictures = QSvgRenderer(str(resources.ICON)), []
    for size in _SIZES:
        picture = QImage(size, size, QImage.Format.Format_RGBA8888)
        picture.fill(0)
        with QPainter(picture) as painter:
            drawing.render(painter)
        pictures.append(Image.frombytes("RGBA", (size, size), bytes(picture.constBits())))
    pictures[0].save(path, sizes=[it.size for it in pictures], append_images=pictures[1:])


def version(name: str) -> info.VSVersionInfo:
    numbers = (*Version(__version__).release, 0)
    texts = {
        "ProductName": "Inspection App",
        "FileDescription": "Inspection App",
        "ProductVersion": __version__,
        "FileVersion": __version__,
        "OriginalFilename": f"{name}.exe",
    }
    table = info.StringTable(
        f"{_ENGLISH:04X}{_UNICODE:04X}", [info.StringStruct(*it) for it in texts.items()]
    )
    return info.VSVersionInfo(
        info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        [
            info.StringFileInfo([table]),
            info.VarFileInfo([info.VarStruct("Translation", [_ENGLISH, _UNICODE])]),
        ],
    )
