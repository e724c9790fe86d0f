"""What the crews' sheets show, and how they are split."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QSpinBox, QWidget

from inspection_app.content.blocks import Text
from inspection_app.content.plan.crew_sheet import SheetOptions, placeless_sentence, usual_columns
from inspection_app.core.plan.crew import MOST_PARTS
from inspection_app.gui.dialogs.base import Dialog
from inspection_app.gui.messages import ask, ask_save_path
from inspection_app.gui.state.state import State
from inspection_app.gui.widgets.activity import save_in_background
from inspection_app.gui.widgets.controls import Checklist, Choice
from inspection_app.gui.widgets.layout import button, column, controls, label, row, tooltip
from inspection_app.gui.widgets.prose import ProseView
from inspection_app.language import quoted, shortened, tr


class CrewSheets(Dialog):
    def __init__(self, window: QWidget, state: State) -> None:
        super().__init__(window, tr("Crew sheets"), 560, 400)
        self._window, self._state, names = window, state, [*state.study.stock.columns]
        self._split_by: str | None = None
        self.split = Choice(self._split)
        self.split.offer([(tr("nothing: one sheet"), None), *((it, it) for it in names)], None)
        study = state.study
        objects, has_places = study.season.plans[-1].on_sheets, study.stock.ground is not None
        self.crews = QSpinBox(minimum=1, maximum=max(1, min(len(objects), MOST_PARTS)))
        self.crews.setToolTip(tooltip(tr("Each crew gets a compact area, and a file of its own.")))
        self.columns = Checklist([(shortened(it), it) for it in names], usual_columns(state.study))
        self.shows_model = QCheckBox(tr("Show the model's opinion and the audit"))
        self.only_unvisited = QCheckBox(tr("Leave out the objects already visited"))
        crews = [label(tr("Split among crews"), self.crews), self.crews] * has_places
        on_maps = [
            button(tr("GeoPackage for a phone…"), partial(self._save, {".gpkg": "GeoPackage"})),
            button(
                tr("KML or GPX to drive by…"), partial(self._save, {".kml": "KML", ".gpx": "GPX"})
            ),
        ]
        placeless = placeless_sentence(study, objects) if has_places else ""
        sway = tr("Both would sway the inspector, so a sheet normally shows neither.")
        self.fill(
            column(
                controls(*crews, label(tr("Split by"), self.split), self.split, None),
                label(tr("Columns to show. The PDF has room for the first five."), self.columns),
                self.columns,
                self.only_unvisited,
                self.shows_model,
                ProseView(Text(sway, "note"), Text(placeless, "warning")),
                *([controls(None, *on_maps)] if has_places else []),
                row(
                    None,
                    button(
                        tr("Workbook to fill in…"),
                        partial(self._save, {".xlsx": tr("Excel workbook")}),
                        primary=True,
                    ),
                    button(tr("PDF to print…"), partial(self._save, {".pdf": "PDF"})),
                    button(tr("Close"), self.reject),
                ),
            )
        )
        self.only_unvisited.setVisible(bool(state.study.season.seen))

    def _split(self, name: str | None) -> None:
        self._split_by = name

    def _save(self, kinds: dict[str, str]) -> None:
        from inspection_app.reports.exports.crew_sheet import paths_for_crews, write_for_each_crew

        study, inputs = self._state.study, self._state.inputs
        wishes = SheetOptions(
            split_by=self._split_by,
            crews=self.crews.value() if self.crews.value() > 1 else None,
            columns=self.columns.ticked,
            shows_model=self.shows_model.isChecked(),
            only_unvisited=self.only_unvisited.isChecked(),
        )
        path = ask_save_path(self, tr("Crew sheets"), f"crew{next(iter(kinds))}", kinds)
        if path is None:
            return
        paths = paths_for_crews(path, wishes.crews)
        write = partial(write_for_each_crew, path, study, study.season.plans[-1], wishes, inputs)
        named = path.with_name(f"{paths[0].name} … {paths[-1].name}") if wishes.crews else path
        # The dialog stays open, so that the workbook and the PDF can be split alike.
        save = partial(save_in_background, self._window, named, write)
        # They may be filled in already, and the system's dialog asked about another name.
        if there := [it.name for it in paths if it != path and it.exists()]:
            question = tr("These files exist already: {files}.", files=quoted(there, 5))
            ask(
                self,
                question,
                {tr("Choose another name…"): partial(self._save, kinds), tr("Replace them"): save},
            )
        else:
            save()
