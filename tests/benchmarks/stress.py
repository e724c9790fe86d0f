"""Open, cancel and reopen 200 times while switching models, settings, pages and views.

    python tests/benchmarks/stress.py [ROUNDS]

It fails on an error, a stale number or growing memory, and ends by closing in mid-job.
"""

import gc
import os
import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
from PIL import Image
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication, QMessageBox
from simulated import simulated

from inspection_app.content.decision.verdict import misses_sentence
from inspection_app.core.field.visits import correct_tested, with_visits
from inspection_app.core.importing.surveys import add_as_later_survey
from inspection_app.core.plan.closing import close_season
from inspection_app.core.plan.issuing import issue
from inspection_app.core.plan.outlook import outlook_of
from inspection_app.core.study.season import Draft
from inspection_app.core.study.visit import Visit
from inspection_app.gui.catalogue import PAGES
from inspection_app.gui.lists.list_view import ListView
from inspection_app.gui.shell.application import share_with_workers
from inspection_app.gui.shell.window import MainWindow
from inspection_app.gui.state.jobs import cancel_jobs, is_busy
from inspection_app.gui.state.preferences import Preferences
from inspection_app.reading.options import ReadOptions
from inspection_app.reading.reader import Request, read
from inspection_app.storage.project import save_project

MOST_GROWTH, PICTURES = 1.1, 200
SEEN = Counter()


def pause(milliseconds):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def settle(window):
    """Waits for the jobs, and gives up unsaved work when asked. Any other question is a fault."""
    while (question := QApplication.activeModalWidget()) or is_busy(window):
        if question:
            question.button(QMessageBox.StandardButton.Discard).click()
        pause(5)


def work_a_season(window, chance):
    """Issues a plan, visits some of it, and corrects a grade, with a card open meanwhile."""
    state = window.state
    study = issue(outlook_of(state.view.evaluation, Draft(budget=chance.randrange(5, 60))), "A", "")
    listed = study.season.plans[-1].listed.tolist()
    tested = int(study.survey.inspected.argmax())
    window.field_actions.open_card(listed[0])
    state.change(
        with_visits(study, [Visit(place=it, grade=chance.randint(1, 4)) for it in listed]), ""
    )
    window.workspace.show_page(chance.choice(["plan", "field", "surveys", "objects"]))
    pause(chance.choice([0, 20]))
    state.change(correct_tested(state.study, [(tested, chance.randint(1, 4), "A slip")], "A"), "")
    if chance.random() < 0.5:
        state.undo()
    elif chance.random() < 0.5:
        state.change(close_season(state.study), "")
        SEEN["closings"] += 1
        pause(chance.choice([0, 20]))
        state.undo()
    state.mark_saved(state.study)


def look_at_lists(window, chance):
    """Turns a list into a map or photographs and moves about in it, mostly before it is ready."""
    key = chance.choice(["objects", "plan"])

    def in_view():  # a file that opens meanwhile brings new pages
        window.workspace.show_page(key)
        view = window.workspace.pages[key].findChild(ListView)
        return view if view and view.list else None

    in_view()
    pause(chance.choice([20, 150]))
    for look in chance.sample(["table", "map", "photographs"], 3):
        if view := in_view():
            view.show_as(look)
        pause(chance.choice([0, 20, 80]))
        if not (view := in_view()):
            continue
        view.search.setText(chance.choice(["", "B-1"]))
        if look == "map" and view.map.plot.block:
            view.map.plot.box.scaleBy((chance.uniform(0.5, 2),) * 2)
            SEEN["maps"] += 1
        elif look == "photographs" and (keys := len(view.photos.gallery.shelf.keys)):
            view.photos.gallery.turn_to(chance.randrange(keys))
            SEEN["photographs"] += len(view.photos.gallery.pictures)


