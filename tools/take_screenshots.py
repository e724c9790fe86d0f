"""Retake the pictures in docs/images from the simulated example."""

import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from inspection_app import resources
from inspection_app.core.evaluation import Evaluation
from inspection_app.core.field.card import next_to_visit
from inspection_app.core.field.visits import with_visits
from inspection_app.core.plan.issuing import issue
from inspection_app.core.plan.outlook import outlook_of
from inspection_app.core.study.season import Draft
from inspection_app.core.study.study import Study
from inspection_app.core.study.visit import Visit
from inspection_app.gui.shell.window import MainWindow
from inspection_app.gui.state.jobs import is_busy
from inspection_app.gui.state.preferences import Preferences

FOLDER = Path(__file__).parents[1] / "docs" / "images"


def settle(window: MainWindow) -> None:
    for _ in range(5):
        QApplication.processEvents()
        while is_busy(window):
            time.sleep(0.01)
            QApplication.processEvents()


def take(window: MainWindow, name: str, shown: QWidget | None = None) -> None:
    settle(window)
    (shown or window).grab().save(str(FOLDER / f"{name}.png"))


def field_grades(folder: Path) -> Path:
    """Write invented grades for some of the example's objects. Three conflict with its own."""
    objects = pd.read_csv(resources.EXAMPLE).drop_duplicates("object_id")
    new, known = objects[objects["true_grade"].isna()][:40], objects.query("true_grade == 2")[:3]
    grades = pd.concat([new.assign(true_grade=2), known.assign(true_grade=3)])
    grades[["object_id", "true_grade"]].to_csv(path := folder / "simulated_site.csv", index=False)
    return path


def in_mid_season(evaluation: Evaluation) -> Study:
    """Return the study with simulated visits to most of a plan.

    Their grades are drawn from one model's probabilities.
    """
    study = issue(outlook_of(evaluation, Draft()), "The engineer", "2026-04-01")
    plan, draw = study.season.plans[0], np.random.default_rng(0).choice
    scores = evaluation.results.to_inspect(plan.model)
    chances = dict(zip(scores.objects, scores.probabilities.T, strict=True))
    visits = (
        Visit(
            place=int(it),
            grade=int(draw(4, p=chances[it] / chances[it].sum())) + 1,
            date="2026-05-04",
            inspector="Crew A",
        )
        for it in (*plan.listed[:-8], *plan.audit)
    )
    return with_visits(study, visits)


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    application = QApplication([])
    with tempfile.TemporaryDirectory() as scratch:
        preferences = Preferences(Path(scratch, "preferences.ini"))
        preferences.set_text("theme", "light")
        main = MainWindow(preferences, "en")
        main.showNormal()
        main.resize(1366, 768)
        main.opener.open([resources.EXAMPLE])
        settle(main)
        take(main, "overview")
        # The two questions above the pages, answered as is true of the example.
        main.state.change_settings(selected="fairly")
        main.state.set_report(replace(main.state.report, unseen="yes"))
        for page in ("cost", "decision", "compare", "plan"):
            main.workspace.show_page(page)
            take(main, page)
        main.workspace.show_page("objects")
        settle(main)
        for look in ("map", "photographs"):
            main.workspace.pages["objects"].table.show_as(look)
            take(main, look)
        main.opener.add_tables.add([field_grades(Path(scratch))])
        settle(main)
        dialog = main.findChild(QDialog)
        take(main, "add", dialog)
        dialog.reject()
        dialog.setParent(None)
        main.menus.commands["baselines"].trigger()
        settle(main)
        dialog = main.findChild(QDialog)
        dialog.columns.tick_unsuspected()
        take(main, "baselines", dialog)
        dialog.reject()
        dialog.setParent(None)
        main.saver.offer_report()
        take(main, "report", dialog := main.findChild(QDialog))
        dialog.reject()
        main.state.change(in_mid_season(main.state.view.evaluation), "")
        main.workspace.show_page("field")
        take(main, "field")
        main.field_actions.open_card(next_to_visit(main.state.study))
        take(main, "card", main.field_actions.card)
        main.close_now()
