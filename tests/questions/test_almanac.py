"""Players, leaders and parks on a fresh install, and as the home changes under their cache."""

import shutil
from dataclasses import replace
from datetime import date

import polars as pl
import pytest

import longball as front
from longball import LongballError
from longball.home import cache_dir, home_dir, ledger_dir, models_dir
from longball.pregame.coefficients import model_for, save_model
from longball.questions.almanac import shelf
from longball.questions.almanac.almanac import Almanac
from longball.questions.player_starts import starts_of
from tests.dashboard.graded import grade_days
from tests.history import made

pytestmark = pytest.mark.filterwarnings("ignore:Statcast's 2025")
COORS, WRIGLEY = 19, 17


@pytest.fixture(scope="module")
def used_once(tmp_path_factory):
    home = tmp_path_factory.mktemp("fresh")
    front.player("Judge", home=home)
    front.park_factors(home=home)
    return home


@pytest.fixture(autouse=True)
def home(used_once, _own_home):
    return shutil.copytree(used_once, home_dir())


def test_a_fresh_install_has_talent_and_says_what_an_import_would_add(longball):
    ohtani = front.player("ohtani")
    page = ohtani.hitting
    assert page.seasons["home_runs"].to_list() == [34, 44, 54, 55]
    assert page.talent["rank"] <= 5 and page.trend.height == 4 and page.parks.height == 30
    assert ohtani.pitching.seasons["season"].to_list() == [2022, 2023, 2025]
    assert page.contact is None and page.balls.is_empty() and "xwoba" in page.balls.columns
    assert all("longball data sync" in note for note in ohtani.notes) and ohtani.notes
    with pytest.warns(UserWarning, match="would add xwOBA"):
        assert "Kyle Schwarber" in front.leaders(limit=5)["name"]
    said = longball("leaders", "--by", "xwoba")
    assert not said.stdout and "Statcast's 2025 would add" in said.stderr


def test_the_parks_are_as_fans_know_them():
    parks = front.park_factors()
    by_name = {row["name"]: row for row in parks.iter_rows(named=True)}
    assert len(by_name) == 30 and parks["factor"].mean() == pytest.approx(1, abs=0.04)
    assert parks.sort("carry_ft")["venue_id"][-1] == COORS and by_name["Coors Field"]["factor"] > 1
    assert parks.sort("per_10_mph_out")["venue_id"][-1] == WRIGLEY
    dome = by_name["Tropicana Field"]
    assert dome["per_10_f_warmer"] == dome["per_10_mph_out"] == 0
    assert by_name["Fenway Park"]["highest_wall_ft"] == 37
    assert by_name["Oracle Park"]["factor"] < 0.9
    assert front.park_factors(park="ATH")["name"].item() == "Sutter Health Park"
    assert front.park_factors(2025, park="TB")["name"].item() == "George M. Steinbrenner Field"


@pytest.mark.parametrize(
    ("ask", "error"),
    [
        (lambda: front.player("Barry Bonds"), "No player matches 'Barry Bonds'.*back to 2022"),
        (lambda: front.player("Aaron Jugde"), "Did you mean Aaron Judge"),
        (lambda: front.player(None), "not a name or an id"),
        (lambda: front.player(10**30), "No player matches"),
        (lambda: front.leaders(1998), "no games from 1998"),
        (lambda: front.leaders("2023-2025"), "one season"),
        (lambda: front.leaders(by="speed"), "`by` must be one of power"),
        (lambda: front.leaders(limit=0), "at least 1"),
        (lambda: front.park_factors(park="Oakland Coliseum"), "no team's home in 2026"),
    ],
)
def test_a_mistake_is_named(ask, error):
    with pytest.raises(LongballError, match=error):
        ask()


def test_a_new_wall_or_model_shows_at_once(home):
    (home / "walls.csv").write_text(
        "venue_id,spray_deg,distance_ft,height_ft\n19,-45,300,8\n19,45,300,8\n"
    )
    assert front.park_factors(park=COORS)["center_ft"].item() == 300
    model = model_for(2026)
    flat = {term: 0.0 if term.startswith("park.") else x for term, x in model.home_runs.items()}
    save_model(replace(model, home_runs=flat), models_dir(home) / "pregame")
    assert front.park_factors()["factor"].unique().to_list() == [1]


def test_an_import_shows_at_once_and_part_of_a_season_is_called_so(real_data, longball):
    longball("data", "import", real_data / "statcast/exports/savant_2025-07-24_118col.csv")
    with pytest.warns(UserWarning, match=r"cover only 389 of the league's 182,\d+"):
        best = front.leaders(by="xwoba_on_contact", min_pa=1).row(0, named=True)
    page = front.player(best["player_id"]).hitting
    assert page.contact["xwoba_on_contact"] == best["xwoba_on_contact"] and page.contact["pa"] < 7
    assert best["pa"] > page.contact["pa"] and best["expected_from_speed_and_angle"] is None


def test_without_the_register_nobody_is_there_twice(tmp_path, longball):
    longball("data", "import", made.write_zip(tmp_path / "2025eve.zip", made.Game(1)))
    assert front.leaders(by="home_runs")["player_id"].min() > 0
    assert "Chadwick register" in front.player("Judge").notes[-1]


def test_forecasts_of_record_are_shown_as_they_are_graded(home):
    def his_starts():
        almanac = Almanac(home)
        him = almanac.mornings(2026).filter(player_id=first["batter_id"])
        return starts_of(him, almanac.published(2026), first["batter_id"]).to_dicts()

    grade_days(ledger_dir(home), [date(2026, 5, 1)])
    first = front.track_record().forecasts.drop_nulls("homered").row(0, named=True)
    (start,) = his_starts()
    assert start["published"] and start["home_runs"] == first["homered"]
    assert start["probability"] == pytest.approx(first["probability_if_starts"], abs=1e-4)
    grade_days(ledger_dir(home), [date(2026, 5, 2)])
    assert len(his_starts()) == 2


def test_a_kept_table_is_made_again_only_if_its_sources_or_its_bytes_change(home):
    remade, table = [], pl.DataFrame({"home_runs": [62, 73]})

    def kept(name, sources):
        return shelf.kept(cache_dir(home) / name, sources, lambda: remade.append(name) or table)

    kept("first", 1)
    saved = (cache_dir(home) / "first").read_bytes()
    flipped = saved.replace(bytes([73]), bytes([74]))
    for name, content in {"copy": saved, "old": saved, "flipped": flipped, "cut": b"x"}.items():
        (cache_dir(home) / name).write_bytes(content)
        assert kept(name, 2 if name == "old" else 1).equals(table)
    assert remade == ["first", "old", "flipped", "cut"]