def check_the_views(window):
    """Once all has settled, the map and the grid must show the objects that the table does."""
    window.workspace.show_page("objects")
    settle(window)
    view = window.workspace.pages["objects"].findChild(ListView)
    view.show_as(random.Random(SEEN.total()).choice(["map", "photographs"]))
    settle(window)
    if view.look == "photographs":
        assert sorted(view.photos.gallery.shelf.keys) == sorted(view.places), "a stale grid"
    elif view.look == "map":
        assert set(view.places) <= set(view.map.plot.block.places), "a stale map"
        assert view.map.plot.block.ground is window.state.study.stock.ground, "another's map"


def with_uninspected(frame):
    """Withholds some grades, and gives every object a place and one of the pictures."""
    latitude, longitude = np.random.default_rng(0).random((2, len(frame)))
    return frame.assign(
        true_grade=frame["true_grade"].astype("Int64").mask(frame.index < 100),
        latitude=50 + latitude,
        longitude=30 + longitude,
        photo=[f"{at % PICTURES}.jpg" for at in frame.index],
    )


def one_round(window, paths, chance):
    state, workspace = window.state, window.workspace
    window.opener.open([path := chance.choice(paths)])
    for _ in range(3):
        pause(chance.choice([0, 20, 80]))
        workspace.show_page(key := chance.choice(list(PAGES)[1:]))
        state.change_settings(max_miss_rate=chance.uniform(0.01, 0.5), tolerance=chance.random())
        state.mark_saved(state.study)
        state.choose(model=chance.choice(state.evaluation.models).name)
        page = workspace.pages[key]
        assert page.veil.isVisible() or page.shown == page.seen(), "stale numbers are on screen"
    look_at_lists(window, chance)
    if state.view and not state.study.season.plans:
        work_a_season(window, chance)
    if cancelled := chance.random() < 0.4:
        cancel_jobs(window.statusBar())
    settle(window)
    assert cancelled or path in (state.origin.project, *state.origin.inputs), "it did not open"
    if not cancelled:
        check_the_views(window)
    workspace.show_page("overview")
    settle(window)
    assert misses_sentence(state.view.model) in workspace.pages["overview"].verdict.text()


def study_of(frame):
    return read(Request([frame]), ReadOptions())


def main(rounds, folder):
    errors, chance, sizes = [], random.Random(0), []
    sys.excepthook = lambda *error: (errors.append(error), sys.__excepthook__(*error))
    for at in range(PICTURES - 2):  # of the last two, one is damaged and one missing
        Image.effect_noise((800, 600), at).save(folder / f"{at}.jpg")
    (folder / f"{PICTURES - 2}.jpg").write_text("no picture")
    paths = [folder / "small.csv", folder / "large.csv"]
    with_uninspected(simulated(500)).to_csv(paths[0], index=False)
    frame = with_uninspected(simulated(30_000, decimals=6))
    pd.concat([frame.assign(model="A"), frame.assign(model="B", predicted_grade=2)]).to_csv(
        paths[1], index=False
    )

    first, later = (
        study_of(with_uninspected(simulated(2000, it)).assign(model="A")) for it in (0, 1)
    )
    paths.append(folder / "surveys.inspection")
    save_project(add_as_later_survey(first, later, "2027").study, paths[-1])

    window = MainWindow(Preferences(folder / "preferences.ini"), "en")
    window.show()
    for done in range(rounds + 1):
        if done % (rounds // 4) == 0:
            window.opener.open(paths[:1])
            settle(window)
            pause(50)
            gc.collect()
            sizes.append(psutil.Process().memory_info().rss / 1e6)
            print(
                f"after {done} rounds: {sizes[-1]:.0f} MB, {len(QApplication.allWidgets())} widgets"
            )
        one_round(window, paths, chance)
    window.opener.open(paths[1:2])
    pause(20)
    assert is_busy(window)
    window.close_now()
    print(dict(SEEN))
    assert len(+SEEN) == 3, "a view was never reached"
    # The first rounds load libraries and fill the allocator's pools.
    return int(bool(errors) or sizes[-1] > MOST_GROWTH * sizes[2])


if __name__ == "__main__":
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application = QApplication([])
    share_with_workers(application)
    with tempfile.TemporaryDirectory() as scratch:
        status = main(int(sys.argv[1]) if sys.argv[1:] else 200, Path(scratch))
    sys.exit(status)
