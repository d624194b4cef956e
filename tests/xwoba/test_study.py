import numpy as np
import polars as pl
import pytest

from longball.errors import LongballError
from longball.history.store import History
from longball.xwoba.evaluation import evaluate
from longball.xwoba.panel import PREDICTIONS, Panel, freeze_panel, frozen_panel
from longball.xwoba.study.metrics import METRICS
from longball.xwoba.study.rolling import DEFAULT, FAIR, STATCAST, predict_seasons, shares_column
from longball.xwoba.training import Trainer
from longball.xwoba.trees import backbone
from tests.xwoba.league import savant_season


@pytest.fixture(scope="module")
def trainer(league, tmp_path_factory):
    return Trainer(league, tmp_path_factory.mktemp("boosters"), max_rounds=40)


def test_nothing_of_the_scored_season_reaches_its_release(trainer, make_history):
    fold = trainer.fold_of([2031, 2032])
    without_it = Trainer(make_history(savant_season(2031), savant_season(2032)), max_rounds=40)
    assert without_it.release(without_it.fold_of()).release_id == trainer.release(fold).release_id


def test_a_booster_is_trained_once_for_the_same_data(trainer, monkeypatch):
    first = trainer.release(trainer.fold_of([2031, 2032]))
    monkeypatch.setattr(backbone.xgboost, "train", None)
    assert trainer.release(trainer.fold_of([2031, 2032])).release_id == first.release_id
    with pytest.raises(TypeError):
        trainer.release(trainer.fold_of([2032, 2033]))


def test_the_stages_repair_a_half_trained_model_and_a_livelier_ball(trainer, tmp_path):
    panel = freeze_panel(trainer, tmp_path)
    assert not [name for name in panel.predictions.columns if "batter" in name or "pitcher" in name]
    tables = evaluate(panel).tables
    stages = {row["model"]: row for row in tables["stages"].to_dicts()}
    assert tables["folds"]["temperature"].item() < 0.9
    assert stages[FAIR]["rmse"] < stages["+ prior map"]["rmse"] < stages["trees"]["rmse"]
    assert stages[FAIR]["absolute_bias"] < stages["+ prior map"]["absolute_bias"]
    assert stages[DEFAULT]["log_loss"] < stages[FAIR]["log_loss"]
    expected = dict(tables["outcomes"].select("model", "home_run").rows())
    assert expected[FAIR] < expected[DEFAULT] < 1.1
    statcast = tables["comparison"].filter(season="2033", model=STATCAST).row(0, named=True)
    assert statcast["balls"] == 6000 and 0.3 < statcast["log_loss"] < 1


def test_summaries_weigh_seasons_equally_or_pool_them_and_compare_like_with_like(trainer):
    whole = predict_seasons(trainer)
    unadapted = pl.Series(shares_column(STATCAST), np.full((1000, 5), np.nan, np.float32))
    short = whole.head(1000).with_columns(pl.col("season") - 1, unadapted)
    table = evaluate(Panel(pl.concat([short, whole]), "")).tables["comparison"].filter(model=FAIR)
    first, second, equal, pooled, _ = table.to_dicts()
    assert equal["rmse"] == pytest.approx((first["rmse"] + second["rmse"]) / 2)
    assert pooled["rmse"] ** 2 == pytest.approx((first["rmse"] ** 2 + 6 * second["rmse"] ** 2) / 7)
    assert equal["log_loss"] == pooled["log_loss"] == second["log_loss"] != first["log_loss"]

    unmatched = whole.with_columns(pl.lit(None, pl.Float64).alias(STATCAST))
    assert "rmse_over_statcast" not in evaluate(Panel(unmatched, "")).summary


def test_frozen_predictions_that_changed_are_refused(trainer, tmp_path):
    panel = frozen_panel(trainer, tmp_path)
    assert frozen_panel(trainer, tmp_path).sha256 == panel.sha256
    panel.predictions.head(10).write_parquet(tmp_path / PREDICTIONS)
    with pytest.raises(LongballError, match="changed since it was hashed"):
        frozen_panel(trainer, tmp_path)


def test_too_few_seasons_are_explained(trainer):
    with pytest.raises(LongballError, match="this history can score: 2033"):
        predict_seasons(trainer, [2032])
    for seasons in ([2031], [2030, 2031]):
        with pytest.raises(LongballError, match="The history has: 2031, 2032, 2033"):
            trainer.fold_of(seasons)


@pytest.mark.folds
@pytest.mark.timeout(3600)
def test_the_real_folds_meet_their_targets(real_home, tmp_path):
    trainer = Trainer(History(real_home / "history"), real_home / "cache" / "xwoba")
    result = evaluate(freeze_panel(trainer, tmp_path, [2024, 2025]))
    limits = {"log_loss": 0.447, "rmse_over_statcast": 0.866, "absolute_bias": 0.003}
    limits |= {"park_spread": 0.075, "false_calls_per_100": 5, "fair_log_loss": 0.456}
    assert all(result.summary[name] <= limit for name, limit in limits.items())
    assert result.summary["home_runs_expected_over_hit"] == pytest.approx(1, abs=0.02)
    assert result.summary["worst_month"] == pytest.approx(1, abs=0.05)
    assert result.summary["home_runs_called_by_wall"] >= 0.95
    for season in ("2024", "2025"):
        _, fair, statcast = result.tables["comparison"].filter(season=season).to_dicts()
        assert all(fair[name] < statcast[name] for name in METRICS if statcast[name] is not None)


def test_a_season_under_half_played_tunes_only_when_named(trainer, monkeypatch):
    balls = {2023: 120_000, 2024: 120_000, 2025: 120_000, 2026: 20_000}
    monkeypatch.setattr(Trainer, "seasons", lambda self: balls)
    assert trainer.fold_of().tuning_season == 2025
    assert trainer.fold_of(list(balls)).tuning_season == 2026
