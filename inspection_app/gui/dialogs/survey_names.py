"""The surveys' names and their order."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from inspection_app.content.blocks import Text, prose
from inspection_app.content.changes.surveys import order_warning
from inspection_app.gui import icons
from inspection_app.gui.dialogs.base import Dialog
from inspection_app.gui.page import Scroller
from inspection_app.gui.widgets.layout import button, column, label, row, tooltip
from inspection_app.gui.widgets.prose import ProseView
from inspection_app.language import shortened, tr


class SurveyNames(Dialog):
    # With each entry's place as it was given and its name, oldest first.
    chosen = Signal(object)

    def __init__(
        self,
        parent: QWidget,
        entries: Sequence[tuple[str, str]],
        *,
        can_move: bool = True,
        can_rename: bool = True,
    ) -> None:
        """Build a row for each entry: a file and its survey's name.

        Files that can move may share a survey.
        """
        super().__init__(parent, tr("Surveys"), 560, 140 + 36 * len(entries))
        self._files, self._order = [file for file, _ in entries], [*range(len(entries))]
        self._may_share, self.problem, grid = can_move, ProseView(), QGridLayout()
        self.names = [
            QLineEdit(name, readOnly=not can_rename, maxLength=200) for _, name in entries
        ]
        self._labels = [label() for _ in entries]
        for at, (box, file) in enumerate(zip(self.names, self._labels, strict=True)):
            grid.addWidget(file, at, 0)
            grid.addWidget(box, at, 1)
            box.textChanged.connect(self._check)
            if can_move and at:
                earlier = button(tr("Earlier"), partial(self._move_up, at))
                earlier.setIcon(icons.icon("arrow-up"))
                earlier.setToolTip(tooltip(tr("Put it before the one above")))
                grid.addWidget(earlier, at, 2)
        rows, body = Scroller(), column(None)
        body.insertLayout(0, grid)
        rows.fill(body)
        self.go = button(tr("OK"), self._go, primary=True)
        self.go.setDefault(True)
        order = tr("Oldest first: a wrong order reverses the changes.")
        shared = tr("To put files in one survey, name them alike.") if can_rename else ""
        lead = ProseView(f"{order} {shared}" if can_move else tr("The surveys, oldest first."))
        buttons = row(None, self.go, button(tr("Cancel"), self.reject))
        self.fill(column(lead, rows, self.problem, buttons, weights=(0, 1)))
        self._check()

    def _typed(self) -> list[str]:
        return [" ".join(box.text().split()) for box in self.names]

    def _move_up(self, at: int) -> None:
        order, (above, own) = self._order, self._typed()[at - 1 : at + 1]
        order[at - 1], order[at] = order[at], order[at - 1]
        self.names[at - 1].setText(own)
        self.names[at].setText(above)
        self._check()

    def _check(self) -> None:
        for file, box, place in zip(self._labels, self.names, self._order, strict=True):
            file.setText(shortened(self._files[place], 36))
            box.setAccessibleName(tr("Name of the survey in {file}", file=self._files[place]))
        names = self._typed()
        distinct = {name.casefold(): name for name in names}
        is_right = all(names) and (self._may_share or len(distinct) == len(names))
        unnamed = [Text(tr("Give each survey a name of its own."), "warning")]
        self.problem.show_block(
            prose(*(order_warning([*distinct.values()]) if is_right else unnamed))
        )
        self.go.setEnabled(is_right)

    def _go(self) -> None:
        self.accept()
        self.chosen.emit([*zip(self._order, self._typed(), strict=True)])
