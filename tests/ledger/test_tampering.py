"""Honest slips are put right, and nothing that is sent after the fact improves the record."""

import shutil
from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from longball.events.examples import EXAMPLES
from longball.events.log import FactLog
from longball.history.store import History
from longball.pregame.board import game_board
from longball.pregame.ratings import bundled_ratings
from longball.record.report import track_record
from longball.record.store import Ledger
from longball.record.tables import Grades
from longball.record.to_history import owe_missing_games, update_history
from longball.times import iso
from longball_services.runtime.projection.board_view import BoardView
from tests.events.made import (
    CARDINALS,
    CUBS,
    SCRATCHED,
    START,
    any_event,
    ball,
    completed,
    lineup,
    scheduled,
    status,
    taken_back,
    weather,
    with_take_backs,
)

MORNING = (scheduled(), lineup(-200), lineup(-200, CARDINALS, side="away"))
GALE = {"source": "operator", "wind_mph": 30, "wind_direction": "out_to_center"}


class Game:
    """Events go to the board and to the ledger, as they do in the stack, at a given minute."""

    def __init__(self, folder, morning=MORNING):
        self.ledger, self.history = Ledger(folder / "ledger"), History(folder / "history")
        self._facts, self._board = FactLog(), None
        self.send(-200, *morning)

    def send(self, minute, *events):
        now, updates, contacts = START + timedelta(minutes=minute), [], []
        for event in events:
            self._facts.add(event)
            if event.type == "game.completed":
                self.ledger.add_result(event, now)
            elif event.type == "event.taken_back":
                self.ledger.add_take_back(event)
        board = game_board(self._facts.facts(), bundled_ratings())
        if update := BoardView(redis=None).update(self._board, board, iso(now), []):
            self._board, updates = board, [update]
        if self._facts.balls():
            contacts = [update_of_balls(board, now)]
        self.ledger.add_updates(updates, contacts=contacts)
        return self._board["revision"]

    def record(self):
        return track_record(self.ledger.dir)

    def graded_revision(self):
        return Grades.read(self.ledger.dir).games["revision"].item()

    def dates_in_history(self):
        update_history(self.ledger.dir, self.history)
        return [str(day) for day in self.history.games().collect()["date"]]


def update_of_balls(board, now):
    heading = {name: board[name] for name in ("game_id", "date")}
    return heading | {"published_at": iso(now), "contacts": [{"at_bat_number": 1}]}


@pytest.fixture
def game(tmp_path):
    return Game(tmp_path)


@pytest.mark.parametrize(
    "undoing",
    [
        [status(-110, "scheduled")],
        [taken_back(status(-120, "started"))],
        [status(-111, "postponed"), status(-110, "scheduled")],
    ],
    ids=["scheduled", "taken back", "postponed"],
)
def test_a_false_start_undone_before_the_game_is_due_leaves_the_scratch_to_be_graded(game, undoing):
    game.send(-120, status(-120, "started"))
    game.send(-110, *undoing)
    scratch = game.send(-50, lineup(-50, SCRATCHED))
    game.send(1, status(1, "started"))
    game.send(170, completed(170))
    assert game.graded_revision() == scratch


def test_a_scratch_during_a_rain_delay_is_graded(game):
    game.send(0, status(0, "delayed"))
    scratch = game.send(50, lineup(50, SCRATCHED))
    game.send(60, status(60, "started"))
    game.send(200, completed(200))
    assert game.graded_revision() == scratch


def test_a_make_up_is_graded_on_its_own_boards(game):
    game.send(60, status(60, "postponed"))
    tomorrow = {"official_date": "2026-06-14", "starts_at": START + timedelta(days=1)}
    make_up = game.send(90, status(90, "scheduled"), scheduled(90, **tomorrow))
    game.send(1441, status(1441, "started"))
    game.send(1600, completed(1600, **tomorrow))
    assert game.graded_revision() == make_up


STARTED, LATE_GALE = status(1, "started"), weather(100, **GALE)
TOMORROW = {"official_date": "2026-06-14", "starts_at": START + timedelta(days=1)}
LATER = scheduled(95, source="operator", starts_at=START + timedelta(hours=5))
TRICKS = {
    "take the start back": [[STARTED], [taken_back(STARTED), LATE_GALE], [status(150, "started")]],
    "schedule it again": [
        [STARTED],
        [status(95, "scheduled"), LATE_GALE],
        [status(150, "started")],
    ],
    "move the start": [
        [STARTED],
        [LATER, taken_back(STARTED)],
        [LATE_GALE],
        [status(150, "started")],
    ],
    "postpone it to tomorrow": [
        [STARTED],
        [status(90, "postponed"), status(95, "scheduled"), scheduled(95, **TOMORROW), LATE_GALE],
    ],
    "backdate the weather": [[STARTED], [weather(-5, **GALE)]],
    "backdate the start": [[status(-300, "started")]],
    "never start it": [[LATE_GALE], [status(150, "final")]],
    "never start it, and move the start": [[LATER], [LATE_GALE]],
    "start it after a ball": [[ball(5)], [LATE_GALE], [status(150, "started")]],
    "call it made up": [[STARTED], [scheduled(-1, source="operator", simulated=True)]],
    "take the schedule back": [[STARTED], [taken_back(scheduled())]],
}


