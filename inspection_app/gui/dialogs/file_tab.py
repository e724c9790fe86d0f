"""One file in the import step: its sheet, its encoding, and a preview with each column's role."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtWidgets import (
    QAbstractItemView,
    QCheckBox,
    QLineEdit,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from inspection_app.gui.theme import GAP
from inspection_app.gui.widgets.controls import Choice
from inspection_app.gui.widgets.layout import column, controls, label
from inspection_app.language import shortened, tr
from inspection_app.reading.column_roles import (
    EXTRA,
    ID,
    MODEL,
    PHOTO,
    PLACE,
    PREDICTED,
    ROLES,
    SCORE,
    SURVEY,
    TRUE,
    TRUTH_ROLES,
    X,
    Y,
    role_name,
)
from inspection_app.reading.options import (
    ENCODINGS,
    TRUE_IN_COLUMNS,
    TRUE_IN_ROWS,
    ReadOptions,
    within,
)
from inspection_app.reading.reader import Layout

_PREVIEW_ROWS = 30
# Room for a box's arrow and margins.
_ARROW = 44
# A role, for a column that joins those which have it already.
_WORST, _ID_PART, _YEAR = "worst", "id part", "year"
_SHARED = {_WORST: TRUE, _ID_PART: ID, _YEAR: SURVEY}
Revise = Callable[[Callable[[ReadOptions], ReadOptions]], None]


class FileTab(QWidget):
    def __init__(self, layout: Layout, revise: Revise, is_one_of_several: bool) -> None:
        super().__init__()
        self._layout, self._revise = layout, revise
        table = layout.table
        self.sheet, self.encoding = Choice(self._choose_sheet), Choice(self._choose_encoding)
        self.sheet.setPlaceholderText(tr("choose…"))
        self.sheet.offer(
            [(it, it) for it in table.sheets], None if table.rival_sheets else table.sheet
        )
        kind = tr("Layer") if table.is_layer else tr("Sheet")
        encodings = {**({table.encoding: table.encoding} if table.encoding else {}), **ENCODINGS}
        self.encoding.offer([(name, code) for code, name in encodings.items()], table.encoding)
        shown: list[QWidget] = [label(kind, self.sheet), self.sheet] if table.sheets else []
        shown += [label(tr("Encoding"), self.encoding), self.encoding] if table.encoding else []
        self.crs = QLineEdit(placeholderText="EPSG:5564")
        self.crs.setMaximumWidth(self.fontMetrics().horizontalAdvance("0" * 14))
        self.crs.editingFinished.connect(self._take_crs)
        self._crs_label = label(tr("System of coordinates"), self.crs)
        shown += [self._crs_label, self.crs]
        self.alone = QCheckBox(tr("A role chosen here is for this file only"))
        shown += [self.alone] if is_one_of_several and layout.purpose != "truth" else []
        self.axis = Choice(lambda axis: revise(lambda it: replace(it, matrix=axis)))
        self.axis.setPlaceholderText(tr("choose…"))
        is_matrix = layout.is_matrix
        shown += [label(tr("True grades are in"), self.axis), self.axis] if is_matrix else []

        # A matrix is shown as it stands: its columns have no roles.
        rows = (table.head if is_matrix else table.preview)[:_PREVIEW_ROWS]
        titles = [""] * max(map(len, rows)) if is_matrix else table.header
        self.preview = QTableWidget(len(rows) + 1, len(titles))
        self.preview.horizontalHeader().setHidden(is_matrix)
        self.preview.setRowHidden(0, is_matrix)
        self.preview.setAccessibleName(table.name)
        self.preview.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.preview.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.preview.setTabKeyNavigation(False)
        self.preview.setHorizontalHeaderLabels([shortened(name, 30) for name in titles])
        numbers = (str(table.first_row + at) for at in range(len(rows)))
        self.preview.setVerticalHeaderLabels([tr("Role"), *numbers])
        self.preview.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.preview.setRowHeight(0, self.sheet.sizeHint().height() + 4)
        for at, cells in enumerate(rows, 1):
            for place, cell in enumerate(cells[: len(titles)]):
                self.preview.setItem(at, place, QTableWidgetItem(shortened(cell, 30)))
        self.roles = {
            header: Choice(partial(self._choose_role, header)) for header in titles if header
        }
        for place, (header, choice) in enumerate(self.roles.items()):
            choice.setAccessibleName(f"{tr('Role')}: {header}")
            self.preview.setCellWidget(0, place, choice)

        box = column(controls(*shown, None), self.preview)
        box.setContentsMargins(GAP, GAP, GAP, GAP)
        self.setLayout(box)
        self.follow(layout)

    def shows(self, layout: Layout) -> bool:
        def looks(it: Layout) -> tuple[object, ...]:
            table = it.table
            return (
                table.name,
                table.sheet,
                table.rival_sheets,
                table.encoding,
                table.header,
                it.purpose,
            )

        return looks(layout) == looks(self._layout)

    def follow(self, layout: Layout) -> None:
        before, self._layout = self._layout.roles.by_header, layout
        axes = [(tr("rows"), TRUE_IN_ROWS), (tr("columns"), TRUE_IN_COLUMNS)]
        self.axis.offer(axes, layout.options.all.matrix)
        places, crs = layout.table.locations, layout.options.all.crs
        has_no_system = places is not None and bool(np.isnan(places).all())
        for part in (self._crs_label, self.crs):
            part.setVisible(bool(crs) or has_no_system or not {X, Y}.isdisjoint(layout.roles.place))
        self.crs.setText(crs or "")
        axis_of = {header: axis for axis, header in layout.roles.place.items()}
        axis_of |= dict.fromkeys(layout.roles.photos, PHOTO)
        possible = TRUTH_ROLES if layout.purpose == "truth" else ROLES
        options = [(role_name(role), role) for role in possible]
        options.insert(possible.index(TRUE) + 1, (tr("True grade: worst of several"), _WORST))
        options.insert(possible.index(ID) + 1, (tr("Object id: one of its parts"), _ID_PART))
        options.insert(-1, (tr("Survey: one year's grades"), _YEAR))
        shared = {role: it for it, role in _SHARED.items()}
        measure = self.fontMetrics().horizontalAdvance
        widest = max(measure(text) for text, _ in options)
        for place, (header, choice) in enumerate(self.roles.items()):
            role = axis_of.get(header) or layout.roles.by_header[header]
            is_part = header in layout.roles.given and len(layout.roles.headers(role)) > 1
            choice.offer(options, shared.get(role, role) if is_part else role)
            choice.view().setMinimumWidth(widest + _ARROW)
            width = max(measure(choice.currentText()), measure(shortened(header, 30))) + _ARROW
            # Left to itself, a box is as wide as its longest role, and covers its neighbour.
            choice.setFixedWidth(width - 1)
            self.preview.setColumnWidth(place, width)
        changed = [
            at for at, it in enumerate(self.roles) if before[it] != layout.roles.by_header[it]
        ]
        if changed and self.preview.rowCount() > 1:
            for place in (changed[-1], changed[0]):
                self.preview.scrollTo(self.preview.model().index(0, place))

    def _choose_role(self, header: str, chosen: str) -> None:
        own, roles = self._layout.options, self._layout.roles
        file = own.place if own.purpose == "truth" or self.alone.isChecked() else ""
        role = _SHARED.get(chosen, chosen)
        headers = [header] if role == chosen else [*roles.headers(role), header]
        # A role moves from the column that had it, unless several can hold it.
        moves = chosen not in (PREDICTED, PHOTO, EXTRA, *_SHARED) and (
            len(roles.probability_sets) < 2 or chosen in (ID, MODEL, TRUE, SURVEY, *PLACE)
        )

        def revised(options: ReadOptions) -> ReadOptions:
            kept = {}
            for key, it in options.columns.items():
                name = own.header_in(key)
                is_replaced = name == header or (moves and it == role and name in self.roles)
                # An answer for all the files stays for the others.
                if not is_replaced or (file and name == key and name == header):
                    kept[key] = it
            columns = kept | {within(file, it): role for it in headers}
            if SCORE not in columns.values():
                options = replace(options, higher_is=None, score_edges="")
            return replace(options, columns=columns)

        self._revise(revised)

    def _take_crs(self) -> None:
        if self.crs.isModified():
            self.crs.setModified(False)
            self._revise(lambda it: replace(it, crs=self.crs.text().strip() or None))

    def _choose_sheet(self, sheet: str) -> None:
        own = self._layout.table.sheets
        if self._layout.purpose == "truth":
            self._revise(lambda it: replace(it, truth_sheet=sheet))
        else:
            self._revise(
                lambda it: replace(
                    it, sheets=(sheet, *(name for name in it.sheets if name not in own))
                )
            )

    def _choose_encoding(self, encoding: str) -> None:
        if self._layout.purpose == "truth":
            self._revise(lambda it: replace(it, truth_encoding=encoding))
        else:
            self._revise(lambda it: replace(it, encoding=encoding))
