"""The limits that a verdict and a rule are held to, for the pages where those are read."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QBoxLayout, QFrame, QSpinBox, QWidget

from inspection_app.content.settings import selected_meanings, selected_names
from inspection_app.core.settings import MOST_CHOSEN_AMONG, Selected, Terms
from inspection_app.gui.state.state import State
from inspection_app.gui.widgets.controls import Choice, SettingBox
from inspection_app.gui.widgets.layout import card, label, row, tooltip
from inspection_app.language import tr


class Limits:
    """Holds the boxes for the two limits that every verdict has: miss rate and confidence."""

    def __init__(self, state: State) -> None:
        self.miss_rate = SettingBox(state, "max_miss_rate", 0.01, 99, percent=True)
        self.confidence = SettingBox(state, "confidence", 50, 99.99, percent=True)
        self.fields = [
            _field(
                tr("Allowed miss rate"),
                self.miss_rate,
                tr("The share of unfit objects that a model may pass as fit."),
            ),
            _field(
                tr("Confidence"),
                self.confidence,
                tr("How sure the verdict, the bounds and the intervals have to be."),
            ),
        ]

    def as_card(self) -> QFrame:
        """Return a card with the limits one above the other, and their boxes in line."""
        for field in self.fields:
            field.setStretch(0, 1)
        return card(*self.fields)


class RuleLimits(Limits):
    """Adds the limits that only rules have."""

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._state = state
        self.emergency = SettingBox(state, "max_emergency_miss_rate", 0, 99, percent=True)
        self.emergency.setSpecialValueText(tr("no stricter"))
        self.chosen_among = QSpinBox(minimum=1, maximum=MOST_CHOSEN_AMONG)
        self.chosen_among.setKeyboardTracking(False)
        self.chosen_among.valueChanged.connect(self._choose_among)
        self.selected = Choice(lambda answer: state.change_settings(selected=answer))
        self._offer_answers(state.settings.selected)
        meanings = (f"{selected_names()[it]}: {text}" for it, text in selected_meanings().items())
        self.fields += [
            _field(
                tr("For emergency objects"),
                self.emergency,
                tr("A stricter miss rate for emergency objects alone. Type 0 for none."),
            ),
            _field(
                tr("Models tried"),
                self.chosen_among,
                tr(
                    "The best of several models is partly the luckiest, so each is held to a "
                    "stricter test. Count all that were tried on these objects, the vendor's too."
                ),
            ),
            _field(tr("Inspected objects chosen"), self.selected, "\n".join(meanings)),
        ]

    def show_terms(self, terms: Terms) -> None:
        with QSignalBlocker(self.chosen_among):
            self.chosen_among.setValue(terms.chosen_among)
        self._offer_answers(terms.selected)
        self.selected.setEnabled(not self._state.study.survey.is_of_a_season)

    def _offer_answers(self, selected: Selected) -> None:
        self.selected.offer([(name, it) for it, name in selected_names().items()], selected)

    def _choose_among(self, models: int) -> None:
        # The default goes on following the number of models, as more are added.
        is_default = self._state.evaluation and models == len(self._state.evaluation.candidates)
        self._state.change_settings(chosen_among=None if is_default else models)


def _field(name: str, control: QWidget, meaning: str) -> QBoxLayout:
    control.setToolTip(tooltip(meaning))
    return row(label(name, control), control)
