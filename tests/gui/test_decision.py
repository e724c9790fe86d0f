"""From the verdict to a recorded decision, by clicks and keys."""

import pandas as pd
import pypdf
import pytest
from PySide6.QtTest import QTest

from inspection_app.storage.project import load_project
from tests.content.cases import CONTEST, SETTINGS, objects
from tests.gui.user import CTRL, KEY, cells
from tests.support import fit_scores, from_counts

# At 5 % and 95 %, 5 of 210 unfit may be deferred. Those are the five of timber that score 0.92, so
# the cut-off is 0.92: it inspects 205 unfit and 40 fit. The model flags the same objects.
STOCK = {
    ("steel", 3, 0.2): 200,
    ("timber", 3, 0.3): 5,
    ("timber", 3, 0.92): 4,
    ("timber", 4, 0.92): 1,
    ("steel", 2, 0.25): 40,
    ("timber", 2, 0.95): 50,
    ("steel", 2, 0.95): 700,
}


@pytest.fixture
def deciding(user, write):
    material, true, scores = zip(
        *(key for key, size in STOCK.items() for _ in range(size)), strict=True
    )
    frame = fit_scores(true, scores, material=material, object_id=range(len(true)), model="M")
    user.open(write(frame.to_csv(index=False)))
    user.press("All, or at random")
    user.shortcut(KEY.Key_D)
    return user


def rule(user, name):
    """Its figures, without their ranges, and then whether it keeps the limit."""
    (row,) = (it for it in cells(user.page.rules) if it[0].startswith(name))
    return [cell.split(" (")[0] for cell in [*row[2:], row[1]]]


def record(user, name="The engineer", reason=""):
    user.type(user.dialog.author, name, enter=False)
    QTest.keyClicks(user.dialog.reason, reason)
    user.press("Record")


def test_the_rules_stand_side_by_side_and_each_count_leads_to_its_objects(deciding):
    user, page = deciding, deciding.page
    # 245 inspections at 2, four misses at 20 and one at 80.
    assert rule(user, "Screening") == ["245", "5", "1", "650", "68 %", "yes"]
    assert rule(user, "Inspect all") == ["1,000", "0", "0", "2,000", "0 %", "yes"]
    marks = {it.name: (it.x[0], round(it.y[0] ** 2)) for it in page.trade.block.series}
    assert (marks["Screening cut-off"], marks["to prove the limit: at most 5"]) == (
        (245, 5),
        (0, 5),
    )

    grid = page.rules.grid
    for column, size in ((2, 245), (3, 5), (4, 1)):
        user.click(grid.viewport(), grid.visualRect(grid.model().index(2, column)).center())
        assert len(cells(user.page.table)) == size
        user.go("decision")
    user.key(grid, KEY.Key_Left)
    user.key(grid, KEY.Key_Return)
    assert "deferred by “Screening cut-off”: 5 of 1,000" in user.reads()


def test_a_failing_group_is_mended_by_one_click_at_the_price_shown(deciding):
    user = deciding
    assert "Where material is “timber”, it defers 5 of 10 unfit objects" in user.reads()
    # The other 55 of timber cost 110 to inspect, and spare 160 in misses.
    assert "inspections +55, cost −50" in user.reads()
    user.press("Always inspect these")
    assert rule(user, "Screening")[:4] == ["300", "0", "0", "600"]
    assert "No group clearly exceeds the limit" in user.reads()
    user.press("Remove")
    user.press("A limit for each group of material")
    assert cells(user.page.cutoffs) == [
        ["steel", "200", "risk above 75 %"],
        ["timber", "10", "all: too few unfit objects were tested"],
    ]
    assert (rule(user, "Screening")[0], rule(user, "Inspect what it flags")[-1]) == (
        "260",
        "not in each group",
    )
    user.choose(user.page.conditions.guarantee, "none")
    user.choose(user.page.conditions.value, "steel")
    assert rule(user, "Screening")[0] == "945"


