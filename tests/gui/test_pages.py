import re

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLabel,
    QWidget,
)
from sklearn.metrics import confusion_matrix, f1_score, matthews_corrcoef, roc_auc_score

from inspection_app import resources
from inspection_app.gui import theme
from inspection_app.gui.catalogue import PAGES
from inspection_app.gui.widgets.chart import ChartView
from inspection_app.gui.widgets.matrix import MatrixView
from inspection_app.gui.widgets.table import TableView
from tests.gui.user import CTRL, KEY, LEFT, cells, figures
from tests.support import CASES, CLEAN

EVERYONE = pd.read_csv(resources.EXAMPLE).dropna(subset="true_grade")
FOREST = EVERYONE.query("model == 'RandomForest'")
TRUE, GRADED = FOREST["true_grade"], FOREST["predicted_grade"]
SCORE = (FOREST["p_normal"] + FOREST["p_satisfactory"]).round(12)
MISSED = FOREST[(TRUE > 2) & (GRADED <= 2)]


def shown(matrix):
    return [[f"{count:,}" for count in row] for row in matrix]


def two_by_two(true, called):
    return shown(confusion_matrix(true, called, labels=[True, False]))


def test_the_window_gives_the_known_values_for_the_bridges(on_bridges):
    user = on_bridges
    assert user.reads().startswith(
        "▲ 802 of 941 unfit objects passed as fit, 173 of them emergency\nThe model's own grades"
    )
    for words in (
        "28,522",
        "F1 as graded: 0.947",
        "nMCC as graded: 0.639",
        "Report nMCC.",
        "3.065",
        "prestressed concrete",
    ):
        assert words in user.reads()
    assert cells(user.go("grades").overall)[0][1].startswith("0.734")
    user.go("hierarchy")
    assert "AUC 0.876 (moderate)" in user.reads()
    user.go("metric")
    assert "only 1,282 of the 7,876" in user.reads()
    user.go("reliability")
    assert "where material is “prestressed concrete”" in user.reads().splitlines()[0]
    assert "5 of 12 and 10 of 37" in user.reads()
    user.go("cost")
    assert [it.block.title[-6:] for it in user.page.matrices] == ["28,522", "18,102", "10,681"]
    assert cells(user.go("compare").ranking)[0][8] == "0.876 (0.866–0.887)"
    user.go("overview")
    user.choose(user.window.workspace.bar.model, "SVC")
    assert "941 of 941" in user.reads()
    assert "nMCC as graded: —. Undefined" in user.reads()


def test_overview_matrix_its_modes_and_its_objects(on_example):
    user, expected = on_example, confusion_matrix(TRUE, GRADED)
    matrix, mode = user.page.matrix, user.window.workspace.bar.mode
    assert figures(matrix) == shown(expected)
    assert "simulated" in user.reads()
    user.choose(mode, "row shares")
    assert figures(matrix)[2][1] == f"{100 * expected[2, 1] / expected[2].sum():.1f} %"
    user.choose(mode, "cost")
    assert figures(matrix)[3][1] == f"{80 * expected[3, 1]:,}"

    user.click_cell(matrix, 3, 1)
    listed = {row[0] for row in cells(user.page.table)}
    assert listed == set(FOREST[(TRUE == 4) & (GRADED == 2)]["object_id"])
    user.go("overview")
    for key in (KEY.Key_Down, KEY.Key_Down, KEY.Key_Right, KEY.Key_Return):
        user.key(matrix, key)
    assert len(cells(user.page.table)) == expected[2, 1]


def test_the_limit_and_confidence_change_the_verdict_and_overview_links_to_the_remedy(on_example):
    user, limits = on_example, on_example.page.limits
    user.type(limits.miss_rate, "50")
    assert "Meets the miss limit" in user.reads()
    user.type(limits.miss_rate, "34,5")
    assert "Meets the miss limit" in user.reads()
    user.type(limits.confidence, "99.9")
    assert "Not proven" in user.reads()

    remedy = user.page.advice
    user.activate()
    remedy.setFocus(Qt.FocusReason.TabFocusReason)
    user.key(remedy, KEY.Key_Return)
    assert user.window.workspace.current == "decision"
    assert (user.page.limits.miss_rate.text(), user.page.limits.confidence.text()) == (
        "34.5 %",
        "99.9 %",
    )


