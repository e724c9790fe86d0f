"""The Decision page: how shall we use the model, if at all?"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from PySide6.QtWidgets import QBoxLayout

from inspection_app.content.blocks import Chart, Link, Prose, Table, Text, prose
from inspection_app.content.decision import advice, rules, screening
from inspection_app.content.decision.sampling import flattered, shift_warning
from inspection_app.content.field.check import audit_warning
from inspection_app.core import remedies
from inspection_app.core.decision.cells import Selection
from inspection_app.core.decision.slices import Slice, groupable_columns
from inspection_app.core.recorded_decision import decision_in_force, leading_model, rule_in_force
from inspection_app.core.settings import Terms
from inspection_app.gui.dialogs.record_decision import RecordDecision
from inspection_app.gui.page import Page
from inspection_app.gui.state.view import View
from inspection_app.gui.widgets.chart import ChartView
from inspection_app.gui.widgets.conditions import Conditions, ConditionsView, Offer
from inspection_app.gui.widgets.flow import Flow
from inspection_app.gui.widgets.fold import Fold
from inspection_app.gui.widgets.layout import button, card, column, controls, row
from inspection_app.gui.widgets.limits import RuleLimits
from inspection_app.gui.widgets.table import TableView
from inspection_app.gui.widgets.veil import when_up_to_date
from inspection_app.language import shortened, tr
from inspection_app.progress import Progress

_MOST_GROUPS = 2


@dataclass(frozen=True)
class DecisionContent:
    lead: Prose
    decision: Prose
    terms: Terms
    rules: Table
    trade: Chart
    conditions: Conditions
    # Where there is a limit in each group.
    cutoffs: Table | None
    earlier: Prose
    note: Prose


class Decision(Page[DecisionContent]):
    def build(self) -> QBoxLayout:
        state = self.state
        self.lead, self.decision, self.note = self.prose(), self.prose(), self.prose()
        self.record = button("", lambda: when_up_to_date(self, self._record), primary=True)
        self.limits, self.conditions = RuleLimits(state), ConditionsView(state)
        self.rules, self.cutoffs, self.trade = TableView(), TableView(8), ChartView(state)
        self.rules.grid.objects_chosen.connect(self._list)
        self._cutoffs_card, self.anchors["groups"] = card(self.cutoffs), card(self.conditions)
        self.earlier = self.prose()
        self._past = Fold(tr("Earlier decisions"), card(self.earlier))
        top = Flow(self.lead, row(column(self.record, None), None), weights=(1, 0), letters=(60, 0))
        return column(
            top,
            self.decision,
            self._past,
            controls(*self.limits.fields, None),
            card(self.rules),
            Flow(card(self.trade), column(self.anchors["groups"], None)),
            self._cutoffs_card,
            self.note,
            None,
        )

    @staticmethod
    def content(view: View, progress: Progress) -> DecisionContent:
        evaluation, model = view.evaluation, view.model
        return DecisionContent(
            lead=_lead(view),
            decision=advice.decision_box(evaluation, leads=bool(decision_in_force(evaluation))),
            terms=evaluation.terms,
            rules=_standing_first(rules.rules_table(evaluation, model, progress)),
            trade=rules.trade_chart(model),
            conditions=_conditions(view, progress),
            cutoffs=rules.group_cutoffs_table(model),
            earlier=advice.earlier_decisions(view.study.earlier_decisions),
            note=prose(screening.conditions()),
        )

    def present(self, content: DecisionContent) -> None:
        self.lead.show_block(content.lead)
        self.decision.show_block(content.decision)
        is_decided = bool(content.decision.paragraphs)
        self.record.setText(
            tr("Record a new decision…") if is_decided else tr("Record a decision…")
        )
        self.earlier.show_block(content.earlier)
        self._past.setVisible(bool(content.earlier.paragraphs))
        self.limits.show_terms(content.terms)
        self.rules.show_block(content.rules)
        self.trade.show_block(content.trade)
        self.conditions.show_block(content.conditions)
        self._cutoffs_card.setVisible(content.cutoffs is not None)
        if content.cutoffs:
            self.cutoffs.show_block(content.cutoffs)
        self.note.show_block(content.note)

    def _record(self) -> None:
        if self.shown:
            dialog = RecordDecision(self.window(), self.shown.evaluation, self.state.report.author)
            dialog.recorded.connect(self.state.record)
            dialog.open()

    def _list(self, model: str, selection: Selection) -> None:
        self.state.choose(model=model)
        self.state.list_objects(selection)


def _standing_first(table: Table) -> Table:
    """Move the column on keeping the limit next to the rule's name.

    It must not be what a narrow window scrolls out of view.
    """
    return replace(
        table,
        headers=[table.headers[0], table.headers[-1], *table.headers[1:-1]],
        rows=[[name, standing, *figures] for name, *figures, standing in table.rows],
    )


def _conditions(view: View, progress: Progress) -> Conditions:
    """Return the failing groups and their remedies, under the decided or else the advised rule.

    That holds whichever model is in view.
    """
    evaluation, is_decided = view.evaluation, bool(decision_in_force(view.evaluation))
    model = leading_model(evaluation) if is_decided else evaluation.advice.model
    outcome = rule_in_force(evaluation, model)[0] if is_decided else model.best
    failing = model.groups_failing(outcome.rule)

    def offers(group: Slice) -> Iterator[Offer]:
        progress(0)
        always = remedies.always_inspecting(model, outcome.key, group, is_advice=not is_decided)
        yield Offer(tr("Always inspect these"), screening.remedy_price(always), always.settings)
        if limit := remedies.limit_in_each_group(model, outcome.key, group.column):
            action = tr("A limit for each group of {column}", column=shortened(group.column, 24))
            yield Offer(action, screening.remedy_price(limit), limit.settings)

    return Conditions(
        lead=screening.groups_lead(model, outcome, len(failing), _MOST_GROUPS),
        failing=[(screening.failing_group(it), [*offers(it)]) for it in failing[:_MOST_GROUPS]],
        settings=view.settings,
        groups={
            name: model.measurement.groups(name).labels
            for name in groupable_columns(model.measurement, [model.terms.guarantee_by or ""])
        },
    )


def _lead(view: View) -> Prose:
    """Return the decision or, until there is one that stands, the advice."""
    evaluation = view.evaluation
    if made := decision_in_force(evaluation):
        action = advice.decided_parts(made.rule, made.model, made.figures, made.terms)[0]
        aside = advice.advice_aside(evaluation, made)
        return prose(Text(action, "lead"), *audit_warning(view.study), aside)
    if instead := advice.falls_back(evaluation, view.model):
        return prose(*instead)
    action, outcome = advice.advice_parts(evaluation.advice)
    doubts = advice.doubts(evaluation.advice, with_lead=True)
    link = Link(tr("Set your costs"), "cost") if view.settings.has_placeholder_costs else None
    return prose(
        Text(action, "lead"),
        Text(" ".join([outcome, *(it.text for it in doubts if it.tone == "plain")]), link=link),
        *audit_warning(view.study),
        *(it for it in doubts if it.tone != "plain"),
        *flattered(evaluation, evaluation.advice.outcome),
        *shift_warning(evaluation.advice.model),
        *screening.why_no_cutoff(view.model),
    )
