"""One season's contact, replayed with the balls of other seasons."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Final

import polars as pl

from longball.errors import LongballError
from longball.gam import Design, Gam
from longball.history.store import History
from longball.parks import park
from longball.results import StudyResult
from longball.stats.arrays import Floats
from longball.studies import contact
from longball.studies.careers import with_names
from longball.studies.carry import carry_by_day, carry_to_date
from longball.studies.charts import ball as charts
from longball.studies.players import ids_among
from longball.studies.plays import default_seasons, how_to_get, missing_notes, partial_notes
from longball.studies.request import Request

_SAMPLE_BALL: Final = {"launch_angle_deg": [25.0], "launch_speed_mph": [105.0]}
_VERSUS: Final = "{season}'s contact with the {ball_season} ball"
_NEUTRAL_SITE_SHARE: Final = 0.25  # of the busiest park's balls


@dataclass(frozen=True)
class SeasonBall:
    season: int
    model: Gam
    probability: Floats  # of every ball that `fit_balls` was given, whatever its season
    fitted_variance: float


def fit_balls(balls: pl.DataFrame, seasons: Sequence[int]) -> list[SeasonBall]:
    """A ball model for each season, learned from that season's outcomes alone."""
    design, fit, fitted = Design(balls, contact.BALL_MODEL), None, []
    for season in seasons:
        own = (balls["season"] == season).to_numpy()
        fit = design.fit(balls["homered"].to_numpy() & own, own, start=fit)
        chance = design.fitted(fit)
        fitted.append(
            SeasonBall(season, design.model(fit), chance, chance[own] @ (1 - chance[own]))
        )
    return fitted


def replay(balls: pl.DataFrame, ball: SeasonBall, season: int, *by: str) -> pl.DataFrame:
    """That season's home runs beside those that `ball` predicts, with 90% intervals, by group."""
    return (
        balls.with_columns(probability=ball.probability)
        .filter(season=season)
        .drop_nulls(by)
        .group_by(*by, ball_season=pl.lit(ball.season))
        .agg(**contact.predicted_totals(ball.fitted_variance))
        .sort("residual", *by)
    )


def run(history: History, request: Request) -> StudyResult:
    balls, season, lenders, notes = _gather(history, request)
    fitted = fit_balls(balls, lenders)
    scored = balls.with_columns(probability=fitted[-1].probability)
    through = scored.filter(season=season).select(pl.col("date").max()).item()
    samples = pl.Series(ball.model.probability(_SAMPLE_BALL)[0] for ball in fitted)
    league = pl.concat(replay(balls, ball, season) for ball in fitted)
    league = league.with_columns(probability_at_25_deg_105_mph=samples)
    carry = carry_to_date(scored, through)
    summary = {"season": season, "through": through.isoformat()} | league.row(-1, named=True)
    summary |= {key: carry[key][-1] for key in ("carry", "fly_ball_distance_ft")}
    figures = [
        charts.league(f"Home runs from {season}'s contact, by the ball in use", league, season),
        charts.carry(f"Carry to date, against the {lenders[-1]} ball", carry_by_day(scored)),
    ]
    result = StudyResult(summary, {"league": league, "carry": carry}, figures, notes)
    hitters = pl.concat(replay(balls, ball, season, "batter_id") for ball in fitted)
    chosen = ids_among(request.players, hitters["batter_id"], "tracked ball by", str(season))
    if hitters.is_empty():
        notes.append(how_to_get(replace(contact.TRACKING, what="balls with player ids"), [season]))
        return result
    chosen = chosen or [hitters.sort("home_runs", "batter_id")["batter_id"][-1]]
    _add_parks(result, replay(balls, fitted[-1], season, "venue_id"))
    _add_hitters(result, with_names(hitters, history, "batter"), chosen, scored, request.seed)
    return result


def _add_parks(result: StudyResult, parks: pl.DataFrame) -> None:
    parks = parks.filter(pl.col("balls") >= _NEUTRAL_SITE_SHARE * pl.col("balls").max())
    names = pl.Series("park", [park(venue_id).name for venue_id in parks["venue_id"]])
    result.tables["parks"] = parks.insert_column(0, names)
    result.summary.update(parks=parks.height, parks_short=(parks["residual"] < 0).sum())
    result.figures.append(charts.parks(f"Parks: {_VERSUS.format(**result.summary)}", parks))


def _add_hitters(
    result: StudyResult, hitters: pl.DataFrame, chosen: list[int], scored: pl.DataFrame, seed: int
) -> None:
    season, lender = result.summary["season"], result.summary["ball_season"]
    everyone = hitters.filter(ball_season=lender)
    own = hitters.filter(pl.col("batter_id").is_in(chosen)).sort("batter", "ball_season")
    result.tables.update(hitters=everyone, chosen_hitters=own)
    first = everyone.filter(batter_id=chosen[0]).row(0, named=True)
    name, versus = first["batter"], _VERSUS.format(**result.summary)
    measures = {f"hitter_{key}": first[key] for key in ("home_runs", "predicted", "low", "high")}
    result.summary.update(hitter=name, **measures)
    his = scored.filter(pl.col("season").is_in([lender, season]), batter_id=chosen[0])
    result.figures.extend(
        [
            charts.hitters(f"Hitters: {versus}", everyone),
            charts.chosen_hitters(f"Home runs in {season}, by the ball in use", own, season),
            charts.launches(f"{name}'s hard-hit fly balls", his),
            charts.chances(f"{name}: {versus}", his.filter(season=season), seed),
        ]
    )


def _gather(history: History, request: Request) -> tuple[pl.DataFrame, int, list[int], list[str]]:
    """The balls, the season whose contact is replayed, the seasons that lend a ball, and notes."""
    usable, through = contact.modelled_seasons(history), request.through
    asked = request.seasons or ([through.year] if through else default_seasons(usable)[-1:])
    if not asked:
        raise LongballError(how_to_get(contact.TRACKING, []))
    *others, season = asked
    if through and through.year != season:
        raise LongballError(f"{through} is not in {season}, the season being replayed.")
    others = others or [each for each in default_seasons(usable) if each < season] or [season - 1]
    lenders = [each for each in others if each in usable]
    balls = contact.tracked_balls(history, [*lenders, season])
    if season not in balls["season"]:
        raise LongballError(how_to_get(contact.TRACKING, [season]))
    balls = balls.filter(pl.col("date") <= through) if through else balls
    if season not in balls["season"]:
        raise LongballError(f"The history has no tracked ball of {season} by {through}.")
    notes = missing_notes(contact.TRACKING, others, lenders)
    return balls, season, lenders, notes + partial_notes(history, [*lenders, season])
