"""Finding a hitter, and sending somebody a link."""

import re

import pytest
from playwright.sync_api import expect

from tests.dashboard.looking import PHONE, assert_fits_a_phone, downloaded, names, row_of
from tests.events import made
from tests.events.made import CUBS

YANKEES_AT_BOSTON = {"away": {"team_id": 147}, "home": {"team_id": 111}, "venue_id": 3}


def with_two_games(day):
    """Jørgen leads off for the Cubs, who face Alvarez. The other game has begun."""
    day.revise(day.scheduled(**YANKEES_AT_BOSTON), game_id=f"{day.game_id}b")
    day.revise(made.status(0, "started"), game_id=f"{day.game_id}b")
    away = {"team_id": 138, "probable_pitcher_id": 543243, "probable_pitcher_name": "Al Álvarez"}
    day.revise(day.scheduled(away=away))
    day.revise(made.lineup(-200, batter_names=["Jørgen Peña", "Bo Alvarez", *[None] * 7]))
    return day.board(lambda board: any(row["name"] == "Bo Alvarez" for row in board["hitters"]))


def test_a_link_to_a_game_outlives_its_day(page, day):
    day.with_one_game()
    tomorrow = day.next()
    tomorrow.revise(tomorrow.scheduled(**YANKEES_AT_BOSTON))
    for view in ("what-if", "board"):
        page.goto(f"{day.up.url}/#/{view}?game={day.game_id}")
        expect(page.get_by_label("Date")).to_have_value(str(day.date))
    expect(row_of(page, CUBS[0])).to_be_visible()
    page.go_back()
    expect(page.locator("h1")).to_have_text("What if")


def test_back_undoes_one_choice_at_a_time(page, day):
    with_two_games(day)
    page.goto(day.address())
    team, search = page.get_by_label("Team", exact=True), page.get_by_role("searchbox")
    team.select_option("CHC")
    page.locator("thead").get_by_text("Lineup").click()
    search.press_sequentially("jorgen")
    expect(names(page)).to_have_text(["Jørgen Peña"])
    page.go_back()
    expect(search).to_have_value("")
    expect(page.locator("th[aria-sort]")).to_have_text("Lineup")
    page.go_back()
    expect(page.locator("th[aria-sort]")).to_have_text("HR chance")
    page.go_back()
    expect(team).to_have_value("")
    page.go_forward()
    expect(team).to_have_value("CHC")


def test_the_search_knows_teams_and_says_when_it_found_the_starter(page, day):
    hitters = with_two_games(day)["hitters"]
    page.goto(day.address(query="&q=Yankees"))
    expect(names(page)).to_have_text([row["name"] for row in hitters if row["team"] == "NYY"])
    page.get_by_role("searchbox").fill("alvarez")
    expect(row_of(page, CUBS[0]).locator("th")).to_contain_text("Faces Al Álvarez")
    expect(row_of(page, CUBS[1]).locator("th")).not_to_contain_text("Faces")


def test_the_download_has_the_hitters_that_the_page_shows(page, day):
    whole = len(with_two_games(day)["hitters"])
    searches = ["q=JØRGEN pena", "q=alvarez&status=starting", "q=red sox", "q=crow-arm"]
    for query in [*searches, "team=chc&status=out", "game=not-started", f"game={day.game_id}b"]:
        page.goto("about:blank")
        page.goto(day.address(query=f"&{query}"))
        expect(names(page).first).to_be_visible()
        saved = [row["name"] for row in downloaded(page)]
        assert sorted(saved) == sorted(names(page).all_inner_texts()) and len(saved) < whole
    assert day.up.get("/api/v1/board.csv").content.startswith(b"date,")


def test_a_doubleheader_s_rows_say_which_game(page, day):
    day.with_one_game()
    day.revise(day.scheduled(game_number=2), game_id=f"{day.game_id}b")
    page.goto(day.address(query="&q=busch&sort=start"))
    expect(page.locator(".game-number")).to_have_count(2)
    assert sorted(page.locator(".game-number").all_inner_texts()) == ["Game 1", "Game 2"]
    assert sorted(row["game_number"] for row in downloaded(page)) == ["1", "2"]


def test_a_phone_shows_the_sorted_column_and_every_section(page, day):
    day.with_one_game()
    page.set_viewport_size(PHONE)
    for sort, label in {"-formula": "Formula", "starter": "Opposing starter", "pa": "PA"}.items():
        page.goto(day.address(query=f"&sort={sort}"))
        expect(page.locator("th[aria-sort]")).to_have_text(label)
        expect(page.locator("th[aria-sort]")).to_be_visible()
        assert_fits_a_phone(page)
    for section in page.get_by_role("navigation").get_by_role("link").all():
        expect(section).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(
    ("address", "said"),
    [
        ("board?date=2026-02-30", "“2026-02-30” where a date, like 2025-07-04, should be"),
        ("slate?date=yesterday", "“yesterday” where a date"),
        ("record?since=0", "“0” where a date"),
        ("record/May", "“May” where a date"),
        ("hitter/1/judge", "“judge” where a number should be"),
        ("hitter/1", "There is no such page"),
        ("board/2025-07-04", "There is no such page"),
        ("board?game=1", "“1” where a game should be"),
        ("what-if?player=1", "“1” where a hitter in this game should be"),
        ("board?team=XYZ", "“XYZ” where a team that plays on this day should be"),
        ("board?status=hurt&sort=luck", "“hurt” where a lineup status .*“luck” where a column"),
    ],
)
def test_a_bad_address_says_what_is_wrong_with_it(page, day, address, said):
    day.with_one_game()
    page.goto(f"{day.up.url}/#/{address}")
    expect(page.locator("main")).to_contain_text(re.compile(said))
    expect(page.get_by_role("button", name="Try again")).to_have_count(0)
