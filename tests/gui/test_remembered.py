"""Earlier answers never regrade a file that could be on another scale."""

import pytest

from tests.gui.user import figures
from tests.support import table

GRADES = ["1 normal", "2 satisfactory", "3 unfit", "4 emergency"]
FIVE = {1: 1, 2: 2, 3: 2, 4: 3, 5: 4}
TEN = {0: 4, 1: 4, 2: 4, 3: 4, 4: 3, 5: 2, 6: 2, 7: 1, 8: 1, 9: 1}
# On the usual scale 20 of its 21 unfit objects are missed. On the scale of five, 0 of 1.
ORDINARY = table([3] * 20 + [4, 1, 2], predicted=[2] * 20 + [4, 1, 2]).to_csv(index=False)


def with_labels(labels):
    return table([*labels], predicted=[*labels]).to_csv(index=False)


def answer(user, write, scale):
    user.open(write(with_labels(scale), "first.csv"))
    for label, grade in scale.items():
        user.choose(user.dialog.scales.grades[str(label)], GRADES[grade - 1])
    user.press("Open")


@pytest.mark.parametrize("scale", [FIVE, TEN], ids=["1-5", "0-9"])
def test_an_ordinary_file_is_not_regraded(scale, launch, write):
    answer(launch(), write, scale)
    user = launch()
    user.open(write(ORDINARY))
    assert "column “true_grade” holds “1”, “2”, “3”, “4”. That fits the usual" in user.reads()
    user.press("Open")
    assert "20 of 21 unfit objects passed as fit" in user.reads()


def test_a_year_with_no_five_is_asked_about_until_the_answers_are_forgotten(user, write):
    answer(user, write, FIVE)
    user.open(path := write(ORDINARY))
    user.press("Open")
    user.open(path)
    user.press("Use my earlier grades")
    user.press("Open")
    assert [row[1] for row in figures(user.page.matrix)] == ["0", "21", "0", "0"]
    user.open(path)
    user.press("Forget them")
    user.press("Open")
    user.open(path)
    assert user.dialog is None
    assert "20 of 21" in user.reads()


def test_a_reversed_scale_is_always_asked_about(launch, write):
    user = launch()
    user.open(path := write(ORDINARY))
    user.click(user.window.workspace.bar.file)
    user.press("Change how it is read…")
    for label in range(1, 5):
        user.choose(user.dialog.scales.grades[str(label)], GRADES[4 - label])
    user.press("Open")
    user = launch()
    user.open(path)
    assert "Which scale is this file on?" in user.reads()


def test_a_shorter_scale_is_not_taken_for_the_earlier_one(user, write):
    answer(user, write, TEN)
    user.open(write(with_labels(FIVE)))
    assert "may be on another scale" in user.reads()
    assert not user.button("Open").isEnabled()


def test_the_same_labels_need_no_question(user, write):
    answer(user, write, FIVE)
    user.open(write(with_labels([5, 5, 4, 3, 2, 1])))
    assert user.dialog is None
    assert figures(user.page.matrix)[3] == ["0", "0", "0", "2"]


def test_a_preset_is_reused_only_where_no_shorter_scale_fits(user, write):
    user.open(write(with_labels([3, 5, 8, 9]), "first.csv"))
    user.press("US rating: 7–9 / 5–6 / 4 / 0–3")
    user.press("Open")
    user.open(write(with_labels([4, 6, 7])))
    assert (user.dialog, figures(user.page.matrix)[2]) == (None, ["0", "0", "1", "0"])
    user.open(write(with_labels(FIVE)))
    assert "may be on another scale" in user.reads()
