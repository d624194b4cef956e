"""One season's contact, replayed with the balls of other seasons."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Final

import polars as pl

from longball.errors import LongballError
from longball.gam import Design, Gam
from longball.gam.smooths import Floats
from longball.history.store import History
from longball.parks import park
from longball.studies import contact
from longball.studies.careers import with_names
from longball.studies.carry import carry_by_day, carry_to_date
from longball.studies.charts import ball as charts
from longball.studies.plays import default_seasons, how_to_get, missing_notes, partial_notes
from longball.studies.result import Request, StudyResult

_SAMPLE_BALL: Final = {"launch_angle_deg": [25.0], "launch_speed_mph": [105.0]}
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
    balls, season, earlier, notes = _gather(history, request)
    fitted = fit_balls(balls, earlier)
    previous = fitted[-1]
    scored = balls.with_columns(probability=previous.probability)
    through = scored.filter(season=season).select(pl.col("date").max()).item()
    league = pl.concat(replay(balls, ball, season) for ball in fitted).with_columns(
        probability_at_25_deg_105_mph=pl.Series(
            ball.model.probability(_SAMPLE_BALL)[0] for ball in fitted
        )
    )
    hitters = with_names(
        pl.concat(replay(balls, ball, season, "batter_id") for ball in fitted), history, "batter"
    )
    parks = replay(balls, previous, season, "venue_id")
    parks = parks.filter(pl.col("balls") >= _NEUTRAL_SITE_SHARE * pl.col("balls").max())
    parks.insert_column(
        0, pl.Series("park", [park(venue).name for venue in parks["venue_id"]], pl.String)
    )
    tables = {"league": league, "carry": carry_to_date(scored, through)}
    summary: dict[str, Any] = {"season": season, "through": through.isoformat()}
    summary |= league.row(-1, named=True) | tables["carry"].select(
        "carry", "fly_ball_distance_ft"
    ).row(-1, named=True)
    versus = f"{season}'s contact with the {previous.season} ball"
    figures = [
        charts.league(f"Home runs from {season}'s contact, by the ball in use", league, season),
        charts.carry(
            f"Carry to date: home runs hit, against the {previous.season} ball's",
            carry_by_day(scored),
        ),
    ]
    if hitters.is_empty():
        notes.append(how_to_get("tracked balls with player ids", [season]))
    else:
        summary |= {"parks": parks.height, "parks_short": (parks["residual"] < 0).sum()}
        tables |= {"parks": parks, "hitters": hitters.filter(ball_season=previous.season)}
        figures += [
            charts.hitters(f"Hitters: {versus}", tables["hitters"]),
            charts.parks(f"Parks: {versus}", parks),
        ]
    for player in request.players:
        if hitters.filter(pl.col("batter_id").eq_missing(player.player_id)).is_empty():
            raise LongballError(f"The history has no tracked ball by {player.name} in {season}.")
    leader = hitters.sort("home_runs", "batter_id")["batter_id"].tail(1).to_list()
    if chosen := [player.player_id for player in request.players] or leader:
        tables["chosen_hitters"] = hitters.filter(pl.col("batter_id").is_in(chosen)).sort(
            "batter", "ball_season"
        )
        first = hitters.filter(batter_id=chosen[0], ball_season=previous.season).row(0, named=True)
        summary |= {"hitter": first["batter"]} | {
            f"hitter_{key}": first[key] for key in ("home_runs", "predicted", "low", "high")
        }
        own = scored.filter(pl.col("season").is_in([previous.season, season]), batter_id=chosen[0])
        figures += [
            charts.chosen_hitters(
                f"Home runs in {season}, by the ball in use", tables["chosen_hitters"], season
            ),
            charts.launches(f"{first['batter']}'s hard-hit fly balls", own),
            charts.chances(f"{first['batter']}: {versus}", own.filter(season=season), request.seed),
        ]
    return StudyResult(summary, tables, figures, notes)


def _gather(history: History, request: Request) -> tuple[pl.DataFrame, int, list[int], list[str]]:
    """The balls, the season whose contact is replayed, the seasons that lend a ball, and notes."""
    held, through = contact.tracked_by_season(history), request.through
    asked = request.seasons or ([through.year] if through else default_seasons(held)[-1:])
    missing_notes(contact.WHAT, asked[-1:], [each for each in asked[-1:] if each in held])
    season = asked[-1]
    if through and through.year != season:
        raise LongballError(f"{through} is not in {season}, the season being replayed.")
    lenders = asked[:-1] or [each for each in default_seasons(held) if each < season]
    seasons = [*(each for each in lenders if each in held), season]
    balls = contact.tracked_balls(history, seasons)
    balls = balls.filter(pl.col("date") <= through) if through else balls
    if season not in balls["season"]:
        raise LongballError(f"The history has no tracked ball of {season} by {through}.")
    earlier = [
        each
        for each in seasons[:-1]
        if balls.filter(season=each)["homered"].sum() >= contact.FEWEST_HOME_RUNS
    ]
    notes = missing_notes(contact.ENOUGH, asked[:-1] or ([] if earlier else [season - 1]), earlier)
    balls = balls.filter(pl.col("season").is_in([*earlier, season]))
    return balls, season, earlier, notes + partial_notes(history, seasons)
