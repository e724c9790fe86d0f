"""The report's fields and choices, beside a preview of its very pages."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QFormLayout,
    QFrame,
    QLayout,
    QLineEdit,
    QPlainTextEdit,
    QProgressBar,
    QScrollArea,
    QSizePolicy,
    QTabWidget,
    QWidget,
)

from inspection_app.core.study.records import ReportFields
from inspection_app.gui.dialogs.base import Dialog
from inspection_app.gui.dialogs.firm import FirmEditor
from inspection_app.gui.dialogs.page_preview import DOTS_PER_INCH, PagePreview
from inspection_app.gui.messages import ask_save_path
from inspection_app.gui.state.jobs import Job
from inspection_app.gui.state.preferences import Preferences
from inspection_app.gui.state.state import State
from inspection_app.gui.theme import GAP
from inspection_app.gui.widgets.controls import Checklist, Choice, DateBox
from inspection_app.gui.widgets.layout import button, column, label, row
from inspection_app.language import shortened, tr, trn
from inspection_app.progress import Progress, stage
from inspection_app.reports.sections import OPTIONAL_SECTIONS, SECTIONS, build, default_title
from inspection_app.reports.sections.subject import MOST_IN_FULL

# In a narrower dialog the preview is one of the tabs.
_SIDE_BY_SIDE = 820
# The other formats hold the data, and are always whole.
_PAGED = (".pdf", ".docx", ".html")


class ReportDialog(Dialog):
    # The file, and whether the report is the brief one.
    export = Signal(Path, bool)

    def __init__(self, parent: QWidget, state: State, preferences: Preferences) -> None:
        super().__init__(parent, tr("Export report"), min(1200, parent.width() - 20), 700)
        self._state, self._job, fields = state, Job(self), state.report
        self._pause = QTimer(self, singleShot=True, interval=600)
        self._pause.timeout.connect(self._preview)
        self._preferences = preferences
        self._formats = {
            ".pdf": tr("PDF, to sign"),
            ".docx": tr("Word document"),
            ".html": tr("Web page"),
            ".xlsx": tr("Excel workbook"),
            ".json": "JSON",
        }
        self._chosen: dict[str, Any] = {}
        self.format = self._choice("ending", {it: key for key, it in self._formats.items()}, ".pdf")
        self.length = self._choice("brief", {tr("Brief"): True, tr("Full"): False}, True)
        self.firm = FirmEditor(preferences)
        self.firm.changed.connect(self._changed)

        self.tabs, self.pages = QTabWidget(), PagePreview()
        self.tabs.setAccessibleName(tr("The report's fields"))
        self.tabs.addTab(_scrolling(self._details(fields)), tr("Details"))
        self.tabs.addTab(_scrolling(self._contents(fields)), tr("Contents"))
        self.tabs.addTab(_scrolling(column(self.firm, None)), tr("Firm"))
        self.status, self.bar = label(), QProgressBar(maximum=100, textVisible=False)
        self.status.setWordWrap(True)
        self.bar.setAccessibleName(tr("Updating the preview…"))
        self.bar.setFixedHeight(4)
        self._job.progressed.connect(self._advance)
        self.save = button(tr("Save…"), self._save, primary=True)
        self._sides = row(self.tabs, self.pages, weights=(2, 3))
        choices = row(
            label(tr("Length"), self.length),
            self.length,
            label(tr("Format"), self.format),
            self.format,
            column(self.status, self.bar),
            self.save,
            button(tr("Close"), self.reject),
            weights=(0, 0, 0, 0, 1),
        )
        self.fill(column(self._sides, choices, weights=(1,)))
        self._enable()
        self._preview()

    def _details(self, fields: ReportFields) -> QLayout:
        titles = {
            "title": tr("Title"),
            "number": tr("Report number"),
            "client": tr("Client"),
            "vendor": tr("Model's vendor"),
            "model_version": tr("Model's version"),
            "author": tr("Prepared by"),
            "checker": tr("Checked by"),
        }
        self.texts = {name: QLineEdit(getattr(fields, name)) for name in titles}
        self.texts["title"].setPlaceholderText(default_title())
        self.date = DateBox(fields.date)
        self.remarks = QPlainTextEdit(fields.remarks, tabChangesFocus=True)
        self.remarks.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.remarks.setMinimumHeight(44)
        answers = {tr("not confirmed"): "unknown", tr("yes"): "yes", tr("no"): "no"}
        self.unseen = self._choice("unseen", answers, fields.unseen)
        question = label(tr("Were the objects kept out of training?"), self.unseen)
        question.setWordWrap(True)
        survey = self._state.study.survey
        if fields.unseen == "unknown" and {*survey.models} == {*survey.baselines}:
            question.hide()  # of its own models the program knows the answer
            self.unseen.hide()

        form = QFormLayout()
        form.setVerticalSpacing(GAP // 2)
        for name, edit in self.texts.items():
            form.addRow(label(titles[name], edit), edit)
            edit.textEdited.connect(self._changed)
        form.addRow(label(tr("Date"), self.date), self.date)
        self.date.dateChanged.connect(self._changed)
        self.remarks.textChanged.connect(self._changed)
        remarks = label(tr("Remarks"), self.remarks)
        details = column(
            row(question, self.unseen, weights=(1,)), remarks, self.remarks, weights=(0, 0, 1)
        )
        details.insertLayout(0, form)
        return details

    def _contents(self, fields: ReportFields) -> QLayout:
        state = self._state
        assert state.evaluation is not None
        names = [model.name for model in state.evaluation.ranking]
        decided = state.study.decision.model if state.study.decision else None
        self._lead = decided if decided in names else state.choices.model
        best = [*dict.fromkeys([self._lead, *names])][:MOST_IN_FULL]
        self.models = _checklist([(it, it) for it in names], {*(fields.models or best), self._lead})
        sections = [(tr(SECTIONS[key][0]), key) for key in OPTIONAL_SECTIONS]
        self.sections = _checklist(sections, set(OPTIONAL_SECTIONS) - set(fields.omitted_sections))
        self.models.itemChanged.connect(self._changed)
        self.sections.itemChanged.connect(self._changed)
        return column(
            label(tr("Models"), self.models),
            self.models,
            label(tr("Appendices of the full report"), self.sections),
            self.sections,
            weights=(0, 1, 0, 2),
        )

    def _choice(self, name: str, options: dict[str, Any], current: Any) -> Choice:
        def choose(value: Any) -> None:
            self._chosen[name] = value
            self._changed()

        made, self._chosen[name] = Choice(choose), current
        made.offer([*options.items()], current)
        return made

    def fields(self) -> ReportFields:
        # Page one is about the model decided on, or else the one in view, if it is ticked.
        models = sorted(self.models.ticked, key=lambda name: name != self._lead)
        day, sections = self.date.day, self.sections.ticked
        texts: dict[str, Any] = {name: edit.text() for name, edit in self.texts.items()}
        return replace(
            self._state.report,
            **texts,
            # Today's date is not kept, or a later export would still bear it.
            date="" if day == date.today().isoformat() else day,
            remarks=self.remarks.toPlainText(),
            unseen=self._chosen["unseen"],
            models=tuple(models),
            omitted_sections=tuple(key for key in OPTIONAL_SECTIONS if key not in sections),
        )

    def done(self, result: int) -> None:
        if result:
            self._state.set_report(self.fields())
        self._pause.stop()
        super().done(result)

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_narrow, place = self.width() < _SIDE_BY_SIDE, self.tabs.indexOf(self.pages)
        if is_narrow and place < 0:
            self.tabs.addTab(self.pages, tr("Preview"))
        elif not is_narrow and place >= 0:
            self.tabs.removeTab(place)
            self._sides.addWidget(self.pages, 3)
            self.pages.show()
        super().resizeEvent(event)

    def _is_brief(self, ending: str = "") -> bool:
        return bool(self._chosen["brief"]) and (ending or self._chosen["ending"]) in _PAGED

    def _enable(self) -> None:
        self.length.setEnabled(self._chosen["ending"] in _PAGED)
        self.length.setCurrentIndex(not self._is_brief())
        self.sections.setEnabled(not self._is_brief())
        self.save.setEnabled(bool(self.models.ticked))

    def _changed(self) -> None:
        # At once, so that it is kept on Close, and after a crash.
        self._state.set_report(self.fields())
        self._enable()
        self._job.cancel()
        if self.save.isEnabled():
            self.status.setText(tr("Updating the preview…"))
            self._pause.start()
        else:
            self.status.setText(tr("Tick at least one model."))
            self._pause.stop()

    def _preview(self) -> None:
        evaluate, fields, brief = self._state.up_to_date(), self.fields(), self._is_brief()
        firm, dots = self._preferences.firm, DOTS_PER_INCH * self.devicePixelRatioF()

        def work(progress: Progress) -> list[bytes]:
            from inspection_app.reports.formats.pdf import page_pictures

            evaluation = evaluate(stage(progress, 0, 0))
            document = build(evaluation, fields, False, stage(progress, 0, 0.2), firm, brief)
            return page_pictures(document, dots, stage(progress, 0.2, 1))

        self.status.setText(tr("Updating the preview…"))
        self.bar.show()
        self._job.start(work, self._show_pages)

    def _advance(self, share: float) -> None:
        self.bar.setValue(int(100 * share))

    def _show_pages(self, pictures: list[bytes]) -> None:
        self.pages.show_pages(pictures)
        self.bar.hide()
        self.status.setText(trn("The PDF has {n} page.", "The PDF has {n} pages.", len(pictures)))

    def _save(self) -> None:
        ending = self._chosen["ending"]
        kinds = {ending: self._formats[ending], **self._formats}
        if path := ask_save_path(self, tr("Export report"), f"report{ending}", kinds):
            brief = self._is_brief() and self._is_brief(path.suffix.lower())
            self.accept()
            self.export.emit(path, brief)


def _scrolling(layout: QLayout) -> QScrollArea:
    area, inner = QScrollArea(widgetResizable=True), QWidget()
    layout.setContentsMargins(GAP, GAP, GAP, GAP)
    inner.setLayout(layout)
    area.setWidget(inner)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return area


def _checklist(options: Iterable[tuple[str, str]], ticked: set[str]) -> Checklist:
    made = Checklist([(shortened(name, 40), key) for name, key in options], ticked)
    made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    made.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
    return made
