"""Results from the history, for games that ended while nothing was listening."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Final

import polars as pl
from pydantic import ValidationError

from longball.events.models import GameCompleted
from longball.history.store import History
from longball.vocabulary import SIDES

_OUTRANKED_BY_ANY: Final = datetime(1871, 1, 1, tzinfo=UTC)
_FOR_GRADING: Final = (
    "at_bat_number",
    "side",
    "batter_id",
    "pitcher_id",
    "bats",
    "throws",
    "outcome",
)


def results_in(history: History, game_ids: Sequence[str]) -> Iterator[GameCompleted]:
    """Those of the games that the history holds whole, with what grading needs."""
    history = history.snapshot()
    wanted = pl.col("game_id").is_in(game_ids)
    games = history.games().filter(wanted, "whole").collect()
    seasons = games["season"].unique()
    lineups = history.lineups(seasons).filter(wanted).sort("slot").collect()
    appearances = history.plate_appearances(seasons).filter(wanted).collect()
    for game in games.iter_rows(named=True):
        game_id = game["game_id"]
        starters = {
            side: {
                "team_id": game[f"{side}_team_id"],
                "pitcher_id": game[f"{side}_starter_id"],
                "batter_ids": lineups.filter(game_id=game_id, side=side)["batter_id"].to_list(),
            }
            for side in SIDES
        }
        with suppress(ValidationError):  # without nine known starters a side, it stays pending
            yield GameCompleted.model_validate(
                {
                    "game_id": game_id,
                    "observed_at": _OUTRANKED_BY_ANY,
                    "official_date": game["date"],
                    "venue_id": game["venue_id"],
                    "plate_appearances": appearances.filter(game_id=game_id)
                    .select(_FOR_GRADING)
                    .to_dicts(),
                    **starters,
                }
            )


def is_from_history(result: GameCompleted) -> bool:
    return result.observed_at == _OUTRANKED_BY_ANY
