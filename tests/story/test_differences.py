"""A cause is what differs between two boards, whichever events brought it about."""

from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from longball.events.log import FactLog
from longball.pregame.explanation import explain
from longball.story.game import GameStory
from longball_services.runtime.projection.board_view import BoardView
from tests.events import made
from tests.events.made import CUBS, SCRATCHED, STAND_IN
from tests.stack.offline import expected_board

SEATTLE = made.scheduled(venue_id=made.SEATTLE)
ROSTER = (*CUBS, STAND_IN)


def published(*batches):
    """The updates that subscribers would get, if each batch of events arrived together."""
    log, board, updates = FactLog(), None, []
    for batch in batches:
        for event in batch if isinstance(batch, list) else [batch]:
            log.add(event)
        new = expected_board(log)
        if new and (update := BoardView.update(SimpleNamespace(), board, new, "now", [])):
            board = new
            updates.append(update)
    return updates


def story_of(updates):
    story = GameStory()
    for update in updates:
        story.add(update)
    return story


def texts(differences):
    return [each["text"] for each in differences]


def last_words(*batches):
    return texts(story_of(published(*batches)).moves()[-1]["differences"])


def test_a_second_confirmed_lineup_names_the_scratch_and_who_is_in():
    story = story_of(published(made.scheduled(), made.lineup(-90), made.lineup(-30, SCRATCHED)))
    first, confirmed, again = (texts(move["differences"]) for move in story.moves())
    assert (first, confirmed[0]) == ([], "CHC lineup confirmed")
    assert not any("scratched" in text for text in confirmed)
    assert again[0] == "Michael Busch scratched"
    assert [text.endswith(" in, batting 1st") for text in again] == [False, True]
    assert texts(story.revisions_of("home", CUBS[0])[-1]["differences"]) == [
        "Michael Busch scratched"
    ]
    assert texts(story.news()) == ["Michael Busch scratched"]


def test_a_scratch_who_is_put_back_is_no_longer_news():
    lineups = [made.lineup(-90), made.lineup(-30, SCRATCHED), made.lineup(-20)]
    news = story_of(published(made.scheduled(), *lineups)).news()
    assert [each["batter_id"] for each in news] == [STAND_IN]


def test_two_hitters_who_change_places():
    swapped = (CUBS[1], CUBS[0], *CUBS[2:])
    said = last_words(made.scheduled(), made.lineup(-90), made.lineup(-30, swapped))
    assert sorted(said) == ["Michael Busch batting 1st → 2nd", "Nico Hoerner batting 2nd → 1st"]


def test_a_hitter_who_leaves_the_roster_falls_to_nothing_and_rises_from_it():
    rosters = [made.roster(-300 + n, "home", ids) for n, ids in enumerate([ROSTER, ROSTER[1:]])]
    updates = published([made.scheduled(), rosters[0]], rosters[1], made.roster(-9, "home", ROSTER))
    gone = story_of(updates[:2])
    had = gone.revisions_of("home", CUBS[0])[0]["probability"]
    assert texts(gone.moves()[-1]["differences"])[0] == "Michael Busch off the roster"
    assert [(x["name"], x["previous_probability"]) for x in gone.moves()[-1]["removed"]] == [
        ("Michael Busch", had)
    ]
    assert explain(gone.last_row_of(CUBS[0]))["probability"] == 0
    back = story_of(updates)
    assert [each["probability"] for each in back.revisions_of("home", CUBS[0])] == [had, 0, had]
    assert (texts(gone.news()), back.news()) == (["Michael Busch off the roster"], [])


def test_a_postponement_is_the_one_cause_for_everybody():
    story = story_of(published(made.scheduled(), made.lineup(-90), made.status(-9, "postponed")))
    assert texts(story.moves()[-1]["differences"]) == ["Postponed (was scheduled)"]
    last = story.revisions_of("home", CUBS[3])[-1]
    assert (last["probability"], texts(last["differences"])) == (0, ["Postponed (was scheduled)"])


def test_the_roof_that_counts_is_named_and_not_the_latest_event():
    forecasts = [made.weather(n - 200, source="forecast", temperature_f=n + 6) for n in range(40)]
    roofs = [made.roof(-100, "closed", source="operator"), made.roof(-50, "open")]
    assert last_words(SEATTLE, [*forecasts, *roofs]) == ["Roof closed (was undecided)"]
    indoors = last_words([SEATTLE, *roofs], forecasts)
    assert indoors == ["Temperature unknown → 45°F (no effect indoors)"]


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"humidity_pct": 80}, "Humidity 50% → 80%"),
        ({"temperature_f": 80.2}, "Temperature 80.0°F → 80.2°F"),
        ({"wind_direction": "in_from_left"}, "Wind 10 mph out to left → 10 mph in from left"),
        ({"wind_mph": 0, "wind_direction": "calm"}, "Wind 10 mph out to left → calm"),
        ({"rain_chance_pct": 60}, "Chance of rain unknown → 60%"),
    ],
)
def test_only_the_weather_that_changed_is_named(changes, expected):
    air = {"temperature_f": 80, "humidity_pct": 50, "wind_mph": 10, "wind_direction": "out_to_left"}
    first, second = made.weather(-90, **air), made.weather(-60, **air | changes)
    assert last_words(made.scheduled(), first, second) == [expected]


@pytest.mark.parametrize(
    ("event", "expected"),
    [
        (made.scheduled(-99, pitcher=None), "STL starter Sonny Gray → to be named"),
        (made.scheduled(-99, starts_at="2026-06-13T23:05Z"), "Start 1:20 PM CDT → 6:05 PM CDT"),
        (made.scheduled(-99, venue_id=3), "Park Wrigley Field → Fenway Park"),
        (made.event("park.rated", -99, left_factor=1.5, right_factor=1.5), "Park factor "),
        (made.status(0, "started"), "First pitch"),
    ],
)
def test_each_other_kind_of_change(event, expected):
    (said,) = last_words([made.scheduled(), made.lineup(-200)], event)
    assert said.startswith(expected)


def test_a_forecast_s_wind_is_named_even_once_another_is_reported():
    reported = made.weather(-99, wind_mph=5, wind_direction="left_to_right")
    first, second = (
        made.weather(minute, source="forecast", wind_mph=9, wind_direction=direction)
        for minute, direction in ((-90, "out_to_left"), (-60, "in_from_left"))
    )
    said = last_words(made.scheduled(), reported, first, second)
    assert said == ["Forecast wind 9 mph out → 9 mph in"]


def test_a_story_that_begins_late_invents_no_change():
    weather = [made.weather(-80 + n, temperature_f=60 + n) for n in range(3)]
    updates = published(made.scheduled(), made.lineup(-90), made.status(-85, "delayed"), *weather)
    for first in range(1, len(updates) - 1):
        late, whole = story_of(updates[first:]).moves(), story_of(updates).moves()[first:]
        assert [move["differences"] for move in late[1:]] == [x["differences"] for x in whole[1:]]


@settings(max_examples=20)
@given(st.lists(st.lists(made.any_event, min_size=1, max_size=3), max_size=6))
def test_every_revision_has_a_cause_and_each_hitter_s_changes_add_up(batches):
    story = story_of(published(made.scheduled(), *batches))
    assert all(move["differences"] for move in story.moves()[1:])
    for batter_id in (CUBS[0], STAND_IN):
        chance = 0
        for revision in story.revisions_of("home", batter_id):
            assert (revision["previous_probability"] or 0) == chance
            chance = revision["probability"]
