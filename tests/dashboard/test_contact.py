"""The park's wall, and a ball's flight in every park, in Chromium against a whole stack."""

import json

import pytest
from playwright.sync_api import expect
from pydantic import SecretStr

from longball_services.runtime.settings import Settings
from tests.dashboard.days import Day
from tests.dashboard.looking import assert_fits_a_phone, panel
from tests.events import made
from tests.stack.processes import longball_up
from tests.stack.servers import wait_for


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="module")
def stack(home):
    with longball_up("--no-feed", env={"LONGBALL_HOME": str(home)}) as up:
        redis_url = json.loads((home / "stack.json").read_text())["redis_url"]
        yield up, Settings(home=home, redis_url=SecretStr(redis_url))


@pytest.fixture
def day(stack):
    return Day(*stack)


def test_a_ball_opens_to_show_its_flight_in_each_park(page, day):
    day.with_one_game(
        made.ball(5, 1, spray_angle_deg=-20, distance_ft=381),
        made.ball(6, 2, launch_speed_mph=88, outcome=None),
    )
    page.goto(day.address(f"contact/{day.game_id}"))
    expect(panel(page, "Spray chart")).to_contain_text("The wall is that of Wrigley Field.")
    expect(page.locator(".ball.pending")).to_have_count(1)
    expect(page.locator(".ball.out")).to_have_count(0)

    count = panel(page, "Balls in play").locator("button.parks").last
    count.click()
    parks = panel(page, "In every park").locator("li")
    expect(parks).to_have_count(30)
    expect(parks.filter(has_text="Wrigley Field")).to_contain_text("Home run, by")
    expect(parks.filter(has_text="PNC Park")).to_contain_text("Stays in, by")
    expect(parks.filter(has_text="Home run")).to_have_count(int(count.inner_text()))
    assert_fits_a_phone(page)
    page.get_by_role("button", name="Close").press("Escape")
    expect(parks).to_have_count(0)
    expect(count).to_be_focused()


def test_an_operators_wall_serves_from_the_next_ball(day, home):
    def contacts(balls):
        def fetched():
            game = day.up.get(f"/api/v1/games/{day.game_id}/contacts").json()
            return len(game["contacts"]) == balls and game

        return wait_for(fetched, f"{balls} balls")

    fly = {"launch_speed_mph": 93, "distance_ft": 340, "outcome": None}
    day.with_one_game(made.ball(5, 1, **fly))
    assert contacts(1)["contacts"][0]["parks"] == []
    points = (
        "venue_id,from_season,spray_deg,distance_ft,height_ft\n17,2026,0,300,4\n17,2026,45,300,4"
    )
    (home / "walls.csv").write_text(points)
    day.publish(made.ball(6, 2, **fly), made.ball(6, 3, launch_speed_mph=None))
    game = contacts(3)
    assert game["park"]["wall_ft"][60] == 300
    assert game["contacts"][1]["park_names"] == "Wrigley Field"
    assert game["contacts"][1]["p_home_run"] > 0.7
    flights = f"/api/v1/games/{day.game_id}/contacts"
    assert day.up.get(f"{flights}/2/parks").json()["trials"][0]["wall_ft"] == 300
    assert [day.up.get(f"{flights}/{number}/parks").status_code for number in (3, 9)] == [404, 404]
    (home / "walls.csv").unlink()
