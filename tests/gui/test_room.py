"""Every page and dialog, in a small window and in both languages."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QFileDialog, QPushButton, QTabWidget

from inspection_app import resources
from inspection_app.content.blocks import Table
from inspection_app.content.numbers import count
from inspection_app.gui.catalogue import PAGES
from inspection_app.gui.launch_options import LaunchOptions
from inspection_app.gui.widgets.fold import Fold
from inspection_app.gui.widgets.prose import ProseView
from inspection_app.gui.widgets.table import TableView
from inspection_app.language import LANGUAGES
from tests.gui.looks import clipped, cut_texts, painted, settle, unnamed
from tests.gui.user import KEY
from tests.support import fit_scores, two_years

COSTS = np.array(
    [
        [0, 500, 4500, 12000],
        [1000, 0, 4500, 12000],
        [180000, 150000, 0, 8000],
        [2500000, 2000000, 300000, 0],
    ]
)
# The middle one is a screen of 1366 by 768 at a scale of 1.5, less a task bar and a title.
SIZES = [(680, 728), (911, 440), (1366, 728)]
SMALLEST_DIALOG = QSize(680, 440)


def speak(user, language):
    user.window.prefer("language", language)
    settle(user)


def faults_of_pages(user, keys=PAGES):
    found, workspace = {}, user.window.workspace
    for size, key in product(SIZES, keys):
        user.window.resize(*size)
        workspace.show_page(key)
        for fold in user.page.findChildren(Fold):
            fold.link.setChecked(True)
        has_matrices = getattr(user.page, "has_matrices", False)
        for mode in (
            ("cost", "shares", "counts") if has_matrices and size == SIZES[0] else ("counts",)
        ):
            user.state.set_matrix_mode(mode)
            settle(user)
            faults = clipped(workspace) + unnamed(workspace)
            faults += [user.window.size()] * (user.window.size() != QSize(*size))
            faults += ["the rail scrolls"] * workspace.rail.pages.verticalScrollBar().isVisible()
            if faults:
                found[size[0], key, mode] = faults
    return found


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_page_fits_and_names_its_controls(on_example, language):
    speak(on_example, language)
    on_example.state.change_settings(costs=(COSTS * 1000).tolist(), cost_unit="UAH")
    assert faults_of_pages(on_example) == {}


@pytest.mark.parametrize("language", LANGUAGES)
def test_maps_and_photographs_fit(on_example, language):
    user = on_example
    speak(user, language)
    user.go("curves").shows_map.setChecked(True)
    for key in ("plan", "objects"):
        user.go(key).table.show_as("map")
    assert faults_of_pages(user, ["curves", "plan", "objects"]) == {}
    (table := user.go("objects").table).show_as("photographs")
    assert faults_of_pages(user, ["objects"]) == {}
    user.key(table.photos.gallery, KEY.Key_Return)
    user.click(user.dialog.correct)
    user.dialog.resize(SMALLEST_DIALOG)
    settle(user)
    assert (clipped(user.dialog) + unnamed(user.dialog), user.dialog.size()) == (
        [],
        SMALLEST_DIALOG,
    )


def test_every_page_of_the_bridges_fits(on_bridges, bridges_path):
    on_bridges.state.change_settings(costs=COSTS.tolist(), cost_unit="UAH")
    assert faults_of_pages(on_bridges) == {}
    on_bridges.go("overview")
    on_bridges.choose(on_bridges.window.workspace.bar.model, "RandomForest")
    forest = pd.read_csv(bridges_path).query("model == 'RandomForest'")
    total = COSTS[forest["true_grade"] - 1, forest["predicted_grade"] - 1].sum()
    assert f"Cost, UAH: {total / 1e6:.0f} M" in on_bridges.reads()
    assert f"{total:,}" in on_bridges.page.tiles.findChildren(ProseView)[2].toolTip()


def openers(user):
    """Every command and every page's button whose name promises a dialog."""
    for name, command in user.window.menus.commands.items():
        if command.text().endswith("…") or name in ("sources", "help", "about", "find"):
            yield name, command.trigger
    for key in list(PAGES)[1:]:
        user.window.workspace.show_page(key)
        settle(user)
        for button in user.page.findChildren(QPushButton):
            if button.isVisible() and button.text().endswith("…"):
                yield button.text(), button.click


