"""The import step. It appears when something in a file is unclear, or on request."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QTableWidget,
    QTableWidgetItem,
    QTabWidget,
    QWidget,
)

from inspection_app.content.blocks import Prose, Text
from inspection_app.content.study.sources import invalid_rows_table
from inspection_app.core.grades import GRADES
from inspection_app.errors import InputError
from inspection_app.grade_names import grade_name
from inspection_app.gui.dialogs.base import Dialog
from inspection_app.gui.dialogs.file_tab import FileTab
from inspection_app.gui.jobs import Job
from inspection_app.gui.messages import ask_open_paths, table_kinds
from inspection_app.gui.widgets.controls import Choice
from inspection_app.gui.widgets.layout import button, card, column, label, row
from inspection_app.gui.widgets.prose import ProseView
from inspection_app.gui.widgets.table import TableView
from inspection_app.language import shortened, tr, trn, whole
from inspection_app.reading.options import (
    EXTRA,
    PREDICTED,
    PROBABILITIES,
    ReadOptions,
)
from inspection_app.reading.question import NoTrueGrades, UnusableProbabilities
from inspection_app.reading.reader import Attempt, Request, begin, finish
from inspection_app.reading.remembered import Doubt

_MOST_LABELS, _MOST_INVALID = 100, 500
_SAME, _OTHER, _UNKNOWN = -1, -2, 0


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
        super().__init__(parent, tr("How to read this file"), 1180, 660)
        self._attempt, self._request = attempt, attempt.request
        self._options = replace(attempt.options, skip_invalid=False)
        self._job = Job(self)
        self.question, self.tabs, self.invalid = ProseView(), QTabWidget(), TableView(None)
        self.files: list[FileTab] = []
        self.grades: dict[str, Choice] = {}
        self.truth = Choice(self._choose_truth)
        self.labels = QTableWidget(0, 3)
        self.labels.setAccessibleName(tr("Each label's grade"))
        self.labels.setHorizontalHeaderLabels([tr("Label in the file"), tr("Times"), tr("Grade")])
        self.labels.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.labels.setTabKeyNavigation(False)
        self.labels.verticalHeader().hide()
        self.labels.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.go = button(tr("Open"), self._go, primary=True)
        self._doubt, self._can_add = doubt, can_add
        self.earlier = button(tr("Use my earlier grades"), self._use_earlier)
        self.forget = button(tr("Forget them"), self._forget_earlier)
        self.add = button(tr("Add it to the open project…"), self._send_to_add)
        self.grades_alone = button(tr("Read as grades alone"), self._drop_probabilities)
        truth = (
            []
            if attempt.request.purpose != "results"
            else [label(tr("True grades are in"), self.truth), self.truth]
        )
        lower = row(
            card(ProseView(Text(tr("Each label's grade"), "heading")), self.labels, weights=(0, 1)),
            card(self.invalid),
            weights=(2, 3),
        )
        self.fill(
            column(
                column(self.question, row(self.earlier, self.forget, None)),
                self.tabs,
                lower,
                row(
                    *truth,
                    None,
                    self.add,
                    self.grades_alone,
                    self.go,
                    button(tr("Cancel"), self.reject),
                ),
                weights=(0, 1, 1),
            )
        )
        self._show(attempt)

    def _send_to_add(self) -> None:
        self.reject()
        self.sent_to_add.emit(self._attempt)

    def _use_earlier(self) -> None:
        if doubt := self._doubt:
            self._doubt = None
            self._revise(lambda options: replace(options, grades=doubt.earlier.grades))

    def _forget_earlier(self) -> None:
        if doubt := self._doubt:
            self._doubt = None
            self.forgotten.emit(doubt.signature)
            self._show(self._attempt)

    def _probability_columns(self) -> list[str]:
        return [
            name
            for it in self._attempt.layouts
            if it.roles.header(PREDICTED)
            for name in it.roles.headers(*PROBABILITIES)
        ]

    def _drop_probabilities(self) -> None:
        unused = dict.fromkeys(self._probability_columns(), EXTRA)
        self._revise(lambda options: replace(options, columns={**options.columns, **unused}))

    def _revise(self, change: Callable[[ReadOptions], ReadOptions]) -> None:
        self._options = change(self._options)
        self._read(self._options, self._show)

    def _read(self, options: ReadOptions, done: Callable[[Attempt], None]) -> None:
        request = self._request
        self.go.setEnabled(False)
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
        if attempt.study is None:
            self._show(attempt)
            self.go.setEnabled(False)
            return
        self.accept()
        self.settled.emit(attempt)

    def _show(self, attempt: Attempt) -> None:
        self._attempt = attempt
        invalid = sum(len(file.invalid_rows) for file in attempt.parsed_rows)
        sentences = [self._doubt.sentence] if self._doubt else []
        sentences += attempt.question.sentences if attempt.question else []
        self.earlier.setVisible(self._doubt is not None)
        self.forget.setVisible(self._doubt is not None)
        if sentences:
            self.question.show_block(Prose([*map(Text, sentences[:6])], "warning"))
        else:
            self.question.show_block(
                Prose(
                    [
                        Text(
                            tr("Everything is clear. Check the roles and the grades, then open it.")
                        )
                    ],
                    "good",
                )
            )
        skips = attempt.can_skip and invalid > 0
        self.go.setEnabled(attempt.study is not None or skips)
        self.go.setText(
            trn("Open without {n} invalid row", "Open without {n} invalid rows", invalid)
            if skips
            else tr("Open")
        )
        self.add.setVisible(self._can_add and isinstance(attempt.question, NoTrueGrades))
        self.grades_alone.setVisible(
            isinstance(attempt.question, UnusableProbabilities)
            and bool(self._probability_columns())
        )
        self._show_files(attempt)
        self._show_labels(attempt)
        several = len(attempt.parsed_rows) > 1
        rows = [
            (number, f"{file.table.name}: {name}" if several else name, value, cause)
            for file in attempt.parsed_rows
            for number, name, value, cause in file.invalid_rows.first(_MOST_INVALID)
        ]
        title = (
            trn("{n} invalid row", "{n} invalid rows", invalid)
            if attempt.parsed_rows
            else tr("The rows are checked once the columns are settled.")
        )
        self.invalid.show_block(invalid_rows_table(title, rows, invalid))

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
            self.files = [FileTab(layout, self._revise) for layout in layouts]
            for tab, layout in zip(self.files, layouts, strict=True):
                self.tabs.addTab(tab, shortened(layout.table.name, 40).replace("&", "&&"))
            self.tabs.setCurrentIndex(current)
        names = (
            [(layout.table.name, at) for at, layout in enumerate(layouts)]
            if len(layouts) > 1
            else []
        )
        joined = attempt.request.truth is not None
        options = [(tr("the same table"), _SAME), *names, (tr("another file…"), _OTHER)]
        self.truth.offer(options, len(layouts) - 1 if joined else _SAME)

    def _show_labels(self, attempt: Attempt) -> None:
        counts: Counter[str] = Counter()
        grades: dict[str, int | None] = {}
        for file in attempt.parsed_rows:
            counts.update(file.labels.counts)
            grades |= file.labels.mapping() | dict.fromkeys(file.labels.asked, _UNKNOWN)
        # The unknown ones are the point, so they are never the ones cut off.
        shown = sorted(sorted(counts, key=lambda it: grades[it] != _UNKNOWN)[:_MOST_LABELS])
        if shown != list(self.grades):
            self.labels.setRowCount(0)
            self.labels.setRowCount(len(shown))
            self.grades = {text: Choice(partial(self._choose_grade, text)) for text in shown}
            for at, (text, choice) in enumerate(self.grades.items()):
                choice.setPlaceholderText(tr("choose…"))
                choice.setAccessibleName(f"{tr('Grade')}: {text}")
                self.labels.setItem(at, 0, QTableWidgetItem(shortened(text)))
                self.labels.setCellWidget(at, 2, choice)
        options = [
            *((grade_name(grade), grade + 1) for grade in GRADES),
            (tr("not inspected"), None),
        ]
        for at, (text, choice) in enumerate(self.grades.items()):
            self.labels.setItem(at, 1, QTableWidgetItem(whole(counts[text])))
            choice.offer(options, grades[text])

    def _choose_grade(self, text: str, grade: int | None) -> None:
        self._revise(lambda options: replace(options, grades={**options.grades, text: grade}))

    def _choose_truth(self, index: int) -> None:
        request = self._attempt.request
        files = [*request.files, *([] if request.truth is None else [request.truth])]
        if index == _OTHER:
            chosen = ask_open_paths(
                self, tr("Open the inspected grades"), table_kinds(), many=False
            )
            self._request = Request(request.files, chosen[0]) if chosen else request
        elif index == _SAME:
            self._request = Request(request.files)
        else:
            self._request = Request(files[:index] + files[index + 1 :], files[index])
        self._read(self._options, self._show)
