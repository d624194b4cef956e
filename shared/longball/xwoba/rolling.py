"""The rolling study's predictions: each season scored once, by a release that has not seen it."""

from collections.abc import Sequence
from typing import Final

import numpy as np
import polars as pl

from longball.errors import LongballError
from longball.flight.environment import WEATHER
from longball.xwoba.calibration import Calibration, Scores
from longball.xwoba.comparator import fit_adapter
from longball.xwoba.contacts import KEY, as_balls, tracked_contacts, without_alignment
from longball.xwoba.folds import Fold, fold_before
from longball.xwoba.outcomes import PROBABILITIES
from longball.xwoba.schedule import Schedule
from longball.xwoba.training import Trainer

FAIR: Final = "FAIR"
STATCAST: Final = "Statcast"
# Each is a column of xwOBA in the panel, beside one of five probabilities under `shares_column`.
STAGES: Final = ("trees", "+ temperature", "+ ground balls", "+ prior map", FAIR)
WITHHELD: Final = ("no alignment", "no weather", "no season map or weather")


def shares_column(model: str) -> str:
    return f"{model} probabilities"


def predict_seasons(trainer: Trainer, seasons: Sequence[int] | None = None) -> pl.DataFrame:
    """A row per tracked ball, with no player in it. By default, every season that has a fold."""
    available = trainer.seasons()
    folds = {season: fold for season in available if (fold := fold_before(season, available))}
    if not folds or set(seasons or ()) - set(folds):
        able = ", ".join(map(str, folds)) or "none"
        raise LongballError(
            "A season is scored by a model trained and tuned on two earlier seasons of Statcast. "
            f"Seasons that this history can score: {able}. `longball data sync` fetches more."
        )
    return pl.concat(_predict(trainer, folds[season], season) for season in seasons or folds)


def _predict(trainer: Trainer, fold: Fold, season: int) -> pl.DataFrame:
    release, contacts = trainer.release(fold), tracked_contacts(trainer.history, [season])
    inputs = release.encoder.encode(as_balls(contacts))
    margins, fitted = release.forest.margins(inputs), release.calibration
    stages = (
        Calibration(),
        Calibration(fitted.temperature),
        Calibration(fitted.temperature, fitted.ground_gam),
        fitted,
    )
    staged = [stage.scores(inputs, margins) for stage in stages]
    schedule = Schedule.of(contacts, staged[-1].xwoba)

    def scheduled(scores: Scores) -> Scores:
        return Scores(scores.probabilities, schedule.apply(contacts["date"], scores.xwoba))

    def scored(balls: pl.DataFrame) -> Scores:
        return release.scores(release.encoder.encode(as_balls(balls)))

    unrecorded = scored(contacts.with_columns(pl.lit(None).alias(name) for name in WEATHER))
    withheld = scheduled(scored(without_alignment(contacts))), scheduled(unrecorded), unrecorded
    models = dict(zip(STAGES + WITHHELD, (*staged, scheduled(staged[-1]), *withheld), strict=True))
    models[STATCAST] = _statcast(tracked_contacts(trainer.history, [fold.tuning_season]), contacts)
    return contacts.select(
        *KEY,
        "outcome_class",
        "woba",
        *(pl.Series(name, scores.xwoba, nan_to_null=True) for name, scores in models.items()),
        *(
            pl.Series(shares_column(name), scores.probabilities.astype(np.float32))
            for name, scores in models.items()
        ),
        rounds=release.manifest["rounds"],
        temperature=fitted.temperature,
        season_map_from=pl.lit(schedule.activated_on, pl.Date),
    )


def _statcast(prior: pl.DataFrame, contacts: pl.DataFrame) -> Scores:
    """NaN where Savant has no value, and for all probabilities if it had none the year before."""
    adapter = fit_adapter(prior["statcast_xwoba"].to_numpy(), prior["outcome_class"].to_numpy())
    xwoba = contacts["statcast_xwoba"].to_numpy()
    unknown = np.full((len(xwoba), len(PROBABILITIES)), np.nan)
    return Scores(adapter.probabilities(xwoba) if adapter else unknown, xwoba)
