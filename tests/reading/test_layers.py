"""GIS layers as tables, and the places that they and columns of coordinates give."""

import json
import socket
import zipfile

import numpy as np
import pandas as pd
import pytest
import shapely
from pyogrio import raw

from inspection_app import evaluate, read_results
from inspection_app.core.decision.slices import groupable_columns
from inspection_app.storage.project import load_project
from tests.reading.helpers import refusal
from tests.support import CASES

CLEAN = pd.read_csv(CASES / "forms" / "clean.csv")
EAST, NORTH = 30 + np.arange(len(CLEAN)) / 100, 50 - np.arange(len(CLEAN)) / 100
DRIVERS = {"geojson": "GeoJSON", "gpkg": "GPKG", "kml": "LIBKML", "shp": "ESRI Shapefile"}
pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning:pyogrio")


def layer(path, frame=CLEAN, shapes=None, crs="EPSG:4326", **more):
    """Write a layer of small squares around EAST and NORTH, or else of `shapes`."""
    east, north = EAST[: len(frame)], NORTH[: len(frame)]
    if shapes is None:
        shapes = shapely.box(east - 1e-4, north - 1e-4, east + 1e-4, north + 1e-4)
    fields = [frame[it].to_numpy() for it in frame]
    how = {"driver": DRIVERS[path.suffix[1:]], "crs": crs, "geometry_type": shapes[0].geom_type}
    raw.write(path, shapely.to_wkb(shapes), fields, [*frame], **how, **more)
    return path


def zipped(path, name):
    with zipfile.ZipFile(path.with_name(name), "w") as archive:
        for part in path.parent.glob(f"{path.stem}.*"):
            archive.write(part, f"export/{part.name}")
    return path.with_name(name)


def values(results):
    return [
        (it.ids.tolist(), it.true.tolist(), it.predicted.tolist(), it.probabilities.tolist())
        for it in results.models
    ]


def places(results):
    return results.models[0].stock.locations[:, results.models[0].objects]


FIRST = CLEAN[CLEAN["model"] == CLEAN["model"][0]] if "model" in CLEAN else CLEAN


@pytest.mark.parametrize("ending", [*DRIVERS, "zip", "kmz", "dbf", "json"])
def test_a_layer_reads_as_its_table_does(ending, tmp_path):
    own = {"zip": "shp", "dbf": "shp", "kmz": "kml", "json": "geojson"}.get(ending, ending)
    path = layer(tmp_path / f"town.{own}", FIRST)
    path = zipped(path, f"all.{ending}") if ending in ("zip", "kmz") else path
    path = path.with_suffix(".dbf") if ending == "dbf" else path
    path = path.rename(tmp_path / "міст #1!.json") if ending == "json" else path
    results = read_results(path)
    assert values(results) == values(read_results(FIRST))
    assert places(results) == pytest.approx(np.array([EAST, NORTH])[:, : len(FIRST)])


def test_a_lone_dbf_is_a_table_and_a_lone_shp_names_what_it_lacks(tmp_path):
    path = layer(tmp_path / "town.shp", FIRST)
    alone = (tmp_path / "town.dbf").rename(tmp_path / "ALONE.DBF")
    assert values(read_results(alone)) == values(read_results(FIRST))
    assert "Put “town.dbf” beside it" in refusal(path)


def test_a_shapefiles_text_in_a_given_encoding(tmp_path):
    frame = pd.DataFrame({"id": ["міст"], "actual": ["аварійний"], "pred": [1]})
    path = layer(tmp_path / "town.shp", frame, encoding="cp1251")
    assert read_results(path).models[0].ids.tolist() == ["міст"]
    path.with_suffix(".cpg").unlink()
    assert read_results(path, encoding="cp1251").models[0].true.tolist() == [3]


def test_of_several_layers_the_one_with_results_is_read_or_else_asked_for(tmp_path):
    path = layer(tmp_path / "town.gpkg", pd.DataFrame({"street": ["High"]}), layer="roads")
    layer(path, FIRST, layer="spring")
    assert read_results(path).sources[0].sheet == "spring"
    layer(path, FIRST[:3], layer="autumn")
    assert "--sheet autumn" in refusal(path)
    assert len(read_results(path, sheet="Autumn").models[0]) == 3


def geojson(write, *properties, **more):
    features = [{"type": "Feature", "properties": it, "geometry": None} for it in properties]
    collection = {"type": "FeatureCollection", **more, "features": features}
    return write(json.dumps(collection), "town.geojson")


def test_beside_empty_cells_a_long_id_keeps_its_digits_and_true_is_no_grade(write):
    rows = [(2**60 + 1, 3, None), (None, 1, True)]
    path = geojson(write, *({"object_id": a, "actual": b, "pred": 1, "ok": c} for a, b, c in rows))
    model = read_results(path).models[0]
    assert model.ids.tolist() == [str(2**60 + 1), ""]
    assert model.extras["ok"].values.tolist() == ["", "True"]


