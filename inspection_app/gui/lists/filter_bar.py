"""The filters that are set on a list, each a button to change it and one to remove it."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtWidgets import QWidget

from inspection_app.gui import icons
from inspection_app.gui.widgets.layout import button, column, row, tooltip
from inspection_app.language import tr


class FilterBar(QWidget):
    def __init__(self, edit: Callable[[str], None], remove: Callable[[str], None]) -> None:
        """Build an empty bar. `edit` and `remove` are called with a column's name."""
        super().__init__()
        self._edit, self._remove = edit, remove
        self._lines = column()
        self._body = QWidget()
        self._lines.addWidget(self._body)
        self.setLayout(self._lines)
        self.hide()

    def show_filters(self, names: Mapping[str, str]) -> None:
        """Show buttons for each filter. `names` has each column, and its filter in words."""
        lines, room = [list[QWidget]()], 0
        for name, text in names.items():
            chip = self._chip(name, text)
            if lines[-1] and room + chip.sizeHint().width() > self.window().width() // 2:
                lines, room = [*lines, []], 0
            lines[-1].append(chip)
            room += chip.sizeHint().width()
        old, self._body = self._body, QWidget()
        self._body.setLayout(column(*(row(*line, None) for line in lines)))
        self._lines.replaceWidget(old, self._body)
        old.hide()
        old.deleteLater()
        self.setVisible(bool(names))

    def _chip(self, name: str, text: str) -> QWidget:
        chip, remove = QWidget(), button("", partial(self._remove, name))
        remove.setIcon(icons.icon("x"))
        remove.setAccessibleName(tr("Remove the filter on {column}", column=name))
        remove.setToolTip(tooltip(remove.accessibleName()))
        layout = row(button(text.replace("&", "&&"), partial(self._edit, name)), remove)
        layout.setSpacing(1)
        chip.setLayout(layout)
        return chip
