"""Running the Windows Python: as it is on Windows, and under Wine elsewhere."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from windows import wine
from windows.downloads import ON_WINDOWS, ROOT, windows_python


@contextmanager
def python_for(extra: str) -> Iterator[Callable[..., None]]:
    """Yield a function that runs Python for Windows in the clone, and exits if that fails."""
    if ON_WINDOWS:
        python = windows_python(extra)
        path = f"{python.parent / 'Library' / 'bin'};{os.environ['PATH']}"
        yield partial(_run, [python], os.environ | {"PATH": path})
    else:
        wine.install_debian_packages()
        python = windows_python(extra)
        with wine.running(python) as environment:
            yield partial(_run, ["wine", python], environment)


def _run(python: list[str | Path], environment: dict[str, str], *arguments: str | Path) -> None:
    # Wine exits with 0 when it aborts in a function that it lacks, and only says so.
    aborted = False
    modules = f"{ROOT};{ROOT / 'tools'}"
    # Under Wine, Python cannot write to a file that it inherits, but can to a pipe.
    with subprocess.Popen(
        [*python, "-u", *arguments],
        cwd=ROOT,
        env=environment | {"PYTHONPATH": modules, "PYTHONIOENCODING": "utf-8"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        for line in process.stdout:
            aborted |= line.startswith((b"wine: Call from", b"wine: Un"))
            sys.stdout.buffer.write(line)
            sys.stdout.flush()
    if process.returncode or aborted:
        sys.exit(process.returncode or 1)
