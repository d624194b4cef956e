"""The board, games, hitter and contact views, in Chromium, against a whole stack."""

import re
from datetime import UTC, date, datetime, timedelta

import psutil
from playwright.sync_api import expect

from longball.times import iso
from longball_services.runtime.store import keys, sources
from longball_services.runtime.store.losses import report_loss
from tests.dashboard.cable import Cable
from tests.dashboard.looking import assert_fits_a_phone, names, panel, percent, row_of
from tests.events import made
from tests.stack.servers import wait_for

MARKUP = """<img src=x onerror="window.ran=1"><b>O'Neil</b> & co"""
LEADOFF = made.CUBS[0]
GALE = made.weather(
    -100, temperature_f=95, wind_mph=20, wind_direction="out_to_right", rain_chance_pct=60
)


def leadoff(day, board):
    wanted = (day.game_id, LEADOFF)
    return next(row for row in board["hitters"] if (row["game_id"], row["batter_id"]) == wanted)


def assert_shows(page, board):
    """Every hitter's chance on the page is the api's."""
    chances = [percent(row["probability"]) for row in board["hitters"]]
    shown = "[...document.querySelectorAll('.chance b')].map((cell) => cell.textContent)"
    wait_for(lambda: page.evaluate(shown) == chances, "the page to show the api's board")


def after_gale(day):
    return day.board(lambda board: board["games"][0]["weather"]["wind_mph"] == 20)


def test_the_board_sorts_searches_and_filters_and_its_address_keeps_all_that(page, day):
    board = day.with_every_team()
    hitters = board["hitters"]
    page.goto(day.address())
    assert_shows(page, board)
    assert len(hitters) > 350
    through = date.fromisoformat(board["ratings_through"])
    expect(page.locator("main")).to_contain_text(f"Ratings through {through:%b} {through.day},")
    expect(page.locator("main")).to_contain_text("Simulated. These games are made up")
    expect(page.locator("footer")).to_contain_text("is copyrighted by Retrosheet")

    page.keyboard.press("/")
    page.keyboard.type("jose ramirez")
    expect(names(page)).to_have_text(["José Ramírez"])
    page.keyboard.type("zz")
    page.get_by_role("button", name="Clear the filters").click()

    page.get_by_label("Team", exact=True).select_option("CHC")
    page.get_by_label("Lineup", exact=True).select_option("projected")
    page.locator("thead").get_by_text("Lineup").press("Enter")
    nine = [row for row in hitters if row["team"] == "CHC" and row["lineup_status"] == "projected"]
    order = [row["name"] for row in sorted(nine, key=lambda row: row["slot"])]
    expect(names(page)).to_have_text(order)
    page.keyboard.press("Enter")
    page.reload()
    expect(names(page)).to_have_text(order[::-1])
    expect(page.locator("th[aria-sort=descending]")).to_have_text("Lineup")

    game_id = board["games"][3]["game_id"]
    page.goto(day.address(query="&sort=nonsense"))
    page.get_by_label("Game", exact=True).select_option(game_id)
    assert_shows(page, {"hitters": [row for row in hitters if row["game_id"] == game_id]})
    assert_fits_a_phone(page)


def test_an_update_moves_rows_and_says_why_but_leaves_scroll_and_focus(page, day):
    day.with_every_team()
    before = leadoff(day, day.with_one_game())
    page.goto(day.address())
    own_link = page.locator(f".hitters a[href*='{day.game_id}/{LEADOFF}']")
    own_link.focus()
    page.evaluate("scrollTo(0, 700); addEventListener('focusout', () => window.blurred = true)")

    day.publish(GALE)
    board = day.board(lambda board: leadoff(day, board)["revision"] > before["revision"])
    assert_shows(page, board)
    rise = f"+{100 * (leadoff(day, board)['probability'] - before['probability']):.1f}"
    expect(page.locator(".hitters tr").filter(has=page.locator(":focus"))).to_contain_text(rise)
    expect(own_link).to_be_focused()
    assert page.evaluate("[scrollY, window.blurred]") == [700, None]
    why = "Wind unknown → 20 mph out to right · Temperature unknown → 95°F"
    expect(page.locator(".moves li").first).to_contain_text(why)

    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(before["name"])
    page.go_back()
    expect(own_link).to_be_focused()
    assert page.evaluate("scrollY") == 700

    page.reload()
    expect(page.locator(".moves li").first).to_contain_text(why)


def test_a_cut_connection_is_shown_and_resumes_without_missing_an_update(page, day):
    day.with_one_game()
    streams = []
    page.on("request", lambda request: "/stream" in request.url and streams.append(request.url))
    with Cable(day.up.url) as cable:
        page.goto(day.address(url=cable.url))
        expect(row_of(page, LEADOFF)).to_contain_text("Confirmed")
        cable.cut()
        expect(page.get_by_role("alert")).to_contain_text("Disconnected")

        day.publish(made.lineup(-150, made.SCRATCHED), GALE)
        board = day.board(
            lambda board: (
                not leadoff(day, board)["probability"] and board["games"][0]["weather"]["wind_mph"]
            )
        )
        cable.mend()
        assert_shows(page, board)
        expect(row_of(page, LEADOFF)).to_contain_text("Out")
        expect(page.locator(".connection")).to_have_text("Connected")
        assert "cursor=" in streams[-1]


