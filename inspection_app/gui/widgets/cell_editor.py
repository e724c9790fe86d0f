"""Four rows of four cells to type in, for costs or counts. A whole table can be pasted."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QGridLayout, QLineEdit, QWidget

from inspection_app.content.blocks import MISS_SIGN
from inspection_app.core.grades import GRADES, is_miss
from inspection_app.grade_names import grade_name
from inspection_app.gui import theme
from inspection_app.gui.widgets.layout import label
from inspection_app.language import tr


class CellEditor(QWidget):
    edited = Signal(int, int)
    pasted = Signal(str)

    def __init__(self, columns: str) -> None:
        super().__init__()
        grid, colours = QGridLayout(self), theme.palette()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(theme.TIGHT)
        centred = Qt.AlignmentFlag.AlignCenter
        for title, place in ((columns, (0, 1, 1, 4)), (tr("True grade"), (1, 0, 1, 1))):
            axis = label(title)
            axis.setStyleSheet(f"color: {colours.muted}")
            grid.addWidget(axis, *place, centred)
        self.boxes = [[self._box(true, given, columns) for given in GRADES] for true in GRADES]
        for grade in GRADES:
            grid.addWidget(label(grade_name(grade)), 1, grade + 1, centred)
            grid.addWidget(label(grade_name(grade)), grade + 2, 0, Qt.AlignmentFlag.AlignRight)
            grid.setColumnStretch(grade + 1, 1)
            for given in GRADES:
                grid.addWidget(self.boxes[grade][given], grade + 2, given + 1)
        key = label(f"{MISS_SIGN} {tr('Outlined: unfit passed as fit')}")
        key.setStyleSheet(f"color: {colours.danger}")
        grid.addWidget(key, 6, 1, 1, 4)

    def texts(self) -> list[list[str]]:
        return [[box.text() for box in row] for row in self.boxes]

    def set_texts(self, texts: Sequence[Sequence[str]]) -> None:
        for boxes, row in zip(self.boxes, texts, strict=True):
            for box, text in zip(boxes, row, strict=True):
                if box.text() != text:
                    box.setText(text)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        if event.matches(QKeySequence.StandardKey.Paste):
            text = QGuiApplication.clipboard().text()
            if "\n" in text.strip():
                self.pasted.emit(text)
                return True
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):  # as in a spreadsheet
            boxes = [box for row in self.boxes for box in row]
            at = next(at for at, box in enumerate(boxes) if box is watched)
            self.edited.emit(*divmod(at, len(GRADES)))
            if QApplication.activeModalWidget() in (None, self.window()):
                self.focusNextChild()
            return True
        return False

    def _make_room(self) -> None:
        for box in (box for row in self.boxes for box in row):
            box.setMinimumWidth(max(60, box.fontMetrics().horizontalAdvance(box.text()[:30]) + 14))

    def _box(self, true: int, given: int, columns: str) -> QLineEdit:
        box, colours = QLineEdit(alignment=Qt.AlignmentFlag.AlignRight), theme.palette()
        box.setAccessibleName(
            f"{tr('True grade')} {grade_name(true)}; {columns} {grade_name(given)}"
        )
        box.setMinimumWidth(60)
        box.textChanged.connect(self._make_room)
        if is_miss(true, given):
            box.setStyleSheet(
                f"background: {colours.danger_tint}; border: 1px solid {colours.danger}; "
                "padding: 2px"
            )
        box.editingFinished.connect(lambda: self.edited.emit(true, given))
        box.installEventFilter(self)
        return box
