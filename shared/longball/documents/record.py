"""The track record: how the boards published before first pitch turned out."""

from longball.documents.base import Document


class CalibrationBin(Document):
    """The forecasts from `low` to `high`, and how often what they forecast happened."""

    low: float
    high: float
    count: int
    predicted: float
    observed: float


class ModelScores(Document):
    """One model's scores. `_low` and `_high` bound a 95% interval, once there are ten days."""

    log_loss: float | None
    log_loss_low: float | None
    log_loss_high: float | None
    skill: float | None
    """The fall in log loss from the best constant forecast, as a share of it."""
    skill_low: float | None
    skill_high: float | None
    brier: float | None
    brier_low: float | None
    brier_high: float | None
    auc: float | None
    auc_low: float | None
    auc_high: float | None
    calibration_slope: float | None
    """Under 1, the forecasts are too spread out. Over 1, they are too timid."""
    calibration_slope_low: float | None
    calibration_slope_high: float | None
    mean_predicted: float
    mean_observed: float | None
    mean_observed_low: float | None
    mean_observed_high: float | None
    top_decile_predicted: float
    """The mean of the highest tenth of the forecasts."""
    top_decile_observed: float | None
    top_decile_observed_low: float | None
    top_decile_observed_high: float | None
    top_ten_predicted: float
    """The mean of each day's ten highest forecasts."""
    top_ten_observed: float | None
    top_ten_observed_low: float | None
    top_ten_observed_high: float | None
    calibration: list[CalibrationBin]


class GameCounts(Document):
    """How many games are in each state."""

    graded: int
    pending: int
    void: int
    void_because: dict[str, int]


class HitterCounts(Document):
    """How many forecasts were graded, and how many came true."""

    graded: int
    homered: int
    void: int
    """Those of hitters who did not start."""


class StartingRecord(Document):
    """How the chance of starting fared, on the last board before each lineup was confirmed."""

    graded: int
    started: int
    models: dict[str, ModelScores]


class DayRecord(Document):
    """One day's starters."""

    date: str
    graded: int
    homered: int
    fitted: float
    """How many the fitted model expected to homer."""
    formula: float
    """How many the formula expected to."""
    expected: dict[str, float]
    """The same for every model, by its name."""


class ExpectedHomeRuns(Document):
    """One model's expected home runs, over the starters for whom it gave a figure."""

    graded: int
    expected: float
    hit: int
    squared_error: float
    """The mean, over those starters."""


class TwoOrMoreRecord(Document):
    """How the chance of two or more home runs fared, over the starters who were given one."""

    graded: int
    happened: int
    models: dict[str, ModelScores]


class Corrections(Document):
    """Results that were changed or taken back after they had been graded."""

    games: int
    models: dict[str, ModelScores]
    """The scores with the corrections, for each model that they would flatter. The record's own
    scores for such a model are those from the results as they were first sent."""


class GradedHitter(Document):
    """A starter's forecast of record, and what he did."""

    game_id: str
    batter_id: int
    name: str | None
    team: str
    slot: int | None
    probability_if_starts: float
    formula_probability_if_starts: float | None
    homered: bool
    home_runs: int | None
    """Null for a game that was graded before the ledger kept counts."""


class GradedDay(Document):
    """One day's starters."""

    date: str
    hitters: list[GradedHitter]
    """Likeliest first."""


class TrackRecord(Document):
    """Calibration and skill to date, for each model."""

    empty: bool
    """Nothing has been graded yet."""
    message: str | None
    """A sentence that says so."""
    first_date: str | None
    last_date: str | None
    games: GameCounts
    hitters: HitterCounts
    models: dict[str, ModelScores]
    """By the model's name: `fitted` or `formula`."""
    expected_home_runs: dict[str, ExpectedHomeRuns]
    two_or_more: TwoOrMoreRecord
    starting: StartingRecord
    corrections: Corrections
    losses: list[str]
    """What the ledger knows that it lacks, as sentences."""
    days: list[DayRecord]
