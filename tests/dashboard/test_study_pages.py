"""Choosing a study's players and seasons, and reading its figures, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.dashboard.looking import PHONE, panel
from tests.dashboard.test_research_views import serving_api
from tests.studies.test_presentation import FRANK_THOMASES, TWELVE


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    with serving_api(tmp_path_factory.mktemp("home")) as served:
        yield served


def open_paths(page, api, players=()):
    page.goto(f"{api.url}/#/studies/paths?" + "&".join(f"player={each}" for each in players))
    return page.get_by_role("combobox", name="Add a player")


def chips(page):
    return page.get_by_role("button", name=re.compile("^Remove"))


def test_enter_takes_the_whole_name_that_was_typed(page, api):
    search = open_paths(page, api)
    search.fill("aaron")
    expect(page.get_by_role("listbox")).to_contain_text("Hank Aaron")
    search.press_sequentially(" judge")
    search.press("Enter")
    expect(chips(page)).to_have_text(["Aaron Judge ×"])
    expect(panel(page, "Summary").locator(".finding")).to_contain_text("Aaron Judge hit")


def test_namesakes_get_chips_of_their_own(page, api):
    open_paths(page, api, FRANK_THOMASES)
    expect(chips(page)).to_have_text(["Frank Thomas (born 1968) ×", "Frank Thomas (born 1929) ×"])


def test_adding_a_player_runs_the_seasons_that_the_picker_shows(page, api):
    search = open_paths(page, api)
    page.get_by_label("Season", exact=True).select_option("2021")
    page.get_by_label("Last season", exact=True).select_option("2022")
    expect(page.get_by_role("group", name="Seasons")).to_contain_text("Press Run")
    search.fill("aaron judge")
    search.press("Enter")
    expect(panel(page, "Summary")).to_contain_text("Aaron Judge hit 101 home runs")


def test_a_thirteenth_player_is_refused_and_replaces_nobody(page, api):
    search = open_paths(page, api, TWELVE)
    expect(page.locator(".players")).to_contain_text("at most 12 players")
    with page.expect_response(re.compile("q=aaron")):
        search.fill("aaron judge")
        search.press("Enter")
    expect(page.get_by_role("listbox")).to_have_count(0)
    assert re.findall(r"player=(\w+)", page.url) == list(TWELVE)


def test_a_figure_that_failed_comes_back_and_can_be_saved(page, api):
    figures = re.compile(r"/figures/")
    page.route(figures, lambda route: route.abort())
    page.goto(f"{api.url}/#/studies/outlier")
    expect(page.locator(".plates")).to_contain_text("could not be drawn")
    page.unroute(figures)
    expect(page.locator(".plates img")).not_to_have_js_property("naturalWidth", 0)
    with page.expect_download() as download:
        page.get_by_text("Download PNG").click()
    assert download.value.suggested_filename == "longball-outlier-aging-curves.png"
    assert download.value.path().read_bytes().startswith(b"\x89PNG")


def test_a_phone_shows_a_figure_at_nearly_the_size_that_it_was_drawn(page, api):
    page.set_viewport_size(PHONE)
    page.goto(f"{api.url}/#/studies/outlier")
    image = page.locator(".plates img")
    image.scroll_into_view_if_needed()
    assert image.evaluate("img => img.decode().then(() => img.width / img.naturalWidth)") > 0.95
