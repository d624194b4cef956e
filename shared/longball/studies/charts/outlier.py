"""Figures of the `outlier` study."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import polars as pl

from longball.figures import Palette
from longball.studies.charts.layout import chart, legend_below, panels, room_for, sized
from longball.studies.charts.marks import label_axes, name_points

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Canvas


@sized(lambda careers: room_for(len(careers)))
@chart
def aging_curves(canvas: Canvas, palette: Palette, careers: Sequence[pl.DataFrame]) -> None:
    for axes, career in zip(panels(canvas, len(careers)), careers, strict=True):
        label_axes(axes, "Age (years)", "Home runs per at-bat", "y").set_title(career["name"][0])
        axes.fill_between(
            career["age"],
            career["low"],
            career["high"],
            alpha=0.2,
            linewidth=0,
            label="90% interval",
        )
        axes.plot(career["age"], career["fitted_rate"], linewidth=2, label="Fitted")
        axes.scatter(
            career["age"],
            career["rate"],
            s=8 + 50 * career["weight"] ** 2,
            color=palette.series[1],
            label="Observed",
        )
        name_points(
            axes, career.bottom_k(2, by="weight").select("age", "rate", "season").rows(), palette
        )
    legend_below(canvas, axes)
