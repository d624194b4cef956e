"""Figures of the `strikeouts` study."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

import numpy as np
import polars as pl

from longball.figures import Palette
from longball.stats.arrays import Floats
from longball.studies.charts.layout import chart, legend_below, panels
from longball.studies.charts.marks import colour, label_axes, labelled_axes, name_points

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Canvas

_AXES: Final = ("Strikeouts per plate appearance", "Home runs per plate appearance")
_POINT: Final = ("strikeout_rate", "home_run_rate", "name")


@chart
def two_seasons(
    canvas: Canvas, palette: Palette, hitters: pl.DataFrame, named: pl.DataFrame
) -> None:
    seasons = hitters.partition_by("season")
    grid = panels(canvas, len(seasons), sharex=True, sharey=True)
    for number, (axes, season) in enumerate(zip(grid, seasons, strict=True)):
        label_axes(axes, *_AXES, "xy").set_title(str(season["season"][0]))
        axes.scatter(
            season["strikeout_rate"],
            season["home_run_rate"],
            s=14,
            alpha=0.6,
            color=colour(palette, number),
        )
        axes.label_outer()
    for axes, season in zip(grid, seasons, strict=True):
        name_points(axes, named.filter(season=season["season"][0]).select(_POINT).rows(), palette)


@chart
def woba_split(
    canvas: Canvas,
    palette: Palette,
    hitters: pl.DataFrame,
    named: pl.DataFrame,
    coefficients: Floats,
) -> None:
    axes = labelled_axes(canvas, *_AXES, "xy")
    for high, marker, label in (
        (False, "o", "wOBA below the median"),
        (True, "^", "wOBA above it"),
    ):
        half = hitters.filter(high_woba=high)
        axes.scatter(
            half["strikeout_rate"],
            half["home_run_rate"],
            s=18,
            alpha=0.7,
            marker=marker,
            label=label,
        )
    axes.set(xlim=axes.get_xlim(), ylim=axes.get_ylim())
    ends = np.array(axes.get_xlim())
    constant, per_strikeout, per_home_run = coefficients
    axes.plot(
        ends,
        -(constant + per_strikeout * ends) / per_home_run,
        color=palette.ink,
        label="Even odds",
    )
    legend_below(canvas, axes)
    name_points(axes, named.select(_POINT).rows(), palette)
