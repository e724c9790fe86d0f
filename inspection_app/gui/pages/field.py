"""The Field results page: did the plan work?"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtWidgets import QBoxLayout

from inspection_app.content.blocks import Prose, Tiles, prose
from inspection_app.content.field import check as checked
from inspection_app.content.study.object_list import ObjectList, object_list
from inspection_app.core.field.check import check_of, checks_of
from inspection_app.gui.lists.list_view import ListView
from inspection_app.gui.page import StudyPage
from inspection_app.gui.state.view import StudyView
from inspection_app.gui.widgets.controls import Choice, command_button
from inspection_app.gui.widgets.flow import Flow
from inspection_app.gui.widgets.layout import card, column, row
from inspection_app.gui.widgets.prose import TilesView
from inspection_app.language import tr
from inspection_app.progress import Progress


@dataclass(frozen=True)
class FieldContent:
    answer: Prose
    findings: Prose
    # None with no plan.
    tiles: Tiles | None
    found: ObjectList
    # Those to choose among, and the one that is shown.
    plans: Sequence[tuple[str, int]]
    plan: int


class Field(StudyPage[FieldContent]):
    def build(self) -> QBoxLayout:
        state = self.state
        command = partial(command_button, state)
        self.answer, self.findings, self.tiles = self.prose(), self.prose(), TilesView()
        self.which = Choice(lambda at: state.choose(plan=at))
        self.which.setAccessibleName(tr("Plan"))
        self.table = ListView(state, "field_filters", tr("Field results"))
        self.table.grid.setMinimumHeight(8 * self.fontMetrics().height())
        self.table.set_controls(after=[self.table.export_button(tr("Export…"), self._about)])
        self.list, self.report = card(self.table), command(tr("Season's report…"), "season_report")
        steps = Flow(
            row(
                command(tr("Bring back sheets…"), "bring_back", primary=True),
                command(tr("Enter grades…"), "find"),
                None,
            ),
            row(None, self.which, self.report),
            letters=0,
        )
        layout = column(
            self.answer, steps, self.tiles, self.findings, self.list, weights=(0, 0, 0, 0, 100)
        )
        layout.addStretch(0)
        return layout

    def reveal(self, anchor: str) -> None:
        """Show the plan with that number."""
        self.state.choose(plan=int(anchor) - 1)

    @staticmethod
    def content(view: StudyView, progress: Progress) -> FieldContent:
        study, check = view.study, check_of(view.study, view.choices.plan)
        season, checks = check.season if check else study.season, checks_of(study)
        plans = [(checked.plan_name(at, it.plan), at) for at, it in enumerate(checks)]
        latest = [] if check_of(study) else [(tr("This season"), -1)]
        return FieldContent(
            checked.answer(check) if check else checked.with_no_plan(season),
            prose(
                *checked.audit_warning(study, check),
                *checked.findings(study, season, check).paragraphs,
            ),
            checked.tiles(check) if check else None,
            object_list(
                study,
                replace(checked.visits_table(study, season, check), title=""),
                view.choices.field_filters,
                partial(checked.visits_facts, study, season, check),
            ),
            [*plans, *latest],
            next((at for at, it in enumerate(checks) if check and it.plan is check.plan), -1),
        )

    def present(self, content: FieldContent) -> None:
        self.answer.show_block(content.answer)
        self.findings.show_block(content.findings)
        self.tiles.setVisible(content.tiles is not None)
        if content.tiles:
            self.tiles.show_block(content.tiles)
        self.list.setVisible(bool(content.found.listed))
        self.table.show_list(content.found)
        self.report.setVisible(content.tiles is not None and self.state.has_model)
        self.which.setVisible(len(content.plans) > 1)
        self.which.offer(content.plans, content.plan)

    def _about(self) -> list[str]:
        return [*map(str, self.answer.block.paragraphs)]
