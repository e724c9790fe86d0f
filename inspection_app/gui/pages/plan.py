"""The Plan page: what do we inspect?"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QBoxLayout, QPushButton, QSlider

from inspection_app.content.blocks import Chart, ObjectName, Prose, Table, prose
from inspection_app.content.plan import first_test as test_words
from inspection_app.content.plan import plan, plan_lists
from inspection_app.content.study.filters import Filter
from inspection_app.content.study.object_list import ObjectList, object_list
from inspection_app.core.plan import issuing, planning
from inspection_app.core.plan.closing import more_to_draw
from inspection_app.core.plan.consequence import may_be_consequence
from inspection_app.core.plan.first_test import FirstTest, first_test
from inspection_app.core.plan.outlook import Outlook, outlook_of
from inspection_app.core.plan.past_tests import PastTests, has_a_test
from inspection_app.core.study.study import Study
from inspection_app.errors import InputError
from inspection_app.gui.dialogs.crew_sheets import CrewSheets
from inspection_app.gui.dialogs.short_answer import ShortAnswer
from inspection_app.gui.lists.list_view import ListView
from inspection_app.gui.messages import refuse, tell
from inspection_app.gui.page import StudyPage
from inspection_app.gui.state.jobs import BRIEFLY, Job
from inspection_app.gui.state.state import State
from inspection_app.gui.state.view import StudyView
from inspection_app.gui.widgets.chart import ChartView
from inspection_app.gui.widgets.controls import command_button
from inspection_app.gui.widgets.draft_editor import (
    DraftEditor,
    SampleEditor,
    change_draft,
    plan_the_next_season,
)
from inspection_app.gui.widgets.flow import Flow
from inspection_app.gui.widgets.layout import button, card, column, controls, label, row
from inspection_app.gui.widgets.table import TableView
from inspection_app.gui.widgets.veil import when_up_to_date
from inspection_app.language import mark, tr, trn, whole
from inspection_app.progress import Progress


@dataclass(frozen=True)
class PlanContent:
    answer: Prose
    # None where the plan has been issued, or none can be made.
    outlook: Outlook | None = None
    found: ObjectList | None = None
    reasons: Prose = field(default_factory=prose)
    chart: Chart | None = None
    # Those that may hold a consequence.
    columns: Sequence[str] = ()
    # In place of an outlook: a fair sample alone, and whether an ordinary plan could be made.
    test: FirstTest | None = None
    has_others: bool = False
    # How many more objects the model's test needs, where it holds too few.
    more: int | None = None


class Plan(StudyPage[PlanContent]):
    def build(self) -> QBoxLayout:
        state = self.state
        self._outlook: Outlook | None = None
        self._test: FirstTest | None = None
        self._issuing, self.sample, self.budgets = Job(self), SampleEditor(state), TableView()
        self.budgets.grid.setAccessibleName(tr("Three budgets"))
        self.answer, self.reasons, self.editor = self.prose(), self.prose(), DraftEditor(state)
        self.table = ListView(state, "plan_filters", tr("Plan"))
        self.table.grid.setMinimumHeight(10 * self.fontMetrics().height())
        self.budget = QSlider(Qt.Orientation.Horizontal)
        self.budget.setTracking(False)
        self._budget_label = label("", self.budget)
        self.budget.sliderMoved.connect(self._try_budget)
        self.budget.valueChanged.connect(self._set_budget)
        self.table.map.tools.insertWidget(0, self._budget_label)
        self.table.map.tools.insertWidget(1, self.budget)
        self.chart = ChartView(state, 150)

        def action(text: str, run: Callable[[], None], *, primary: bool = False) -> QPushButton:
            return button(text, partial(when_up_to_date, self, run), primary=primary)

        self.issue = action(tr("Issue the plan…"), self._ask_to_issue, primary=True)
        self.sheets = action(tr("Crew sheets…"), self._write_sheets, primary=True)
        self.another = action(tr("Begin another plan"), self._begin_another)
        self.back = action(tr("Back to the issued plan"), partial(change_draft, state, None))
        self.draw_more = action("", partial(self._be_a_test, True), primary=True)
        self.no_sample = action(tr("Plan with no more testing"), partial(self._be_a_test, False))
        self.next_season = action(
            tr("Plan the next season"), partial(plan_the_next_season, state), primary=True
        )
        self.to_field = action(tr("See Field results"), partial(state.requested.emit, "field"))
        self.add = command_button(state, tr("Add uninspected objects…"), "add")
        self.remove = button(
            tr("Remove the added objects"),
            lambda: state.change(state.study.without_next_survey(), mark("Removed table")),
        )
        self.choices = [
            action(tr("Add to the list"), partial(self._for_the_chosen, self._add)),
            action(tr("Take out…"), partial(self._for_the_chosen, self._take_out)),
        ]
        export = self.table.export_button(tr("Export…"), self._about)
        self.table.set_controls(after=[*self.choices, export])
        self.side = card(self.budgets, self.reasons, self.chart, None, weights=(0, 0, 1000))
        self.body = Flow(card(self.table), self.side, weights=(3, 2), letters=45)
        steps = Flow(
            controls(
                self.next_season,
                self.draw_more,
                self.issue,
                self.sheets,
                self.another,
                self.no_sample,
                self.to_field,
                self.back,
                self.add,
                None,
            ),
            row(None, self.remove),
            letters=0,
        )
        layout = column(
            self.answer, self.editor, self.sample, steps, self.body, weights=(0, 0, 0, 0, 100)
        )
        layout.addStretch(0)
        return layout

    @staticmethod
    def can_show(state: State) -> bool:
        return any(it.predictions for it in state.study.surveys) or bool(state.study.plans)

    @staticmethod
    def content(view: StudyView, progress: Progress) -> PlanContent:
        study, season, filters = view.study, view.study.season, view.choices.plan_filters
        tests = PastTests(study, view.evaluated.evaluation if view.evaluated else None)
        if season.draft is None:
            said = plan.issued_answer(tests, season.plans[-1])
            return PlanContent(said, found=_as_issued(study, filters))
        columns = [name for name, it in study.stock.columns.items() if may_be_consequence(it)]
        try:
            if season.draft.is_test or not has_a_test(study):
                test = first_test(study, season.draft)
                found = _as_issued(test.issue("", ""), filters)
                said, has_others = test_words.answer(test), has_a_test(study)
                return PlanContent(said, found=found, test=test, has_others=has_others)
            outlook = outlook_of(tests, season.draft)
        except InputError as error:
            return PlanContent(plan.no_proposal(error), columns=columns)
        answer, chart = plan.proposal_answer(outlook), plan_lists.yield_chart(outlook)
        reasons = [text for it in plan.reasons(outlook) for text in it.paragraphs]
        table, facts = (
            plan_lists.proposal_table(outlook.proposal),
            partial(plan_lists.proposal_facts, outlook.proposal),
        )
        found = object_list(study, table, filters, facts)
        return PlanContent(
            answer, outlook, found, prose(*reasons), chart, columns, more=more_to_draw(study)
        )

    def present(self, content: PlanContent) -> None:
        study, proposal = self.state.study, content.outlook.proposal if content.outlook else None
        season, draft = study.season, study.season.draft
        self._outlook, self._test = content.outlook, content.test
        self.answer.show_block(content.answer)
        self.reasons.show_block(content.reasons)
        # A refusal may be of the draft's own making, which the editor can then mend.
        is_editable = draft is not None and bool(
            proposal or draft.consequence or draft.budget_is_money or draft.whole_stock
        )
        is_stuck = draft is not None and not (proposal or content.test or draft.whole_stock)
        shown = {
            self.editor: is_editable and not content.test,
            self.sample: content.test is not None,
            self.body: content.found is not None,
            self.side: proposal is not None,
            self.chart: content.chart is not None,
            self.issue: bool(proposal or content.test),
            self.draw_more: content.more is not None,
            self.no_sample: content.has_others,
            self.next_season: is_stuck and not season.has_records and study.viewed is None,
            self.to_field: is_stuck and season.has_records,
            **dict.fromkeys([*self.choices, self.budget, self._budget_label], proposal is not None),
            self.sheets: draft is None,
            self.another: draft is None,
            self.back: draft is not None and bool(season.plans),
            self.add: draft is not None and not content.test,
            self.remove: study.next_survey is not None and not season.has_records,
        }
        for widget, is_shown in shown.items():
            widget.setVisible(is_shown)
        self.add.setText(
            tr("Add newer scores…")
            if draft and draft.whole_stock
            else tr("Add uninspected objects…")
        )
        self.draw_more.setText(tr("Draw {more} more", more=whole(content.more or 0)))
        if content.test:
            self.sample.show_test(content.test)
        if outlook := content.outlook:
            self.budgets.show_block(Table("", [], []))
            self.follow_up(lambda _: plan_lists.budgets_table(outlook), self.budgets.show_block)
        if draft:
            has_classes = bool(
                proposal and proposal.consequence and proposal.consequence.is_classes
            )
            self.editor.show_draft(draft, content.columns, has_classes)
        if proposal and not self.budget.isSliderDown():
            with QSignalBlocker(self.budget):
                self.budget.setRange(0, len(proposal.backlog))
                self.budget.setSingleStep(len(proposal.backlog) // 100 + 1)
                self.budget.setPageStep(len(proposal.backlog) // 10 + 1)
                self.budget.setValue(len(proposal.listed) + proposal.audit)
            self._name_budget(self.budget.value())
        if content.found:
            self.table.show_list(content.found)
        if content.chart:
            self.chart.show_block(content.chart)

    def _name_budget(self, inspections: int) -> None:
        self._budget_label.setText(trn("{n} inspection", "{n} inspections", inspections))
        self.budget.setAccessibleName(tr("Budget"))

    def _try_budget(self, inspections: int) -> None:
        """Show on the map what so many inspections would take in. Letting go sets the budget."""
        self._name_budget(inspections)
        if self._outlook:
            tried = self._outlook.with_budget(inspections).proposal
            facts = partial(plan_lists.proposal_facts, tried)
            self.table.map.show_list(tried.study, self.table.places, facts, is_dragged=True)

    def _set_budget(self, inspections: int) -> None:
        if draft := self.state.study.season.draft:
            change_draft(self.state, replace(draft, budget=inspections, budget_is_money=False))

    def _about(self) -> list[str]:
        return [str(it) for view in (self.answer, self.reasons) for it in view.block.paragraphs]

    def _for_the_chosen(self, change: Callable[[planning.Proposal, ObjectName], None]) -> None:
        def act() -> None:
            rows = self.table.grid.selected_rows
            if sum(map(len, rows)) != 1 or not self._outlook:
                tell(self, tr("Choose just one object first. Search finds it by its id."))
            elif name := self.table.grid.object_in(rows[0][0]):
                change(self._outlook.proposal, name)

        self.table.when_arranged(act)

    def _add(self, proposal: planning.Proposal, name: ObjectName) -> None:
        change_draft(
            self.state, planning.with_added(proposal.draft, name.place), mark("Added object")
        )

    def _take_out(self, proposal: planning.Proposal, name: ObjectName) -> None:
        def take_out(reason: str) -> None:
            draft = planning.with_taken_out(proposal.draft, name.place, reason)
            change_draft(self.state, draft, mark("Object taken out"))

        if proposal.is_bound_to(name.place):
            tell(self, plan.cannot_take_out(name))
        else:
            said = plan.taking_out(name)
            ShortAnswer(self, tr("Take out"), said, tr("Reason"), take_out).open()

    def _ask_to_issue(self) -> None:
        outlook, test = self._outlook, self._test
        if outlook:
            said, issued = plan.before_issuing(outlook), partial(issuing.issue, outlook)
        elif test:
            said, issued = test_words.answer(test), partial(test.issue)
        else:
            return

        def issue(author: str) -> None:
            def done(study: Study) -> None:
                if self._outlook is outlook and self._test is test:
                    self.state.choices = replace(self.state.choices, plan=-1)
                    self.state.sign(
                        self.state.study.with_season(study.season), mark("Issued plan"), author
                    )

            work = partial(issued, author, date.today().isoformat())
            self._issuing.start(lambda _: work(), done, partial(refuse, self), patience=BRIEFLY)

        ShortAnswer(
            self, tr("Issue the plan"), said, tr("Your name"), issue, self.state.report.author
        ).open()

    def _be_a_test(self, is_test: bool) -> None:
        if draft := self.state.study.season.draft:
            change_draft(self.state, replace(draft, is_test=is_test, sample=None))

    def _write_sheets(self) -> None:
        if self.state.study.season.plans:
            CrewSheets(self.window(), self.state).open()

    def _begin_another(self) -> None:
        change_draft(self.state, planning.draft_after(self.state.study.season.plans[-1]))


def _as_issued(study: Study, filters: Sequence[Filter]) -> ObjectList:
    issued = study.season.plans[-1]
    facts = partial(plan_lists.issued_facts, study, issued)
    return object_list(study, plan_lists.issued_table(study, issued), filters, facts)
