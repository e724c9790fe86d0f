"""Building baseline models: which columns, which models, and the wait."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QProgressBar, QSpinBox, QWidget

from inspection_app.content.baselines import guard
from inspection_app.content.baselines.record import method_name
from inspection_app.content.blocks import Text, prose
from inspection_app.core.baselines.building import build
from inspection_app.core.baselines.leaks import Candidate, examine, unusable_columns
from inspection_app.core.baselines.order import (
    CHOSEN_BY_NAME,
    MAX_FOR_SVC,
    MAX_OBJECTS,
    MAX_SEED,
    Order,
    check_order,
    has_previous_grades,
    is_too_large_for_svc,
    last_order,
)
from inspection_app.core.evaluation import Evaluation, evaluate_study
from inspection_app.core.study.study import Study
from inspection_app.errors import InputError
from inspection_app.gui.dialogs.base import Dialog
from inspection_app.gui.dialogs.column_ticks import ColumnTicks
from inspection_app.gui.page import Scroller
from inspection_app.gui.state.jobs import BRIEFLY, Job
from inspection_app.gui.widgets.controls import Choice
from inspection_app.gui.widgets.flow import Flow
from inspection_app.gui.widgets.layout import button, card, column, controls, label, row, tooltip
from inspection_app.gui.widgets.prose import ProseView
from inspection_app.language import quoted, tr, whole
from inspection_app.progress import Progress, stage
from inspection_app.reading.questions.registers import suspect_by_name


class BuildBaselines(Dialog):
    # With the new study and its evaluation.
    built = Signal(object, object)

    def __init__(self, parent: QWidget, study: Study) -> None:
        super().__init__(parent, tr("Build baseline models"), 1040, 620)
        self._study, self._job, self._chosen = study, Job(self), last_order(study)
        self._suspects: set[str] = set()
        self.columns, self.status = ColumnTicks(), ProseView(tr("Working…"))
        self.bar = QProgressBar(maximum=100, textVisible=False)
        self.bar.setAccessibleName(tr("Working…"))
        self.go = button(tr("Build"), self._build, primary=True)
        self.go.setDefault(True)
        self.go.setEnabled(False)
        self._form = Scroller()
        cards = Flow(self._columns_card(), self._models_card(), weights=(1, 0))
        self._form.fill(column(cards), margins=False)
        self._form.setEnabled(False)
        said = QWidget()  # keeps its room when there is nothing to say
        said.setLayout(column(self.status))
        buttons = row(said, self.bar, self.go, button(tr("Cancel"), self.reject), weights=(1,))
        self.fill(column(self._form, buttons, weights=(1, 0)))
        self.columns.changed.connect(self._check)
        self._job.progressed.connect(lambda share: self.bar.setValue(int(100 * share)))
        work = partial(examine, study, study.stock.columns, suspect_by_name)
        self._job.start(work, self._offer, patience=BRIEFLY, failed=self.reject)

    def reject(self) -> None:
        """Close the dialog or, while it builds, only stop the work and keep the ticks."""
        if self._job.is_busy and self.columns.topLevelItemCount():
            self._job.cancel()
            self._check()
        else:
            super().reject()

    def _columns_card(self) -> QWidget:
        lead = ProseView(
            Text(tr("Tick the columns that are known before an inspection"), "heading"),
            tr(
                "A column that results from the inspection is a leak: it makes a model look good "
                "here, and miss unfit objects in use."
            ),
        )
        ticking = controls(
            button(tr("Tick those with no warning"), self.columns.tick_unsuspected),
            button(tr("Untick all"), partial(self.columns.tick, ())),
            None,
        )
        note = ProseView(Text(guard.cannot_catch_all(), "note"))
        return card(lead, ticking, self.columns, note, weights=(0, 0, 1))

    def _models_card(self) -> QWidget:
        study, chosen = self._study, self._chosen
        self.methods = {
            it: self._box(method_name(it), it in chosen.methods) for it in CHOSEN_BY_NAME
        }
        self.previous = self._box(
            tr("Learn from the previous grade too"), chosen.with_previous_grade
        )
        for box in (self.methods["PreviousGrade"], self.previous):
            box.setEnabled(has_previous_grades(study))
            box.setToolTip(tooltip(tr("It takes an earlier survey of the same objects.")))
        self.methods["SVC"].setEnabled(not is_too_large_for_svc(study))
        self.keep = self._box(tr("Keep the earlier baselines too"), False)
        self.keep.setHidden(not study.survey.baselines)
        self.one_column = Choice(lambda name: self._choose(replace(self._chosen, one_column=name)))
        self.folds_by = Choice(lambda name: self._choose(replace(self._chosen, folds_by=name)))
        names = [(name, name) for name in study.stock.columns]
        self.one_column.offer([(tr("none"), None), *names], chosen.one_column)
        self.folds_by.offer([(tr("id"), None), *names], chosen.folds_by)
        self.seed = QSpinBox(maximum=MAX_SEED, value=chosen.seed)
        for choice in (self.one_column, self.folds_by):
            choice.setMaximumWidth(170)
        limits = tr(
            "The objects are dealt into five folds, and each is scored by a model that has not "
            "seen it. Folds by a column, such as county, test on whole unseen groups. The limit is "
            "{most} objects, and {svc} inspected ones for SVC.",
            most=whole(MAX_OBJECTS),
            svc=whole(MAX_FOR_SVC),
        )
        return card(
            ProseView(Text(tr("Models to build"), "heading")),
            *self.methods.values(),
            self.previous,
            row(label(method_name("OneColumn"), self.one_column), None, self.one_column),
            row(label(tr("Folds by"), self.folds_by), None, self.folds_by),
            row(label(tr("Seed"), self.seed), None, self.seed),
            self.keep,
            ProseView(Text(limits, "note")),
            None,
        )

    def _box(self, text: str, is_ticked: bool) -> QCheckBox:
        box = QCheckBox(text)
        box.setChecked(is_ticked)
        box.toggled.connect(self._check)
        return box

    def _offer(self, examined: list[Candidate]) -> None:
        self._suspects = {it.name for it in examined if it.suspicion}
        others = [
            it for it in unusable_columns(self._study) if it.name not in self._study.stock.columns
        ]
        self.columns.offer([*others, *examined])
        self.columns.tick(self._chosen.columns)
        self.columns.setFocus()

    def _choose(self, chosen: Order) -> None:
        self._chosen = chosen
        self._check()

    def _order(self) -> Order:
        methods = [it for it, box in self.methods.items() if box.isChecked()]
        return replace(
            self._chosen,
            methods=(*methods, "OneColumn") if self._chosen.one_column else tuple(methods),
            columns=self.columns.ticked,
            with_previous_grade=self.previous.isChecked(),
            seed=self.seed.value(),
            keeps_earlier=self.keep.isChecked(),
        )

    def _check(self) -> None:
        self._set_building(False)
        order, said = self._order(), []
        try:
            check_order(self._study, order)
        except InputError as error:
            self.go.setEnabled(False)
            self.status.show_block(prose(error.message))
            return
        if suspects := [it for it in order.all_columns if it in self._suspects]:
            said.append(Text(guard.chosen_in_spite(suspects), "warning"))
        if (earlier := [*self._study.survey.baselines]) and not order.keeps_earlier:
            said.append(Text(tr("They take the place of {models}.", models=quoted(earlier, 4))))
        self.status.show_block(prose(*said))

    def _set_building(self, is_building: bool) -> None:
        self._form.setEnabled(not is_building)
        self.go.setEnabled(not is_building)
        self.bar.setVisible(is_building)

    def _build(self) -> None:
        study, order, suspects = self._study, self._order(), self._suspects

        def work(progress: Progress) -> tuple[Study, Evaluation]:
            built = build(study, order, suspects, stage(progress, 0, 0.95))
            return built, evaluate_study(built, stage(progress, 0.95, 1))

        def done(found: tuple[Study, Evaluation]) -> None:
            self.accept()
            self.built.emit(*found)

        def refused(error: InputError) -> None:
            self._set_building(False)
            self.status.show_block(prose(Text(error.message, "warning")))

        self._set_building(True)
        self.bar.setValue(0)
        self.status.show_block(prose(tr("Building…")))
        self._job.start(work, done, refused, failed=self._check)