def test_the_stricter_settings(deciding):
    user, limits = deciding, deciding.page.limits
    user.type(limits.emergency, "2")
    assert "too few emergency objects" in user.reads()
    assert user.reads().startswith("Inspect every object")
    user.type(limits.emergency, "0")
    user.type(limits.chosen_among, "4")
    assert (limits.emergency.text(), rule(user, "Inspect what it flags")[-1]) == (
        "no stricter",
        "not proven",
    )


def test_own_costs_change_the_advice(deciding):
    user = deciding
    user.go("cost")
    user.press("Fill it from a few questions…")
    boxes = user.dialog.boxes
    user.type(boxes["inspection"], "1,000", enter=False)
    user.press("Fill the table")
    assert "miss an unfit object? This needs an answer" in user.reads()
    user.type(boxes["missed_unfit"], "150 000", enter=False)
    user.type(boxes["missed_emergency"], "2000000", enter=False)
    user.type(user.dialog.unit, "USD", enter=False)
    user.press("Fill the table")
    editor = user.page.editor
    assert editor.cells.texts()[3] == ["2,000,000", "2,000,000", "250,000", "0"]
    user.go("decision")
    assert rule(user, "Screening")[3] == "2.85 M"
    assert user.reads().startswith(
        "Inspect every object: at this miss limit, no rule saves anything."
    )

    user.type(user.go("cost").editor.inspection, "4500")
    user.go("decision")
    assert (rule(user, "Screening")[3], rule(user, "Inspect all")[3]) == ("3.7 M", "4.5 M")
    assert not user.reads().startswith("Inspect every object")


def test_a_decision_is_recorded_saved_and_heads_the_report(deciding, launch, tmp_path):
    user = deciding
    user.press("Record a decision…")
    assert ("This is the program's advice" in user.reads(), user.button("Record").isEnabled()) == (
        True,
        False,
    )
    user.press("Use for screening only")
    user.type(user.dialog.conditions, "<b>One season</b>", enter=False)
    record(user, reason="The crews are few")
    assert "The decision of The engineer" in user.reads()
    user.will_pick(path := tmp_path / "p.inspection")
    user.shortcut(KEY.Key_S)

    user = launch()
    user.open(path)
    assert "The decision of The engineer" in user.reads()
    user.window.saver.export_report(tmp_path / "r.pdf")
    user.wait()
    text = " ".join(pypdf.PdfReader(tmp_path / "r.pdf").pages[0].extract_text().split())
    order = [
        "unfit objects passed as fit",
        "The decision of The engineer",
        "245 of 1,000",
        "<b>One season</b>",
        "crews are few",
    ]
    assert sorted(order, key=text.index) == order
    assert load_project(path).decision.outcome == "screening_only"


def test_a_decision_may_depart_from_the_advice_and_says_what_it_breaks(deciding):
    user = deciding
    user.type(user.page.limits.miss_rate, "1")
    user.press("Record a decision…")
    user.press("Accept the grades")
    assert "This does not keep the miss limit of 1 %" in user.reads()
    user.type(user.dialog.author, "The engineer", enter=False)
    assert ("Give your reason" in user.reads(), user.button("Record").isEnabled()) == (True, False)
    record(user, reason="No budget")
    assert "This does not keep the miss limit of 1 %" in user.reads(user.page.decision)
    assert "differs from the program's advice" in user.reads(user.page.decision)


def test_a_change_marks_it_out_of_date_and_leaves_its_figures(deciding):
    user = deciding
    user.press("Record a decision…")
    record(user)
    lead, recorded = user.reads(user.page.lead), user.reads(user.page.decision).splitlines()
    assert recorded[2].startswith("▲ Too many unfit objects are deferred in these groups")
    user.type(user.page.limits.miss_rate, "1")
    heading, warning, *rest = user.reads(user.page.decision).splitlines()
    assert ([heading, *rest], warning.split(". ")[1]) == (
        [recorded[0], f"{lead} {recorded[1]}", recorded[-1]],
        "Changed since: “Allowed miss rate” from 5 % to 1 %",
    )
    user.shortcut(KEY.Key_Z, CTRL)
    assert user.reads(user.page.decision).splitlines() == recorded
    user.shortcut(KEY.Key_Z, CTRL)
    assert "The decision of" not in user.reads()


