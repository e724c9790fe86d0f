import io
import shutil
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from inspection_app.content.study.photographs import about_one, linking_text
from inspection_app.core.field.photographs import photographed
from inspection_app.core.field.visits import correct_tested, correct_visit, with_visits
from inspection_app.core.importing.add_table import TableAnswers, add_table
from inspection_app.core.study.visit import Visit
from inspection_app.errors import InputError
from inspection_app.reading.photos import paths, pictures
from inspection_app.reading.photos.folders import has_lost_photographs, with_folder
from inspection_app.reading.photos.pictures import (
    each_photograph,
    file_of,
    picture_of,
    read_picture,
)
from inspection_app.storage.links import Link, at_home, attach
from inspection_app.storage.project import load_project, save_project
from tests.pictures import picture
from tests.seasons import issued
from tests.support import scored, study_of, surveyed

ROOM = (40, 40)


def opened(folder, frame, name="results.csv", purpose="results", **options):
    folder.mkdir(exist_ok=True)
    frame.to_csv(folder / name, index=False)
    return study_of(folder / name, purpose, **options)


def of_ids(folder, *ids, **columns):
    return opened(folder, scored([3] * len(ids), [0.9] * len(ids), ids, **columns))


def files(study, place):
    return [file_of(study, it) for it in each_photograph(study, place)]


def test_a_column_of_pictures_is_found_however_it_is_written(tmp_path):
    a, b, c, d = (picture(tmp_path / "фото" / it) for it in ("a.jpg", "b, c.JPG", "c.png", "d.tif"))
    cells = ["фото/a.jpg", " фото\\b, c.JPG; фото/c.png", "", f"{d}\nфото/a.jpg"]
    study = of_ids(tmp_path, *"ABCD", Bild=cells, note="see a.jpg later")
    assert [files(study, at) for at in range(4)] == [[a], [b, c], [], [d, a]]
    assert (photographed(study).tolist(), study.stock.photo_columns) == ([1, 1, 0, 1], {"Bild"})


def test_rows_with_no_id_a_file_of_true_grades_and_a_later_table_keep_their_photographs(tmp_path):
    a, b, later = (picture(tmp_path / it) for it in ("a.jpg", "b.jpg", "2027/a.jpg"))
    frame = scored([3, 1], [0.9, 0.9], photo=["a.jpg", "b.jpg"])
    assert files(opened(tmp_path, frame.drop(columns="object_id")), 1) == [b]
    more = pd.DataFrame({"object_id": ["b0", "B0"], "photo": ["a.jpg", "gone.jpg"]})[1:]
    more = pd.concat([more.assign(photo="a.jpg"), more])
    addition = add_table(
        opened(tmp_path, frame), opened(later.parent, more, purpose="attributes"), TableAnswers()
    )
    assert (addition.conflicts, files(addition.study, 0)) == (0, [later, None, a])


@pytest.mark.parametrize(
    "cell",
    [
        "https://x/a.jpg",
        "file:///a.jpg",
        "//x/s/a.jpg",
        r"\\x\s\a.jpg",
        r"\\?\UNC\x\a.jpg",
        r"\??\UNC\x\a.jpg",
        r"/\x/a.jpg",
    ],
)
def test_a_cell_never_leads_off_this_machine(tmp_path, monkeypatch, cell):
    study, asked = of_ids(tmp_path, "A", "B", photo=[cell, cell.replace("a.j", "b.j")]), []
    monkeypatch.setattr(pictures, "is_there", asked.append)
    (own,) = each_photograph(study, 0)
    assert "another machine" in picture_of(study, own, ROOM).trouble
    assert (file_of(study, own), asked, has_lost_photographs(study)) == (None, [], False)
    assert Link(cell, cell).targets(tmp_path) == [str(tmp_path)]


@given(st.text("/\\?:ax.", max_size=9), st.integers(0, 9))
def test_no_part_of_a_path_becomes_a_share(start, shared):
    for path in paths.paths_in(start + "a.jpg"):
        assert not any(
            it.as_posix().startswith("//") for it in paths.candidates("/f", path, path[:shared])
        )


