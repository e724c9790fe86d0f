"""The import step. It appears when something in a file is unclear, or on request."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QPushButton, QTabWidget, QWidget

from inspection_app.content.blocks import Prose, Text
from inspection_app.content.changes.surveys import in_their_order
from inspection_app.content.study.sources import invalid_rows_table, true_counts_table
from inspection_app.errors import InputError
from inspection_app.gui.dialogs.base import Dialog
from inspection_app.gui.dialogs.file_tab import FileTab
from inspection_app.gui.dialogs.grade_panel import GradePanel
from inspection_app.gui.dialogs.score_panel import ScorePanel
from inspection_app.gui.dialogs.survey_names import SurveyNames
from inspection_app.gui.messages import ask_open_paths, table_kinds
from inspection_app.gui.page import Scroller
from inspection_app.gui.state.jobs import Job
from inspection_app.gui.theme import GAP
from inspection_app.gui.widgets.controls import Choice
from inspection_app.gui.widgets.flow import Flow
from inspection_app.gui.widgets.layout import button, card, column, controls, label
from inspection_app.gui.widgets.prose import ProseView
from inspection_app.gui.widgets.table import TableView
from inspection_app.language import shortened, tr, trn
from inspection_app.reading.column_roles import SCORE, SURVEY
from inspection_app.reading.options import ReadOptions
from inspection_app.reading.question import MaybeSurveys, NoPredictions, NoTrueGrades, Undecided
from inspection_app.reading.questions.surveys import likely_surveys
from inspection_app.reading.reader import Attempt, begin, finish
from inspection_app.reading.remembered import Doubt
from inspection_app.reading.rows.labels import is_another_scale

_MOST_SENTENCES, _MOST_ANSWERS, _MOST_INVALID = 5, 6, 500
_SAME, _OTHER = -1, -2


class ImportStep(Dialog):
    # With the `Attempt` that has a study.
    settled = Signal(object)
    # With the `Attempt` whose files are to join the open project.
    sent_to_add = Signal(object)
    # With the signature of the earlier answers.
    forgotten = Signal(str)

    def __init__(
        self, parent: QWidget, attempt: Attempt, doubt: Doubt | None, *, can_add: bool
    ) -> None:
        super().__init__(parent, tr("How to read this file"), 1180, 700)
        self._attempt, self._request = attempt, attempt.request
        self._options = replace(attempt.options, skip_invalid=False)
        self._doubt, self._can_add, self._job = doubt, can_add, Job(self)
        self.question, self.tabs, self.rows = ProseView(), QTabWidget(), TableView(None)
        self.files: list[FileTab] = []
        self.scales, self.truth = GradePanel(self._revise), Choice(self._choose_truth)
        self.go = button(tr("Open"), self._go, primary=True)
        self.add = button(tr("Add it to the open project…"), self._send_to_add)
        self.surveys = button(tr("Surveys…"), self._name_surveys)
        self._answers: list[QPushButton] = []
        self._answer_grid, top = QGridLayout(), column(self.question)
        top.addLayout(self._answer_grid)
        has_truth = attempt.request.purpose == "results" and not attempt.layouts[0].is_matrix
        truth = [label(tr("True grades are in"), self.truth), self.truth] if has_truth else []
        self.score = ScorePanel(self._revise)
        self._score_card, self._rows_card = card(self.score), card(self.rows)
        self._lower = Flow(card(self.scales), self._score_card, self._rows_card)
        for part in (self.tabs, self.scales, self.rows):
            part.setMinimumHeight(11 * self.fontMetrics().height())
        body = Scroller()
        body.fill(column(top, self.tabs, self._lower, weights=(0, 2, 3)), margins=False)
        buttons = controls(
            *truth, self.surveys, None, self.add, self.go, button(tr("Cancel"), self.reject)
        )
        self.fill(column(body, buttons, weights=(1, 0)))
        self._show(attempt)

    def _send_to_add(self) -> None:
        self.reject()
        self.sent_to_add.emit(self._attempt)

    def _name_surveys(self) -> None:
        """Ask for the surveys' names and order, where files become surveys.

        A column's surveys only get an order.
        """
        attempt, request = self._attempt, self._attempt.request
        files = [it.table.name for it in attempt.layouts]
        if _has_survey_column(attempt):
            names = attempt.surveys
            dialog = SurveyNames(self, [(files[0], it) for it in names], can_rename=False)
            dialog.chosen.connect(
                lambda named: self._answer(ReadOptions(survey_order=tuple(it for _, it in named)))
            )
        else:
            likely = [*enumerate(request.surveys)] or likely_surveys(files)
            dialog = SurveyNames(self, [(files[at], name) for at, name in likely])
            dialog.chosen.connect(
                lambda named: self._read_surveys([(likely[at][0], name) for at, name in named])
            )
        dialog.open()

    def _read_surveys(self, named: Sequence[tuple[int, str]]) -> None:
        request = self._attempt.request
        files = [request.files[at] for at, _ in named]
        self._request = replace(request, files=files, surveys=[name for _, name in named])
        self._read(self._options, self._show)

    def _use_earlier(self, doubt: Doubt) -> None:
        self._doubt = None
        self._revise(lambda options: options.with_grades_of(doubt.earlier))

    def _forget_earlier(self, doubt: Doubt) -> None:
        self._doubt = None
        self.forgotten.emit(doubt.signature)
        self._show(self._attempt)

    def _answer(self, answer: ReadOptions) -> None:
        self._revise(lambda options: options.with_answer(answer))

    def _revise(self, change: Callable[[ReadOptions], ReadOptions]) -> None:
        before, self._options = self._options, change(self._options)
        if self._options.with_grades_of(before) != self._options:
            self._doubt = None
        self._read(self._options, self._show)

    def _read(self, options: ReadOptions, done: Callable[[Attempt], None]) -> None:
        request = self._request
        self.go.setEnabled(False)
        self.add.setEnabled(False)
        self.go.setText(tr("Working…"))
        self._job.start(
            lambda progress: finish(begin(request, options), progress), done, self._refused
        )

    def _refused(self, error: InputError) -> None:
        self.go.setText(tr("Open"))
        self.question.show_block(Prose([Text(error.message)], "warning"))

    def _go(self) -> None:
        if self._attempt.study:
            self._settle(self._attempt)
        else:
            self._read(replace(self._options, skip_invalid=True), self._settle)

    def _settle(self, attempt: Attempt) -> None:
        if attempt.study is None or isinstance(attempt.question, Undecided):
            self._show(attempt)
            self.go.setEnabled(False)
            return
        self.accept()
        self.settled.emit(attempt)

    def _show(self, attempt: Attempt) -> None:
        self._attempt = attempt
        self._show_question(attempt)
        self._show_files(attempt)
        self.scales.follow(attempt)
        invalid = sum(len(file.invalid_rows) for file in attempt.parsed_rows)
        skips = attempt.can_skip and invalid > 0
        is_open = isinstance(attempt.question, Undecided)
        self.go.setEnabled((attempt.study is not None or skips) and not is_open)
        self.go.setText(
            trn("Open without {n} invalid row", "Open without {n} invalid rows", invalid)
            if skips
            else tr("Open")
        )
        lacks_a_side = isinstance(attempt.question, NoTrueGrades | NoPredictions)
        self.add.setVisible(self._can_add and lacks_a_side)
        self.add.setEnabled(True)
        are_files = len(attempt.request.files) > 1 and attempt.request.truth is None
        self.surveys.setVisible(
            bool(attempt.surveys) or (are_files and not _has_survey_column(attempt))
        )
        # Until the columns are settled there is nothing to show there, and the preview needs room.
        self._lower.setVisible(bool(attempt.parsed_rows))
        has_score = any(it.roles.header(SCORE) for it in attempt.layouts)
        self._score_card.setVisible(has_score)
        # Numbers that wait for their scale are no invalid rows.
        awaits_scale = any(is_another_scale(it.labels) for it in attempt.parsed_rows) and not skips
        self._rows_card.setVisible(not awaits_scale if invalid else not has_score)
        self.score.follow(attempt)
        if not invalid and (counts := attempt.true_counts):
            self.rows.show_block(true_counts_table(counts))
            return
        several = len(attempt.parsed_rows) > 1
        rows = [
            (number, f"{file.table.name}: {name}" if several else name, value, cause)
            for file in attempt.parsed_rows
            for number, name, value, cause in file.invalid_rows.first(_MOST_INVALID)
        ]
        title = trn("{n} invalid row", "{n} invalid rows", invalid)
        self.rows.show_block(invalid_rows_table(title, rows, invalid))

    def _show_question(self, attempt: Attempt) -> None:
        sentences: list[str] = []
        answers: list[tuple[str, Callable[[], None]]] = []
        if doubt := self._doubt:
            sentences.append(doubt.sentence)
            answers.append((tr("Use my earlier grades"), partial(self._use_earlier, doubt)))
            answers.append((tr("Forget them"), partial(self._forget_earlier, doubt)))
        if isinstance(attempt.question, MaybeSurveys):
            answers.insert(0, (tr("Yes, they are surveys…"), self._name_surveys))
        if question := attempt.question:
            sentences += question.sentences
            answers += [(it.text, partial(self._answer, it.options)) for it in question.answers]
        if attempt.study and isinstance(attempt.question, NoTrueGrades):
            sentences.append(tr("Open it to test the model on a sample that you will inspect."))
        clear = [tr("Everything is clear. Check the roles and the grades, then open it.")]
        texts = [*map(Text, sentences[:_MOST_SENTENCES] or clear)]
        if attempt.surveys:
            texts += in_their_order(attempt.surveys)
        self.question.show_block(Prose(texts, "warning" if sentences else "good"))

        for old in self._answers:
            self._answer_grid.removeWidget(old)
            old.hide()
            old.deleteLater()
        self._answers = [
            button(shortened(text, 80).replace("&", "&&"), action)
            for text, action in answers[:_MOST_ANSWERS]
        ]
        # Leaving the rows out would drop just the objects that changed, so it must not lead.
        may_be_surveys = isinstance(attempt.question, MaybeSurveys)
        if may_be_surveys:
            self._answers[0].setObjectName("primary")
        self.go.setObjectName("" if may_be_surveys else "primary")
        self.go.style().polish(self.go)
        widest = max((it.sizeHint().width() + GAP for it in self._answers), default=1)
        across = max(1, min(_MOST_ANSWERS, (self.width() - 3 * GAP) // widest))
        for at, it in enumerate(self._answers):
            self._answer_grid.addWidget(it, *divmod(at, across))
        self._answer_grid.setColumnStretch(_MOST_ANSWERS, 1)

    def _show_files(self, attempt: Attempt) -> None:
        layouts = attempt.layouts
        if len(layouts) == len(self.files) and all(map(FileTab.shows, self.files, layouts)):
            for tab, layout in zip(self.files, layouts, strict=True):
                tab.follow(layout)
        else:
            current = self.tabs.currentIndex()
            self.tabs.clear()
            for tab in self.files:
                tab.deleteLater()
            self.files = [FileTab(it, self._revise, len(self._request.files) > 1) for it in layouts]
            for tab, layout in zip(self.files, layouts, strict=True):
                self.tabs.addTab(tab, shortened(layout.table.name, 40).replace("&", "&&"))
            self.tabs.setCurrentIndex(current)
        names = [(it.table.name, at) for at, it in enumerate(layouts) if len(layouts) > 1]
        options = [(tr("the same table"), _SAME), *names, (tr("another file…"), _OTHER)]
        self.truth.offer(options, _SAME if attempt.request.truth is None else len(layouts) - 1)

    def _choose_truth(self, index: int) -> None:
        request = self._attempt.request
        files = [*request.files, *([] if request.truth is None else [request.truth])]
        if index == _OTHER:
            chosen = ask_open_paths(
                self, tr("Open the inspected grades"), table_kinds(), many=False
            )
            self._request = replace(request, truth=chosen[0], surveys=()) if chosen else request
        elif index == _SAME:
            self._request = replace(request, truth=None)
        else:
            others = files[:index] + files[index + 1 :]
            self._request = replace(request, files=others, truth=files[index], surveys=())
        self._read(self._options, self._show)


def _has_survey_column(attempt: Attempt) -> bool:
    return not attempt.request.surveys and any(it.roles.header(SURVEY) for it in attempt.layouts)
