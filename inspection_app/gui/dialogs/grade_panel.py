"""The import step's grades: a scale to choose, and each label's grade to correct."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import TypeVar

from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QLineEdit,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from inspection_app.content.blocks import Text, prose
from inspection_app.core.grades import GRADES
from inspection_app.errors import InputError
from inspection_app.grade_names import grade_name
from inspection_app.gui.dialogs.file_tab import Revise
from inspection_app.gui.widgets.controls import Choice
from inspection_app.gui.widgets.layout import column, controls, label, row
from inspection_app.gui.widgets.prose import ProseView
from inspection_app.language import shortened, tr, whole
from inspection_app.reading.options import WITHIN, ReadOptions, within
from inspection_app.reading.reader import Attempt
from inspection_app.reading.rows.labels import Labels, in_order
from inspection_app.reading.values.presets import PRESETS, edges_of, scale_title

T = TypeVar("T")
_MOST_LABELS = 100
_UNKNOWN, _INDEX = 0, "index"


class GradePanel(QWidget):
    def __init__(self, revise: Revise) -> None:
        super().__init__()
        self._revise = revise
        self._columns: list[Labels] = []
        # The column whose labels are shown, or "" for all.
        self._place = ""
        self.place, self.scale = Choice(self._choose_place), Choice(self._choose_scale)
        self.edges = [QLineEdit(maxLength=6) for _ in GRADES[1:]]
        self.edge_row, self.note = QWidget(), ProseView()
        parts: list[QWidget] = []
        for grade, box in enumerate(self.edges):
            box.setMaximumWidth(self.fontMetrics().horizontalAdvance("000000") + 12)
            box.editingFinished.connect(self._take_edges)
            parts += [label(grade_name(grade)), box]
            box.setAccessibleName(f"{grade_name(grade)} / {grade_name(grade + 1)}")
        self.edge_row.setLayout(row(*parts, label(grade_name(3)), None))
        self.grades: dict[str, Choice] = {}
        self.labels = QTableWidget(0, 3)
        self.labels.setAccessibleName(tr("Each label's grade"))
        self.labels.setHorizontalHeaderLabels([tr("Label in the file"), tr("Times"), tr("Grade")])
        self.labels.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.labels.setTabKeyNavigation(False)
        self.labels.verticalHeader().hide()
        self.labels.verticalHeader().setDefaultSectionSize(self.scale.sizeHint().height() + 2)
        self.labels.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        widest = max(self.fontMetrics().horizontalAdvance(grade_name(it)) for it in range(4))
        self.labels.setMinimumWidth(3 * (widest + 44))  # with a box's arrow and a scroll bar
        choices = controls(
            label(tr("Grades in"), self.place),
            self.place,
            label(tr("Scale"), self.scale),
            self.scale,
            None,
        )
        self.setLayout(column(choices, self.edge_row, self.note, self.labels, weights=(0, 0, 0, 1)))

    def follow(self, attempt: Attempt) -> None:
        self._columns = [it for file in attempt.parsed_rows for it in file.labels]
        places = [it.place for it in self._columns if it.place]
        asked = [it.place for it in self._columns if it.asked]
        if self._place not in places:
            self._place = ""
        # On to the next column that needs an answer, where they may be on different scales.
        if asked and self._place not in asked and (self._place or attempt.scales_may_differ):
            self._place = asked[0]
        self.setEnabled(bool(self._columns))
        self.place.offer(
            [(tr("all columns"), ""), *((shortened(it, 24), it) for it in places)], self._place
        )
        self._show()

    def _show(self) -> None:
        columns = [it for it in self._columns if self._place in ("", it.place)]
        names = {it.scale.name for it in columns}
        name = names.pop() if len(names) == 1 else ""
        edges = edges_of(name) if name else None
        self.scale.offer(
            [
                (tr("label by label"), ""),
                *((scale_title(it), it) for it in PRESETS),
                (tr("An index from 0 to 100"), _INDEX),
            ],
            _INDEX if edges else name,
        )
        self.edge_row.setVisible(bool(edges))
        for box, edge in zip(self.edges, edges or (), strict=False):
            box.setText(f"{edge:g}")
        convention = tr("A scale is a convention, not a standard: check it, and change any grade.")
        self._say(self._about_edges() if edges else convention if name else "")
        self._show_labels(columns)

    def _show_labels(self, columns: list[Labels]) -> None:
        counts: Counter[str] = Counter()
        grades: dict[str, int | None] = {}
        for it in columns:
            counts.update(it.counts)
            asked = {*it.asked}
            for text, index in it.grades.items():
                grade = _UNKNOWN if index is None or text in asked else index + 1 or None
                grades[text] = grade if grades.get(text, grade) == grade else _UNKNOWN
        # The unknown ones are the point, so they are never the ones cut off.
        shown = sorted(counts, key=lambda it: grades[it] != _UNKNOWN)[:_MOST_LABELS]
        shown.sort(key=in_order)
        if shown != list(self.grades):
            self.labels.setRowCount(0)
            self.labels.setRowCount(len(shown))
            self.grades = {text: Choice(partial(self._choose_grade, text)) for text in shown}
            for at, (text, choice) in enumerate(self.grades.items()):
                choice.setPlaceholderText(tr("choose…"))
                choice.setAccessibleName(f"{tr('Grade')}: {text}")
                self.labels.setItem(at, 0, QTableWidgetItem(shortened(text)))
                self.labels.setCellWidget(at, 2, choice)
        options = [*((grade_name(it), it + 1) for it in GRADES), (tr("not inspected"), None)]
        for at, (text, choice) in enumerate(self.grades.items()):
            self.labels.setItem(at, 1, QTableWidgetItem(whole(counts[text])))
            choice.offer(options, grades[text])

    def _say(self, text: str, *, is_warning: bool = False) -> None:
        self.note.show_block(prose(Text(text, "warning" if is_warning else "note")))

    def _about_edges(self) -> str:
        return tr(
            "Type the edges between the grades. A value on an edge goes with the higher values."
        )

    def _choose_place(self, place: str) -> None:
        self._place = place
        self._show()

    def _choose_scale(self, name: str) -> None:
        if name == _INDEX:
            self.edge_row.show()
            self._say(self._about_edges())
            self.edges[0].setFocus()
        else:
            self._set_scale(name)

    def _take_edges(self) -> None:
        texts = [it.text().strip() for it in self.edges]
        if all(texts) and any(it.isModified() for it in self.edges):
            try:
                edges_of("/".join(texts))
            except InputError:
                wrong = tr(
                    "The edges must be numbers above 0 and up to 100, in rising or falling order."
                )
                self._say(wrong, is_warning=True)
            else:
                self._set_scale("/".join(texts))

    def _set_scale(self, name: str) -> None:
        """Put the shown columns on this scale, in place of all that was said about them."""
        place = self._place

        def kept(answers: Mapping[str, T], prefix: str) -> dict[str, T]:
            return {
                key: it
                for key, it in answers.items()
                if place and not (key + WITHIN).startswith(prefix)
            }

        self._revise(
            lambda it: replace(
                it,
                grades=kept(it.grades, place + WITHIN),
                scales=kept(it.scales, place + WITHIN) | ({place: name} if name else {}),
            )
        )

    def _choose_grade(self, text: str, grade: int | None) -> None:
        def revised(options: ReadOptions) -> ReadOptions:
            # An answer for all columns has to reach those with answers of their own, too.
            own = [
                it.place
                for it in self._columns
                if not self._place
                and (it.place in options.scales or within(it.place, text) in options.grades)
            ]
            answers = {within(place, text): grade for place in (self._place, *own)}
            return options.with_answer(ReadOptions(grades=answers))

        self._revise(revised)
