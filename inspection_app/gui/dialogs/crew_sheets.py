"""What the crews' sheets show, and how they are split."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from inspection_app.content.blocks import Text
from inspection_app.content.plan.crew_sheet import SheetOptions, usual_columns
from inspection_app.gui.dialogs.base import Dialog
from inspection_app.gui.messages import ask_save_path
from inspection_app.gui.state.state import State
from inspection_app.gui.widgets.activity import save_in_background
from inspection_app.gui.widgets.controls import Checklist, Choice
from inspection_app.gui.widgets.layout import button, column, label, row
from inspection_app.gui.widgets.prose import ProseView
from inspection_app.language import shortened, tr
from inspection_app.progress import Progress


class CrewSheets(Dialog):
    def __init__(self, window: QWidget, state: State) -> None:
        super().__init__(window, tr("Crew sheets"), 560, 400)
        self._window, self._state, names = window, state, [*state.study.stock.columns]
        self._split_by: str | None = None
        self.split = Choice(self._split)
        self.split.offer([(tr("nothing: one sheet"), None), *((it, it) for it in names)], None)
        self.columns = Checklist([(shortened(it), it) for it in names], usual_columns(state.study))
        self.shows_model = QCheckBox(tr("Show the model's opinion and the audit"))
        self.only_unvisited = QCheckBox(tr("Leave out the objects already visited"))
        sway = tr("Both would sway the inspector, so a sheet normally shows neither.")
        self.fill(
            column(
                row(label(tr("Split by"), self.split), self.split, None),
                label(tr("Columns to show. The PDF has room for the first five."), self.columns),
                self.columns,
                self.only_unvisited,
                self.shows_model,
                ProseView(Text(sway, "note")),
                row(
                    None,
                    button(
                        tr("Workbook to fill in…"),
                        partial(self._save, ".xlsx", tr("Excel workbook")),
                        primary=True,
                    ),
                    button(tr("PDF to print…"), partial(self._save, ".pdf", "PDF")),
                    button(tr("Close"), self.reject),
                ),
            )
        )
        self.only_unvisited.setVisible(bool(state.study.season.seen))

    def _split(self, name: str | None) -> None:
        self._split_by = name

    def _save(self, ending: str, kind: str) -> None:
        study, inputs = self._state.study, self._state.inputs
        wishes = SheetOptions(
            split_by=self._split_by,
            columns=self.columns.ticked,
            shows_model=self.shows_model.isChecked(),
            only_unvisited=self.only_unvisited.isChecked(),
        )

        def write(progress: Progress) -> None:
            from inspection_app.reports.exports.crew_sheet import write_crew_sheet

            assert path is not None
            write_crew_sheet(path, study, study.season.plans[-1], wishes, inputs, progress)

        if path := ask_save_path(self, tr("Crew sheets"), f"crew{ending}", {ending: kind}):
            # It stays open, so that the workbook and the PDF can be split alike.
            save_in_background(self._window, path, write)
