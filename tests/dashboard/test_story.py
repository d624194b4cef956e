"""Results beside forecasts, and why each figure moved, as a reader sees them."""

import re

from playwright.sync_api import expect

from tests.dashboard.looking import (
    assert_fits_a_phone,
    downloaded,
    names,
    panel,
    percent,
    row_of,
)
from tests.events import made
from tests.events.made import CUBS, SCRATCHED, STAND_IN

BUSCH, HOERNER = CUBS[:2]
THIRD = {"inning": 3, "half": "bottom", "away_score": 1, "home_score": 2}
OVER = {"inning": 9, "half": "top", "away_score": 3, "home_score": 11}


def busch(board):
    return next(row for row in board["hitters"] if row["batter_id"] == BUSCH)


def latest_move(page):
    return page.locator(".moves li").first


def revisions(page):
    return panel(page, "Revisions").locator("tbody tr")


def test_a_home_run_shows_everywhere_as_it_happens(page, day, stack, longball):
    before = busch(day.with_one_game())
    assert before["home_runs"] is None
    page.goto(day.address(query=f"&game={day.game_id}"))
    card, row = page.get_by_role("article"), row_of(page, BUSCH)
    day.publish(made.status(0, "started"))
    expect(row.locator(".result")).to_have_text("0")

    day.publish(made.ball(40, 20, inning=3, distance_ft=421))
    day.publish(made.status(41, "started", linescore=THIRD))
    expect(row.locator(".result")).to_have_text("HR")
    expect(row.locator(".start")).to_have_text("Bot 3rd 2–1")
    expect(card.locator(".runs")).to_have_text(["1", "2"])
    expect(card).to_contain_text("1 home run so far")

    row.get_by_role("link", name="Michael Busch").click()
    for text in ("1 home run", "Bot 3rd 2–1", "3rd inning, 421 ft"):
        expect(page.locator(".figures")).to_contain_text(text)
    day.publish(made.ball(90, 40), made.ball(91, 41, batter_id=HOERNER), made.ball(99, 50))
    day.publish(made.status(170, "final", linescore=OVER))
    expect(page.locator(".figures")).to_contain_text("3 home runsFinal 11–3")
    expect(page.locator(".figures")).to_contain_text(f"{percent(before['probability'])}Frozen")

    page.go_back()
    summary = page.locator(".day-summary")
    expect(summary).to_contain_text(re.compile(r"The day: 4 home runs, against \d\.\d expected"))
    summary.locator("summary").click()
    expect(panel(page, "The top ten").locator("li", has_text="Busch")).to_contain_text("3 HR")
    expect(panel(page, "Long shots who homered").get_by_role("link")).to_have_text(["Nico Hoerner"])
    saved = next(each for each in downloaded(page) if each["name"] == "Michael Busch")
    assert [saved[name] for name in ("home_runs", "home_score", "status")] == ["3", "11", "final"]
    assert_fits_a_phone(page)
    expect(row.get_by_text("3 HR").first).to_be_visible()

    assert busch(day.board()) == before | {"home_runs": 3}
    assert busch(day.up.get(f"/api/v1/games/{day.game_id}").json())["home_runs"] == 3
    printed = longball("board", "--date", str(day.date), home=stack[1].home)
    assert re.search(r"Busch.* 3\W*$", printed.stdout, re.MULTILINE)
    assert "Long shots who homered: Nico Hoerner" in printed.stderr


def test_a_scratch_is_named_in_the_moves_on_the_card_and_on_his_page(page, day):
    day.with_one_game()
    page.goto(day.address(query=f"&game={day.game_id}"))
    day.revise(made.lineup(-150, SCRATCHED))
    expect(latest_move(page).locator(".why")).to_have_text(
        re.compile(r"^Michael Busch scratched · .* in, batting 1st$")
    )
    day.revise(made.weather(-100, temperature_f=90))
    page.goto(day.address("games"))
    page.get_by_role("article").get_by_role("link", name="Michael Busch scratched").click()
    expect(revisions(page).filter(has_text="Michael Busch scratched")).to_contain_text("0.0%")


def test_a_hitter_who_leaves_the_board_is_named_and_keeps_his_page(page, day):
    day.revise(day.scheduled())
    day.revise(made.roster(-300, "home", (*CUBS, STAND_IN)))
    size = percent(
        busch(day.board(lambda board: board["games"][0]["revision"] == 2))["probability"]
    )
    fall, rise = f"−{size[:-1]}", f"+{size[:-1]}"
    page.goto(day.address())
    day.revise(made.roster(-200, "home", (*CUBS[1:], STAND_IN)))
    expect(latest_move(page)).to_contain_text("Michael Busch off the roster")
    expect(latest_move(page)).to_contain_text(f"Michael Busch0.0%{fall}")
    latest_move(page).get_by_role("link", name="Michael Busch").click()
    expect(page.locator("main")).to_contain_text("He is off the roster.")
    expect(revisions(page).first).to_contain_text(fall)

    day.revise(made.roster(-100, "home", (*CUBS, STAND_IN)))
    expect(revisions(page).first).to_contain_text(rise)
    page.go_back()
    expect(latest_move(page)).to_contain_text(f"Michael Busch{size}{rise}")

    day.revise(made.status(-50, "postponed"))
    expect(latest_move(page)).to_contain_text("Postponed (was scheduled)")
    page.go_forward()
    expect(page.locator("main")).to_contain_text("This game is postponed.")
    expect(revisions(page).first).to_contain_text(fall)


def test_a_cause_is_what_differs_and_a_closed_roof_has_no_weather(page, day):
    air = {"temperature_f": 45, "humidity_pct": 50, "wind_mph": 9, "wind_direction": "out_to_left"}
    day.revise(day.scheduled(venue_id=made.SEATTLE))
    day.revise(made.weather(-300, source="forecast", **air))
    page.goto(day.address(query=f"&game={day.game_id}"))
    day.revise(made.weather(-290, source="forecast", **air | {"humidity_pct": 80}))
    expect(latest_move(page).locator(".why")).to_have_text("Humidity 50% → 80%")
    day.revise(made.weather(-280, **air | {"humidity_pct": 80, "wind_direction": "in_from_left"}))
    day.revise(made.roof(-100, "closed", source="operator"), made.roof(-50, "open"))
    expect(page.locator(".moves")).to_contain_text("Roof closed (was ")
    expect(page.locator(".conditions")).to_have_text("IndoorsRoof closedThe weather plays no part")

    row_of(page, BUSCH).get_by_role("link", name="Michael Busch").click()
    expect(panel(page, "Revisions")).to_contain_text("Wind 9 mph out to left → 9 mph in from left")
    for part in ("Temperature", "Wind"):
        factor = panel(page, "What each factor adds").get_by_role("row", name=part)
        expect(factor).to_contain_text("×1.000.0")


def test_an_early_game_keeps_its_moves_however_many_follow(page, day):
    day.revise(day.scheduled())
    day.revise(made.lineup(-200))
    later = f"{day.game_id}b"
    day.revise(day.scheduled(away={"team_id": 147}, home={"team_id": 111}), game_id=later)
    for degrees in range(30, 92):
        day.revise(made.weather(degrees - 200, temperature_f=degrees), game_id=later)
    for query in (f"&game={day.game_id}", "&team=CHC"):
        page.goto(day.address(query=query))
        expect(names(page).first).to_be_visible()
        expect(latest_move(page)).to_contain_text("CHC lineup confirmed")
