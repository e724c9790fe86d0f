"""Tries the zip and the installer as a user would. It runs in Python for Windows.

python -m windows.trial INSTALLER ZIP EARLIER_INSTALLER
"""

import ctypes
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import winreg
from collections.abc import Callable
from pathlib import Path

import pefile
from build_portable import MOST_SECONDS, ROOT, self_test, without_python

from inspection_app import __version__, resources

HOME = Path(os.environ["LOCALAPPDATA"], "Programs", "Inspection App")
WINDOW, CONSOLE = HOME / "Inspection App.exe", HOME / "inspection-app.exe"
_ROAMING = Path(os.environ["APPDATA"])
SHORTCUT = _ROAMING / "Microsoft/Windows/Start Menu/Programs/Inspection App.lnk"
PREFERENCES = _ROAMING / "inspection-app" / "preferences.ini"
ENTRY = r"Software\Microsoft\Windows\CurrentVersion\Uninstall\inspection-app"
ENDING = r"Software\Classes\.inspection"
SAVED_PROJECT = ROOT / "tests" / "saved" / "project-1.inspection"
_CLOSE = 0x10


def check(claim: str, holds: object) -> None:
    print("ok    " if holds else "FAILED", claim)
    if not holds:
        sys.exit(1)


def soon(condition: Callable[[], object]) -> object:
    deadline = time.monotonic() + 180
    while not (found := condition()) and time.monotonic() < deadline:
        time.sleep(0.2)
    return found


def registered(key: str, name: str = "") -> str | None:
    try:
        with winreg.OpenKey(winreg.HKEY_CURRENT_USER, key) as opened:
            return winreg.QueryValueEx(opened, name)[0]
    except FileNotFoundError:
        return None


def silently(program: Path) -> int:
    return subprocess.call([program, "/S"], timeout=MOST_SECONDS)


def window_named(title: str) -> int:
    return ctypes.windll.user32.FindWindowW(None, title)


def close(window: int) -> None:
    ctypes.windll.user32.PostMessageW(window, _CLOSE, 0, 0)


def can_be_replaced(program: Path) -> bool:
    try:
        program.open("r+b").close()
    except PermissionError:
        return False
    return True


def double_click(path: Path) -> None:
    # Windows adds a user's file types to the machine's, and Wine 8 reads only the machine's.
    if hasattr(ctypes.windll.ntdll, "wine_get_version"):
        for name in (path.suffix, registered(ENDING)):
            keys = (rf"{root}\Software\Classes\{name}" for root in ("HKCU", "HKLM"))
            reg = Path(os.environ["SYSTEMROOT"], "system32", "reg.exe")
            subprocess.run([reg, "copy", *keys, "/s", "/f"], check=True, capture_output=True)
    os.startfile(path)


def try_zip(archive: Path, work: Path) -> None:
    shutil.unpack_archive(archive, work)
    folder, arguments = work / "inspection-app", ["evaluate", resources.EXAMPLE, "--json"]
    built = subprocess.check_output([folder / CONSOLE.name, *arguments], env=without_python())
    source = subprocess.check_output([sys.executable, ROOT / "main.py", *arguments])
    check("the zip's command gives the source's figures", json.loads(built) == json.loads(source))
    lgpl = folder / resources.LICENCES.name / "standard" / "LGPL-3.0-only.txt"
    check("it holds the LGPL", b"GNU LESSER GENERAL PUBLIC LICENSE" in lgpl.read_bytes())


def try_programs(work: Path) -> None:
    for program, kind, console in ((WINDOW, "GUI", "no console"), (CONSOLE, "CUI", "a console")):
        image = pefile.PE(data=program.read_bytes())
        subsystem = pefile.SUBSYSTEM_TYPE[image.OPTIONAL_HEADER.Subsystem]
        version = image.FileInfo[0][0].StringTable[0].entries[b"ProductVersion"].decode()
        held = {pefile.RESOURCE_TYPE[it.id] for it in image.DIRECTORY_ENTRY_RESOURCE.entries}
        check(
            f"{program.name} has an icon, its version, and {console}",
            "RT_GROUP_ICON" in held and version == __version__ and subsystem.endswith(kind),
        )
    self_test(WINDOW, work)
    print("ok     the installed window passes its self-test, and its PDF is whole")
    os.startfile(WINDOW, arguments="--no-such-option")
    box = soon(lambda: ctypes.windll.user32.FindWindowW("#32770", "Inspection App"))
    check("with no console, a refusal is shown in a box", box)
    close(box)


def try_opening(project: Path, installer: Path) -> None:
    double_click(project)
    window = soon(lambda: window_named(f"{project.name} — Inspection App"))
    check("a double click opens a project", window)
    check("the installer refuses while it is open", silently(installer) == 2 and CONSOLE.exists())
    close(window)
    check("the window closes", soon(lambda: can_be_replaced(WINDOW)))
    os.startfile(SHORTCUT)
    window = soon(lambda: window_named("Inspection App"))
    check("the Start menu opens the window", window)
    close(window)
    check("it closes too", soon(lambda: can_be_replaced(WINDOW)))


def try_installer(installer: Path, earlier: Path, work: Path) -> None:
    check("an earlier version installs", silently(earlier) == 0 and any(HOME.rglob("outdated*")))
    # Even where no project belongs.
    projects = [folder / "Міст 1.inspection" for folder in (work, HOME, HOME / "_internal")]
    for project in projects:
        shutil.copy(SAVED_PROJECT, project)
    if not PREFERENCES.exists():
        PREFERENCES.parent.mkdir(exist_ok=True)
        shutil.copy(SAVED_PROJECT.with_name("preferences-1.ini"), PREFERENCES)

    def users_files() -> list[bytes | None]:
        return [it.read_bytes() if it.exists() else None for it in (*projects, PREFERENCES)]

    before = users_files()
    check("the upgrade installs", silently(installer) == 0)
    check("it is listed by its version", registered(ENTRY, "DisplayVersion") == __version__)
    check("it leaves nothing of the earlier one", not any(HOME.rglob("outdated*")))
    check("it keeps projects and preferences", users_files() == before)
    try_programs(work)
    try_opening(projects[0], installer)

    before = users_files()
    silently(HOME / "uninstall.exe")  # which goes on in a copy of itself
    check("the uninstaller ends", soon(lambda: registered(ENTRY, "DisplayName") is None))
    check("it keeps projects and preferences", users_files() == before)
    left = {path for path in HOME.rglob("*") if path.is_file()} - set(projects)
    check("it leaves no file of the program", not left and not SHORTCUT.exists())
    check("it gives up the ending .inspection", registered(ENDING) is None)
    shutil.rmtree(HOME)


if __name__ == "__main__":
    installer, archive, earlier = (Path(name).absolute() for name in sys.argv[1:])
    if HOME.exists() or registered(ENTRY, "InstallLocation"):
        sys.exit(f"The trial would replace your own installation. Uninstall it, and move {HOME}.")
    # What a double click starts gets this process's environment.
    for name in os.environ.keys() - without_python().keys():
        del os.environ[name]
    with tempfile.TemporaryDirectory(prefix="Огляд мостів ") as scratch:
        try_zip(archive, Path(scratch))
        try_installer(installer, earlier, Path(scratch))
