"""The kinds of thing that a page or a report is made of. All text in them is plain text."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from inspection_app.content.numbers import Number, plain
from inspection_app.content.palette import Colour
from inspection_app.language import shortened, trn

if TYPE_CHECKING:
    from inspection_app.core.arrays import Floats, Ints
    from inspection_app.core.decision.cells import Selection
    from inspection_app.core.study.ground import Ground

Tone = Literal["plain", "lead", "heading", "note", "warning", "danger", "good", "equation"]
Cell = str | Number
# Red always comes with this sign, so that it is not the only cue.
MISS_SIGN = "▲"
_MOST_IN_LEGEND = 12


class Marked(str):
    """Marks a table's text as standing for an unfit object passed as fit."""


class ObjectName(str):
    """Names an object in a table, and opens its card."""

    place: int

    def __new__(cls, text: str, place: int) -> ObjectName:
        name = super().__new__(cls, text)
        name.place = int(place)
        return name


def is_danger(cell: Cell) -> bool:
    return isinstance(cell, Marked) or (isinstance(cell, Number) and cell.danger)


@dataclass(frozen=True)
class Link:
    """Leads to a page of the window, as "page" or "page/part". Reports pass over it."""

    label: str
    target: str


@dataclass(frozen=True)
class Text:
    text: str
    tone: Tone = "plain"
    link: Link | None = None
    # Words that lead the paragraph, in bold.
    opening: str = ""

    def __str__(self) -> str:
        return f"{self.opening} {self.text}".strip()


@dataclass(frozen=True)
class Prose:
    paragraphs: Sequence[Text]
    # Sets it in a tinted box.
    box: Literal["danger", "warning", "good"] | None = None


@dataclass(frozen=True)
class Tile:
    label: str
    value: Number
    detail: str = ""
    help: str = ""


@dataclass(frozen=True)
class Tiles:
    tiles: Sequence[Tile]


@dataclass(frozen=True)
class Table:
    title: str
    # Empty for a list of names and values.
    headers: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    note: str = ""
    header_help: Sequence[str] = ()
    row_help: Sequence[str] = ()


@dataclass(frozen=True)
class MatrixCell:
    count: int
    row_share: float | None
    # None where the matrix assigns no grades.
    cost: float | None
    misses: int
    # On the diagonal, where no miss can be among its objects.
    is_right: bool
    # Every object in it is an unfit one passed as fit.
    is_miss: bool
    name: str
    objects: Selection


@dataclass(frozen=True)
class Matrix:
    title: str
    row_axis: str
    column_axis: str
    rows: Sequence[str]
    columns: Sequence[str]
    cells: Sequence[Sequence[MatrixCell]]
    caption: Text


@dataclass(frozen=True)
class Axis:
    label: str
    low: float = 0
    high: float = 1
    format: Callable[[float], str] = plain
    # Chosen by the plotting library unless given.
    ticks: Sequence[float] = ()

    @property
    def padded(self) -> tuple[float, float]:
        """Return the axis's ends, with room for a marker on the edge."""
        margin = 0.03 * (self.high - self.low)
        return self.low - margin, self.high + margin

    @property
    def sample_ticks(self) -> list[str]:
        """Return labels about as wide as the real ticks', to leave room for."""
        step = 10.0 ** math.floor(math.log10(self.high - self.low or 1) - 0.5)
        rounded = [
            round(round(end / step) * step, 10) for end in (self.low, self.high, self.high - step)
        ]
        return [self.format(tick) for tick in self.ticks or rounded]


Symbol = Literal["circle", "diamond", "square", "triangle"]


@dataclass(frozen=True)
class Series:
    """Holds a chart's line, bars or points. NaN leaves a gap; no name means no legend entry."""

    name: str
    x: Floats
    y: Floats
    # "bars" has one more x than y: the edges. "band" shades the chart between its two x.
    # "guide" is a thin dashed line, "dots" are small points, and "spans" joins points in pairs.
    style: Literal["line", "guide", "spans", "bars", "band", "points", "dots"] = "line"
    colour: Colour = "accent"
    symbol: Symbol = "circle"
    # Says in words what point i is.
    readout: Callable[[int], str] | None = None

    # Each y holds back to the x before it.
    steps: bool = False

    @property
    def path(self) -> tuple[Floats, Floats]:
        """Return the corners of the line to draw."""
        return (self.x.repeat(2)[:-1], self.y.repeat(2)[1:]) if self.steps else (self.x, self.y)

    @property
    def centres(self) -> Floats:
        """Return the x of each y: for bars, their middles."""
        return (self.x[:-1] + self.x[1:]) / 2 if self.style == "bars" else self.x


@dataclass(frozen=True)
class Chart:
    title: str
    x: Axis
    y: Axis
    series: Sequence[Series] = ()
    # Why there is nothing to draw, where there is not.
    undefined: str = ""
    note: str = ""


@dataclass(frozen=True)
class Mark:
    """Says how a kind of object is drawn on a map. A triangle is always a miss."""

    name: str
    colour: Colour
    symbol: Symbol = "circle"
    # In pixels.
    size: int = 7


@dataclass(frozen=True, eq=False)
class Map:
    """Holds the objects that have a place, in the order to draw them: the gravest last."""

    title: str
    ground: Ground
    # Each one's place in the stock, its point on the ground, and the index of its mark.
    places: Ints
    points: Floats
    codes: Ints
    marks: Sequence[Mark]
    # The marks to explain, each named with its count.
    legend: Sequence[Mark]
    note: str
    # On the ground, with NaN between two lines.
    outlines: Floats | None = None
    areas: Sequence[tuple[str, Floats]] = ()


@dataclass(frozen=True)
class Plate:
    """Holds photographs for a report: each a JPEG or else empty, with its lines of caption."""

    title: str
    pictures: Sequence[tuple[bytes, Sequence[Cell]]]
    note: str = ""


Block = Prose | Tiles | Table | Matrix | Chart | Map | Plate


def legend_entries(chart: Chart) -> list[tuple[str, Series | None]]:
    """Return the legend's names, each with its series.

    Names are cut short, and so is a list of many models: the last entry then counts the rest.
    """
    named = [] if chart.undefined else [series for series in chart.series if series.name]
    entries: list[tuple[str, Series | None]] = [(shortened(it.name, 36), it) for it in named]
    if len(entries) <= _MOST_IN_LEGEND:
        return entries
    more = len(entries) - _MOST_IN_LEGEND + 1
    return [*entries[: _MOST_IN_LEGEND - 1], (trn("and {n} more", "and {n} more", more), None)]


def saying(text: str) -> Callable[[int], str]:
    """Return a readout that always says `text`, for a series that has one point."""
    return lambda _: text


def prose(*paragraphs: Text | str | None) -> Prose:
    """Return the paragraphs as one block, without those that have nothing in them."""
    texts = (Text(it) if isinstance(it, str) else it for it in paragraphs if it)
    return Prose([it for it in texts if it.text or it.opening or it.link])


def paragraph(*sentences: str) -> str:
    """Join the sentences into a paragraph, without the empty ones."""
    return " ".join(filter(None, sentences))
