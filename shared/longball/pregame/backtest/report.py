"""The backtest as one HTML page that needs nothing else to show."""

import base64
from importlib.resources import files
from typing import TYPE_CHECKING, Final

import jinja2
import polars as pl

from longball.figures import Figure, Palette
from longball.pregame.backtest import display
from longball.pregame.backtest.summary import ON_THE_BOARD, Summary
from longball.pregame.forecasters import HEADLINE

if TYPE_CHECKING:
    import matplotlib.figure

_PANELS: Final = {
    "Homers, at first pitch": tuple(ON_THE_BOARD),
    "Homers, before any lineup": ("morning",),
    "Starts": ("starting",),
}


def render_report(summary: Summary) -> str:
    figure = reliability_figure(summary)
    page = files(__package__).joinpath("report.html").read_text(encoding="utf-8")
    return jinja2.Template(page, autoescape=True).render(
        seasons=", ".join(map(str, summary.seasons["season"])),
        notes=summary.notes,
        overview=display.overview(summary),
        calibration=display.calibration(summary),
        plots={
            theme: base64.b64encode(figure.render(theme)).decode() for theme in ("light", "dark")
        },
    )


def reliability_figure(summary: Summary) -> Figure:
    def draw(canvas: "matplotlib.figure.Figure", palette: Palette) -> None:
        for axes, (title, forecasts) in zip(canvas.subplots(1, 3), _PANELS.items(), strict=True):
            for name in forecasts:
                rows = summary.reliability.filter(forecast=name)
                points = rows.select(pl.exclude("forecast").cast(pl.Float64) * 100)
                label = name if name in ON_THE_BOARD else HEADLINE.name
                (line,) = axes.plot(points["predicted"], points["observed"], "o", ms=4, label=label)
                low, high = points["observed_low"], points["observed_high"]
                axes.vlines(points["predicted"], low, high, color=line.get_color(), linewidth=1)
            axes.axline((0, 0), slope=1, color=palette.muted, linewidth=1, linestyle="--")
            axes.set(title=title, xlabel="Predicted (%)", ylabel="Observed (%)")
            axes.legend()

    return Figure("reliability", "Reliability, with 95% intervals", draw, size_in=(11.0, 4.0))
