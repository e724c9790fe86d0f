"""Which column holds the ids, and whether two tables are about the same objects."""

from contextlib import nullcontext

import pandas as pd
import pytest

from inspection_app import InputError, read_results
from inspection_app.core.importing.add_table import TableAnswers, add_table
from inspection_app.id_questions import IdAnswers, IdQuestion
from tests.support import study_of, table

NUMBERS = [*range(1, 31)]
GRADES = [1, 2, 3] * 10


def graded(**columns):
    return table(GRADES, predicted=GRADES, **columns)


def ids_of(source, **options):
    return read_results(source, **options).models[0].ids.tolist()


@pytest.mark.parametrize("counter", ["_id", "id", "ObjectID", "OBJECTID"])
@pytest.mark.parametrize("number", ["RSN", "Building no.", "№ будівлі", "site_address"])
def test_a_counter_beside_a_repeated_number_is_asked_about(counter, number):
    frame = graded(**{counter: NUMBERS, number: [500 + it // 2 for it in range(30)]})
    with pytest.raises(InputError, match="seems only to count the rows") as asked:
        read_results(frame)
    assert [it.text for it in asked.value.answers] == [
        f"“{it}” is the id" for it in (number, counter)
    ]
    assert len({*ids_of(frame, columns={"object_id": number})}) == 15
    assert len({*ids_of(frame, columns={"object_id": counter})}) == 30


@pytest.mark.parametrize(
    "columns",
    [
        {"object_id": NUMBERS, "building_no": [it // 2 for it in NUMBERS]},
        {"id": NUMBERS, "building_no": NUMBERS[::-1]},
        {"id": NUMBERS, "no_of_units": [it // 2 for it in NUMBERS]},
        {"id": NUMBERS, "route_no": [it // 2 for it in NUMBERS]},
        {"_id": NUMBERS[::-1], "building_id": NUMBERS},
        {"object_id": NUMBERS, "ObjectID": NUMBERS[::-1]},
    ],
)
def test_where_nothing_would_change_nothing_is_asked(columns):
    assert ids_of(graded(**columns)) == [*map(str, NUMBERS)]


def test_a_handful_of_values_is_asked_about():
    frame = graded(id=[1, 2] * 15)
    with pytest.raises(InputError, match="has only 2 values"):
        read_results(frame)
    assert read_results(frame, columns={"extra": "id"}).models[0].ids is None


@pytest.mark.parametrize("counted", ["predictions", "truth"])
def test_a_counter_is_not_joined_to_real_numbers(counted):
    real = NUMBERS[::-1]
    own = {"_id": NUMBERS, "building_no": real}
    ours, theirs = (own, {"object_id": real})[:: 1 if counted == "predictions" else -1]
    scores, truth = pd.DataFrame({**ours, "predicted_grade": GRADES}), table(GRADES, **theirs)
    with pytest.raises(InputError, match="may be in “building_no”"):
        read_results(scores, truth=truth)
    (model,) = read_results(scores, truth=truth, columns={"object_id": "building_no"}).models
    assert model.true.tolist() == model.predicted.tolist()


def test_two_counters_are_joined_only_while_the_numbers_beside_them_agree():
    scores = pd.DataFrame({"id": NUMBERS, "predicted_grade": GRADES, "bridge_no": NUMBERS})
    assert len(ids_of(scores, truth=table(GRADES, id=NUMBERS, bridge_no=NUMBERS))) == 30
    with pytest.raises(InputError, match="may be in “bridge_no”"):
        read_results(scores, truth=table(GRADES, id=NUMBERS, bridge_no=NUMBERS[::-1]))


def test_a_project_whose_ids_count_rows_takes_no_real_numbers():
    study = study_of(graded(id=NUMBERS, building_no=NUMBERS[::-1]))
    with pytest.raises(IdQuestion, match="fit the project's column “building_no”"):
        add_table(study, study_of(table(GRADES, object_id=NUMBERS), "added"), TableAnswers())


def test_an_id_of_several_columns_is_the_same_in_any_order_of_columns():
    scores = pd.DataFrame({"town": ["a", "b"], "no": ["01", "01"], "predicted_grade": [1, 4]})
    truth = table([4, 1], no=[1, 1], town=["B", "A"])
    (model,) = read_results(scores, truth=truth, columns={"object_id": ["town", "no"]}).models
    assert (model.ids.tolist(), model.true.tolist()) == (["a_01", "b_01"], [0, 3])


@pytest.mark.parametrize("damaged", ["3.21E+17", "3,21E+17", 3.21e17])
def test_an_id_cut_short_is_an_invalid_row(damaged):
    frame = table([1, 4], predicted=[1, 1], object_id=["a", damaged])
    with pytest.raises(InputError, match=r"row 3, column object_id, .*cut this id short"):
        read_results(frame)
    assert len(ids_of(frame, exact_ids=True)) == 2


def test_models_that_spell_an_id_otherwise_grade_one_object():
    zeros = graded(object_id=[f"{it:03}" for it in NUMBERS], model="A")
    none = graded(object_id=[*map(str, NUMBERS)], model="B")
    for source in ([zeros, none], pd.concat([zeros, none])):
        first, second = read_results(source).models
        assert (first.objects.tolist(), second.ids[0]) == (second.objects.tolist(), "001")


WAYS_IN = {
    "grades": TableAnswers(),
    "later": TableAnswers(place=1, name="2027", first_name="2026"),
    "earlier": TableAnswers(place=0, name="2020", first_name="2026"),
    "next": TableAnswers(on_conflict="next_survey"),
}


def added(way, ids, answers=None, **columns):
    study = study_of(
        graded(object_id=[f"N{it}" for it in NUMBERS[:-2]] + ["007", "12.10"], town="A")
    )
    frame = graded(object_id=[f"N{it}" for it in NUMBERS[:-2]] + ids, **columns)
    frame = frame.drop(columns="true_grade") if way == "next" else frame
    given = vars(WAYS_IN[way]) | {"ids": answers or IdAnswers()}
    return add_table(study, study_of(frame, "added"), TableAnswers(**given))


@pytest.mark.parametrize("way", WAYS_IN)
def test_every_way_in_has_the_same_matcher_and_the_same_guards(way):
    near = added(way, ["7", "12.10"])
    assert (near.matched, near.new, near.respelled.count) == (30, 0, 1)
    with pytest.raises(IdQuestion, match=r"“12\.1”: it could be “12\.10”"):
        added(way, ["007", "12.1"])
    assert added(way, ["007", "12.1"], IdAnswers(meant={"12.1": "12.1"})).new == 1
    with pytest.raises(
        IdQuestion, match=r"differs in 30 of 30 rows compared\. For “N1” it says “B”"
    ):
        added(way, ["007", "12.10"], town="B")
    assert added(way, ["007", "12.10"], IdAnswers(is_same_stock=True), town="B").matched == 30
    assert added(way, ["007", "12.10"], town=["B"] * 15 + ["a"] * 15).matched == 30


def test_a_later_surveys_repeats_stay_there():
    once = graded(object_id=NUMBERS)
    later = study_of(pd.concat([once, once[:5]]), "added")
    study = add_table(study_of(once), later, WAYS_IN["later"]).study
    assert [int(it.inspected.sum()) for it in study.surveys] == [30, 35]


def test_counters_are_not_joined_against_the_names_beside_them():
    names = [f"Bridge {it}" for it in NUMBERS]
    scores = pd.DataFrame({"id": NUMBERS, "predicted_grade": GRADES, "name": names})
    with pytest.raises(InputError, match="may be in “name”"):
        read_results(scores, truth=table(GRADES, id=NUMBERS, name=names[::-1]))


def test_a_counter_is_still_one_after_a_sort():
    scores = pd.DataFrame({"id": NUMBERS[::-1], "predicted_grade": GRADES, "bridge_no": NUMBERS})
    with pytest.raises(InputError, match="may be in “bridge_no”"):
        read_results(scores, truth=table(GRADES, id=NUMBERS[::-1], bridge_no=NUMBERS[::-1]))


@pytest.mark.parametrize(
    ("column", "ours", "theirs", "is_asked"),
    [
        ("county", "031", "31", False),
        ("address", "1 High Street", "1 High St.", False),
        ("county", "3", "31", True),
        ("Town name", "North", "South", True),
        ("Borough", "North", ["South"] * 24 + ["North"] * 36, True),
    ],
)
def test_which_differences_show_another_stock(column, ours, theirs, is_asked):
    ids = [f"N{it}" for it in range(60)]
    scores = pd.DataFrame({"object_id": ids, "predicted_grade": 1, column: ours})
    with pytest.raises(InputError, match="other objects") if is_asked else nullcontext():
        read_results(scores, truth=table(GRADES * 2, object_id=ids, **{column: theirs}))