def test_grades(on_example):
    page = on_example.go("grades")
    for grade, key in enumerate(["normal", "satisfactory", "unfit", "emergency"], 1):
        card = page.cards[grade - 1]
        assert figures(card.matrix) == two_by_two(grade == TRUE, grade == GRADED)
        assert f"F1 {f1_score(grade == TRUE, grade == GRADED):.3f}" in on_example.reads(card)
        assert f"AUC {roc_auc_score(grade == TRUE, FOREST[f'p_{key}']):.3f}" in on_example.reads(
            card
        )
        assert sum(cell.misses for row in card.matrix.block.cells for cell in row) == len(MISSED)
        assert card.roc.plot.plotItem.vb.height() >= 170
    emergencies = (MISSED["true_grade"] == 4).sum()
    assert f"overlooked, {emergencies} passed as fit" in card.matrix.block.caption.text
    on_example.activate()
    card.text.setFocus(Qt.FocusReason.TabFocusReason)
    on_example.key(card.text, KEY.Key_Return)
    assert f"As graded: nMCC {(1 + matthews_corrcoef(TRUE == 4, GRADED == 4)) / 2:.3f}" in (
        on_example.reads()
    )


def test_hierarchy(on_example):
    user, page, unfit = on_example, on_example.go("hierarchy"), TRUE > 2
    assert figures(page.cards[0].matrix) == two_by_two(~unfit, GRADED <= 2)
    child = page.cards[2]
    assert figures(child.matrix) == two_by_two(TRUE[unfit] == 3, GRADED[unfit] <= 3)
    assert f"fit: {(MISSED['true_grade'] == 3).sum()} of the" in child.matrix.block.caption.text
    user.click_cell(child.matrix, 1, 0)
    assert len(cells(user.page.table)) == ((TRUE == 4) & (GRADED < 4)).sum()


def test_curves_follow_the_pointer_the_keys_and_the_buttons(on_example):
    user, page = on_example, on_example.go("curves")
    plot, matrix = page.histogram.plot, page.matrix

    def cutoff():
        passed = round(page.cutoff.value(), 12) <= SCORE
        assert figures(matrix) == two_by_two(TRUE <= 2, passed)
        assert cells(page.metrics)[0] == ["F1", f"{f1_score(TRUE <= 2, passed):.3f}"]
        return page.cutoff.value()

    best, cost = cutoff(), re.search(r"the rest costs [\d,]+", user.reads())[0]
    QTest.mousePress(plot.viewport(), LEFT, pos=plot.pixel_of(best, 0.1).toPoint())
    QTest.mouseMove(plot.viewport(), plot.pixel_of(0.3, 0.1).toPoint())
    assert (dragged := cutoff()) == pytest.approx(0.3, abs=0.02), "live, before the release"
    assert cost not in user.reads()
    QTest.mouseRelease(plot.viewport(), LEFT)

    user.key(plot, KEY.Key_Right, Qt.KeyboardModifier.ShiftModifier)
    assert cutoff() == SCORE[dragged < SCORE].min()
    user.key(plot, KEY.Key_Left)
    assert cutoff() < dragged
    user.key(plot, KEY.Key_End)
    assert figures(matrix)[0][0] == "0"
    user.press("No false positives")
    assert cutoff() == SCORE[SCORE[TRUE > 2].max() < SCORE].min()
    user.press("Screening cut-off")
    strict = cutoff()
    user.type(user.go("overview").limits.miss_rate, "20")
    user.go("curves")
    assert cutoff() < strict
    user.press("Balanced cut-off")
    assert cutoff() == best
    user.type(page.cutoff, "0,5")
    assert cutoff() == SCORE[SCORE >= 0.5].min()

    line = page.roc.block.series[1]
    assert re.match(
        r"cut-off 0\.\d+\nunfit passed as fit: \d+",
        user.hover(page.roc, line.x[-20], line.y[-20]),
    )
    assert user.hover(page.roc, 0.9, 0.1) == ""
    user.click_cell(matrix, 1, 0)
    assert len(cells(user.page.table)) == ((TRUE > 2) & (SCORE >= 0.5)).sum()


def test_curves_of_another_problem(on_example):
    page = on_example.go("curves")
    on_example.choose(page.findChildren(QComboBox)[0], "Emergency or any other grade")
    called = FOREST["p_emergency"] >= round(page.cutoff.value(), 12)
    assert figures(page.matrix) == two_by_two(TRUE == 4, called)


