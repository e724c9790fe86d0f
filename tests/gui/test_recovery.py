"""Unsaved work outlives a crash, and a save never silently replaces another's."""

import os
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from inspection_app.core.metrics import measurement
from inspection_app.gui.actions import recovery
from inspection_app.storage.project import load_project
from inspection_app.storage.recovery import RecoveryCopy
from tests.gui.user import KEY
from tests.support import CLEAN, ROOT, clean_table

# The real program, which is told to change the limit and then says when its copy is on disk.
WORKING = """
import pathlib, sys
from PySide6.QtCore import QTimer
from inspection_app.cli import main
from inspection_app.gui.actions import recovery
from inspection_app.gui.shell import application
folder, waits = pathlib.Path(sys.argv[2]), sys.argv[3] == "waits"
application.Preferences = lambda made=application.Preferences: made(folder / "preferences.ini")
recovery._DELAY_MS = 20 if waits else 10**7
def work(window):
    if not window.state.is_open:
        return QTimer.singleShot(20, lambda: work(window))
    window.state.change_settings(max_miss_rate=0.12)
    window.state.change_settings(selected="by-model")
    if waits and not list(folder.glob("recovery/*/note.json")):
        return QTimer.singleShot(20, lambda: work(window))
    print("working", flush=True)
application.MainWindow.showEvent = lambda window, _: work(window)
sys.exit(main(sys.argv[1:2]))
"""


def started(launch):
    user = launch()
    user.window.offer_recovered_work()
    user.wait()
    return user


def copies(folder):
    return list(folder.glob("recovery/*/note.json"))


@pytest.mark.parametrize(
    "ending",
    [
        "killed",
        pytest.param(
            "shut down", marks=pytest.mark.skipif(os.name == "nt", reason="no such signal")
        ),
    ],
)
def test_work_is_offered_at_the_next_start(ending, launch, tmp_path):
    command = [sys.executable, "-c", WORKING, CLEAN, tmp_path, "waits" * (ending == "killed")]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as program:
        try:
            assert program.stdout.readline().strip() == b"working"
            if ending == "killed":
                assert started(launch).dialog is None, "that window is still open"
            else:
                program.send_signal(signal.SIGTERM)
                program.wait(60)
        finally:
            program.kill()

    user = started(launch)
    assert "unsaved work on clean.csv" in user.reads()
    user.press("Recover it")
    limits = user.go("decision").limits
    assert (limits.miss_rate.text(), limits.selected.currentText()) == ("12 %", "picked")
    assert (user.window.isWindowModified(), len(copies(tmp_path))) == (True, 1)
    user.will_pick(tmp_path / "work.inspection")
    user.shortcut(KEY.Key_S)
    assert copies(tmp_path) == []


@pytest.fixture
def left_over(launch, tmp_path):
    """What a crash leaves: a copy with no lock on it."""
    user = launch()
    user.open(CLEAN)
    user.press("Export report…")
    user.type(user.dialog.texts["client"], "Half typed", enter=False)
    user.window.put_work_by()
    shutil.copytree(copies(tmp_path)[0].parent, folder := tmp_path / "recovery" / "left")
    user.press("Close")
    user.window.close_now()
    assert copies(tmp_path) == [folder / "note.json"], "work that was given up leaves no copy"
    return folder


def test_text_in_an_open_dialog_is_recovered(left_over, launch):
    user = started(launch)
    user.press("Recover it")
    assert user.state.report.client == "Half typed"


@pytest.mark.parametrize(
    ("answer", "stays"), [("Ask me next time", True), ("Delete the copy", False)]
)
def test_a_copy_goes_only_when_told_to(left_over, launch, answer, stays):
    user = started(launch)
    user.press(answer)
    user.window.close_now()
    assert left_over.exists() == stays


def test_a_damaged_copy_gets_a_message(left_over, launch):
    next(left_over.glob("*.inspection")).write_bytes(b"PK")
    user = started(launch)
    user.press("Recover it")
    assert "damaged" in user.reads()


def test_a_change_of_settings_does_not_write_the_data_again(user, tmp_path):
    user.open(CLEAN)
    written = []
    for limit in ("7", "8"):
        user.type(user.page.limits.miss_rate, limit)
        user.window.put_work_by()
        written += tmp_path.glob("recovery/*/*.inspection")
    assert (len(written), len(set(written))) == (2, 1)