def test_an_earlier_decision_is_a_click_away(deciding):
    user = deciding
    user.press("Record a decision…")
    record(user, reason="The first thought")
    user.press("Record a new decision…")
    user.press("Reject the model")
    record(user, reason="The second thought")
    assert "The first thought" not in user.reads()
    user.press("Earlier decisions")
    assert "Reason: The first thought" in user.reads(user.page.earlier)
    assert "The second thought" not in user.reads(user.page.earlier)


def test_the_plan_follows_the_decision(on_example):
    user = on_example
    user.go("decision")
    user.press("Record a decision…")
    user.press("Reject the model")
    record(user, reason="Not yet")
    user.go("plan")
    assert user.reads().startswith("Inspect all 150 objects: nothing is deferred.")
    assert "This follows the recorded decision" in user.reads()


def test_with_too_few_unfit_objects_it_says_how_many_inspections_a_test_needs(user, write):
    user.open(write(from_counts(70, 2, 0, 18).to_csv()))
    user.go("decision")
    assert "124 unfit objects (about 558 inspections)" in user.reads()
    user.press("Record a decision…")
    assert not user.button("Use for screening only").isEnabled()
    assert user.button("Reject the model").isChecked()


def test_the_bridges(on_bridges):
    user = on_bridges
    user.press("All, or at random")
    assert (
        "Use RandomForest only to screen: inspect the 4,988 of 8,817 tested objects whose risk is "
        "above 3.065 %.\nThat defers 32 unfit, 6 of them emergency, and costs 33 % less than "
        "inspecting all."
    ) in user.reads()
    user.go("decision")
    assert "inspections +1,210, cost +1,779" in user.reads()
    assert "inspections +1,413, cost +1,963" in user.reads()


def test_the_groups_and_the_report_follow_the_decision_whichever_model_is_in_view(on_bridges):
    user = on_bridges
    user.go("decision")
    user.choose(user.window.workspace.bar.model, "SVC")
    assert "Groups, under “Screening cut-off” with RandomForest" in user.reads()
    user.press("Record a decision…")
    record(user)
    user.choose(user.window.workspace.bar.model, "SVC")
    user.shortcut(KEY.Key_E)
    assert user.dialog.fields().models[0] == "RandomForest"


def test_a_level_model_needs_no_reason_and_then_leads_the_page(on_bridges):
    user = on_bridges
    user.state.change_settings(selected="fairly", inspection_cost=1)
    assert "LogisticRegression, SVC are level with RandomForest" in user.reads(user.go("decision"))
    user.press("Record a decision…")
    user.choose(user.dialog.model, "LogisticRegression")
    record(user)
    assert user.reads().startswith("Use LogisticRegression only to screen")
    assert "advised otherwise" not in user.reads() + user.reads(user.go("overview"))


def test_the_model_in_view_follows_the_advice_until_one_is_chosen(user, write):
    def at_a_price(inspection):
        user.state.change_settings(**SETTINGS | CONTEST | {"inspection_cost": inspection})
        user.wait()
        return bar.model.currentText()

    # At 100 Sharp screens most cheaply, as `tests.content.cases` works out. At 1 no model saves.
    user.open(write(pd.concat([objects(), objects(model="Sharp")]).to_csv(index=False)))
    bar = user.window.workspace.bar
    assert [at_a_price(1), at_a_price(100)] == ["Base", "Sharp"]
    user.choose(bar.model, "Base")
    assert at_a_price(110) == "Base"
