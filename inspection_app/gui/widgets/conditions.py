"""A rule's conditions: the groups that it fails, each with its remedies, and those in force."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QWidget

from inspection_app.content.blocks import Prose, Text
from inspection_app.content.decision.rules import condition_name
from inspection_app.core.settings import Settings, column_and_value, condition
from inspection_app.gui.state.state import State
from inspection_app.gui.theme import TIGHT
from inspection_app.gui.widgets.controls import Choice
from inspection_app.gui.widgets.layout import button, column, controls, label, row
from inspection_app.gui.widgets.prose import ProseView
from inspection_app.gui.widgets.veil import when_up_to_date
from inspection_app.language import mark, tr


@dataclass(frozen=True)
class Offer:
    action: str
    price: str
    settings: Settings


@dataclass(frozen=True)
class Conditions:
    lead: Prose
    failing: Sequence[tuple[Text, Sequence[Offer]]]
    settings: Settings
    # Each column that can group the objects, and its groups.
    groups: Mapping[str, Sequence[str]]


class ConditionsView(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state, self._groups = state, dict[str, Sequence[str]]()
        self.lead, self._listed = ProseView(), QWidget()
        self.column, self.value = Choice(self._offer_values), Choice(self._always_inspect)
        self.value.setPlaceholderText(tr("add a group…"))
        self.value.setAccessibleName(tr("add a group…"))
        self.guarantee = Choice(lambda name: state.change_settings(guarantee_by=name))
        self._choices, self._column = QWidget(), ""
        self._choices.setLayout(
            column(
                controls(label(tr("Always inspect"), self.column), self.column, self.value, None),
                controls(
                    label(tr("A limit in each group of"), self.guarantee), self.guarantee, None
                ),
            )
        )
        self._layout = column(self.lead, self._listed, self._choices, None)
        self.setLayout(self._layout)

    def show_block(self, block: Conditions) -> None:
        self._groups = dict(block.groups)
        self.lead.show_block(block.lead)
        listed, lines = QWidget(), column()
        lines.setSpacing(TIGHT)
        for text, offers in block.failing:
            lines.addWidget(ProseView(text))
            for offer in offers:
                accept = self._button(offer.action, offer.settings)
                accept.setAccessibleDescription(f"{text.text} {offer.price}")
                lines.addLayout(row(accept, _beside(Text(offer.price, "note")), weights=(0, 1)))
        for one in block.settings.always_inspect:
            rest = replace(
                block.settings,
                always_inspect=[it for it in block.settings.always_inspect if it != one],
            )
            text = Text(
                tr(
                    "Always inspected: all where {condition}.",
                    condition=condition_name(*column_and_value(one)),
                )
            )
            lines.addLayout(row(_beside(text), self._button(tr("Remove"), rest), weights=(1,)))
        listed.setLayout(lines)
        self._layout.replaceWidget(self._listed, listed)
        self._listed.hide()
        self._listed.deleteLater()
        self._listed = listed

        self._choices.setVisible(bool(block.groups))
        columns = [(name, name) for name in block.groups]
        spelled = (
            it
            for it in block.groups
            if it.casefold() == (block.settings.guarantee_by or "").casefold()
        )
        self.guarantee.offer([(tr("none"), None), *columns], next(spelled, None))
        self._offer_values(
            self._column if self._column in block.groups else next(iter(block.groups), "")
        )

    def _button(self, text: str, settings: Settings) -> QPushButton:
        """Return a button that applies these settings.

        They are those that were priced, so it must not act on a page that lags.
        """
        shown = self._state.settings

        def take() -> None:
            if self._state.settings == shown:
                self._state.set_settings(settings, mark("Conditions"))

        return button(text.replace("&", "&&"), partial(when_up_to_date, self, take))

    def _offer_values(self, name: str) -> None:
        self._column = name
        self.column.offer([(it, it) for it in self._groups], name)
        self.value.offer([(it or tr("(empty)"), it) for it in self._groups.get(name, ())], None)

    def _always_inspect(self, value: str) -> None:
        added = condition((self._column, value))
        self._state.change_settings(always_inspect=(*self._state.settings.always_inspect, added))


def _beside(text: Text) -> ProseView:
    view = ProseView(text)
    view.setAlignment(Qt.AlignmentFlag.AlignVCenter)
    return view
