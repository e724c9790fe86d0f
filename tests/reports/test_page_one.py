"""The page that the engineer signs, before any layout, on the cases of tests/content/cases.py."""

import re
from collections import defaultdict
from dataclasses import replace

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy import stats

from inspection_app import Settings, evaluate, read_results
from inspection_app.content.blocks import Prose
from inspection_app.content.notices import NOTICES
from inspection_app.core.notices import Notice
from inspection_app.progress import unwatched
from inspection_app.reports.document import Points
from inspection_app.reports.sections import build
from inspection_app.reports.sections.reservations import notice_text
from tests.content.cases import (
    CHOSEN,
    CONTEST,
    DEAR,
    FAIR_TEST,
    GOOD,
    PROVISO,
    SETTINGS,
    SHIFTED,
    decided,
    evaluated,
    failing_in_groups,
    grades_only,
    lower,
    objects,
    said,
    stock,
    with_cheap_emergencies,
    with_uninspected,
)
from tests.reports.read_back import FIELDS
from tests.seasons import issued, visited
from tests.support import fit_scores

COSTS = "What it costs and what it leaves"


class PageOne:
    def __init__(self, evaluation, **fields):
        self.document = build(evaluation, replace(FIELDS, **fields), False, unwatched, brief=True)
        items = self.document.sections[0].parts[0].items
        self.under = {said(it)[0]: said(it)[1:] for it in items if isinstance(it, Prose)}
        (box,) = (it for it in items if isinstance(it, Prose) and it.box)
        self.colour, self.box = box.box, said(box)
        self.reservations = next((said(it) for it in items if isinstance(it, Points)), [])
        self.text = " ".join(line for it in items[:-1] for line in said(it))


def test_what_was_assessed():
    page = PageOne(stock("Twin", "Base", "Sharp", **CONTEST, max_emergency_miss_rate=0.2))
    about, limit = page.under["What was assessed"]
    assert about.startswith("This report assesses whether the model Twin can be relied on")
    assert "one of 3 models that were tested. Its grades were compared with" in about
    assert "for 85 objects" in about
    assert "found 20 of them unfit (grade 3 or 4), including 7 in emergency." in about
    assert about.endswith(
        "or a random sample. They are confirmed to have been kept out of its training."
    )
    assert limit.endswith(
        "at most 25 % of unfit objects (the miss rate), to be shown with 90 % confidence. For "
        "emergency objects, 20 %."
    )


def test_with_no_decision_the_advice_is_given_as_the_programs():
    page = PageOne(stock(**DEAR))
    assert page.box[:2] == [
        "The program's advice: no decision has been recorded",
        "Use Base only to screen: inspect the 54 of 85 tested objects whose risk is above 2 %.",
    ]
    assert page.under[COSTS] == [
        "On the tested objects the rule costs 7,480 USD, for its inspections and for the errors "
        "among the 31 that it defers. That is 12 % less than inspecting all. It leaves 1 of the 20 "
        "unfit objects uninspected, 1 of them in emergency. Over all objects, the rule keeps the "
        "miss limit."
    ]
    assert page.under["The grades that Base gives cannot be trusted"][0] == (
        "▲ 9 of 20 unfit objects passed as fit, 3 of them emergency. With "
        f"90 % confidence the miss rate is at least {lower(9, 20)}, above the allowed 20 %."
    )
    assert (page.reservations, page.colour) == (["The saving could be chance."], "warning")


def test_inspecting_all():
    page = PageOne(decided(stock(), "inspect_all"))
    assert page.box == [
        "The decision of The engineer, 2026-03-30",
        "Use no model: inspect every object.",
    ]
    assert page.under[COSTS] == [
        "Inspecting all of the tested objects costs 3,400 USD. Nothing is deferred, so nothing is "
        "missed. Screening with Base would cost 4,240 USD, with its misses."
    ]


def test_a_decision_that_breaks_the_limit_says_so_beside_the_advice():
    page = PageOne(decided(stock(**DEAR), "flagged"))
    assert (page.colour, page.box[2]) == ("danger", "▲ This does not keep the miss limit of 20 %.")
    own, advised = page.under[COSTS]
    assert "That is 8 % more than inspecting all. It leaves 9 of the 20 unfit objects" in own
    assert "uninspected, 3 of them in emergency. It defers 9 of 20" in own
    assert "keeps the miss limit" not in own
    assert advised.startswith("The program's advice differs. Use Base only to screen")
    assert advised.endswith("The saving could be chance.")


@pytest.mark.parametrize(("limit", "colour"), [(0.21, "warning"), (0.05, "danger")])
def test_a_decision_out_of_date_promises_nothing_for_today(limit, colour):
    old = decided(stock(**DEAR), "screening").decision
    page = PageOne(replace(stock(**DEAR, max_miss_rate=limit), decision=old))
    assert page.box[2].startswith("Out of date.")
    assert f"from 20 % to {100 * limit:.0f} %" in page.box[2]
    assert (page.colour, "no longer shown to keep" in page.text) == (colour, colour == "danger")
    assert page.under[COSTS][0].endswith("That kept the miss limit on that day.")
    assert page.under[COSTS][1].startswith("The program's advice today.")


