"""Figures of the `zone` study."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Final

import numpy as np
import polars as pl

from longball.figures import Palette
from longball.studies.charts.layout import chart, panels, room_for, sized
from longball.studies.charts.marks import label_axes, labelled_axes

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure as Canvas

STRIKE_ZONE_FT: Final = (0.83, 1.5, 3.5)  # half its width, its bottom and its top

_HANDS: Final = {"L": "Left", "R": "Right"}


@chart
def count_odds(canvas: Canvas, palette: Palette, counts: pl.DataFrame) -> None:
    axes = labelled_axes(canvas, "Count (balls-strikes)", "Odds ratio, with 90% intervals")
    axes.axhline(1, color=palette.muted, linestyle="--")
    counts = counts.reverse()
    ratio = counts["odds_ratio"]
    axes.tick_params("x", labelsize=8)
    axes.errorbar(
        counts["count"].to_list(), ratio, [ratio - counts["low"], counts["high"] - ratio], fmt="o"
    )


@sized(lambda _: room_for(4))
@chart
def locations(canvas: Canvas, palette: Palette, home_runs: pl.DataFrame) -> None:
    matchups = [(bats, throws) for bats in _HANDS for throws in _HANDS]
    for axes, (bats, throws) in zip(panels(canvas, 4), matchups, strict=True):
        hit = home_runs.filter(bats=bats, throws=throws)
        faint = float(np.clip(8 / np.sqrt(hit.height + 1), 0.1, 0.9))
        axes.scatter(
            hit["plate_x_ft"], hit["plate_z_ft"], s=12, alpha=faint, linewidths=0, rasterized=True
        )
        _draw_zone(axes, palette, bats, throws)


@sized(lambda grids: room_for(len(grids)))
@chart
def surfaces(canvas: Canvas, palette: Palette, grids: Sequence[pl.DataFrame]) -> None:
    from matplotlib.colors import LinearSegmentedColormap

    shades = LinearSegmentedColormap.from_list("heat", [palette.paper, palette.series[1]])
    highest = max(np.nanmax(grid["probability"].to_numpy()) for grid in grids)
    levels = np.arange(2, 20) * (0.02 if highest < 0.2 else 0.05)
    for axes, grid in zip(panels(canvas, len(grids)), grids, strict=True):
        x, z, chance = (
            grid[name].to_numpy().reshape(grid["plate_z_ft"].n_unique(), -1)
            for name in ("plate_x_ft", "plate_z_ft", "probability")
        )
        axes.contourf(x, z, chance, levels, cmap=shades, vmin=0, vmax=1.2 * highest)
        lines = axes.contour(x, z, chance, levels, colors=palette.ink, linewidths=0.7)
        axes.clabel(lines, fmt=lambda level: f"{level:.0%}", fontsize=8)
        _draw_zone(axes, palette, grid["bats"][0], grid["throws"][0])


def _draw_zone(axes: Axes, palette: Palette, bats: str, throws: str) -> None:
    side, bottom, top = STRIKE_ZONE_FT
    axes.plot(
        [-side, side, side, -side, -side], [bottom, bottom, top, top, bottom], color=palette.ink
    )
    axes.text(1.7 if bats == "L" else -1.7, 2.5, "Batter", rotation=90, ha="center", va="center")
    axes.set(xlim=(-2, 2), ylim=(0.7, 4.3), aspect="equal")
    axes.set_title(
        f"{_HANDS[bats]}-handed batter, {_HANDS[throws].lower()}-handed pitcher", fontsize="medium"
    )
    label_axes(axes, "Across, from the catcher's view (ft)", "Height (ft)").grid(False)
