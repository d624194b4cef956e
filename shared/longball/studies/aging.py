"""What the two studies of aging curves share: picking careers, and vouching for a simulation."""

from collections.abc import Sequence
from typing import Final

import polars as pl

from longball.errors import LongballError
from longball.stats.arrays import Floats
from longball.studies.careers import distinct_name
from longball.studies.models.convergence import TRUSTED_R_HAT, effective_draws, r_hat
from longball.studies.players import Player

FEWEST_SEASONS: Final = 4  # a parabola passes through any three
FEWEST_HOME_RUNS: Final = 10


def enough_to_fit() -> pl.Expr:
    return (pl.len().over("id") >= FEWEST_SEASONS) & (
        pl.col("home_runs").sum().over("id") >= FEWEST_HOME_RUNS
    )


def chosen_careers(
    lines: pl.DataFrame, players: Sequence[Player], default_lahman_id: str, seasons_are: str
) -> list[pl.DataFrame]:
    """Each player's lines; with no players, the default's, or else the leader's in these lines."""
    lines = lines.drop_nulls("age").filter(enough_to_fit())
    needs = f"{FEWEST_SEASONS} seasons {seasons_are}, {FEWEST_HOME_RUNS} home runs and a birth date"
    for player in players:
        if player.id not in lines["id"]:
            raise LongballError(f"An aging curve needs {needs}, and {player.name} falls short.")
    if players:
        chosen = lines.filter(pl.col("id").is_in([player.id for player in players]))
        named = chosen.with_columns(name=distinct_name("id"))
        return [named.filter(id=player.id) for player in players]
    if lines.is_empty():
        raise LongballError(f"An aging curve needs {needs}. Choose more seasons.")
    usual = lines.filter(lahman_id=default_lahman_id)
    leader = lines.sort(pl.col("home_runs").sum().over("id"), "id")["id"][-1]
    return [usual if usual.height else lines.filter(id=leader)]


def convergence(draws: Floats) -> dict[str, float]:
    """The worst figures among the quantities on the last axis."""
    return {
        "draws": draws.shape[0] * draws.shape[1],
        "effective_draws": round(effective_draws(draws).min()),
        "r_hat": float(r_hat(draws).max()),
    }


def convergence_notes(hitters: pl.DataFrame) -> list[str]:
    return [
        f"The chains for {name} disagree (R-hat {value:.2f}), so his figures are rough."
        for name, value in hitters.select("name", "r_hat").unique(maintain_order=True).rows()
        if value > TRUSTED_R_HAT
    ]
