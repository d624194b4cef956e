"""The four audits together, beside the paper's figures."""

from typing import Final

import polars as pl

from longball.arguments import expect
from longball.errors import LongballError
from longball.history.store import History
from longball.results import StudyResult
from longball.xwoba.audit import speed
from longball.xwoba.audit.persistence import ALL_TRAITS, adjacent_pairs, explained, persistence
from longball.xwoba.audit.players import MIN_BALLS, MODELS, SPEED, complete_cases, player_seasons
from longball.xwoba.evaluation import matched_balls
from longball.xwoba.panel import Panel
from longball.xwoba.study import charts
from longball.xwoba.study.rolling import FAIR

_MIN_PLAYERS: Final = 30
# For 2019-2024.
PAPER: Final = {
    "fair_runs_per_100_balls_per_speed_sd": 0.7986,
    "fair_runs_slow_to_fast_per_400_balls": 8.03,
    "fair_single_minus_out_points_per_speed_sd": 1.222,
    "speed_sd_ft_per_s": 1.3926,
    "fair_persistence_explained_pct": 51.3,
    "statcast_persistence_explained_pct": 21.5,
}


def audit(panel: Panel, history: History) -> StudyResult:
    """Runs whichever audits the history allows, and notes what the others need."""
    panel, history = expect(panel, Panel, "panel"), expect(history, History, "history")
    if matched_balls(panel.predictions).is_empty():
        raise LongballError(
            "The audits compare FAIR with Savant's xwOBA, which these seasons lack. "
            "Import exports that have estimated_woba_using_speedangle."
        )
    seasons = player_seasons(panel, history)
    complete = complete_cases(seasons)
    parts = [_persistence(seasons)]
    if complete["batter_id"].n_unique() >= _MIN_PLAYERS:
        parts += [_speed(complete), _explained(complete)]
    else:
        parts.append(_skipped("The trait audits need Savant's sprint speeds and the register."))
    summary = {name: figure for part in parts for name, figure in part.summary.items()}
    beside = [(name, summary.get(name), figure) for name, figure in PAPER.items()]
    columns = {"figure": pl.String, "here": pl.Float64, "paper": pl.Float64}
    return StudyResult(
        summary | {"predictions_sha256": panel.sha256},
        {"paper": pl.DataFrame(beside, columns, orient="row")}
        | {name: table for part in parts for name, table in part.tables.items()}
        | {"hitters": seasons.select("batter_id", "name", "season", "balls", *MODELS, SPEED)},
        [figure for part in parts for figure in part.figures],
        [line for part in parts for line in part.notes],
    )


def _persistence(seasons: pl.DataFrame) -> StudyResult:
    table = persistence(seasons)
    if table.is_empty():
        return _skipped("Persistence needs two adjacent seasons with Savant's xwOBA.")
    primary = table.filter(pl.col("model").is_in(MODELS), sample="primary")
    summary = {
        f"{row['model'].lower()}_persistence": row["correlation"] for row in primary.to_dicts()
    }
    pairs = adjacent_pairs(seasons.filter(pl.col("balls") >= MIN_BALLS))
    figure = charts.persistence("Do hitters keep beating their xwOBA?", pairs)
    return StudyResult(summary, {"persistence": table}, [figure])


def _speed(complete: pl.DataFrame) -> StudyResult:
    terms, parts = speed.regression(complete), speed.decomposition(complete)
    runs = terms.filter(term=SPEED, model=FAIR)["runs"].item()
    points = dict(parts.select("part", "percentage_points").rows())
    summary = {
        "player_seasons": complete.height,
        "fair_runs_per_100_balls_per_speed_sd": runs,
        "fair_runs_slow_to_fast_per_400_balls": speed.slow_to_fast_runs(complete, runs),
        "fair_single_minus_out_points_per_speed_sd": points["single"] - points["out"],
        "speed_sd_ft_per_s": complete[SPEED].std(),
    }
    paper_runs = PAPER["fair_runs_per_100_balls_per_speed_sd"]
    figures = [
        charts.traits("Value beyond xwOBA, by trait", terms, paper_runs),
        charts.decomposition("What a standard deviation of speed adds beyond FAIR", parts),
    ]
    return StudyResult(summary, {"regression": terms, "decomposition": parts}, figures)


def _explained(complete: pl.DataFrame) -> StudyResult:
    table = explained(complete)
    if table.is_empty():
        return _skipped("Explaining persistence needs two adjacent seasons with every trait.")
    by_model = table.filter(traits=ALL_TRAITS).select("model", "reduction_pct").rows()
    summary = {f"{model.lower()}_persistence_explained_pct": share for model, share in by_model}
    figure = charts.explained("Persistence left after measured traits", table)
    return StudyResult(summary, {"explained": table}, [figure])


def _skipped(reason: str) -> StudyResult:
    return StudyResult({}, {}, [], [reason])
