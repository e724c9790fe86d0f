"""Stands in for a page that needs a model: what the page is for, and how to get one."""

from functools import partial

from inspection_app.content.blocks import Text, prose
from inspection_app.gui.catalogue import PAGES
from inspection_app.gui.page import Scroller
from inspection_app.gui.state.state import State
from inspection_app.gui.widgets.controls import command_button
from inspection_app.gui.widgets.layout import button, card, column, controls
from inspection_app.gui.widgets.prose import ProseView
from inspection_app.language import tr


class NoModel(Scroller):
    """Stands in for a page that needs a model.

    It is filled when first needed, so that the window starts without numpy.
    """

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state

    def stand_in_for(self, key: str) -> None:
        from inspection_app.content.study.no_model import grades_held, what_is_missing
        from inspection_app.core.plan.past_tests import has_a_test

        if self.widget() is None:
            self._build()
        study, page = self._state.study, PAGES[key]
        has_grades = bool(study.survey.inspected.any())
        self.purpose.show_block(prose(Text(tr(page.question), "heading")))
        self.missing.show_block(what_is_missing(study))
        self.grades.show_block(grades_held(study))
        # It would leave out what the crews have found.
        self._grades_card.setVisible(not study.season.graded)
        self.baselines.setVisible(has_grades)
        is_scored, is_under_way = bool(study.survey.predictions), bool(study.season.plans)
        self.test.setVisible(is_scored and not is_under_way and not has_a_test(study))
        self.results.setVisible(is_under_way)
        self.add.setText(tr("Add a model's output…") if has_grades else tr("Add inspected grades…"))

    def _build(self) -> None:
        from inspection_app.gui.widgets.table import TableView

        self.purpose, self.missing, self.grades = ProseView(), ProseView(), TableView(5)
        command = partial(command_button, self._state)
        self.add = command("", "add")
        self.baselines = command(tr("Build baseline models…"), "baselines", primary=True)
        go = self._state.requested.emit
        self.test = button(tr("Test this model"), partial(go, "plan"), primary=True)
        self.results = button(tr("See Field results"), partial(go, "field"), primary=True)
        ways = controls(
            self.test,
            self.results,
            self.baselines,
            self.add,
            command(tr("What was read"), "sources"),
            None,
        )
        self._grades_card = card(self.grades)
        self.fill(column(self.purpose, card(self.missing, ways), self._grades_card, None))
