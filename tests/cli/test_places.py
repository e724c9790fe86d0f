import base64
import io
import re
import sqlite3
import zipfile
from contextlib import closing
from xml.etree import ElementTree

import openpyxl
import pandas as pd
import pypdf
import pytest
import shapely
from PIL import Image
from pyogrio import list_layers, raw

from inspection_app.storage.project import load_project, save_project
from tests.pictures import picture, placed, town
from tests.seasons import issued
from tests.support import AWKWARD, scored


def layer(path):
    about, _, shapes, values = raw.read(path, "waypoints" if path.suffix == ".gpx" else None)
    assert about["crs"] == "EPSG:4326"
    frame = pd.DataFrame(dict(zip(about["fields"], values, strict=True)))
    points = shapely.from_wkb(shapes)
    return frame.assign(east=shapely.get_x(points), north=shapely.get_y(points))


def text_of(path):
    return " ".join(" ".join(it.extract_text() for it in pypdf.PdfReader(path).pages).split())


@pytest.fixture
def project(tmp_path):
    frame = town().assign(risk_score=0.5, Name="a name", fid="x")
    frame.loc[3, "latitude"] = None
    save_project(issued(placed(frame), audit=8), path := tmp_path / "p.inspection")
    return path


@pytest.mark.parametrize("ending", [".gpkg", ".kml", ".gpx", ".csv", ".xlsx"])
def test_every_format_has_the_crews_and_the_places_and_hides_the_rest(run, project, ending):
    status, _, errors = run(
        "sheet", project, "--crews", 4, "-o", path := project.with_suffix(ending)
    )
    assert status == 0
    if ending == ".xlsx":
        assert openpyxl.load_workbook(path).sheetnames == [f"Crew {it}" for it in "1234"]
        sheet = pd.concat(pd.read_excel(path, None, engine="openpyxl").values())
    else:
        sheet = pd.read_csv(path) if ending == ".csv" else layer(path)
    sheet = sheet.rename(columns=lambda it: it.removeprefix("ogr_")).set_index("object_id")
    study, true = load_project(project), town().set_index("object_id")
    lacks = {"N3"} if ending == ".gpx" else set()
    assert set(sheet.index) == set(study.stock.ids[study.plans[0].on_sheets]) - lacks
    assert sheet["crew"].astype(int).value_counts().sort_values().tolist() == [
        12 - len(lacks),
        12,
        12,
        12,
    ]
    assert not re.search("risk|audit|model|predicted", sheet.to_csv(), re.IGNORECASE)
    sheet = sheet.drop("N3", errors="ignore")
    columns = ["longitude", "latitude"] if ending in (".csv", ".xlsx") else ["east", "north"]
    assert sheet[columns].to_numpy(float) == pytest.approx(
        true.loc[sheet.index, ["longitude", "latitude"]].to_numpy(), abs=1e-9
    )
    assert ("1 object has no place" in errors and "“N3”" in errors) == ("east" in columns)


def test_places_that_came_in_a_layer_are_printed_too(run, tmp_path):
    frame = town()
    points = shapely.to_wkb(shapely.points(frame.pop("longitude"), frame.pop("latitude")))
    values = [
        frame[it].to_numpy(float if it == "true_grade" else None, na_value=float("nan"))
        for it in frame
    ]
    raw.write(
        source := tmp_path / "t.gpkg",
        points,
        values,
        [*frame],
        geometry_type="Point",
        crs="EPSG:4326",
    )
    run("plan", source, "--selected", "fairly", "-o", project := tmp_path / "p.inspection")
    for ending in (".pdf", ".csv"):
        assert run("sheet", project, "--crews", 2, "-o", project.with_suffix(ending))[0] == 0
    assert re.search(r"Crew 2 · 30 objects", text_of(project.with_suffix(".pdf")))
    assert "N21 50.001000 30.001000" in text_of(project.with_suffix(".pdf"))
    pd.read_csv(project.with_suffix(".csv")).assign(true_grade=2).to_csv(
        back := tmp_path / "b.csv", index=False
    )
    status, _, errors = run("record", project, back, "-o", tmp_path / "r.inspection")
    assert (status, "latitude" in errors, "crew" in errors) == (0, False, False)


def test_a_geopackage_is_filled_in_and_comes_back(run, project):
    run("sheet", project, "--crews", 2, "-o", path := project.with_suffix(".gpkg"))
    ((name, kind),) = list_layers(path)
    with closing(sqlite3.connect(path)) as phone, phone:
        for function in ("ST_IsEmpty", "ST_MinX", "ST_MaxX", "ST_MinY", "ST_MaxY"):  # for its index
            phone.create_function(function, 1, lambda _: 0)
        rows = [
            ("4", "2026-05-04", "cracked", "N0"),
            ("no access", None, None, "N1"),
            (2, None, None, "N3"),
        ]
        phone.executemany(
            f'UPDATE "{name}" SET true_grade = ?, date = ?, remark = ? WHERE object_id = ?', rows
        )
    back = project.with_stem("back")
    assert (run("record", project, path, "-o", back)[0], kind) == (
        0,
        "Point",
    )
    found = [
        (it.place, it.outcome, it.grade, it.date, it.inspector, it.remark)
        for it in load_project(back).season.visits
    ]
    assert sorted(found) == [
        (0, "graded", 4, "2026-05-04", "", "cracked"),
        (1, "no_access", None, "", "", ""),
        (3, "graded", 2, "", "", ""),
    ]


