"""A backtest's forecasts boiled down to tables."""

import calendar
from dataclasses import dataclass
from typing import Any, Final

import numpy as np
import polars as pl

from longball.arguments import expect
from longball.parks import park
from longball.pregame.backtest.columns import numbers
from longball.pregame.backtest.first_pitch import ALTERNATIVES
from longball.pregame.backtest.mornings import morning_scores
from longball.pregame.backtest.postseason import postseason_scores
from longball.pregame.backtest.totals import totals_by_season, totals_by_tenth
from longball.pregame.backtest.walk import Forecasts
from longball.pregame.forecasters import FORECASTERS, HEADLINE, column_name
from longball.stats import scores
from longball.stats.scores import Dates, with_interval

ON_THE_BOARD: Final = {each.name: column_name(each.name, "probability") for each in FORECASTERS}
"""The column that holds each model's probability."""
_BESIDE_THE_HEADLINE: Final = {name: ON_THE_BOARD[name] for name in list(ON_THE_BOARD)[1:]}
MODELS: Final = {
    "constant": "constant",
    "marcel": "marcel",
    **_BESIDE_THE_HEADLINE,
    **{each.name: each.name for each in ALTERNATIVES},
    HEADLINE.name: "probability",
}
_RELIABILITY_BINS: Final = 15


@dataclass(frozen=True)
class Summary:
    """Rates and skill are shares, not percentages. `_low` and `_high` bound a 95% interval."""

    starter_games: int
    homered: int
    models: pl.DataFrame
    seasons: pl.DataFrame
    calibration: dict[str, pl.DataFrame]
    """By month, park, slot, hand and temperature."""
    reliability: pl.DataFrame
    """Equal groups by forecast, for each kind of forecast."""
    mornings: dict[str, float | None]
    postseason: dict[str, float | None] | None
    totals: pl.DataFrame
    """Expected and actual counts of home runs, by season."""
    totals_by_tenth: pl.DataFrame
    notes: list[str]

    def to_document(self) -> dict[str, Any]:
        return {
            "starter_games": self.starter_games,
            "homered": self.homered,
            "models": self.models.to_dicts(),
            "seasons": self.seasons.to_dicts(),
            "calibration": {by: table.to_dicts() for by, table in self.calibration.items()},
            "reliability": self.reliability.to_dicts(),
            "mornings": self.mornings,
            "postseason": self.postseason,
            "totals": self.totals.to_dicts(),
            "totals_by_tenth": self.totals_by_tenth.to_dicts(),
            "notes": self.notes,
        }


def summarize(forecasts: Forecasts) -> Summary:
    expect(forecasts, Forecasts, "forecasts")
    rows, mornings, october = forecasts.starters, forecasts.mornings, forecasts.postseason
    dates, morning_dates = (Dates(each["date"].to_numpy()) for each in (rows, mornings))
    models = [{"model": name, **_score(dates, rows, column)} for name, column in MODELS.items()]
    seasons = [
        {"season": year, "starter_games": len(season), **_season_scores(season)}
        for (year,), season in rows.group_by(pl.col("date").dt.year(), maintain_order=True)
    ]
    reliability = [
        *(
            point
            for name, column in ON_THE_BOARD.items()
            for point in _reliability(name, dates, rows, column, "homered")
        ),
        *_reliability("morning", morning_dates, mornings, "probability", "homered"),
        *_reliability("starting", morning_dates, mornings, "chance_of_starting", "started"),
    ]
    return Summary(
        starter_games=len(rows),
        homered=int(rows["homered"].sum()),
        models=pl.DataFrame(models),
        seasons=pl.DataFrame(seasons),
        calibration={by: _calibration(dates, rows, *group) for by, group in _groups(rows).items()},
        reliability=pl.DataFrame(reliability),
        mornings=morning_scores(morning_dates, mornings),
        postseason=postseason_scores(october.starters, october.mornings) if october else None,
        totals=totals_by_season(rows, forecasts.sides),
        totals_by_tenth=totals_by_tenth(rows, forecasts.sides),
        notes=forecasts.notes,
    )


def _score(dates: Dates, rows: pl.DataFrame, column: str) -> dict[str, float | None]:
    figures = scores.score(dates, *numbers(rows, column, "homered", "constant"))
    if column == "constant":  # it ranks nobody
        ranking = ("calibration_slope", "top_")
        return {name: None if name.startswith(ranking) else x for name, x in figures.items()}
    return figures


def _season_scores(rows: pl.DataFrame) -> dict[str, float | None]:
    dates = Dates(rows["date"].to_numpy())
    others = {
        f"{name}_skill": _score(dates, rows, column)["skill"]
        for name, column in _BESIDE_THE_HEADLINE.items()
    }
    return {**_score(dates, rows, "probability"), **others}


def _groups(rows: pl.DataFrame) -> dict[str, tuple[pl.Expr, pl.Expr]]:
    """For each way of cutting the rows, what to sort by and what to call a group."""
    month, venue, slot = pl.col("date").dt.month(), pl.col("venue_id"), pl.col("slot")
    park_name = venue.replace_strict({each: park(each).name for each in rows["venue_id"].unique()})
    hands = pl.format("{} batter, {} starter", _hand("bats_left"), _hand("starter_left"))
    tens = (pl.col("temperature_f") // 10 * 10).clip(40, 90).cast(pl.Int32)
    band = pl.when(closed=1).then(100).otherwise(tens).fill_null(110)
    bands = {low: f"{low} to {low + 9}°F" for low in range(50, 90, 10)}
    bands |= {40: "under 50°F", 90: "90°F and over", 100: "roof closed", 110: "unknown"}
    return {
        "month": (month, month.replace_strict(dict(enumerate(calendar.month_name)))),
        "park": (park_name, park_name),
        "slot": (slot, slot.cast(pl.String)),
        "hand": (hands, hands),
        "temperature": (band, band.replace_strict(bands)),
    }


def _hand(left_share: str) -> pl.Expr:
    hands = {1.0: "left-handed", 0.0: "right-handed"}
    return pl.col(left_share).replace_strict(hands, default="unknown")


def _calibration(dates: Dates, rows: pl.DataFrame, order: pl.Expr, label: pl.Expr) -> pl.DataFrame:
    keyed = rows.select(order=order, label=label)
    homered, *forecasts = numbers(rows, "homered", *ON_THE_BOARD.values())
    groups = []
    for name in keyed.unique().sort("order")["label"]:
        among = (keyed["label"] == name).to_numpy()
        groups.append(
            {
                "group": name,
                "starter_games": int(among.sum()),
                **{
                    model: float(each[among].mean())
                    for model, each in zip(ON_THE_BOARD, forecasts, strict=True)
                },
                **with_interval("observed", dates.mean(homered, among)),
            }
        )
    return pl.DataFrame(groups)


def _reliability(
    name: str, dates: Dates, rows: pl.DataFrame, forecast: str, outcome: str
) -> list[dict[str, Any]]:
    predicted, happened = numbers(rows, forecast, outcome)
    bins = predicted.argsort(kind="stable").argsort() * _RELIABILITY_BINS // len(predicted)
    return [
        {
            "forecast": name,
            "predicted": float(predicted[bins == each].mean()),
            **with_interval("observed", dates.mean(happened, bins == each)),
        }
        for each in np.unique(bins)
    ]
