"""What MLB writes where it does not know, and what it knows that Longball's tables do not."""

import json
from datetime import UTC, date, datetime

import pytest

from longball.events.log import FactLog
from longball.history.calendar import FIRST_DAYS, LAST_DAYS, usual_season
from longball.parks import park
from longball.pregame.board import game_board
from longball.pregame.ratings import bundled_ratings
from longball_services.feeds.mlb.game_feed import read_game_feed
from longball_services.feeds.mlb.saved import read_saved
from tests.feeds import recorded
from tests.feeds.made_game import MadeGame

NOW = datetime(2027, 1, 1, tzinfo=UTC)
WEDNESDAY = date(2025, 10, 8)
PLACEHOLDER = datetime(2025, 10, 8, 7, 33, tzinfo=UTC)


def row(status=(), **fields):
    (made,) = MadeGame(1, WEDNESDAY, PLACEHOLDER, PLACEHOLDER).rows.values()
    return made | {"status": made["status"] | dict(status), "dayNight": "day"} | fields


def read_rows(*rows):
    return read_saved(json.dumps({"dates": [{"games": rows}]}).encode(), NOW)


def board_of(events):
    return game_board(FactLog(events).facts(), bundled_ratings())


@pytest.mark.parametrize(
    ("fields", "likely"),
    [
        ({"gameType": "D"}, "2025-10-09T00:00:00Z"),
        (
            {"officialDate": "2025-10-12", "gameDate": "2025-10-12T07:33:00Z"},
            "2025-10-12T18:30:00Z",
        ),
        ({"gameNumber": 2, "gameDate": "2025-10-08T18:25:00Z"}, "2025-10-08T21:40:00Z"),
        ({"gameNumber": 2}, "2025-10-09T00:00:00Z"),
    ],
    ids=["a weekday", "a Sunday", "after the first of two", "the second of two"],
)
def test_a_start_that_is_not_set_says_so_and_takes_a_likely_hour(fields, likely):
    board = board_of(read_rows(row({"startTimeTBD": True}, **fields))[0])
    assert (board["start_time_tbd"], board["day_night"]) == (True, None)
    assert datetime.fromisoformat(board["starts_at"]) == datetime.fromisoformat(likely)
    assert all(hitter["start_time_tbd"] for hitter in board["hitters"])


def test_a_game_put_off_before_its_time_was_set_stays_on_its_own_date():
    status = {"startTimeTBD": True, "codedGameState": "D"}
    board = board_of(read_rows(row(status, officialDate="2025-10-09"))[0])
    assert (board["date"], board["status"]) == ("2025-10-08", "postponed")


def test_a_feed_keeps_the_start_unset_only_until_first_pitch():
    game = MadeGame(1, WEDNESDAY, PLACEHOLDER, PLACEHOLDER)

    def scheduled():
        unset = game.body.replace(b'"codedGameState"', b'"startTimeTBD": true, "codedGameState"')
        return read_game_feed(unset).game

    assert (scheduled().start_time_tbd, scheduled().starts_at.hour) == (True, 0)
    game.post_lineups(PLACEHOLDER)
    game.play(first_pitch := PLACEHOLDER.replace(hour=21))
    assert (scheduled().start_time_tbd, scheduled().starts_at) == (None, first_pitch)


@pytest.mark.parametrize(
    ("wording", "status"), [("Scheduled: COVID-19", "scheduled"), ("Suspended: Rain", "suspended")]
)
def test_code_t_is_told_apart_by_its_wording(wording, status):
    board = board_of(read_rows(row({"codedGameState": "T", "detailedState": wording}))[0])
    assert (board["status"], board["frozen"]) == (status, status == "suspended")


def test_mlb_fills_a_listed_parks_blanks_and_overrules_nothing():
    place = {"azimuthAngle": 20, "defaultCoordinates": {"latitude": 51.5, "longitude": -0.1}}
    parks = [
        FactLog(read_rows(row(venue={"id": venue_id, "location": place}))[0]).facts().park
        for venue_id in (17, 13)
    ]
    assert parks[0] == park(17)
    assert (parks[1].name, parks[1].bearing_deg, parks[1].latitude) == (park(13).name, 20, 51.5)


def test_mexico_city_has_the_coordinates_that_mlb_lacks():
    assert (park(5340).latitude, park(5340).longitude) == pytest.approx((19.4, -99.09), abs=0.01)


def test_a_hitter_whom_only_the_schedules_lineup_names_is_named_even_once_scratched():
    nine = [{"id": 9_000_000 + n, "fullName": f"Rookie {n}"} for n in range(10)]
    events, _ = read_rows(row(lineups={"homePlayers": nine[:9]}))
    later, _ = read_rows(row(lineups={"homePlayers": nine[1:]}))
    events += [event.model_copy(update={"observed_at": PLACEHOLDER}) for event in later]
    names = {hitter["name"] for hitter in board_of(events)["hitters"]}
    assert names >= {each["fullName"] for each in nine}


def test_an_odd_detail_costs_only_itself_and_an_odd_row_only_its_game():
    venue = {"id": 1, "location": {"azimuthAngle": "NE", "elevation": 151}, "timeZone": {"id": "?"}}
    itself = {side: {"team": {"id": 112}} for side in ("away", "home")}
    events, problems = read_rows(row(gamePk=2, teams=itself), row(venue=venue))
    game = events[0]
    assert (game.venue_bearing_deg, game.venue_time_zone, game.venue_elevation_ft) == (
        None,
        None,
        151,
    )
    assert [problem.game_id for problem in problems] == ["2"]


def test_a_new_club_counts_but_a_postseason_placeholder_does_not():
    teams = {"away": {"team": {"id": 5513}}, "home": {"team": {"id": 112}}}
    assert board_of(read_rows(row(teams=teams))[0])["away"]["team_id"] == 5513
    assert read_rows(row(teams=teams, gameType="L")) == ([], ())


def test_a_real_feed_gives_the_parks_details_and_the_score(real_data):
    reading = read_game_feed(recorded.body(real_data, "mlb/feed_states/*_776792_*"))
    game, line = reading.game, FactLog(reading.events).linescore()
    assert (game.venue_elevation_ft, game.venue_distances.center_ft) == (535, 404)
    assert (game.venue_time_zone.key, game.venue_latitude) == ("America/New_York", 39.097389)
    assert (line.inning, line.half, line.away_score, line.home_score) == (8, "top", 4, 1)


def test_the_rule_for_seasons_to_come_fits_those_that_have_been():
    assert usual_season(2027) == (date(2027, 3, 25), date(2027, 9, 26))
    for season in (2018, 2019, 2023, 2024, 2025, 2026):
        opening, last = usual_season(season)
        assert 0 <= (opening - FIRST_DAYS[season]).days <= 9  # an opening night, or a series abroad
        assert 0 <= (LAST_DAYS[season] - last).days <= 1  # a tiebreaker or a make-up
