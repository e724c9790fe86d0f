"""The Reliability page: where does the model fail, and do its probabilities hold?"""

from dataclasses import dataclass

from PySide6.QtWidgets import QBoxLayout

from inspection_app.content.blocks import Chart, Link, Prose, Table, Text, prose
from inspection_app.content.decision import reliability
from inspection_app.content.decision.rules import rule_name
from inspection_app.core.decision.outcomes import Outcome
from inspection_app.core.decision.slices import groupable_columns
from inspection_app.core.recorded_decision import (
    is_advised,
    leading_model,
    rule_for_groups,
    rule_in_force,
)
from inspection_app.gui.page import Page
from inspection_app.gui.state.view import View
from inspection_app.gui.widgets.chart import ChartView
from inspection_app.gui.widgets.controls import Choice
from inspection_app.gui.widgets.flow import Flow
from inspection_app.gui.widgets.layout import card, column, fields
from inspection_app.gui.widgets.table import TableView
from inspection_app.language import tr
from inspection_app.progress import Progress


@dataclass(frozen=True)
class Groups:
    lead: Prose
    table: Table
    columns: list[str]
    column: str
    # Each one's name and key.
    rules: list[tuple[str, str]]
    rule: str


@dataclass(frozen=True)
class ReliabilityContent:
    lead: Prose
    # None where no column can group the objects.
    groups: Groups | None
    calibration: Chart
    loss: Chart


class Reliability(Page[ReliabilityContent]):
    def build(self) -> QBoxLayout:
        state = self.state
        self.column = Choice(lambda name: state.choose(column=name))
        self.rule = Choice(lambda key: state.choose(rule=key))
        self.lead, self.slices = self.prose(), TableView(8, sortable=True)
        self.calibration, self.loss = ChartView(state), ChartView(state)
        choices = fields((tr("Group by"), self.column), (tr("Rule"), self.rule))
        self.groups = card(choices, self.slices)
        self._charts, self._why_none = Flow(card(self.calibration), card(self.loss)), self.prose()
        parts = self.lead, self.groups, self._charts, self._why_none
        return column(*parts, None, weights=(0, 0, 1_000))

    @staticmethod
    def content(view: View, progress: Progress) -> ReliabilityContent:
        has_groups = groupable_columns(view.model.measurement, view.model.settings.by)
        groups = _groups(view) if has_groups else None
        add = Link(tr("Add to the project…"), "command/add")
        none = prose(
            Text(tr("There are no groups to compare."), "lead"),
            Text(reliability.no_columns(), link=add),
        )
        return ReliabilityContent(
            lead=groups.lead if groups else none,
            groups=groups,
            calibration=reliability.calibration_chart(view.model),
            loss=reliability.loss_chart(view.model),
        )

    def present(self, content: ReliabilityContent) -> None:
        self.lead.show_block(content.lead)
        self.calibration.show_block(content.calibration)
        self.loss.show_block(content.loss)
        why_none = content.calibration.undefined
        self._charts.setVisible(not why_none)
        self._why_none.setVisible(bool(why_none))
        titles = f"{content.calibration.title}, {content.loss.title}." * bool(why_none)
        self._why_none.show_block(prose(Text(why_none, "note", opening=titles)))
        self.groups.setVisible(content.groups is not None)
        if groups := content.groups:
            self.rule.offer(groups.rules, groups.rule)
            self.column.offer([(name, name) for name in groups.columns], groups.column)
            self.slices.show_block(groups.table)


def _groups(view: View) -> Groups:
    evaluation, model = view.evaluation, view.model
    in_force, is_decided = rule_in_force(evaluation, model)
    deferring = model.deferring_rules
    outcome = next(
        (it for it in deferring if it.key == view.choices.rule), rule_for_groups(evaluation, model)
    )

    def name(one: Outcome) -> str:
        if one is in_force and is_decided:
            return tr("{rule} (decided)", rule=rule_name(one.key))
        is_the_advice = is_advised(evaluation, model.name, one.key)
        return (
            tr("{rule} (advised)", rule=rule_name(one.key)) if is_the_advice else rule_name(one.key)
        )

    columns = groupable_columns(model.measurement, model.settings.by)
    failing = (it.column for it in model.groups_failing(outcome.rule))
    wished = (view.choices.column, *evaluation.grouped_by, *failing, *columns)
    chosen = next(name for name in wished if name is not None and name in columns)
    # Decision offers remedies for this model and rule only.
    can_be_mended = outcome is in_force and model is leading_model(evaluation)
    answer = reliability.groups_answer(model, outcome, can_be_mended=can_be_mended)
    unused = tr("As things stand every object is inspected, so this rule is not in use.")
    return Groups(
        lead=prose(*answer.paragraphs, unused if in_force.key == "inspect_all" else None),
        table=reliability.groups_table(model, outcome, chosen),
        columns=columns,
        column=chosen,
        rules=[(name(it), it.key) for it in deferring],
        rule=outcome.key,
    )