# Zone 36 has its central meridian at 33° east, at an easting of 500,000 m; the equator is at 0.
def test_a_projected_layer_and_projected_columns_are_kept_in_degrees(tmp_path):
    frame = pd.DataFrame({"actual": [3], "pred": [1], "e": ["500 000"], "n": [0]})
    path = layer(tmp_path / "a.gpkg", frame, shapely.points([[500_000, 0]]), "EPSG:32636")
    columns = {"x": "e", "y": "n"}
    for results in (read_results(path), read_results(frame, columns=columns, crs="EPSG:32636")):
        assert places(results).ravel() == pytest.approx([33, 0], abs=1e-9)
    assert "--crs EPSG:N" in refusal(frame, columns=columns)
    assert "not a known system" in refusal(frame, columns=columns, crs="EPSG:1")
    assert "--column y=HEADER" in refusal(frame, columns={"x": "e"})


def test_a_bad_place_costs_no_row_and_coordinates_are_no_groups(run, write):
    path = write("id;actual;pred;Lat;Lon\na;3;1;50,5;30,25\nb;1;1;;\nc;4;4;95;30\nd;1;1;x;1\n")
    results = read_results(path)
    assert places(results)[:, 0].tolist() == [30.25, 50.5]
    assert np.isnan(places(results)[:, 1:]).all()
    assert [it.count for it in results.notices if it.code == "not_on_the_map"] == [3]
    assert results.sources[0].roles["Lat"] == "extra"

    assert groupable_columns(evaluate(results).models[0].measurement) == []
    by_latitude = json.loads(run("evaluate", path, "--json", "--by", "lat")[1])["models"][0]
    assert {it["column"] for it in by_latitude["slices"]} == {"Lat"}


@pytest.mark.parametrize("flag", ["--truth", "--attributes"])
def test_a_layer_gives_its_places_to_another_tables_objects(flag, run, write, tmp_path):
    told = layer(tmp_path / "told.gpkg", pd.DataFrame({"id": [*"abc"], "actual": [3, None, 4]}))
    table = write("id,actual,pred\nc,4,4\na,3,1\nb,,1\n")
    project = tmp_path / "p.inspection"
    assert run("plan", table, flag, told, "--rule", "inspect_all", "-o", project)[0] == 0
    stock = load_project(project).stock
    assert stock.ids.tolist() == [*"cab"]
    assert stock.locations[0] == pytest.approx(EAST[[2, 0, 1]])


def test_field_results_come_back_as_a_layer(run, write, tmp_path):
    project, found = tmp_path / "p.inspection", pd.DataFrame({"id": ["b"], "grade": [4]})
    run("plan", write("id,actual,pred\na,3,1\nb,,1\n"), "--rule", "inspect_all", "-o", project)
    said = run(
        "record", project, layer(tmp_path / "a.gpkg", found), "-o", tmp_path / "q.inspection"
    )
    assert "Found in emergency condition: b" in said[1].splitlines()


@pytest.mark.parametrize("ending", [*DRIVERS, "dbf", "kmz"])
def test_a_file_that_names_another_is_not_followed(ending, write):
    other = write("actual,pred\n3,1\n", "other.csv")
    text = f"<OGRVRTLayer name='other'><SrcDataSource>{other}</SrcDataSource></OGRVRTLayer>"
    path = write(f"<OGRVRTDataSource>{text}</OGRVRTDataSource>", f"town.{ending}")
    assert any(it in refusal(path) for it in ("is damaged", "only a part of a Shapefile"))


def test_a_link_to_a_system_of_coordinates_is_not_fetched(write, monkeypatch):
    monkeypatch.setenv("GDAL_HTTP_TIMEOUT", "1")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with socket.create_server(("127.0.0.1", 0)) as server:
        link = {"href": f"http://127.0.0.1:{server.getsockname()[1]}/crs", "type": "proj4"}
        path = geojson(write, {"actual": 3, "pred": 1}, crs={"type": "link", "properties": link})
        assert len(read_results(path).models[0]) == 1
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize("ending", DRIVERS)
def test_a_layer_that_is_cut_short_is_refused(ending, tmp_path):
    path = layer(tmp_path / f"town.{ending}", FIRST)
    cut = path.with_suffix(".dbf") if ending == "shp" else path
    cut.write_bytes(cut.read_bytes()[: cut.stat().st_size * 2 // 3])
    assert "is damaged" in refusal(path)


def test_a_geopackages_own_key_its_long_numbers_and_a_first_row_with_no_shape(tmp_path):
    fields = [np.array(it) for it in ([7, 3], [3, 1], [1, 1], [2**60 + 1, 0])]
    raw.write(
        path := tmp_path / "town.gpkg",
        np.array([shapely.to_wkb(shapely.Point(30.5, 50.5)), None]),
        fields,
        ["object_id", "actual", "pred", "cadastre"],
        field_mask=[None, None, None, np.array([False, True])],
        layer='the "old" town',
        crs="EPSG:4326",
        geometry_type="Point",
        FID="object_id",
    )
    results = read_results(path)
    assert results.models[0].ids.tolist() == ["3", "7"]
    assert results.models[0].extras["cadastre"].values.tolist() == ["", str(2**60 + 1)]
    assert places(results).ravel() == pytest.approx([np.nan, 30.5, np.nan, 50.5], nan_ok=True)
