"""Figures of contact over any group of scored plays. A play with no score counts as it fell."""

from typing import Final

import polars as pl

from longball.questions.almanac.almanac import HOW_TO_IMPORT, Almanac
from longball.questions.almanac.lines import HOMERED

_IN_WOBA: Final = pl.col("woba").is_not_null()
_FIRST_TRACKED_SEASON: Final = 2015

WHOLE_SHARE: Final = 0.99
"""Of a season's plate appearances. Statcast misses the odd game, as at a neutral site."""
DESERVED: Final = pl.when(_IN_WOBA).then(pl.coalesce("xwoba", "woba"))
"""A plate appearance's xwOBA. It is null for those that wOBA leaves out."""


def _expected(chance: str) -> pl.Expr:
    total = pl.coalesce(chance, HOMERED.cast(pl.Float64)).sum()
    return pl.when(pl.col(chance).count() > 0).then(total.round(1))


FIGURES: Final = {
    "pa": pl.len(),
    "home_runs": HOMERED.sum(),
    "balls": pl.col("xwoba").count(),
    "barrels": pl.col("barrel").sum(),
    "woba": pl.col("woba").mean().round(4),
    "xwoba": DESERVED.mean().round(4),
    "xwoba_on_contact": pl.col("xwoba").filter(_IN_WOBA).mean().round(4),
    "expected_from_speed_and_angle": _expected("p_by_speed_and_angle"),
    "expected_with_direction_and_park": _expected("p_home_run"),
}


def coverage_notes(almanac: Almanac, season: int, adds: str) -> list[str]:
    """What an import `adds` if the season has no tracked ball, or how much of it is missing."""
    held = almanac.plays(season).height
    whole = almanac.lines().filter(season=season, role="hitter")["pa"].sum()
    if season < _FIRST_TRACKED_SEASON:
        return [f"Batted balls were not tracked in {season}, so it has no xwOBA."]
    if not held:
        return [f"Statcast's {season} would add {adds}. Get it with {HOW_TO_IMPORT}."]
    if held < WHOLE_SHARE * float(whole):
        return [
            f"The figures of contact cover only {held:,} of the league's {whole:,} plate "
            f"appearances in {season}. Get the rest with {HOW_TO_IMPORT}."
        ]
    return []
