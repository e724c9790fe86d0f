"""A chart as an SVG or PNG picture. pyqtgraph's own SVG export fails on Qt 6.11 and later."""

import io
import math
import os
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager, nullcontext
from functools import cache
from pathlib import Path
from textwrap import fill

from inspection_app import resources
from inspection_app.content.blocks import Axis, Chart, Series, legend_entries
from inspection_app.content.palette import LIGHT
from inspection_app.reports.printable import without_controls

# A user's settings for matplotlib must not change a report, and bad ones would stop its import.
# It looks for them in the working folder first.
os.environ |= {"MATPLOTLIBRC": os.devnull, "MPLBACKEND": "agg"}
with chdir(resources.TEMPLATES) if Path("matplotlibrc").exists() else nullcontext():
    import matplotlib
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis as PlotAxis
    from matplotlib.figure import Figure as Figure
    from matplotlib.ft2font import FT2Font
    from matplotlib.ticker import FixedLocator, FuncFormatter, MaxNLocator

# Its own DejaVu, so that every machine writes the same bytes.
FONTS = Path(matplotlib.get_data_path()) / "fonts" / "ttf"
_STYLE = {
    # It may have been imported before.
    **{key: matplotlib.rcParamsDefault[key] for key in matplotlib.rcParams if key != "backend"},
    "font.family": "DejaVu Sans",
    "font.size": 7.5,
    # Users' text stays text, dollar signs and all.
    "text.parse_math": False,
    "svg.fonttype": "none",
    # The same ids, and so the same bytes, on every run.
    "svg.hashsalt": "inspection-app",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": LIGHT.muted,
    "axes.linewidth": 0.6,
    "grid.color": LIGHT.border,
    "grid.linewidth": 0.4,
}
MARKERS = {"circle": "o", "diamond": "D", "square": "s", "triangle": "v"}
_DASHES = ("-", "--", ":", "-.")
# matplotlib's settings are global, and a preview may be drawn while an export is.
_LOCK = threading.Lock()


def font_codes(file: str) -> set[int]:
    """Return the codes of the characters that one of `FONTS` has."""
    return set(FT2Font(str(FONTS / file)).get_charmap())


def picture(
    chart: Chart,
    kind: str,
    size: tuple[float, float] = (6, 3.8),
    *,
    titled: bool = True,
    printable: Callable[[str], str] = without_controls,
) -> bytes:
    """Return the chart as an "svg" or "png" of `size` inches. `printable` filters users' text."""
    with own_style():
        entries = legend_entries(chart)
        names = [printable(name) for name, _ in entries]
        columns = max(1, min(4, int(size[0] * 15 / (max(map(len, names), default=0) + 5))))
        # Margins are set by hand: fitting them would draw every figure twice.
        below = 0.42 + 0.15 * math.ceil(len(names) / columns)
        above = 0.3 if titled else 0.06
        width, height = size[0], size[1] + below + above - 0.48
        figure, axes = _blank_figure()
        figure.set_size_inches(width, height)
        left = 0.28 + 0.068 * max(map(len, chart.y.sample_ticks))
        box = (left / width, below / height, 1 - (left + 0.2) / width, 1 - (below + above) / height)
        axes.set_position(box)
        drawn = {id(series): _draw(axes, series) for series in chart.series}
        _scale(axes.xaxis, chart.x, box[2] * width)
        _scale(axes.yaxis, chart.y, box[3] * height)
        # Fixed places, which spares measuring every tick's text.
        axes.xaxis.set_label_coords(0.5, -0.24 / (box[3] * height))
        axes.yaxis.set_label_coords(-(left - 0.15) / (box[2] * width), 0.5)
        axes.set(xlim=chart.x.padded, ylim=chart.y.padded)
        axes.set_title(printable(chart.title) if titled else "", loc="left", y=1, fontweight="bold")
        if chart.undefined:
            axes.text(0.5, 0.5, fill(chart.undefined, 50), ha="center", transform=axes.transAxes)
        if entries:
            handles = [drawn.get(id(series)) or axes.plot([], [], " ")[0] for _, series in entries]
            figure.legend(
                handles,
                names,
                loc="lower center",
                ncols=columns,
                frameon=False,
                borderaxespad=0,
                borderpad=0.1,
                columnspacing=1.2,
                labelspacing=0.35,
            )
        return saved(figure, kind)


@contextmanager
def own_style() -> Iterator[None]:
    with _LOCK, matplotlib.rc_context(_STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield


def saved(figure: Figure, kind: str) -> bytes:
    output = io.BytesIO()
    metadata = dict.fromkeys(
        ["Date", "Creator", "Format", "Type"] if kind == "svg" else ["Software"]
    )
    figure.savefig(output, format=kind, dpi=200, metadata=metadata)
    return output.getvalue()


@cache
def _figure() -> tuple[Figure, Axes]:
    figure = Figure()
    axes = figure.add_axes((0, 0, 1, 1), axisbelow=True, autoscale_on=False)
    axes.grid(True)
    return figure, axes


def _blank_figure() -> tuple[Figure, Axes]:
    """Clear and return the one figure that serves every chart.

    Making axes and their ticks takes longer than drawing.
    """
    figure, axes = _figure()
    for artist in [*axes.lines, *axes.patches, *axes.texts, *figure.legends]:
        artist.remove()
    return figure, axes


def _scale(plot_axis: PlotAxis, axis: Axis, inches: float) -> None:
    # A long label shrinks to the length of its axis.
    plot_axis.set_label_text(axis.label, fontsize=min(7.5, 115 * inches / (len(axis.label) or 1)))
    ticks = (
        FixedLocator(list(axis.ticks)) if axis.ticks else MaxNLocator(5, steps=[1, 2, 2.5, 5, 10])
    )
    plot_axis.set_major_locator(ticks)
    plot_axis.set_major_formatter(
        FuncFormatter(lambda value, _: axis.format(round(float(value), 10)))
    )


def _draw(axes: Axes, series: Series) -> Artist:
    colour, (x, y) = LIGHT[series.colour], series.path
    match series.style:
        case "line":
            dashes = _DASHES[LIGHT.dashes(series.colour)]
            return axes.plot(x, y, dashes, color=colour, linewidth=1.4)[0]
        case "guide":
            return axes.plot(x, y, "--", color=colour, linewidth=0.7)[0]
        case "spans":
            return axes.plot(x.reshape(-1, 2).T, y.reshape(-1, 2).T, color=colour, linewidth=0.9)[0]
        case "bars":
            return axes.stairs(y, x, fill=True, color=colour, alpha=0.5)
        case "band":
            return axes.axvspan(x[0], x[1], color=colour, alpha=0.15, linewidth=0)
        case "points" | "dots":
            size = 5.5 if series.style == "points" else 2.5
            marker = MARKERS[series.symbol]
            return axes.plot(
                x,
                y,
                marker,
                color=colour,
                markersize=size,
                markeredgecolor="white",
                markeredgewidth=0.4 if series.style == "points" else 0,
            )[0]
