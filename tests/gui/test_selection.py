"""The window asks how the inspected objects were chosen, where a promise hangs on it."""

import pypdf

from inspection_app.storage.project import load_project
from tests.gui.user import KEY
from tests.support import CLEAN, from_counts, riskiest_graded

PROVISO = "provided that the inspected objects were the whole stock or a random sample"


def asks(user):
    return user.window.workspace.question.isVisible()


def test_grades_of_the_riskiest_alone_promise_nothing(user, write, tmp_path):
    for name, frame in zip(("scored.csv", "graded.csv"), riskiest_graded(), strict=True):
        user.will_pick(write(frame.to_csv(index=False), name))
    user.press("Join predictions and inspections…")
    user.type(user.page.limits.miss_rate, "10")
    assert "look like the model's own picks" in user.reads(user.window.workspace.question)
    assert "a model seems to have chosen them" in user.reads()
    user.go("plan")
    assert user.reads().startswith("Inspect all 350 objects: nothing is deferred.")

    user.press("Picked")
    assert (asks(user), "were picked, not drawn" in user.reads()) == (False, True)
    user.will_pick(tmp_path / "p.inspection")
    user.shortcut(KEY.Key_S)
    assert load_project(tmp_path / "p.inspection").settings.selected == "by-model"
    user.window.saver.export_report(tmp_path / "r.pdf")
    user.wait()
    page_one = " ".join(pypdf.PdfReader(tmp_path / "r.pdf").pages[0].extract_text().split())
    assert "No miss limit can be promised. The inspected objects were picked" in page_one


def test_until_it_is_answered_a_pass_has_its_proviso(launch, write):
    user, good = launch(), write(from_counts(99, 0, 0, 99).to_csv())
    user.open(good)
    assert (asks(user), f"Meets the miss limit, {PROVISO}." in user.reads()) == (True, True)
    user.press("All, or at random")
    assert (asks(user), PROVISO in user.reads()) == (False, False)
    selected = user.go("decision").limits.selected
    user.choose(selected, "picked")
    user.go("overview")
    assert "Not proven" in user.reads()

    user.choose(user.go("decision").limits.selected, "all, or at random")
    user.state.mark_saved(user.state.study)
    user.open(good)
    assert asks(user), "an answer about other objects is not carried over"


def test_it_is_not_asked_where_it_changes_nothing(on_example):
    assert asks(on_example), "scores that look alike cannot show that the choice was fair"
    on_example.open(CLEAN)
    assert not asks(on_example), "there are too few objects to promise anything"


def test_training_is_asked_next_and_a_yes_stays_in_sight(on_example):
    user, bar = on_example, on_example.window.workspace.training
    assert not bar.isVisible()
    user.press("All, or at random")
    assert "Was the model trained on any of the tested objects?" in user.reads(bar)
    user.press("It was")
    assert (user.state.report.unseen, "cannot be relied on" in user.reads(bar)) == ("no", True)
    user.press("It was not")
    assert (user.state.report.unseen, bar.isVisible()) == ("yes", False)


def test_training_may_be_left_unknown(on_example):
    for step in ("All, or at random", "Not known"):
        on_example.press(step)
    on_example.state.change_settings(max_miss_rate=0.1)
    on_example.wait()
    bar = on_example.window.workspace.training
    assert (on_example.state.report.unseen, bar.isVisible()) == ("unknown", False)


def test_the_choice_of_objects_may_be_left_unknown(on_example):
    on_example.press("Not known")
    workspace = on_example.window.workspace
    assert (workspace.question.isVisible(), workspace.training.isVisible()) == (False, True)
    assert "provided that the inspected objects were the whole stock" in on_example.reads()
