"""The engineer's decision. It starts from the advice, and says what any other choice comes to."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QFormLayout,
    QLineEdit,
    QPlainTextEdit,
    QRadioButton,
    QWidget,
)

from inspection_app.content.blocks import Prose, Text
from inspection_app.content.decision import advice
from inspection_app.content.decision.rules import rule_name
from inspection_app.core.evaluation import Evaluation
from inspection_app.core.recorded_decision import RULES_BY_USE, decide, follows_advice, use_of
from inspection_app.core.study.records import RuleKey, Use
from inspection_app.gui.dialogs.base import Dialog
from inspection_app.gui.state.jobs import BRIEFLY, Job
from inspection_app.gui.widgets.controls import Choice, DateBox
from inspection_app.gui.widgets.layout import button, column, label, row
from inspection_app.gui.widgets.prose import ProseView
from inspection_app.language import tr


class RecordDecision(Dialog):
    # With the `Decision`.
    recorded = Signal(object)

    def __init__(self, parent: QWidget, evaluation: Evaluation, author: str) -> None:
        super().__init__(parent, tr("Record a decision"), 720, 440)
        self._evaluation, self._job, earlier = evaluation, Job(self), evaluation.decision
        self._model, self._rule = evaluation.advice.model, evaluation.advice.outcome.key
        self.uses = {use: QRadioButton(advice.use_name(use)) for use in RULES_BY_USE}
        for use, choice in self.uses.items():
            choice.clicked.connect(partial(self._choose_use, use))
        self.model, self.rule = Choice(self._choose_model), Choice(self._choose_rule)
        self.summary, self.missing = ProseView(), label()
        self.conditions = QLineEdit(earlier.conditions if earlier else "")
        self.conditions.setPlaceholderText(tr("such as: for this season only"))
        self.reason = QPlainTextEdit(tabChangesFocus=True)
        self.author = QLineEdit(earlier.author if earlier else author)
        self.date = DateBox()
        self.go = button(tr("Record"), self._record, primary=True)
        self.go.setDefault(True)

        form = QFormLayout()
        form.addRow(row(*self.uses.values(), None))
        form.addRow(
            label(tr("Model"), self.model),
            row(self.model, label(tr("Rule"), self.rule), self.rule, None),
        )
        form.addRow(self.summary)
        form.addRow(label(tr("Conditions"), self.conditions), self.conditions)
        form.addRow(label(tr("Reason"), self.reason), self.reason)
        form.addRow(
            label(tr("Your name"), self.author),
            row(self.author, label(tr("Date"), self.date), self.date, weights=(1,)),
        )
        layout = column(row(self.missing, self.go, button(tr("Cancel"), self.reject), weights=(1,)))
        layout.insertLayout(0, form, 1)
        self.fill(layout)
        self.author.textChanged.connect(self._check)
        self.reason.textChanged.connect(self._check)
        self._show()

    def _rules(self, use: Use) -> list[RuleKey]:
        return [key for key in RULES_BY_USE[use] if key in self._model.rules]

    def _choose_use(self, use: Use, *_: object) -> None:
        best = self._model.best.key
        self._rule = best if use_of(best) == use else self._rules(use)[0]
        self._show()

    def _choose_model(self, name: str) -> None:
        self._model = self._evaluation.model(name)
        best = self._model.best.key
        if self._rule not in self._model.rules or use_of(self._rule) == use_of(best):
            self._rule = best
        self._show()

    def _choose_rule(self, key: RuleKey) -> None:
        self._rule = key
        self._show()

    def _show(self) -> None:
        use, model = use_of(self._rule), self._model
        for one, choice in self.uses.items():
            choice.setChecked(one == use)
            choice.setEnabled(bool(self._rules(one)))
        self.model.offer([(it.name, it.name) for it in self._evaluation.candidates], model.name)
        self.rule.offer([(rule_name(key), key) for key in self._rules(use)], self._rule)
        self.summary.show_block(Prose([Text(tr("Working…"), "note")]))
        work = partial(advice.choice_text, self._evaluation, model, self._rule)
        self._job.start(lambda _: work(), self._summarise, patience=BRIEFLY)
        self._check()

    def _summarise(self, summary: Prose) -> None:
        self.summary.show_block(summary)
        self._check()

    def _check(self) -> None:
        missing = ""
        if not (
            follows_advice(self._evaluation, self._model.name, self._rule)
            or self.reason.toPlainText().strip()
        ):
            missing = tr("Give your reason for departing from the advice.")
        elif not self.author.text().strip():
            missing = tr("Enter your name.")
        self.missing.setText(missing)
        # Not before its consequences have been shown.
        self.go.setEnabled(not (missing or self._job.is_busy))

    def _record(self) -> None:
        def done(decision: object) -> None:
            self.accept()
            self.recorded.emit(decision)

        self.date.interpretText()
        work = partial(
            decide,
            self._evaluation,
            self._model.name,
            self._rule,
            conditions=self.conditions.text().strip(),
            reason=self.reason.toPlainText().strip(),
            author=self.author.text().strip(),
            date=self.date.day,
        )
        self.go.setEnabled(False)
        self._job.start(lambda _: work(), done, patience=BRIEFLY)
