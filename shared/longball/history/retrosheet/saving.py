"""Keep Retrosheet's seasons, without reading again the files that a season last came from."""

import hashlib
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import PurePath
from typing import Final

import polars as pl

from longball.history import players, schema
from longball.history.game_tables import GameTables
from longball.history.manifest import FORMAT_VERSION
from longball.history.overlay import filled, replaced
from longball.history.retrosheet.files import Files, is_events
from longball.history.retrosheet.season import read_season
from longball.history.sheets import NoUseError
from longball.history.tables import Draft

_ORIGINS: Final = "retrosheet_origins"
_COLUMNS: Final = pl.Schema({"season": pl.Int16(), "digest": pl.String()})
_AT_BAT: Final = ["game_id", "at_bat_number"]


def save_seasons(draft: Draft, seasons: Iterable[Files]) -> list[str]:
    """Add the games, in place of any with the same ids, and return remarks for the user."""
    notes: list[str] = []
    useful, label = False, ""
    held = {s for s in draft.seasons("retrosheet.games") if f"{s}.retrosheet" not in draft.unsound}
    origins = {s: digest for s, digest in draft.read(_ORIGINS, _COLUMNS).iter_rows() if s in held}
    for files in seasons:
        if (digest := _digest(files)) in origins.values():
            useful = True
            continue
        label = next(filter(is_events, files))
        tables, roster = read_season(files, notes.append)
        for season in tables.games["season"].unique():
            old = GameTables.read(draft, f"{season}.retrosheet")
            tables = _completed_from(old, tables)
            notes += [f"Retrosheet's {season} files replaced {it}." for it in _changes(old, tables)]
            name = f"{season}.retrosheet.players"
            draft.write(name, players.first_known([roster, draft.read(name, schema.PLAYERS)]))
            origins[season], useful = digest, True
        tables.save(draft, "retrosheet")
    if not useful:
        raise NoUseError(f"{label} has no regular-season or postseason game.")
    draft.write(_ORIGINS, pl.DataFrame(sorted(origins.items()), _COLUMNS, orient="row"))
    return list(dict.fromkeys(notes))


def _completed_from(old: GameTables, new: GameTables) -> GameTables:
    """A copy that came without rosters, or without its weather or park, blanks none of them."""
    if old.games.is_empty():
        return new
    park = ["venue_id", "venue_assumed", "roof", "starts_at"]
    named = old.games.filter(~pl.col("venue_assumed")).select("game_id", *park)
    named = named.join(new.games.filter("venue_assumed"), "game_id", "semi")
    same_play = [*_AT_BAT, "batter_id", "pitcher_id", "outcome"]
    return GameTables(
        filled(new.games, old.games, ["game_id"]).update(named, on="game_id"),
        new.lineups,
        filled(new.plate_appearances, old.plate_appearances, same_play),
    )


def _changes(old: GameTables, new: GameTables) -> list[str]:
    keys = (["game_id"], ["game_id", "side", "slot"], _AT_BAT)
    found = map(replaced, old, new, keys, ("game", "lineup slot", "plate appearance"))
    return [words for words in found if words]


def _digest(files: Files) -> str:
    """Another release of Longball may read the same files better."""
    digest = hashlib.sha256(f"{version('longball')} {FORMAT_VERSION}".encode())
    for name, content in files.items():
        digest.update(PurePath(name.rpartition(": ")[2]).name.encode())
        digest.update(content)
    return digest.hexdigest()
