"""Figures of the `season` study."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

import numpy as np
import polars as pl

from longball.figures import Palette
from longball.studies.charts.layout import chart, legend_below
from longball.studies.charts.marks import labelled_axes, mark_dates, name_points

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Canvas

_RATE: Final = "Home runs per plate appearance"


@chart
def daily_rate(canvas: Canvas, palette: Palette, days: pl.DataFrame) -> None:
    axes = labelled_axes(canvas, "Date (larger points had more games)", _RATE, "y")
    busy = days["plate_appearances"].to_numpy()
    axes.scatter(
        days["date"], days["home_run_rate"], s=4 + 24 * busy / busy.max(), alpha=0.6, linewidths=0
    )
    axes.plot(
        days["date"], days["smoothed_rate"], color=palette.series[1], linewidth=2, label="Smoothed"
    )
    mark_dates(axes)
    legend_below(canvas, axes)
    ends = days.sort("home_run_rate")[[0, -1]]
    name_points(
        axes,
        ends.select(
            pl.col("date").to_physical(), "home_run_rate", name=pl.col("date").dt.strftime("%-d %b")
        ).rows(),
        palette,
    )


@chart
def by_temperature(canvas: Canvas, palette: Palette, bands: pl.DataFrame) -> None:
    axes = labelled_axes(
        canvas, "Temperature at first pitch (°F)", f"{_RATE}, with 90% intervals", "y"
    )
    rate = bands["home_run_rate"].to_numpy()
    error = (
        np.sqrt(np.maximum(bands["home_runs"].to_numpy(), 1))
        / bands["plate_appearances"].to_numpy()
    )
    axes.errorbar(bands["mean_f"], rate, 1.645 * error, fmt="o")
    axes.set_ylim(bottom=0)


@chart
def waits(canvas: Canvas, palette: Palette, bins: pl.DataFrame) -> None:
    axes = labelled_axes(canvas, "Plate appearances between home runs", "Home runs")
    middles = (bins["shortest"] + bins["longest"]) / 2
    axes.bar(middles, bins["waits"], 0.9 * (bins["longest"][0] + 1), label="Seen")
    axes.plot(
        middles,
        bins["geometric"],
        color=palette.series[1],
        linewidth=2,
        label="Geometric: a constant chance",
    )
    legend_below(canvas, axes)


@chart
def quantile_gains(canvas: Canvas, palette: Palette, gains: pl.DataFrame) -> None:
    axes = labelled_axes(
        canvas,
        "Rank among regulars, from least power to most",
        "Gain in home-run rate (percentage points)",
        "x",
    )
    axes.axhline(0, color=palette.muted, linestyle="--")
    axes.plot(
        gains["quantile"], 100 * gains["home_run_rate_gain"], "o-", label="Per plate appearance"
    )
    axes.plot(gains["quantile"], 100 * gains["in_play_rate_gain"], "s-", label="Per ball in play")
    legend_below(canvas, axes)
