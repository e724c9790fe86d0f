"""The report's fields and choices, beside a preview of its very pages."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Literal

from PySide6.QtCore import QDate, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import (
    QAbstractItemView,
    QDateEdit,
    QFormLayout,
    QLineEdit,
    QListView,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QProgressBar,
    QWidget,
)

from inspection_app.core.study.report_fields import ReportFields
from inspection_app.gui.dialogs.base import Dialog
from inspection_app.gui.jobs import Job
from inspection_app.gui.messages import ask_save_path
from inspection_app.gui.state import State
from inspection_app.gui.widgets.controls import Choice
from inspection_app.gui.widgets.layout import button, column, label, row
from inspection_app.language import shortened, tr, trn
from inspection_app.progress import Progress, stage
from inspection_app.reports.sections import OPTIONAL_SECTIONS, SECTIONS, build, default_title

_PAGE = QSize(662, 936)  # A4 at 80 dots to the inch
_KEY = Qt.ItemDataRole.UserRole


class ReportDialog(Dialog):
    export = Signal(Path)

    def __init__(self, parent: QWidget, state: State) -> None:
        super().__init__(parent, tr("Export report"), 1200, 700)
        assert state.evaluation is not None
        self._state, self._job, fields = state, Job(self), state.report
        self._pause = QTimer(self, singleShot=True, interval=600)
        self._pause.timeout.connect(self._preview)

        self.texts = {
            name: QLineEdit(getattr(fields, name))
            for name in ("title", "number", "client", "author")
        }
        self.texts["title"].setPlaceholderText(default_title())
        self.date = QDateEdit(
            QDate.fromString(fields.date or date.today().isoformat(), Qt.DateFormat.ISODate)
        )
        self.date.setDisplayFormat("yyyy-MM-dd")
        self.date.setCalendarPopup(True)
        self.remarks = QPlainTextEdit(fields.remarks, tabChangesFocus=True)
        self._unseen, self._ending = fields.unseen, ".pdf"
        self.unseen, self.format = Choice(self._choose_unseen), Choice(self._choose_format)
        self.unseen.offer(
            [(tr("not confirmed"), "unknown"), (tr("yes"), "yes"), (tr("no"), "no")], fields.unseen
        )
        self._formats = {
            ".pdf": tr("PDF, to sign"),
            ".html": tr("Web page"),
            ".xlsx": tr("Excel workbook"),
            ".json": "JSON",
        }
        self.format.offer([(name, ending) for ending, name in self._formats.items()], self._ending)
        names = [model.name for model in state.evaluation.ranking]
        decided = state.study.decision and state.study.decision.model
        self._lead = decided if decided in names else state.choices.model
        self.models = _checklist([(name, name) for name in names], {*fields.models, self._lead})
        sections = [(tr(SECTIONS[key][0]), key) for key in OPTIONAL_SECTIONS]
        self.sections = _checklist(sections, set(OPTIONAL_SECTIONS) - set(fields.omitted_sections))

        form = QFormLayout()
        titles = (
            tr("Title"),
            tr("Report number"),
            tr("Client"),
            tr("Engineer"),
            tr("Date"),
            tr("Remarks"),
        )
        for title, field in zip(
            titles, (*self.texts.values(), self.date, self.remarks), strict=True
        ):
            form.addRow(label(title, field), field)
        form.addRow(
            row(label(tr("Were the objects kept out of training?"), self.unseen), self.unseen, None)
        )
        for edit in self.texts.values():
            edit.textEdited.connect(self._changed)
        for signal in (
            self.date.dateChanged,
            self.remarks.textChanged,
            self.models.itemChanged,
            self.sections.itemChanged,
        ):
            signal.connect(self._changed)

        self.pages = QListWidget()
        self.pages.setAccessibleName(tr("Preview"))
        self.pages.setIconSize(_PAGE)
        self.pages.setViewMode(QListView.ViewMode.IconMode)
        self.pages.setSpacing(6)
        self.pages.setMovement(QListView.Movement.Static)
        self.pages.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.pages.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.pages.verticalScrollBar().setSingleStep(40)
        self.pages.setStyleSheet("QListWidget { background: #8a929a; color: black }")
        self.pages.setFixedWidth(_PAGE.width() + 46)
        self.status, self.bar = (
            label(),
            QProgressBar(maximum=100, textVisible=False),
        )
        self._job.progressed.connect(self._advance)
        self.save = button(tr("Save…"), self._save, primary=True)
        lists = row(
            column(label(tr("Models"), self.models), self.models),
            column(label(tr("Sections"), self.sections), self.sections),
        )
        left = column(
            lists,
            row(
                label(tr("Format"), self.format),
                self.format,
                None,
                self.save,
                button(tr("Close"), self.reject),
            ),
        )
        left.insertLayout(0, form)
        self.fill(
            row(
                left, column(self.pages, row(self.status, self.bar, weights=(1, 1))), weights=(1, 0)
            )
        )
        self._preview()

    def fields(self) -> ReportFields:
        # Page one is about the model decided on, or else the one in view, if it is ticked.
        models = sorted(_checked(self.models), key=lambda name: name != self._lead)
        day, sections = self.date.date().toString(Qt.DateFormat.ISODate), _checked(self.sections)
        return replace(
            self._state.report,
            title=self.texts["title"].text(),
            number=self.texts["number"].text(),
            client=self.texts["client"].text(),
            author=self.texts["author"].text(),
            # Today's date is not kept, or a later export would still bear it.
            date="" if day == date.today().isoformat() else day,
            remarks=self.remarks.toPlainText(),
            unseen=self._unseen,
            models=tuple(models),
            omitted_sections=tuple(key for key in OPTIONAL_SECTIONS if key not in sections),
        )

    def done(self, result: int) -> None:
        if result:
            self._state.set_report(self.fields())
        self._pause.stop()
        super().done(result)

    def _choose_unseen(self, answer: Literal["yes", "no", "unknown"]) -> None:
        self._unseen = answer
        self._changed()

    def _choose_format(self, ending: str) -> None:
        self._ending = ending

    def _changed(self) -> None:
        # At once, so that it is kept on Close, and after a crash.
        self._state.set_report(self.fields())
        has_model = bool(_checked(self.models))
        self.save.setEnabled(has_model)
        self._job.cancel()
        self.status.setText(
            tr("Updating the preview…") if has_model else tr("Tick at least one model.")
        )
        self._pause.start() if has_model else self._pause.stop()

    def _preview(self) -> None:
        evaluate, fields = self._state.up_to_date(), self.fields()
        dots = 80 * self.devicePixelRatioF()

        def work(progress: Progress) -> list[bytes]:
            from inspection_app.reports.pdf import page_pictures

            document = build(
                evaluate(stage(progress, 0, 0)), fields, False, stage(progress, 0, 0.2)
            )
            return page_pictures(document, dots, stage(progress, 0.2, 1))

        self.status.setText(tr("Updating the preview…"))
        self.bar.show()
        if not self.pages.count():
            self.pages.addItem(tr("Working…"))
        self._job.start(work, self._show_pages)

    def _advance(self, share: float) -> None:
        self.bar.setValue(int(100 * share))

    def _show_pages(self, pictures: list[bytes]) -> None:
        place = self.pages.verticalScrollBar().value()
        self.pages.clear()
        for picture in pictures:
            page = QPixmap()
            page.loadFromData(picture)
            self.pages.addItem(QListWidgetItem(QIcon(page), ""))
        self.pages.doItemsLayout()
        self.pages.verticalScrollBar().setValue(place)
        self.bar.hide()
        self.status.setText(trn("The PDF has {n} page.", "The PDF has {n} pages.", len(pictures)))

    def _save(self) -> None:
        kinds = {self._ending: self._formats[self._ending], **self._formats}
        if path := ask_save_path(self, tr("Export report"), f"report{self._ending}", kinds):
            self.accept()
            self.export.emit(path)


def _checklist(options: Iterable[tuple[str, str]], checked: set[str]) -> QListWidget:
    made = QListWidget()
    made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    for name, key in options:
        item = QListWidgetItem(shortened(name, 34), made)
        item.setData(_KEY, key)
        item.setCheckState(Qt.CheckState.Checked if key in checked else Qt.CheckState.Unchecked)
    return made


def _checked(checklist: QListWidget) -> list[str]:
    items = (checklist.item(index) for index in range(checklist.count()))
    return [item.data(_KEY) for item in items if item.checkState() == Qt.CheckState.Checked]
