import pandas as pd
import pytest
from scipy import stats

from inspection_app.content.decision import rules
from inspection_app.content.study.objects import selection_name
from tests.content.cases import (
    CONTEST,
    DEAR,
    GOOD,
    KEPT,
    PROVISO,
    RULE,
    base,
    evaluated,
    grades_only,
    in_regions,
    model_of,
    objects,
    said,
    series,
    stock,
    upper,
)
from tests.support import fit_scores

PAYS = "Inspect the objects whose expected loss, if deferred, is at least 100 USD."


def side_by_side(evaluation, at=0):
    return rules.rules_table(evaluation, evaluation.models[at])


def without_ranges(table):
    return [[it.split(" (")[0] if at else it for at, it in enumerate(row)] for row in said(table)]


def standing(model, key):
    outcome = model.rules[key]
    return said([rules.keeps_cell(outcome), rules.limit_standing(outcome)])


def test_the_four_rules_side_by_side():
    table = side_by_side(stock(**DEAR))
    assert table.title == "The rules for Base, on its 85 tested objects"
    assert table.headers[1:] == [
        *("Inspections", "Unfit deferred", "Emergency deferred"),
        *("Cost, USD", "Saving", "Keeps the limit"),
    ]
    assert without_ranges(table) == [
        ["Inspect all (no model)", "85", "0", "0", "8,500", "0 %", "yes"],
        ["Inspect what it flags", "16", "9", "3", "9,150", "−7.6 %", "▲ no"],
        ["Screening cut-off (advised)", "54", "1", "1", "7,480", "12 %", "yes"],
        ["Inspect where it pays", "34", "2", "1", "5,930", "30 %", "not proven"],
    ]
    assert said(table.note).startswith("Each inspection costs 100 USD, and a deferred object")
    assert said(table.note).endswith("Ranges are 90 % confidence intervals.")
    too_high = "unfit objects: the rate may be as high as"
    assert said(table.row_help) == [
        "Inspect every object. Nothing is deferred, so nothing is missed.",
        f"Inspect the objects that it grades 3 or 4. It defers 9 of 20 {too_high} {upper(9, 20)}, "
        "and 20 % is allowed.",
        f"{RULE} {KEPT}.",
        f"{PAYS} It defers 2 of 20 {too_high} {upper(2, 20)}, and 20 % is allowed.",
    ]


def test_each_range_stands_by_its_own_figure():
    everything, flagged, screening, _ = side_by_side(stock(**DEAR)).rows
    assert (everything[1].interval, everything[5].interval) == (None, None)
    assert flagged[1].interval == pytest.approx(stats.binom.interval(0.9, 85, 16 / 85), abs=1)
    assert flagged[5].interval[0] < -0.076 < 0 < flagged[5].interval[1] < 1
    # A quarter of the resamples hold the emergency of kind A twice, and then little is deferred.
    assert screening[1].interval[1] == 85


def test_each_count_leads_to_its_objects():
    everything, flagged, *_ = side_by_side(stock(**DEAR)).rows
    output, found = base(**DEAR).output, {}
    for cell in flagged[1:4]:
        model, selection = cell.objects
        ids = output.ids[selection.objects(output)]
        assert (model, len(ids)) == ("Base", cell.value)
        found[selection_name(selection)] = {it[:2] for it in ids}
    assert found == {
        "Inspected by “Inspect what it flags”": {"D1", "D2", "D3", "D4", "E2", "E3", "E4"},
        "Truly unfit (3–4), deferred by “Inspect what it flags”": {"A4", "B3", "C3", "C4"},
        "Truly 4 emergency, deferred by “Inspect what it flags”": {"A4", "C4"},
    }
    assert [cell.danger for cell in flagged[1:4]] == [False, True, True]
    assert (everything[2].objects, everything[2].danger) == (None, False)


