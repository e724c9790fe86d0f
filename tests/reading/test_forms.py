"""Whatever way it was saved, a table gives the numbers of the clean one."""

import csv
import json

import pandas as pd
import pytest
import xlwt

from inspection_app import evaluate, read_results
from tests.support import CASES, CLEAN, FORMS, P, clean_table, codes, noisy, numbers

EXPECTED = numbers(CLEAN)
TEXT = CLEAN.read_text()
NAMES = ["normal", "satisfactory", "unfit", "emergency"]
UKRAINIAN = ["нормальний", "задовільний", "непридатний до нормальної експлуатації", "аварійний"]


def relabelled(labels, frame=None):
    frame = clean_table() if frame is None else frame
    for column in ("true_grade", "predicted_grade"):
        frame[column] = [labels[int(grade) - 1] for grade in frame[column]]
    return frame


@pytest.mark.parametrize("path", FORMS, ids=lambda it: it.name)
def test_each_form_on_the_command_line(path, run):
    status, out, _ = run("evaluate", path, "--json")
    found = json.loads(out)["models"][0]
    assert (status, found) == (0, {"name": path.stem, **EXPECTED[0]})


LAYOUTS = {
    "semicolons": TEXT.replace(",", ";"),
    "tabs and decimal commas": TEXT.replace(",", "\t").replace(".", ","),
    "pipes": TEXT.replace(",", "|"),
    "excel's hint": "sep=;\n" + TEXT.replace(",", ";"),
    "old mac line ends": TEXT.replace("\n", "\r"),
    "doubled line ends": TEXT.replace("\n", "\r\r\n"),
    "no last line end": TEXT.strip(),
    "all quoted": clean_table().to_csv(index=False, quoting=csv.QUOTE_ALL),
    "quoted decimal commas": pd.read_csv(CLEAN).to_csv(index=False, decimal=","),
    "stray spaces": TEXT.replace(",", " ,  "),
    "upper case": TEXT.upper(),
    "titles with commas": 'Survey, 2026\nModel:,forest\n"two\nlines"\n\n' + TEXT,
    "empty columns": "".join(f",,{line},,\n" for line in TEXT.splitlines()),
    "trailing separators": TEXT.replace("\n", ",\n").replace(",\n", "\n", 1),
    "blank rows": TEXT.replace("\n", "\n  \n,,,\n"),
    "reversed columns": clean_table().iloc[:, ::-1].to_csv(index=False),
    "saved twice by pandas": clean_table().rename_axis("Unnamed: 0").reset_index().to_csv(),
}


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
def test_layouts(text, write):
    results = read_results(write(text))
    assert numbers(write(text)) == EXPECTED
    assert (results.notices, results.models[0].extras) == ((), {})


@pytest.mark.parametrize(
    ("encoding", "word"),
    [
        ("utf-8", "міст"),
        ("utf-8-sig", "міст"),
        ("utf-16", "міст"),
        ("cp1251", "залізобетонний міст"),
        ("cp1252", "Brücke aus Stahl"),
    ],
)
def test_encodings(encoding, word, write):
    path = write(clean_table().assign(kind=word).to_csv(index=False), encoding=encoding)
    assert numbers(path) == EXPECTED
    assert set(read_results(path).models[0].extras["kind"].values) == {word}


def test_an_encoding_can_be_named(write):
    path = write(relabelled(UKRAINIAN).to_csv(index=False), encoding="koi8_u")
    assert numbers(path, encoding="koi8_u") == EXPECTED


@pytest.mark.parametrize(
    "labels",
    [
        ["1.0", "2,0", "03", " 4 "],
        ["I", "ii", "ІІІ", "ІV"],
        ["Normal", "SATISFACTORY", "Unfit for normal operation", "emergency"],
        ["1 - normal", "2: satisfactory", "unfit (3)", "IV – аварійний"],
        ["нормальна", "задовiльне", "Непридатна", "аварійні"],
        ["нормативное", "работоспособное", "ограниченно-работоспособное", "аварийное"],
        ["Grade 1", "категорія 2", "III категорія", "class 4"],
        UKRAINIAN,
    ],
    ids=lambda labels: labels[2],
)
def test_grade_spellings(labels, write):
    assert numbers(write(relabelled(labels).to_csv(index=False))) == EXPECTED


