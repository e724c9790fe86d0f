"""What a table would bring to the open project, shown before anything is changed."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from inspection_app.content.blocks import Prose, Text, prose
from inspection_app.content.changes.surveys import in_their_order
from inspection_app.content.field.closing import ends_unclosed
from inspection_app.content.settings import selected_names
from inspection_app.content.study.adding import (
    addition_text,
    conflicts_table,
    survey_question,
    voiding_warning,
)
from inspection_app.core.evaluation import Evaluation, evaluate_if_possible
from inspection_app.core.importing import models
from inspection_app.core.importing.add_table import TableAnswers, add_table, likely_answers
from inspection_app.core.importing.merging import Addition
from inspection_app.core.plan.closing import close_season
from inspection_app.core.plan.planning import with_next_seasons_draft
from inspection_app.core.study.fair_sample import sample_of
from inspection_app.core.study.study import Study
from inspection_app.errors import InputError
from inspection_app.gui.dialogs.base import Dialog
from inspection_app.gui.state.jobs import BRIEFLY, Job
from inspection_app.gui.widgets.controls import Choice
from inspection_app.gui.widgets.layout import button, card, column, label, row
from inspection_app.gui.widgets.prose import ProseView
from inspection_app.gui.widgets.table import TableView
from inspection_app.id_questions import IdAnswers, IdQuestion
from inspection_app.language import tr
from inspection_app.reading.options import ReadOptions
from inspection_app.reading.values.survey_order import in_order_of_time
from inspection_app.refusals import AreFieldResults


class AddTable(Dialog):
    # With the new study and its evaluation, if it has one.
    added = Signal(object, object)
    # After that, with the names of a model's new version and of its old one.
    versions_to_compare = Signal(str, str)
    opened_instead = Signal()
    brought_back_instead = Signal()
    # With the `ReadOptions` that name another column as the id.
    read_again = Signal(object)

    def __init__(
        self,
        parent: QWidget,
        study: Study,
        table: Study,
        model_in_view: str,
        survey: str | None,
        ids: IdAnswers,
    ) -> None:
        """Build the dialog, and compare the table with the study.

        With a `survey`, the table is proposed as one of that name, or of a likely one for "".
        """
        super().__init__(parent, tr("Add to the project"), 760, 200)
        table = models.apart_from_baselines(study, table)
        self._study, self._table = study, table
        self._file, self._job = table.survey.sources[0].name, Job(self)
        self._answers = replace(
            likely_answers(study, table, survey), ids=ids, model_in_view=model_in_view
        )
        self._addition: Addition | None = None
        self.summary, self.conflicts = ProseView(tr("Working…")), TableView(6)
        self._conflicts_card = card(self.conflicts)
        self.model, self.on_conflict, self.selected = (
            Choice(partial(self._choose, name)) for name in ("model", "on_conflict", "selected")
        )
        self.place, self.about_ids = Choice(self._choose_place), Choice(self._answer_about_ids)
        self.about_ids.setAccessibleName(tr("Your answer"))
        self.about_ids.setPlaceholderText(tr("choose…"))
        self.yes = button(tr("Yes, add it as a survey of its own"), self._as_survey, primary=True)
        self._bring_back = button(tr("Bring back field results"), self.reject, primary=True)
        self._bring_back.clicked.connect(self.brought_back_instead)
        self.name, self.first_name, self.version = (
            self._line(it) for it in ("name", "first_name", "version")
        )
        self.name.setText(self._answers.name)
        self.first_name.setText(self._answers.first_name)
        self.version.setText(Path(self._file).stem)
        self.rescored, self._rescored = Choice(self._say_what_scores), ""
        self.rescored.setPlaceholderText(tr("choose…"))
        self._form = QFormLayout()
        questions: dict[QWidget, str] = {
            self.place: tr("Add it"),
            self.name: tr("This survey's name"),
            self.first_name: tr("The name of the project's survey"),
            self.model: tr("Whose predictions are these?"),
            self.rescored: tr("What are these new scores?"),
            self.version: tr("The version's name"),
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
            row(self.yes, self._bring_back, self.about_ids, None),
            self._conflicts_card,
            None,
            row(instead, None, self.go, button(tr("Cancel"), self.reject)),
        )
        layout.insertLayout(3, self._form)
        self.fill(layout)
        self._conflicts_card.hide()
        self.yes.hide()
        self._bring_back.hide()
        if survey == "" and self._answers.place is not None:
            self._answers = replace(self._answers, place=self._likely_place())
        instead.setVisible(bool(table.survey.predictions and table.survey.inspected.any()))
        self._compare()

    def _choose(self, name: str, value: Any) -> None:
        self._change(**{name: value})

    def _change(self, **changes: Any) -> None:
        self._answers = replace(self._answers, **changes)
        self._compare()

    def _answer_about_ids(self, answer: IdAnswers) -> None:
        if answer.column:
            self.reject()
            self.read_again.emit(ReadOptions.about_ids(answer))
        else:
            self._change(ids=self._answers.ids.with_answer(answer))

    def _choose_place(self, place: int | None) -> None:
        self._rescored = ""
        self._change(place=place, model=None, version=None, on_conflict="unsettled")

    def _say_what_scores(self, answer: str) -> None:
        self._rescored = answer
        self._change(
            version=self.version.text().strip() if answer in ("version", "trained") else None,
            on_conflict={
                "newer": "next_survey",
                "trained": "next_survey",
                "version": "unsettled",
            }.get(answer, answer),
        )

    @property
    def _closes_season(self) -> bool:
        """Return whether newer scores end a season whose sample would otherwise never be a test."""
        season = self._study.season
        return self._answers.on_conflict == "next_survey" and bool(
            season.graded and sample_of(season)
        )

    def _as_survey(self) -> None:
        self._choose_place(self._likely_place())

    def _likely_place(self) -> int:
        """Return the new survey's place: the last, unless the names say that it is older."""
        answers = self._answers
        names = [it.name or answers.first_name for it in self._study.graded_surveys]
        in_time = in_order_of_time([*names, answers.name])
        return in_time.index(answers.name) if in_time else len(names)

    def _line(self, name: str) -> QLineEdit:
        box = QLineEdit(maxLength=200)
        box.textEdited.connect(lambda text: self._choose(name, " ".join(text.split())))
        return box

    def _compare(self) -> None:
        self.go.setEnabled(False)
        self.about_ids.hide()
        study, table, answers, closes = self._study, self._table, self._answers, self._closes_season

        def work() -> Addition:
            addition = add_table(close_season(study) if closes else study, table, answers)
            return replace(addition, study=_with_next_draft(addition.study, answers))

        self._job.start(lambda _: work(), self._show, self._refused, patience=BRIEFLY)

    def _show(self, addition: Addition) -> None:
        answers = self._answers = replace(self._answers, model=addition.model)
        self._addition = addition
        is_own_survey, study = answers.place is not None, self._study
        notes = [voiding_warning()] if answers.selected == "by-model" and not is_own_survey else []
        self.yes.setVisible(addition.regraded > 0 and not (is_own_survey or self._has_surveys))
        if is_own_survey or self._has_surveys:
            notes += in_their_order([it.name for it in addition.study.surveys if it.name])
        else:
            notes += survey_question(addition)
        if self._closes_season:
            notes += [Text(tr("They begin a new season, so the open one is closed first."))]
        notes += [Text(ends_unclosed(study, addition.study), "warning")]
        self.summary.show_block(prose(*addition_text(addition, self._file).paragraphs, *notes))
        self.conflicts.show_block(conflicts_table(addition))
        self._conflicts_card.setVisible(addition.conflicts > 0)
        known = self._models()
        self.model.offer(known, answers.model)
        self.on_conflict.offer(self._ways_out(), answers.on_conflict)
        self.selected.offer([(name, it) for it, name in selected_names().items()], answers.selected)
        self.place.offer(self._places(), answers.place)
        self.rescored.offer(self._kinds_of_scores(), self._rescored)
        is_rescored = bool(self._rescored) or (
            addition.rescores and not (is_own_survey or self._has_surveys)
        )
        is_asked = {
            self.place: self.place.count() > 1,
            self.name: is_own_survey,
            self.first_name: is_own_survey and not study.survey.name,
            self.rescored: is_rescored,
            self.version: answers.version is not None,
            self.model: len(known) > 1,
            self.on_conflict: addition.conflicts > 0
            and (self._rescored == "version" or not is_rescored),
            self.selected: addition.gained_grades > 0,
        }
        for part, is_shown in is_asked.items():
            self._form.setRowVisible(part, is_shown)
        is_unsettled = addition.conflicts > 0 and answers.on_conflict == "unsettled"
        self.go.setEnabled(not (addition.changes_nothing or is_unsettled))
        self.fit_height()

    @property
    def _has_surveys(self) -> bool:
        """Return whether the table holds several surveys, which go by their own names."""
        return len(self._table.surveys) > 1

    def _places(self) -> list[tuple[str, int | None]]:
        study, surveys = self._study, self._study.graded_surveys
        if self._has_surveys or not (
            self._table.survey.inspected.any() and (surveys[-1].all_grades >= 0).any()
        ):
            return []
        own = tr("to the survey {name}", name=study.survey.name)
        earlier = [tr("as a survey before {name}", name=it.name) for it in surveys]
        return [
            (own if study.survey.name else tr("to the project's survey"), None),
            (tr("as a later survey"), len(surveys)),
            *(
                (it if study.survey.name else tr("as an earlier survey"), at)
                for at, it in enumerate(earlier)
            ),
        ]

    def _models(self) -> list[tuple[str, str]]:
        survey, own = self._study.survey, self._table.survey.models
        known = [it for it in survey.models if it not in survey.baselines]
        if len(own) != 1 or self._has_surveys or models.names_its_models(self._table):
            return []
        names = (own[0], f"{own[0]} ({self._file})")
        fresh = [it for it in names if it not in known][:1]
        return [
            *((it, it) for it in known),
            *((tr("a new model: {name}", name=it), it) for it in fresh),
        ]

    def _ways_out(self) -> list[tuple[str, str]]:
        ways = [
            (tr("choose…"), "unsettled"),
            (tr("keep the project's values"), "keep"),
            (tr("take the table's values"), "replace"),
        ]
        if self._is_scores_alone and not self._rescored:  # its columns may have moved on
            ways.append((tr("these are newer, for the next season"), "next_survey"))
        return ways

    @property
    def _is_scores_alone(self) -> bool:
        return bool(self._table.survey.predictions) and not self._table.survey.inspected.any()

    def _kinds_of_scores(self) -> list[tuple[str, str]]:
        kinds = {
            "newer": tr("the same model, on newer data"),
            "version": tr("a new version, to be tested and compared"),
            "trained": tr("a new version that learned from our grades"),
            "replace": tr("a corrected file: take its values"),
            "keep": tr("keep the project's values"),
        }
        return [
            (name, it)
            for it, name in kinds.items()
            if self._is_scores_alone or it not in ("newer", "trained")
        ]

    def _refused(self, error: InputError) -> None:
        self._bring_back.setVisible(isinstance(error, AreFieldResults))
        if isinstance(error, IdQuestion):
            self.about_ids.offer([*error.answers.items()], None)
            self.about_ids.show()
        self.summary.show_block(Prose([*map(Text, error.message.splitlines())], "warning"))
        self.fit_height()

    def _go(self) -> None:
        def done(evaluation: Evaluation | None) -> None:
            self.accept()
            self.added.emit(study, evaluation)
            if self._rescored == "version":
                assert self._answers.version is not None
                old = next(it for it in addition_models if it in self._study.survey.models)
                self.versions_to_compare.emit(models.version_name(old, self._answers.version), old)

        assert self._addition is not None
        study = self._addition.study
        addition_models = [*filter(None, [self._answers.model]), *self._table.survey.models]
        self.go.setEnabled(False)
        self._job.start(partial(evaluate_if_possible, study), done, self._refused)

    def _open_instead(self) -> None:
        self.reject()
        self.opened_instead.emit()


def _with_next_draft(study: Study, answers: TableAnswers) -> Study:
    """Return the study with a plan for the whole stock begun, if scores follow a closed season."""
    if answers.on_conflict != "next_survey" or not study.survey.is_of_a_season:
        return study
    return with_next_seasons_draft(study)