def test_a_picture_that_cannot_be_shown_says_why(tmp_path, monkeypatch):
    (tmp_path / "cut.jpg").write_bytes(
        picture(tmp_path / "a.jpg", size=(900, 900)).read_bytes()[:900]
    )
    for name in ("text.png", "a.heic", "a.exe"):
        (tmp_path / name).write_text("no picture")
    Image.new("1", (8000, 7000)).save(tmp_path / "huge.png")
    (tmp_path / "folder.jpg").mkdir()
    reasons = {
        "cut.jpg": "damaged",
        "text.png": "damaged",
        "a.heic": "save it as JPEG",
        "a.exe": "not the name of a picture",
        "huge.png": "50 million pixels",
        "none.jpg": "not found",
        "folder.jpg": "not found",
        "x" * 400 + ".jpg": "not found",
    }
    study = of_ids(tmp_path, *"ABCDEFGH", photo=[*reasons])
    for place, reason in enumerate(reasons.values()):
        shown = picture_of(study, each_photograph(study, place)[0], ROOM)
        assert (shown.pixels, reason in shown.trouble) == (b"", True), reason
    monkeypatch.setattr(pictures, "MOST_MEGABYTES", 0)
    assert "past the limit" in read_picture(tmp_path / "a.jpg", ROOM).trouble


def test_a_picture_is_upright_small_and_bare(tmp_path):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "A camera"})
    source = picture(tmp_path / "a.jpg", size=(800, 400), exif=exif, comment="A remark")
    shown = read_picture(source, ROOM)
    assert (shown.size, tuple(shown.pixels[:3])) == ((20, 40), pytest.approx((200, 30, 30), abs=3))
    assert not Image.open(io.BytesIO(shown.as_jpeg())).getexif()
    assert b"A remark" not in shown.as_jpeg()


def test_a_folder_is_matched_by_ids(tmp_path):
    names = ["B-17.jpg", "b-17_10.JPG", "B-17_2.jpg", "B-17 (3).png", "B-1/17.jpg", "B-1/x/a.jpg"]
    names += ["B_2.jpg", "B_2_north side.jpg", "007.jpg", "B-170.jpg", "2026/B-17.jpg", "B-1.txt"]
    for name in names:
        picture(tmp_path / "p" / name, format="JPEG")
    linking = with_folder(of_ids(tmp_path, "B-17", "B-1", "B", "B_2", "7", "17"), tmp_path / "p")
    found = [[it.path for it in each_photograph(linking.study, at)] for at in range(6)]
    assert found == [
        ["B-17.jpg", "B-17 (3).png", "B-17_2.jpg", "b-17_10.JPG"],
        ["B-1/17.jpg", "B-1/x/a.jpg"],
        [],
        ["B_2.jpg", "B_2_north side.jpg"],
        ["007.jpg"],
        [],
    ]
    assert linking_text(linking, tmp_path / "p") == (
        "Photographs found in p: 9. Objects that they show: 4. "
        "2 pictures are named after no object: “2026/B-17.jpg”, “B-170.jpg”."
    )


def test_links_last_when_the_folder_or_the_project_moves_and_one_answer_finds_the_rest(tmp_path):
    cells = [f"photos/{it}/1.jpg" for it in "ABC"]
    for it in (*cells[:2], "photos/1.jpg"):
        picture(tmp_path / "job" / it)
    save_project(of_ids(tmp_path / "job", *"ABC", photo=cells), tmp_path / "job/p.inspection")
    shutil.copytree(tmp_path / "job", tmp_path / "stick")
    shutil.copy(tmp_path / "job/p.inspection", tmp_path)
    assert files(load_project(tmp_path / "stick/p.inspection"), 1) == [
        tmp_path / "stick" / cells[1]
    ]
    assert files(load_project(tmp_path / "p.inspection"), 1) == [tmp_path / "job" / cells[1]]

    (tmp_path / "job/photos").rename(tmp_path / "pictures")
    study = load_project(tmp_path / "job/p.inspection")
    assert has_lost_photographs(study)
    study = with_folder(study, tmp_path / "pictures").study
    # C's own is missing, and is not taken to be the 1.jpg that lies beside the subfolders.
    assert [files(study, at) for at in (1, 2)] == [[tmp_path / "pictures/B/1.jpg"], [None]]
    assert not has_lost_photographs(study)