def test_the_advised_rule_of_another_model_is_set_beside_them():
    evaluation = stock("Base", "Sharp", **CONTEST)
    table = side_by_side(evaluation)
    *own, advised = without_ranges(table)
    assert advised == [
        "Sharp: Screening cut-off (advised)",
        "35",
        "1",
        "1",
        "5,860",
        "31 %",
        "yes",
    ]
    assert "advised" not in str(own)
    assert table.rows[-1][1].objects[0] == "Sharp"
    assert said(table)[-1][1:] == said(side_by_side(evaluation, 1))[2][1:], "with its own ranges"
    assert len(side_by_side(evaluation, 1).rows) == 4


def test_grades_alone_have_two_rules():
    assert [row[0] for row in said(side_by_side(evaluated(grades_only(objects()))))] == [
        "Inspect all (no model) (advised)",
        "Inspect what it flags",
    ]


def test_no_saving_is_given_where_inspections_are_free():
    saving = side_by_side(stock(inspection_cost=0)).rows[1][5]
    assert (saving.text, saving.why_undefined) == ("—", "Undefined: inspecting all costs nothing.")


def test_each_reason_for_not_keeping_the_limit():
    assert standing(base(), "least_cost") == ["yes", f"{KEPT}."]
    assert standing(base(selected="unknown"), "least_cost") == ["yes", f"{KEPT}{PROVISO}"]
    assert standing(base(selected="by-model"), "least_cost") == [
        "not proven",
        "No limit can be promised from objects that were picked.",
    ]
    assert standing(base(selected="by-model"), "flagged")[0] == "▲ no"
    assert standing(base(guarantee_by="material"), "least_cost") == [
        "not in each group",
        "It promises nothing for each material.",
    ]
    assert standing(base(chosen_among=2), "least_cost") == [
        "not proven",
        f"It defers 1 of 20 unfit objects: the rate may be as high as {upper(1, 20, 0.95)}, and "
        "20 % is allowed.",
    ]
    assert standing(base(max_emergency_miss_rate=0.3), "least_cost") == [
        "not proven",
        f"It defers 1 of 7 emergency objects: the rate may be as high as {upper(1, 7)}, and 30 % "
        "is allowed.",
    ]
    # For 1 of 7 the lower bound is 1 - 0.9 ** (1 / 7) = 1.5 %.
    assert standing(base(max_emergency_miss_rate=0.01), "least_cost")[0] == "▲ no"


def test_with_no_unfit_object_any_rate_is_possible():
    cell, why = standing(model_of(objects({"A": [9]})), "flagged")
    assert (cell, "may be as high as 100 %" in why) == ("not proven", True)


def test_a_promise_names_every_limit_that_it_keeps():
    model = model_of(objects(GOOD), max_emergency_miss_rate=0.25, guarantee_by="material")
    assert standing(model, "screening")[1] == (
        f"{KEPT}. For emergency objects, 25 %. That applies to each material on its own."
    )


def test_objects_to_inspect_always_are_added_to_every_rule():
    evaluation = evaluated(in_regions(objects()), **DEAR, always_inspect=["region=north"])
    table = side_by_side(evaluation)
    # Each inspects 5 more, for 500, and no longer pays the 2,080 for kind A.
    assert [row[1:5] for row in without_ranges(table)[1:]] == [
        ["21", "8", "2", "7,570"],
        ["59", "0", "0", "5,900"],
        ["39", "1", "0", "4,350"],
    ]
    assert said(table.row_help[2]).startswith(f"{RULE[:-1]}, and all where region is “north”. ")
    both = model_of(in_regions(objects()), always_inspect=["region=north", "material=timber"])
    assert rules.instruction(both.rules["flagged"]).endswith(
        "3 or 4, and all where region is “north” or material is “timber”."
    )
    assert rules.condition_name("region", "") == "region is “(empty)”"


