"""The forecasts for a player's starts, beside what he did."""

import polars as pl

from longball.documents.players import ForecastTotals
from longball.teams import TEAMS


def starts_of(
    mornings: pl.DataFrame, published: pl.DataFrame | None, player_id: int
) -> pl.DataFrame:
    """From his `mornings`, except that a forecast that was published outranks the backtest's."""
    abbreviations = {each.team_id: each.abbreviation for each in TEAMS}
    starts = mornings.drop_nulls("game_id").with_columns(
        opponent=pl.col("opponent_id").replace_strict(abbreviations, default=None), published=False
    )
    if published is not None:
        of_record = (
            published.filter(batter_id=player_id)
            .select(
                pl.col("date").str.to_date("%Y-%m-%d"),
                "game_id",
                probability="probability_if_starts",
                expected_home_runs="expected_home_runs_if_starts",
                home_runs=pl.coalesce("home_runs", "homered"),
                published=True,
            )
            .join(starts.select("game_id", "opponent"), on="game_id", how="left")
        )
        others = starts.join(of_record, on="game_id", how="anti", maintain_order="left")
        starts = pl.concat([others, of_record], how="diagonal_relaxed")
    rounded = pl.col("probability", "expected_home_runs").round(4)
    return starts.with_columns(rounded).sort("date", maintain_order=True)


def totals_of(starts: pl.DataFrame) -> ForecastTotals | None:
    counted = starts.drop_nulls("expected_home_runs")
    if counted.is_empty():
        return None
    return {
        "starts": counted.height,
        "expected_home_runs": round(float(counted["expected_home_runs"].sum()), 1),
        "home_runs": int(counted["home_runs"].sum()),
    }
