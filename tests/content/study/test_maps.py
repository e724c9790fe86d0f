import json
from dataclasses import replace

import numpy as np
import pytest

from inspection_app.content.field.check import visits_facts
from inspection_app.content.plan.plan_lists import issued_facts, proposal_facts
from inspection_app.content.study import maps, photographs
from inspection_app.content.study.objects import selected_facts
from inspection_app.content.study.stock_objects import stock_facts
from inspection_app.core.decision.cells import EVERYTHING, WHOLE_STOCK, RuleCell
from inspection_app.core.evaluation import evaluate_study
from inspection_app.core.field.check import check_of
from inspection_app.core.grades import GRADES
from inspection_app.reading.outlines import outlines_of
from tests.pictures import placed, town
from tests.seasons import issued, proposed, visited
from tests.support import scored, study_of


def drawn(study, facts, listed, colour=None):
    ways = maps.colourings(facts)
    colouring = ways[colour or next(iter(ways))]()
    return maps.map_of(study, np.asarray(listed), colouring, facts.is_missed, outlines_of(study))


def legend(*arguments):
    return [it.name.replace("\xa0", " ") for it in drawn(*arguments).legend]


def of_the_test(study, cell=EVERYTHING):
    (output,) = study.results().models
    return study, selected_facts(study, output, cell), output.objects


def test_the_legend_counts_each_outcome_grade_and_risk():
    rest, shown = "rest of the stock", of_the_test(placed())
    assert legend(*shown) == [
        "missed (2)",
        "caught (198)",
        "false alarm (202)",
        "rightly passed (198)",
        rest,
    ]
    assert legend(*shown, "grade") == [
        "missed (2)",
        "4 emergency (40)",
        "3 unfit (160)",
        "2 satisfactory (400)",
        rest,
    ]
    assert legend(*shown, "risk") == ["missed (2)", "≥ 50.0 % (400)", "5.0 % to 20.0 % (200)", rest]


@pytest.mark.parametrize("colour", ["outcome", "grade", "risk"])
def test_misses_lie_on_top_and_alone_are_triangles(colour):
    block = drawn(*of_the_test(study := placed()), colour)
    shapes = [block.marks[it].symbol == "triangle" for it in block.codes]
    assert ([*study.stock.ids[block.places[-2:]]], shapes) == (
        ["T400", "T401"],
        [False] * 738 + [True] * 2,
    )


def test_a_score_that_falls_with_damage_has_its_lowest_band_on_top():
    frame = town()[140:240][["object_id", "true_grade", "latitude", "longitude"]].assign(
        index=np.arange(101.0)[1:]
    )
    study = study_of(
        frame, columns={"index": "score"}, higher_is="better", score_edges="0.9/0.8/0.7"
    )
    assert legend(*of_the_test(study), "risk")[1:] == [
        "≤ 5.95 (5)",
        "20.8 to 5.95 (15)",
        "50.5 to 20.8 (30)",
        "> 50.5 (50)",
    ]


def test_a_rules_list_is_coloured_by_that_rule():
    study = placed()
    rule = evaluate_study(study).models[0].rules["inspect_all"].rule
    shown = of_the_test(study, RuleCell(rule, GRADES, inspected=True))
    assert legend(*shown)[:2] == ["caught (200)", "false alarm (400)"]
    assert drawn(*shown).note == "Under the rule “Inspect all (no model)”."


def test_misses_that_the_first_view_lacks_are_counted():
    frame = town()
    frame.loc[[540, 200], "latitude"], frame.loc[541, "longitude"] = None, -30
    frame.loc[201, ["latitude", "longitude"]] = 0
    assert drawn(*of_the_test(placed(frame))).note == (
        "By the model's grades. 3 objects are not on the map. "
        "1 object lies far outside this region. That includes 2 misses."
    )


def test_a_season_on_the_map_hides_the_audit_until_it_is_visited():
    study = placed()
    assert legend(study, proposal_facts(proposed(study)), range(140))[:2] == [
        "inspect (40)",
        "defer (100)",
    ]
    study = visited(issued(study, audit=5), [4, 3, 1], [3])
    plan, facts = study.plans[0], issued_facts(study, study.plans[0])
    assert legend(study, facts, plan.on_sheets)[:2] == ["to visit (41)", "visited (4)"]
    assert ([*maps.colourings(facts)], photographs.caption(study, facts, 9)) == (
        ["plan's part", "grade"],
        ["N9", "not inspected"],
    )
    assert legend(study, visits_facts(study, study.season, check_of(study)), plan.on_sheets)[
        :4
    ] == ["deferred, and found unfit (1)", "found unfit (2)", "found fit (1)", "not visited (41)"]
    whole = stock_facts(study, WHOLE_STOCK, "M")
    assert legend(study, whole, range(740), "grade")[:2] == ["missed (2)", "4 emergency (41)"]


def test_photographs_come_worst_first():
    study = study_of(scored([2, 4, 3, 4, 3, 1], [0.9, 0.1, 0.6, 0.7, 0.8, 0.2]))
    _, facts, listed = of_the_test(study)
    assert photographs.worst_first(facts, listed).tolist() == [3, 4, 2, 1, 0, 5]
    assert photographs.caption(study, facts, 3) == [
        "▲ B3",
        "True grade: 4 emergency",
        "Model: 2 satisfactory",
    ]
    assert photographs.caption(study, facts, 1)[0] == "B1"


def test_outlines_are_drawn_on_the_same_ground_and_a_lost_one_stops_nothing(write):
    ring = [[30, 50], [30.001, 50], [30.001, 50.001], [30, 50]]
    shapes = {"MultiPolygon": [[ring], [ring]], "LineString": ring[:2], "Point": ring[0]}
    features = [
        {"type": "Feature", "properties": {}, "geometry": {"type": kind, "coordinates": it}}
        for kind, it in shapes.items()
    ]
    roads = write(json.dumps({"type": "FeatureCollection", "features": features}), "roads.geojson")
    points = write(
        json.dumps({"type": "FeatureCollection", "features": features[2:]}), "points.geojson"
    )
    study = replace(
        placed(), outlines=tuple(map(str, (roads, points, roads.with_stem("gone"), write("a,b"))))
    )
    block = drawn(*of_the_test(study))
    assert np.isnan(block.outlines[0]).tolist() == [0, 0, 1, *[0, 0, 0, 0, 1] * 2]
    assert block.outlines[:, :2] == pytest.approx(study.stock.ground.points[:, :2])
    for said in (
        "points.geojson holds no lines",
        "gone.geojson was not found",
        "results.csv is not a",
    ):
        assert said in block.note
