import pytest

from longball.history.importing import import_paths
from longball.history.store import History
from longball.xwoba.release import load_release
from tests.xwoba.league import savant_season


@pytest.fixture(scope="session")
def bundled():
    return load_release()


@pytest.fixture(scope="session")
def make_history(tmp_path_factory):
    def make(*seasons):
        home = tmp_path_factory.mktemp("league")
        for number, season in enumerate(seasons):
            season.write_parquet(home / f"{number}.parquet")
        history = History(home / "history")
        import_paths(history, sorted(home.glob("*.parquet")))
        return history

    return make


@pytest.fixture(scope="session")
def league(make_history):
    """Three seasons, the last with a much livelier ball."""
    return make_history(savant_season(2031), savant_season(2032), savant_season(2033, extra_mph=8))


@pytest.fixture(autouse=True)
def _one_thread(monkeypatch):
    # XGBoost's threads spin while they wait for a core that another test has.
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    import xgboost

    with xgboost.config_context(nthread=1):
        yield
