"""The figures of the rolling study and its audits."""

from typing import TYPE_CHECKING, Final

import numpy as np
import polars as pl

from longball.figures import Palette
from longball.studies.charts.layout import chart
from longball.xwoba.study.rolling import DEFAULT, FAIR, STATCAST

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Canvas

_MODELS: Final = (FAIR, STATCAST)
_RUNS: Final = "Runs per 100 balls in play, per standard deviation"


@chart
def calibration(canvas: "Canvas", palette: Palette, matched: pl.DataFrame) -> None:
    seasons = matched.partition_by("season")
    panels = canvas.subplots(1, len(seasons), sharey=True, squeeze=False)[0]
    for axes, balls in zip(panels, seasons, strict=True):
        for model in (*_MODELS, DEFAULT):
            tenths = np.array_split(balls.sort(model).select(model, "woba").to_numpy(), 10)
            expected, actual = np.array([tenth.mean(axis=0) for tenth in tenths]).T
            axes.plot(expected, actual - expected, marker="o", label=model)
        axes.axhline(0, color=palette.muted)
        axes.set(title=str(balls["season"][0]), xlabel="xwOBA")
    panels[0].set_ylabel("Actual minus expected wOBA")
    panels[0].legend()


@chart
def persistence(canvas: "Canvas", palette: Palette, pairs: pl.DataFrame) -> None:
    panels = canvas.subplots(1, len(_MODELS), sharex=True, sharey=True)
    for axes, model, colour in zip(panels, _MODELS, palette.series, strict=False):
        first, second, weight = pairs.select(model, f"{model}_next", "weight").to_numpy().T
        axes.scatter(first, second, s=weight / 15, color=colour, alpha=0.5, linewidths=0)
        slope, height = np.polyfit(first, second, 1, w=np.sqrt(weight))
        axes.axline((0, height), slope=slope, color=palette.ink)
        axes.set(title=model, xlabel="wOBA minus xwOBA, one season")
    panels[0].set_ylabel("The next season")


@chart
def traits(
    canvas: "Canvas", palette: Palette, terms: pl.DataFrame, paper_speed_runs: float
) -> None:
    axes, shown = canvas.subplots(), terms.filter(pl.col("term") != "intercept")
    names = shown["term"].unique(maintain_order=True).str.replace_all("_", " ")
    for offset, model in zip((-0.12, 0.12), _MODELS, strict=True):
        runs, low, high = shown.filter(model=model).select("runs", "low", "high").to_numpy().T
        rows = np.arange(len(names)) + offset
        axes.hlines(rows, low, high, color=palette.muted)
        axes.plot(runs, rows, "o", label=model)
    axes.plot(paper_speed_runs, -0.36, "D", color=palette.ink, label="FAIR in the paper")
    axes.axvline(0, color=palette.muted)
    axes.set_yticks(range(len(names)), names)
    axes.set_xlabel(f"{_RUNS} (95% intervals)")
    axes.invert_yaxis()
    axes.legend(loc="lower right")


@chart
def decomposition(canvas: "Canvas", palette: Palette, parts: pl.DataFrame) -> None:
    chances, runs = canvas.subplots(1, 2, sharey=True)
    names = parts["part"].str.replace_all("_", " ")
    chances.barh(names, parts["percentage_points"].fill_null(0))
    chances.set_xlabel("Actual minus expected share, in points")
    runs.barh(names, parts["runs"])
    runs.set_xlabel("Runs per 100 balls in play")
    chances.invert_yaxis()


@chart
def explained(canvas: "Canvas", palette: Palette, table: pl.DataFrame) -> None:
    axes, steps = canvas.subplots(), ["nothing", *table["traits"].unique(maintain_order=True)]
    for offset, model in zip((-0.2, 0.2), _MODELS, strict=True):
        own = table.filter(model=model)
        heights = [own["raw"][0], *own["residualised"]]
        axes.bar(np.arange(len(steps)) + offset, heights, 0.38, label=model)
    axes.set_xticks(range(len(steps)), steps)
    axes.set(xlabel="Taken out of the residuals", ylabel="Year-to-year correlation")
    axes.legend()
