"""The Field results page: what needs doing, and did the plan work?"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtWidgets import QBoxLayout

from inspection_app.content.blocks import Prose, Tiles, prose
from inspection_app.content.field import check as checked
from inspection_app.content.field import closing
from inspection_app.content.study.object_list import ObjectList, object_list
from inspection_app.core.field.check import check_of, checks_of
from inspection_app.core.field.to_do import Need, ToDo
from inspection_app.core.field.visits import finding_to_act_on
from inspection_app.core.importing.closing import likely_season_name
from inspection_app.core.plan.closing import close_season
from inspection_app.core.plan.planning import going_on
from inspection_app.core.study.study import Study
from inspection_app.errors import InputError
from inspection_app.gui.dialogs.season_records import RecordAction
from inspection_app.gui.dialogs.short_answer import ShortAnswer
from inspection_app.gui.lists.list_view import ListView
from inspection_app.gui.messages import refuse
from inspection_app.gui.page import StudyPage
from inspection_app.gui.state.jobs import BRIEFLY, Job
from inspection_app.gui.state.view import StudyView
from inspection_app.gui.widgets.controls import Choice, command_button
from inspection_app.gui.widgets.draft_editor import plan_the_next_season
from inspection_app.gui.widgets.flow import Flow
from inspection_app.gui.widgets.layout import button, card, column, controls, row
from inspection_app.gui.widgets.prose import TilesView
from inspection_app.gui.widgets.veil import when_up_to_date
from inspection_app.language import mark, tr
from inspection_app.progress import Progress


@dataclass(frozen=True)
class FieldContent:
    to_do: ToDo
    lead: Prose
    answer: Prose
    findings: Prose
    # None with no plan.
    tiles: Tiles | None
    found: ObjectList
    # The need that the list is narrowed to, if any.
    need: Need | None
    # Those to choose among, and the one that is shown.
    plans: Sequence[tuple[str, int]]
    plan: int
    # Of the open season's plan, whichever is shown.
    is_all_visited: bool


class Field(StudyPage[FieldContent]):
    def build(self) -> QBoxLayout:
        state, self._closing = self.state, Job(self)
        command = partial(command_button, state)
        self.lead, self.answer, self.findings = self.prose(), self.prose(), self.prose()
        self.tiles, self.which = TilesView(), Choice(lambda at: state.choose(plan=at))
        self.which.setAccessibleName(tr("Plan"))
        self.table = ListView(state, "field_filters", tr("Field results"))
        self.table.grid.setMinimumHeight(8 * self.fontMetrics().height())
        act = button(tr("Record an action…"), partial(when_up_to_date, self, self._record_action))
        self.table.set_controls(after=[act, self.table.export_button(tr("Export…"), self._about)])
        self.list, self.report = card(self.table), command(tr("Season's report…"), "season_report")
        names: dict[Need, str] = {
            "emergencies": tr("List the emergencies"),
            "no_action": tr("List those with no action"),
            "not_reached": tr("List those not reached"),
        }
        self.needs = {it: button(text, partial(self._narrow, it)) for it, text in names.items()}
        for choice in self.needs.values():
            choice.setCheckable(True)
        self.close_season = button(
            tr("Close the season…"), partial(when_up_to_date, self, self._ask_to_close)
        )
        self.next_season = button(
            tr("Plan the next season"), partial(plan_the_next_season, state), primary=True
        )
        self.rest = button(tr("Go to Plan"), partial(state.requested.emit, "plan"), primary=True)
        self.bring_back = command(tr("Bring back sheets…"), "bring_back", primary=True)
        steps = Flow(
            controls(
                self.next_season,
                self.rest,
                self.bring_back,
                command(tr("Enter grades…"), "find"),
                self.close_season,
                None,
            ),
            row(None, self.which, self.report),
            letters=0,
        )
        parts = self.lead, controls(*self.needs.values(), None), self.answer, steps, self.tiles
        layout = column(*parts, self.findings, self.list, weights=(0, 0, 0, 0, 0, 0, 100))
        layout.addStretch(0)
        self.anchors["list"] = self.list
        return layout

    def reveal(self, anchor: str) -> None:
        """Show the plan with that number, or else that part."""
        if anchor.isdigit():
            self.state.choose(plan=int(anchor) - 1)
        else:
            super().reveal(anchor)

    @staticmethod
    def content(view: StudyView, progress: Progress) -> FieldContent:
        study, check = view.study, check_of(view.study, view.choices.plan)
        last = next((it for it in reversed(study.seasons) if it.has_records), study.season)
        season, checks = check.season if check else last, checks_of(study)
        plans = [(checked.plan_name(at, it.plan), at) for at, it in enumerate(checks)]
        latest = [] if check_of(study) else [(tr("This season"), -1)]
        table, to_do = (
            replace(checked.visits_table(study, season, check), title=""),
            ToDo.of(season),
        )
        need = (
            view.choices.need if view.choices.need and getattr(to_do, view.choices.need) else None
        )
        table = checked.narrowed_to(table, getattr(to_do, need)) if need else table
        facts = partial(checked.visits_facts, study, season, check)
        return FieldContent(
            to_do,
            prose(*checked.to_do_lead(to_do).paragraphs, *checked.left_from_earlier(study, season)),
            checked.answer(check) if check else checked.with_no_plan(season),
            prose(
                *(closing.as_closed(study, season).paragraphs if season.is_closed else ()),
                *checked.audit_warning(study, check),
                *checked.findings(study, season, check, by_table=True).paragraphs,
            ),
            checked.tiles(check) if check else None,
            object_list(study, table, view.choices.field_filters, facts),
            need,
            [*plans, *latest],
            next((at for at, it in enumerate(checks) if check and it.plan is check.plan), -1),
            bool(study.season.plans) and not study.season.left_on_sheets,
        )

    def present(self, content: FieldContent) -> None:
        study = self.state.study
        self.lead.show_block(content.lead)
        for need, choice in self.needs.items():
            choice.setVisible(bool(getattr(content.to_do, need)))
            choice.setChecked(need == content.need)
        self.answer.show_block(content.answer)
        self.findings.show_block(content.findings)
        self.tiles.setVisible(content.tiles is not None)
        if content.tiles:
            self.tiles.show_block(content.tiles)
        self.list.setVisible(bool(content.found.listed))
        self.table.show_list(content.found)
        self.report.setVisible(content.tiles is not None)
        self.which.setVisible(len(content.plans) > 1)
        self.which.offer(content.plans, content.plan)
        is_between = study.surveys[study.latest].is_of_a_season and not study.season.plans
        was_a_test = is_between and any(it.draft.is_test for it in study.plans[-1:])
        self.close_season.setVisible(study.season.has_records)
        self.next_season.setVisible(is_between and not was_a_test)
        self.rest.setVisible(was_a_test)
        step = self.close_season if content.is_all_visited else self.bring_back
        for it in (self.bring_back, self.close_season):
            it.setObjectName("primary" if it is step and not is_between else "")
            it.setStyleSheet("* {}")  # has the window's sheet applied afresh

    def _about(self) -> list[str]:
        chosen = [it.text() for it in self.needs.values() if it.isChecked()]
        return [*map(str, (*self.lead.block.paragraphs, *self.answer.block.paragraphs)), *chosen]

    def _narrow(self, need: Need) -> None:
        self.table.start_afresh()
        self.state.choose(need=need if self.needs[need].isChecked() else None, field_filters=())
        self.reveal("list")

    def _record_action(self) -> None:
        study, selected = self.state.study, self.table.selected.tolist()
        if places := [it for it in selected if finding_to_act_on(study, it) is not None]:
            RecordAction(self, self.state, places).open()
        else:
            refuse(self, InputError(tr("First select the rows of the objects found unfit.")))

    def _ask_to_close(self) -> None:
        state = self.state

        def close(name: str) -> None:
            before = state.study

            def done(closed: Study) -> None:
                if state.study is before:
                    state.change(closed, mark("Closed season"))
                    if state.has_model and any(it.draft.is_test for it in before.season.plans):
                        state.requested.emit("overview")

            self._closing.start(
                lambda _: going_on(close_season(before, name)),
                done,
                partial(refuse, self),
                patience=BRIEFLY,
            )

        study = state.study.viewing(None)
        said, name = closing.before_closing(study), likely_season_name(study)
        ShortAnswer(self, tr("Close the season"), said, tr("The survey's name"), close, name).open()