def test_a_model_whose_file_lacks_the_conditions_column_defers_nothing():
    other = objects(GOOD, "Other").drop(columns="material")
    frames = objects(GOOD), other.assign(object_id="x" + other["object_id"])
    evaluation = evaluated(*frames, always_inspect=["material=timber"])
    table = side_by_side(evaluation, 1)
    assert [row[1] for row in without_ranges(table)] == ["72"] * 4 + ["31"]
    assert table.note.startswith("72 objects have no value in a column that “always inspect” needs")
    assert side_by_side(evaluation).note.startswith("Each inspection")


def test_the_cutoff_for_each_group():
    def cutoffs(frame, **settings):
        return rules.group_cutoffs_table(model_of(frame, guarantee_by="material", **settings))

    # Steel's 11 unfit objects allow no miss, so B is inspected. All timber scores alike.
    table = cutoffs(objects(GOOD))
    assert said(table) == [["steel", "11", "risk above 2 %"], ["timber", "19", "all"]]
    assert table.note == "In a group that is not listed, inspect all."
    assert said(cutoffs(objects()))[0] == ["steel", "7", "all: too few unfit objects were tested"]
    assert said(cutoffs(objects(GOOD), max_emergency_miss_rate=0.25))[1][2] == (
        "all: too few unfit or emergency objects were tested"
    )
    assert rules.group_cutoffs_table(base()) is None


def test_a_groups_printed_risk_splits_an_ids_other_rows_alike():
    # The fit id 0 counts by its row at 0.3. Its row at 0.85 is below the cut-off all the same.
    true, scores = [2] * 3 + [3] * 20, [0.3, 0.85, 0.8765] + [0.3] * 20
    frame = fit_scores(true, scores, object_id=[0, *range(22)], kind="x")
    table = rules.group_cutoffs_table(model_of(frame, guarantee_by="kind"))
    assert said(table) == [["x", "20", "risk above 13 %"]]


@pytest.mark.parametrize("copies", [1, 3])
def test_the_whole_trade(copies):
    chart = rules.trade_chart(model_of(pd.concat([objects()] * copies), **DEAR))

    def points(name):
        one = series(chart, name)
        return [(x, round(y**2, 9)) for x, y in zip(one.x, one.y, strict=True)]

    # Kind by kind is deferred.
    assert points("any cut-off") == [(85, 0), (54, 1), (34, 2), (16, 9), (6, 15), (0, 20)]
    assert series(chart, "any cut-off").readout(3) == "inspections: 16; unfit deferred: 9"
    assert points("to prove the limit: at most 1") == [(0, 1), (85, 1)]
    for name, (x, y) in {
        "Inspect all (no model)": (85, 0),
        "Inspect what it flags": (16, 9),
        "Screening cut-off": (54, 1),
        "Inspect where it pays": (34, 2),
    }.items():
        assert points(name) == [(x, y)]
        assert series(chart, name).readout(0) == f"{name}\ninspections: {x}; unfit deferred: {y}"
    assert (chart.x.high, chart.y.format(chart.y.high)) == (85, "20")
    assert [chart.y.format(it) for it in chart.y.ticks] == ["0", "1", "5", "10", "20"]


def test_the_limit_is_drawn_only_where_it_can_be_kept():
    def limits(model):
        return {
            it.name: it.y[0] ** 2 for it in rules.trade_chart(model).series if it.style == "guide"
        }

    assert limits(base(**CONTEST)) == {"to prove the limit: at most 2": pytest.approx(2)}
    assert limits(base(**CONTEST, chosen_among=2)) == {"to prove the limit: at most 1": 1}
    assert limits(base(max_miss_rate=0.15)) == {"to prove the limit: at most 0": 0}
    assert limits(base(max_miss_rate=0.1)) == limits(base(selected="by-model")) == {}
    assert rules.trade_chart(model_of(objects({"A": [9]}))).undefined == "No object is truly unfit."


def test_a_price_with_no_unit_is_named_in_words():
    assert rules.instruction(base(cost_unit="").rules["least_cost"]) == (
        "Inspect the objects whose expected loss, if deferred, reaches the price of an inspection."
    )
