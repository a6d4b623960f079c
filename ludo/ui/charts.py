"""Charts in one style. Each has its own paper, so it reads well in either theme."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, SupportsFloat

from bokeh.models import ColumnDataSource, Legend, NumeralTickFormatter, Whisker
from bokeh.plotting import figure
from bokeh.transform import dodge

from ludo.core import palette

COLOURS = tuple(palette.SEATS[index] for index in (1, 0, 2, 3, 4, 5))
DASHES = ("solid", "dashed", "dotdash", "dotted")
HATCHES = (" ", "/", ".", "x", "-", "|")
PAPER = "#fffdf7"


def chart(title: str, x_label: str = "", y_label: str = "", **settings: Any) -> Any:
    """An empty Bokeh figure in the house style. `settings` go to `bokeh.plotting.figure`."""
    usual = {"width": 680, "height": 340, "tools": "", "toolbar_location": None}
    plot = figure(title=title, x_axis_label=x_label, y_axis_label=y_label, **(usual | settings))
    plot.background_fill_color = plot.border_fill_color = PAPER
    plot.outline_line_color = None
    plot.min_border_right = 20
    plot.title.update(text_font_size="15px", text_color=palette.INK)
    plot.grid.grid_line_color = "#e9e3d2"
    for axis in plot.axis:
        axis.update(
            axis_label_text_font_style="normal",
            axis_label_text_font_size="14px",
            major_label_text_font_size="13px",
            minor_tick_line_color=None,
        )
    return plot


def lines(
    x: Iterable[SupportsFloat],
    series: Mapping[str, Iterable[SupportsFloat]],
    title: str,
    x_label: str = "",
    y_label: str = "",
    *,
    percent: bool = False,
    **settings: Any,
) -> Any:
    """A line for each named series."""
    plot = chart(title, x_label, y_label, **settings)
    xs, items = list(map(float, x)), []
    for index, (name, ys) in enumerate(series.items()):
        colour, dash = COLOURS[index % len(COLOURS)], DASHES[index % len(DASHES)]
        line = plot.line(xs, list(map(float, ys)), color=colour, line_dash=dash, line_width=2.5)
        items.append((str(name), [line]))
    return _finished(plot, items, percent)


def bars(
    labels: Iterable[object],
    series: Mapping[str, Iterable[SupportsFloat]],
    title: str,
    x_label: str = "",
    y_label: str = "",
    *,
    intervals: Mapping[str, Sequence[tuple[float, float]]] | None = None,
    percent: bool = False,
    **settings: Any,
) -> Any:
    """A group of bars for each label. `intervals` adds whiskers to the series that it names."""
    names = list(map(str, labels))
    plot = chart(title, x_label, y_label, x_range=names, **settings)
    plot.xgrid.visible = False
    width, items = 0.8 / len(series), []
    for index, (name, heights) in enumerate(series.items()):
        source = ColumnDataSource({"label": names, "height": list(map(float, heights))})
        x = dodge("label", (index + 0.5) * width - 0.4, range=plot.x_range)
        bar = plot.vbar(
            x=x,
            top="height",
            width=width * 0.92,
            source=source,
            color=COLOURS[index % len(COLOURS)],
            hatch_pattern=HATCHES[index % len(HATCHES)],
            hatch_color=PAPER,
        )
        items.append((str(name), [bar]))
        if intervals and name in intervals:
            source.data["low"], source.data["high"] = map(list, zip(*intervals[name], strict=True))
            plot.add_layout(
                Whisker(source=source, base=x, lower="low", upper="high", level="annotation")
            )
            for end in "low", "high":  # Keeps the whiskers in range.
                plot.scatter(x=x, y=end, source=source, alpha=0)
    return _finished(plot, items, percent)


def _finished(plot: Any, items: list[tuple[str, list[Any]]], percent: bool) -> Any:
    if percent:
        plot.yaxis.formatter = NumeralTickFormatter(format="0.[0]%")
    if len(items) > 1:
        legend = Legend(items=items, border_line_color=None, background_fill_color=PAPER)
        plot.add_layout(legend, "right")
    return plot
