"""One object's card. It stays open beside the window, to enter one grade after another."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from PySide6.QtWidgets import QMainWindow

from inspection_app.content.blocks import Prose, Table, Text, prose
from inspection_app.content.field import card as words
from inspection_app.content.study.object_list import Facts
from inspection_app.core.field.card import Card, card_of, next_to_visit
from inspection_app.core.field.photographs import Photograph
from inspection_app.core.field.visits import finding_to_act_on, with_visits
from inspection_app.core.study.study import Study
from inspection_app.core.study.visit import Visit, in_conflict_with
from inspection_app.gui.dialogs.base import Dialog
from inspection_app.gui.dialogs.photographs import PhotographViewer, shelf_of
from inspection_app.gui.dialogs.season_records import RecordAction
from inspection_app.gui.messages import ask, ask_open_paths
from inspection_app.gui.page import Scroller
from inspection_app.gui.state.jobs import BRIEFLY, Job
from inspection_app.gui.state.state import State
from inspection_app.gui.widgets.finder import Finder
from inspection_app.gui.widgets.flow import Flow
from inspection_app.gui.widgets.gallery import Gallery
from inspection_app.gui.widgets.layout import button, card, column, controls, row
from inspection_app.gui.widgets.prose import ProseView
from inspection_app.gui.widgets.table import TableView
from inspection_app.gui.widgets.visit_form import VisitForm
from inspection_app.language import mark, tr
from inspection_app.reading.photos.paths import PICTURE_ENDINGS
from inspection_app.reading.photos.pictures import each_photograph
from inspection_app.storage.links import at_home, attach


@dataclass(frozen=True)
class _Content:
    card: Card
    heading: Text
    columns: Table
    opinions: Table
    parts: Table | None
    history: Prose
    photographs: list[Photograph]
    # Whose deciding photograph is marked. Empty while the opinions are hidden.
    model: str


class CardDialog(Dialog):
    def __init__(self, window: QMainWindow, state: State, inspector: str) -> None:
        lines = min(max(len(state.study.stock.columns), 6), 12)
        lines += 6 * bool(state.study.stock.albums)
        height = (20 + 1.6 * lines) * window.fontMetrics().height()
        super().__init__(window, tr("Object's card"), 780, round(height))
        self._state, self._job, self._copying = state, Job(self), Job(self)
        self._card: Card | None = None
        # Which grade the form corrects. None while it takes a visit.
        self._corrects: Literal["found", "tested"] | None = None
        self.finder, self.form = Finder(state), VisitForm(inspector)
        self.heading, self.history = ProseView(), ProseView()
        self.columns, self.opinions = TableView(12, wraps=True), TableView(8)
        self.parts, self._has_parts = TableView(8), False
        self._parts_card = card(self.parts)
        self._parts_card.hide()
        self.photos, self._model = Gallery(170, 1), ""
        self.photos.setAccessibleName(tr("Photographs"))
        self.photos.setFixedHeight(self.photos.tile_height)
        self.photos.opened.connect(self._enlarge)
        self._photos_card = card(self.photos)
        self.reveal = button(tr("Show the models' opinions"), self._reveal)
        self.corrections = {
            "found": button(
                tr("Correct the last visit…"), partial(self._begin_correction, "found")
            ),
            "tested": button(tr("Correct the grade…"), partial(self._begin_correction, "tested")),
        }
        self.act = button(tr("Record an action…"), self._record_action)
        self.again = button(tr("Another visit…"), self._begin_visit)
        self.body, self._described = Scroller(), card(self.columns)
        self._details = Flow(
            self._described,
            column(card(self.history, self.opinions, row(self.reveal, None)), None),
            letters=40,
        )
        self.body.fill(
            column(self._photos_card, self._details, self._parts_card, None), margins=False
        )
        close = button(tr("Close"), self.reject)
        self.fill(
            column(
                self.finder,
                self.heading,
                self.body,
                self.form,
                controls(self.act, self.again, *self.corrections.values(), None, close),
                weights=(0, 0, 1),
            )
        )
        self.finder.found.connect(self.turn_to)
        self.form.submitted.connect(self._save)
        self.form.attach.clicked.connect(self._choose_photos)
        state.edited.connect(self._follow)
        self._clear()
        self._full_height = self.height()
        self.resize(self.width(), self._full_height // 2)

    def ask_which(self) -> None:
        """Ask which object to show, and suggest the next on the crew's sheet."""
        study = self._state.study
        place = next_to_visit(study, self._card.place if self._card else None)
        if place is None:
            self.finder.suggest("")
        else:
            self.finder.suggest(
                study.name_of(place),
                tr("That is the next on the sheet. Press Enter, or type another."),
            )
        self.finder.box.setFocus()

    def turn_to(self, place: int) -> None:
        def load() -> None:
            self._clear()
            work = partial(_content, self._state.study, place, self._state.choices.model)
            self._job.start(lambda _: work(), self._arrive, patience=BRIEFLY)

        self._leave(load)

    def reject(self) -> None:
        self._leave(partial(self.done, 0))

    def done(self, result: int) -> None:
        self._state.edited.disconnect(self._follow)
        super().done(result)

    def _leave(self, then: Callable[[], None]) -> None:
        self.form.leave(self._card, then)

    def _clear(self) -> None:
        self._card = None
        self._copying.cancel()
        self.heading.show_block(
            prose(
                Text(
                    tr("Find any object, inspected or not, to see its card or to enter its grade."),
                    "note",
                )
            )
        )
        buttons = self.act, self.again, *self.corrections.values()
        for part in (self._photos_card, self._details, self._parts_card, self.form, *buttons):
            part.hide()

    def _arrive(self, content: _Content) -> None:
        self.finder.suggest("")
        if self._full_height:  # it starts as a mere search box, about the same middle
            self.move(self.x(), max(0, self.y() - (self._full_height - self.height()) // 2))
            self.resize(self.width(), self._full_height)
            self._full_height = 0
        self._show(content)
        if content.card.awaits_visit:
            self.form.take_focus()

    def _show(self, content: _Content) -> None:
        before, own = self._card, content.card
        self._card, is_simulated = own, own.study.simulated
        self.heading.show_block(
            prose(content.heading, Text(tr("Simulated data"), "note") if is_simulated else None)
        )
        self.columns.show_block(content.columns)
        self.opinions.show_block(content.opinions)
        self._has_parts = content.parts is not None
        if content.parts:
            self.parts.show_block(content.parts)
        self.history.show_block(content.history)
        self._model = content.model
        self.photos.show_shelf(shelf_of(own.study, content.photographs))
        self._photos_card.setVisible(bool(content.photographs))
        self._details.show()
        self._described.setVisible(bool(content.columns.rows))
        # What is being typed stays, unless the grade under it has changed.
        if before and _grades(before) == _grades(own) and self.form.is_begun:
            return
        self.opinions.setVisible(bool(content.opinions.rows) and not own.awaits_visit)
        self._parts_card.setVisible(self._has_parts and not own.awaits_visit)
        self.reveal.setVisible(bool(content.opinions.rows) and own.awaits_visit)
        self.corrections["found"].setVisible(own.found is not None)
        self.corrections["tested"].setVisible(own.tested is not None)
        self.act.setVisible(finding_to_act_on(own.study, own.place) is not None)
        self._corrects = None
        self.form.begin()
        self.form.setVisible(own.awaits_visit)
        self.again.setVisible(not own.awaits_visit)

    def _follow(self) -> None:
        study = self._state.study
        if self._card is None or self._card.study is study:
            return
        place, was = self._card.place, self._card.study.stock.id_of(self._card.place)
        if place >= study.stock.size or study.stock.id_of(place) != was:  # its table was undone
            self._clear()
        else:
            work = partial(_content, study, place, self._state.choices.model)
            self._job.start(lambda _: work(), self._show, patience=BRIEFLY)

    def _reveal(self) -> None:
        self.reveal.hide()
        self.opinions.show()
        self._parts_card.setVisible(self._has_parts)

    def _begin_visit(self) -> None:
        def begin() -> None:
            self._corrects = None
            self.again.hide()
            self.form.begin()
            self.form.take_focus()

        self._leave(begin)

    def _begin_correction(self, which: Literal["found", "tested"]) -> None:
        def begin() -> None:
            self._corrects = which
            for each, start in self.corrections.items():
                start.setVisible(each != which and getattr(self._card, each) is not None)
            assert self._card is not None
            self.form.begin_correction(self._card, which)

        self._leave(begin)

    def _enlarge(self, which: int) -> None:
        if own := self._card:
            facts = Facts(
                true=own.study.last_known.grades, true_title=tr("Last grade"), model=self._model
            )
            viewer = PhotographViewer(self, self._state, facts, [own.place], 0, which)
            viewer.card.hide()
            viewer.open()

    def _record_action(self) -> None:
        if own := self._card:
            self._leave(lambda: RecordAction(self, self._state, [own.place]).open())

    def _choose_photos(self) -> None:
        if self._state.origin.project is None:
            question = tr("Photographs are copied to a folder beside the project. Save it first.")
            ask(
                self,
                question,
                {tr("Save project"): partial(self._state.requested.emit, "command/save")},
            )
            return
        kinds = f"{tr('Photographs')} ({' '.join(f'*{it}' for it in PICTURE_ENDINGS)})"
        self.form.show_photos(
            ask_open_paths(self, tr("Attach photographs"), kinds) or self.form.photos
        )

    def _save(self) -> None:
        state, form, own = self._state, self.form, self._card
        if own is None or self._job.is_busy or self._copying.is_busy:
            return
        if self._corrects:
            form.correct(state, own.place)
            self.ask_which()
            return
        visit = Visit(
            place=own.place,
            grade=form.grade,
            outcome=form.outcome,
            date=form.day,
            inspector=form.inspector.text().strip(),
            remark=form.remark.text().strip(),
        )
        if in_conflict_with(visit, state.study.season.findings.get(own.place, ())):
            form.missing.setText(
                tr("It has another grade from that visit. Change the date, or correct that grade.")
            )
        elif form.photos and (project := state.origin.project):
            form.missing.setText(tr("Copying the photographs…"))
            self._copying.start(
                partial(attach, form.photos, own.study.name_of(own.place), project),
                lambda paths: self._enter(
                    at_home(state.study, project), replace(visit, photos=paths)
                ),
                lambda error: form.missing.setText(error.message),
            )
        else:
            self._enter(state.study, visit)

    def _enter(self, study: Study, visit: Visit) -> None:
        self.form.hide()
        self._state.change(with_visits(study, [visit]), mark("Visit"))
        self._state.signed.emit(visit.inspector)
        self.ask_which()


def _grades(own: Card) -> tuple[object, ...]:
    return own.found, own.tested, own.awaits_visit


def _content(study: Study, place: int, model: str) -> _Content:
    own = card_of(study, place)
    model = "" if own.awaits_visit else model
    return _Content(
        own,
        words.heading(own),
        words.columns_table(own),
        words.opinions_table(own),
        words.parts_table(own),
        prose(*words.history(own)),
        each_photograph(study, place, model),
        model,
    )
