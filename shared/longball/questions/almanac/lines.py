"""Players' season totals, and who each player is."""

from collections.abc import Sequence
from typing import Final

import polars as pl

from longball.documents.players import Role
from longball.history.store import History
from longball.teams import TEAMS

ID_OF_ROLE: Final[dict[Role, str]] = {"hitter": "batter_id", "pitcher": "pitcher_id"}
HOMERED: Final = pl.col("outcome") == "home_run"
LINES: Final = pl.Schema(
    {
        "season": pl.Int64(),
        "role": pl.String(),
        "player_id": pl.Int64(),
        "team_id": pl.Int64(),  # his last of the season
        "pa": pl.Int64(),
        "home_runs": pl.Int64(),
        "own_pa": pl.Int64(),  # without those that he took only because he was pitching
    }
)
# Fewer are a pitcher's turns as a pinch hitter, or an outfielder's innings in a rout.
_SECOND_ROLE_PA: Final = 200


def regular_plays(history: History, season: int, *of_the_game: str) -> pl.LazyFrame:
    games = history.games([season]).filter(game_type="regular").select("game_id", *of_the_game)
    return history.plate_appearances([season]).join(games, on="game_id", maintain_order="left")


def season_lines(history: History, season: int) -> pl.DataFrame:
    plays = regular_plays(history, season, "away_team_id", "home_team_id")
    at_home, by_pitcher = pl.col("side") == "home", pl.col("pitcher_batting").fill_null(False)
    plays = plays.select(
        *ID_OF_ROLE.values(),
        home_runs=HOMERED,
        hitter_team=pl.when(at_home).then("home_team_id").otherwise("away_team_id"),
        pitcher_team=pl.when(at_home).then("away_team_id").otherwise("home_team_id"),
        by_pitcher=by_pitcher,
    )
    read = plays.collect()
    both = (
        read.group_by(player_id=column).agg(
            pl.col("home_runs").sum(),
            team_id=pl.col(f"{role}_team").last(),
            pa=pl.len(),
            own_pa=(~pl.col("by_pitcher")).sum() if role == "hitter" else pl.len(),
            season=pl.lit(season),
            role=pl.lit(role),
        )
        for role, column in ID_OF_ROLE.items()
    )
    return pl.concat(each.select(LINES.names()).cast(LINES) for each in both)


def fullest(sources: Sequence[pl.DataFrame]) -> pl.DataFrame:
    """Of two lines for one season, the longer, since a history may hold only part of one."""
    abbreviations = {each.team_id: each.abbreviation for each in TEAMS}
    return (
        pl.concat(sources)
        .drop_nulls("player_id")
        .sort("pa", descending=True, maintain_order=True)
        .unique(["season", "role", "player_id"], keep="first")
        .with_columns(team=pl.col("team_id").replace_strict(abbreviations, default=None))
        .sort("season", "role", "player_id")
    )


def people(lines: pl.DataFrame, *sources: pl.DataFrame) -> pl.DataFrame:
    """Everyone with a line. Each fact about him is from the first source that has it."""
    facts = (
        pl.concat(
            each.select(
                pl.col("player_id").cast(pl.Int64),
                pl.col("name", "bats", "throws", "birth_date").cast(pl.String),
            )
            for each in sources
        )
        .group_by("player_id")
        .agg(pl.all().drop_nulls().first())
    )
    hitting, pitching = pl.col("hitter_pa"), pl.col("pitcher_pa")
    careers = lines.group_by("player_id").agg(
        *(
            pl.col("own_pa").filter(role=role).sum().alias(f"{role}_pa")
            for role in ("hitter", "pitcher")
        ),
        first_season=pl.col("season").min(),
        last_season=pl.col("season").max(),
        team=pl.col("team").sort_by("season", "pa").last(),
    )
    return (
        careers.join(facts, on="player_id", how="left")
        .with_columns(
            pl.col("name").fill_null(pl.format("Player {}", "player_id")),
            hitter=(hitting >= pitching) | (hitting >= _SECOND_ROLE_PA),
            pitcher=(pitching > hitting) | (pitching >= _SECOND_ROLE_PA),
        )
        .sort("last_season", hitting + pitching, "player_id", descending=True)
    )
