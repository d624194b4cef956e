"""The history's tables."""

import polars as pl

from longball.arguments import PathLike, SeasonsLike, as_seasons
from longball.errors import LongballError
from longball.history.store import History
from longball.home import history_dir, home_dir


def load_games(seasons: SeasonsLike | None = None, *, home: PathLike | None = None) -> pl.DataFrame:
    """One row a game, in date order. By default, every season in the history."""
    history = open_history(home)
    return history.games(_held(history, seasons)).collect()


def load_plate_appearances(
    seasons: SeasonsLike | None = None, *, home: PathLike | None = None
) -> pl.DataFrame:
    """One row a plate appearance, in the order they happened. By default, every season."""
    history = open_history(home)
    return history.plate_appearances(_held(history, seasons)).collect()


def open_history(home: PathLike | None) -> History:
    return History(history_dir(home_dir(home))).snapshot()


def _held(history: History, seasons: SeasonsLike | None) -> list[int]:
    """An empty frame would hide a mistyped year, or a home that is not the one that was meant."""
    held = history.seasons()
    wanted = held if seasons is None else as_seasons(seasons)
    missing = [season for season in wanted if season not in held]
    if missing or not held:
        games = f"no games from {missing[0]}" if missing else "no games"
        raise LongballError(
            f"The history in {history.root} has {games}. "
            "Add them with `longball data import` or `longball data sync`."
        )
    return wanted
