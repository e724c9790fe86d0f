"""The import step's score: its direction, its edges, and how it lies against the true grades."""

from dataclasses import replace

from PySide6.QtWidgets import QLineEdit, QWidget

from inspection_app.content.blocks import Text, prose
from inspection_app.content.study.score_chart import score_chart
from inspection_app.gui.dialogs.file_tab import Revise
from inspection_app.gui.widgets.controls import Choice
from inspection_app.gui.widgets.layout import column, controls, label
from inspection_app.gui.widgets.plot import Plot
from inspection_app.gui.widgets.prose import ProseView
from inspection_app.language import tr
from inspection_app.reading.options import DIRECTIONS
from inspection_app.reading.reader import Attempt
from inspection_app.reading.rows.scores import direction_name


class ScorePanel(QWidget):
    def __init__(self, revise: Revise) -> None:
        super().__init__()
        self._revise = revise
        self.direction = Choice(lambda way: revise(lambda it: replace(it, higher_is=way)))
        self.direction.setAccessibleName(tr("Model's score"))
        self.edges = QLineEdit(placeholderText=tr("the vendor's, as A/B/C"))
        self.edges.setMinimumWidth(self.fontMetrics().horizontalAdvance("0" * 22))
        self.edges.editingFinished.connect(self._take_edges)
        self.plot, self.note = Plot(120), ProseView()
        self.plot.setAccessibleName(tr("The score against the true grades"))
        choices = controls(self.direction, label(tr("Edges"), self.edges), self.edges, None)
        self.setLayout(column(choices, self.plot, self.note, weights=(0, 1, 0)))

    def follow(self, attempt: Attempt) -> None:
        options = attempt.options
        ways = [(direction_name(it), it) for it in DIRECTIONS]
        self.direction.offer(ways, options.higher_is or "worse")
        self.edges.setText(options.score_edges)
        self.plot.hide()
        self.note.show_block(prose())
        for file in attempt.parsed_rows:
            for output in file.outputs.values():
                if output.scores is not None and output.score_scale:
                    own = ~file.invalid_rows.mask & (file.model_of == 0)
                    chart = score_chart(output.scores[own], file.true[own], output.score_scale)
                    self.note.show_block(prose(Text(chart.undefined or chart.note, "note")))
                    if not chart.undefined:
                        self.plot.show()
                        self.plot.draw(chart)
                    return

    def _take_edges(self) -> None:
        if self.edges.isModified():
            self.edges.setModified(False)
            self._revise(lambda it: replace(it, score_edges=self.edges.text().strip()))
