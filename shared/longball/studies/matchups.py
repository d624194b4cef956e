"""How much of the spread in home-run rates is the batters', and how much the pitchers'."""

from dataclasses import dataclass, replace
from typing import Final

import polars as pl
from scipy.special import bdtrc

from longball.errors import LongballError
from longball.history.store import History
from longball.results import StudyResult
from longball.stats.logistic import logistic
from longball.studies.careers import with_names
from longball.studies.charts import matchups as charts
from longball.studies.models.crossed import fit_crossed
from longball.studies.players import ids_among
from longball.studies.plays import (
    BATTED,
    HOMERED,
    PLAYS,
    choose_seasons,
    regular_plays,
    spell_seasons,
)
from longball.studies.request import Request

_FEWEST_HOME_RUNS: Final = 20
_ENOUGH_PLAYS: Final = replace(PLAYS, fewest=2_000)
_LISTED: Final = 25


@dataclass(frozen=True)
class MatchupModel:
    """Standard deviations are on the logit. A player's `rate` is against a typical opponent."""

    intercept: float
    sigma_batter: float
    sigma_pitcher: float
    batters: pl.DataFrame
    pitchers: pl.DataFrame
    matchups: pl.DataFrame  # with each one's fitted `probability` per ball in play


def season_matchups(history: History, season: int) -> pl.DataFrame:
    return (
        regular_plays(history, [season])
        .filter(BATTED)
        .group_by("batter_id", "pitcher_id")
        .agg(balls_in_play=pl.len(), home_runs=HOMERED.sum())
        .sort("batter_id", "pitcher_id")
        .collect()
    )


def fit_matchups(matchups: pl.DataFrame) -> MatchupModel:
    """Fit logit(p) = intercept + batter + pitcher to `season_matchups`."""
    if matchups["home_runs"].sum() < _FEWEST_HOME_RUNS:
        raise LongballError(
            f"The model needs {_FEWEST_HOME_RUNS} home runs in a season. Run `longball data sync`."
        )
    batter, pitcher = (
        (matchups[key].rank("dense") - 1).to_numpy() for key in ("batter_id", "pitcher_id")
    )
    fit = fit_crossed(batter, pitcher, matchups["home_runs"], matchups["balls_in_play"])
    batters, pitchers = (
        matchups.group_by(key)
        .agg(pl.col("balls_in_play", "home_runs").sum())
        .sort(key)
        .with_columns(rate=logistic(fit.intercept + effects))
        .sort("rate", key, descending=True)
        for key, effects in (("batter_id", fit.row_effects), ("pitcher_id", fit.column_effects))
    )
    chance = logistic(fit.intercept + fit.row_effects[batter] + fit.column_effects[pitcher])
    return MatchupModel(
        fit.intercept,
        fit.row_sigma,
        fit.column_sigma,
        batters,
        pitchers,
        matchups.with_columns(probability=chance),
    )


def predictive_check(model: MatchupModel) -> pl.DataFrame:
    """Matchups with at least so many home runs: `seen`, and `expected` if no one owns anyone."""
    hit, balls, chance = (
        model.matchups[name].to_numpy() for name in ("home_runs", "balls_in_play", "probability")
    )
    rows = [
        (
            least,
            (hit >= least).sum(),
            bdtrc(least - 1, balls[balls >= least].astype(int), chance[balls >= least]).sum(),
        )
        for least in range(1, 6)
    ]
    return pl.DataFrame(rows, ["at_least_home_runs", "seen", "expected"], orient="row")


def run(history: History, request: Request) -> StudyResult:
    his_last = [player.last_season for player in request.players[:1] if player.last_season]
    seasons, notes = choose_seasons(history, request.seasons or his_last, _ENOUGH_PLAYS, latest=10)
    rows = []
    for season in seasons:
        model = fit_matchups(season_matchups(history, season))
        rows.append(
            {
                "season": season,
                "matchups": model.matchups.height,
                "intercept": model.intercept,
                "sigma_batter": model.sigma_batter,
                "sigma_pitcher": model.sigma_pitcher,
            }
        )
    everyone = pl.concat([model.batters["batter_id"], model.pitchers["pitcher_id"]])
    ids = ids_among(request.players, everyone, "ball in play for", str(season))
    chosen = (
        model.matchups.filter(pl.col("batter_id").is_in(ids) | pl.col("pitcher_id").is_in(ids))
        if ids
        else model.matchups
    )
    top = chosen.sort(
        "home_runs", "balls_in_play", descending=[True, False], maintain_order=True
    ).head(_LISTED)
    tables = {
        "seasons": pl.DataFrame(rows),
        "top_matchups": with_names(with_names(top, history, "pitcher"), history, "batter"),
        "predictive_check": predictive_check(model),
        "batters": with_names(model.batters, history, "batter"),
        "pitchers": with_names(model.pitchers, history, "pitcher"),
    }
    figures = [
        charts.all_matchups(
            f"Every batter against every pitcher, {season}",
            model.matchups,
            tables["top_matchups"].head(3),
            request.seed,
        ),
        charts.fitted_rates(
            f"Fitted home-run rates, {season}", tables["batters"], tables["pitchers"], ids
        ),
    ]
    if len(seasons) > 1:
        figures.append(
            charts.spread(f"How much players differ, {spell_seasons(seasons)}", tables["seasons"])
        )
    best = tables["top_matchups"].row(0, named=True)
    summary = rows[-1] | {
        "top_matchup": "{batter}, {home_runs} in {balls_in_play} against {pitcher}".format(**best)
    }
    return StudyResult(summary, tables, figures, notes)
