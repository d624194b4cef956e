"""Home runs beyond what launch angle and speed predict, and whether hitters keep that up."""

import os
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Final

import polars as pl

from longball.history.store import History
from longball.results import StudyResult
from longball.studies import contact
from longball.studies.careers import with_names
from longball.studies.charts import expected as charts
from longball.studies.players import ids_among
from longball.studies.plays import default_seasons, missing_notes, partial_notes, spell_seasons
from longball.studies.request import Request
from longball.studies.split_halves import fit_season, split_halves

REGULAR_BALLS: Final = 300

_FEWEST_EXPECTED: Final = 1  # below it, one home run makes a Z of any size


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


def repeat_overachievers(hitters: pl.DataFrame) -> pl.DataFrame:
    """Those with a Z over 2 in more than one season."""
    return (
        hitters.filter(pl.col("z") > 2)
        .group_by("batter", "batter_id", maintain_order=True)
        .agg(seasons_over_2=pl.len(), mean_z=pl.col("z").mean())
        .filter(pl.col("seasons_over_2") > 1)
    )


def run(history: History, request: Request) -> StudyResult:
    seasons, notes = _usable_seasons(history, request.seasons)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        fits = list(pool.map(fit_season, (contact.tracked_balls(history, [s]) for s in seasons)))
    balls = pl.concat(fit.balls for fit in fits)
    hitters, span = with_names(hitter_seasons(balls), history, "batter"), spell_seasons(seasons)
    regulars = hitters.filter(pl.col("balls") >= REGULAR_BALLS).drop_nulls("z")
    pairs, chosen = consecutive_z(regulars), _chosen(hitters, request, span)
    scores = hitters["z"].drop_nulls()
    summary: dict[str, Any] = {
        "seasons": span,
        "balls": balls.height,
        "home_runs": balls["homered"].sum(),
        "z_over_2": (scores > 2).sum() if len(scores) else None,
        "z_under_minus_2": (scores < -2).sum() if len(scores) else None,
        "z_persistence": None,
    }
    own = hitters.filter(pl.col("batter_id").is_in(chosen)).sort("batter", "season")
    tables = {
        "hitters": hitters,
        "chosen_hitters": own,
        "repeat_overachievers": repeat_overachievers(hitters),
    }
    figures = []
    if request.players:
        tables = {"chosen_hitters": own} | tables
    else:  # the splits test the model and not a hitter, and are most of the work
        tables["splits"] = splits = pl.concat(split_halves(fit, request.seed) for fit in fits)
        summary |= {
            "splits": splits.height,
            "coverage": splits["covered"].mean(),
            "coverage_by_chance_alone": splits["covered_by_chance_alone"].mean(),
            "seed": request.seed,
        }
        figures.append(charts.split_halves("Predicting half a season from the other half", splits))
    if chosen:
        first = own.filter(batter_id=chosen[0])
        summary["hitter"] = first["batter"][0]
        summary |= {f"hitter_{key}": first[key].sum() for key in ("home_runs", "expected")}
        named = with_names(balls.filter(pl.col("batter_id").is_in(chosen)), history, "batter")
        sprays = [named.filter(batter_id=each) for each in chosen]
        title = f"Home runs and near misses, {spell_seasons(sorted(own['season'].unique()))}"
        figures.insert(0, charts.spray(title, sprays))
    if pairs.height > 2:
        summary["z_persistence"] = pairs.select(pl.corr("z", "next_z")).item()
        figures.insert(0, charts.persistence("Beating one's contact, season after season", pairs))
    else:
        notes.append("Persistence needs two consecutive seasons with player ids.")
    if regulars.height:
        latest = regulars.filter(pl.col("season") == pl.col("season").max())
        title = f"Who beat his contact, {latest['season'][0]}, on {REGULAR_BALLS}+ balls"
        figures.insert(0, charts.z_scores(title, latest))
    return StudyResult(
        summary, {k: rows for k, rows in tables.items() if rows.height}, figures, notes
    )


def _usable_seasons(history: History, asked: list[int]) -> tuple[list[int], list[str]]:
    usable = contact.modelled_seasons(history)
    seasons = [each for each in asked if each in usable] if asked else default_seasons(usable)[-5:]
    return seasons, missing_notes(contact.TRACKING, asked, seasons) + partial_notes(
        history, seasons
    )


def _chosen(hitters: pl.DataFrame, request: Request, span: str) -> list[int]:
    """The players asked for, or else the one with the highest Z and the one with most power."""
    if request.players or hitters.is_empty():
        return ids_among(request.players, hitters["batter_id"], "tracked ball by", span)
    totals = hitters.group_by("batter_id", maintain_order=True).agg(pl.col("z", "expected").sum())
    return list(dict.fromkeys(totals.sort(key)["batter_id"][-1] for key in ("z", "expected")))
