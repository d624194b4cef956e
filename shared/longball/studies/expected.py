"""Home runs beyond what launch angle and speed predict, and whether hitters keep that up."""

import math
from typing import Any, Final

import numpy as np
import polars as pl

from longball.errors import LongballError
from longball.gam import Design
from longball.history.store import History
from longball.studies import contact
from longball.studies.careers import with_names
from longball.studies.charts import expected as charts
from longball.studies.plays import default_seasons, missing_notes, partial_notes, spell_seasons
from longball.studies.result import Request, StudyResult

REGULAR_BALLS: Final = 300
SPLITS: Final = 10

_FEWEST_EXPECTED: Final = 1  # below it, one home run makes a Z of any size


def fit_season(balls: pl.DataFrame, seed: int) -> tuple[pl.DataFrame, pl.DataFrame]:
    """One season's balls with their `probability`, and the model's record on random halves.

    Each split fits one half and predicts the other's home runs. `covered` uses an interval
    that allows for the fitted half's luck; `covered_by_chance_alone` one that does not.
    """
    season = balls["season"][0]
    homered, design = balls["homered"].to_numpy(), Design(balls, contact.BALL_MODEL)
    whole = design.fit(homered)
    rng = np.random.default_rng([seed, season])
    splits = []
    for split in range(1, SPLITS + 1):
        fitting = rng.permutation(balls.height) % 2 == 0
        chance = design.fitted(design.fit(homered & fitting, fitting, start=whole))
        scored = pl.DataFrame({"homered": homered, "probability": chance})
        fitted_variance = scored.filter(fitting).select(contact.chance_variance()).item()
        totals, narrow = map(contact.predicted_totals, (fitted_variance, math.inf))
        splits.append(
            scored.filter(~fitting).select(
                season=season,
                split=split,
                **totals,
                covered=totals["home_runs"].is_between(totals["low"], totals["high"]),
                covered_by_chance_alone=totals["home_runs"].is_between(
                    narrow["low"], narrow["high"]
                ),
            )
        )
    return balls.with_columns(probability=design.fitted(whole)), pl.concat(splits)


def hitter_seasons(balls: pl.DataFrame) -> pl.DataFrame:
    """Each hitter's seasons, with Z = (home runs - expected) / sqrt(expected), highest first."""
    homered, chance = pl.col("homered"), pl.col("probability")
    z = (homered.sum() - chance.sum()) / chance.sum().sqrt()
    return (
        balls.drop_nulls("batter_id")
        .group_by("season", "batter_id")
        .agg(
            balls=pl.len(),
            home_runs=homered.sum(),
            expected=chance.sum(),
            z=pl.when(chance.sum() >= _FEWEST_EXPECTED).then(z),
            cheap_home_runs=(homered & (chance < 0.5)).sum(),
            near_misses=(~homered & (chance >= 0.5)).sum(),
        )
        .sort("z", "batter_id", "season", descending=True, nulls_last=True)
    )


def consecutive_z(regulars: pl.DataFrame) -> pl.DataFrame:
    """Each hitter's `z` beside his `next_z`, a season later."""
    following = regulars.select("batter_id", season=pl.col("season") - 1, next_z="z")
    return regulars.join(following, on=["batter_id", "season"], maintain_order="left")


def run(history: History, request: Request) -> StudyResult:
    held = contact.tracked_by_season(history)
    seasons = (
        [s for s in held if s in request.seasons] if request.seasons else default_seasons(held)[-5:]
    )
    by_season = contact.tracked_balls(history, seasons).partition_by("season")
    usable = [rows for rows in by_season if rows["homered"].sum() >= contact.FEWEST_HOME_RUNS]
    seasons = [rows["season"][0] for rows in usable]
    notes = missing_notes(contact.ENOUGH, request.seasons, seasons) + partial_notes(
        history, seasons
    )
    fits = [fit_season(rows, request.seed) for rows in usable]
    balls, splits = (pl.concat(frames) for frames in zip(*fits, strict=True))
    hitters = with_names(hitter_seasons(balls), history, "batter")
    regulars = hitters.filter(pl.col("balls") >= REGULAR_BALLS).drop_nulls("z")
    pairs = consecutive_z(regulars)
    span = spell_seasons(seasons)
    summary: dict[str, Any] = {
        "seasons": span,
        "balls": balls.height,
        "home_runs": balls["homered"].sum(),
        "expected": balls["probability"].sum(),
        "z_over_2": (hitters["z"] > 2).sum(),
        "z_under_minus_2": (hitters["z"] < -2).sum(),
        "z_persistence": pairs.select(pl.corr("z", "next_z")).item() if pairs.height > 2 else None,
        "splits": splits.height,
        "coverage": splits["covered"].mean(),
        "coverage_by_chance_alone": splits["covered_by_chance_alone"].mean(),
        "seed": request.seed,
    }
    chosen = _chosen(hitters, request, span)
    repeaters = (
        hitters.filter(pl.col("z") > 2)
        .group_by("batter", "batter_id", maintain_order=True)
        .agg(seasons_over_2=pl.len(), mean_z=pl.col("z").mean())
        .filter(pl.col("seasons_over_2") > 1)
    )
    tables = {
        "hitters": hitters,
        "chosen_hitters": hitters.filter(pl.col("batter_id").is_in(chosen)).sort(
            "batter", "season"
        ),
        "repeat_overachievers": repeaters,
        "splits": splits,
    }
    figures = []
    if regulars.height:
        latest = regulars.filter(pl.col("season") == pl.col("season").max())
        figures.append(
            charts.z_scores(
                f"Who beat his contact, {latest['season'][0]}, on {REGULAR_BALLS}+ balls",
                latest,
            )
        )
    if pairs.height > 2:
        figures.append(
            charts.persistence(f"Beating one's contact, from one season to the next, {span}", pairs)
        )
    else:
        notes.append("Persistence needs two consecutive seasons with player ids.")
    if chosen:
        sprays = [with_names(balls.filter(batter_id=each), history, "batter") for each in chosen]
        figures.append(
            charts.spray(
                f"Home runs and near misses, {spell_seasons(sorted(hitters['season'].unique()))}",
                sprays,
            )
        )
    figures.append(
        charts.split_halves("Predicting one random half of a season from the other", splits)
    )
    return StudyResult(
        summary, {name: table for name, table in tables.items() if table.height}, figures, notes
    )


def _chosen(hitters: pl.DataFrame, request: Request, span: str) -> list[int]:
    """The players asked for, or else the one with the highest Z and the one with most power."""
    for player in request.players:
        if hitters.filter(pl.col("batter_id").eq_missing(player.player_id)).is_empty():
            raise LongballError(f"The history has no tracked ball by {player.name} in {span}.")
    if request.players or hitters.is_empty():
        return [player.player_id for player in request.players if player.player_id]
    totals = hitters.group_by("batter_id", maintain_order=True).agg(pl.col("z", "expected").sum())
    return list(dict.fromkeys(totals.sort(key)["batter_id"][-1] for key in ("z", "expected")))
