"""Work out a season's tables from all that its sources say, in whatever order they came."""

from typing import Final

import polars as pl

from longball.history import calendar, linking, players, schema, winds
from longball.history.game_tables import GameTables
from longball.history.statcast_games import infer_games, team_at_bat
from longball.history.statcast_store import STORED
from longball.history.tables import Draft
from longball.parks import PARKS

# What MLB measures or sees better than Retrosheet does. All else stays as first stated.
_MEASURED: Final = (
    *("bats", "throws", "trajectory", "balls", "strikes", "launch_speed_mph", "launch_angle_deg"),
    *("spray_angle_deg", "distance_ft", "plate_x_ft", "plate_z_ft", "infield_alignment"),
    *("outfield_alignment", "statcast_xwoba"),
)
_FIXED_ROOFS: Final = {
    park.venue_id: "closed" if park.roof_type == "dome" else "open"
    for park in PARKS
    if park.roof_type != "retractable"
}


def rebuild_season(draft: Draft, season: int) -> None:
    at_bats = draft.read(f"{season}.statcast.at_bats", STORED)
    statcast = infer_games(at_bats, season)
    retrosheet, completed, scheduled = (
        GameTables.read(draft, f"{season}.{source}")
        for source in ("retrosheet", "completed", "schedule")
    )
    mlb = _combined([completed, statcast], [completed, statcast])

    roster = draft.read(f"{season}.retrosheet.players", schema.PLAYERS)
    ids = players.registered_ids(draft, roster)
    retrosheet = linking.with_player_ids(retrosheet, ids)
    if not (mlb.games.is_empty() or retrosheet.games.is_empty()):
        retrosheet = linking.with_game_ids(retrosheet, mlb)
        learned = linking.learn_player_ids(retrosheet, mlb)
        retrosheet, ids = linking.with_player_ids(retrosheet, learned), pl.concat([ids, learned])

    played = pl.concat([retrosheet.games["game_id"], mlb.games["game_id"]]).implode()
    scheduled = scheduled.each(lambda table: table.filter(pl.col("game_id").is_in(played)))
    # A schedule read before a postponement has the wrong date, so only played games give one.
    scheduled = GameTables.of(scheduled.games.drop("date"), scheduled.lineups)
    merged = _combined([retrosheet, mlb], [completed, scheduled, retrosheet, statcast])
    lineups = _first_lineups([retrosheet, completed, scheduled, statcast])
    merged = _consistent(merged._replace(lineups=lineups))
    forecast = draft.read(f"{season}.forecast.winds", winds.STORED)
    merged = merged._replace(games=winds.with_winds(merged.games, forecast))
    merged.write(draft, str(season))

    roster = roster.with_columns(pl.col("player_id").replace(ids["stand_in"], ids["player_id"]))
    draft.write(f"{season}.players", players.season_players(merged, roster))
    evidence = calendar.Evidence(
        listed=draft.read(f"{season}.schedule.listed", schema.LISTED),
        slates=set(at_bats.filter("slate")["date"].unique()),
        completed=completed.games["date"],
        awaited=draft.read(f"{season}.completed.awaited", schema.LISTED),
    )
    dates, missing = calendar.judge_dates(season, merged.games, evidence)
    draft.write(f"{season}.dates", dates)
    draft.write(f"{season}.missing", missing)


def _combined(plays_from: list[GameTables], facts_from: list[GameTables]) -> GameTables:
    """Each fact about a game comes from the first source in the list that knows it."""
    games = (
        pl.concat(source.games for source in facts_from)
        .group_by("game_id")
        .agg(
            pl.exclude("finished_on", "whole").drop_nulls().first(),
            pl.col("finished_on", "whole").max(),
        )
    )
    record, other = (source.plate_appearances for source in plays_from)
    return GameTables.of(games, plate_appearances=_overlaid(record, other))


def _overlaid(record: pl.DataFrame, other: pl.DataFrame) -> pl.DataFrame:
    """`record`'s plate appearances with `other`'s measurements, and `other`'s other games."""
    shared = pl.col("game_id").is_in(record["game_id"].unique().implode())
    number, key = pl.col("at_bat_number"), ["game_id", "batter_id"]
    if (measured := other.filter(shared)).is_empty():
        return pl.concat([record, other])
    # Sources can count at-bats a little differently, but a batter's turns are nine apart.
    joined = record.sort("game_id", number).join_asof(
        measured.select(*key, number, *_MEASURED).sort(number),
        on="at_bat_number",
        by=key,
        strategy="nearest",
        tolerance=4,
        coalesce=False,
        check_sortedness=False,
    )
    place = pl.int_range(pl.len(), dtype=pl.Int16)
    shift = (pl.col("at_bat_number_right") - number).forward_fill().fill_null(0)
    joined = joined.with_columns(
        *(pl.coalesce(f"{name}_right", name).alias(name) for name in _MEASURED),
        at_bat_number=((number + shift - place).cum_max() + place).over("game_id"),
    )
    return pl.concat([joined.select(record.columns), other.filter(~shared)])


def _first_lineups(sources: list[GameTables]) -> pl.DataFrame:
    ranked = pl.concat(
        source.lineups.with_columns(rank=rank) for rank, source in enumerate(sources)
    )
    return ranked.filter(pl.col("rank") == pl.col("rank").min().over("game_id", "side"))


def _consistent(tables: GameTables) -> GameTables:
    """Make every row agree with its game about the date and the teams."""
    usual_roof = pl.col("venue_id").replace_strict(_FIXED_ROOFS, default=None)
    games = tables.games.with_columns(
        roof=pl.coalesce("roof", usual_roof.cast(schema.GAMES["roof"])),
        finished_on=pl.max_horizontal("date", "finished_on"),
    )
    context = games.select("game_id", "date", "away_team_id", "home_team_id")
    lineups, appearances = (table.drop("date").join(context, "game_id") for table in tables[1:])
    return GameTables.of(games, lineups.with_columns(team_id=team_at_bat()), appearances)
