"""A chart with its title, legend and note. It can be copied, or saved as PNG or SVG."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QSizePolicy, QWidget

from inspection_app.content.blocks import Axis, Chart, Series, Text, legend_entries, prose
from inspection_app.gui import theme
from inspection_app.gui.messages import ask_save_path
from inspection_app.gui.state.jobs import Job
from inspection_app.gui.state.state import State
from inspection_app.gui.widgets.activity import save_in_background
from inspection_app.gui.widgets.clipboard import add_copy_action, add_menu_action
from inspection_app.gui.widgets.layout import column, escaped
from inspection_app.gui.widgets.plot import Plot
from inspection_app.gui.widgets.prose import ProseView
from inspection_app.gui.widgets.veil import when_up_to_date
from inspection_app.language import tr
from inspection_app.progress import Progress
from inspection_app.storage.safe_write import replacing

_GLYPHS = {"circle": "●", "diamond": "◆", "square": "■", "triangle": "▼"}
_LINES = ("━━", "╍╍", "┉┉", "━·")


class Legend(ProseView):
    def show_charts(self, *charts: Chart) -> None:
        named = dict(entry for chart in charts for entry in legend_entries(chart))
        entries = "&nbsp;&nbsp; ".join(_legend_entry(*entry) for entry in named.items())
        self.setText(f'<span style="color: {theme.palette().muted}">{entries}</span>')
        self.setVisible(bool(entries))


class ChartView(QWidget):
    def __init__(self, state: State, height: int = 220, *, has_legend: bool = True) -> None:
        """Build an empty view. Charts that mark the same things drop their legend and share one."""
        super().__init__()
        self.block = Chart("", Axis(""), Axis(""))
        self._state, self._copying = state, Job(self)
        self._title, self._note, self._absent = (ProseView() for _ in range(3))
        self._legend, self._has_legend = Legend(), has_legend
        self._absent.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._absent.setMinimumHeight(height)
        self.plot = Plot(height)
        self.plot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.plot.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        layout = column(
            self._title, self.plot, self._absent, self._legend, self._note, weights=(0, 1, 1)
        )
        layout.setSpacing(theme.TIGHT)
        self.setLayout(layout)
        add_copy_action(self, tr("Copy plot"), self._copy)
        add_menu_action(
            self, tr("Save plot as PNG or SVG…"), lambda: when_up_to_date(self, self._save)
        )

    def show_block(self, block: Chart) -> None:
        self.block = block
        self._title.show_block(prose(Text(block.title, "heading")))
        self._absent.show_block(prose(Text(block.undefined, "note")))
        self._note.show_block(prose(Text(block.note, "note")))
        self.plot.setVisible(not block.undefined)
        self.plot.setAccessibleName(block.title or tr("Plot"))
        self.plot.setAccessibleDescription(f"{block.y.label}; {block.x.label}. {block.note}")
        if not block.undefined:
            self.plot.draw(block)
        self._legend.show_charts(*([block] if self._has_legend else []))

    def _copy(self) -> None:
        def put(data: bytes) -> None:
            QGuiApplication.clipboard().setImage(QImage.fromData(data))

        chart = self._labelled()
        self._copying.start(lambda _: _picture(chart, "png"), put)

    def _save(self) -> None:
        chart, inputs = self._labelled(), self._state.inputs
        path = ask_save_path(self, tr("Save plot"), "plot.png", {".png": "PNG", ".svg": "SVG"})

        def write(progress: Progress) -> None:
            assert path is not None
            with replacing(path, inputs, progress) as file:
                file.write(_picture(chart, path.suffix.lower()[1:]))

        if path:
            save_in_background(self, path, write)

    def _labelled(self) -> Chart:
        """Return the chart, with any simulated data named in its title.

        A picture leaves the window, so it has to say that for itself.
        """
        evaluation = self._state.evaluation
        if evaluation and evaluation.results.simulated:
            return replace(self.block, title=f"{self.block.title} · {tr('Simulated data')}")
        return self.block


def _picture(chart: Chart, kind: str) -> bytes:
    from inspection_app.reports.formats.chart_pictures import picture

    return picture(chart, kind)


def _legend_entry(name: str, series: Series | None) -> str:
    words = escaped(name).replace(" ", "&nbsp;").replace("-", "\N{NON-BREAKING HYPHEN}")
    if series is None:
        return words
    glyph = {
        "line": _LINES[theme.palette().dashes(series.colour)],
        "guide": "╌╌",
        "bars": "█",
        "band": "░",
    }.get(series.style, _GLYPHS[series.symbol])
    return f'<span style="color: {theme.palette()[series.colour]}">{glyph}</span>&nbsp;{words}'
