"""Games that reach the history as `game.completed` events."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date
from typing import TYPE_CHECKING, Any, Final

import polars as pl

from longball.history import players, schema
from longball.history.game_tables import GameTables
from longball.history.statcast_games import pitcher_batting
from longball.history.tables import Draft
from longball.history.winds import ForecastWind
from longball.vocabulary import SIDES

if TYPE_CHECKING:
    from longball.events.models import GameCompleted

_OBSERVED: Final = pl.Schema({"game_id": pl.String(), "observed_at": pl.Datetime("us", "UTC")})


def save(draft: Draft, events: Sequence["GameCompleted"], winds: Sequence[ForecastWind]) -> None:
    """Add the games. An event never replaces one that was observed later, in any season."""
    names = [f"{season}.completed.observed" for season in draft.seasons("completed.observed")]
    observed = dict(draft.scan(names, _OBSERVED).collect().sort("observed_at").iter_rows())
    newest = {
        event.game_id: event
        for event in sorted(events, key=lambda event: (event.observed_at, event.model_dump_json()))
        if event.observed_at >= observed.get(event.game_id, event.observed_at)
    }
    remove(draft, newest.keys() & observed.keys())
    for season in {event.official_date.year for event in newest.values()}:
        added = [event for event in newest.values() if event.official_date.year == season]
        times = pl.DataFrame([(e.game_id, e.observed_at) for e in added], _OBSERVED, orient="row")
        name = f"{season}.completed.observed"
        draft.write(name, pl.concat([draft.read(name, _OBSERVED), times]).sort("game_id"))
        _tables(added, winds, season).save(draft, "completed")
    people = pl.DataFrame([row for event in events for row in _people(event)], schema.PLAYERS)
    players.save_mentions(draft, people)


def remove(draft: Draft, game_ids: Collection[str]) -> None:
    """Forget what events said about these games. What other sources say of them stays."""
    ids = pl.Series(list(game_ids), dtype=pl.String)
    for season in draft.seasons("completed.observed") if game_ids else ():
        prefix = f"{season}.completed"
        observed = draft.read(f"{prefix}.observed", _OBSERVED)
        if len(kept := observed.filter(~pl.col("game_id").is_in(ids.implode()))) < len(observed):
            draft.write(f"{prefix}.observed", kept)
            GameTables.read(draft, prefix).without(ids).write(draft, prefix)


def save_awaited(draft: Draft, awaited: Mapping[str, date]) -> None:
    games = pl.DataFrame(
        sorted((day, id_) for id_, day in awaited.items()), schema.LISTED, orient="row"
    )
    for season in {*draft.seasons("completed.awaited"), *(day.year for day in awaited.values())}:
        draft.write(f"{season}.completed.awaited", games.filter(pl.col("date").dt.year() == season))


def _tables(
    events: list["GameCompleted"], winds: Sequence[ForecastWind], season: int
) -> GameTables:
    wind_of = {wind.game_id: wind for wind in winds}
    games, lineups, appearances = [], [], []
    for event in events:
        key = {"game_id": event.game_id, "season": season, "date": event.official_date}
        game = dict(event) | key | {"venue_assumed": False, "whole": True}
        if wind := wind_of.get(event.game_id):
            game |= {"forecast_wind_mph": wind.mph, "forecast_wind_from_deg": wind.from_deg}
        for side, starters in zip(SIDES, (event.away, event.home), strict=True):
            game[f"{side}_team_id"], game[f"{side}_score"] = starters.team_id, starters.score
            game[f"{side}_starter_id"] = starters.pitcher_id
            order = zip(starters.batter_ids, starters.positions or [None] * 9, strict=True)
            lineups += [
                key | {"side": side, "slot": slot, "batter_id": batter_id, "position": position}
                for slot, (batter_id, position) in enumerate(order, 1)
            ]
        games.append(game)
        by_number = {turn.at_bat_number: turn for turn in event.plate_appearances}
        appearances += [dict(by_number[number]) | key for number in sorted(by_number)]
    return GameTables.of(
        pl.DataFrame(games, schema.GAMES),
        pl.DataFrame(lineups, schema.LINEUPS),
        pl.DataFrame(appearances, schema.PLATE_APPEARANCES).with_columns(
            pitcher_batting=pitcher_batting(season)
        ),
    )


def _people(event: "GameCompleted") -> list[dict[str, Any]]:
    named = {turn.batter_id: turn.batter_name for turn in event.plate_appearances}
    named |= {turn.pitcher_id: turn.pitcher_name for turn in event.plate_appearances}
    mentions = [{"player_id": player_id, "name": name} for player_id, name in named.items() if name]
    return [*map(dict, event.players), *mentions]