def test_a_connection_that_goes_silent_counts_as_lost(page, day):
    day.with_one_game()
    page.clock.install()
    with Cable(day.up.url) as cable:
        page.goto(day.address(url=cable.url))
        expect(page.locator(".moves")).to_be_visible()
        cable.silence()
        day.publish(GALE)
        board = after_gale(day)
        page.clock.fast_forward(26_000)
        expect(page.locator(".connection")).to_have_text("Disconnected")
        cable.cut()
        cable.mend()
        assert_shows(page, board)


def test_a_hidden_tab_gives_up_its_stream_and_catches_up_on_return(page, day):
    def set_hidden(hidden):
        page.evaluate(
            """(value) => {
                Object.defineProperty(document, "hidden", { value, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    board = day.with_one_game()
    page.goto(day.address())
    expect(row_of(page, LEADOFF)).to_contain_text(percent(leadoff(day, board)["probability"]))
    set_hidden(True)
    wait_for(lambda: "open_streams 0.0" in day.up.get("/metrics").text, "the stream to close")
    day.publish(GALE)
    board = after_gale(day)
    set_hidden(False)
    assert_shows(page, board)


def test_the_board_follows_the_day_and_a_game_that_changes_date(page, day):
    day.with_one_game()
    page.goto(day.up.url)
    expect(page.get_by_label("Date")).to_have_value(str(day.date))

    tomorrow = day.next()
    tomorrow.publish(tomorrow.scheduled(away={"team_id": 147}, home={"team_id": 111}, venue_id=3))
    expect(page.get_by_label("Date")).to_have_value(str(tomorrow.date))
    day.publish(tomorrow.scheduled(minute=-10))
    assert_shows(page, tomorrow.board(lambda board: len(board["games"]) == 2))

    later = tomorrow.next()
    page.goto(tomorrow.address())
    day.publish(later.scheduled(minute=-5))
    assert_shows(page, tomorrow.board(lambda board: len(board["games"]) == 1))
    page.get_by_label("Next day with games").click()
    assert_shows(page, later.board())
    page.get_by_label("Date").fill("2019-05-01")
    expect(page.locator(".empty")).to_contain_text("longball up --replay 2019-05-01")
    page.get_by_role("button", name="Today").click()
    expect(page.get_by_label("Date")).to_have_value(str(later.date))


def test_game_cards_show_time_starters_roof_rain_and_wind(page, day):
    day.with_one_game(GALE)
    indoors = day.scheduled(away={"team_id": 147}, home={"team_id": 136}, venue_id=made.SEATTLE)
    day.publish(indoors, GALE, game_id=f"{day.game_id}b")
    page.goto(day.address("games"))
    wrigley, seattle = (
        page.get_by_role("article", name=name) for name in ("STL at CHC", "NYY at SEA")
    )
    for text in (
        "2:20 PM (1:20 PM CDT at the park)",
        "Shota Imanaga (L)",
        "60% chance of rain",
        "Scheduled",
    ):
        expect(wrigley).to_contain_text(re.compile(re.escape(text).replace(r"\ ", r"\s")))
    expect(wrigley.locator(".arrow")).to_have_attribute("transform", re.compile(r"rotate\(45\)"))
    expect(seattle).to_contain_text("Roof undecided")
    expect(seattle).to_contain_text("Starter to be named")

    day.publish(made.roof(-50, "closed"), game_id=f"{day.game_id}b")
    day.publish(made.status(-40, "postponed"))
    expect(seattle).to_contain_text("Roof closed")
    expect(seattle.locator(".arrow")).to_have_count(0)
    expect(wrigley).to_contain_text("Postponed")
    assert_fits_a_phone(page)
    wrigley.get_by_text("Hitters").click()
    expect(page.locator(".empty")).to_contain_text("This game is postponed.")


def test_a_hitter_has_his_factors_both_models_and_live_revisions(page, day):
    day.with_one_game()
    page.goto(day.address(f"hitter/{day.game_id}/{LEADOFF}"))
    expect(panel(page, "Revisions")).to_contain_text("First board")
    day.publish(GALE)
    row = leadoff(day, after_gale(day))
    latest = panel(page, "Revisions").locator("tbody tr").first
    expect(latest).to_contain_text("Wind unknown → 20 mph out to right")
    expect(latest).to_contain_text(percent(row["probability"]))
    both = panel(page, "Fitted model and formula").locator("tr.total td")
    expect(both).to_have_text([percent(row["probability"]), percent(row["formula"]["probability"])])
    wind = panel(page, "What each factor adds").get_by_role("row", name="Wind")
    expect(wind).to_contain_text(f"×{row['parts']['wind']:.2f}+")
    assert_fits_a_phone(page)
    page.goto(day.address(f"hitter/{day.game_id}/1"))
    expect(page.locator("main")).to_contain_text("That hitter is not on this game's board.")


def test_balls_appear_as_they_are_hit_with_xwoba_beside_the_result(page, day):
    day.with_one_game()
    page.goto(day.address("contact"))
    expect(page.locator("main")).to_contain_text("No ball has been put in play.")
    day.publish(
        made.ball(5, 1, spray_angle_deg=-30, distance_ft=400),
        made.ball(6, 2, launch_speed_mph=None, outcome="out"),
    )
    rows = panel(page, "Balls in play").locator("tbody tr")
    expect(rows).to_contain_text(["Unscored", "Home run"])
    xwoba = day.up.get(f"/api/v1/games/{day.game_id}/contacts").json()["contacts"][0]["xwoba"]
    expect(rows.last).to_contain_text(f"{xwoba:.3f}".lstrip("0"))
    mark = page.locator(".ball.homer")
    assert [round(float(mark.get_attribute(name))) for name in ("cx", "cy")] == [-200, -346]
    expect(panel(page, "Spray chart")).to_contain_text("Not drawn: 1 untracked ball")
    mark.hover()
    expect(rows.last).to_have_class("pointed")

    day.publish(made.ball(7, 1, outcome="double"))
    expect(rows).to_contain_text(["Unscored", "Double"])
    assert_fits_a_phone(page)


def test_markup_in_a_name_or_an_address_stays_text_in_every_view(page, day):
    players = [{"player_id": LEADOFF, "name": MARKUP}]
    away = {"team_id": 138, "probable_pitcher_id": 543243, "probable_pitcher_name": MARKUP}
    day.with_one_game(
        day.scheduled(minute=-300, away=away, venue_id=99999, venue_name=MARKUP),
        made.event("roster.posted", -300, side="home", players=players),
        made.ball(5, batter_name=MARKUP),
    )
    views = ["board", "games", f"hitter/{day.game_id}/{LEADOFF}", f"contact/{day.game_id}"]
    for address in [*map(day.address, views), day.address(query="&team=<img src=x onerror=ran=1>")]:
        page.goto("about:blank")
        page.goto(address)
        expect(page.locator("main")).to_contain_text(
            "<img src=x onerror=" if "<" in address else MARKUP
        )
        assert page.evaluate("[window.ran, document.querySelector('main img')]") == [None, None]
        assert_fits_a_phone(page)


def test_hindsight_made_late_and_stale_are_marked(page, day):
    late_lineup = made.lineup(-1, reconstructed=True)
    day.publish(day.scheduled(official_date="2025-07-04"), late_lineup, made.status(0, "started"))
    page.goto(f"{day.up.url}/#/board?date=2025-07-04")
    expect(page.locator("main .notice")).to_contain_text(["Hindsight.", "Made late."])
    expect(row_of(page, LEADOFF)).to_contain_text("In play")
    page.get_by_label("Game", exact=True).select_option(label="Not yet started")
    expect(page.locator(".empty")).to_contain_text("No hitter matches.")

    an_hour_ago = datetime.now(UTC) - timedelta(hours=1)
    day.act(
        lambda context: sources.report(
            context, "mlb", last_ok_at=an_hour_ago, stale_after_s=60, error="HTTP 503"
        )
    )
    expect(page.get_by_role("alert")).to_contain_text(
        re.compile("Stale. The mlb source .*HTTP 503")
    )
    expect(page.locator(".connection")).to_have_text("Stale")
    day.act(lambda context: context.redis.delete(keys.SOURCES))
    expect(page.locator(".connection")).to_have_text("Connected")

    family = psutil.Process(day.up.process.pid).children()
    lineups = next(each for each in family if "lineups" in each.cmdline())
    lineups.suspend()
    try:
        day.act(lambda context: context.redis.hset(keys.KEPT_UP, "lineups", iso(an_hour_ago)))
        expect(page.get_by_role("alert")).to_contain_text("The lineups service has stopped")
    finally:
        lineups.resume()
    expect(page.locator(".connection")).to_have_text("Connected")

    day.act(lambda context: report_loss(context.redis, "A <b>topic</b> was deleted."))
    expect(page.get_by_role("alert")).to_contain_text("Lost data. A <b>topic</b> was deleted.")
    day.act(lambda context: context.redis.delete(keys.LOSSES))


def test_any_reordering_of_rows_keeps_their_nodes_and_the_focus(page, day):
    page.goto(day.up.url)
    faults = page.evaluate("""async () => {
        const { h, patch } = await import("./static/js/dom.js");
        const list = document.body.appendChild(document.createElement("div"));
        let seed = 1;
        const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
        let faults = 0;
        for (let round = 0; round < 300; round++) {
            const focused = list.children[Math.floor(random() * list.children.length)];
            focused?.focus();
            const keys = [..."abcdefghijkl"].filter(() => random() < 0.8);
            keys.sort(() => random() - 0.3);
            patch(list, keys.map((key) => h("button", { key }, key)));
            faults += list.textContent !== keys.join("");
            faults += keys.includes(focused?.textContent) && document.activeElement !== focused;
        }
        return faults;
    }""")
    assert faults == 0
