"""Marks that many figures share."""

import textwrap
from collections.abc import Iterable
from datetime import date, timedelta
from typing import TYPE_CHECKING, Any, Final, Literal

import numpy as np
import polars as pl
from numpy.typing import ArrayLike

from longball.figures import Palette
from longball.studies.charts.layout import is_narrow
from longball.studies.models.loess import loess

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure as Canvas


_LABEL_POINTS: Final = 8
_NARROW_LETTERS: Final = 38
_SEASONS_SMOOTHED: Final = 15
_EPOCH: Final = date(1970, 1, 1)  # of matplotlib's dates, and of polars'


def labelled_axes(
    canvas: "Canvas", x: str, y: str, percent: Literal["", "x", "y", "xy"] = ""
) -> "Axes":
    return label_axes(canvas.subplots(), x, y, percent)


def label_axes(axes: "Axes", x: str, y: str, percent: Literal["", "x", "y", "xy"] = "") -> "Axes":
    from matplotlib.ticker import MaxNLocator

    if is_narrow(axes.figure):
        x, y = textwrap.fill(x, _NARROW_LETTERS), textwrap.fill(y, _NARROW_LETTERS)
    axes.set(xlabel=x, ylabel=y)
    for name, axis in (("x", axes.xaxis), ("y", axes.yaxis)):
        if name in percent:
            axis.set_major_formatter(lambda share, _: f"{round(100 * share, 6) + 0:g}%")
    if x.startswith(("Season", "Age")):
        axes.xaxis.set_major_locator(
            MaxNLocator(
                5 if is_narrow(axes.figure) else "auto",
                integer=True,
                min_n_ticks=1,
                steps=[1, 2, 5, 10],
            )
        )
        axes.xaxis.set_major_formatter("{x:.0f}")
    return axes


def mark_dates(axes: "Axes") -> None:
    """Label the horizontal axis by day and month."""
    from matplotlib.dates import AutoDateLocator

    axes.xaxis.set_major_locator(
        AutoDateLocator(minticks=2, maxticks=5 if is_narrow(axes.figure) else 9)  # type: ignore[no-untyped-call]
    )
    axes.xaxis.set_major_formatter(lambda day, _: f"{_EPOCH + timedelta(day):%-d %b}")


def colour(palette: Palette, number: int) -> str:
    return palette.series[number % len(palette.series)]


def dashes(palette: Palette, number: int) -> str:
    """Tells lines apart once the colours have run out."""
    return ("-", "--", ":")[number // len(palette.series) % 3]


def trend(
    axes: "Axes",
    x: ArrayLike,
    y: ArrayLike,
    color: str,
    label: str | None = None,
    span: float = 0.75,
) -> None:
    """Points with a loess curve through them. Missing values are left out."""
    places, values = np.asarray(x, float), np.asarray(y, float)
    order = np.argsort(places)
    known = order[~np.isnan(values[order])]
    places, values = places[known], values[known]
    axes.scatter(places, values, s=16, color=color, alpha=0.6, linewidths=0)
    axes.plot(places, loess(places, values, span), color=color, linewidth=2, label=label)


def season_trend(axes: "Axes", table: pl.DataFrame, column: str, palette: Palette) -> None:
    """A column by season, with its highest and lowest seasons named."""
    span = float(np.clip(_SEASONS_SMOOTHED / table.height, 0.5, 1))
    trend(axes, table["season"], table[column], palette.series[0], span=span)
    axes.set_xlim(table["season"][0] - 1, table["season"][-1] + 1)
    known = table.drop_nulls(column).sort(column)
    ends = pl.concat([known.head(1), known.tail(1)]).unique(maintain_order=True)
    name_points(axes, ends.select("season", column, name="season").rows(), palette)


def name_points(axes: "Axes", points: Iterable[tuple[Any, ...]], palette: Palette) -> None:
    """Write each (x, y, name) beside its point, clear of the others. Call it after the marks."""
    from matplotlib.transforms import Bbox

    points = list(points)
    axes.autoscale_view()
    per_point = axes.figure.dpi / 72
    spots = [axes.transData.transform((x, y)) for x, y, _ in points]
    taken = [Bbox([spot - 2 * per_point, spot + 2 * per_point]) for spot in spots]
    dots = axes.transData.transform(
        np.vstack([np.empty((0, 2)), *(marks.get_offsets() for marks in axes.collections)])
    )
    for (x, y, name), spot in zip(points, spots, strict=True):
        size = np.array([0.6 * len(str(name)), 1.15]) * _LABEL_POINTS
        offsets = [
            np.array([across, rise - size[1] / 2])
            for rise in (0, 8, -8, 17, -17, 26, -26, 35, -35)
            for across in (5, -5 - size[0])
        ]
        boxes = [
            Bbox([spot + offset * per_point, spot + (offset + size) * per_point])
            for offset in offsets
        ]
        clashes = [
            box.count_overlaps(taken)
            + 9 * (axes.bbox.count_contains(box.get_points()) < 2)
            + min(box.count_contains(dots), 2) / 10
            + abs(offset[1] + size[1] / 2) / 200
            for box, offset in zip(boxes, offsets, strict=True)
        ]
        best = int(np.argmin(clashes))
        taken.append(boxes[best])
        on_left, rise = offsets[best][0] < 0, offsets[best][1] + size[1] / 2
        leader = {
            "arrowstyle": "-",
            "color": palette.muted,
            "linewidth": 0.6,
            "shrinkA": 0,
            "relpos": (on_left, 0.5),
        }
        axes.annotate(
            str(name),
            (x, y),
            (-5 if on_left else 5, rise),
            textcoords="offset points",
            ha="right" if on_left else "left",
            va="center",
            fontsize=_LABEL_POINTS,
            bbox={"facecolor": palette.paper, "alpha": 0.6, "linewidth": 0, "pad": 0.5},
            arrowprops=leader if rise else None,
        ).set_in_layout(False)
