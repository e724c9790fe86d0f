from PySide6.QtCore import qVersion
from PySide6.QtWidgets import QLabel

from inspection_app import resources
from inspection_app.gui.dialogs.information import About


def words_of_about(user):
    return " ".join(it.text() for it in About(user.window).findChildren(QLabel))


def test_about_names_qt_and_its_licence(user):
    words = words_of_about(user)
    assert f"Qt {qVersion()}" in words
    assert "(LGPL), version 3" in words
    assert "licences" not in words


def test_a_built_program_says_where_its_licences_are(user, monkeypatch):
    monkeypatch.setattr(resources, "IS_BUILT", True)
    # A long path would be given places to break.
    monkeypatch.setattr(resources, "LICENCES", r"E:\app\licences")
    assert r"are in E:\app\licences." in words_of_about(user)