def test_the_deciding_photographs_come_first_and_say_so(tmp_path):
    frame = scored(
        [2, 2, 4, 1, 1], [0.9, 0.6, 0.8, 0.9, 0.2], "AAABB", photo=[f"{it}.jpg" for it in range(5)]
    )
    study = opened(tmp_path, frame, parts=True)
    assert [about_one(it) for it in each_photograph(study, 0, "M")] == [
        ["Decided the true grade", "Model: 2 satisfactory", "True grade: 4 emergency", "2.jpg"],
        [
            "Decided the model's grade",
            "Model: 2 satisfactory",
            "True grade: 2 satisfactory",
            "1.jpg",
        ],
        ["Model: 2 satisfactory", "True grade: 2 satisfactory", "0.jpg"],
    ]
    assert about_one(each_photograph(study, 1, "M")[0]) == [
        "Decided the model's grade",
        "Model: 3 unfit",
        "4.jpg",
    ]
    corrected = correct_tested(study, [(0, 3, "r")], "A")
    assert not any(it.decides_true for it in each_photograph(corrected, 0, "M"))


def test_the_fires_deciding_photographs_are_its_riskiest_of_the_worst_grade(bridges_path):
    path = bridges_path.parent / "fire/predictions.csv"
    frame, study = (
        pd.read_csv(path).eval("risk = p_unfit + p_emergency"),
        study_of(path, parts=True),
    )
    worst = (
        frame.sort_values(["predicted_grade", "risk"], ascending=False)
        .groupby("object_id")["photo"]
        .first()
    )
    firsts = [each_photograph(study, at, "predictions")[0] for at in range(study.stock.size)]
    assert [it.path for it in firsts] == worst[study.stock.ids].tolist()
    assert all(picture_of(study, it, ROOM).pixels for it in firsts)


def test_a_visits_photographs_go_with_the_project_until_the_visit_is_withdrawn(tmp_path, run):
    office, laptop = (tmp_path / it / "p.inspection" for it in ("office", "laptop"))
    for path in (office, laptop):
        path.parent.mkdir()
        save_project(issued(), path)
    taken = [picture(tmp_path / it / "IMG_1.JPG", (at, 0, 0)) for at, it in ((0, "a"), (99, "b"))]
    photos = attach([*taken, taken[0]], "../N0", laptop, lambda _: None)
    study = with_visits(
        at_home(load_project(laptop), laptop), [Visit(place=0, grade=4, photos=photos)]
    )
    save_project(study, laptop)
    merged = office.with_stem("merged")
    assert run("record", office, laptop, "-o", merged)[0] == 0
    shutil.rmtree(laptop.parent)
    study = load_project(merged)
    assert [it.read_bytes() for it in files(study, 0)] == [it.read_bytes() for it in taken]
    assert {it.parent for it in files(study, 0)} == {office.parent / "field photos"}

    study = correct_visit(study, Visit(place=0, grade=3), "r")
    assert len(files(study, 0)) == 2
    assert files(correct_visit(study, Visit(place=0, grade=None), "another bridge"), 0) == []


def test_a_copys_path_cannot_write_outside_the_folder_of_field_photographs(tmp_path):
    picture(tmp_path / "a" / "x.jpg")
    study = with_visits(issued(), [Visit(place=0, grade=4, photos=("../x.jpg", "x.jpg"))])
    (tmp_path / "b/c").mkdir(parents=True)
    save_project(
        replace(study, visit_folders=(str(tmp_path / "a"),)), tmp_path / "b/c/p.inspection"
    )
    assert [*Path(tmp_path / "b").rglob("*.jpg")] == []


def test_the_option_finds_photographs_and_a_column_of_them_is_no_group(tmp_path, run):
    picture(tmp_path / "elsewhere/a.jpg")
    of_ids(tmp_path, "A", "B", image=["D:\\survey\\a.jpg", "D:\\survey\\b.jpg"])
    options = "evaluate", tmp_path / "results.csv", "--json", "--column", "photo=image", "--photos"
    status, output, errors = run(*options, tmp_path / "elsewhere")
    assert (status, "The photographs were found in elsewhere." in errors) == (0, True)
    assert ('"image": "extra"' in output, "a.jpg" in output) == (True, False)
    assert run(*options, tmp_path / "none")[0::2] == (
        2,
        f"inspection-app: There is no folder {tmp_path / 'none'}.\n",
    )


