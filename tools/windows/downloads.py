"""The Windows Python and its packages, fetched alike on Debian and on Windows."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# Outside the clone, since Wine's prefix links to the whole disk.
HOME = Path.home() / ".cache" / "inspection-app-windows"
ON_WINDOWS = os.name == "nt"
_PYTHON = "3.11"


def windows_python(extra: str) -> Path:
    """Fetch Python for Windows with the packages of an extra, and return its path.

    Each extra of pyproject.toml has its own, so that no test library can slip into a build.
    """
    folder = from_conda_forge(f"python-{extra}", "--platform", "win-64", f"python={_PYTHON}")
    if not ON_WINDOWS:  # where it is a second folder, which Wine would confuse with Lib
        shutil.rmtree(folder / "lib", ignore_errors=True)
    uv = from_conda_forge("uv", "uv") / ("Library/bin/uv.exe" if ON_WINDOWS else "bin/uv")
    options = [
        *("--quiet", "--python", sys.executable, "--python-version", _PYTHON),
        *("--python-platform", "x86_64-pc-windows-msvc"),
    ]
    pinned = subprocess.check_output(
        [uv, "pip", "compile", *options, "--extra", extra, ROOT / "pyproject.toml"]
    )
    target = folder / "Lib" / "site-packages"
    subprocess.run([uv, "pip", "sync", *options, "--target", target, "-"], input=pinned, check=True)
    return folder / "python.exe"


def from_conda_forge(name: str, *arguments: str) -> Path:
    folder = HOME / name
    if not (folder / "complete").exists():
        if not shutil.which("micromamba"):
            sys.exit("Put micromamba on the path first: it fetches Python for Windows.")
        shutil.rmtree(folder, ignore_errors=True)
        create = ["micromamba", "create", "--yes", "--quiet", "--prefix", folder]
        channel = ["--channel", "conda-forge", "--override-channels"]
        # Its package cache holds the licence texts, so it must last as long as the folder does.
        root = ["--root-prefix", HOME / "micromamba"]
        subprocess.run([*create, *channel, *root, *arguments], check=True)
        (folder / "complete").touch()
    return folder