def test_only_a_clean_result_is_green():
    page = PageOne(with_cheap_emergencies(objects(GOOD)))
    assert (page.colour, page.reservations, page.document.stamps) == ("good", [], [])


@pytest.mark.parametrize(
    ("evaluation", "fields", "warning"),
    [
        (lambda: evaluated(objects(GOOD), selected="unknown"), {}, f"the miss limit{PROVISO}"),
        (
            lambda: evaluated(objects(GOOD), selected="by-model"),
            {},
            f"No miss limit can be promised. {CHOSEN} {FAIR_TEST}",
        ),
        (lambda: evaluated(objects(GOOD)), {"unseen": "no"}, "was trained on tested objects"),
        (lambda: evaluated(objects(GOOD)), {"unseen": "unknown"}, "It is not confirmed"),
        (lambda: evaluated(with_uninspected(objects(GOOD), E=60)), {}, SHIFTED),
        (lambda: evaluated(grades_only(objects())), {}, "gives grades alone, so it cannot be used"),
        (lambda: stock(max_miss_rate=0.01), {}, "too few unfit or emergency objects"),
        (
            lambda: evaluated(objects().assign(object_id=lambda it: it["object_id"].str[:2])),
            {},
            "Base: 12 ids are repeated",
        ),
        (
            lambda: evaluate(
                read_results(objects(GOOD).replace({"p_unfit": {0.08: -1}}), skip_invalid=True),
                Settings(**SETTINGS),
            ),
            {},
            "16 invalid rows were left out",
        ),
    ],
)
def test_what_would_change_the_readers_mind_is_on_it(evaluation, fields, warning):
    page = PageOne(evaluation(), **fields)
    assert warning in page.text
    assert page.colour != "good"


def test_simulated_data_and_placeholder_costs_stamp_it(example):
    page = PageOne(example)
    assert page.document.stamps == ["Draft: placeholder costs", "Simulated data"]
    assert "is simulated data" in page.text
    assert page.reservations[-1].startswith("This is a draft. The costs are placeholders")


def test_failing_groups_are_named_in_words_and_users_texts_are_left_alone():
    frame = failing_in_groups().rename(columns={"region": "road_RegionName"})
    page = PageOne(evaluated(frame, inspection_cost=300), remarks="See road_RegionName")
    assert page.reservations[0] == (
        "▲ The rule defers too many of the unfit objects where road Region Name is “(empty)” (4 of "
        "4); where road Region Name is “north” (3 of 3)."
    )
    assert page.under["The engineer's remarks"] == ["See road_RegionName"]


def test_many_failing_groups_are_counted():
    regions = [*"abcdef"] * 5 + ["south"] * 430
    frame = fit_scores([3] * 430 + [2] * 30, [0.9] * 30 + [0.1] * 400 + [0.9] * 30, region=regions)
    (line, *_) = PageOne(
        decided(evaluated(frame), "flagged", evaluated(frame).models[0].name)
    ).reservations
    assert line.startswith(
        "▲ The rule defers too many of the unfit objects in 6 groups. It is worst"
    )
    assert line.count("(5 of 5)") == 4


def test_no_caveat_speaks_of_the_window_or_of_options():
    details = dict.fromkeys(["file", "column", "truth", "ids", "model", "models", "columns"], "x")
    for code in (code for code, kind in NOTICES.items() if kind.gravity):
        notice = Notice(
            code,
            2,
            defaultdict(
                lambda: "x",
                details | {"causes": "", "rows": "2", "edges": "1", "read": "x", "meant": "x"},
            ),
        )
        assert not re.search(r"window|--|_|AUC", notice_text(notice).text), code


@settings(max_examples=25, deadline=None)
@given(
    st.sampled_from(["inspect_all", "flagged", "screening", "least_cost"]),
    st.sampled_from([0.15, 0.2, 0.3, 0.6]),
    st.sampled_from(["fairly", "unknown", "by-model"]),
)
def test_the_limit_is_said_to_be_kept_only_where_it_is(rule, limit, selected):
    evaluation = stock(**DEAR, max_miss_rate=limit, selected=selected)
    assume(rule in evaluation.models[0].rules and rule != "inspect_all")
    page = PageOne(decided(evaluation, rule))
    deferred = int(re.search(r"It leaves (\d+) of the 20", page.text)[1])
    is_kept = stats.binom.cdf(deferred, 20, limit) <= 0.1 and selected != "by-model"
    own = page.under[COSTS][0]
    assert ("keeps the miss limit" in own, page.colour != "danger") == (is_kept, is_kept)
    assert own.endswith(PROVISO) == (is_kept and selected == "unknown")


def test_a_limit_that_was_broken_in_the_field_makes_the_decision_red():
    sound = evaluated(objects(GOOD, "M"))
    page = PageOne(replace(sound, study=visited(issued(), [3] * 20 + [2] * 20, [3] * 20)))
    assert (page.colour, "broke it" in page.reservations[0]) == ("danger", True)
