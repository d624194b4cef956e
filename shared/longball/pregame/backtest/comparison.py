"""Anyone's probabilities scored beside ours, on the same starts."""

from dataclasses import dataclass
from typing import Any, Final

import numpy as np
import polars as pl

from longball.errors import LongballError
from longball.pregame.backtest.columns import numbers
from longball.pregame.backtest.rivals import matched
from longball.pregame.backtest.walk import Forecasts
from longball.stats import regression, scores
from longball.stats.arrays import Floats
from longball.stats.logistic import logistic, logit
from longball.stats.scores import Dates, with_interval

_FEWEST_DAYS_FOR_INTERVALS: Final = 10  # resampling fewer gives intervals that are far too narrow
_LEAST: Final = 1e-4
_GAPS: Final = (
    ("longball", "theirs"),
    ("longball", "theirs recalibrated"),
    ("longball recalibrated", "theirs recalibrated"),
    ("blend", "longball recalibrated"),
)


@dataclass(frozen=True)
class Comparison:
    """Recalibrating and blending are fitted on these same starts, which flatters them a little."""

    starter_games: int
    homered: int
    models: pl.DataFrame
    """Each forecast's scores, as in the backtest's summary."""
    gaps: pl.DataFrame
    """How much more `skill` one forecast has than another, with a paired 95% interval."""
    blend_weights: dict[str, float]
    """Of each forecast's log odds."""
    unmatched: pl.DataFrame

    def to_document(self) -> dict[str, Any]:
        return {
            "starter_games": self.starter_games,
            "homered": self.homered,
            "models": self.models.to_dicts(),
            "gaps": self.gaps.to_dicts(),
            "blend_weights": self.blend_weights,
            "unmatched": self.unmatched.cast({"date": pl.String}).to_dicts(),
        }


def compare(forecasts: Forecasts, rival: pl.DataFrame) -> Comparison:
    """`rival` is from `rivals.read_rival`."""
    parts = (forecasts, *filter(None, [forecasts.postseason]))
    starts, unmatched = matched(rival, pl.concat(part.starters for part in parts))
    if starts.is_empty():
        why = [f" In row {row}, {reason}." for row, reason in unmatched["row", "reason"][:1].rows()]
        raise LongballError("No row of the file matches a start in these seasons." + "".join(why))
    ours, theirs, homered, base = numbers(starts, "probability", "theirs", "homered", "constant")
    blend, weights = _refitted(homered, ours, theirs)
    chances = {
        "longball": ours,
        "theirs": theirs,
        "longball recalibrated": _refitted(homered, ours)[0],
        "theirs recalibrated": _refitted(homered, theirs)[0],
        "blend": blend,
    }
    dates = Dates(starts["date"].to_numpy())

    def loss(chance: Floats) -> Floats:
        return dates.mean(scores.log_loss(chance, homered))

    gaps = [
        {
            "model": better,
            "against": worse,
            **with_interval("skill", (loss(chances[worse]) - loss(chances[better])) / loss(base)),
        }
        for better, worse in _GAPS
    ]
    models = [
        {"model": name, **scores.score(dates, x, homered, base)} for name, x in chances.items()
    ]
    frames = [pl.DataFrame(models), pl.DataFrame(gaps)]
    if dates.count < _FEWEST_DAYS_FOR_INTERVALS:
        frames = [each.with_columns(pl.col("^.*_(low|high)$") * None) for each in frames]
    by_forecast = dict(zip(("longball", "theirs"), weights.tolist(), strict=True))
    return Comparison(len(starts), int(homered.sum()), frames[0], frames[1], by_forecast, unmatched)


def _refitted(homered: Floats, *chances: Floats) -> tuple[Floats, Floats]:
    """The best logistic mix of these forecasts' log odds, and its weight on each."""
    log_odds = np.column_stack([logit(np.clip(each, _LEAST, 1 - _LEAST)) for each in chances])
    terms = np.column_stack([log_odds - log_odds.mean(axis=0), np.ones(len(homered))])
    size, sample = terms.shape[1], regression.Sample(terms, homered)
    weights = regression.fit(regression.binomial, [sample], 1e-3 * np.eye(size), np.zeros(size))
    return logistic(terms @ weights), weights[:-1]
