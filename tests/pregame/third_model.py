"""Adds a model as the recipe says, and prints what the board, backtest and record make of it.

It is a program of its own, because the list of models is read as the package is imported.
"""

import json
import sys
from pathlib import Path

import numpy as np

from longball.pregame import forecasters
from longball.pregame.forecast import Outlook


class Flat:
    """Everyone has four turns, and homers in 3% of them."""

    name = "flat"

    def outlook(self, ratings, matchups, lineups):
        ones = np.ones(len(lineups.slots))
        return Outlook(4 * ones, 0.03 * ones, ones, ones, lineups.chances), {}

    def weather(self, ratings, climate, weather):
        return {}

    def allow_for_lineup(self, if_starts, rate_per_pa, outlook):
        return if_starts * outlook.confirmed_lineup_factor


def main(home):
    forecasters.FORECASTERS += (Flat(),)

    from longball.history.store import History
    from longball.pregame.backtest import display
    from longball.pregame.backtest.summary import summarize
    from longball.pregame.backtest.walk import walk_forward
    from longball.record.report import track_record
    from longball.record.store import Ledger
    from tests.ledger.published import PublishedGame
    from tests.pregame.games import OPENING_DAY, add_days, days_from, games_on

    game, ledger = PublishedGame().run_its_course(), Ledger(home / "ledger")
    ledger.add_updates(game.updates)
    ledger.add_result(game.result)
    history = add_days(History(home / "history"), games_on(days_from(OPENING_DAY, 3)))
    summary = summarize(walk_forward(history, [2026]))
    found = {
        "board": [row["flat"]["probability_if_starts"] for row in game.boards[-1]["hitters"]],
        "backtest": summary.models.filter(model="flat")["mean_predicted"].item(),
        "columns": display.calibration(summary)["Calibration by slot"].columns,
        "record": track_record(ledger.dir),
    }
    print(json.dumps(found))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
