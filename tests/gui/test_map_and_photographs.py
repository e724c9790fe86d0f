import json
import shutil

import numpy as np
import pytest
from pyogrio import raw
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from inspection_app.gui import theme
from inspection_app.gui.widgets.matrix import MatrixView
from inspection_app.storage.project import save_project
from tests.cli.test_places import layer, text_of
from tests.gui.test_season import bring_back, click_row, find, issue, keys
from tests.gui.user import CTRL, KEY, LEFT, cells
from tests.pictures import picture, placed, town
from tests.seasons import issued
from tests.support import scored


@pytest.fixture
def in_town(user, tmp_path):
    """T400 has two photographs, and T401, T0 and N0 one each."""
    for at, name in enumerate(("T400_1", "T400_2", "T401", "T0", "N0")):
        picture(tmp_path / "photos" / f"{name}.png", (0, 50 * at, 0))
    town().to_csv(tmp_path / "town.csv", index=False)
    user.open(tmp_path / "town.csv")
    user.state.change_settings(selected="fairly")
    user.go("objects")
    user.will_pick(tmp_path / "photos")
    user.page.table.hint.linkActivated.emit("command/photos")
    user.wait()
    return user


def pixel(user, view, east, north):
    point = user.state.study.stock.ground.flat(np.array([[east], [north]]))
    return view.plot.pixel_of(*point.ravel().tolist()).toPoint()


def draw_round(user, view, west, east, south, north):
    user.press("Draw an area")
    corners = (west, south), (east, south), (east, north), (west, north)
    user.drag(view.plot.viewport(), *(pixel(user, view, *it) for it in corners))


def green(viewer):
    return viewer.enlarged.picture.toImage().pixelColor(5, 5).green()


def test_from_the_red_cell_to_a_photograph_a_correction_and_an_area(in_town):
    user = in_town
    matrix = user.go("overview").findChild(MatrixView)
    user.click_cell(matrix, 2, 1)
    assert "2 of 600 objects" in user.reads()
    user.press("Photographs")
    user.key(user.page.table.photos.gallery, KEY.Key_Return)
    viewer, seen = user.dialog, []
    for _ in range(3):
        seen.append((user.reads().splitlines()[0], green(viewer)))
        user.key(viewer.enlarged, KEY.Key_Right)
    assert seen == [("▲ T400", 0), ("▲ T400", 50), ("▲ T401", 100)]

    user.press("Correct the grade…")
    user.key(viewer.focusWidget(), KEY.Key_2)
    user.type(viewer.form.author, "The engineer", enter=False)
    user.type(viewer.form.reason, "Only the render is cracked")
    assert user.reads().startswith("T401\nTrue grade: 2 satisfactory")
    (made,) = user.state.study.corrections
    assert (made.object_id, made.old, made.new, made.reason) == (
        "T401",
        3,
        2,
        "Only the render is cracked",
    )
    user.key(viewer.enlarged, KEY.Key_Up)
    assert green(viewer) == 0
    user.press("Close")
    assert "1 of 600 objects" in user.reads()

    user.press("Map")
    draw_round(user, user.page.table.map, 29.9995, 30.0045, 50.0255, 50.0275)
    user.press("Name this area…")
    assert "The area holds 10 objects" in user.reads()
    user.type(user.dialog.answer, "Riverside")
    user.page.table.map.note.linkActivated.emit("areas")
    user.wait()
    assert user.page.column.currentText() == "Drawn area"
    at = [*user.page.slices.shown.headers].index("Objects")
    assert {it[0]: it[at] for it in cells(user.page.slices)} == {
        "Riverside": "10",
        "elsewhere": "590",
    }
    user.shortcut(KEY.Key_Z)
    assert "Drawn area" not in user.state.study.stock.columns


def test_a_view_is_offered_only_where_there_is_data(user, write):
    user.open(write(town().drop(columns="latitude").to_csv(index=False)))
    user.go("objects")
    assert "For a map, add a layer" in user.reads()
    assert "For photographs, choose a folder" in user.reads()
    with pytest.raises(StopIteration):
        user.button("Map")


def test_pointing_names_an_object_and_a_click_opens_its_card(in_town):
    user, view = in_town, in_town.page.table.map
    user.press("Map")
    at = pixel(user, view, 30.001, 50.027)
    shown = view.plot.viewport().grab().toImage()
    assert shown.pixelColor(at) == theme.colour("danger")
    QTest.mouseMove(view.plot.viewport(), QPoint(1, 1))
    QTest.mouseMove(view.plot.viewport(), at)
    assert view.plot.readout.text() == "T401: missed"
    user.click(view.plot.viewport(), at)
    assert "T401: 3 unfit" in user.reads()
    assert len(user.dialog.photos.pictures) == 1


