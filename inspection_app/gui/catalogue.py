"""The pages, in the groups and the order of the rail. Each is imported when it is first shown.

Page "x" is class X in pages/x.py. Its line here gives it a place in the rail, the View menu, the
help, and the tests that walk every page.
"""

from importlib import import_module
from typing import Any, NamedTuple

from inspection_app.gui.page import AnyPage
from inspection_app.language import mark


class Entry(NamedTuple):
    name: str
    # Its name in the Lucide library.
    icon: str
    shortcut: str
    question: str


START = "start"
# fmt: off
GROUPS = {
    "": {
        START: Entry(mark("Start"), "house", "Alt+Home", mark("How do I begin?")),
    },
    mark("Evaluate"): {
        "overview": Entry(mark("Overview"), "gauge", "Ctrl+1", mark("Can I rely on this model?")),
        "grades": Entry(mark("Grades"), "grid-2x2", "Ctrl+2",
                        mark("Which grade does it get wrong?")),
        "hierarchy": Entry(mark("Hierarchy"), "network", "Ctrl+3",
                           mark("At which decision does it fail?")),
        "curves": Entry(mark("Curves"), "chart-spline", "Ctrl+4",
                        mark("What if I move the cut-off?")),
        "metric": Entry(mark("Metric"), "ruler", "Ctrl+5", mark("Should I report nMCC or F1?")),
        "reliability": Entry(mark("Reliability"), "shield-check", "Ctrl+6",
                             mark("Where does it fail, and do its probabilities hold?")),
    },
    mark("Decide"): {
        "cost": Entry(mark("Cost"), "coins", "Ctrl+7",
                      mark("What do errors and inspections cost?")),
        "compare": Entry(mark("Compare"), "scale", "Ctrl+8", mark("Which model is best?")),
        "decision": Entry(mark("Decision"), "signature", "Ctrl+D",
                          mark("How shall we use it, if at all?")),
    },
    mark("Inspect"): {
        "plan": Entry(mark("Plan"), "clipboard-list", "Ctrl+9", mark("What do we inspect?")),
        "field": Entry(mark("Field results"), "clipboard-check", "Ctrl+R", mark("Did it work?")),
    },
    mark("Stock"): {
        "objects": Entry(mark("Objects"), "building-2", "Ctrl+0", mark("Which objects exactly?")),
        "surveys": Entry(mark("Surveys"), "history", "Ctrl+U", mark("How is it changing?")),
    },
}
# fmt: on
PAGES = {key: entry for pages in GROUPS.values() for key, entry in pages.items()}


def page_class(key: str) -> type[AnyPage[Any, Any]]:
    found: type[AnyPage[Any, Any]] = getattr(
        import_module(f"inspection_app.gui.pages.{key}"), key.title()
    )
    return found
