"""Keep Retrosheet's seasons, without reading again the files that a season last came from."""

import hashlib
from collections.abc import Iterable
from importlib.metadata import version
from typing import Final

import polars as pl

from longball.history import players, schema
from longball.history.retrosheet.files import Files
from longball.history.retrosheet.season import read_season
from longball.history.tables import Draft

_ORIGINS: Final = "retrosheet_origins"
_COLUMNS: Final = pl.Schema({"season": pl.Int16(), "digest": pl.String()})


def save_seasons(draft: Draft, seasons: Iterable[Files]) -> bool:
    """Add the games, in place of any with the same ids. False if there were no files."""
    found = False
    origins = dict(draft.read(_ORIGINS, _COLUMNS).iter_rows())
    held = {s for s in draft.seasons("retrosheet.games") if f"{s}.retrosheet" not in draft.unsound}
    origins = {season: digest for season, digest in origins.items() if season in held}
    for files in seasons:
        found = True
        if (digest := _digest(files)) in origins.values():
            continue
        tables, roster = read_season(files)
        tables.save(draft, "retrosheet")
        for season in tables.games["season"].unique():
            name = f"{season}.retrosheet.players"
            draft.write(name, players.first_known([roster, draft.read(name, schema.PLAYERS)]))
            origins[season] = digest
    draft.write(_ORIGINS, pl.DataFrame(sorted(origins.items()), _COLUMNS, orient="row"))
    return found


def _digest(files: Files) -> str:
    """Another release of Longball may read the same files better."""
    digest = hashlib.sha256(version("longball").encode())
    for content in files.values():
        digest.update(content)
    return digest.hexdigest()