def test_the_map_keeps_true_proportions_as_it_is_panned_and_zoomed(in_town):
    user, view = in_town, in_town.page.table.map
    user.press("Map")
    home = before = pixel(user, view, 30.01, 50.02)
    user.drag(view.plot.viewport(), QPoint(20, 20), QPoint(40, 30), QPoint(70, 50))
    assert (pixel(user, view, 30.01, 50.02) - before - QPoint(50, 30)).manhattanLength() <= 1
    user.key(view.plot, KEY.Key_Plus)
    step = pixel(user, view, 30.02, 50.03) - pixel(user, view, 30.01, 50.02)
    metres = np.array([step.x(), -step.y()]) * view.plot.metres_per_pixel
    assert metres == pytest.approx((715, 1112), rel=0.02)
    user.key(view.plot, KEY.Key_Home)
    assert pixel(user, view, 30.01, 50.02) == home


def test_the_three_views_share_their_selection_and_filters(in_town):
    user, table = in_town, in_town.page.table
    user.press("Map")
    draw_round(user, table.map, 29.9995, 30.0015, 50.0255, 50.0275)
    assert "4 objects are selected." in user.reads()
    user.press("Table")
    assert ([row[0] for row in cells(table, 4)], table.grid.selected_rows) == (
        ["T380", "T381", "T400", "T401"],
        [range(4)],
    )
    click_row(user, table, 3, 1)
    user.sort(table, "True grade")
    assert [table.grid.object_in(it[0]) for it in table.grid.selected_rows] == ["T401"]
    user.press("Photographs")
    gallery = table.photos.gallery
    assert user.state.study.name_of(gallery.shelf.keys[gallery.current]) == "T401"
    user.type(table.search, "T40")
    assert "Objects with a photograph: 2 of 11." in user.reads()
    QTest.mouseClick(gallery.viewport(), LEFT, CTRL, gallery.box_of(0).center())
    assert sorted(user.state.study.stock.ids[table.selected]) == ["T400", "T401"]
    user.press("Map")
    assert "missed (2)\ncaught (1)\nrightly passed (8)" in user.reads()


def test_dragging_the_cutoff_and_the_budget_shows_on_the_map(in_town):
    user, page = in_town, in_town.go("curves")
    user.press("On the map")
    plot = page.histogram.plot
    QTest.mousePress(plot.viewport(), LEFT, pos=plot.pixel_of(0.02, 0.3).toPoint())
    user.wait()
    assert "missed (200)\nrightly passed (400)" in user.reads()
    QTest.mouseMove(plot.viewport(), plot.pixel_of(0.5, 0.3).toPoint())
    user.wait()
    assert "missed (2)\ncaught (198)" in user.reads()
    QTest.mouseRelease(plot.viewport(), LEFT)

    page = user.go("plan")
    user.press("Map")
    page.budget.setSliderDown(True)
    page.budget.setSliderPosition(25)
    user.wait()
    assert ("inspect (20)\ndefer (120)" in user.reads(), user.state.study.season.draft.budget) == (
        True,
        None,
    )
    page.budget.setSliderDown(False)
    user.wait()
    assert "Inspect 20 of 140 objects, and 5 more as an audit." in user.reads()


def test_outlines_are_linked_and_move_with_the_project(in_town, tmp_path):
    user, line = in_town, {"type": "LineString", "coordinates": [[30, 50], [30.01, 50.01]]}
    (tmp_path / "job").mkdir()
    (roads := tmp_path / "job/roads.geojson").write_text(
        json.dumps({"type": "Feature", "geometry": line})
    )
    user.press("Map")
    user.will_pick(roads)
    (menu := user.page.table.map.layers.menu()).aboutToShow.emit()
    menu.actions()[0].trigger()
    user.wait()
    user.will_pick(tmp_path / "job/p.inspection")
    user.shortcut(KEY.Key_S)
    (tmp_path / "job").rename(tmp_path / "moved")
    (tmp_path / "photos").rename(tmp_path / "pictures")
    user.open(tmp_path / "moved/p.inspection")
    table = user.go("objects").table
    user.press("Map")
    assert table.map.plot.block.outlines.shape == (2, 3)
    user.press("Photographs")
    assert {it[2] for it in table.photos.gallery.pictures.values()} == {"The file was not found."}
    assert "Photographs are not where the project last saw them." in user.reads()
    user.will_pick(tmp_path / "pictures")
    table.photos.note.linkActivated.emit("command/photos")
    user.wait()
    assert [it[2] for it in table.photos.gallery.pictures.values()] == [""] * 3


