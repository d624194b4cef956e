import json
from zoneinfo import ZoneInfo

import pytest

from longball.parks import PARKS, home_venue_id, park, retrosheet_venue_id
from longball.teams import TEAM_ID_OF_ABBREVIATION, TEAM_ID_OF_RETROSHEET_CODE, TEAMS, team


def test_a_franchise_keeps_its_id_and_changes_its_park():
    assert {TEAM_ID_OF_ABBREVIATION[name] for name in ("OAK", "ATH")} == {133}
    assert {TEAM_ID_OF_RETROSHEET_CODE[code] for code in ("OAK", "ATH")} == {133}
    assert {TEAM_ID_OF_ABBREVIATION[name] for name in ("ARI", "AZ")} == {109}
    assert [home_venue_id(133, season) for season in (2024, 2025)] == [10, 2529]
    assert [home_venue_id(139, season) for season in (2024, 2025, 2026)] == [12, 2523, 12]


def test_unknown_ids_get_placeholders():
    assert (park(99999).known, park(99999).roof_type) == (False, "open")
    assert not park(home_venue_id(9, 2025)).known
    assert team(9).name == "Team 9"
    assert retrosheet_venue_id("NEW01") < 0


def test_every_park_has_its_own_id_and_a_real_time_zone():
    assert len({each.venue_id for each in PARKS}) == len(PARKS)
    assert all(ZoneInfo(each.time_zone) for each in PARKS)


def test_todays_parks_match_the_recorded_replies(real_data):
    assert len(TEAMS) == 30
    for club in TEAMS:
        home = park(home_venue_id(club.team_id, 2026))
        reply = real_data / "responses/mlb/venues" / f"venue_{home.venue_id}.json"
        venue = json.loads(reply.read_bytes())
        assert home.roof_type == venue["fieldInfo"]["roofType"].lower()
        assert home.bearing_deg == venue["location"]["azimuthAngle"]
        place = venue["location"]["defaultCoordinates"]
        assert (home.latitude, home.longitude) == pytest.approx(tuple(place.values()), abs=1e-4)
