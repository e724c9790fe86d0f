"""A list of objects, as it is shown, on its way to a workbook or a layer."""

from collections.abc import Callable, Sequence
from functools import partial

from inspection_app.content.lazy_table import LazyRows
from inspection_app.gui.messages import ask_save_path
from inspection_app.gui.state.state import State
from inspection_app.gui.widgets.activity import save_in_background
from inspection_app.gui.widgets.table import TableView
from inspection_app.gui.widgets.veil import when_up_to_date
from inspection_app.language import tr


def export_list(table: TableView, state: State, about: Callable[[], Sequence[str]]) -> None:
    """Save the list as it is shown to a workbook or a layer, once the page is up to date.

    `about` is called then, and says which objects these are.
    """

    def save() -> None:
        from inspection_app.reports.exports.objects_file import export_layer, export_objects

        rows = table.shown.rows
        if not isinstance(rows, LazyRows):
            return
        facts = {
            tr("File"): state.name,
            tr("Survey"): state.study.survey.name,
            tr("Search"): table.search.text().strip(),
        }
        lines = [*about(), *(f"{name}: {it}" for name, it in facts.items() if it)]
        if state.study.simulated:
            lines.append(tr("Simulated data"))
        layers = {".gpkg": "GeoPackage", ".geojson": "GeoJSON", ".kml": "KML"}
        kinds = {".xlsx": "Excel", **(layers if state.study.stock.ground else {})}
        if path := ask_save_path(table, tr("Export the list"), "objects.xlsx", kinds):
            write = partial(export_objects, path, rows, lines, state.inputs)
            if path.suffix.lower() in layers:
                write = partial(export_layer, path, state.study, rows, lines, state.inputs)
            save_in_background(table, path, write)

    when_up_to_date(table, lambda: table.when_arranged(save))
