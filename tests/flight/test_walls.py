import os

import numpy as np
import polars as pl
import pytest

from longball.errors import LongballError
from longball.events.log import FactLog
from longball.flight.park_effect import park_effect
from longball.flight.wall_files import bundled_walls, load_walls
from longball.flight.walls import DEGREES
from longball.parks import league_parks, park
from longball_services.runtime.walls import current_walls
from tests.events import made

CAMDEN, FENWAY, KAUFFMAN, COORS, MEXICO_CITY, LAS_VEGAS = 2, 3, 7, 19, 5340, 5355
HEADER = "venue_id,from_season,to_season,spray_deg,distance_ft,height_ft"


def at(walls, venue_id, season, degree):
    wall = walls.of(park(venue_id), season)
    return wall.distance_ft[degree + 45], wall.height_ft[degree + 45]


def home_with(folder, *lines):
    (folder / "walls.csv").write_text("\n".join(lines) + "\n")
    return folder


def test_every_home_park_has_a_measured_wall_and_an_elevation():
    for season in range(2022, 2028):
        parks = league_parks(season)
        assert len(parks) == 30
        assert {bundled_walls().of(each, season).source for each in parks} == {"measured"}
        assert None not in {each.elevation_ft for each in parks}


def test_the_bundled_walls_are_within_a_foot_of_the_survey(real_data, need):
    file = real_data.parent / "parks" / "fences_2025.csv"
    need(file.exists(), "the surveyed fences")
    for (venue_id,), survey in pl.read_csv(file).group_by("venue_id"):
        if park(venue_id).known:
            wall = bundled_walls().of(park(venue_id), 2025)
            assert np.abs(wall.distance_ft - survey["distance_ft"].to_numpy()).max() < 1
            assert np.abs(wall.height_ft - survey["height_ft"].to_numpy()).max() < 1


def test_a_wall_stands_only_in_its_seasons():
    walls = bundled_walls()
    camden = [round(at(walls, CAMDEN, season, -28)[0]) for season in (2022, 2024, 2025)]
    assert camden == [385, 385, 371]
    assert at(walls, CAMDEN, 2023, 30) == at(walls, CAMDEN, 2025, 30)
    moved_in = [at(walls, KAUFFMAN, 2026, degree)[0] for degree in (-45, -18, 0, 18, 45)]
    assert moved_in == pytest.approx([324.1, 384.4, 410.1, 385.1, 324.5], abs=0.7)
    assert at(walls, KAUFFMAN, 2025, -18) == pytest.approx((393, 9.2), abs=0.8)


def test_a_venue_we_do_not_know_gets_its_wall_and_air_from_its_schedule():
    def described(**fields):
        return FactLog([made.scheduled(venue_id=99999, **fields)]).facts().park

    posted = {"left_line_ft": 300, "center_ft": 380, "right_line_ft": 360}
    small = described(venue_distances=posted, venue_elevation_ft=4000)
    wall = bundled_walls().of(small, 2026)
    assert (wall.source, wall.distance_ft[[0, 45, 90]].tolist()) == ("signs", [300, 380, 360])
    assert bundled_walls().of(described(), 2026).source == "typical"
    assert park_effect(described(), 2026) == pytest.approx((1, 1), abs=0.06)
    effect, low = park_effect(small, 2026), park_effect(described(venue_distances=posted), 2026)
    assert low.right > low.left > 1 and effect.left > 1.3 * low.left


def test_a_surveyed_wall_outranks_the_signs():
    fenway = FactLog([made.scheduled(venue_id=FENWAY, venue_distances={"center_ft": 500})])
    wall = bundled_walls().of(fenway.facts().park, 2026)
    assert wall.distance_ft.tolist() == bundled_walls().of(park(FENWAY), 2026).distance_ft.tolist()


def test_an_operator_moves_part_of_a_wall_from_a_season_on(tmp_path):
    walls = load_walls(home_with(tmp_path, HEADER, "3,2027,,-20,360,8", "3,2027,,-45,340,8"))
    assert at(walls, FENWAY, 2027, -30) == (352, 8)
    assert at(walls, FENWAY, 2027, 10) == at(bundled_walls(), FENWAY, 2027, 10)
    assert at(walls, FENWAY, 2026, -30) == at(bundled_walls(), FENWAY, 2026, -30)
    assert load_walls(tmp_path) is walls
    assert load_walls(tmp_path / "no home") is bundled_walls()


def test_walls_saved_by_a_spreadsheet_read_the_same(tmp_path):
    lines = "\ufeffMy walls", "", "Venue ID;Spray_Deg;Distance (ft);HEIGHT_FT", "9;-45;300,5;8"
    wall = load_walls(home_with(tmp_path, *lines, ";;;", "9;45;390,5;8")).of(park(9), 2027)
    assert wall.distance_ft == pytest.approx(345.5 + DEGREES)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([HEADER, "3,,,0,400,8", "3,,,10,120,8"], "row 3.*distance_ft"),
        ([HEADER, "3,,,0,far,8", "3,,,10,400,8"], "row 2.*distance_ft"),
        ([HEADER, "3,,,0,400,", "3,,,10,400,8"], "row 2.*height_ft"),
        ([HEADER, "3,,,60,400,8", "3,,,10,400,8"], "spray_deg"),
        ([HEADER, "3,2027,2026,0,400,8", "3,2027,2026,9,400,8"], "to_season"),
        ([HEADER, "3,,,0,400,8"], "at least two points"),
        ([HEADER, "3,,,0,400,8", "3,,,0,410,8"], "two different points at 0°"),
        (["venue_id,spray_deg,distance_ft", "3,0,400"], "height_ft"),
        (["left,right", "1,2"], "venue_id"),
    ],
)
def test_a_wrong_wall_is_refused_with_its_cause(tmp_path, lines, message):
    with pytest.raises(LongballError, match=f"walls.csv.*{message}"):
        load_walls(home_with(tmp_path, *lines))


def test_a_service_keeps_its_walls_while_their_file_is_wrong(tmp_path):
    good = current_walls(home_with(tmp_path, HEADER, "3,,,-45,340,8", "3,,,45,340,8"))
    assert current_walls(home_with(tmp_path, HEADER, "3,,,-45")) is good
    home_with(tmp_path, HEADER, "3,,,-45,350,8", "3,,,45,350,8")
    os.utime(tmp_path / "walls.csv", (1, 1))
    assert at(current_walls(tmp_path), FENWAY, 2027, 0) == (350, 8)


def test_parks_without_a_record_are_judged_by_their_air_and_walls():
    effects = {each.venue_id: park_effect(each, 2026) for each in league_parks(2026)}
    assert np.mean(list(effects.values()), axis=0) == pytest.approx([1, 1])
    assert min(park_effect(park(MEXICO_CITY), 2026)) > 1.7 * max(effects[COORS])
    assert min(park_effect(park(LAS_VEGAS), 2026)) > 1
    assert effects[KAUFFMAN].right > 1.15 * park_effect(park(KAUFFMAN), 2025).right
    assert effects[FENWAY].right > effects[FENWAY].left
