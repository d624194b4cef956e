"""Figures of the `ball` study."""

from __future__ import annotations

import textwrap
from typing import TYPE_CHECKING, Final

import numpy as np
import polars as pl

from longball.figures import Palette
from longball.studies.charts.layout import chart, is_narrow, legend_below, panels, room_for, sized
from longball.studies.charts.marks import (
    colour,
    dashes,
    label_axes,
    labelled_axes,
    mark_dates,
    name_points,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure as Canvas

_RESIDUAL: Final = "Home runs hit, less those predicted"


@chart
def league(canvas: Canvas, palette: Palette, totals: pl.DataFrame, season: int) -> None:
    axes = canvas.subplots()
    _intervals(axes, palette, totals, season)
    legend_below(canvas, axes)


@sized(lambda totals: room_for(totals["batter_id"].n_unique()))
@chart
def chosen_hitters(canvas: Canvas, palette: Palette, totals: pl.DataFrame, season: int) -> None:
    each = totals.partition_by("batter_id")
    for axes, hitter in zip(panels(canvas, len(each)), each, strict=True):
        _intervals(axes, palette, hitter, season)
        axes.set_title(hitter["batter"][0])
    legend_below(canvas, axes)


@chart
def carry(canvas: Canvas, palette: Palette, days: pl.DataFrame) -> None:
    axes = labelled_axes(canvas, "Date", "Home runs so far, as a share of those predicted", "y")
    axes.axhline(1, color=palette.muted, linestyle="--", linewidth=1)
    # A season's first few days are mostly noise.
    settled = days.filter(
        pl.col("predicted") >= (pl.col("predicted").max().over("season") / 2).clip(upper_bound=200)
    )
    for number, season in enumerate(reversed(settled.partition_by("season"))):
        axes.plot(
            season["day"],
            season["carry"],
            color=colour(palette, number),
            linestyle=dashes(palette, number),
            linewidth=1.3 if number else 3,
            label=str(season["season"][0]),
        )
    mark_dates(axes)
    legend_below(canvas, axes)


@chart
def hitters(canvas: Canvas, palette: Palette, totals: pl.DataFrame) -> None:
    left, right = panels(canvas, 2)
    label_axes(left, "Predicted home runs", "Home runs hit").axline(
        (0, 0), slope=1, color=palette.muted, linestyle="--"
    )
    label_axes(right, "Predicted home runs", _RESIDUAL).axhline(
        0, color=palette.muted, linestyle="--"
    )
    most = totals.top_k(4, by="predicted")
    oddest = pl.concat([totals.head(4), totals.tail(3)]).unique(maintain_order=True)
    for axes, column, named in ((left, "home_runs", most), (right, "residual", oddest)):
        axes.scatter(totals["predicted"], totals[column], s=12, alpha=0.6, linewidths=0)
        name_points(axes, named.select("predicted", column, "batter").rows(), palette)


@sized(lambda _: (8, 7.2))
@chart
def parks(canvas: Canvas, palette: Palette, totals: pl.DataFrame) -> None:
    axes = labelled_axes(canvas, "Hit, less predicted", "Park")
    names = totals["park"].to_list()
    if is_narrow(canvas):
        names = [textwrap.fill(name, 24) for name in names]
        canvas.set_figheight(9)
    low, high = (totals[end] - totals["predicted"] for end in ("low", "high"))
    axes.hlines(
        names,
        low,
        high,
        color=palette.muted,
        alpha=0.35,
        linewidth=5,
        label="90% interval with the same ball",
    )
    axes.plot(totals["residual"], names, "o", label="Hit")
    axes.tick_params("y", labelsize=8, labelcolor=palette.ink)
    axes.margins(y=0.02)
    legend_below(canvas, axes)


@chart
def launches(canvas: Canvas, palette: Palette, balls: pl.DataFrame) -> None:
    seasons = balls.partition_by("season")
    for axes, season in zip(panels(canvas, len(seasons), sharey=True), seasons, strict=True):
        for homered, color, marker, label in (
            (False, palette.muted, "x", "Stayed in"),
            (True, palette.series[1], "o", "Home run"),
        ):
            rows = season.filter(homered=homered)
            axes.scatter(
                rows["launch_angle_deg"],
                rows["launch_speed_mph"],
                s=18,
                color=color,
                marker=marker,
                linewidths=0.8,
                label=label,
            )
        axes.set(xlim=(10, 50), ylim=(88, 122), title=str(season["season"][0]))
        label_axes(axes, "Launch angle (°)", "Launch speed (mph)").label_outer()
    legend_below(canvas, axes)


@chart
def chances(canvas: Canvas, palette: Palette, balls: pl.DataFrame, seed: int) -> None:
    axes = labelled_axes(canvas, "Chance of a home run with that ball", "Result", "x")
    rng = np.random.default_rng(seed)
    for homered, color in ((False, palette.muted), (True, palette.series[1])):
        chance = balls.filter(homered=homered)["probability"]
        axes.scatter(
            chance,
            homered + rng.uniform(-0.25, 0.25, len(chance)),
            s=18,
            color=color,
            alpha=0.8,
            linewidths=0,
        )
        surprises = ((chance < 0.5) == homered).sum()
        axes.text(
            0.25 if homered else 0.75,
            homered + 0.36,
            f"{surprises} {'lucky' if homered else 'unlucky'}",
            ha="center",
        )
    axes.axvline(0.5, color=palette.muted, linestyle="--")
    axes.set_yticks([0, 1], ["Stayed in", "Home run"])
    axes.set(xlim=(-0.02, 1.02), ylim=(-0.5, 1.5))


def _intervals(axes: Axes, palette: Palette, totals: pl.DataFrame, season: int) -> None:
    seasons = totals["ball_season"].to_numpy()
    label_axes(axes, "Season of the ball", "Home runs")
    axes.set_xlim(seasons.min() - 0.6, seasons.max() + 0.6)
    axes.vlines(totals["ball_season"], totals["low"], totals["high"], linewidth=2)
    axes.plot(
        totals["ball_season"], totals["predicted"], "o", label="Predicted, with a 90% interval"
    )
    axes.axhline(totals["home_runs"][0], color=palette.series[1], label=f"Hit in {season}")
