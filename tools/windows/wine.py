"""Wine on Debian, made able to run the program. Nothing made here goes into the product."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from windows.downloads import from_conda_forge

_PACKAGES = [
    *("wine", "wine64", "nsis", "gcc-mingw-w64-x86-64-win32"),
    *("xvfb", "fonts-liberation", "libgl1"),
]
_ICU = 78
# Wine's own Visual C++ runtime would hide one that is missing from the build.
_OVERRIDES = (
    "ucrtbase,mscms=n,b;mscoree,mshtml,winemenubuilder.exe,winedbg.exe=;"
    "msvcp140,msvcp140_1,msvcp140_2,vcruntime140,vcruntime140_1,concrt140,vcomp140=n"
)


def install_debian_packages() -> None:
    states = subprocess.run(["dpkg", "-s", *_PACKAGES], capture_output=True, text=True).stdout
    if states.count("Status: install ok installed") < len(_PACKAGES):
        apt = [*(["sudo"] if os.geteuid() else []), "apt-get", "-qq"]
        subprocess.run([*apt, "update"], check=True)
        subprocess.run([*apt, "install", "-y", "--no-install-recommends", *_PACKAGES], check=True)


@contextmanager
def running(python: Path) -> Iterator[dict[str, str]]:
    """Start a Wine for this Python, yield its environment, and stop it afterwards."""
    prefix = python.parent.with_name(f"wine-for-{python.parent.name}")
    with _display() as display:
        environment = os.environ | {
            "DISPLAY": display,
            "LC_ALL": "C.UTF-8",  # or Wine cannot name files in Cyrillic
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": os.environ.get("WINEDEBUG", "-all"),
            "WINEDLLOVERRIDES": _OVERRIDES,
            "WINEPATH": str(python.parent / "Library" / "bin"),
        }

        def quietly(*command: str) -> None:
            nowhere = subprocess.DEVNULL
            subprocess.run(command, env=environment, stdout=nowhere, stderr=nowhere, check=True)

        prefix.mkdir(exist_ok=True)
        # Started now, its services do not inherit a command's pipe and hold it open.
        if subprocess.call(["wineserver", "--persistent"], env=environment):
            sys.exit(
                f"Another run is using {prefix}. If it was killed: WINEPREFIX=that wineserver -k"
            )
        try:
            quietly("wineboot")
            if not (prefix / "complete").exists():
                quietly("wine", "winecfg", "-v", "win10")
                for font in ("Segoe UI", "Tahoma"):
                    key = r"HKCU\Software\Wine\Fonts\Replacements"
                    quietly("wine", "reg", "add", key, "/v", font, "/d", "Liberation Sans", "/f")
                _fill_gaps(prefix / "drive_c" / "windows" / "system32", python.parent)
                (prefix / "complete").touch()
            yield environment
        finally:
            quietly("wineserver", "--kill")


@contextmanager
def _display() -> Iterator[str]:
    """Yield the desktop's display, or else a virtual one of a small laptop's size."""
    if display := os.environ.get("DISPLAY"):
        yield display
        return
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as screen:
        try:
            yield f":{int(screen.stdout.readline())}"
        finally:
            screen.terminate()


def _fill_gaps(system: Path, python: Path) -> None:
    """Add to Wine's system folder the libraries that Windows 10 has and Wine 8 lacks."""

    def link(source: Path) -> None:
        library = system / f"{source.stem}.dll"
        subprocess.run(["x86_64-w64-mingw32-gcc", "-shared", "-o", library, source], check=True)

    for source in Path(__file__).with_name("wine_gaps").glob("*.c"):
        link(source)
    # numpy needs its complex numbers. The old file may be in use, so it is not written over.
    (system / "ucrtbase.dll").unlink()
    shutil.copy(python / "ucrtbase.dll", system)
    # Qt uses Windows' ICU, whose functions are the usual ones without their version.
    icu = from_conda_forge("icu", "--platform", "win-64", "--no-deps", f"icu={_ICU}")
    for name in ("icuuc", "icudt"):
        shutil.copy(icu / "Library" / "bin" / f"{name}{_ICU}.dll", system)
    functions = re.findall(rb"\b(ucnv_\w+)_%d\0" % _ICU, (system / f"icuuc{_ICU}.dll").read_bytes())
    with tempfile.TemporaryDirectory() as scratch:
        names = sorted({name.decode() for name in functions})
        exports = Path(scratch, "icuuc.def")
        exports.write_text(
            "EXPORTS\n" + "".join(f"{name} = icuuc{_ICU}.{name}_{_ICU}\n" for name in names)
        )
        link(exports)
