"""The command as a double click starts it, which on Windows is with no console."""

import io
import sys
from typing import NoReturn

from inspection_app import cli

_ERROR_ICON = 0x10


def run() -> NoReturn:
    """Run the command. With no console, show in a box any refusal that it would have printed."""
    if sys.stderr is not None:
        cli.run()
    sys.stdout = sys.stderr = said = io.StringIO()
    try:
        cli.run()
    except SystemExit as stop:
        if stop.code and said.getvalue():
            _show(said.getvalue())
        raise


def _show(text: str) -> None:
    """Show the text in Windows' own message box, since it may be Qt that failed."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, text, "Inspection App", _ERROR_ICON)
