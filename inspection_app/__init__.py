"""Evaluate a classifier that grades the condition of buildings or bridges.

The names in `__all__` are the whole public surface: see docs/scripting.md.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from inspection_app.version import __version__

if TYPE_CHECKING:
    from inspection_app.api import evaluate
    from inspection_app.core.settings import Settings
    from inspection_app.errors import InputError
    from inspection_app.reading.reader import read_results

__all__ = ["InputError", "Settings", "__version__", "evaluate", "read_results"]

_HOMES = {
    "InputError": "errors",
    "Settings": "core.settings",
    "evaluate": "api",
    "read_results": "reading.reader",
}


def __getattr__(name: str) -> object:
    # On demand, so that the window can appear before numpy and pandas have loaded.
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