def test_metric(on_example):
    user, page = on_example, on_example.go("metric")
    passed, fit = (SCORE[TRUE > 2].max() < SCORE).sum(), (TRUE <= 2).sum()
    assert user.reads().startswith("Report nMCC.")
    user.press("The equations, and what each metric means")
    assert f"J = P′ / P = {passed:,} / {fit:,}" in user.reads()
    assert re.search(r"the same in [\d.]+ % of 2,000 resamples", user.reads())
    assert [it.name for it in page.gap.block.series[1:]] == list(EVERYONE["model"].unique())
    assert len(cells(page.glossary)) > 10

    user.type(page.tolerance, "0.01")
    assert user.reads().startswith("Report both F1 and nMCC.")
    user.press("Odds ratio")
    assert [row[0] for row in cells(page.points[1][0])] == [
        "Youden index J",
        "F1",
        "nMCC",
        "Odds ratio (Yule's Y)",
    ]
    user.go("overview")
    assert "Report Odds ratio." in user.reads()


def test_cost_table(on_example, tmp_path):
    user, page = on_example, on_example.go("cost")
    boxes, costs = (
        page.editor.cells.boxes,
        np.array([[0, 1, 2, 4], [1, 0, 2, 4], [25, 20, 0, 2], [100, 80, 10, 0]]),
    )

    def as_graded():
        return f"{(confusion_matrix(TRUE, GRADED) * costs).sum():,}"

    placeholder = as_graded()
    assert f"grades cost {placeholder}," in user.reads()
    for bad, cause in (("-5", "negative"), ("", "empty"), ("250.000", "two ways")):
        user.type(boxes[3][0], bad)
        assert cause in user.reads()
        user.key(user.dialog, KEY.Key_Escape)
        assert boxes[3][0].text() == "100"
    costs[3, 0] = 5000
    user.type(boxes[3][0], "5,000")
    user.type(page.editor.unit, "UAH")
    assert f"{as_graded()} UAH" in user.reads()
    assert "11 of the 12 costs of an error are still the placeholders" in user.reads()

    user.will_pick(tmp_path / "costs")
    user.press("Save…")
    user.press("Reset")
    user.shortcut(KEY.Key_Z)
    assert boxes[3][0].text() == "5,000"
    user.press("Reset")
    assert f"grades cost {placeholder}," in user.reads()
    user.will_pick(tmp_path / "costs.csv")
    user.press("Load…")
    assert f"×1: {as_graded()}" in user.hover(
        page.miss_price, 0, np.log10((confusion_matrix(TRUE, GRADED) * costs).sum())
    )
    user.go("overview")
    assert f"Cost, UAH: {as_graded()}" in user.reads()


def test_compare(on_example):
    user, page = on_example, on_example.go("compare")
    ranking = page.ranking
    prices = [float(row[6].replace(",", "")) for row in cells(ranking)]
    assert (prices, len(prices)) == (sorted(prices), 4)
    user.sort(ranking, "Model")
    assert [row[1] for row in cells(ranking)] == sorted(EVERYONE["model"].unique())
    user.choose(page.rival, "SVC")
    differing = (EVERYONE.query("model == 'SVC'")["predicted_grade"].to_numpy() != GRADED).sum()
    assert f"They disagree on {differing} objects" in user.reads()
    assert re.search(r"chance \(DeLong: p .*\n.*chance \(McNemar: p", user.reads())
    assert len(cells(page.pairs)) == 6


def test_reliability(on_example):
    user, page = on_example, on_example.go("reliability")
    timber = FOREST.query("material == 'timber' and true_grade > 2")
    assert page.rule.currentText() == "Inspect where it pays (advised)"
    assert user.reads().startswith(
        "“Inspect where it pays” may break the miss limit of 5 % where material is “timber”."
    )
    user.choose(page.rule, "Inspect what it flags")
    assert user.reads().startswith("“Inspect what it flags” breaks the miss limit of 5 % where")
    user.choose(page.column, "material")
    shown = next(row for row in cells(page.slices) if row[0] == "timber")
    assert shown[3:5] == [str(len(timber)), str((timber["predicted_grade"] <= 2).sum())]
    user.choose(page.column, "year_built")
    assert any(re.fullmatch(r"19\d[05]–19\d[49]", row[0]) for row in cells(page.slices))
    assert "Brier score" in user.reads()

    chances = FOREST.filter(like="p_").to_numpy()[np.arange(len(FOREST)), TRUE.astype(int) - 1]
    worst = FOREST["object_id"].iloc[chances.argmin()]
    assert worst in user.hover(page.loss, chances.min(), -np.log(max(chances.min(), 1e-15)))