def two_surveys(home):
    """Each has a folder of its own, with a picture of the same name."""
    tables = []
    for year in ("2020", "2024"):
        picture(home / year / "a.jpg")
        scored([3], [0.9], ["A"], photo="a.jpg").to_csv(path := home / year / "r.csv", index=False)
        tables.append(path)
    return surveyed(**dict(zip(("2020", "2024"), tables, strict=True)))


def test_a_survey_shows_its_own_photographs_and_no_later_ones(tmp_path):
    early, late = (tmp_path / it / "a.jpg" for it in ("2020", "2024"))
    save_project(two_surveys(tmp_path), project := tmp_path / "p.inspection", [])
    study = load_project(project)
    assert (files(study, 0), files(study.viewing(0), 0)) == ([late, early], [early])
    assert [about_one(it)[0] for it in each_photograph(study, 0)] == [
        "Survey: 2024",
        "Survey: 2020",
    ]
    oldest = picture(tmp_path / "2016" / "a.jpg")
    table = of_ids(oldest.parent, "A", photo="a.jpg")
    study = add_table(study, table, TableAnswers(place=0, name="2016")).study
    assert [files(study.viewing(at), 0)[0] for at in range(3)] == [oldest, early, late]


@pytest.mark.parametrize("chosen", ["", "2020", "2024"])
def test_two_surveys_folders_are_found_again_each_for_itself(tmp_path, chosen):
    study = two_surveys(tmp_path / "old")
    new = (tmp_path / "old").rename(tmp_path / "new")
    found = with_folder(study, new / chosen).study
    assert files(found, 0) == [new / "2024" / "a.jpg", new / "2020" / "a.jpg"]
    with pytest.raises(InputError, match="Several tables name the pictures"):
        with_folder(study, (new / "2020").rename(new / "other"))


def test_one_name_in_common_moves_no_sound_link(tmp_path):
    own = [picture(tmp_path / "job" / f"{it}.jpg") for it in "123"]
    study = of_ids(tmp_path / "job", *"ABC", photo=[it.name for it in own])
    study = with_folder(study, picture(tmp_path / "other" / "1.jpg").parent).study
    assert [files(study, at)[0] for at in range(3)] == own


def test_a_project_copied_into_another_job_keeps_its_own_pictures(tmp_path):
    own = picture(tmp_path / "job" / "1.jpg")
    save_project(
        of_ids(own.parent, "A", photo="1.jpg"), project := own.with_name("p.inspection"), []
    )
    (other := tmp_path / "other").mkdir()
    Image.new("RGB", (300, 7)).save(other / "1.jpg")
    assert files(load_project(Path(shutil.copy(project, other))), 0) == [own]
    whole = shutil.copytree(own.parent, tmp_path / "copy")
    assert files(load_project(whole / project.name), 0) == [whole / "1.jpg"]


def test_each_row_of_a_repeated_id_opens_on_its_own_picture(tmp_path):
    a, b = (picture(tmp_path / it) for it in ("a.jpg", "b.jpg"))
    study = opened(
        tmp_path, scored([3, 3], [0.9, 0.1], ["A", "A"], photo=["a.jpg", "b.jpg"]), parts=False
    )
    assert [files(study, at) for at in (0, 1)] == [[a, b], [b, a]]


def test_a_name_that_only_begins_like_an_id_is_no_ones(tmp_path):
    strays = ("2023_05_01_1200.jpg", "7 Oak Street.jpg", "Main 5 B.jpg")
    for name in (*strays, "7 (2).jpg", "Main 5_north.jpg"):
        picture(tmp_path / "photos" / name)
    linking = with_folder(of_ids(tmp_path, "7", "2023", "Main 5"), tmp_path / "photos")
    assert (sorted(linking.strays), linking.files) == ([*strays], 2)
