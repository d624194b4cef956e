"""The forecast's wind reaches the history with a game's result."""

import pytest

from longball.events.models import WeatherObserved
from longball.history.importing import forget_imports
from longball.history.store import History
from longball.record.store import Ledger
from longball.record.to_history import update_history
from tests.ledger.published import PublishedGame, at


@pytest.mark.parametrize("result_first", [False, True])
@pytest.mark.parametrize("wind", [(12.5, 200), (0, 0)])
def test_the_history_gains_the_last_forecast_before_first_pitch(tmp_path, wind, result_first):
    def forecast(minute, mph, from_deg):
        stamp = {"game_id": "1", "observed_at": at(minute), "source": "forecast"}
        return WeatherObserved(**stamp, wind_mph=mph, wind_from_deg=from_deg)

    game = PublishedGame()
    game.publish(at(-600), forecast(-600, 3, 90), forecast(-30, *wind), forecast(60, 30, 10))
    game.run_its_course()
    ledger, history = Ledger(tmp_path / "ledger"), History(tmp_path / "history")
    ledger.add_result(game.result)
    if result_first:
        update_history(ledger.dir, history)
    ledger.add_updates(game.updates)
    update_history(ledger.dir, history)
    forget_imports(history, 2026)
    winds = history.games().select("forecast_wind_mph", "forecast_wind_from_deg").collect()
    assert winds.rows() == [wind]
