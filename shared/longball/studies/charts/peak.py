"""Figures of the `peak` study."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Final

import numpy as np
import polars as pl

from longball.figures import Palette
from longball.stats.arrays import Floats
from longball.studies.charts.layout import chart, legend_below, panels, room_for, sized
from longball.studies.charts.marks import colour, dashes, label_axes, labelled_axes, name_points

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Canvas

_PEAK_RATE: Final = "Peak home runs per ball in play"
_PEAK_AGE: Final = "Age at peak (years)"


@sized(lambda careers: room_for(len(careers)))
@chart
def shrunken_rates(canvas: Canvas, palette: Palette, careers: Sequence[pl.DataFrame]) -> None:
    for axes, career in zip(panels(canvas, len(careers)), careers, strict=True):
        label_axes(axes, "Age (years)", "Home runs per ball in play", "y").set_title(
            career["name"][0]
        )
        axes.plot(career["age"], career["curve_rate"], color=palette.muted, label="Aging curve")
        axes.vlines(
            career["age"], career["rate"], career["fitted_rate"], color=palette.muted, linewidth=0.6
        )
        axes.plot(career["age"], career["rate"], "o", markerfacecolor="none", label="Observed")
        axes.plot(career["age"], career["fitted_rate"], "o", label="Estimated")
        name_points(
            axes, career.top_k(1, by="rate").select("age", "rate", "season").rows(), palette
        )
    legend_below(canvas, axes)


@chart
def posteriors(
    canvas: Canvas, palette: Palette, careers: Sequence[pl.DataFrame], peak_rates: Sequence[Floats]
) -> None:
    left, right = panels(canvas, 2)
    label_axes(left, _PEAK_RATE, "Probability, per half point of rate", "xy")
    label_axes(right, _PEAK_AGE, "Probability", "y")
    for number, (career, draws) in enumerate(zip(careers, peak_rates, strict=True)):
        color, style = colour(palette, number), dashes(palette, number)
        low, high = np.quantile(draws, [0.001, 0.999])
        counts, edges = np.histogram(draws, np.arange(low, high + 0.005, 0.005))
        left.plot(
            edges[:-1] + 0.0025,
            counts / len(draws),
            style,
            color=color,
            linewidth=2,
            label=career["name"][0],
        )
        right.plot(
            career["age"], career["chance_of_peak"], style, marker="o", markersize=4, color=color
        )
    legend_below(canvas, left)


@chart
def club_ages(canvas: Canvas, palette: Palette, club: pl.DataFrame) -> None:
    axes = labelled_axes(canvas, "Season at mid-career", _PEAK_AGE)
    axes.scatter(club["mid_career"], club["peak_age"], s=20)
    unusual = club.filter(~pl.col("peak_age").is_between(26, 34))
    name_points(axes, unusual.select("mid_career", "peak_age", "name").rows(), palette)


@chart
def club_peaks(canvas: Canvas, palette: Palette, club: pl.DataFrame) -> None:
    axes = labelled_axes(canvas, _PEAK_AGE, _PEAK_RATE, "y")
    axes.scatter(club["peak_age"], club["peak_rate"], s=20)
    name_points(axes, club.head(8).select("peak_age", "peak_rate", "name").rows(), palette)
