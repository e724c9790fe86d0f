from datetime import date, datetime

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from inspection_app import InputError, limits
from inspection_app.reading.field_table import UnclearColumn, read_field_table
from inspection_app.reading.options import Pasted, ReadOptions
from inspection_app.reading.values.dates import read_days
from tests.seasons import stock
from tests.support import study_of, table

STUDY = stock()
CLEAN = [("N1", 3, "2026-05-04", "A", "rust"), ("N2", 1, "2026-05-25", "", "")]


def read(source, study=STUDY, **options):
    return read_field_table(
        Pasted(source) if isinstance(source, str) else source, ReadOptions(**options), study
    )


def said(found):
    return [(it.object_id, it.grade, it.date, it.inspector, it.remark) for it in found.rows]


@pytest.mark.parametrize(
    "text",
    [
        "object_id,true_grade,date,inspector,remark\nN1,3,2026-05-04,A,rust\nN2,1,2026-05-25,,",
        "Crew 2, May\n\nID;Grade;Inspection date;Inspected by;Notes\n\n N1 "
        ";Unfit;04.05.2026;A;rust\n;;;;\nN2;I;25.5.26;;\n",
        "Примітка\tКод об'єкта\tКатегорія\tДата\tІнспектор\nrust\tN1\t3 непридатний\t4 травня 2026 "
        "р.\tA\n\tN2\t1.0\t25 трав. 2026\t",
        "id,true_grade,date,inspector,remark\nN1,3,5/4/2026,A,rust\nN2,1,5/25/2026,,",
        "id,true_grade,date,inspector,remark\nN1,3,04/05/2026,A,rust\nN2,1,25/05/2026,,",
        "id,true_grade,actual,date,inspector,remark\nN1,3,1,46146,A,rust\nN2,1,4,25-May-26,,",
    ],
)
def test_any_spelling_gives_the_same_rows(text):
    found = read(text)
    assert (said(found), found.two_way_dates, found.scale_is_in_doubt) == (CLEAN, 0, False)
    assert not any(it.flaws for it in found.rows)


@given(
    st.dates(date(1990, 1, 1), date(2060, 1, 1)),
    st.sampled_from(
        ["%Y-%m-%d", "%d.%m.%Y", "%Y/%m/%d", "%d %B %Y", "%b %d, %Y", "%Y-%m-%d 14:30:00"]
    ),
)
def test_a_date_comes_back(day, spelling):
    assert [*read_days([day.strftime(spelling)]).values()] == [day.isoformat()]


@pytest.mark.parametrize(
    "text",
    [
        "soon",
        "5",
        "May 2026",
        "31.02.2026",
        "12:30",
        "04.05",
        "9" * 400,
        "12-14 May 2026",
        "12-14 May",
        "May 12-14",
        "4 Ma 2026",
        "4/5/202",
        "4.5.2026?",
        "12-14.05",
    ],
)
def test_a_part_of_a_date_is_no_date(text):
    assert read_days([text]) == {text: None}


@pytest.mark.parametrize(
    "text",
    [
        "5 Sept 2026",
        "Saturday, 5th of September 2026",
        "Sept. 5, 2026 at 9 a.m.",
        "2026-09-05T23:10:00.5+03:00",
        "20260905",
        "20260905T100000",
        "10:30 05.09.2026",
        "2026-09-05 10:00:00 CEST",
        "Sat Sep 5 2026 10:00:00 GMT+0300 (EEST)",
        "5 вересня 2026 року",
        "05.09.26 14:30",
    ],
)
def test_a_date_as_people_write_it(text):
    assert read_days([text]) == {text: "2026-09-05"}


@pytest.mark.parametrize(
    ("texts", "days"),
    [
        (["12.25.2026", "12.05.2026"], ["2026-12-25", "2026-12-05"]),
        (["5/25/2026 9:00 a.m.", "5/4/2026 9:00 a.m."], ["2026-05-25", "2026-05-04"]),
        (["25/05/98 3:04:05 PM EST"], ["1998-05-25"]),
        (["5/4/2026 9:00 a.m."], ["5/4/2026 9:00 a.m."]),
        (["25 May 2026", "5/4/2026"], ["2026-05-25", "5/4/2026"]),
        (
            ["25.05.2026", "26.05.2026", "05.27.2026", "04.05.2026"],
            ["2026-05-25", "2026-05-26", None, "04.05.2026"],
        ),
    ],
)
def test_a_column_is_read_in_one_order(texts, days):
    assert [*read_days(texts).values()] == days


