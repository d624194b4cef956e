"""Games with their lineups and plate appearances: what one source knows, or all of them."""

from collections.abc import Callable
from typing import Final, NamedTuple

import polars as pl

from longball.history import schema
from longball.history.tables import Draft, Tables

_SCHEMAS: Final = (schema.GAMES, schema.LINEUPS, schema.PLATE_APPEARANCES)
_NOTHING: Final = pl.DataFrame({"game_id": []})


class GameTables(NamedTuple):
    games: pl.DataFrame
    lineups: pl.DataFrame
    plate_appearances: pl.DataFrame

    @classmethod
    def of(
        cls,
        games: pl.DataFrame,
        lineups: pl.DataFrame = _NOTHING,
        plate_appearances: pl.DataFrame = _NOTHING,
    ) -> "GameTables":
        """From tables that may have more or fewer columns than the schemas."""
        return cls(*map(schema.conform, (games, lineups, plate_appearances), _SCHEMAS))

    @classmethod
    def read(cls, tables: Tables, prefix: str) -> "GameTables":
        return cls(*map(tables.read, (f"{prefix}.{kind}" for kind in cls._fields), _SCHEMAS))

    def write(self, draft: Draft, prefix: str) -> None:
        """Store the rows in one fixed order, so that equal content makes equal files."""
        games = self.games.sort("date", "game_number", "game_id")
        places = games.select("game_id").with_row_index("place")

        def in_order(table: pl.DataFrame, *within_game: str) -> pl.DataFrame:
            placed = table.select("game_id", *within_game).with_row_index().join(places, "game_id")
            order = placed.sort("place", *within_game)["index"]
            return table if len(order) == len(table) and order.is_sorted() else table[order]

        draft.write(f"{prefix}.games", games)
        draft.write(f"{prefix}.lineups", in_order(self.lineups, "side", "slot"))
        draft.write(
            f"{prefix}.plate_appearances", in_order(self.plate_appearances, "at_bat_number")
        )

    def each(self, change: Callable[[pl.DataFrame], pl.DataFrame]) -> "GameTables":
        return GameTables(*map(change, self))

    def without(self, game_ids: pl.Series) -> "GameTables":
        return self.each(lambda table: table.filter(~pl.col("game_id").is_in(game_ids.implode())))

    def save(self, draft: Draft, source: str) -> None:
        """Add these games to a source's tables, in place of any with the same ids."""
        others = ~pl.col("game_id").is_in(self.games["game_id"].implode())
        for season in self.games["season"].unique():
            prefix = f"{season}.{source}"
            merged = (
                pl.concat([old.filter(others), new.filter(season=season)])
                for old, new in zip(GameTables.read(draft, prefix), self, strict=True)
            )
            GameTables(*merged).write(draft, prefix)
