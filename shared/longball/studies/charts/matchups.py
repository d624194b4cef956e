"""Figures of the `matchups` study."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from longball.figures import Palette
from longball.studies.charts.layout import chart, legend_below, panels
from longball.studies.charts.marks import (
    colour,
    label_axes,
    labelled_axes,
    name_points,
    season_trend,
)

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Canvas


@chart
def all_matchups(
    canvas: Canvas, palette: Palette, matchups: pl.DataFrame, named: pl.DataFrame, seed: int
) -> None:
    axes = labelled_axes(
        canvas, "Balls in play (points are jittered)", "Home runs per ball in play", "y"
    )
    rng = np.random.default_rng(seed)
    matchups, named = (
        table.with_columns(rate=pl.col("home_runs") / pl.col("balls_in_play"))
        for table in (matchups, named)
    )
    for number, group in enumerate(matchups.sort("home_runs").partition_by("home_runs")):
        count = group["home_runs"][0]
        shake = rng.uniform(-1, 1, (2, group.height)) * (count < 3)
        x, y = (
            group["balls_in_play"].to_numpy() + 0.3 * shake[0],
            group["rate"].to_numpy() + 0.015 * shake[1],
        )
        axes.plot(
            x,
            y,
            "o",
            markersize=min(1.5 + 1.2 * count, 7),
            markeredgewidth=0,
            color=colour(palette, number),
            label=str(count),
            rasterized=True,
        )
    legend_below(canvas, axes, title="Home runs", markerscale=1.5)
    name = pl.format("{} v {}", "batter", "pitcher")
    name_points(axes, named.select("balls_in_play", "rate", name).rows(), palette)


@chart
def fitted_rates(
    canvas: Canvas,
    palette: Palette,
    batters: pl.DataFrame,
    pitchers: pl.DataFrame,
    chosen: Sequence[int | None],
) -> None:
    axes = labelled_axes(canvas, "Balls in play", "Fitted home runs per ball in play", "y")
    named = []
    for role, marker, players in (("batter", "o", batters), ("pitcher", "^", pitchers)):
        axes.scatter(
            players["balls_in_play"],
            players["rate"],
            s=12,
            alpha=0.6,
            marker=marker,
            linewidths=0,
            label=f"{role.title()}s",
        )
        rank = pl.int_range(pl.len())
        notable = (rank < 2) | (rank == pl.len() - 1) | pl.col(f"{role}_id").is_in(chosen)
        named += players.filter(notable).select("balls_in_play", "rate", role).rows()
    legend_below(canvas, axes, markerscale=2)
    name_points(axes, named, palette)


@chart
def spread(canvas: Canvas, palette: Palette, seasons: pl.DataFrame) -> None:
    for axes, role in zip(panels(canvas, 2), ("batter", "pitcher"), strict=True):
        label_axes(axes, "Season", "Standard deviation (logit)").set_title(f"{role.title()}s")
        season_trend(axes, seasons, f"sigma_{role}", palette)
