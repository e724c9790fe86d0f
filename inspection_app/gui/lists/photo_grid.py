"""A list's objects as a grid of photographs, one for each."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import cast

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from inspection_app.content.blocks import Link, Text, paragraph, prose
from inspection_app.content.study import photographs as words
from inspection_app.content.study.object_list import Facts
from inspection_app.core.arrays import Ints, Mask
from inspection_app.core.study.study import Study
from inspection_app.gui.dialogs.photographs import PhotographViewer
from inspection_app.gui.state.jobs import BRIEFLY, Job
from inspection_app.gui.state.state import State
from inspection_app.gui.widgets.gallery import Gallery, Room, Shelf
from inspection_app.gui.widgets.layout import column
from inspection_app.gui.widgets.prose import ProseView
from inspection_app.gui.widgets.veil import Veil, when_up_to_date
from inspection_app.language import tr, trn
from inspection_app.reading.photos.folders import has_lost_photographs
from inspection_app.reading.photos.pictures import Picture, each_photograph, picture_of


class PhotoGrid(QWidget):
    # With the places of the selected objects.
    chosen = Signal(object)

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state, self._job = state, Job(self)
        self._facts: Facts | None = None
        self._places: Ints = np.empty(0, np.int32)
        self._selected: Ints = np.empty(0, np.int32)
        self.gallery, self.note = Gallery(185, 3), ProseView()
        self.gallery.setAccessibleName(tr("Photographs"))
        self.gallery.is_selected = lambda place: place in self._selected
        self.gallery.moved.connect(lambda at, adds: self._choose(int(self._places[at]), adds))
        self.gallery.opened.connect(lambda at: when_up_to_date(self, partial(self._enlarge, at)))
        self.note.linkActivated.connect(state.requested)
        self.setLayout(column(self.gallery, self.note, weights=(1,)))
        self.veil = Veil(self)
        self.veil.hide()

    def show_list(
        self,
        study: Study,
        listed: Ints,
        facts: Callable[[], Facts],
        first: Mask | None,
        is_sorted: bool,
    ) -> None:
        """Show the objects that have photographs: any that come `first`, and then the worst."""

        def work() -> tuple[Facts, Ints, bool]:
            places = words.with_photographs(study, listed)
            places = places if is_sorted else words.worst_first(facts(), places)
            if first is not None:
                places = places[np.argsort(~first[places], kind="stable")]
            return facts(), places, has_lost_photographs(study)

        def done(found: tuple[Facts, Ints, bool]) -> None:
            own, self._places, are_lost = found
            source = study.stock.albums, study.visit_folders, study.seasons, own.model, study.viewed
            caption, read = partial(words.caption, study, own), partial(_cover, study, own.model)
            self._facts = own
            self.gallery.show_shelf(Shelf(cast(Sequence[int], self._places), caption, read, source))
            self.show_selected(self._selected)
            count = words.photographed_sentence(len(self._places), len(listed))
            hint = tr("Enter or a double click enlarges one.") if len(self._places) else ""
            lost = Text(
                tr("Photographs are not where the project last saw them."),
                "warning",
                Link(tr("Find their folder…"), "command/photos"),
            )
            self.note.show_block(prose(lost if are_lost else Text(paragraph(count, hint), "note")))
            self.veil.hide()
            self.veil.release()

        self.veil.cover()
        self._job.start(lambda _: work(), done, patience=BRIEFLY, failed=self.veil.cover_failure)

    def show_selected(self, places: Ints) -> None:
        self._selected, keys = places, self._places
        if len(places) and len(keys) and keys[self.gallery.current] not in places:
            self.gallery.turn_to(int(np.isin(keys, places).argmax()))
        self.gallery.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.veil.setGeometry(self.rect())

    def _choose(self, place: int, adds: bool = False) -> None:
        self.chosen.emit(np.setxor1d(self._selected if adds else self._selected[:0], [place]))

    def _enlarge(self, at: int) -> None:
        if self._facts and at < len(self._places):
            places = cast(Sequence[int], self._places)
            viewer = PhotographViewer(self, self._state, self._facts, places, at)
            viewer.turned.connect(self._choose)
            viewer.open()


def _cover(study: Study, model: str, place: int, room: Room) -> tuple[Picture, str]:
    """Return the object's first photograph, and a few words about it."""
    own = each_photograph(study, place, model)
    if not own:
        return Picture(trouble=tr("It is not the name of a picture's file.")), ""
    picture = picture_of(study, own[0], room)
    said = trn("{n} photograph", "{n} photographs", len(own))
    if words.decided(own[0]):
        said = tr("The deciding one of {total}", total=len(own))
    return picture, said if len(own) > 1 else ""
