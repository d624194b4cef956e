"""A backtest's forecasts boiled down to tables."""

import calendar
from dataclasses import dataclass
from typing import Any, Final

import numpy as np
import polars as pl

from longball.parks import park
from longball.pregame.backtest.walk import Forecasts
from longball.pregame.table import Floats
from longball.stats import scores
from longball.stats.scores import Dates, with_interval

MODELS: Final = {
    "constant": "constant",
    "marcel": "marcel",
    "formula": "formula_probability",
    "formula_real_barrels": "formula_real_barrels",
    "formula_staff_factor": "formula_staff_factor",
    "fitted": "probability",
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
            "notes": self.notes,
        }


def summarize(forecasts: Forecasts) -> Summary:
    rows, mornings = forecasts.starters, forecasts.mornings
    dates, morning_dates = (Dates(each["date"].to_numpy()) for each in (rows, mornings))
    models = [{"model": name, **_score(dates, rows, column)} for name, column in MODELS.items()]
    seasons = [
        {"season": year, "starter_games": len(season), **_season_scores(season)}
        for (year,), season in rows.group_by(pl.col("date").dt.year(), maintain_order=True)
    ]
    reliability = [
        *_reliability("fitted", dates, rows, "probability", "homered"),
        *_reliability("formula", dates, rows, "formula_probability", "homered"),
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
        mornings=_morning_scores(morning_dates, mornings),
        notes=forecasts.notes,
    )


def _score(dates: Dates, rows: pl.DataFrame, column: str) -> dict[str, float | None]:
    figures = scores.score(dates, *_numbers(rows, column, "homered", "constant"))
    if column == "constant":  # it ranks nobody
        ranking = ("calibration_slope", "top_")
        return {name: None if name.startswith(ranking) else x for name, x in figures.items()}
    return figures


def _season_scores(rows: pl.DataFrame) -> dict[str, float | None]:
    dates = Dates(rows["date"].to_numpy())
    formula = _score(dates, rows, "formula_probability")
    return {**_score(dates, rows, "probability"), "formula_skill": formula["skill"]}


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
    fitted, formula, homered = _numbers(rows, "probability", "formula_probability", "homered")
    groups = []
    for name in keyed.unique().sort("order")["label"]:
        among = (keyed["label"] == name).to_numpy()
        groups.append(
            {
                "group": name,
                "starter_games": int(among.sum()),
                "fitted": float(fitted[among].mean()),
                "formula": float(formula[among].mean()),
                **with_interval("observed", dates.mean(homered, among)),
            }
        )
    return pl.DataFrame(groups)


def _reliability(
    name: str, dates: Dates, rows: pl.DataFrame, forecast: str, outcome: str
) -> list[dict[str, Any]]:
    predicted, happened = _numbers(rows, forecast, outcome)
    bins = predicted.argsort(kind="stable").argsort() * _RELIABILITY_BINS // len(predicted)
    return [
        {
            "forecast": name,
            "predicted": float(predicted[bins == each].mean()),
            **with_interval("observed", dates.mean(happened, bins == each)),
        }
        for each in np.unique(bins)
    ]


def _morning_scores(dates: Dates, rows: pl.DataFrame) -> dict[str, float | None]:
    chances, started, again = _numbers(rows, "chance_of_starting", "started", "started_last_game")
    probability, homered, projected = _numbers(rows, "probability", "homered", "projected")
    flat_rate = np.full(len(rows), np.average(started, weights=again))
    loss, flat = (dates.mean(scores.log_loss(x, started), again) for x in (chances, flat_rate))
    return {
        "active_hitter_games": len(rows),
        "start_log_loss": float(loss[0]),
        "flat_rate": float(flat_rate[0]),
        "flat_rate_log_loss": float(flat[0]),
        **with_interval("start_skill", 1 - loss / flat),
        **with_interval("start_calibration_slope", dates.calibration_slope(chances, started)),
        "projected_nine_started": float(np.average(started, weights=projected)),
        "mean_predicted": float(probability.mean()),
        **with_interval("mean_observed", dates.mean(homered)),
        "mean_observed_with_substitutes": float(rows["homered_at_all"].to_numpy().mean()),
        **with_interval("calibration_slope", dates.calibration_slope(probability, homered)),
    }


def _numbers(rows: pl.DataFrame, *names: str) -> list[Floats]:
    return [rows[name].cast(pl.Float64).to_numpy() for name in names]
