"""The main views with a keyboard alone, under axe-core's rules, and in Firefox."""

import shutil

import pytest
from playwright.sync_api import expect
from selenium import webdriver

from tests.dashboard.looking import PHONE, TOO_WIDE, assert_accessible, names, panel
from tests.events import made
from tests.events.made import CUBS, SCRATCHED
from tests.stack.servers import wait_for

# Loopback is never proxied, so this only keeps Firefox's own services from calling out.
NO_OTHER_HOST = {"network.proxy.type": 1} | {
    f"network.proxy.{scheme}{part}": value
    for scheme in ("http", "ssl")
    for part, value in (("", "127.0.0.1"), ("_port", 9))
}
MOST_TABS = 60


def with_a_finished_game(day):
    day.with_one_game(made.weather(-250, wind_mph=12, wind_direction="out_to_left"))
    day.revise(made.lineup(-150, SCRATCHED))
    score = {"inning": 9, "half": "top", "away_score": 3, "home_score": 4}
    day.revise(made.status(0, "started"), made.ball(9, batter_id=CUBS[1], inning=1))
    day.revise(made.status(170, "final", linescore=score))


def tab_to(page, target):
    expect(target).to_be_visible()
    for _ in range(MOST_TABS):
        page.keyboard.press("Tab")
        if target.evaluate("each => each === document.activeElement"):
            expect(target).not_to_have_css("outline-style", "none")
            return
    pytest.fail(f"Tab never reached {target}")


def test_the_board_a_game_and_a_hitter_need_only_a_keyboard(page, day):
    with_a_finished_game(day)
    page.goto(day.address())
    tab_to(page, page.get_by_role("navigation").get_by_role("link", name="Games"))
    page.keyboard.press("Enter")
    tab_to(page, page.locator(".day-summary summary"))
    page.keyboard.press("Enter")
    expect(panel(page, "The top ten")).to_be_visible()
    tab_to(page, page.get_by_role("article").get_by_role("link", name="Hitters"))
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Home-run board")

    page.keyboard.press("/")
    page.keyboard.type("hoerner")
    expect(names(page)).to_have_text(["Nico Hoerner"])
    tab_to(page, page.locator("thead").get_by_role("button", name="Formula"))
    page.keyboard.press("Space")
    expect(page.locator("th[aria-sort]")).to_have_text("Formula")
    tab_to(page, names(page))
    page.keyboard.press("Enter")
    expect(page.locator(".figures")).to_contain_text("1 home run")
    expect(page.get_by_role("link", name="Player page")).to_have_attribute(
        "href", f"#/player/{CUBS[1]}"
    )
    tab_to(page, page.get_by_role("link", name="What if…"))
    page.keyboard.press("Enter")
    expect(page.get_by_label("Hitter", exact=True)).to_have_value(str(CUBS[1]))


@pytest.mark.parametrize(("theme", "size"), [("light", None), ("dark", PHONE)])
def test_the_main_views_pass_axe(page, day, theme, size):
    with_a_finished_game(day)
    page.emulate_media(color_scheme=theme)
    if size:
        page.set_viewport_size(size)
    ready_when = {
        day.address(query=f"&game={day.game_id}"): ".day-summary",
        day.address("games"): ".news",
        day.address(f"hitter/{day.game_id}/{CUBS[1]}"): ".steps",
        day.address(f"contact/{day.game_id}"): ".spray",
    }
    for address, selector in ready_when.items():
        page.goto(address)
        expect(page.locator(selector)).to_be_visible()
        page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
        assert_accessible(page)


@pytest.fixture
def firefox(need):
    """Through Selenium, since Playwright cannot drive Debian's build."""
    options = webdriver.FirefoxOptions()
    options.binary_location = need(
        shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox"
    )
    options.add_argument("--headless")
    for name, value in NO_OTHER_HOST.items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(need(shutil.which("geckodriver"), "geckodriver"))
    with webdriver.Firefox(options, service) as browser:
        yield browser


def test_the_main_views_work_in_firefox(firefox, day):
    def shows(text):
        page_text = "return document.querySelector('main')?.innerText ?? ''"
        wait_for(lambda: text in firefox.execute_script(page_text), f"Firefox to show {text!r}")

    with_a_finished_game(day)
    firefox.set_window_size(1440, 900)
    firefox.get(day.address())
    firefox.execute_script("window.faults = []; onerror = (fault) => window.faults.push(fault)")
    shows("Michael Busch scratched")
    day.publish(made.ball(99, 2, batter_id=CUBS[1]))
    shows("2 HR")
    webdriver.ActionChains(firefox).send_keys("/hoerner").perform()
    shows("1 of ")
    firefox.find_element("css selector", ".hitters tbody th a").send_keys(webdriver.Keys.ENTER)
    shows("What each factor adds")
    firefox.back()
    firefox.back()
    shows("Seiya Suzuki")

    firefox.set_window_size(500, 900)  # its narrowest
    views = {
        "games": "Likeliest to homer",
        f"hitter/{day.game_id}/{CUBS[1]}": "First board",
        f"contact/{day.game_id}": "Spray chart",
        "slate": "Wrigley Field",
        "record": "No game has been graded yet.",
        "board": "2 HR",
    }
    for view, text in views.items():
        firefox.get(day.address(view))
        shows(text)
        assert firefox.execute_script(f"return ({TOO_WIDE})()") == []
    assert firefox.execute_script("return window.faults") == []