def test_two_windows_do_not_overwrite_each_other(launch, tmp_path):
    path, first, second = tmp_path / "p.inspection", launch(), launch()
    first.will_pick = second.will_pick  # there is one file dialog for both
    first.open(CLEAN)
    first.will_pick(path)
    first.shortcut(KEY.Key_S)
    second.open(path)
    for user, limit in ((first, "7"), (first, "8"), (second, "9")):
        user.type(user.page.limits.miss_rate, limit)
        user.shortcut(KEY.Key_S)
    assert (first.dialog, "has changed on disk" in second.reads()) == (None, True)
    second.press("Cancel")
    assert (load_project(path).settings.max_miss_rate, second.window.isWindowModified()) == (
        0.08,
        True,
    )

    second.shortcut(KEY.Key_S)
    second.press("Replace it")
    assert load_project(path).settings.max_miss_rate == 0.09
    first.shortcut(KEY.Key_S)
    first.will_pick(other := tmp_path / "mine.inspection")
    first.press("Save under another name…")
    assert [load_project(it).settings.max_miss_rate for it in (path, other)] == [0.09, 0.08]


def test_typed_text_survives_a_file_that_finishes_loading(user, write, monkeypatch):
    user.open(CLEAN)
    go_on, sweep = threading.Event(), measurement.sweep
    monkeypatch.setattr(measurement, "sweep", lambda *cases: go_on.wait(60) and sweep(*cases))
    user.window.opener.open([write(clean_table()[:9].to_csv())])
    user.window.saver.offer_report()
    dialog = user.dialog
    go_on.set()
    user.type(dialog.texts["client"], "County roads", enter=False)
    user.qtbot.wait(150)
    assert (user.dialog, dialog.texts["client"].text()) == (dialog, "County roads")

    user.press("Close")
    user.qtbot.waitUntil(lambda: user.wait() or user.dialog is not None)
    assert "not saved" in user.reads()
    user.press("Cancel")
    assert (user.state.name, user.state.report.client) == ("clean.csv", "County roads")


@pytest.mark.parametrize(
    "note", [b"", b"\xff\x00", b'{"name": "of another version"}', b"[1]", None]
)
def test_a_copy_whose_note_cannot_be_read_is_still_offered(left_over, launch, note):
    (left_over / "note.json").unlink()
    if note is not None:
        (left_over / "note.json").write_bytes(note)
    user = started(launch)
    assert "cannot be read just now" in user.reads()
    user.press("Recover it")
    assert user.state.study.stock.size == len(clean_table())


def test_a_note_that_a_virus_scanner_holds_loses_nothing(left_over, launch):
    def held(_path):
        raise PermissionError

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "read_bytes", held)
        user = started(launch)
    user.press("Ask me next time")
    user.window.close_now()
    user = started(launch)
    user.press("Recover it")
    assert user.state.report.client == "Half typed"


def test_an_empty_lock_hides_no_copy(left_over, launch):
    left_over.with_suffix(".lock").touch()
    assert "unsaved work on clean.csv" in started(launch).reads()


def test_only_a_folder_with_no_finished_file_goes_unasked(launch, tmp_path):
    for name in ("half/.a.part", "other/data.of-another-version"):
        (path := tmp_path / "recovery" / name).parent.mkdir(parents=True)
        path.touch()
    assert started(launch).dialog is None
    assert [it.name for it in (tmp_path / "recovery").iterdir()] == ["other"]


def test_a_copy_that_failed_is_tried_again_with_no_further_edit(launch, tmp_path, monkeypatch):
    write, refusals = RecoveryCopy.write, iter(range(2))

    def held(*arguments):
        if next(refusals, None) is not None:
            raise PermissionError
        write(*arguments)

    monkeypatch.setattr(RecoveryCopy, "write", held)
    monkeypatch.setattr(recovery, "_DELAY_MS", 10)
    user = launch()
    user.open(CLEAN)
    user.type(user.page.limits.miss_rate, "7")
    user.qtbot.waitUntil(lambda: bool(copies(tmp_path)), timeout=60_000)
    user.qtbot.waitUntil(lambda: "No recovery" not in user.window.statusBar().currentMessage())
