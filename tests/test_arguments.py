"""The manual's functions take arguments as people give them, and refuse the rest clearly."""

from datetime import date

import pytest

from longball.day_board import hitter_table
from longball.errors import LongballError
from longball.events.codec import decode, encode
from longball.events.log import FactLog
from longball.history.importing import import_paths
from longball.history.statcast import read_statcast
from longball.history.store import History
from longball.parks import park
from longball.pregame.backtest.summary import summarize
from longball.pregame.backtest.walk import walk_forward
from longball.pregame.board import game_board
from longball.pregame.explanation import explain
from longball.pregame.ratings import bundled_ratings
from longball.pregame.snapshots import ratings_before
from longball.pregame.training import train
from longball.record.report import track_record
from longball.record.store import Ledger
from longball.replay import day_events, predicted_board
from longball.run_values import run_expectancy, woba_weights
from longball.studies.catalog import run_study
from longball.studies.players import find_players
from longball.teams import team
from longball.xwoba.audit.report import audit
from longball.xwoba.evaluation import evaluate
from longball.xwoba.frames import score_file, score_frame
from longball.xwoba.panel import frozen_panel
from longball.xwoba.release import load_release
from longball.xwoba.scoring import score_balls
from longball.xwoba.totals import totals
from longball.xwoba.training import Trainer

DAY, WRONG = date(2025, 7, 4), 3.5
EMPTY = History("no-such-history")
MISTAKES = {
    "History": lambda: History(WRONG),
    "History.games": lambda: EMPTY.games("last year"),
    "History.lineups": lambda: EMPTY.lineups([WRONG]),
    "History.plate_appearances": lambda: EMPTY.plate_appearances(WRONG),
    "import_paths history": lambda: import_paths("history", ["a.csv"]),
    "import_paths paths": lambda: import_paths(EMPTY, WRONG),
    "import_paths missing": lambda: import_paths(EMPTY, "nowhere.csv"),
    "read_statcast": lambda: read_statcast(WRONG),
    "read_statcast missing": lambda: read_statcast("nowhere.csv"),
    "read_statcast folder": lambda: read_statcast("."),
    "park": lambda: park("Wrigley Field"),
    "team": lambda: team(None),
    "ratings_before day": lambda: ratings_before(EMPTY, DAY),
    "ratings_before history": lambda: ratings_before(DAY, "history"),
    "ratings_before models_dir": lambda: ratings_before(DAY, EMPTY, models_dir=WRONG),
    "game_board facts": lambda: game_board(None, bundled_ratings()),
    "explain": lambda: explain({"name": "Aaron Judge"}),
    "predicted_board history": lambda: predicted_board(DAY, EMPTY, bundled_ratings()),
    "predicted_board day": lambda: predicted_board(EMPTY, "July 4", bundled_ratings()),
    "day_events": lambda: day_events(EMPTY, WRONG),
    "hitter_table": lambda: hitter_table([]),
    "walk_forward history": lambda: walk_forward(2025, EMPTY),
    "walk_forward seasons": lambda: walk_forward(EMPTY, WRONG),
    "summarize": lambda: summarize(None),
    "train history": lambda: train(None, [2025]),
    "train seasons": lambda: train(EMPTY, WRONG),
    "score_file": lambda: score_file(WRONG),
    "score_file history": lambda: score_file(__file__, history="history"),
    "score_frame": lambda: score_frame([]),
    "load_release": lambda: load_release(WRONG),
    "score_balls": lambda: score_balls(
        load_release(), [{"launch_speed_mph": 99}], game_date=DAY, venue_id=17, conditions=None
    ),
    "totals": lambda: totals([{"xwoba": 1}]),
    "Trainer": lambda: Trainer("history", "cache"),
    "frozen_panel": lambda: frozen_panel(EMPTY, "cache"),
    "evaluate": lambda: evaluate(None),
    "audit": lambda: audit(None, EMPTY),
    "run_study history": lambda: run_study("runs", "history"),
    "run_study name": lambda: run_study(["runs"], EMPTY),
    "find_players history": lambda: find_players("judge", EMPTY),
    "find_players text": lambda: find_players(EMPTY, None),
    "run_expectancy": lambda: run_expectancy(EMPTY),
    "woba_weights": lambda: woba_weights(None),
    "track_record ledger_dir": lambda: track_record(WRONG),
    "track_record since": lambda: track_record("no-such-ledger", since="May"),
    "Ledger": lambda: Ledger(WRONG),
    "decode": lambda: decode(WRONG),
    "encode": lambda: encode({"type": "roof.changed"}),
    "FactLog.add": lambda: FactLog().add({"type": "roof.changed"}),
}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_wrong_argument_raises_longball_error(mistake, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(LongballError):
        MISTAKES[mistake]()


def test_text_dates_single_seasons_and_tildes_are_understood(real_home, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "history").symlink_to(real_home / "history")
    history = History("~/history")
    assert history.games(2024).collect().equals(history.games([2024]).collect())
    ratings = ratings_before("2025-07-04", history, models_dir="~/models")
    assert ratings.through == date(2025, 7, 3)
    board = predicted_board(history, "2025-07-04", ratings)
    assert board == predicted_board(history, DAY, ratings)
    assert day_events(history, "2025-07-04") == day_events(history, DAY)
    assert run_study("runs", history, "2019").summary == run_study("runs", history, 2019).summary
    assert track_record("~/ledger", "2026-05-01", "2026-05-31")["empty"]
    assert Ledger("~/ledger").revisions("1") == [] and (tmp_path / "ledger").is_dir()
    assert load_release("~/models").release_id == load_release().release_id
    assert (park("17").name, team("112").abbreviation) == ("Wrigley Field", "CHC")
