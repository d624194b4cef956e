"""A day in the history, told again as the events that it would have been."""

from collections.abc import Iterator
from datetime import UTC, datetime, time, timedelta
from operator import attrgetter
from typing import Any, Final

import polars as pl

from longball.arguments import DateLike, as_date, expect
from longball.day_board import day_board
from longball.documents.boards import DayBoard
from longball.errors import LongballError
from longball.events.log import FactLog
from longball.events.models import (
    BallsBatted,
    BattedBall,
    Event,
    GameScheduled,
    GameStatusChanged,
    Linescore,
    LineupPosted,
    RoofChanged,
    TeamEntry,
    WeatherObserved,
)
from longball.history.store import History
from longball.pregame.board import game_boards
from longball.pregame.ratings import Ratings
from longball.vocabulary import IN_PLAY, SIDES

# The history has no clock but the start, so the rest follows a usual day's rhythm.
_SCHEDULE_LEAD: Final = timedelta(hours=4)
_LINEUP_LEAD: Final = {"away": timedelta(minutes=170), "home": timedelta(minutes=195)}
_WEATHER_LEAD: Final = timedelta(hours=2)
_GAME_LENGTH: Final = timedelta(minutes=165)
_USUAL_START: Final = time(23, 5, tzinfo=UTC)
_DOUBLEHEADER_GAP: Final = timedelta(minutes=210)

_Row = dict[str, Any]


def day_events(history: History, day: DateLike, with_balls: bool = True) -> list[Event]:
    """In the order they were observed. The probable pitchers are the ones who did start."""
    history, day = expect(history, History, "history").snapshot(), as_date(day)
    on_day = pl.col("date") == day
    games = history.games([day.year]).filter(on_day).collect().to_dicts()
    if not games:
        raise LongballError(
            f"The history has no games on {day}. `longball data status` shows what it has; "
            "`longball data import` and `longball data sync` add more."
        )
    in_order = history.lineups([day.year]).filter(on_day).sort("slot")
    by_side = in_order.group_by("game_id", "side").agg("batter_id").collect()
    lineups = {(game_id, side): tuple(batter_ids) for game_id, side, batter_ids in by_side.rows()}
    starts = {game["game_id"]: _start(game) for game in games}
    opening = min(starts.values()) - _SCHEDULE_LEAD
    events = [
        event
        for game in games
        for event in _pregame(game, lineups, opening, starts[game["game_id"]])
    ]
    last_plays: dict[str, _Row] = {}
    if with_balls:
        names = dict(history.players().select("player_id", "name").iter_rows())
        appearances = history.plate_appearances([day.year]).filter(on_day).collect()
        for (game_id,), plays in appearances.group_by("game_id", maintain_order=True):
            events += _balls(str(game_id), starts[str(game_id)], plays, names)
            last_plays[str(game_id)] = plays.row(-1, named=True)
    for game in games:
        game_id = game["game_id"]
        events.append(_final(game, starts[game_id], last_plays.get(game_id)))
    return sorted(events, key=attrgetter("observed_at"))


def predicted_board(history: History, day: DateLike, ratings: Ratings) -> DayBoard:
    """The board that a replay of the day ends with."""
    logs: dict[str, FactLog] = {}
    for event in day_events(history, day, with_balls=False):
        logs.setdefault(event.game_id, FactLog()).add(event)
    known = (fact_log.facts() for fact_log in logs.values())
    return day_board(as_date(day), game_boards([facts for facts in known if facts], ratings))


def _start(game: _Row) -> datetime:
    later_game = _DOUBLEHEADER_GAP * ((game["game_number"] or 1) - 1)
    start: datetime = game["starts_at"] or datetime.combine(game["date"], _USUAL_START) + later_game
    return start


def _pregame(
    game: _Row, lineups: dict[tuple[str, str], tuple[int, ...]], opening: datetime, start: datetime
) -> Iterator[Event]:
    game_id = game["game_id"]
    away, home = (
        TeamEntry(team_id=game[f"{side}_team_id"], probable_pitcher_id=game[f"{side}_starter_id"])
        for side in SIDES
    )
    yield GameScheduled(
        game_id=game_id,
        observed_at=opening,
        official_date=game["date"],
        starts_at=start,
        away=away,
        home=home,
        **{name: game[name] for name in ("venue_id", "day_night", "game_number", "game_type")},
    )
    for side in SIDES:
        batter_ids = lineups.get((game_id, side), ())
        if len(set(batter_ids)) == 9:
            yield LineupPosted(
                game_id=game_id,
                observed_at=start - _LINEUP_LEAD[side],
                side=side,
                status="confirmed",
                batter_ids=batter_ids,
            )
    if game["forecast_wind_mph"] is not None:
        yield WeatherObserved(
            game_id=game_id,
            observed_at=opening,
            source="forecast",
            wind_mph=game["forecast_wind_mph"],
            wind_from_deg=game["forecast_wind_from_deg"],
        )
    weather = {name: game[name] for name in ("temperature_f", "wind_mph", "wind_direction")}
    if any(value is not None for value in weather.values()):
        yield WeatherObserved(game_id=game_id, observed_at=start - _WEATHER_LEAD, **weather)
    if game["roof"]:
        yield RoofChanged(game_id=game_id, observed_at=start - _WEATHER_LEAD, roof=game["roof"])
    yield GameStatusChanged(game_id=game_id, observed_at=start, status="started")


def _final(game: _Row, start: datetime, last_play: _Row | None) -> Event:
    """The history has the final score, but not every run on the way to it."""
    runs = {name: game[name] for name in ("away_score", "home_score")}
    linescore = None
    if last_play and last_play["inning"] and game["whole"] and None not in runs.values():
        half: Final = "top" if last_play["side"] == "away" else "bottom"
        linescore = Linescore(inning=last_play["inning"], half=half, **runs)
    return GameStatusChanged(
        game_id=game["game_id"],
        observed_at=start + _GAME_LENGTH,
        status="final",
        linescore=linescore,
    )


def _balls(
    game_id: str, start: datetime, plays: pl.DataFrame, names: dict[int, str | None]
) -> Iterator[Event]:
    for place, play in enumerate(plays.iter_rows(named=True), start=1):
        if play["outcome"] in IN_PLAY:
            ball = BattedBall(
                **play,
                batter_name=names.get(play["batter_id"]),
                pitcher_name=names.get(play["pitcher_id"]),
            )
            observed_at = start + _GAME_LENGTH * place / (len(plays) + 1)
            yield BallsBatted(game_id=game_id, observed_at=observed_at, balls=(ball,))
