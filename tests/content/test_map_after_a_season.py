"""What maps and crew sheets show once crews have been out."""

import numpy as np
import openpyxl
import pytest

from inspection_app.content.plan.crew_sheet import SheetOptions, usual_columns
from inspection_app.content.study.object_list import facts_of_the_stock
from inspection_app.core.field.visits import with_visits
from inspection_app.core.importing.copies import left_behind
from inspection_app.core.plan.crew import crew_parts
from inspection_app.core.study.areas import with_area
from inspection_app.core.study.visit import Visit
from inspection_app.language import set_language
from inspection_app.reports.exports.crew_sheet import write_for_each_crew
from inspection_app.storage.project import load_project, save_project
from tests.seasons import issued, stock


def placed():
    east = np.linspace(13, 13.5, 140)
    return stock(longitude=east, latitude=42 + east * 777 % 0.1, photo="a.jpg")


def graded(study, places, grade):
    return with_visits(study, (Visit(place=int(it), grade=grade) for it in places))


def test_the_stocks_map_never_calls_a_crews_emergency_rightly_passed():
    study = graded(placed(), [0, 739], 4)
    colouring = facts_of_the_stock(study, "M", study.survey.predictions).colouring
    assert [colouring.marks[colouring.codes[at]].name for at in (0, 739, 738, 140)] == [
        "last found unfit",
        "last found unfit",
        "rightly passed",
        "caught",
    ]


@pytest.mark.parametrize("ending", [".xlsx", ".pdf", ".gpkg", ".gpx"])
def test_printing_again_moves_no_object_to_another_crew(tmp_path, ending):
    study = issued(placed())
    first = crew_parts(study, plan := study.plans[0], None, 3)
    study = graded(study, [*first[0].objects, *first[1].objects[:5]], 2)
    again = crew_parts(study, plan, None, 3, only_unvisited=True)
    assert [[*it.objects] for it in again] == [[], [*first[1].objects[5:]], [*first[2].objects]]
    wishes = SheetOptions(crews=3, only_unvisited=True)
    write_for_each_crew(tmp_path / f"crew{ending}", study, plan, wishes, [], lambda _: None)
    assert len([*tmp_path.iterdir()]) == 3


def test_an_area_stays_off_the_sheets_and_is_named_when_left_on_a_laptop():
    study, outline = placed(), np.array([[12, 14, 14, 12], [41, 41, 43, 43]], float)
    copy = with_area(study, "Where it misses", outline, "Drawn area", "outside")
    assert usual_columns(copy) == ["longitude", "latitude"]
    assert [it.code for it in left_behind(study, copy, "b.inspection")] == ["areas_left_behind"]
    assert not [*left_behind(copy, copy, "b.inspection")]


@pytest.mark.parametrize(
    ("language", "headers"),
    [("en", ("Object number", "Grade found")), ("uk", ("Номер об'єкта", "Виявлена категорія"))],
)
def test_a_crews_workbook_has_their_words_and_numbers_and_comes_back(
    run, tmp_path, language, headers
):
    study = issued(stock(ids={"N0": "007"}, built="1982", code="012"))
    save_project(study, project := tmp_path / "p.inspection", [])
    set_language(language)
    write_for_each_crew(
        path := tmp_path / "crew.xlsx", study, study.plans[0], SheetOptions(), [], lambda _: None
    )
    book = openpyxl.load_workbook(path)
    head, *rows = book.active.iter_rows()
    row = next(it for it in rows if it[0].value == "007")
    assert (head[0].value, head[1].value, row[5].value, row[6].value) == (*headers, 1982, "012")
    row[1].value = 4
    book.save(path)
    assert run("record", project, path, "-o", done := tmp_path / "d.inspection")[0] == 0
    assert load_project(done).season.graded == {0: 4}
