"""A 4x4 matrix, typed or pasted, for when counts are all there is."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from inspection_app.content.blocks import Text, prose
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.errors import InputError
from inspection_app.gui.dialogs.base import Dialog
from inspection_app.gui.widgets.cell_editor import CellEditor
from inspection_app.gui.widgets.layout import button, column, label, row
from inspection_app.gui.widgets.prose import ProseView
from inspection_app.language import tr
from inspection_app.reading.counts import study_from_counts
from inspection_app.reading.formats.grid import parse_grid


class CountsDialog(Dialog):
    entered = Signal(object)

    def __init__(self, parent: QWidget, pasted: str = "") -> None:
        super().__init__(parent, tr("A 4×4 matrix of counts"), 640, 360)
        self.cells = CellEditor(tr("Model's grade"))
        self.name, self.message = QLineEdit(), ProseView()
        self.cells.set_texts([["0"] * 4] * 4)
        self.cells.pasted.connect(self._paste)
        lead = ProseView(
            tr(
                "Type the counts, or paste all sixteen into any cell. True grades go in rows: if "
                "your source has them in columns, swap the two."
            )
        )
        self.evaluate = button(tr("Evaluate"), self._evaluate, primary=True)
        self.evaluate.setDefault(True)
        swap = button(tr("Swap rows and columns"), self._swap)
        name = row(label(tr("Model name"), self.name), self.name)
        self.fill(
            column(
                lead,
                self.cells,
                name,
                self.message,
                None,
                row(swap, None, self.evaluate, button(tr("Cancel"), self.reject)),
            )
        )
        self.cells.boxes[0][0].selectAll()
        if pasted:
            self._paste(pasted)

    def start_from(self, model: ModelEvaluation) -> None:
        """Fill in the model's counts and name, so that typed counts can be corrected."""
        self.cells.set_texts(model.as_graded.confusion.astype(str).tolist())
        self.name.setText(model.name)

    def _paste(self, text: str) -> None:
        try:
            self.cells.set_texts(parse_grid(text))
        except InputError as error:
            self._warn(error)

    def _swap(self) -> None:
        self.cells.set_texts(list(zip(*self.cells.texts(), strict=True)))

    def _evaluate(self) -> None:
        try:
            study = study_from_counts(self.cells.texts(), self.name.text())
        except InputError as error:
            self._warn(error)
        else:
            self.accept()
            self.entered.emit(study)

    def _warn(self, error: InputError) -> None:
        self.message.show_block(prose(Text(error.message, "warning")))