def test_the_grid_reads_only_what_is_in_sight_and_keeps_only_so_much(user, tmp_path):
    picture(tmp_path / "a.png")
    scored([3] * 2000, [0.9] * 2000, photo="a.png").to_csv(tmp_path / "t.csv", index=False)
    user.open(tmp_path / "t.csv")
    gallery = user.go("objects").table.photos.gallery
    user.press("Photographs")
    assert sorted(gallery.pictures) == [*gallery.in_sight] == [*range(len(gallery.in_sight))]
    for _ in range(20):
        user.key(gallery, KEY.Key_PageDown)
    user.key(gallery, KEY.Key_End)
    assert (len(gallery.pictures), 1999 in gallery.pictures, 0 in gallery.pictures) == (
        200,
        True,
        False,
    )


def test_photographs_from_a_visit_come_back_with_the_laptops_copy(user, tmp_path):
    office, laptop = (tmp_path / it / "p.inspection" for it in ("office", "laptop"))
    for path in (office, laptop):
        path.parent.mkdir()
        save_project(issued(placed()), path)
    user.open(laptop)
    find(user, "N0")
    keys(user, "4")
    user.will_pick(picture(tmp_path / "camera/1.png", (0, 77, 0)))
    user.press("Attach photographs…")
    user.press("Save the visit")
    assert "4 emergency" in user.reads()
    assert "1 photograph" in user.reads()
    user.press("Close")
    user.shortcut(KEY.Key_S)
    user.open(office)
    user.click(bring_back(user, laptop).go)
    for folder in ("laptop", "camera"):
        shutil.rmtree(tmp_path / folder)
    user.press("Photographs")
    user.key(user.page.table.photos.gallery, KEY.Key_Return)
    assert (green(user.dialog), "Grade found: 4 emergency" in user.reads()) == (77, True)


def test_each_crew_gets_a_geopackage_which_comes_back(in_town, tmp_path):
    user = in_town
    user.go("plan")
    issue(user)
    user.press("Crew sheets…")
    user.type(user.dialog.crews, "3", enter=False)
    for _ in "ab":
        user.will_pick(tmp_path / "crew.gpkg")
        user.press("GeoPackage for a phone…")
    assert "These files exist already: “crew 1.gpkg”" in user.dialog.text()
    user.press("Cancel")
    user.press("Close")
    paths = sorted(tmp_path.glob("*.gpkg"))
    assert [layer(it)["crew"].tolist() for it in paths] == [[it] * 20 for it in (1, 2, 3)]

    about, _, shapes, values = raw.read(paths[1])
    values[1][:] = "3"
    raw.write(
        paths[1],
        shapes,
        values,
        about["fields"],
        layer="Crew sheet",
        crs=about["crs"],
        geometry_type="Point",
    )
    user.click(bring_back(user, paths[1]).go)
    study = user.state.study
    assert {study.name_of(at): it for at, it in study.season.graded.items()} == dict.fromkeys(
        values[0], 3
    )
    user.will_pick(report := tmp_path / "season.pdf")
    user.press("Season's report…")
    user.press("Export…")
    assert "not visited (40)" in text_of(report)


@pytest.mark.parametrize("ending", [".gpkg", ".geojson", ".kml"])
def test_a_list_is_exported_as_a_layer(in_town, tmp_path, ending):
    user = in_town
    user.choose(user.page.filter, "Unfit passed as fit")
    user.will_pick(path := tmp_path / f"missed{ending}")
    user.press("Export the list…")
    found = layer(path)[["Object", "True grade", "Probability unfit (3–4)", "east", "north"]]
    assert found.to_numpy().tolist() == [
        [f"T40{at}", "3 unfit", pytest.approx(0.1), 30 + at / 1000, 50.027] for at in (0, 1)
    ]


def test_the_example_shows_both_views(on_example):
    user, table = on_example, on_example.go("objects").table
    user.press("Map")
    assert len(table.map.plot.block.places) == 2150
    user.press("Photographs")
    assert {it[2] for it in table.photos.gallery.pictures.values()} == {""}
