"""A map with its legend and its tools: colours, areas and outlines."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from inspection_app.content.blocks import MISS_SIGN, Link, Map, Text, prose
from inspection_app.content.study import maps
from inspection_app.content.study.object_list import Facts
from inspection_app.core.arrays import Floats, Ints, Mask
from inspection_app.core.study import areas
from inspection_app.core.study.study import Study
from inspection_app.gui import icons, theme
from inspection_app.gui.dialogs.short_answer import ShortAnswer
from inspection_app.gui.lists.map_plot import MapPlot
from inspection_app.gui.messages import LAYER_ENDINGS, ask_open_paths, refuse
from inspection_app.gui.state.jobs import BRIEFLY, Job
from inspection_app.gui.state.state import State
from inspection_app.gui.widgets.controls import Choice
from inspection_app.gui.widgets.layout import button, column, escaped, label, row, tooltip
from inspection_app.gui.widgets.prose import ProseView
from inspection_app.gui.widgets.veil import Veil, when_up_to_date
from inspection_app.language import mark, shortened, tr
from inspection_app.reading.outlines import outlines_of, read_outlines

_GLYPHS = {"circle": "●", "diamond": "◆", "square": "■", "triangle": MISS_SIGN}


@dataclass(frozen=True, eq=False)
class _Wanted:
    study: Study
    listed: Ints
    facts: Callable[[], Facts]


class MapView(QWidget):
    # With the places of the objects that were clicked or drawn round, and whether that was an area.
    chosen = Signal(object, bool)

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state, self._drawing, self._work = state, Job(self), Job(self)
        self._wanted: _Wanted | None = None
        self._colour = ""
        # The line round an area that has no name yet, in degrees, and what naming it would do.
        self._area: tuple[Floats, int, int] | None = None
        self._selected: Ints = np.empty(0, np.int32)
        self.plot = MapPlot(self._name_of)
        self.plot.setAccessibleName(tr("Map"))
        self.plot.clicked.connect(self._click)
        self.plot.area_drawn.connect(self._take_area)
        self.colour, self.legend, self.note = Choice(self._choose_colour), ProseView(), ProseView()
        self.note.linkActivated.connect(self._follow_link)
        self.draw = button(tr("Draw an area"), self._begin_area)
        self.draw.setCheckable(True)
        self.name = button(tr("Name this area…"), self._ask_for_a_name, primary=True)
        self.layers, menu = QPushButton(tr("Outlines")), QMenu(self)
        self.layers.setMenu(menu)
        menu.aboutToShow.connect(partial(self._offer_layers, menu))
        zooms = [
            self._tool("zoom-in", tr("Zoom in"), partial(self.plot.zoom, 0.5)),
            self._tool("zoom-out", tr("Zoom out"), partial(self.plot.zoom, 2)),
            self._tool("maximize", tr("Whole region"), partial(self._follow_link, "home")),
        ]
        # A page may put a control of its own first.
        self.tools = column(
            row(label(tr("Colour"), self.colour), self.colour, weights=(0, 1)),
            self.legend,
            self.note,
            None,
            self.name,
            self.draw,
            row(*zooms, self.layers, weights=(0, 0, 0, 1)),
        )
        self.tools.setSpacing(theme.TIGHT)
        side = QWidget()
        side.setLayout(self.tools)
        side.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * 27))
        self.setLayout(row(self.plot, side, weights=(1,)))
        self.name.hide()
        self.veil = Veil(self.plot)
        self.veil.hide()

    def show_list(
        self, study: Study, listed: Ints, facts: Callable[[], Facts], *, is_dragged: bool = False
    ) -> None:
        """Draw these objects. While something `is_dragged`, the last map stays until the next."""
        self._wanted = _Wanted(study, listed, facts)
        if not is_dragged:
            self.veil.cover()
        if not (is_dragged and self._drawing.is_busy):
            self._start()

    def show_selected(self, places: Ints) -> None:
        self._selected = places
        if block := self.plot.block:
            placed = places[places < len(block.ground.is_placed)]
            self.plot.show_selected(block.ground.points[:, placed[block.ground.is_placed[placed]]])

    def forget_area(self) -> None:
        self._area = self.plot.lasso = None
        self.name.hide()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.veil.setGeometry(self.plot.rect())

    def _start(self) -> None:
        if not (wanted := self._wanted):
            return
        colour = self._colour

        def work() -> tuple[Map, list[str], str]:
            facts = wanted.facts()
            ways = maps.colourings(facts)
            name = colour if colour in ways else next(iter(ways))
            lines = outlines_of(wanted.study)
            drawn = maps.map_of(wanted.study, wanted.listed, ways[name](), facts.is_missed, lines)
            _ = drawn.ground.home
            return drawn, [*ways], name

        def done(found: tuple[Map, list[str], str]) -> None:
            self._present(wanted, *found)
            if self._wanted is not wanted:
                self._start()

        self._drawing.start(
            lambda _: work(), done, patience=BRIEFLY, failed=self.veil.cover_failure
        )

    def _present(self, wanted: _Wanted, block: Map, ways: list[str], way: str) -> None:
        self.veil.hide()
        self.plot.draw(block)
        self.show_selected(self._selected)
        self.colour.offer([(it, it) for it in ways], way)
        colours = theme.palette()
        entries = (
            f'<span style="color: {colours[it.colour]}">{_GLYPHS[it.symbol]}</span>&nbsp;'
            + escaped(it.name)
            for it in block.legend
        )
        self.legend.setText("<br>".join(entries))
        self.legend.setAccessibleName("\n".join(it.name for it in block.legend))
        self.plot.setAccessibleDescription(self.legend.accessibleName())
        is_far = block.ground.is_placed[wanted.listed] & ~block.ground.is_at_home[wanted.listed]
        has_rates = wanted.study.areas.drawn and self._state.has_model
        self.note.show_block(
            prose(
                Text(block.note, "note", Link(tr("Show all"), "all") if is_far.any() else None),
                Text("", link=Link(tr("Misses by area"), "areas")) if has_rates else None,
            )
        )

    def _name_of(self, place: int) -> str:
        return shortened(self._wanted.study.name_of(place)) if self._wanted else ""

    def _tool(self, icon: str, name: str, action: Callable[[], None]) -> QPushButton:
        made = button("", action)
        made.setIcon(icons.icon(icon))
        made.setAccessibleName(name)
        made.setToolTip(tooltip(name))
        return made

    def _choose_colour(self, name: str) -> None:
        self._colour = name
        self._start()

    def _follow_link(self, target: str) -> None:
        if target == "areas":
            self._state.choose(column=self._state.study.areas.column)
            self._state.requested.emit("reliability")
        elif block := self.plot.block:
            ground = block.ground
            self.plot.fit(ground.around(ground.is_placed) if target == "all" else ground.home)

    def _click(self, place: int) -> None:
        self.forget_area()
        self._choose(np.array([place] if place >= 0 else [], np.int32), is_area=False)
        if place >= 0:
            self._state.requested.emit(f"card/{place}")

    def _choose(self, places: Ints, *, is_area: bool) -> None:
        self.show_selected(places)
        self.chosen.emit(places, is_area)

    def _begin_area(self) -> None:
        self.plot.set_drawing(self.draw.isChecked())
        self.draw.setText(tr("Drag round it…") if self.draw.isChecked() else tr("Draw an area"))
        self.plot.setFocus()

    def _take_area(self, outline: Floats | None) -> None:
        self.draw.setChecked(False)
        self._begin_area()
        if outline is None or not (wanted := self._wanted):
            self._click(-1)
            return

        def done(found: tuple[Mask, int]) -> None:
            is_inside, taken = found
            assert wanted.study.stock.ground is not None
            self._area = outline, int(is_inside.sum()), taken
            self.plot.lasso = wanted.study.stock.ground.flat(outline)
            self.name.setVisible(bool(is_inside.any()))
            self._choose(wanted.listed[is_inside[wanted.listed]], is_area=True)

        self._work.start(lambda _: areas.within(wanted.study, outline), done, patience=BRIEFLY)

    def _ask_for_a_name(self) -> None:
        if not self._area:
            return
        outline, objects, taken = self._area

        def name(text: str) -> None:
            words = tr("Drawn area"), tr("elsewhere")
            self._change(
                lambda it: areas.with_area(it, text, outline, *words),
                mark("Area"),
                self.forget_area,
            )

        said = maps.before_naming(objects, taken)
        ShortAnswer(self, tr("Name the area"), said, tr("Name"), name).open()

    def _change(
        self, change: Callable[[Study], Study], step: str, then: Callable[[], None] = lambda: None
    ) -> None:
        """Make a change that is worked out in the background, again if the study has moved on."""
        state, before = self._state, self._state.study

        def done(study: Study) -> None:
            if state.study is before:
                then()
                state.change(study, step)
            else:
                self._change(change, step, then)

        self._work.start(lambda _: change(before), done, partial(refuse, self), patience=BRIEFLY)

    def _offer_layers(self, menu: QMenu) -> None:
        study = self._state.study
        actions: dict[str, Callable[[], None]] = {
            tr("Add outlines from a layer…"): self._add_outlines
        }
        for path in study.outlines:
            text = tr("Remove the outlines of {file}", file=shortened(Path(path).name, 40))
            actions[text] = partial(
                self._change, partial(_without_outlines, path), mark("Outlines")
            )
        for name in (it.name for it in study.areas.drawn):
            text = tr("Remove the area “{name}”", name=shortened(name, 40))
            actions[text] = partial(
                self._change, partial(areas.without_area, name=name), mark("Area")
            )
        menu.clear()
        for text, run in actions.items():
            menu.addAction(text.replace("&", "&&"), partial(when_up_to_date, self, run))

    def _add_outlines(self) -> None:
        kinds = f"{tr('Layers')} ({LAYER_ENDINGS})"
        if paths := ask_open_paths(self, tr("Outlines to draw under the map"), kinds):
            self._state.note_inputs(paths)
            self._change(partial(_with_outlines, paths), mark("Outlines"))


def _with_outlines(paths: list[Path], study: Study) -> Study:
    """Return the study with links to these layers. Each replaces a lost one of its name."""
    for path in paths:
        read_outlines(path)
    names = {it.name for it in paths}
    kept = (it for it in study.outlines if Path(it).name not in names or Path(it).exists())
    return replace(
        study, outlines=(*dict.fromkeys([*kept, *(str(it.absolute()) for it in paths)]),)
    )


def _without_outlines(path: str, study: Study) -> Study:
    return replace(study, outlines=tuple(it for it in study.outlines if it != path))
