"""Who the players are: names, hands and ids, each from the best source that has it."""

from typing import Final

import polars as pl

from longball.history import schema
from longball.history.game_tables import GameTables
from longball.history.tables import Draft, Tables

REGISTER: Final = "register"
_MENTIONS: Final = "mentions"
# A switch hitter bats from his rarer side at least this often; others only as a stunt.
_SWITCH_SHARE: Final = 0.05


def save_mentions(draft: Draft, people: pl.DataFrame) -> None:
    """Remember names, hands and birth dates that came with something else, by MLB's id."""
    # A name that lost its accents to a wrong encoding is worse than none.
    intact = pl.when(~pl.col("name").str.contains("\ufffd")).then("name")
    new = schema.conform(people, schema.PLAYERS).with_columns(intact)
    both = pl.concat([draft.read(_MENTIONS, schema.PLAYERS), new])
    draft.write(_MENTIONS, both.group_by("player_id").agg(pl.all().max()).sort("player_id"))


def given_name_first(name: pl.Expr) -> pl.Expr:
    """Savant writes `Witt Jr., Bobby`."""
    return name.str.replace(r"^(.+),\s*(.+)$", "${2} ${1}")


def named_in(at_bats: pl.DataFrame) -> pl.DataFrame:
    """The players behind a Statcast file's `player_name`, if it is clear whose the column is."""
    named = at_bats.drop_nulls("player_name").with_columns(
        name=given_name_first(pl.col("player_name"))
    )
    pairs = [named.select("name", player_id=role).unique() for role in ("batter_id", "pitcher_id")]
    # In the right column, each name has one id and each id one name.
    doubts = [(len(each), each["player_id"].is_duplicated().sum()) for each in pairs]
    likelier = pairs[doubts[1] < doubts[0]]
    return likelier.filter(pl.col("player_id").is_unique() & (doubts[0] != doubts[1]))


def registered_ids(tables: Tables, roster: pl.DataFrame) -> pl.DataFrame:
    """MLB's `player_id` for each `stand_in` on a Retrosheet roster that the register knows."""
    register = tables.read(REGISTER, schema.PLAYERS).select("retrosheet_id", "player_id")
    ours = roster.select("retrosheet_id", stand_in="player_id")
    return (
        ours.join(register, "retrosheet_id").drop_nulls().drop("retrosheet_id").unique("stand_in")
    )


def season_players(season: GameTables, roster: pl.DataFrame) -> pl.DataFrame:
    """Everyone who played. Where no roster gives hands, they are those he was seen to use."""
    appearances, lefty = season.plate_appearances, pl.col("lefty")
    bats = (
        pl.when(lefty.is_between(_SWITCH_SHARE, 1 - _SWITCH_SHARE))
        .then(pl.lit("S"))
        .otherwise(pl.when(lefty > 0.5).then(pl.lit("L")).when(lefty < 0.5).then(pl.lit("R")))
    )
    batters = appearances.group_by(player_id="batter_id").agg(lefty=(pl.col("bats") == "L").mean())
    pitchers = appearances.group_by(player_id="pitcher_id").agg(
        pl.col("throws").drop_nulls().mode().max()
    )
    starters = season.lineups["batter_id"], *season.games.select("^.*_starter_id$")
    seen = pl.concat([batters["player_id"], pitchers["player_id"], *starters])
    roster = roster.filter(pl.col("player_id").is_in(seen.implode()))
    return first_known([roster, batters.with_columns(bats=bats), pitchers])


def rebuild_players(draft: Draft) -> None:
    seasons = [f"{season}.players" for season in reversed(draft.seasons("players"))]
    seen = draft.scan(seasons, schema.PLAYERS).collect()
    mentions = draft.read(_MENTIONS, schema.PLAYERS)
    register, player = draft.read(REGISTER, schema.PLAYERS), pl.col("player_id")
    # The register also lists hundreds of thousands who never reached the majors.
    wanted = pl.concat([seen["player_id"], mentions["player_id"]]).implode()
    major_leaguer = player.is_not_null() & pl.col("retrosheet_id").is_not_null()
    numbered = register.filter(player.is_in(wanted) | major_leaguer)
    unnumbered = seen.select(player, "retrosheet_id").join(
        register.filter(player.is_null()).drop("player_id"), "retrosheet_id"
    )
    draft.write("players", first_known([mentions, numbered, unnumbered, seen]))


def first_known(sources: list[pl.DataFrame]) -> pl.DataFrame:
    everything = pl.concat(schema.conform(source, schema.PLAYERS) for source in sources)
    return everything.group_by("player_id").agg(pl.all().drop_nulls().first()).sort("player_id")
