import gc
import os
import random
import subprocess
import sys

import pandas as pd
from PySide6.QtWidgets import QApplication

from inspection_app.content.decision.verdict import misses_sentence
from inspection_app.core.evaluation import Evaluation
from inspection_app.gui.catalogue import PAGES
from inspection_app.gui.state.jobs import cancel_jobs
from tests.support import CLEAN, ROOT, noisy


def test_opening_and_cancelling_leaves_nothing_stale_and_nothing_behind(user, write):
    """tests/benchmarks/stress.py does this 200 times on larger files, and weighs the process."""
    frames = [
        noisy(3000).assign(model=name, predicted_grade=grade)
        for name, grade in (("A", 1), ("B", 3))
    ]
    paths, state, chance = [CLEAN, write(pd.concat(frames).to_csv())], user.state, random.Random(0)

    def census():
        open_anyway(CLEAN)
        user.wait()
        gc.collect()
        return len(QApplication.allWidgets()), sum(
            type(it) is Evaluation for it in gc.get_objects()
        )

    def open_anyway(path):
        if state.is_open:
            state.mark_saved(state.study)
        user.window.opener.open([path])

    before = census()
    for _ in range(30):
        open_anyway(chance.choice(paths))
        user.qtbot.wait(chance.choice([0, 10, 60]))
        if chance.random() < 0.3:
            cancel_jobs(user.window.statusBar())
        user.window.workspace.show_page(chance.choice(list(PAGES)[1:]))
        state.change_settings(max_miss_rate=chance.uniform(0.01, 0.5))
        state.mark_saved(state.study)
        state.choose(model=chance.choice(state.evaluation.models).name)
        assert user.page.veil.isVisible() or user.page.shown == user.page.seen()
        user.wait()
        user.go("overview")
        assert misses_sentence(state.view.model) in user.reads()
        assert state.evaluation.settings == state.settings
    assert census() == before


def test_fifty_models_with_long_names_fit_the_window(user, write):
    frame = noisy(200).assign(
        **{"c" * 200: "v" * 200, "object_id": [f"{at:W>200}" for at in range(200)]}
    )
    user.open(
        write(
            pd.concat([frame.assign(model=f"{at:M>200}") for at in range(50)]).to_csv(),
            "f" * 100 + ".csv",
        )
    )
    for key in PAGES:
        assert user.go(key).horizontalScrollBar().maximum() == 0, key
    assert user.window.width() == 1366


def launched(script, *arguments, tmp_path):
    environment = os.environ | {"XDG_CONFIG_HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
    command = [sys.executable, *script, *map(str, arguments)]
    return subprocess.run(
        command, cwd=ROOT, env=environment, capture_output=True, text=True, timeout=300
    )


def test_closing_in_the_middle_of_a_job_exits_cleanly(write, tmp_path):
    script = """
import pathlib, sys
from PySide6.QtCore import QTimer
from inspection_app.cli import main
from inspection_app.gui.shell import application
from inspection_app.gui.widgets.activity import Activity
application.Preferences = lambda made=application.Preferences: made(pathlib.Path(sys.argv[2]))
run = Activity.run
def run_and_close(activity, *work):
    run(activity, *work)
    print("closing")
    QTimer.singleShot(50, activity.window().close)
Activity.run = run_and_close
sys.exit(main(sys.argv[1:2]))
"""
    done = launched(
        ["-c", script], write(noisy(100_000).to_csv()), tmp_path / "p.ini", tmp_path=tmp_path
    )
    assert (done.returncode, {*done.stdout.split()}, "Traceback" in done.stderr) == (
        0,
        {"closing"},
        False,
    )


def test_the_self_test(tmp_path):
    done = launched(["main.py", "--self-test"], tmp_path / "r.pdf", tmp_path=tmp_path)
    assert done.returncode == 0, done.stderr
    assert (tmp_path / "r.pdf").read_bytes().startswith(b"%PDF")
    assert (
        launched(
            ["main.py", "--self-test"], tmp_path / "absent" / "r.pdf", tmp_path=tmp_path
        ).returncode
        == 1
    )


def test_the_start_page_needs_neither_numpy_nor_pandas():
    code = "import sys, inspection_app.cli.window, inspection_app.gui.shell.application"
    command = [sys.executable, "-c", f"{code}; print(*sys.modules)"]
    loaded = subprocess.run(command, capture_output=True, check=True).stdout.split()
    assert not {b"numpy", b"pandas"} & {*loaded}
