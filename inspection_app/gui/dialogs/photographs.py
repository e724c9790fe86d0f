"""One photograph, enlarged. The arrow keys move on, and a wrong grade can be corrected here."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from inspection_app.content.blocks import Text, is_danger, prose
from inspection_app.content.study import photographs as words
from inspection_app.content.study.object_list import Facts
from inspection_app.core.field.card import Card, card_of
from inspection_app.core.field.photographs import Photograph
from inspection_app.core.study.study import Study
from inspection_app.gui.dialogs.base import Dialog
from inspection_app.gui.state.jobs import BRIEFLY, Job
from inspection_app.gui.state.state import State
from inspection_app.gui.widgets.gallery import Gallery, Shelf, draw_picture, pixmap_of
from inspection_app.gui.widgets.layout import button, column, controls, row
from inspection_app.gui.widgets.prose import ProseView
from inspection_app.gui.widgets.visit_form import VisitForm
from inspection_app.language import shortened, tr, whole
from inspection_app.reading.photos.pictures import Picture, each_photograph, picture_of

_ROOM = (2000, 1500)
_KEY = Qt.Key


def shelf_of(study: Study, photographs: Sequence[Photograph]) -> Shelf:
    """Return one object's photographs as tiles."""
    return Shelf(
        range(len(photographs)),
        lambda at: words.about_one(photographs[at]),
        lambda at, room: (picture_of(study, photographs[at], room), ""),
        ([*photographs], study.visit_folders),
    )


class _Enlarged(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.picture, self.trouble = QPixmap(), ""
        self.setMinimumSize(200, 120)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(tr("Photograph"))

    def show_picture(self, picture: Picture) -> None:
        self.picture, self.trouble = pixmap_of(picture), picture.trouble
        self.setAccessibleDescription(picture.trouble)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_picture(painter, self.rect(), self.picture, self.trouble)


class PhotographViewer(Dialog):
    # With the place of the object that is now shown.
    turned = Signal(int)

    def __init__(
        self,
        parent: QWidget,
        state: State,
        facts: Facts,
        places: Sequence[int],
        at: int,
        which: int = 0,
    ) -> None:
        """Show the object at `at`, by its photograph `which`. A corrected one stays among them."""
        super().__init__(parent.window(), tr("Photographs"), 1100, 700)
        self._state, self._facts, self._places, self._at = state, facts, places, at
        self._photographs: list[Photograph] = []
        self._card: Card | None = None
        self._finding, self._reading, self._which = Job(self), Job(self), 0
        self.enlarged, self.about, self.others = _Enlarged(), ProseView(), Gallery(170, 1)
        self.others.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.others.setAccessibleName(tr("Photographs"))
        self.others.is_selected = lambda at: at == self._which
        self.others.moved.connect(lambda at, _: self._enlarge(at))
        self.form = VisitForm(state.report.author)
        self.form.submitted.connect(self._correct)
        self.correct = button(tr("Correct the grade…"), self._begin_correction)
        self.back = button(tr("Previous"), partial(self._step, -1))
        self.on = button(tr("Next"), partial(self._step, 1))
        self.card = button(tr("Object's card"), partial(self._leave, self._open_card))
        side = QWidget()
        side.setLayout(column(self.about, self.others, None, weights=(0, 100)))
        side.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * 28))
        steps = self.back, self.on, self.correct, self.card, None, button(tr("Close"), self.reject)
        self.fill(
            column(
                row(self.enlarged, side, weights=(1,)), self.form, controls(*steps), weights=(1,)
            )
        )
        self._turn_to(at, which)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps = {_KEY.Key_Left: -1, _KEY.Key_Right: 1}
        objects = {_KEY.Key_Up: -1, _KEY.Key_PageUp: -1, _KEY.Key_Down: 1, _KEY.Key_PageDown: 1}
        if (key := Qt.Key(event.key())) in steps:
            self._step(steps[key])
        elif key in objects:
            self._leave(partial(self._turn_to, self._at + objects[key]))
        else:
            super().keyPressEvent(event)

    def reject(self) -> None:
        self._leave(partial(self.done, 0))

    def _leave(self, then: Callable[[], None]) -> None:
        self.form.leave(self._card, then)

    def _step(self, step: int) -> None:
        """Go to the object's next photograph or, past its last, to the next object."""
        if 0 <= self._which + step < len(self._photographs):
            self._enlarge(self._which + step)
        else:
            self._leave(partial(self._turn_to, self._at + step, min(0, step)))

    def _turn_to(self, at: int, which: int = 0) -> None:
        if not 0 <= at < len(self._places):
            return
        study, place, model = self._state.study, int(self._places[at]), self._facts.model
        self._at, self._card, self._photographs = at, None, []
        # Nothing of the last object may stand under the next one's name.
        self._reading.cancel()
        self.enlarged.show_picture(Picture(trouble="…"))
        for part in (self.form, self.correct, self.others):
            part.hide()
        self._describe()
        self.enlarged.setFocus()
        self.turned.emit(place)

        def done(found: tuple[Card, list[Photograph]]) -> None:
            self._card, self._photographs = found
            self.others.show_shelf(shelf_of(study, self._photographs))
            self.others.setVisible(len(self._photographs) > 1)
            self.correct.setVisible(
                bool(self._facts.corrects and getattr(self._card, self._facts.corrects))
            )
            self._enlarge(which % max(1, len(self._photographs)))

        self._finding.start(
            lambda _: (card_of(study, place), each_photograph(study, place, model)),
            done,
            patience=BRIEFLY,
        )

    def _enlarge(self, which: int) -> None:
        self._which = which
        self.others.turn_to(which)
        self._describe()
        self.enlarged.show_picture(Picture(trouble="…"))
        if self._photographs:
            work = partial(picture_of, self._state.study, self._photographs[which], _ROOM)
            self._reading.start(lambda _: work(), self.enlarged.show_picture, patience=BRIEFLY)

    def _describe(self) -> None:
        study, total, shown = self._state.study, len(self._places), len(self._photographs)
        name, *grades = words.caption(study, self._facts, int(self._places[self._at]))
        own = [
            it
            for one in self._photographs[self._which : self._which + 1]
            for it in words.about_one(one)
        ]
        turn = tr("Photograph {at} of {total}", at=self._which + 1, total=shown)
        self.about.show_block(
            prose(
                Text(shortened(str(name)), "danger" if is_danger(name) else "heading"),
                *map(str, grades),
                Text(turn, "heading") if shown > 1 else None,
                *(Text(shortened(it), "note") for it in own),
                Text(tr("Simulated data"), "note") if study.simulated else None,
            )
        )
        if total > 1:
            self.setWindowTitle(
                tr("Object {at} of {total}", at=whole(self._at + 1), total=whole(total))
            )
        self.back.setEnabled(bool(self._at or self._which))
        self.on.setEnabled(self._at + 1 < total or self._which + 1 < shown)

    def _open_card(self) -> None:
        self.done(0)
        self._state.requested.emit(f"card/{self._places[self._at]}")

    def _begin_correction(self) -> None:
        if self._card and self._facts.corrects:
            self.correct.hide()
            self.form.begin_correction(self._card, self._facts.corrects)

    def _correct(self) -> None:
        if not (own := self._card):
            return
        self.form.correct(self._state, own.place)
        true = self._facts.true.copy()
        true[own.namesakes] = (self.form.grade or 0) - 1
        self._facts = replace(self._facts, true=true)
        self._turn_to(self._at, self._which)
