"""A ball's spray angle: from where Savant marked it, or else from a column that bears checking.

People add a `spray_angle` by many formulas. pybaseball's is three quarters of the true angle,
and some flip it for left-handed hitters.
"""

from typing import Final

import polars as pl

from longball.errors import LongballError
from longball.history.sheets import Sheet

# Savant marks where the ball was fielded on a picture with home plate at (125, 200).
_MARKED: Final = pl.arctan2(pl.col("hc_x") - 125, 200 - pl.col("hc_y")).degrees()
_STATED: Final = pl.col("spray_angle_deg")
_SAME_DEG: Final = 2.0  # formulas put home plate in slightly different places
# In 2024, 19% of such balls went beyond 36 degrees, 0.8% beyond 48 and 0.1% beyond 55.
_LIFTED: Final = pl.col("launch_angle_deg").is_between(0, 40)
_ENOUGH_BALLS: Final = 60


def with_spray(sheet: Sheet, balls: pl.DataFrame) -> pl.DataFrame:
    """Settle `spray_angle_deg`. `spray_is_marked` says that it comes from `hc_x` and `hc_y`."""
    if _is_mostly_foul(balls, _MARKED):
        raise LongballError(
            f"{sheet.label}: hc_x and hc_y put many fair balls in foul ground. They must be as "
            "Savant gives them, with home plate near (125, 200)."
        )
    if doubt := _doubt(balls):
        sheet.note(f"spray_angle is left out, as {doubt}. Spray comes from hc_x and hc_y.")
    stated = pl.lit(None) if doubt else _STATED
    return balls.with_columns(
        spray_angle_deg=pl.coalesce(_MARKED, stated), spray_is_marked=_MARKED.is_not_null()
    )


def _doubt(balls: pl.DataFrame) -> str | None:
    """Why the file's own angles cannot be the true ones, if they cannot."""
    gaps = balls.select((_STATED - _MARKED).abs()).to_series().drop_nulls()
    if len(gaps):
        return (
            "it contradicts the raw columns" if 4 * (gaps > _SAME_DEG).sum() > len(gaps) else None
        )
    lifted = balls.select(_STATED.filter(_LIFTED).abs()).to_series().drop_nulls()
    if len(lifted) >= _ENOUGH_BALLS and (lifted > 36).sum() < 0.04 * len(lifted):
        return "its angles do not reach the foul lines (pybaseball's are 0.75 of the true ones)"
    if _is_mostly_foul(balls, _STATED):
        return "it puts many fair balls in foul ground (0 must be center field)"
    for bats, pull_side in (("L", 1), ("R", -1)):  # hitters pull their grounders
        grounded = (pl.col("bats") == bats) & (pl.col("launch_angle_deg") < 10)
        pulls = balls.select(_STATED.filter(grounded) * pull_side).to_series().drop_nulls()
        if len(pulls) >= _ENOUGH_BALLS and pulls.sum() < -5 * len(pulls):
            return "its sign follows the hitter's side, or is reversed (left field is negative)"
    return None


def _is_mostly_foul(balls: pl.DataFrame, angle: pl.Expr) -> bool:
    hit = pl.col("outcome").is_in(["home_run", "double", "triple"]) | _LIFTED
    angles = balls.select(angle.filter(hit).abs()).to_series().drop_nulls()
    return (angles > 55).sum() > max(1, 0.1 * len(angles))
