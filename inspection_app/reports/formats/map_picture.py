"""A map as an SVG or PNG picture, as wide as a page."""

from collections.abc import Callable
from textwrap import fill
from typing import Any

import numpy as np

from inspection_app.content.blocks import Map, Mark
from inspection_app.content.palette import LIGHT
from inspection_app.content.study.maps import distance_text
from inspection_app.core.study.ground import last_in_each_cell, round_length
from inspection_app.language import shortened
from inspection_app.reports.formats.chart_pictures import MARKERS, Figure, own_style, saved

# In inches: the picture's width, the legend's beside the map, and the map's least and most height.
_WIDTH, _LEGEND, _HEIGHTS = 6.7, 1.75, (2.2, 4.6)
# Points on paper for a pixel on screen, and the side in inches of a square with one object drawn.
_POINTS, _CELL = 0.42, 0.012


def map_picture(block: Map, kind: str, printable: Callable[[str], str]) -> bytes:
    west, east, south, north = block.ground.home
    width = _WIDTH - _LEGEND
    height = float(np.clip(width * (north - south) / (east - west), *_HEIGHTS))
    # Metres to an inch, the same both ways.
    scale = max((east - west) / width, (north - south) / height)
    x, y = (west + east - scale * width) / 2, (south + north - scale * height) / 2
    box = x, x + scale * width, y, y + scale * height
    shown = last_in_each_cell(block.points, box, _CELL * scale)
    with own_style():
        figure = Figure((_WIDTH, height + 0.04))
        room = 0.002, 0.02 / (height + 0.04), width / _WIDTH, height / (height + 0.04)
        axes = figure.add_axes(room, xlim=box[:2], ylim=box[2:], xticks=[], yticks=[])
        axes.spines[:].set(visible=True, color=LIGHT.border)
        # As pixels, or the file would hold thousands of shapes.
        axes.set_rasterization_zorder(2.2)
        if block.outlines is not None:
            axes.plot(*block.outlines, color=LIGHT.muted, linewidth=0.3)
        for code, mark in enumerate(block.marks):
            axes.plot(*block.points[:, shown[block.codes[shown] == code]], **_style(mark))
        label: dict[str, Any] = {
            "ha": "center",
            "va": "bottom",
            "clip_on": True,
            "bbox": {"fc": "#ffffffcc", "lw": 0, "pad": 1},
        }
        for name, line in block.areas:
            axes.plot(*line, color=LIGHT.ink, linewidth=0.7)
            top = line[:, line[1].argmax()]
            axes.text(top[0], top[1], printable(shortened(name, 30)), **label)
        length, left, low = round_length(scale), x + 0.12 * scale, y + 0.1 * scale
        axes.plot([left, left + length], [low, low], "|-", color=LIGHT.ink, linewidth=1)
        axes.text(left + length / 2, low + 0.06 * scale, distance_text(length), **label)
        figure.legend(
            [axes.plot([], [], **_style(it, 1.4))[0] for it in block.legend],
            [fill(printable(it.name), 24) for it in block.legend],
            loc="upper left",
            bbox_to_anchor=(width / _WIDTH, 1),
            frameon=False,
            handletextpad=0.2,
        )
        return saved(figure, kind)


def _style(mark: Mark, enlarged: float = 1) -> dict[str, Any]:
    is_miss = mark.symbol == "triangle"
    return {
        "linestyle": "",
        "marker": "^" if is_miss else MARKERS[mark.symbol],
        "markersize": enlarged * _POINTS * mark.size * (0.7 if mark.symbol == "diamond" else 1),
        "color": LIGHT[mark.colour],
        "markeredgecolor": "white",
        "markeredgewidth": 0.25 * (mark.size > 5),
    }
