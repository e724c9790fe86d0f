"""Run a command in the project's own environment, making that first. Needs only Python.

python tools/run.py inspection-app --example
python tools/run.py pytest
"""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
HOME = ROOT / ".venv"
SCRIPTS = HOME / ("Scripts" if os.name == "nt" else "bin")


def install(target: str) -> None:
    """Install the project once for each set of extras, and again when pyproject.toml changes."""
    wanted = (ROOT / "pyproject.toml").read_bytes()
    stamp = HOME / f"installed{target}"
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Installing into .venv. This needs the network, once.", file=sys.stderr)
    if not shutil.which("pip", path=SCRIPTS):
        venv.create(HOME, with_pip=True, symlinks=os.name != "nt")
    pip = [SCRIPTS / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--editable", target], cwd=ROOT):
        sys.exit("The installation failed: see pip's message above.")
    stamp.write_bytes(wanted)


def main(command: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Inspection App needs Python 3.11 or later.")
    if not command:
        sys.exit(__doc__)
    extras = {"inspection-app": ".", "python": ".[dev,benchmark,bundle]"}
    install(extras.get(command[0], ".[dev]"))
    program = shutil.which(command[0], path=SCRIPTS)
    if not program:
        sys.exit(f"The project's environment has no command named {command[0]}.")
    return subprocess.call([program, *command[1:]])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
