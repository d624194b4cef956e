"""Figures of the `situations` study."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from longball.figures import Palette
from longball.studies.charts.layout import chart, legend_below
from longball.studies.charts.marks import colour, labelled_axes, season_trend, trend

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Canvas


@chart
def run_value(canvas: Canvas, palette: Palette, seasons: pl.DataFrame) -> None:
    axes = labelled_axes(canvas, "Season", "Mean run value (runs)")
    season_trend(axes, seasons, "mean_run_value", palette)


@chart
def run_value_spread(canvas: Canvas, palette: Palette, home_runs: pl.DataFrame) -> None:
    axes = labelled_axes(canvas, "Run value (runs)", "Home runs")
    axes.hist(home_runs["run_value"].drop_nulls(), np.arange(0.95, 3.8, 0.1).tolist(), rwidth=0.9)


@chart
def solo_shots(canvas: Canvas, palette: Palette, seasons: pl.DataFrame) -> None:
    axes = labelled_axes(canvas, "Season", "Share of home runs with the bases empty", "y")
    season_trend(axes, seasons, "solo_share", palette)


@chart
def grand_slams(canvas: Canvas, palette: Palette, seasons: pl.DataFrame) -> None:
    axes = labelled_axes(canvas, "Season", "Share of home runs with the bases loaded", "y")
    season_trend(axes, seasons, "grand_slam_share", palette)


@chart
def at_home(canvas: Canvas, palette: Palette, seasons: pl.DataFrame) -> None:
    axes = labelled_axes(canvas, "Season", "Share of home runs hit by the home side", "y")
    axes.axhline(0.5, color=palette.muted, linestyle="--")
    season_trend(axes, seasons, "home_share", palette)


@chart
def counts(
    canvas: Canvas,
    palette: Palette,
    seasons: pl.DataFrame,
    batters: Sequence[str],
    pitchers: Sequence[str],
) -> None:
    axes = labelled_axes(canvas, "Season", "Share of home runs", "y")
    for number, (who, listed) in enumerate([("batter", batters), ("pitcher", pitchers)]):
        label = f"{who.title()}'s counts: {', '.join(listed)}"
        trend(
            axes, seasons["season"], seasons[f"{who}s_count_share"], colour(palette, number), label
        )
    legend_below(canvas, axes)
