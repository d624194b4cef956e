"""Figures of the `paths` study."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from longball.figures import Palette
from longball.studies.charts.layout import chart, legend_below, sized
from longball.studies.charts.marks import colour, labelled_axes, name_points

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure as Canvas


@chart
def career_paths(canvas: Canvas, palette: Palette, paths: Sequence[pl.DataFrame]) -> None:
    axes = labelled_axes(canvas, "Age (years)", "Career home runs")
    for number, path in enumerate(paths):
        color = colour(palette, number)
        _line(axes, path, "total", color, f"{path['name'][0]}, {path['slope'][0]:.1f} a year")
        axes.plot(path["age"], path["fitted"], color=color, linewidth=0.8, alpha=0.7)
    axes.set_ylim(bottom=0)
    _finish(canvas, axes, palette, paths)


@chart
def residuals(canvas: Canvas, palette: Palette, paths: Sequence[pl.DataFrame]) -> None:
    axes = labelled_axes(canvas, "Age (years)", "Home runs above his straight line, smoothed")
    axes.axhline(0, color=palette.muted, linewidth=1)
    for number, path in enumerate(paths):
        _line(axes, path, "smoothed", colour(palette, number), path["name"][0])
    _finish(canvas, axes, palette, paths)


@sized(lambda _: (8, 6))
@chart
def paces(canvas: Canvas, palette: Palette, hitters: pl.DataFrame, chosen: Sequence[str]) -> None:
    axes = labelled_axes(canvas, "Pace (home runs a year)", "Career home runs")
    picked = pl.col("id").is_in(chosen)
    for rows, label in (
        (hitters.filter(~picked), "Career leaders"),
        (hitters.filter(picked), "Chosen hitters"),
    ):
        axes.scatter(rows["home_runs_per_year"], rows["home_runs"], s=24, label=label)
    legend_below(canvas, axes)
    axes.margins(x=0.1)
    pace, total = pl.col("home_runs_per_year").rank(), pl.col("home_runs").rank(descending=True)
    named = hitters.filter(picked | (total <= 10) | (pace <= 3) | (pace > pl.len() - 4))
    name_points(axes, named.select("home_runs_per_year", "home_runs", "name").rows(), palette)


def _line(axes: Axes, path: pl.DataFrame, column: str, color: str, label: str) -> None:
    """Solid where the home runs have real dates, and dotted where season totals stand in."""
    for shown, style, name in ((path["dated"], "-", label), (~path["dated"], ":", None)):
        axes.plot(
            path["age"],
            np.where(shown, path[column], np.nan),
            style,
            color=color,
            linewidth=2.2,
            label=name,
        )


def _finish(
    canvas: Canvas,
    axes: Axes,
    palette: Palette,
    paths: Sequence[pl.DataFrame],
) -> None:
    if not all(path["dated"].all() for path in paths):
        axes.plot([], [], ":", color=palette.ink, linewidth=2.2, label="From season totals")
    legend_below(canvas, axes)
