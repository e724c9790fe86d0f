"""PyInstaller's recipe. It supplies the names that are not imported here."""

import os
import re
import subprocess
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, is_package

from inspection_app import resources
from inspection_app.language import LANGUAGES
from portable.dependencies import pure_packages, unneeded_packages
from portable.licences import write_licences

ROOT, WORK = Path(SPECPATH).parents[1], Path(workpath)
# readline is under the GPL, and the others are of no use here.
UNUSED_MODULES = ["readline", "tkinter", "sqlite3", "PySide6.QtNetwork", "PySide6.QtDBus"]
UNUSED_FILES = re.compile(
    # Windows 10 has its own.
    r"(^|/)(api-ms-win-[^/]*|ucrtbase|icu[^/]*)\.dll$"
    # Nothing is drawn by OpenGL or sent anywhere, and Qt reads only SVG and PNG.
    r"|/opengl32sw\.dll$|/Qt6Network\.dll$|/qdirect2d\.dll$|/plugins/generic/"
    r"|/imageformats/(?!(lib)?qsvg)|/qtvirtualkeyboardplugin"
    rf"|/translations/(?!qtbase_({'|'.join(LANGUAGES)})\.)[^/]*\.qm$"
)


def font_list():
    """Build a list of matplotlib's own fonts, the only ones charts use. Its paths are relative."""
    settings = {"MPLCONFIGDIR": str(WORK), "MPL_IGNORE_SYSTEM_FONTS": "1"}
    command = [sys.executable, "-c", "import matplotlib.font_manager"]
    subprocess.run(command, env=os.environ | settings, check=True)
    return next(WORK.glob("fontlist-*.json"))


pure = sorted(pure_packages())
# Pages are imported by name, so every module goes in.
own = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts)
    for path in (ROOT / "inspection_app").rglob("[!_]*.py")
]
found = Analysis(
    [str(Path(SPECPATH, "entry.py"))],
    pathex=[str(ROOT)],
    # pyogrio's compiled modules import each other, and have no hook to say so.
    hiddenimports=[*own, *pure, *collect_submodules("pyogrio", lambda it: ".tests" not in it)],
    excludes=[*UNUSED_MODULES, *sorted(unneeded_packages())],
    datas=[
        (str(resources.ROOT), "inspection_app/bundled"),
        (str(font_list()), "."),
        *collect_data_files("pyogrio", excludes=["tests"]),
        # Under conda's Python, pyproj's hook looks past the wheel for its list of systems.
        *collect_data_files("pyproj"),
        *(
            file
            for name in filter(is_package, pure)
            for file in collect_data_files(name, excludes=["examples"])
        ),
    ],
    hooksconfig={"matplotlib": {"backends": ["Agg", "SVG"]}},
    # It finds its templates by way of its source's folders.
    module_collection_mode={"docx": "pyz+py"},
)
files = [
    file
    for file in found.binaries + found.datas
    if not UNUSED_FILES.search(Path(file[0]).as_posix())
    # A USB stick has no symbolic links. On Linux they only give a second name to libraries
    # that find each other without it, as the self-test goes on to show.
    and not (file[2] == "SYMLINK" and sys.platform == "linux")
]
modules = PYZ(found.pure)


def program(name, **options):
    if sys.platform == "win32":
        from portable.windows_face import version, write_icon

        write_icon(icon := Path(DISTPATH, "inspection-app.ico"))
        options |= {"icon": str(icon), "version": version(name)}
    return EXE(modules, found.scripts, exclude_binaries=True, name=name, **options)


programs = [program("inspection-app")]
if sys.platform == "win32":
    programs.append(program("Inspection App", console=False))
folder = Path(COLLECT(*programs, files, name="inspection-app").name)

sources = [Path(source) for _, source, _ in (*files, *found.pure, *found.scripts)]
own_folders = (ROOT / "inspection_app", ROOT / "tools", resources.ROOT, WORK)
write_licences(
    folder / resources.LICENCES.name,
    [it for it in sources if it.is_file() and not any(map(it.is_relative_to, own_folders))],
)
