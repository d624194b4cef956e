"""What counts as news, from the updates that real boards make."""

import re
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from longball.errors import LongballError
from longball.events.log import FactLog
from longball.pregame.board import game_board
from longball.pregame.ratings import bundled_ratings
from longball_services.alerts.alert import harmless, netted
from longball_services.alerts.news import GameMemory, Reporter
from longball_services.alerts.wishes import Wishes
from longball_services.runtime.projection.board_view import BoardView
from longball_services.runtime.projection.revising import causes_of
from longball_services.runtime.settings import Settings
from tests.events.made import CUBS, SCRATCHED, lineup, scheduled, status, weather

TODAY = date(2026, 6, 13)
BUSCH = CUBS[0]


class Game:
    """One game's events, turned into updates as the services do, and then into alerts."""

    def __init__(self, *events, **settings):
        self.wishes = Wishes.of(Settings(**{f"alert_{k}": v for k, v in settings.items()}))
        self.memory = GameMemory()
        self.start_over()
        self.alerts(*events)

    def start_over(self):
        self.log, self.board = FactLog(), None

    def alerts(self, *events):
        for event in events:
            self.log.add(event)
        board = game_board(self.log.facts(), bundled_ratings())
        update = BoardView(None).update(self.board, board, f"{TODAY}T12:00:00Z", causes_of(events))
        self.board = board
        return self._report(**update)

    def lines(self, *events):
        return [alert.line(TODAY) for alert in self.alerts(*events)]

    def balls(self, *outcomes, removed=()):
        ball = {"batter_id": BUSCH, "batter_name": None, "team_id": 112, "distance_ft": 412.0}
        contacts = [ball | {"at_bat_number": n, "outcome": outcome} for n, outcome in outcomes]
        alerts = self._report(type="contacts", contacts=contacts, removed=removed)
        return [alert.line(TODAY) for alert in alerts]

    def chance(self):
        return next(row for row in self.board["hitters"] if row["batter_id"] == BUSCH)[
            "probability"
        ]

    def _report(self, **update):
        heading = {"game_id": "900001", "date": str(TODAY), "simulated": False}
        alerts = Reporter(heading | update, self.memory, self.wishes).alerts()
        self.memory = GameMemory.model_validate_json(self.memory.model_dump_json())
        return alerts


def confirmed(**settings):
    return Game(scheduled(), lineup(-180), air(-170, 60), **settings)


def air(minute, temperature_f, out_mph=0):
    direction = "out_to_center" if out_mph else "calm"
    return weather(minute, temperature_f=temperature_f, wind_mph=out_mph, wind_direction=direction)


def test_a_scratch_names_him_and_what_his_chance_was_and_his_stand_in():
    game = confirmed()
    before = game.chance()
    lines = game.lines(lineup(-30, SCRATCHED))
    assert f"Michael Busch scratched, {before:.1%} to 0 (STL at CHC)" in lines
    assert [" is in the lineup, 0 to " in line for line in lines].count(True) == len(lines) - 1 == 1


def test_a_projected_starter_who_is_left_out_was_not_scratched():
    game = Game(scheduled(), lineup(-300, status="projected"), watch="busch")
    (line,) = game.lines(lineup(-180, SCRATCHED))
    assert line.startswith("Michael Busch is not in the lineup, ")


@pytest.mark.parametrize(
    ("watch", "heard"),
    [
        ("", True),
        ("Aaron Judge, MICHAEL BÜSCH", True),
        ("683737", True),
        ("nyy;chc", True),
        ("Bus, Judge, STL, 6837, .", False),
    ],
)
def test_the_watchlist_takes_names_ids_and_teams(watch, heard):
    lines = confirmed(watch=watch).lines(lineup(-30, SCRATCHED))
    assert any("Busch scratched" in line for line in lines) == bool(lines) == heard


def test_a_misspelt_name_or_kind_is_pointed_out():
    wishes = Wishes.of(Settings(alert_watch="Jose Ramirez, Aron Judge, NYY", alert_on="Home run"))
    assert wishes.strangers(bundled_ratings().names) == ["Aron Judge"]
    assert wishes.kinds == {"home_run"}
    with pytest.raises(LongballError, match="LONGBALL_ALERT_ON takes any of: scratch"):
        Wishes.of(Settings(alert_on="homer"))


def test_small_moves_add_up_to_one_and_a_move_that_is_undone_is_no_news():
    game = confirmed(watch="Busch", on="move", move_points=2)
    first, steps = game.chance(), iter(range(61, 135))
    while not (alerts := game.alerts(air(-160 + (degrees := next(steps)) / 10, degrees))):
        assert game.chance() - first < 0.02
    assert degrees > 62
    assert (alerts[0].previous_probability, alerts[0].probability) == (first, game.chance())
    (gale,), (lull,) = game.alerts(air(-60, 100, 25)), game.alerts(air(-50, 60))
    assert [(each.previous_probability, each.probability) for each in netted([*alerts, gale])] == [
        (first, gale.probability)
    ]
    assert netted([*alerts, gale, lull]) == []


def test_a_chance_that_hovers_at_the_threshold_is_announced_once():
    probe = confirmed()
    probe.alerts(air(-160, 95))
    game = confirmed(watch="Busch", on="chance", chance_pct=probe.chance() * 100 - 0.01)
    heard = [game.lines(air(-160 + n, degrees)) for n, degrees in enumerate((95, 94, 95, 40, 95))]
    assert [len(lines) for lines in heard] == [1, 0, 0, 0, 1]
    assert " is past " in heard[0][0]


def test_a_home_run_is_told_once_beside_his_forecast_and_so_is_its_reversal():
    game = confirmed()
    forecast = f"; his chance was {game.chance():.1%} (STL at CHC)"
    assert game.balls((1, "out"), (9, "home_run")) == [f"Michael Busch homered, 412 ft{forecast}"]
    assert game.balls((9, "home_run")) == []  # scored again, as when the weather changes
    assert "his number 2 of the game" in game.balls((20, "home_run"))[0]
    reversal = ["Michael Busch had a home run taken away (STL at CHC)"]
    assert game.balls((20, "double")) == game.balls(removed=[9]) == reversal


def test_a_postponement_is_told_and_a_board_made_after_first_pitch_is_not():
    (line,) = confirmed(watch="Busch").lines(status(-20, "postponed"))
    assert "Busch will not play: the game is postponed" in line
    late = Game(scheduled())
    assert late.lines(status(0, "started"), lineup(-1, SCRATCHED, reconstructed=True)) == []


def test_a_board_that_is_built_again_from_its_events_repeats_nothing():
    events = [scheduled(), lineup(-180), lineup(-30, SCRATCHED)]
    game = Game(*events[:2])
    assert game.lines(events[2])
    game.start_over()
    assert [game.lines(event) for event in events] == [[], [], []]
    assert any("Busch is in the lineup" in line for line in game.lines(lineup(-10)))


@given(
    st.lists(
        st.text(max_size=5)
        | st.sampled_from(
            ["@everyone", "<!channel>", "<@&1>", "<#C1>", "\n", "\u202e", "\uff20all"]
        )
    )
)
def test_no_name_can_mention_anyone_or_carry_markup(parts):
    name = harmless("".join(parts))
    assert not re.search(r"[@\uff20<>#&*_~`|\[\]:/\\]", name)
    assert name.isprintable()


@pytest.mark.parametrize(
    "name", ["Ronald Acuña Jr.", "Ke'Bryan Hayes", "Crow-Armstrong", "大谷 翔平"]
)
def test_real_names_are_left_as_they_are(name):
    assert harmless(name) == name
