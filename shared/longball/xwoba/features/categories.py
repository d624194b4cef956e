"""Which parks and alignments a model learns, out of those in its training balls."""

from typing import Final

import polars as pl

from longball.flight.environment import Climates
from longball.xwoba.features.contacts import ALIGNMENT_COLUMNS, as_balls
from longball.xwoba.features.encoder import Encoder, alignment_key
from longball.xwoba.trees.shape import UNSEEN

MIN_BALLS_A_CATEGORY: Final = 500


def fit_encoder(training: pl.DataFrame, latest: pl.DataFrame) -> Encoder:
    """Categories come from the training seasons alone; usual conditions from the latest too."""
    games = as_balls(pl.concat([training, latest]).unique("game_id", maintain_order=True)).games
    return Encoder(*common_categories(training), Climates.of(games))


def common_categories(contacts: pl.DataFrame) -> tuple[list[int], list[str], list[str]]:
    """The parks, infields and outfields that have enough balls to be learned."""
    infield, outfield = (
        sorted({alignment_key(name) for name in _common(contacts[column])})
        for column in ALIGNMENT_COLUMNS
    )
    return sorted(_common(contacts["venue_id"])), infield, outfield


def _common(values: pl.Series) -> pl.Series:
    counts = values.drop_nulls().value_counts().filter(pl.col("count") >= MIN_BALLS_A_CATEGORY)
    return counts.top_k(UNSEEN, by=["count", values.name])[values.name]
