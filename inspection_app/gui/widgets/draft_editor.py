"""The means of a plan: its budget, its audit, and what is at stake in each object."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QLineEdit, QSpinBox, QWidget

from inspection_app.content.numbers import plain
from inspection_app.core.plan.first_test import FirstTest
from inspection_app.core.plan.planning import for_the_whole_stock, next_seasons_draft
from inspection_app.core.study.season import Draft
from inspection_app.errors import InputError
from inspection_app.gui.messages import tell
from inspection_app.gui.state.state import State
from inspection_app.gui.widgets.controls import Choice, NumberBox
from inspection_app.gui.widgets.flow import Flow
from inspection_app.gui.widgets.layout import label, row, tooltip
from inspection_app.language import mark, shortened, tr
from inspection_app.reading.values.amounts import as_amount


def change_draft(state: State, draft: Draft | None, name: str = mark("Plan")) -> None:
    if draft != state.study.season.draft:
        state.change(state.study.with_season(replace(state.study.season, draft=draft)), name)


def plan_the_next_season(state: State) -> None:
    state.view_survey(None)
    change_draft(state, next_seasons_draft(state.study))
    state.requested.emit("plan")


class SampleEditor(Flow):
    """Takes the means of a fair sample alone."""

    def __init__(self, state: State) -> None:
        self._state = state
        self.share, self.size_box = NumberBox(0.1, 100, 1), QSpinBox(minimum=1, maximum=10**7)
        self.share.setSuffix(" %")
        self.share.valueChanged.connect(
            lambda it: self._change(unfit_share=round(it / 100, 12), sample=None)
        )
        self.size_box.setKeyboardTracking(False)
        self.size_box.valueChanged.connect(lambda it: self._change(sample=it))
        self.price, self.unit = NumberBox(0, 10**9, 1), QLineEdit(placeholderText=tr("cost units"))
        self.price.make_room_for("0" * 9)
        self.price.valueChanged.connect(lambda it: state.change_settings(inspection_cost=it))
        self.unit.setAccessibleName(tr("The budget's unit"))
        self.unit.setMaxLength(12)
        self.unit.editingFinished.connect(
            lambda: state.change_settings(cost_unit=self.unit.text().strip())
        )
        self._guess = QWidget()
        self._guess.setLayout(row(label(tr("Unfit, at a guess"), self.share), self.share, None))
        super().__init__(
            self._guess,
            row(label(tr("Objects to draw"), self.size_box), self.size_box, None),
            row(label(tr("One inspection costs"), self.price), self.price, self.unit, None),
            letters=0,
        )

    def show_test(self, test: FirstTest) -> None:
        self._guess.setVisible(not test.extends_a_test)
        self.share.show_value(100 * test.draft.unfit_share)
        self.price.show_value(test.terms.inspection_cost)
        self.unit.setText(test.terms.cost_unit)
        with QSignalBlocker(self.size_box):
            self.size_box.setValue(test.forecast.listed)

    def _change(self, **changes: Any) -> None:
        change_draft(self._state, replace(self._state.study.season.draft or Draft(), **changes))


class DraftEditor(Flow):
    def __init__(self, state: State) -> None:
        self._state = state
        self.budget = QLineEdit(placeholderText=tr("no limit"))
        self.budget.setFixedWidth(self.budget.fontMetrics().horizontalAdvance("0" * 15))
        self.budget.editingFinished.connect(self._take_budget)
        self.unit = Choice(lambda is_money: self._change(budget_is_money=is_money))
        self.unit.setAccessibleName(tr("The budget's unit"))
        self.audit = QSpinBox(minimum=-1, maximum=10**6)
        self.audit.setSpecialValueText(tr("the usual size"))
        self.audit.setKeyboardTracking(False)
        self.audit.setToolTip(
            tooltip(
                tr(
                    "How many deferred objects to draw at random. Step below 0 for the usual size: "
                    "a fifth, and at most 200."
                )
            )
        )
        self.audit.valueChanged.connect(lambda size: self._change(audit=None if size < 0 else size))
        self.scope = Choice(self._choose_scope)
        self.wait = QSpinBox(maximum=100)
        self.wait.setSpecialValueText(tr("none"))
        self.wait.setKeyboardTracking(False)
        self.wait.setToolTip(
            tooltip(
                tr(
                    "Every object is inspected at least once in so many seasons. 5 is a "
                    "placeholder for the owner's own regulations."
                )
            )
        )
        self.wait.valueChanged.connect(lambda seasons: self._change(longest_wait=seasons or None))
        self._scope, self._wait = QWidget(), QWidget()
        self._scope.setLayout(row(label(tr("For"), self.scope), self.scope, None))
        self._wait.setLayout(row(label(tr("Longest wait"), self.wait), self.wait, None))
        self.consequence = Choice(lambda name: self._change(consequence=name))
        self.consequence.setToolTip(
            tooltip(
                tr(
                    "What is at stake in each object: numbers such as daily traffic, or the "
                    "classes CC1, CC2 and CC3."
                )
            )
        )
        self.weights = [NumberBox(0, 10**6, 1) for _ in range(3)]
        named: list[QWidget] = []
        for at, box in enumerate(self.weights):
            box.valueChanged.connect(partial(self._weigh, at))
            named += [label(f"CC{at + 1}", box), box]
        self._classes = QWidget()
        self._classes.setLayout(row(*named, None))
        super().__init__(
            self._scope,
            self._wait,
            row(label(tr("Budget"), self.budget), self.budget, self.unit, None),
            row(label(tr("Audit"), self.audit), self.audit, None),
            row(label(tr("Consequence"), self.consequence), self.consequence, None),
            self._classes,
            letters=0,
        )

    def show_draft(self, draft: Draft, columns: Sequence[str], has_classes: bool) -> None:
        """Show the draft in the controls. `columns` are those that may hold a consequence."""
        if not self.budget.isModified():
            self.budget.setText("" if draft.budget is None else plain(draft.budget))
        money = self._state.settings.cost_unit or tr("cost units")
        self.unit.offer([(tr("inspections"), False), (money, True)], draft.budget_is_money)
        study = self._state.study
        self.scope.offer(
            [(tr("objects that await inspection"), False), (tr("the whole stock"), True)],
            draft.whole_stock,
        )
        self._scope.setVisible(bool(draft.whole_stock or study.latest or len(study.seasons) > 1))
        self._wait.setVisible(bool(draft.whole_stock or draft.longest_wait))
        with QSignalBlocker(self.audit), QSignalBlocker(self.wait):
            self.wait.setValue(draft.longest_wait or 0)
            self.audit.setValue(-1 if draft.audit is None else draft.audit)
        names = dict.fromkeys([*columns, *filter(None, [draft.consequence])])
        self.consequence.offer(
            [(tr("not weighed"), None), *((it, it) for it in names)], draft.consequence
        )
        self._classes.setVisible(has_classes)
        for box, weight in zip(self.weights, draft.weights, strict=True):
            box.show_value(weight)

    @property
    def _draft(self) -> Draft:
        return self._state.study.season.draft or Draft()

    def _change(self, **changes: Any) -> None:
        change_draft(self._state, replace(self._draft, **changes))

    def _choose_scope(self, is_whole: bool) -> None:
        others = replace(self._draft, whole_stock=False, longest_wait=None)
        change_draft(self._state, for_the_whole_stock(self._draft) if is_whole else others)

    def _weigh(self, at: int, weight: float) -> None:
        self._change(
            weights=tuple(weight if own == at else it for own, it in enumerate(self._draft.weights))
        )

    def _take_budget(self) -> None:
        if not self.budget.isModified():
            return
        text, draft = self.budget.text().strip(), self._draft
        self.budget.setText("" if draft.budget is None else plain(draft.budget))
        try:
            budget = as_amount(text, in_window=True) if text else None
            is_right = budget is None or draft.budget_is_money or budget.is_integer()
        except InputError:
            is_right = False
        if not is_right:
            tell(
                self,
                tr(
                    "“{value}” is not a budget. Type a whole number of inspections, or a sum of "
                    "money with its unit chosen beside it.",
                    value=shortened(text),
                ),
            )
        else:
            self._change(budget=budget)