@pytest.mark.parametrize(
    ("truth", "prediction", "probability"),
    [
        ("actual", "predicted", "proba_{number}"),
        ("observed", "y_pred", "prob_{name}"),
        ("truth", "response", "prob.{name}"),
        ("state", "Prediction (state)", "P (state={name})"),
        ("state", "prediction(state)", "confidence({name})"),
        ("target", "prediction_label", "prediction_score_{name}"),
        ("True Grade", "PredictedGrade", "{number}"),
        ("y_true", "y_pred", "{name} probability"),
        ("Фактична категорія", "Прогноз", "Ймовірність {ukrainian}"),
    ],
)
def test_other_tools_column_names(truth, prediction, probability, write):
    frame = clean_table()
    frame.columns = [
        "ID",
        truth,
        prediction,
        *(
            probability.format(number=at + 1, name=NAMES[at], ukrainian=UKRAINIAN[at])
            for at in range(4)
        ),
    ]
    assert numbers(write(frame.iloc[:, [0, 6, 1, 3, 2, 4, 5]].to_csv(index=False))) == EXPECTED


def test_a_lone_confidence_is_not_a_probability():
    results = read_results(clean_table().drop(columns=P).assign(prediction_score=0.9))
    assert results.models[0].probabilities is None
    assert codes(results) == ["confidence_only"]


@pytest.mark.parametrize("ending", ["xlsx", "ods"])
def test_workbooks(ending, tmp_path):
    with pd.ExcelWriter(path := tmp_path / f"book.{ending}") as book:
        pd.DataFrame({"Notes": ["about the survey"]}).to_excel(book, sheet_name="Read me")
        pd.read_csv(CLEAN).to_excel(book, sheet_name="Data", index=False, startrow=3, startcol=2)
    results = read_results(path)
    assert numbers(path) == EXPECTED
    assert (results.sources[0].sheet, results.sources[0].header_row, results.models[0].rows[0]) == (
        "Data",
        4,
        5,
    )


def test_an_old_excel_workbook(tmp_path):
    book, frame = xlwt.Workbook(), pd.read_csv(CLEAN).assign(object_id=range(24))
    sheet = book.add_sheet("Data")
    for at, row in enumerate([frame.columns, *frame.to_numpy(object)]):
        for column, cell in enumerate(row):
            sheet.write(at, column, cell)
    book.save(path := tmp_path / "book.xls")
    assert numbers(path) == EXPECTED
    assert read_results(path).models[0].ids[:2].tolist() == ["0", "1"]


def test_data_frames_of_any_types():
    frame = pd.read_csv(CLEAN).astype({"true_grade": "category", "predicted_grade": "Float64"})
    assert numbers(frame) == numbers(clean_table()) == EXPECTED
    assert read_results(frame.set_index("object_id")).models[0].ids[0] == "B-0000"


def test_ids_stay_as_written():
    ids = read_results(CASES / "forms" / "awkward_ids.csv").models[0].ids[:8].tolist()
    assert ids == ["007", "07", "7", "NA", "None", "1E5", "=1+1", "<b>x</b>"]


def test_a_long_file_is_read_the_same_in_its_parts(write):
    frame = noisy(70_000, decimals=17).assign(model=["007"] * 40_000 + ["1.10"] * 30_000)
    text = frame.to_csv(index=False)
    late = frame["p_normal"].iloc[-1]
    path = write(text.replace(f",{late},", f',"{str(late).replace(".", ",")}",'))
    assert numbers(path) == numbers(frame)
    assert [model.name for model in read_results(path).models] == ["007", "1.10"]


def test_the_record_of_what_was_read():
    source = evaluate(read_results(CASES / "forms" / "ukrainian_excel.csv")).to_dict()["sources"][0]
    assert (source["encoding"], source["separator"], source["rows"], source["rows_used"]) == (
        "cp1251",
        ";",
        24,
        24,
    )
    assert source["roles"]["Прогноз"] == "predicted_grade"
    assert source["grades"]["задовільна"] == 2


def test_real_bridges_as_a_ukrainian_excel_user_saves_them(bridges_path, tmp_path):
    frame, expected = relabelled(UKRAINIAN, pd.read_csv(bridges_path)), numbers(bridges_path)
    frame.to_csv(tmp_path / "b.csv", index=False, sep=";", decimal=",", encoding="cp1251")
    frame.to_excel(tmp_path / "b.xlsx", index=False)
    assert numbers(tmp_path / "b.csv") == expected
    assert numbers(tmp_path / "b.xlsx") == expected