@pytest.mark.parametrize("ending", [".gpkg", ".kml", ".gpx"])
def test_users_text_stays_text_in_a_layer(run, tmp_path, ending):
    frame = town().assign(**{"description": "<b>x</b>\x01", "a b/<c>": "x", "1": 1, "Висота": 2})
    frame.loc[: len(AWKWARD) - 1, "object_id"] = AWKWARD
    save_project(issued(placed(frame), audit=0), project := tmp_path / "p.inspection")
    path = project.with_suffix(ending)
    assert run("sheet", project, "-o", path)[0] == 0
    found = layer(path)
    assert {*AWKWARD} <= {*found["name" if ending == ".gpx" else "object_id"]}
    if ending != ".gpkg":
        tags = {it.tag.rpartition("}")[2] for it in ElementTree.parse(path).iter()}
        assert not tags & {"b", "r", "script", "description" * (ending == ".kml")}


def test_crews_need_places_and_objects(run, project, tmp_path):
    for crews in (0, 49):
        status, _, errors = run("sheet", project, "--crews", crews, "-o", tmp_path / "c.csv")
        assert (status, "must be from 1 to 48" in errors) == (2, True)
    save_project(issued(), project)
    assert "--split-by" in run("sheet", project, "--crews", 2, "-o", tmp_path / "c.csv")[2]
    assert "no layer to write" in run("sheet", project, "-o", tmp_path / "c.gpkg")[2]
    assert not [*tmp_path.glob("c.*")]


@pytest.fixture
def photographed(tmp_path):
    """20 misses, of which B19 is the worst and has lost its photograph, and B0 never had one."""
    exif = Image.Exif()
    exif[0x010F] = "SecretCamera"
    cells = [
        picture(tmp_path / f"{at}.jpg", (6 * at, 0, 0), (1600, 1200), exif=exif).name
        for at in range(40)
    ]
    (tmp_path / "19.jpg").unlink()
    frame = scored([3] * 19 + [4] + [1] * 20, 0.6 + pd.RangeIndex(40) / 100, photo=["", *cells[1:]])
    frame.assign(lat=50 + frame.index / 1000, lon=30).to_csv(
        path := tmp_path / "t.csv", index=False
    )
    return path


@pytest.mark.parametrize("ending", [".pdf", ".docx", ".html"])
def test_the_full_report_has_a_map_and_the_twelve_worst_misses(run, photographed, ending):
    path = photographed.with_suffix(ending)
    assert run("report", photographed, "-o", path)[0] == 0
    if ending == ".pdf":
        pages = pypdf.PdfReader(path).pages
        jpegs, text = (
            [it.data for page in pages for it in page.images if it.name.endswith("jpg")],
            text_of(path),
        )
        assert "missed (20) rightly passed (20)" in text
    elif ending == ".docx":
        with zipfile.ZipFile(path) as archive:
            jpegs = [
                archive.read(it) for it in archive.namelist() if re.search(r"media.*jpe?g", it)
            ]
            text = re.sub("<[^>]*>", "", archive.read("word/document.xml").decode())
    else:
        text = path.read_text(encoding="utf-8")
        jpegs = [*map(base64.b64decode, re.findall(r'image/jpeg;base64,([^"]*)', text))]
    pictures = [Image.open(io.BytesIO(it)) for it in jpegs]
    assert sorted(round(it.getpixel((9, 9))[0] / 6) for it in pictures) == [*range(8, 19)]
    assert ({it.size for it in pictures}, any(b"SecretCamera" in it for it in jpegs)) == (
        {(640, 480)},
        False,
    )
    assert re.findall(r'(?<!alt=")▲ B(\d+)', text) == [str(it) for it in range(19, 7, -1)]
    for said in (
        "where M misses",
        "The file was not found.",
        "Shown: 12 of the 20 unfit objects",
        "1 has no photograph",
    ):
        assert said in text


def test_the_brief_and_the_workbook_have_no_pictures(run, photographed):
    run("report", photographed, "--brief", "-o", brief := photographed.with_suffix(".pdf"))
    pages = pypdf.PdfReader(brief).pages
    assert (len(pages) <= 4, any(it.images for it in pages)) == (True, False)
    run("report", photographed, "-o", book := photographed.with_suffix(".xlsx"))
    assert not {"Map", "Photographs of misses"} & {*openpyxl.load_workbook(book).sheetnames}
