"""The frame around the pages: the rail on the left and the bar on top."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QFrame, QListWidget

from inspection_app.gui.catalogue import PAGES, START
from inspection_app.gui.state import State
from inspection_app.gui.widgets.controls import Choice
from inspection_app.gui.widgets.layout import button, column, label, row, tooltip
from inspection_app.language import shortened, tr, trn


class Rail(QFrame):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.setObjectName("rail")
        self._state, self._keys = state, list(PAGES)
        self.pages = QListWidget()
        self.pages.setAccessibleName(tr("The pages"))
        self.pages.setObjectName("pages")
        self.pages.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for index, (name, question) in enumerate(PAGES.values()):
            self.pages.addItem(tr(name))
            self.pages.item(index).setToolTip(tooltip(tr(question)))
        self.pages.currentRowChanged.connect(lambda index: state.requested.emit(self._keys[index]))
        layout = column(self.pages)
        layout.setContentsMargins(8, 8, 8, 10)
        self.setLayout(layout)
        self.setFixedWidth(max(110, self.pages.sizeHintForColumn(0) + 20) + 20)
        state.opened.connect(self._enable)
        self._enable()

    def mark(self, key: str) -> None:
        with QSignalBlocker(self.pages):
            self.pages.setCurrentRow(self._keys.index(key))

    def _enable(self) -> None:
        usable = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        for index, key in enumerate(self._keys):
            is_open = key == START or self._state.evaluation is not None
            self.pages.item(index).setFlags(usable if is_open else Qt.ItemFlag.NoItemFlags)


class TopBar(QFrame):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.setObjectName("bar")
        self._state = state
        self.file = button("", lambda: state.requested.emit("command/sources"))
        self.file.setToolTip(tooltip(tr("What was read")))
        self.file.setAccessibleName(tr("What was read"))
        self.badge = label()
        self.badge.setObjectName("badge")
        self.badge.setMinimumWidth(1)
        self.model = Choice(lambda name: state.choose(model=name))
        self.model.setMaximumWidth(260)
        self.mode = Choice(state.set_matrix_mode)
        self._mode_label = label(tr("Matrices show"), self.mode)
        modes = [(tr("counts"), "counts"), (tr("row shares"), "shares"), (tr("cost"), "cost")]
        self.mode.offer(modes, state.matrix_mode)
        self.export = button(
            tr("Export report…"), lambda: state.requested.emit("command/report"), primary=True
        )
        layout = row(
            self.file,
            label(tr("Model"), self.model),
            self.model,
            self.badge,
            None,
            self._mode_label,
            self.mode,
            self.export,
        )
        layout.setContentsMargins(14, 6, 14, 6)
        self.setLayout(layout)
        state.changed.connect(self.follow)

    def offer_modes(self, has_matrices: bool) -> None:
        self._mode_label.setVisible(has_matrices)
        self.mode.setVisible(has_matrices)

    def follow(self) -> None:
        evaluation = self._state.evaluation
        self.setVisible(evaluation is not None)
        if evaluation is None:
            return
        results = evaluation.results
        more = f" +{len(results.sources) - 1}" * (len(results.sources) > 1)
        self.file.setText(f"{shortened(results.sources[0].name, 28)}{more}".replace("&", "&&"))
        self.model.offer(
            [(it.name, it.name) for it in evaluation.models], self._state.choices.model
        )
        left_out = sum(notice.count for notice in results.notices if notice.code == "rows_left_out")
        flags = [
            tr("Simulated data") if results.simulated else "",
            trn("{n} row left out", "{n} rows left out", left_out) if left_out else "",
            tr("Earlier answers reused")
            if any(it.code == "answers_reused" for it in results.notices)
            else "",
        ]
        self.badge.setText(" · ".join(filter(None, flags)))
        self.badge.setVisible(any(flags))
