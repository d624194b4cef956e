"""The rolling study's predictions: each season scored once, by a release that has not seen it."""

from collections.abc import Sequence
from typing import Final

import numpy as np
import polars as pl

from longball.errors import LongballError
from longball.flight.environment import WEATHER
from longball.flight.leaving import flown_spare_ft
from longball.flight.readings import measured_carry
from longball.flight.wall_files import bundled_walls
from longball.xwoba.calibration.schedule import Schedule
from longball.xwoba.calibration.stages import Calibration, Scores
from longball.xwoba.features.contacts import KEY, as_balls, tracked_contacts
from longball.xwoba.features.encoder import Balls
from longball.xwoba.features.scenes import Scenes
from longball.xwoba.outcomes import PROBABILITIES
from longball.xwoba.release import Release
from longball.xwoba.scorer import fair_margins, score
from longball.xwoba.study.comparator import fit_adapter
from longball.xwoba.study.folds import Fold, fold_before
from longball.xwoba.training import Trainer

DEFAULT: Final = "Longball"
FAIR: Final = "FAIR"
STATCAST: Final = "Statcast"
# Each is a column of xwOBA in the panel, beside one of five probabilities under `shares_column`.
STAGES: Final = ("trees", "+ temperature", "+ ground balls", "+ prior map", FAIR)
WITHHELD: Final = ("no alignment", "no weather", "no season map or weather")
DEFAULT_WITHHELD: Final = tuple(
    f"{DEFAULT}, {less}" for less in ("no alignment", "no weather", "no history of the season")
)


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
    balls, walls = as_balls(contacts), trainer.walls or bundled_walls()
    unrecorded = as_balls(contacts.with_columns(pl.lit(None).alias(name) for name in WEATHER))
    nightly = measured_carry(trainer.history, [*fold.seasons, season])
    last_season = measured_carry(trainer.history, fold.seasons)
    scenes = Scenes.of(balls.games, release.encoder, nightly, walls)
    views = (
        (balls, scenes),
        (balls.without_alignment(), scenes),
        (unrecorded, Scenes.of(unrecorded.games, release.encoder, nightly, walls)),
        (unrecorded, Scenes.of(unrecorded.games, release.encoder, last_season, walls)),
    )
    own, _ = _in_each_view(release, contacts, views)
    fair, schedule = _in_each_view(release.fair(), contacts, views)

    margins, fitted = (
        fair_margins(release.forest, release.encoder.encode(balls)),
        release.calibration,
    )
    stages = (
        Calibration(),
        Calibration(fitted.temperature),
        Calibration(fitted.temperature, fitted.ground_gam),
        fitted,
    )
    names = DEFAULT, *DEFAULT_WITHHELD, *STAGES, *WITHHELD
    models = dict(
        zip(names, (*own, *(each.scores(margins) for each in stages), *fair), strict=True)
    )
    models[STATCAST] = _statcast(tracked_contacts(trainer.history, [fold.tuning_season]), contacts)
    wall = scenes.wall_at(balls)
    spare_ft = flown_spare_ft(contacts["distance_ft"].to_numpy(), *wall, *balls[1:3])
    return contacts.select(
        *KEY,
        "date",
        "venue_id",
        "outcome_class",
        "woba",
        *(pl.Series(name, scores.xwoba, nan_to_null=True) for name, scores in models.items()),
        *(
            pl.Series(shares_column(name), scores.probabilities.astype(np.float32))
            for name, scores in models.items()
        ),
        cleared_wall=spare_ft > 0,
        rounds=release.manifest["rounds"],
        temperature=fitted.temperature,
        season_map_from=pl.lit(schedule.activated_on, pl.Date),
    )


def _in_each_view(
    release: Release, contacts: pl.DataFrame, views: Sequence[tuple[Balls, Scenes]]
) -> tuple[list[Scores], Schedule]:
    """The first view makes the season's maps, and the last goes without them."""
    *mapped, unmapped = (score(release, *view).scores for view in views)
    schedule = Schedule.of(release.release_id, contacts, mapped[0], release.blend is not None)
    return [*(schedule.apply(contacts["date"], scores) for scores in mapped), unmapped], schedule


def _statcast(prior: pl.DataFrame, contacts: pl.DataFrame) -> Scores:
    """NaN where Savant has no value, and for all probabilities if it had none the year before."""
    adapter = fit_adapter(prior["statcast_xwoba"].to_numpy(), prior["outcome_class"].to_numpy())
    xwoba = contacts["statcast_xwoba"].to_numpy()
    unknown = np.full((len(xwoba), len(PROBABILITIES)), np.nan)
    return Scores(adapter.probabilities(xwoba) if adapter else unknown, xwoba)
