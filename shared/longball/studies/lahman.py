"""SABR's Lahman database: every batting line since 1871. `bundled/lahman` has its licence."""

from functools import cache
from pathlib import Path
from typing import Final

import polars as pl

BUNDLE_DIR: Final = Path(__file__).parents[1] / "bundled" / "lahman"
_COUNTS: Final = {
    "at_bats": "AB",
    "hits": "H",
    "double": "2B",
    "triple": "3B",
    "home_runs": "HR",
    "walks": "BB",
    "intentional_walk": "IBB",
    "hit_by_pitch": "HBP",
    "sac_bunt": "SH",
    "sac_fly": "SF",
}
_COLUMNS: Final = {
    "Batting": ["playerID", "yearID", "SO", *_COUNTS.values()],
    "People": [
        *("playerID", "retroID", "bbrefID", "nameFirst", "nameLast"),
        *("birthYear", "birthMonth", "birthDay", "height", "weight"),
    ],
}


@cache
def people() -> pl.DataFrame:
    return (
        _table("People")
        .select(
            lahman_id="playerID",
            name=pl.concat_str("nameFirst", "nameLast", separator=" ", ignore_nulls=True),
            retrosheet_id="retroID",
            bbref_id="bbrefID",
            height_in="height",
            weight_lb="weight",
            birth_date=pl.date(
                "birthYear", pl.col("birthMonth").fill_null(1), pl.col("birthDay").fill_null(1)
            ),
        )
        .collect()
    )


@cache
def batting() -> pl.DataFrame:
    """A row per player and season, all teams together. Unrecorded `strikeouts` are null."""
    return (
        _table("Batting")
        .group_by(lahman_id="playerID", season=pl.col("yearID").cast(pl.Int16))
        .agg(
            **{name: pl.col(column).sum() for name, column in _COUNTS.items()},
            strikeouts=pl.when(pl.col("SO").null_count() == 0).then(pl.col("SO").sum()),
        )
        .collect()
    )


@cache
def last_season() -> int:
    return int(_table("Batting").select(pl.col("yearID").max()).collect().item())


def _table(name: str) -> pl.LazyFrame:
    return pl.scan_parquet(BUNDLE_DIR / f"{name}.parquet", glob=False)


def bundle(source: Path) -> None:
    """Copy the columns that we use from a folder with a new edition's tables, as Parquet."""
    for name, columns in _COLUMNS.items():
        table = pl.read_parquet(source / f"{name}.parquet", columns=columns, glob=False)
        table.write_parquet(BUNDLE_DIR / f"{name}.parquet", compression_level=19)
