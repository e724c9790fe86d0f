"""The pages of results, in the order of the rail. Each is imported when it is first shown."""

from importlib import import_module
from typing import Any

from inspection_app.gui.page import Page
from inspection_app.gui.state import State
from inspection_app.language import mark

START = "start"
# Each page's name, and the question that it answers. Page "x" is class X in pages/x.py.
PAGES = {
    START: (mark("Start"), mark("How do I begin?")),
    "overview": (mark("Overview"), mark("Can I rely on this model?")),
    "grades": (mark("Grades"), mark("Which grade does it get wrong?")),
    "hierarchy": (mark("Hierarchy"), mark("At which decision does it fail?")),
    "curves": (mark("Curves"), mark("What if I move the cut-off?")),
    "metric": (mark("Metric"), mark("Should I report nMCC or F1?")),
    "cost": (mark("Cost"), mark("What do errors and inspections cost?")),
    "compare": (mark("Compare"), mark("Which model is best?")),
    "decision": (mark("Decision"), mark("How shall we use it, if at all?")),
    "reliability": (
        mark("Reliability"),
        mark("Where does it fail, and do its probabilities hold?"),
    ),
    "objects": (mark("Objects"), mark("Which objects exactly?")),
    "triage": (mark("Triage"), mark("What do I inspect first?")),
}
SHORTCUTS = {
    START: "Alt+Home",
    "decision": "Ctrl+D",
    **{
        key: f"Ctrl+{number % 10}"
        for number, key in enumerate((it for it in PAGES if it not in (START, "decision")), 1)
    },
}


def make_page(key: str, state: State) -> Page[Any]:
    page: Page[Any] = getattr(import_module(f"inspection_app.gui.pages.{key}"), key.title())(state)
    return page
