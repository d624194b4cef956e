"""The track record and the studies, in Chromium and over HTTP, against the api alone."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import date, timedelta
from types import SimpleNamespace

import httpx
import psutil
import pytest
from playwright.sync_api import expect

from longball_services.api.research.worker import MAX_WAITING
from longball_services.runtime.process.ports import free_port
from tests.dashboard.conftest import ANOTHER_HOST
from tests.dashboard.graded import grade_days
from tests.dashboard.looking import assert_accessible, assert_fits_a_phone, downloaded, panel
from tests.stack.processes import start_service
from tests.stack.servers import RedisServer, is_listening, wait_for


@contextmanager
def serving_api(home):
    port = free_port()
    with (
        RedisServer(home / "redis") as redis,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=120) as http,
    ):
        env = {"LONGBALL_HOME": str(home), "LONGBALL_REDIS_URL": redis.url}
        with start_service("api", f"--port={port}", env=env) as process:
            try:
                wait_for(lambda: is_listening(port), "the api")
                yield SimpleNamespace(
                    url=str(http.base_url),
                    get=http.get,
                    home=home,
                    process=psutil.Process(process.pid),
                )
            finally:
                process.terminate()


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    with serving_api(tmp_path_factory.mktemp("home")) as served:
        yield served


def workers(api):
    return [child for child in api.process.children() if "spawn_main" in " ".join(child.cmdline())]


def test_an_empty_home_says_what_to_do_in_either_theme(page, api):
    page.emulate_media(color_scheme="dark")
    page.goto(api.url)
    expect(page.locator(".empty")).to_contain_text("longball events publish")
    expect(page.locator("body")).to_have_css("background-color", "rgb(13, 17, 23)")
    page.get_by_label("Switch to the light theme").click()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(244, 245, 247)")

    page.goto(f"{api.url}/#/studies/runs")
    expect(page.locator("main [role=alert]")).to_contain_text("longball data")
    page.goto(f"{api.url}/#/nowhere")
    expect(page.locator("main")).to_contain_text("There is no such page.")


def test_the_track_record_fills_in_with_its_reliability_plot(page, api):
    page.goto(f"{api.url}/#/record")
    expect(page.locator(".empty")).to_contain_text("No game has been graded yet.")

    first = date(2026, 5, 1)
    grade_days(api.home / "ledger", [first, first + timedelta(1)])
    record = api.get("/api/v1/track-record").json()
    assert record["games"]["graded"] == 30
    page.reload()
    for name, model in record["models"].items():
        expect(panel(page, "Reliability").locator(f".{name} circle")).to_have_count(
            len(model["calibration"])
        )
        expect(panel(page, "Scores").get_by_role("row", name="Log loss")).to_contain_text(
            f"{model['log_loss']:.4f}"
        )

    page.get_by_label("To", exact=True).fill(str(first))
    expect(panel(page, "By day").locator("tbody th")).to_have_text(["May 1, 2026"])
    rows = downloaded(page)
    assert {row["date"] for row in rows} == {str(first)}
    assert sum(row["homered"] == "1" for row in rows) == record["days"][0]["homered"]
    assert_fits_a_phone(page)
    assert_accessible(page)

    panel(page, "By day").get_by_role("link", name="May 1, 2026").click()
    starters = panel(page, "Every starter").locator("tbody tr")
    expect(starters).to_have_count(record["days"][0]["graded"])
    homered = panel(page, "Who homered").locator("tbody th")
    expect(homered).to_have_count(record["days"][0]["homered"])
    assert set(homered.all_inner_texts()) == {row["name"] for row in rows if row["homered"] == "1"}
    assert_fits_a_phone(page)
    assert_accessible(page)


def test_a_study_takes_a_player_by_keyboard_and_seasons_and_draws_its_figures(page, api):
    page.goto(f"{api.url}/#/studies")
    page.get_by_role("link", name="Career paths").click()
    page.get_by_role("combobox", name="Add a player").fill("griffey")
    expect(page.get_by_role("listbox").get_by_role("option")).to_contain_text(["630 HR", "152 HR"])
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("button", name=re.compile("Remove Ken Griffey"))).to_be_visible()
    expect(panel(page, "Summary")).to_contain_text("630")
    assert page.locator(".plates img").first.evaluate(
        "img => img.decode().then(() => img.naturalWidth)"
    )
    assert "Griffey" in str(downloaded(page))
    assert_fits_a_phone(page)
    page.go_back()
    expect(page.get_by_role("button", name=re.compile("Remove Ken Griffey"))).to_have_count(0)
    expect(page.get_by_role("combobox", name="Add a player")).to_be_visible()

    page.goto(f"{api.url}/#/studies/strikeouts")
    for label, value in {"Season": "1972", "Span": ",", "Last season": "2017"}.items():
        page.get_by_label(label, exact=True).select_option(value)
    page.get_by_role("button", name="Run").click()
    expect(page).to_have_url(re.compile("seasons=1972%2C2017"))
    expect(panel(page, "Summary")).to_contain_text("2017")


@pytest.mark.parametrize(
    ("path", "status", "reason"),
    [
        ("studies/nothing", 404, "Choose from situations"),
        ("studies/paths?seasons=soon", 422, "is not a season"),
        ("studies/paths?player=Nobody Atall", 422, "No player is named"),
        ("studies/paths?" + "player=a&" * 13, 422, "at most 12"),
        ("studies/runs?player=ruthba01", 422, "takes no player"),
        ("studies/paths/figures/nothing.svg", 422, "There is no figure"),
        ("studies/paths/tables/nothing.csv", 422, "There is no table"),
        ("players?q=" + "a" * 101, 422, "at most 100"),
        ("track-record?since=yesterday", 422, "valid date"),
        ("moves?date=2026-02-30", 422, "valid date"),
    ],
)
def test_a_mistake_is_named(api, path, status, reason):
    refusal = api.get(f"/api/v1/{path}")
    assert refusal.status_code == status
    assert reason in refusal.text


def test_responses_forbid_foreign_scripts_and_sniffing(api):
    for path in ("/", "/static/js/main.js", "/api/v1/board", "/nowhere"):
        headers = api.get(path).headers
        assert headers["x-content-type-options"] == "nosniff"
        assert "default-src 'none'; script-src 'self';" in headers["content-security-policy"]


def test_the_reference_lists_every_route_without_the_internet(browser, api):
    with browser.new_context() as offline:
        offline.route(ANOTHER_HOST, lambda route: route.abort())
        page = offline.new_page()
        page.goto(f"{api.url}/docs")
        expect(page.locator("dt")).to_contain_text(list(api.get("/openapi.json").json()["paths"]))


def test_a_stuck_study_stalls_nothing_and_its_worker_dies_with_the_api(tmp_path):
    with serving_api(tmp_path) as api, ThreadPoolExecutor(MAX_WAITING + 2) as clients:
        assert api.get("/api/v1/studies/runs").status_code == 422
        (worker,) = workers(api)
        assert worker.nice() > api.process.nice() or worker.nice() == 19
        worker.suspend()
        try:
            asked = [
                clients.submit(api.get, f"/api/v1/studies/runs?seasons={1990 + each}")
                for each in range(MAX_WAITING + 2)
            ]
            refused = wait_for(lambda: [each for each in asked if each.done()], "a refusal")
            assert refused[0].result().status_code == 503
            assert api.get("/api/v1/board").status_code == 200
            api.process.kill()
        finally:
            worker.resume()
        wait_for(lambda: has_ended(worker), "the worker to end")


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
