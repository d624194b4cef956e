"""A backtest's tables as players read them, in a terminal or in the report."""

from collections.abc import Mapping
from typing import Any

import polars as pl

from longball.pregame.backtest.summary import ON_THE_BOARD, Summary

Figures = Mapping[str, Any]


def overview(summary: Summary) -> dict[str, pl.DataFrame]:
    """The headline tables by title. Brackets hold 95% intervals."""
    models, seasons = summary.models.to_dicts(), summary.seasons.to_dicts()
    headline = f"{summary.starter_games:,} starter-games, {summary.homered:,} with a home run"
    return {
        headline: pl.DataFrame([{"model": row["model"], **accuracy(row)} for row in models]),
        "Predicted and observed": pl.DataFrame(
            [{"model": row["model"], **_rates(row)} for row in models]
        ),
        "The fitted model by season": pl.DataFrame(
            [
                {"season": str(row["season"]), **accuracy(row), "all": _rates(row)["all"]}
                for row in seasons
            ]
        ),
        "Counts: expected, actual": pl.DataFrame(map(_totals, summary.totals.to_dicts())),
        "Before any lineup is posted": _mornings(summary.mornings),
        **({"The postseason": _postseason(summary.postseason)} if summary.postseason else {}),
    }


def calibration(summary: Summary) -> dict[str, pl.DataFrame]:
    by_group = {
        f"Calibration by {by}": pl.DataFrame(
            {
                by: row["group"],
                "starter-games": f"{row['starter_games']:,}",
                **{model: shown(row, model, ".1%") for model in ON_THE_BOARD},
                "observed": shown(row, "observed", ".1%", interval=True),
            }
            for row in table.to_dicts()
        )
        for by, table in summary.calibration.items()
    }
    by_tenth = {
        f"Counts by tenth: {forecast}": pl.DataFrame(
            {
                "tenth": str(row["tenth"]),
                "predicted": shown(row, "predicted", "#.3g"),
                "observed": shown(row, "observed", "#.3g", interval=True),
            }
            for row in tenths.to_dicts()
        )
        for (forecast,), tenths in summary.totals_by_tenth.group_by("forecast", maintain_order=True)
    }
    return by_group | by_tenth


def _totals(row: Figures) -> dict[str, str]:
    pairs = {
        "home runs": ("expected_home_runs", "home_runs"),
        "off starting pitchers": ("starter_expected_home_runs", "starter_home_runs"),
        "two or more by a hitter": ("expected_two_or_more", "two_or_more"),
    }
    texts = {title: f"{row[ours]:,.0f}, {row[theirs]:,}" for title, (ours, theirs) in pairs.items()}
    return {"season": str(row["season"]), **texts}


def accuracy(row: Figures) -> dict[str, str]:
    return {
        "log loss": shown(row, "log_loss", ".5f"),
        "skill": shown(row, "skill", ".2%", interval=True),
        "Brier": shown(row, "brier", ".5f"),
        "AUC": shown(row, "auc", ".3f", interval=True),
        "slope": shown(row, "calibration_slope", ".2f", interval=True),
    }


def _rates(row: Figures) -> dict[str, str]:
    groups = {"all": "mean", "top decile": "top_decile", "daily top ten": "top_ten"}
    return {title: _predicted_and_observed(row, name) for title, name in groups.items()}


def _mornings(row: Figures) -> pl.DataFrame:
    lines = {
        "Starting again: log loss": shown(row, "start_log_loss", ".4f"),
        "Starting again: the best flat rate's": shown(row, "flat_rate_log_loss", ".4f"),
        "Starting again: fall in log loss": shown(row, "start_skill", ".1%", interval=True),
        "Projected nine who started": shown(row, "projected_nine_started", ".1%"),
        "Starts and homers: predicted, observed": _predicted_and_observed(row, "mean"),
        "Starts and homers: slope": shown(row, "calibration_slope", ".2f", interval=True),
    }
    return pl.DataFrame({"measure": lines.keys(), "value": lines.values()})


def _postseason(row: Figures) -> pl.DataFrame:
    lines = {
        "Games": shown(row, "games", ","),
        "Homered: expected, actual": f"{row['expected_to_homer']:.0f}, {row['homered']}",
        "Skill": shown(row, "skill", ".2%", interval=True),
        "Starting: log loss": shown(row, "start_log_loss", ".4f", interval=True),
    }
    return pl.DataFrame({"measure": lines.keys(), "value": lines.values()})


def _predicted_and_observed(row: Figures, name: str) -> str:
    observed = shown(row, f"{name}_observed", ".1%", interval=True)
    return observed and f"{shown(row, f'{name}_predicted', '.1%')}, {observed}"


def shown(row: Figures, name: str, style: str, *, interval: bool = False) -> str:
    if row[name] is None:
        return ""
    text = format(row[name], style)
    if interval and (low := row[f"{name}_low"]) != (high := row[f"{name}_high"]):
        text += f" [{low:{style}}, {high:{style}}]".replace("%", "")
    return text
