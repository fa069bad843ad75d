"""Plots, and how they are drawn with matplotlib. Series differ in dashes and markers as well as colour."""

import io
import itertools
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, cast

from fourfold.display.notebook import Displayable

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#333333")  # Okabe and Ito's
DASHES = ("-", "--", "-.", ":")
MARKERS = "os^Dv"
LONGEST_LABEL = 40
ROUNDING = 1e-11  # an axis whose values differ by this share of their size would show only rounding noise
UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}
STYLE: Any = {
    "axes.titlepad": 16,  # room for an axis's multiplier, such as 1e7
    "axes.titley": 1.0,  # a fixed place: matplotlib's search for one is slow
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.limits": (-4, 7),
    "axes.formatter.useoffset": False,  # ticks show the values themselves
    "font.size": 10,
    "legend.frameon": False,
    "pdf.fonttype": 42,  # publishers refuse the default, Type 3
    "svg.fonttype": "none",  # text stays text, in any script
    "svg.hashsalt": "fourfold",
    "text.parse_math": False,  # a $ in a user's label is a dollar sign
}


@dataclass(frozen=True)
class Series:
    """One line or cloud of points, with an optional band around it."""

    x: Sequence[float]
    y: Sequence[float]
    low: Sequence[float] = ()
    high: Sequence[float] = ()
    joined: bool = field(default=False, kw_only=True)  # draw it as a line, even in a plot of points


@dataclass(frozen=True)
class Plot(Displayable):
    """Named series on one pair of axes."""

    title: str
    x_label: str
    y_label: str
    series: Mapping[str, Series]
    style: Literal["lines", "points"] = "lines"
    log_x: bool = False
    log_y: bool = False
    levels: Mapping[str, float] = field(default_factory=dict)  # horizontal lines, such as a baseline
    note: str = ""

    def svg(self) -> bytes:
        """The plot, drawn."""
        return render_plot(self)


@dataclass(frozen=True)
class Dots(Plot):
    """Values with error bars, in a row for each name. A series's x holds the rows' numbers."""

    rows: Sequence[str] = ()


def render_plot(plot: Plot, file_type: str = "svg") -> bytes:
    """The plot as an SVG, PDF or PNG file."""
    import matplotlib
    from matplotlib.figure import Figure
    from matplotlib.layout_engine import TightLayoutEngine

    with matplotlib.rc_context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        rows = len(plot.rows) * (1 + len(plot.series) / 4) if isinstance(plot, Dots) else 0
        figure = Figure(figsize=(7.2, max(3.6, min(rows / 3.5, 14))))
        _draw(plot, figure)
        layout = TightLayoutEngine(pad=0.6, rect=cast(Any, None))  # with a rect, it measures everything twice
        layout.execute(figure)  # an engine that savefig ran would draw it all twice
        content = io.BytesIO()
        figure.savefig(content, format=file_type, dpi=150, metadata=UNDATED.get(file_type))
    return content.getvalue()


def _draw(plot: Plot, figure: Any) -> None:
    from matplotlib.ticker import FuncFormatter, NullFormatter

    axes, handles = figure.subplots(), list[Any]()
    looks = zip(*map(itertools.cycle, (COLOURS, DASHES, MARKERS)), strict=False)
    for series, (colour, dashes, marker) in zip(plot.series.values(), looks, strict=False):
        if isinstance(plot, Dots):
            shift = 0.6 * ((len(handles) + 0.5) / len(plot.series) - 0.5) if _share_rows(plot) else 0
            handles.append(_draw_dots(axes, series, shift, color=colour, fmt=marker))
            continue
        if plot.style == "points" and not series.joined:
            handles.append(
                axes.scatter(series.x, series.y, s=14, color=colour, marker=marker, alpha=0.6, linewidths=0)
            )
        else:
            handles += axes.plot(
                series.x, series.y, dashes, color=colour, marker=marker if len(series.x) < 3 else ""
            )
        if len(series.low) == 1:  # one point has no band
            axes.vlines(series.x, series.low, series.high, color=colour)
        elif len(series.low):
            axes.fill_between(series.x, series.low, series.high, color=colour, alpha=0.15, linewidth=0)
    for level, dashes in zip(plot.levels.values(), itertools.cycle(reversed(DASHES))):
        draw_level = axes.axvline if isinstance(plot, Dots) else axes.axhline
        handles.append(draw_level(level, color="#777777", linestyle=dashes, linewidth=1))
    for axis, is_log, set_scale in (
        (axes.xaxis, plot.log_x, axes.set_xscale),
        (axes.yaxis, plot.log_y, axes.set_yscale),
    ):
        if is_log:
            set_scale("log")
            axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.10g}"))
            axis.set_minor_formatter(NullFormatter())
    for (least, most), set_limits in (
        (axes.dataLim.intervalx, axes.set_xlim),
        (axes.dataLim.intervaly, axes.set_ylim),
    ):
        if 0 < most - least <= ROUNDING * abs(most):
            set_limits(most - 0.05 * abs(most), most + 0.05 * abs(most))
    if isinstance(plot, Dots):
        axes.set_yticks(range(len(plot.rows)), [_label(row) for row in plot.rows])
        axes.set_ylim(len(plot.rows) - 0.5, -0.5)
    axes.set(xlabel=plot.x_label, ylabel=plot.y_label)
    axes.set_title(plot.title, loc="left", fontweight="bold")
    axes.grid(color="#eeeeee")
    axes.set_axisbelow(True)
    if len(handles) > 1:
        labels = [_label(name) for name in (*plot.series, *plot.levels)]
        axes.legend(
            handles,
            labels,
            loc="upper left",
            bbox_to_anchor=(1, 1),
            ncols=1 + len(labels) // 21,
            fontsize=9 if len(labels) < 15 else 7,
        )


def _share_rows(plot: Dots) -> bool:
    rows = [row for series in plot.series.values() for row in series.x]
    return len(set(rows)) < len(rows)


def _label(text: str) -> str:
    """A label of one or two short lines."""
    return "\n".join(map(shortened, text.split("\n", 1)))


def _draw_dots(axes: Any, series: Series, shift: float, **look: str) -> Any:
    bars = [
        [abs(y - end) for y, end in zip(series.y, ends, strict=True)] for ends in (series.low, series.high)
    ]
    return axes.errorbar(series.y, [row + shift for row in series.x], xerr=bars, capsize=3, **look)


def shortened(label: str, most: int = LONGEST_LABEL) -> str:
    """A user's text as one short line."""
    line = "".join(letter if letter.isprintable() else " " for letter in label)
    return line if len(line) <= most else line[: most - 1] + "…"
