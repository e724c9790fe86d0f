"""The export dialog."""

import json

import pypdf
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QAbstractButton, QComboBox, QMessageBox, QScrollArea

from inspection_app.language import tr
from tests.gui.user import KEY
from tests.reports.read_back import absent, pdf_pages, sheets, word_text
from tests.support import CLEAN


def exporting(user):
    user.open(CLEAN)
    user.shortcut(KEY.Key_E)
    return user.dialog


def turn_to(user, name):
    bar = user.dialog.tabs.tabBar()
    user.click(bar, bar.tabRect([*map(bar.tabText, range(bar.count()))].index(name)).center())


def save(user, path):
    user.will_pick(path)
    user.press("Save…")
    return path


def test_the_brief_report_is_the_default_and_the_preview_has_its_pages(user, tmp_path):
    dialog = exporting(user)
    previewed = dialog.pages.count()
    for name in ("client", "vendor", "checker"):
        user.type(dialog.texts[name], f"The {name}", enter=False)
    pages = pdf_pages(save(user, tmp_path / "r.pdf"))
    assert len(pages) == previewed <= 4
    assert absent(["The client", "The vendor", "The checker"], pages[0]) == []

    user.shortcut(KEY.Key_E)
    assert user.dialog.texts["client"].text() == "The client"
    user.choose(user.dialog.format, "Word document")
    save(user, tmp_path / "r")
    assert "Appendix" not in word_text(tmp_path / "r.docx")


def test_the_full_report_has_the_ticked_appendices(user, tmp_path):
    dialog = exporting(user)
    turn_to(user, "Contents")
    assert not dialog.sections.isEnabled()
    user.choose(dialog.length, "Full")
    for row in range(1, dialog.sections.count()):
        dialog.sections.setCurrentRow(row)
        user.key(dialog.sections, KEY.Key_Space)
    user.qtbot.waitUntil(lambda: "The PDF has" in dialog.status.text(), timeout=60_000)
    previewed, pages = dialog.pages.count(), pdf_pages(save(user, tmp_path / "r.pdf"))
    assert len(pages) == previewed
    assert absent(["Appendix A. Rules for", "Appendix B. Record"], pages[1]) == []


def test_the_data_formats_are_whole_and_hold_the_ticked_models(on_example, tmp_path):
    user = on_example
    user.shortcut(KEY.Key_E)
    turn_to(user, "Contents")
    models = user.dialog.models
    for row in range(models.count()):
        models.setCurrentRow(row)
        user.key(models, KEY.Key_Space)
    assert (user.button("Save…").isEnabled(), "Tick at least one" in user.reads()) == (False, True)
    models.setCurrentRow(0)
    user.key(models, KEY.Key_Space)
    user.choose(user.dialog.format, "JSON")
    found = json.loads(save(user, tmp_path / "r.json").read_text())
    assert [it["name"] for it in found["models"]] == ["RandomForest"]
    user.shortcut(KEY.Key_E)
    assert "Missed objects RandomForest" in sheets(save(user, tmp_path / "r.xlsx"))


def test_the_firm_is_remembered_without_the_logos_file(launch, write, tmp_path):
    Image.new("RGB", (60, 30), "blue").save(logo := tmp_path / "mark.jpg")
    dialog = exporting(user := launch())
    turn_to(user, "Firm")
    user.type(dialog.firm.name, "Beams, Ltd", enter=False)
    user.will_pick(logo)
    user.press("Choose logo…")
    user.will_pick(write("no picture", "bad.png"))
    user.press("Choose logo…")
    assert "bad.png cannot be read" in user.reads()
    user.click(user.dialog.button(QMessageBox.StandardButton.Ok))
    user.press("Close")
    logo.unlink()

    exporting(user := launch())
    first = pypdf.PdfReader(save(user, tmp_path / "r.pdf")).pages[0]
    assert ("Beams, Ltd" in first.extract_text(), len(first.images)) == (True, 1)
    user.shortcut(KEY.Key_E)
    turn_to(user, "Firm")
    user.press("Remove logo")
    assert not pypdf.PdfReader(save(user, tmp_path / "r.pdf")).pages[0].images


# 1366x768 at scale 1.5, less a task bar and a title; and a window beside a spreadsheet.
@pytest.mark.parametrize(("width", "height"), [(890, 440), (660, 440)])
def test_it_fits_a_small_screen(width, height, launch):
    dialog = exporting(user := launch("uk"))
    dialog.resize(width, height)
    user.wait()
    assert dialog.size().toTuple() == (width, height)
    for control in (*dialog.findChildren(QComboBox), *dialog.findChildren(QAbstractButton)):
        if control.parent() is dialog:
            assert dialog.rect().contains(QRect(control.mapTo(dialog, QPoint()), control.size()))
            assert control.width() >= control.sizeHint().width()
    for name in ("Details", "Contents", "Firm", *["Preview"] * (width < 700)):
        turn_to(user, tr(name))
        areas = (it for it in dialog.findChildren(QScrollArea) if it.isVisible())
        assert not any(it.horizontalScrollBar().maximum() for it in areas)
    assert dialog.pages.isVisible()
    assert 400 < dialog.pages.iconSize().width() < dialog.pages.viewport().width()
