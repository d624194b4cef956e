"""Figures of the `expected` study."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from longball.figures import Palette
from longball.studies.charts.layout import chart, legend_below, panels, room_for, sized
from longball.studies.charts.marks import label_axes, labelled_axes, name_points, trend

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Canvas


@chart
def z_scores(canvas: Canvas, palette: Palette, regulars: pl.DataFrame) -> None:
    axes = labelled_axes(
        canvas, "Expected home runs per ball in play", "Z (standard deviations above expected)", "x"
    )
    regulars = regulars.with_columns(rate=pl.col("expected") / pl.col("balls"))
    for level in (-2, 2):
        axes.axhline(level, color=palette.muted, linestyle="--", linewidth=1)
    trend(axes, regulars["rate"], regulars["z"], palette.series[0], span=1)
    notable = pl.concat([regulars.head(5), regulars.tail(2), regulars.top_k(2, by="rate")])
    name_points(
        axes, notable.unique(maintain_order=True).select("rate", "z", "batter").rows(), palette
    )


@chart
def persistence(canvas: Canvas, palette: Palette, pairs: pl.DataFrame) -> None:
    axes = labelled_axes(
        canvas, "Z in one season (standard deviations)", "Z in the next (standard deviations)"
    )
    trend(axes, pairs["z"], pairs["next_z"], palette.series[0], span=1)
    ranked = pairs.sort(pl.col("z") + pl.col("next_z"))
    name = pl.format("{}, {}", "batter", "season")
    name_points(
        axes,
        pl.concat([ranked.tail(3), ranked.head(1)])
        .unique(maintain_order=True)
        .select("z", "next_z", name)
        .rows(),
        palette,
    )


@sized(lambda hitters: (8, 5.6) if len(hitters) == 1 else room_for(len(hitters)))
@chart
def spray(canvas: Canvas, palette: Palette, hitters: Sequence[pl.DataFrame]) -> None:
    from matplotlib.colors import LinearSegmentedColormap

    shades = LinearSegmentedColormap.from_list(
        "chance", [palette.series[1], palette.muted, palette.series[0]]
    )
    grid = panels(canvas, len(hitters))
    bearing, reach = pl.col("spray_angle_deg").radians(), pl.col("distance_ft")
    arc = np.radians(np.linspace(-45, 45, 60))
    for axes, balls in zip(grid, hitters, strict=True):
        fence = 400 - 70 * (arc / arc[-1]) ** 2
        axes.plot(
            [0, *(fence * np.sin(arc)), 0],
            [0, *(fence * np.cos(arc)), 0],
            color=palette.muted,
            linewidth=1,
            label="A typical park",
        )
        placed = balls.with_columns(x=reach * bearing.sin(), y=reach * bearing.cos()).drop_nulls(
            "x"
        )
        gone, close = (
            placed.filter("homered"),
            placed.filter(~pl.col("homered"), pl.col("probability") >= 0.5),
        )
        dots = axes.scatter(
            gone["x"],
            gone["y"],
            s=16,
            c=gone["probability"],
            linewidths=0,
            label="Home run",
            cmap=shades,
            vmin=0,
            vmax=1,
        )
        axes.scatter(
            close["x"],
            close["y"],
            s=14,
            color=palette.ink,
            marker="x",
            linewidths=0.8,
            label="Stayed in, with a chance of 50% or more",
        )
        label_axes(axes, "Left or right of center (ft)", "Out from home plate (ft)")
        axes.set(xlim=(-350, 350), ylim=(0, 500), aspect="equal")
        hit, expected = balls["homered"].sum(), balls["probability"].sum()
        axes.set_title(
            f"{balls['batter'][0]}\n{hit} hit, {expected:.0f} expected",
            fontsize=10,
        )
    canvas.colorbar(
        dots,
        ax=grid,
        location="bottom",
        fraction=0.25 / canvas.get_figheight(),
        pad=0.1 / canvas.get_figheight(),
        label="Chance from angle and speed",
        format=lambda share, _: f"{share:.0%}",
    )
    legend_below(canvas, grid[0])


@chart
def split_halves(canvas: Canvas, palette: Palette, splits: pl.DataFrame) -> None:
    axes = labelled_axes(canvas, "Season, split ten ways", "Home runs above the prediction")
    place = splits["season"] + (splits["split"] - 5.5) / 13
    low, high = (splits[end] - splits["predicted"] for end in ("low", "high"))
    axes.vlines(place, low, high, color=palette.muted, alpha=0.5, linewidth=3, label="90% interval")
    axes.plot(place, splits["residual"], "o", markersize=5, label="Hit")
    legend_below(canvas, axes)