def test_tabs_that_differ_by_a_space_are_each_read_once(tmp_path):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for at, name in enumerate(["North", "North "]):
        sheet = book.create_sheet(name)
        sheet.append(["object_id", "true_grade"])
        sheet.append([f"N{at}", 4])
    book.save(path := tmp_path / "crew.xlsx")
    assert [it.object_id for it in read(path).rows] == ["N0", "N1"]
    assert [it.object_id for it in read(path, sheets=("North ",)).rows] == ["N1"]


@pytest.mark.parametrize("header", ["No.,Object,Grade found", "№,Об’єкт,Виявлена категорія"])
def test_the_headings_of_our_own_pdf(header):
    assert said(read(f"{header}\n1,N7,3")) == [("N7", 3, "", "", "")]


def test_a_date_that_reads_two_ways_is_kept_as_written():
    found = read("id,true_grade,date\nN1,3,04/05/2026\nN2,3,05/05/2026")
    assert ([it.date for it in found.rows], found.two_way_dates) == (
        ["04/05/2026", "2026-05-05"],
        1,
    )


def test_unreadable_cells_keep_their_rows():
    rows = read("id,true_grade,date\nN1,2-3,\nN2,3,soon\n\nN3,2,,and more\nN4,,").rows
    assert [(it.row, it.grade, it.flaws) for it in rows] == [
        (2, None, (("unreadable_grade", "2-3"),)),
        (3, 3, (("unreadable_date", "soon"),)),
        (5, 2, (("extra_cells", "and more"),)),
        (6, None, ()),
    ]


def test_every_worksheet_with_grades_is_read(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes for the crew"])
    for name, line in {"North": [7, 3, datetime(2026, 5, 4)], "South": ["N2", "=A1", None]}.items():
        sheet = book.create_sheet(name)
        sheet.append(["object_id", "true_grade", "Date"])
        sheet.append(line)
    book.save(path := tmp_path / "crew.xlsx")
    found = read(path)
    assert [(it.sheet, it.object_id, it.grade, it.date, bool(it.flaws)) for it in found.rows] == [
        ("North", "7", 3, "2026-05-04", False),
        ("South", "N2", None, "", True),
    ]
    assert found.unread_sheets == ["Sheet"]
    assert [it.object_id for it in read(path, sheets=("south",)).rows] == ["N2"]


def test_another_scale_is_asked_about():
    text = "id,grade\nN1,2\nN2,7"
    assert read(text).scale_is_in_doubt
    found = read(text, scales={"": "us-nbi"})
    assert ([it.grade for it in found.rows], found.scale_is_in_doubt) == ([4, 1], False)


def test_in_a_project_on_another_scale_only_our_own_sheet_goes_unasked():
    study = study_of(table([7, 2], predicted=[7, 5], object_id=["a", "b"]), scales={"": "us-nbi"})
    assert read("id,grade\na,2", study).scale_is_in_doubt
    assert not read("object_id,true_grade\na,2", study).scale_is_in_doubt


@pytest.mark.parametrize(
    ("text", "role"),
    [
        ("id,x\na,1", "true_grade"),
        ("id,class,condition\na,1,2", "true_grade"),
        ("x,true_grade\na,1", "object_id"),
    ],
)
def test_a_column_is_never_guessed(text, role):
    with pytest.raises(UnclearColumn) as refusal:
        read(text)
    assert refusal.value.role == role


def test_of_several_columns_asked_for_the_worst_counts():
    found = read("id,deck,pier\na,1,3", columns={"deck": "true_grade", "pier": "true_grade"})
    assert found.rows[0].grade == 3


def test_too_many_rows_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_VISITS", 1)
    with pytest.raises(InputError, match="more than 1 rows"):
        read("id,true_grade\na,1\nb,2")


def test_rows_that_a_sort_left_above_the_header_are_read():
    found = read("Crew 2,May\nN1,4\nN2,bad\nZ9,3\nobject_id,true_grade\nN3,1")
    assert [(it.row, it.object_id) for it in found.rows] == [
        (2, "N1"),
        (3, "N2"),
        (4, "Z9"),
        (6, "N3"),
    ]


def test_a_filled_column_of_no_known_use_is_named():
    found = read("id,true_grade,Crew's word,empty,cls\nN1,,close it,,CC1", stock(cls="CC1"))
    assert found.unread_columns == ["Crew's word"]


def test_one_slip_on_our_own_sheet_is_no_other_scale():
    rows = "".join(f"\nN{it},2" for it in range(10))
    assert not read(f"object_id,true_grade{rows}\nN11,33").scale_is_in_doubt
    assert read(f"object_id,true_grade{rows}\nN11,7\nN12,6").scale_is_in_doubt
