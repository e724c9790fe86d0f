"""Proves an installation, by doing once each thing that needs a library or a file of its own."""

import pkgutil
import sys
import tempfile
import time
import traceback
from importlib import import_module
from pathlib import Path

import numpy as np
import shapely
from pyogrio import raw
from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QIcon

import inspection_app
from inspection_app import resources
from inspection_app.content.plan.crew_sheet import SheetOptions
from inspection_app.core.baselines.building import build
from inspection_app.core.baselines.order import CLASSIFIERS, Order
from inspection_app.core.plan.issuing import issue
from inspection_app.core.plan.outlook import outlook_of
from inspection_app.core.study.season import Draft
from inspection_app.core.written_numbers import as_number
from inspection_app.gui import icons
from inspection_app.gui.catalogue import PAGES, START
from inspection_app.gui.lists.list_view import ListView
from inspection_app.gui.shell.window import MainWindow
from inspection_app.gui.state.jobs import is_busy
from inspection_app.gui.state.preferences import Preferences
from inspection_app.language import LANGUAGES
from inspection_app.reading.photos.pictures import read_picture
from inspection_app.reading.reader import read_results
from inspection_app.reports.export import FORMATS
from inspection_app.reports.exports.crew_sheet import ENDINGS, write_crew_sheet
from inspection_app.storage.project import load_project, save_project

# For one step.
_MOST_SECONDS = 300


class _Failure(Exception):
    pass


def self_test(pdf: Path) -> int:
    failures: list[str] = []
    sys.excepthook = lambda *error: failures.append("".join(traceback.format_exception(*error)))
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        # Preferences of its own, so that the user's are neither used nor changed.
        window = MainWindow(Preferences(scratch / "preferences.ini"))
        try:
            _show_pages(window)
            _show_map_and_photographs(window, scratch)
            _write_reports(window, pdf, scratch)
            _write_crew_sheets(window, scratch)
            _build_baselines(window, scratch)
            _read_as_saved_abroad(scratch)
            _read_layers(scratch)
            _import_everything()
        except _Failure as failure:
            failures.append(str(failure))
        except Exception:
            failures.append(traceback.format_exc())
        window.close_now()
    print("\n".join(failures) or f"The self-test passed, and wrote {pdf}.", file=sys.stderr)
    return 1 if failures else 0


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise _Failure(otherwise)


def _settle(window: MainWindow) -> None:
    deadline = time.monotonic() + _MOST_SECONDS
    QCoreApplication.processEvents()
    while is_busy(window):
        _require(time.monotonic() < deadline, "The window stayed busy.")
        time.sleep(0.01)
        QCoreApplication.processEvents()


def _import_everything() -> None:
    for module in pkgutil.walk_packages(inspection_app.__path__, "inspection_app."):
        if not module.name.endswith("__main__"):
            import_module(module.name)


def _show_pages(window: MainWindow) -> None:
    window.show()
    window.opener.open([resources.EXAMPLE])
    _settle(window)
    _require(window.state.view, "The example did not open.")
    for language in reversed(LANGUAGES):
        window.prefer("language", language)
        _settle(window)
        for key in (key for key in PAGES if key != START):
            window.workspace.show_page(key)
            _settle(window)
            is_shown = window.workspace.pages[key].shown and window.grab()
            _require(is_shown, f"The page {key} was not shown in {language}.")
    for icon in (QIcon(str(resources.ICON)), *(icons.icon(page.icon) for page in PAGES.values())):
        _require(any(bytes(icon.pixmap(icons.SIZE).toImage().constBits())), "An icon is blank.")


def _show_map_and_photographs(window: MainWindow, scratch: Path) -> None:
    """Check that a map is drawn, and that a JPEG is written, found by its id, and shown."""
    drawn = read_picture(next(resources.ROOT.glob("*/SIM-*.png")), (200, 200))
    (scratch / "SIM-2000.jpg").write_bytes(drawn.as_jpeg())
    window.opener.link_photographs(scratch)
    _settle(window)
    window.workspace.show_page("objects")
    _settle(window)
    lists = window.workspace.pages["objects"].findChild(ListView)
    assert lists
    lists.search.setText("SIM-2000")
    for look in ("map", "photographs"):
        lists.show_as(look)
        _settle(window)
        _require(window.grab() and lists.map.plot.block, "The map was not drawn.")
    shown = lists.photos.gallery.pictures.get(1999)
    _require(shown and not shown[0].isNull(), "A JPEG was not shown.")


def _write_reports(window: MainWindow, pdf: Path, scratch: Path) -> None:
    for path in (pdf if it == ".pdf" else scratch / f"report{it}" for it in FORMATS):
        window.saver.export_report(path, brief=path.suffix == ".docx")
        _settle(window)
        _require(str(path) in window.statusBar().currentMessage(), f"{path.name} was not written.")
    if resources.IS_BUILT:
        import matplotlib
        from matplotlib.font_manager import fontManager

        own = Path(matplotlib.get_data_path())
        is_listed = all(Path(font.fname).is_relative_to(own) for font in fontManager.ttflist)
        _require(is_listed, "The first report searched the system for fonts.")


def _write_crew_sheets(window: MainWindow, scratch: Path) -> None:
    assert window.state.view
    study = issue(outlook_of(window.state.view.evaluation, Draft(budget=30)), "", "2000-01-01")
    for path in (scratch / f"crew{ending}" for ending in ENDINGS):
        write_crew_sheet(path, study, study.season.plans[-1], SheetOptions())
        _require(path.stat().st_size, f"{path.name} is empty.")


def _build_baselines(window: MainWindow, scratch: Path) -> None:
    """Check that each classifier learns, saves and loads. The forest is grown on all cores."""
    order = Order(methods=CLASSIFIERS, columns=("material", "year_built", "storeys", "ground"))
    save_project(build(window.state.study, order), scratch / "baselines.inspection")
    built = load_project(scratch / "baselines.inspection").survey.baselines.values()
    learned = {it.method for it in built if it.auc > 0.6}
    _require(learned == set(CLASSIFIERS), "A baseline model learned nothing.")


def _read_as_saved_abroad(scratch: Path) -> None:
    rows = [f"Житловий будинок {n};{n % 4 + 1};{n % 4 + 1}" for n in range(20)]
    path = scratch / "results.csv"
    path.write_text("\n".join(["object_id;true_grade;predicted_grade", *rows]), "cp1251")
    _require(read_results(path).sources[0].encoding == "cp1251", "An encoding was not recognised.")
    _require(as_number("1.234,5") == as_number("1,234.5") == 1234.5, "A number was misread.")


def _read_layers(scratch: Path) -> None:
    """Check that GDAL has each driver, and that PROJ finds its list of systems."""
    point = shapely.to_wkb(shapely.points([[500_000, 0]]))
    grades, headers = [np.array([3])] * 2, ["actual", "predicted"]
    drivers = {"gpkg": "GPKG", "shp": "ESRI Shapefile", "geojson": "GeoJSON", "kml": "LIBKML"}
    for ending, driver in drivers.items():
        path = scratch / f"layer.{ending}"
        raw.write(
            path, point, grades, headers, driver=driver, geometry_type="Point", crs="EPSG:32636"
        )
        places = read_results(path).models[0].stock.locations
        _require(places is not None and abs(places[0, 0] - 33) < 1e-6, f"{driver} lost a place.")
