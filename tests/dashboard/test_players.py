"""The pages of players, leaders and parks over the real seasons, in Chromium."""

import shutil

import pytest
from playwright.sync_api import expect

import longball as front
from longball.home import cache_dir, history_dir
from tests.dashboard.looking import assert_accessible, assert_fits_a_phone, panel
from tests.dashboard.test_research_views import serving_api

OHTANI = 660271


@pytest.fixture(scope="module")
def api(real_home, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    front.player(OHTANI, home=real_home)  # so that other tests and these share the one wait
    for folder in (history_dir, cache_dir):
        shutil.copytree(folder(real_home), folder(home))
    with serving_api(home) as served:
        yield served


def test_the_routes_answer_as_the_functions_do(api):
    def ask(path, **query):
        return api.get(f"/api/v1/{path}", params=query)

    page = front.player(OHTANI, home=api.home).pitching
    assert ask("player/ohtani").json()["pitching"]["starts"] == page.starts.to_dicts()
    leaders = front.leaders(role="pitcher", by="xwoba", limit=9, home=api.home).to_dicts()
    assert ask("leaders", role="pitcher", by="xwoba", limit=9).json()["leaders"] == leaders
    assert ask("parks").json()["parks"] == front.park_factors(home=api.home).to_dicts()
    assert "fits more than one player" in ask("player/max muncy").json()["detail"]
    assert ask("leaders", season=1900).status_code == ask("leaders", by="x").status_code == 422


def test_a_search_leads_to_both_of_a_two_way_players_pages(page, api):
    hitting = front.player(OHTANI, home=api.home).hitting
    page.goto(f"{api.url}/#/leaders")
    page.get_by_label("Find a player").fill("ohta")
    panel(page, "Players").get_by_role("link", name="Shohei Ohtani").click()
    expect(page.locator(".figures")).to_contain_text(f"{hitting.talent['home_runs_per_600']:.1f}")
    balls = panel(page, "Batted balls in 2025")
    expect(balls).to_contain_text("would leave Dodger Stadium")
    expect(balls.locator("circle")).to_have_count(hitting.balls.height)
    balls.get_by_label("Over the wall of").select_option(label="Oracle Park")
    in_oracle = hitting.parks.filter(name="Oracle Park")["home_runs"].item()
    expect(balls.locator("circle.homer")).to_have_count(in_oracle)
    assert_accessible(page)
    assert_fits_a_phone(page)
    page.get_by_label("As", exact=True).select_option("pitcher")
    expect(panel(page, "Forecasts and results")).to_contain_text("In 14 starts")

    page.goto(f"{api.url}/#/player/1")
    expect(page.get_by_role("main").get_by_role("alert")).to_contain_text("No player matches")


def test_leaders_and_parks_are_read_and_followed(page, api):
    page.goto(f"{api.url}/#/leaders")
    page.get_by_label("By", exact=True).select_option("home_runs")
    expect(page.locator("tbody th").first).to_contain_text("Cal Raleigh")
    assert_fits_a_phone(page)
    page.get_by_role("navigation").get_by_role("link", name="Parks").click()
    page.get_by_role("link", name="Fenway Park").click()
    expect(panel(page, "The wall")).to_contain_text("up to 37 ft")
    assert_accessible(page)
    assert_fits_a_phone(page)