@pytest.mark.parametrize("trick", TRICKS)
def test_what_is_sent_during_the_game_cannot_change_the_board_of_record(game, trick):
    for step, events in enumerate(TRICKS[trick]):
        game.send(5 + 50 * step, *events)
    game.send(170, completed(170, **(TOMORROW if "tomorrow" in trick else {})))
    assert (game.graded_revision(), game.record()["hitters"]["graded"]) == (1, 18)


def test_a_game_called_off_after_a_ball_is_counted_as_abandoned(game):
    game.send(5, STARTED, ball(5))
    game.send(90, status(90, "cancelled"))
    assert game.record()["games"]["void_because"] == {"abandoned": 1}


homers = st.lists(st.sampled_from(CUBS), max_size=4)
changed_results = st.builds(completed, st.integers(170, 172), homers)


@settings(max_examples=25)
@given(
    events=with_take_backs(st.one_of(any_event, changed_results), most=6),
    withdrawn=st.sets(st.integers(0, 4)),
)
def test_nothing_sent_after_the_result_improves_the_record(tmp_path_factory, events, withdrawn):
    game, result = Game(tmp_path_factory.mktemp("game")), completed(170, CUBS[7:])
    game.send(1, STARTED)
    game.send(170, result)
    before = game.record()
    true_events = [*MORNING, STARTED, result]
    for event in [*(taken_back(true_events[each]) for each in withdrawn), *events]:
        game.send(200, event)
    after = game.record()
    assert (after["games"], game.graded_revision()) == (before["games"], 1)
    for model, old in before["models"].items():
        new = after["models"][model]
        assert new["log_loss"] >= old["log_loss"] and new["brier"] >= old["brier"]
        assert all(new[name] is None or new[name] <= old[name] for name in ("skill", "auc"))


def test_a_correction_changes_the_counts_and_may_cost_but_never_flatters(game):
    (board,) = game.ledger.revisions("900001")
    by_chance = sorted(board["hitters"], key=lambda row: -row["probability"])
    cubs = [row["batter_id"] for row in by_chance if row["batter_id"] in CUBS]
    game.send(170, completed(170, cubs[:2]))
    first = game.record()["models"]["fitted"]
    game.send(180, completed(180, cubs[:1]))
    record = game.record()
    assert (record["hitters"]["homered"], record["corrections"]["games"]) == (1, 1)
    assert record["models"]["fitted"] == first
    assert record["corrections"]["models"]["fitted"]["log_loss"] < first["log_loss"]
    game.send(190, completed(190, cubs[-2:]))
    assert game.record()["models"]["fitted"]["log_loss"] > first["log_loss"]


def test_a_result_taken_back_leaves_the_history_but_not_the_record(game):
    game.send(170, first := completed(170))
    game.send(180, second := completed(180, official_date="2026-06-12"))
    assert game.dates_in_history() == ["2026-06-12"]
    game.send(190, taken_back(second))
    assert game.dates_in_history() == ["2026-06-13"]
    game.send(200, taken_back(first))
    assert game.dates_in_history() == []
    assert (game.record()["hitters"]["homered"], game.record()["corrections"]["games"]) == (1, 1)


def test_a_history_that_has_lost_a_result_is_given_it_again(game):
    game.send(170, completed(170))
    assert game.dates_in_history() == ["2026-06-13"]
    shutil.rmtree(game.history.root)
    owe_missing_games(game.ledger.dir, game.history)
    assert game.dates_in_history() == ["2026-06-13"]


def test_a_result_dated_years_off_reaches_neither_until_it_is_corrected(game):
    game.send(170, completed(170, CUBS, official_date="2062-06-13"))
    game.ledger.add_result(completed(170, game_id="other", official_date="2062-06-13"), START)
    assert (game.dates_in_history(), game.record()["games"]["pending"]) == ([], 1)
    game.send(180, completed(180))
    assert game.dates_in_history() == ["2026-06-13"]
    assert (game.record()["hitters"]["homered"], game.record()["corrections"]["games"]) == (1, 0)


def test_the_manuals_example_game_is_not_in_the_record(tmp_path):
    record = Game(tmp_path, EXAMPLES[:-1]).record()
    assert record["games"] == {"graded": 0, "pending": 0, "void": 0, "void_because": {}}


def test_expected_home_runs_and_two_or_more_are_graded_as_if_he_starts(tmp_path):
    game = Game(tmp_path, [scheduled(), lineup(-200, status="projected")])
    twice = completed(170).model_dump()
    twice["plate_appearances"] += (twice["plate_appearances"][0] | {"at_bat_number": 10},)
    game.send(170, type(completed(170))(**twice))
    confirmed = game_board(FactLog([scheduled(), lineup(-200)]).facts(), bundled_ratings())
    expected = sum(
        row["expected_home_runs"] for row in confirmed["hitters"] if row["side"] == "home"
    )
    home = Grades.read(game.ledger.dir).forecasts.filter(side="home").drop_nulls("homered")
    assert home["expected_home_runs_if_starts"].sum() == pytest.approx(expected, rel=0.01)
    record = game.record()
    assert (record["expected_home_runs"]["fitted"]["hit"], record["hitters"]["homered"]) == (2, 1)
    assert record["two_or_more"]["happened"] == 1
    assert 0 < record["two_or_more"]["models"]["fitted"]["mean_predicted"] < 0.03
