"""One line that a step cannot do without, such as a reason or a name."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget

from inspection_app.content.blocks import Prose
from inspection_app.gui.dialogs.base import Dialog
from inspection_app.gui.widgets.layout import button, column, label, row
from inspection_app.gui.widgets.prose import ProseView
from inspection_app.language import tr


class ShortAnswer(Dialog):
    def __init__(
        self,
        parent: QWidget,
        step: str,
        said: Prose,
        question: str,
        then: Callable[[str], None],
        suggested: str = "",
    ) -> None:
        """Build the dialog. `step` is its title, and the button that takes the step."""
        super().__init__(parent.window(), step, 560, 100)
        self._then, self.answer = then, QLineEdit(suggested)
        words, self.go = ProseView(), button(step, self._go, primary=True)
        words.show_block(said)
        self.go.setDefault(True)
        self.answer.textChanged.connect(self._check)
        self.fill(
            column(
                words,
                row(label(question, self.answer), self.answer),
                row(None, self.go, button(tr("Cancel"), self.reject)),
            )
        )
        self._check()
        self.fit_height()

    def _check(self) -> None:
        self.go.setEnabled(bool(self.answer.text().strip()))

    def _go(self) -> None:
        self.accept()
        self._then(self.answer.text().strip())