def test_objects_sort_search_and_copy(on_example):
    user = on_example
    user.go("objects")
    table = user.page.table
    user.choose(user.page.filter, "Unfit passed as fit")
    assert len(cells(table)) == len(MISSED)
    user.sort(table, "storeys")
    assert [int(row[-6]) for row in cells(table)] == sorted(MISSED["storeys"])
    user.type(table.search, "TIMB")
    assert {row[0] for row in cells(table)} == set(
        MISSED.query("material == 'timber'")["object_id"]
    )
    user.activate()
    table.grid.setFocus()
    user.key(table.grid, KEY.Key_C, CTRL)
    copied = [line.split("\t") for line in QApplication.clipboard().text().splitlines()]
    assert [row[0] for row in copied] == ["Object", *(row[0] for row in cells(table))]
    assert float(copied[1][4]) == FOREST.set_index("object_id")["p_normal"][copied[1][0]]


def test_awkward_ids_stay_text(user):
    user.open(CASES / "forms" / "awkward_ids.csv")
    table = user.go("objects").table
    assert [row[0] for row in cells(table, 8)] == [
        "007",
        "07",
        "7",
        "NA",
        "None",
        "1E5",
        "=1+1",
        "<b>x</b>",
    ]
    tip = table.grid.model().index(7, 0).data(Qt.ItemDataRole.ToolTipRole)
    assert QTextDocumentFragment.fromHtml(tip).toPlainText() == "<b>x</b>"


def test_a_plot_can_be_copied_and_saved(user, tmp_path):
    user.open(CLEAN)
    copy, save = user.go("curves").roc.actions()
    copy.trigger()
    for name in ("roc.png", "roc.svg"):
        user.will_pick(tmp_path / name)
        save.trigger()
        user.wait()
    assert QApplication.clipboard().image().size() == QImage(str(tmp_path / "roc.png")).size()
    assert "Unfit passed as fit" in (tmp_path / "roc.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize("path", sorted((CASES / "numbers").glob("*.csv")), ids=lambda it: it.stem)
def test_every_page_answers_or_says_what_it_needs(path, user):
    user.open(path)
    for key in list(PAGES)[1:]:
        page = user.go(key)
        assert not re.search(r"\bnan\b|\bNone\b|Working…", user.reads())
        assert not page.grab().isNull()
        if path.stem == "textbook" and key in ("curves", "cost", "compare", "reliability"):
            assert re.search("needs (a score, or )?(a )?probabilit", user.reads())


def texts_on(window):
    for widget in (it for it in window.findChildren(QWidget) if it.isVisible()):
        yield from (widget.toolTip(), widget.accessibleName())
        if isinstance(widget, QLabel | QAbstractButton):
            yield widget.text()
        elif isinstance(widget, QComboBox):
            yield from map(widget.itemText, range(widget.count()))
        elif isinstance(widget, TableView):
            yield from (text for row in [widget.shown.headers, *cells(widget, 20)] for text in row)
        elif isinstance(widget, ChartView):
            yield from (widget.block.x.label, widget.block.y.label)
        elif isinstance(widget, MatrixView):
            yield from (cell.name for row in widget.block.cells for cell in row)


def test_in_ukrainian_and_dark_every_page_fits_and_nothing_is_english(on_example):
    user, commands = on_example, on_example.window.menus.commands
    commands["theme dark"].trigger()
    user.wait()
    user.window.menus.commands["language uk"].trigger()
    user.wait()
    assert user.window.palette().window().color().name() == theme.DARK.page
    data = f"{resources.EXAMPLE.name} {resources.EXAMPLE.read_text()}"
    allowed = set(re.findall("[a-z]{3,}", f"{data} Excel OpenDocument Shift log loss score"))
    for key in PAGES:
        page = user.go(key)
        words = QTextDocumentFragment.fromHtml(" ".join(texts_on(user.window))).toPlainText()
        assert set(re.findall("[a-z]{3,}", words)) <= allowed, key
        assert page.horizontalScrollBar().maximum() == 0, key
    assert user.window.width() == 1366
