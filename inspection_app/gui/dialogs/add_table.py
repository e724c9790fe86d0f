"""What a table would bring to the open project, shown before anything is changed."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QWidget

from inspection_app.content.blocks import Prose, Text, prose
from inspection_app.content.selected import selected_names
from inspection_app.content.study.adding import addition_text, conflicts_table, voiding_warning
from inspection_app.core.evaluation import Evaluation, evaluate_if_possible
from inspection_app.core.settings import Selected
from inspection_app.core.study import adding
from inspection_app.core.study.study import Study
from inspection_app.errors import InputError
from inspection_app.gui.dialogs.base import Dialog
from inspection_app.gui.jobs import BRIEFLY, Job
from inspection_app.gui.widgets.controls import Choice
from inspection_app.gui.widgets.layout import button, card, column, label, row
from inspection_app.gui.widgets.prose import ProseView
from inspection_app.gui.widgets.table import TableView
from inspection_app.language import tr
from inspection_app.reading import limits


@dataclass(frozen=True)
class _Wishes:
    # For a table of one model: whose predictions they are. None until the likeliest is known.
    model: str | None = None
    # No default: either way can throw away an unfit grade.
    on_conflict: Literal["unsettled", "keep", "replace", "next_survey"] = "unsettled"
    selected: Selected = "unknown"


class AddTable(Dialog):
    # With the new study and its evaluation, if it has one.
    added = Signal(object, object)
    opened_instead = Signal()

    def __init__(self, parent: QWidget, study: Study, table: Study, model_in_view: str) -> None:
        super().__init__(parent, tr("Add to the project"), 760, 200)
        table = adding.apart_from_baselines(study, table)
        self._study, self._table, self._model_in_view = study, table, model_in_view
        self._file, self._wishes, self._job = table.survey.sources[0].name, _Wishes(), Job(self)
        self._addition: adding.Addition | None = None
        self.summary, self.conflicts = ProseView(tr("Working…")), TableView(6)
        self._conflicts_card = card(self.conflicts)
        self.model, self.on_conflict, self.selected = (
            Choice(partial(self._choose, name)) for name in ("model", "on_conflict", "selected")
        )
        self._form = QFormLayout()
        questions = {
            self.model: tr("Whose predictions are these?"),
            self.on_conflict: tr("Where they conflict"),
            self.selected: tr("How were these objects chosen for inspection?"),
        }
        for choice, question in questions.items():
            self._form.addRow(label(question, choice), choice)
            self._form.setRowVisible(choice, False)
        self.go = button(tr("Add"), self._go, primary=True)
        self.go.setDefault(True)
        instead = button(tr("Open it by itself instead"), self._open_instead)
        layout = column(
            self.summary,
            self._conflicts_card,
            None,
            row(instead, None, self.go, button(tr("Cancel"), self.reject)),
        )
        layout.insertLayout(2, self._form)
        self.fill(layout)
        self._conflicts_card.hide()
        instead.setVisible(bool(table.survey.predictions and table.survey.inspected.any()))
        self._compare()

    def _choose(self, name: str, value: Any) -> None:
        self._wishes = replace(self._wishes, **{name: value})
        self._compare()

    def _compare(self) -> None:
        self.go.setEnabled(False)
        work = partial(_compared, self._study, self._table, self._wishes, self._model_in_view)
        self._job.start(lambda _: work(), self._show, self._refused, patience=BRIEFLY)

    def _show(self, found: tuple[_Wishes, adding.Addition]) -> None:
        wishes, addition = self._wishes, self._addition = found
        voids = [voiding_warning()] if wishes.selected == "by-model" else []
        self.summary.show_block(prose(*addition_text(addition, self._file).paragraphs, *voids))
        self.conflicts.show_block(conflicts_table(addition))
        self._conflicts_card.setVisible(addition.conflicts > 0)
        models = self._models()
        self.model.offer(models, wishes.model)
        self.on_conflict.offer(self._ways_out(), wishes.on_conflict)
        self.selected.offer([(name, it) for it, name in selected_names().items()], wishes.selected)
        self._form.setRowVisible(self.model, len(models) > 1)
        self._form.setRowVisible(
            self.on_conflict, addition.conflicts > 0 or wishes.on_conflict == "next_survey"
        )
        self._form.setRowVisible(self.selected, addition.gained_grades > 0)
        is_unsettled = addition.conflicts > 0 and wishes.on_conflict == "unsettled"
        self.go.setEnabled(not (addition.changes_nothing or is_unsettled))
        self.resize(self.width(), self.heightForWidth(self.width()))

    def _models(self) -> list[tuple[str, str]]:
        survey, own = self._study.survey, self._table.survey.models
        known = [it for it in survey.models if it not in survey.baselines]
        if len(own) != 1:
            return []
        names = (own[0], f"{own[0]} ({self._file})")
        same = [it for it in known if it == own[0] or not adding.names_its_models(self._table)]
        fresh = [it for it in names if it not in known][:1]
        return [
            *((it, it) for it in same),
            *((tr("a new model: {name}", name=it), it) for it in fresh),
        ]

    def _ways_out(self) -> list[tuple[str, str]]:
        ways = [
            (tr("choose…"), "unsettled"),
            (tr("keep the project's values"), "keep"),
            (tr("take the table's values"), "replace"),
        ]
        if self._table.survey.predictions and not self._table.survey.inspected.any():
            ways.append((tr("keep both: these are for the next survey"), "next_survey"))
        return ways

    def _refused(self, error: InputError) -> None:
        self.summary.show_block(Prose([Text(error.message)], "warning"))

    def _go(self) -> None:
        def done(evaluation: Evaluation | None) -> None:
            self.accept()
            self.added.emit(study, evaluation)

        assert self._addition is not None
        study = self._addition.study
        self.go.setEnabled(False)
        self._job.start(partial(evaluate_if_possible, study), done, self._refused)

    def _open_instead(self) -> None:
        self.reject()
        self.opened_instead.emit()


def _compared(
    study: Study, table: Study, wishes: _Wishes, model_in_view: str
) -> tuple[_Wishes, adding.Addition]:
    if len(table.survey.models) == 1:
        model = wishes.model or adding.likely_model(study, table, model_in_view)
        wishes, table = replace(wishes, model=model), adding.graded_by(model, table)
    if wishes.on_conflict == "next_survey":
        return wishes, adding.add_as_next_survey(study, table)
    replaces = wishes.on_conflict == "replace"
    addition = adding.add_table(study, table, replaces=replaces, selected=wishes.selected)
    limits.check_models(table.survey.sources[0].name, len(addition.study.survey.models))
    return wishes, addition
