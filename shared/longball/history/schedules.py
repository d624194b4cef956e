"""What MLB's schedule adds: which games a date has, and their parks, lineups and weather."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import date, datetime

import polars as pl

from longball.history import schema
from longball.history.game_tables import GameTables
from longball.history.tables import Draft
from longball.vocabulary import SIDES, DayNight, GameType, Roof, WindDirection


@dataclass(frozen=True, slots=True)
class ScheduledGame:
    """`date` is the official one. The lineups are the starting ones, or empty if unknown."""

    game_id: str
    date: date
    starts_at: datetime | None = None
    game_number: int | None = None
    game_type: GameType | None = None
    day_night: DayNight | None = None
    venue_id: int | None = None
    temperature_f: float | None = None
    wind_mph: float | None = None
    wind_direction: WindDirection | None = None
    roof: Roof | None = None
    away_batter_ids: Sequence[int] = ()
    home_batter_ids: Sequence[int] = ()


Schedule = Mapping[date, Sequence[ScheduledGame]]


def save(draft: Draft, schedule: Schedule) -> None:
    """Replace what is listed for these dates."""
    rows = [
        (day, game.game_id if game else None)
        for day, games in schedule.items()
        for game in games or (None,)
    ]
    new = pl.DataFrame(rows, schema.LISTED, orient="row")
    for season in {day.year for day in schedule}:
        name = f"{season}.schedule.listed"
        kept = draft.read(name, schema.LISTED).join(new, "date", "anti")
        listed = pl.concat([kept, new.filter(pl.col("date").dt.year() == season)])
        draft.write(name, listed.unique().sort("date", "game_id"))
    _facts(schedule).save(draft, "schedule")


def _facts(schedule: Schedule) -> GameTables:
    last_listing = {game.game_id: (day, game) for day in sorted(schedule) for game in schedule[day]}
    games, lineups = [], []
    for day, game in last_listing.values():
        season = {"season": game.date.year}
        assumed = None if game.venue_id is None else False
        games.append(asdict(game) | season | {"finished_on": day, "venue_assumed": assumed})
        lineups += [
            {"game_id": game.game_id, "side": side, "slot": slot, "batter_id": batter_id} | season
            for side, order in zip(SIDES, (game.away_batter_ids, game.home_batter_ids), strict=True)
            for slot, batter_id in enumerate(order, 1)
        ]
    return GameTables.of(pl.DataFrame(games, schema.GAMES), pl.DataFrame(lineups, schema.LINEUPS))
