"""Build dist/inspection-app: a folder that runs from a USB stick, with no Python and no network.

It builds for the system that it runs on, and ends by running the program's self-test.
tools/build_windows.py runs it with Python for Windows, and packs the folder.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
FOLDER = ROOT / "dist" / "inspection-app"
MOST_SECONDS = 1200


def build(work: Path) -> None:
    import PyInstaller.__main__

    recipe = ROOT / "tools" / "portable" / "program.spec"
    options = ["--noconfirm", "--log-level", "WARN", "--distpath", FOLDER.parent]
    PyInstaller.__main__.run([*map(str, [*options, "--workpath", work, recipe])])


def without_python() -> dict[str, str]:
    """Return an environment with nothing of this Python in sight."""
    hidden = ("PATH", "WINEPATH", "PYTHONPATH", "PYTHONHOME", "VIRTUAL_ENV")
    environment = {name: value for name, value in os.environ.items() if name.upper() not in hidden}
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        environment["QT_QPA_PLATFORM"] = "offscreen"
    return environment | {"PATH": str(FOLDER / "nowhere")}


def self_test(program: Path, work: Path) -> None:
    pdf = work / "self-test.pdf"
    command = [program, "--self-test", pdf]
    subprocess.run(command, env=without_python(), cwd=work, check=True, timeout=MOST_SECONDS)
    written = pdf.read_bytes()
    if not (written.startswith(b"%PDF") and written.rstrip().endswith(b"%%EOF")):
        sys.exit("The self-test wrote no whole PDF.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        build(Path(scratch))
        self_test(FOLDER / FOLDER.name, Path(scratch))
    size = sum(path.stat().st_size for path in FOLDER.rglob("*") if path.is_file())
    print(f"{FOLDER} is ready: {size / 1e6:.0f} MB.")
