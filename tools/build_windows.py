"""Build the installer and the zip for Windows in dist/, and then try both as a user would.

On Debian it installs Wine and NSIS first. On Windows it needs NSIS, and uses no Wine.
Both need micromamba. docs/offline.md has the rest.
"""

import os
import runpy
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PureWindowsPath

from build_portable import FOLDER, ROOT
from windows.python import python_for

VERSION = runpy.run_path(str(ROOT / "inspection_app" / "version.py"))["__version__"]
INSTALLER = FOLDER.with_name(f"inspection-app-{VERSION}-setup.exe")
ZIP = FOLDER.with_name(f"inspection-app-{VERSION}-windows.zip")
MOST_MEGABYTES = 150


def find_nsis() -> str:
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    found = shutil.which("makensis") or shutil.which("makensis", path=usual)
    return found or sys.exit("Install NSIS 3 first: it makes the installer.")


def make_installer(nsis: str, folder: Path, version: str, output: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        removals = Path(scratch, "removals.nsh")
        with removals.open("w", encoding="utf-8") as commands:
            for path in sorted(folder.rglob("*"), reverse=True):  # a folder after what it holds
                name = str(PureWindowsPath(path.relative_to(folder))).replace("$", "$$")
                print("RMDir" if path.is_dir() else "Delete", f'"$INSTDIR\\{name}"', file=commands)
        defined = {
            "VERSION": version,
            "FILES": folder / "*",
            "ICON": FOLDER.with_suffix(".ico"),
            "OUTPUT": output,
            "REMOVALS": removals,
        }
        options = ["-V2", "-INPUTCHARSET", "UTF8", *(f"-D{k}={v}" for k, v in defined.items())]
        subprocess.run([nsis, *options, ROOT / "tools" / "windows" / "installer.nsi"], check=True)


def make_earlier_installer(nsis: str, work: Path) -> Path:
    """Build a stand-in for an earlier version to upgrade from, with a library that this lacks."""
    library = work / "earlier" / "_internal" / "outdated.dll"
    library.parent.mkdir(parents=True)
    library.touch()
    make_installer(nsis, work / "earlier", "0.0.1", work / "earlier-setup.exe")
    return work / "earlier-setup.exe"


def main() -> None:
    started = time.monotonic()

    def step(text: str) -> None:
        print(f"[{time.monotonic() - started:4.0f} s] {text}", flush=True)

    for path in (INSTALLER, ZIP):
        path.unlink(missing_ok=True)
    step("Fetching the tools")
    with python_for("bundle") as python, tempfile.TemporaryDirectory() as scratch:
        nsis = find_nsis()
        step("Building the folder")
        python("tools/build_portable.py")
        step("Packing the installer and the zip")
        with ThreadPoolExecutor(1) as beside:
            installer = beside.submit(make_installer, nsis, FOLDER, VERSION, INSTALLER)
            shutil.make_archive(str(ZIP.with_suffix("")), "zip", FOLDER.parent, FOLDER.name)
            installer.result()
        if INSTALLER.stat().st_size > MOST_MEGABYTES * 1e6:
            sys.exit(f"{INSTALLER} is over {MOST_MEGABYTES} MB.")
        step("Trying them")
        earlier = make_earlier_installer(nsis, Path(scratch))
        python("-m", "windows.trial", INSTALLER, ZIP, earlier)
    for path in (INSTALLER, ZIP):
        step(f"{path} is ready: {path.stat().st_size / 1e6:.0f} MB.")


if __name__ == "__main__":
    main()
