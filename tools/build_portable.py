"""Build dist/inspection-app: a folder that runs from a USB stick, with no Python and no network.

It builds for the system that it runs on, and ends by running the program's self-test.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import PyInstaller.__main__

ROOT = Path(__file__).resolve().parents[1]
FOLDER = ROOT / "dist" / "inspection-app"
# Development tools and toolkits that the libraries would otherwise bring along.
_UNUSED = [
    "tkinter",
    "pytest",
    "hypothesis",
    "mypy",
    "openpyxl",
    "odf",
    "IPython",
    "setuptools",
]
_LANGUAGES = ("root", "en", "en_US", "en_US_POSIX", "uk", "uk_UA")


def build(work: Path) -> None:
    options = [
        *("--name", FOLDER.name, "--noconfirm", "--log-level", "WARN"),
        *("--distpath", FOLDER.parent, "--workpath", work, "--specpath", work, "--paths", ROOT),
        *("--add-data", f"{ROOT / 'resources'}{os.pathsep}inspection_app/bundled"),
        # Pages, and matplotlib's writers, are imported by name.
        *("--collect-submodules", "inspection_app"),
        *("--collect-all", "lucide"),
        *("--hidden-import", "matplotlib.backends.backend_svg"),
        *("--hidden-import", "matplotlib.backends.backend_agg"),
        # It finds its templates by a path through its own source folders.
        *("--collect-all", "docx"),
        *(word for name in _UNUSED for word in ("--exclude-module", name)),
    ]
    if sys.platform == "win32":
        # One program serves both uses: its console hides when it was started by a double click.
        options += ["--hide-console", "hide-early", "--icon", _icon(work)]
    PyInstaller.__main__.run([*map(str, options), str(ROOT / "main.py")])
    for data in FOLDER.glob("*/babel/locale-data/*.dat"):
        if data.stem not in _LANGUAGES:
            data.unlink()
    # A USB stick's file system has no symbolic links. On Linux they only give a second name to
    # libraries that find each other without it, as the self-test goes on to show.
    if sys.platform == "linux":
        for link in [path for path in FOLDER.rglob("*") if path.is_symlink()]:
            link.unlink()


def _icon(work: Path) -> Path:
    from PySide6.QtGui import QImage

    QImage(str(ROOT / "resources" / "icon.svg")).save(str(work / "icon.png"))
    return work / "icon.png"


def self_test(work: Path) -> None:
    """With nothing of this Python in sight."""
    hidden = ("PATH", "PYTHONPATH", "PYTHONHOME", "VIRTUAL_ENV")
    environment = {name: value for name, value in os.environ.items() if name.upper() not in hidden}
    environment["PATH"] = str(work)
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        environment["QT_QPA_PLATFORM"] = "offscreen"
    program = FOLDER / (f"{FOLDER.name}.exe" if sys.platform == "win32" else FOLDER.name)
    pdf = work / "self-test.pdf"
    subprocess.run([program, "--self-test", pdf], env=environment, cwd=work, check=True)
    if not pdf.read_bytes().startswith(b"%PDF"):
        sys.exit("The self-test wrote no PDF.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        build(Path(scratch))
        self_test(Path(scratch))
    size = sum(path.stat().st_size for path in FOLDER.rglob("*") if path.is_file())
    print(f"{FOLDER} is ready: {size / 1e6:.0f} MB.")
