"""Files that look ordinary, and would give a wrong number if taken at their word."""

import pandas as pd
import pytest

from inspection_app import InputError, read_results
from tests.support import P, codes, numbers, table


def grades(results):
    output = results.models[0]
    return list(zip((output.true + 1).tolist(), (output.predicted + 1).tolist(), strict=True))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("id,actual,pred\na,3,1\nb,4,1\n\nmodel,id,actual,pred\nB,a,3,3\nB,b,4,4\n", "row 5"),
        ('id,actual,pred,note\na,1,1,"Dnipro\nb,3,1\nc,4,1,pipe 12"\nd,3,3,ok\n', "quotation mark"),
        ('id,actual,pred,note\na,1,1,"\n\nb,3,1,"\nd,3,3,ok\n', "quotation mark"),
        ('id,actual,pred\n"a,3,1\nb",1,1\n', "quotation mark"),
        ("№;Об’єкт;Факт;Прогноз\n1;2;3;4\n1;Школа;1;1\n", "only numbers the columns"),
        (
            "id,actual,pred\na,1,0\nb,2,1\nc,3,2\nd,4,3\n",
            "--scale pred::from-0 --scale actual::standard",
        ),
        ("id,actual,pred\na,²,1\n", "“²”"),
        ("actual,p0,p1,p2,p3\nnormal,1,0,0,0\n", "--column p_normal=p0 --column p_satisfactory=p1"),
        ("actual,pred_1,pred_2\n3,3,2\n4,4,4\n", "pred_1 --column predicted_grade=pred_2"),
        ("truth,response\n1,1\nNA,2\n", "--grade NA=uninspected"),
        ("actual:pred\n1:1\n", "only one column"),
    ],
)
def test_refused_with_the_cause(text, words, write):
    with pytest.raises(InputError) as caught:
        read_results(write(text))
    assert words in str(caught.value)


@pytest.mark.parametrize(
    "text",
    [
        "id,true_grade,predicted_grade,a,b,c\nx,3,1,TRUE,TRUE,TRUE\ny,1,2,TRUE,TRUE,TRUE\n",
        "Model,RandomForest,Category,all\nactual,predicted\n3,1\n1,2\n",
        'id,actual,pred,address\na,3,1,"Main St, 5, Podil, Kyiv\nUkraine"\nb,1,2,\n',
        '"truth"\t"response"\t"note"\n"1"\t3\t1\t\n"2"\t1\t2\t\n',
        "actual,pred\n3.000000e+00,1.000000e+00\nⅠ,Ⅱ\n",
    ],
)
def test_read_as_meant(text, write):
    results = read_results(write(text))
    assert (grades(results), codes(results)) == ([(3, 1), (1, 2)], [])


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("k,l,m\na,3,1\nb,4,1\n\nid,actual,pred\nc,1,1\n", "rows_above_header"),
        ("actual,pred,Freq,kind\n1,1,500,a\n3,1,40,a\n", "count_column"),
    ],
)
def test_read_with_a_notice(text, code, write):
    assert codes(read_results(write(text))) == [code]


def test_a_model_that_leaves_a_grades_column_empty():
    whole = table([1, 3], [[0.7, 0.1, 0.2, 0], [0.1, 0.1, 0.8, 0]], model="A")
    other = table([1, 3], [[0.25] * 4] * 2, model="B")
    stacked = pd.concat([whole.drop(columns=P[3]), other])
    assert numbers(stacked) == numbers(pd.concat([whole, other]))
    assert codes(read_results(stacked)) == ["absent_probability"]


def test_both_files_may_call_their_column_grade():
    vendor, own = (pd.DataFrame({"id": ["a", "b"], "grade": it}) for it in ([1, 2], [3, 1]))
    assert grades(read_results(vendor, truth=own, columns={"predicted_grade": "grade"})) == [
        (3, 1),
        (1, 2),
    ]


def test_an_answer_is_never_overridden(run, tmp_path):
    with pd.ExcelWriter(path := tmp_path / "b.xlsx") as book:
        for name in "AB":
            table([1], predicted=1).to_excel(book, sheet_name=name)
    assert "“B” would not be read" in run("evaluate", path, "--sheet", "A", "--sheet", "B")[2]
    assert (
        "two roles" in run("evaluate", path, "--column", "true_grade=x", "--column", "model=x")[2]
    )


def test_triage_loses_no_object_and_no_name(run, write, tmp_path):
    reference, out = write(table([1], predicted=1).to_csv()), tmp_path / "t.csv"
    new = write(",pred,condition\n1,1,\n2,4,2\n3,3,\n57,2,\n", "new.csv")
    assert run("triage", new, "--reference", reference, "-o", out)[0] == 0
    assert pd.read_csv(out)["#1"].tolist() == [2, 3, 57, 1]
    new = write("pred,actual\n1,\n4,2\n", "new.csv")
    assert (
        "1 row there has a true grade" in run("triage", new, "--reference", reference, "-o", out)[2]
    )


def test_odd_arguments_in_python(write):
    frame = pd.DataFrame([[0.0, 0.0, 1.0, 0.0]]).assign(actual=3, tags=[["a"]])
    assert grades(read_results(frame, columns=dict(zip(P, range(4), strict=True)))) == [(3, 3)]
    with pytest.raises(InputError, match="path"):
        read_results(7)
    with pytest.raises(InputError, match="utf_16_le"):
        read_results(write("actual,pred\n1,1\n", encoding="utf-16-le"))


@pytest.mark.parametrize(
    ("other", "is_noticed"), [("SVC 1.5", True), ("svc 1.5.", True), ("svc 15", False)]
)
def test_a_model_name_spelled_in_two_ways_is_named(other, is_noticed):
    frame = pd.DataFrame({"model": ["svc 1.5", other], "id": "a", "actual": 3, "pred": [3, 1]})
    found = [it for it in read_results(frame).notices if it.code == "model_names_alike"]
    assert [it.details["models"] for it in found] == [f"“svc 1.5”, “{other}”"] * is_noticed
