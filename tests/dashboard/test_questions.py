"""The slate and the what-if: the same by every way of asking, and in Chromium."""

import json
import re

import pytest
from playwright.sync_api import expect

import longball as front
from tests.dashboard.looking import assert_fits_a_phone, panel, percent
from tests.dashboard.test_live_views import GALE
from tests.events import made

pytestmark = pytest.mark.filterwarnings("ignore:OLD RATINGS")
SUZUKI = made.CUBS[3]
BREEZE = made.weather(-250, temperature_f=70, wind_mph=5, wind_direction="out_to_left")


def with_a_breeze(day):
    day.with_one_game(BREEZE)
    return day.board(lambda board: board["games"][0]["weather"]["wind_mph"])


def ask(day, path, **query):
    return day.up.get(f"/api/v1/{path}", date=str(day.date), **query)


def test_the_route_the_command_and_the_function_agree_and_store_nothing(stack, day, longball):
    board, home, date = with_a_breeze(day), stack[1].home, str(day.date)

    def printed(*words):
        return json.loads(longball(*words, "--date", date, "--format", "json", home=home).stdout)

    slate = ask(day, "slate").json()
    assert printed("slate") == slate and slate["games"][0]["expected_home_runs"] > 1
    assert front.slate(date, home=home).starters.to_dicts() == slate["starters"]

    changes = {"wind_mph": 22, "starter": "Skenes", "slot": 1}
    answer = ask(day, "what-if", player="suzuki", **changes).json()
    assert printed("what-if", "suzuki", "--wind-mph=22", "--starter=Skenes", "--slot=1") == answer
    assert front.what_if("suzuki", date, home=home, **changes).after == answer["after"]
    row = next(row for row in board["hitters"] if row["batter_id"] == SUZUKI)
    assert answer["before"]["probability"] == row["probability"]
    assert printed("explain", "suzuki")[-1]["probability"] == pytest.approx(row["probability"])
    assert day.board()["hitters"] == board["hitters"]

    order = (SUZUKI, *made.CUBS[1:3], made.CUBS[0], *made.CUBS[4:])
    day.publish(
        made.weather(-10, wind_mph=22, source="operator"),
        day.scheduled(minute=-10, pitcher=answer["after"]["opposing_starter_id"]),
        made.lineup(-10, order),
    )
    day.board(lambda board: any(answer["after"].items() <= row.items() for row in board["hitters"]))
    assert ask(day, "what-if", player=SUZUKI).json()["before"] == answer["after"]


def test_the_routes_narrow_and_say_what_is_wrong(day):
    with_a_breeze(day)
    cubs = ask(day, "board", team="cubs", limit=3).json()["hitters"]
    assert [row["team"] for row in cubs] == ["CHC"] * 3
    assert len(ask(day, "board.csv", game=day.game_id, limit=2).text.splitlines()) == 3
    for path, query, cause in (
        ("board", {"team": "Expos of Mars"}, "No team"),
        ("slate", {"game": "nope"}, "No game"),
        ("what-if", {}, "Name a hitter"),
        ("what-if", {"player": SUZUKI, "wind_mph": "nan"}, "wind_mph"),
    ):
        reply = ask(day, path, **query)
        assert reply.status_code == 422 and cause in reply.json()["detail"]


def test_the_slate_follows_the_weather_and_leads_to_a_what_if(page, day):
    with_a_breeze(day)
    page.goto(day.address("slate"))

    def shows_the_total():
        total = ask(day, "slate").json()["games"][0]["expected_home_runs"]
        expect(panel(page, "Games").locator("td b")).to_have_text(f"{total:.2f}")
        return total

    calm = shows_the_total()
    day.publish(GALE)
    expect(panel(page, "Games")).to_contain_text("95°F")
    assert shows_the_total() > calm
    expect(panel(page, "Hitters").locator("tbody tr")).to_have_count(10)
    panel(page, "Hitters").get_by_role("button", name="Show all").click()
    expect(panel(page, "Hitters").locator("tbody tr").nth(17)).to_be_visible()
    assert_fits_a_phone(page)
    page.get_by_role("link", name="What if, for STL at CHC").click()
    expect(panel(page, "Changes")).to_contain_text("95°F")


def test_a_what_if_answers_while_its_slider_is_still_held(page, day):
    with_a_breeze(day)
    page.goto(day.address("what-if", f"&game={day.game_id}&player={SUZUKI}"))
    shown, slider = page.locator(".shift .after"), page.get_by_role("slider", name="Wind speed")

    def expect_the_answer_to(**changes):
        chance = ask(day, "what-if", player=SUZUKI, **changes).json()["after"]["probability"]
        expect(shown).to_have_text(percent(chance))

    expect_the_answer_to()
    box = slider.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 5, middle := box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"], middle, steps=40)
    expect_the_answer_to(wind_mph=30)
    page.mouse.up()
    expect(page).to_have_url(re.compile("wind_mph=30"))
    expect(panel(page, "What moved").locator("tbody th")).to_have_text(["Wind"])

    slider.press("ArrowLeft")
    page.get_by_label("STL starter").select_option(label="Paul Skenes · PIT")
    page.get_by_label("Batting order").select_option("9")
    page.reload()
    expect_the_answer_to(wind_mph=29, starter="Skenes", slot=9)
    assert_fits_a_phone(page)
    page.get_by_role("button", name="Undo all changes").click()
    expect_the_answer_to()

    day.publish(GALE)
    expect(panel(page, "Changes")).to_contain_text("95°F")
    expect_the_answer_to()

    page.goto(day.address("what-if", f"&game={day.game_id}&park=nowhere"))
    expect(page.locator(".outcome")).to_contain_text("No park matches 'nowhere'")