def faults_of_dialogs(user, monkeypatch, table):
    """By each dialog's name. One that asks for a table is given `table`."""
    found = {}
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: ("", ""))
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: ("", ""))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: "")
    for name, open_it in openers(user):
        picked = [] if name in ("open", "join") else [str(table)]
        monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_, it=picked: (it, ""))
        open_it()
        settle(user)
        if not (dialog := user.dialog):
            continue
        faults = found.setdefault(type(dialog).__name__, [])
        dialog.resize(SMALLEST_DIALOG)
        tabs = dialog.findChild(QTabWidget)
        for tab in range(tabs.count() if tabs else 1):
            if tabs:
                tabs.setCurrentIndex(tab)
            settle(user)
            is_larger = dialog.size().expandedTo(SMALLEST_DIALOG) != SMALLEST_DIALOG
            faults += clipped(dialog) + unnamed(dialog) + [dialog.size()] * is_larger
        dialog.reject()
        settle(user)
    return found


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_dialog_fits_and_names_its_controls(on_example, language, monkeypatch, write):
    speak(on_example, language)
    more = write(pd.read_csv(resources.EXAMPLE)[:40].assign(material="glass").to_csv(index=False))
    found = faults_of_dialogs(on_example, monkeypatch, more)
    assert {name: faults for name, faults in found.items() if faults} == {}
    assert {"AddTable", "CostQuestions", "Help", "ImportStep", "RecordDecision"} <= set(found)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_pages_that_a_season_fills_fit_too(on_example, language, monkeypatch, write):
    user = on_example
    user.go("plan")
    user.press("Issue the plan…")
    user.type(user.dialog.answer, "The engineer")
    ids = pd.read_csv(resources.EXAMPLE).query("true_grade.isna()")["object_id"].unique()
    grades = pd.DataFrame({"object_id": ids, "true_grade": np.resize([1, 2, 3, 4], len(ids))})
    user.go("field")
    user.will_pick(write(grades[:100].to_csv(index=False)))
    user.press("Bring back sheets…")
    user.click(user.dialog.go)
    assert "audit" in user.reads()
    speak(user, language)
    assert faults_of_pages(user, ["plan", "field", "objects"]) == {}
    doubtful = write(grades.assign(true_grade=np.resize(["2", "x"], len(ids))).to_csv(index=False))
    found = faults_of_dialogs(user, monkeypatch, doubtful)
    assert {name: faults for name, faults in found.items() if faults} == {}
    assert {"BringBack", "CrewSheets"} <= set(found)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_pages_that_two_surveys_fill_fit_too(user, language, write):
    years = zip(("2017", "2022"), two_years(missed=1, newly_missed=2), strict=True)
    surveys = [(year, write(it.to_csv(index=False), f"{year}.csv")) for year, it in years]
    user.window.opener.open_as_wished(LaunchOptions(surveys=surveys))
    speak(user, language)
    assert len(user.state.study.surveys) == 2
    assert faults_of_pages(user, ["overview", "objects", "surveys"]) == {}


def test_the_rail_gives_up_its_words_before_the_page_its_room(on_example):
    user, rail = on_example, on_example.window.workspace.rail
    wide = rail.width()
    user.window.resize(680, 728)
    settle(user)
    assert rail.width() < wide / 2
    assert "Reliability" in rail.items["reliability"].toolTip()
    assert not any(item.icon().isNull() for item in rail.items.values())
    user.go("reliability")
    user.key(rail.pages, KEY.Key_Down)
    assert user.window.workspace.current == "cost", "past the heading of its group"


def test_a_cutoff_is_shown_with_every_digit_that_it_needs(user, write):
    frame = fit_scores([1, 1, 2, 2], [0.9] * 4)
    frame["p_normal"] = [0.5, 0.1234567890123456, 0.1234567890123451, 0.1]
    frame["p_satisfactory"], frame["p_unfit"] = 0, 1 - frame["p_normal"]
    user.open(write(frame.to_csv(index=False)))
    user.window.setFixedSize(680, 728)
    page = user.go("curves")
    user.choose(
        page.findChildren(type(user.window.workspace.bar.mode))[0], "Normal or any other grade"
    )
    settle(user)
    shown = page.cutoff.text()
    assert 0.1234567890123451 < float(shown) <= 0.1234567890123456
    assert f"At the cut-off {shown}:" in user.reads()
    assert clipped(user.window.workspace) == []


def test_a_wider_number_far_down_a_list_gets_its_room(qtbot):
    view = TableView(None)
    qtbot.addWidget(view)
    view.resize(200, 300)
    view.show()
    view.show_block(Table("", ["a", "b"], [[count(1), "W" * 18]] * 500 + [[count(10**12), ""]]))
    view.grid.setCurrentIndex(view.grid.model().index(0, 0))
    qtbot.keyClick(view.grid, KEY.Key_End, Qt.KeyboardModifier.ControlModifier)
    view.grid.horizontalScrollBar().setValue(0)
    drawn = painted(view.grid)
    assert "1,000,000,000,000" in [text for text, *_ in drawn]
    assert cut_texts(view.grid, drawn) == []
    view.grid.horizontalScrollBar().setValue(40)
    assert "1,000,000,000,000" not in [text for text, *_ in painted(view.grid)], "a part of it"
    view.close()


def test_a_longer_word_far_down_a_list_is_not_cut(qtbot):
    view = TableView(None)
    qtbot.addWidget(view)
    view.resize(150, 300)
    view.show()
    last = [["iiiiiiiiiiiiiiiiiiiiiiii", "a"], ["prestressed concrete", "a"]]
    view.show_block(Table("", ["a", "b"], [["steel", "a"], last[0]] * 250 + last))
    view.grid.scrollToBottom()
    assert "prestressed concrete" in [text for text, *_ in painted(view.grid)]
    view.close()
