"""Figures of the `runs` study."""

from __future__ import annotations

from typing import TYPE_CHECKING

import polars as pl

from longball.figures import Palette
from longball.studies.charts.layout import chart
from longball.studies.charts.marks import labelled_axes, season_trend

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Canvas


@chart
def share_of_runs(canvas: Canvas, palette: Palette, seasons: pl.DataFrame) -> None:
    axes = labelled_axes(canvas, "Season", "Share of all runs", "y")
    season_trend(axes, seasons, "home_run_share", palette)


@chart
def runs_per_home_run(canvas: Canvas, palette: Palette, seasons: pl.DataFrame) -> None:
    axes = labelled_axes(canvas, "Season", "Runs per home run")
    season_trend(axes, seasons, "runs_per_home_run", palette)
