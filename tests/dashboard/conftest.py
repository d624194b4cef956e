"""One browser for each test module, and a page whose every error fails its test."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from pydantic import SecretStr

from longball_services.runtime.settings import Settings
from tests.dashboard.days import Day
from tests.stack.processes import longball_up

ANOTHER_HOST = re.compile(r"^https?://(?!127\.0\.0\.1:)")
PATIENCE_MS = 45_000
expect.set_options(timeout=PATIENCE_MS)


# Not for the session: Playwright holds this thread's event loop, which other modules' tests need.
@pytest.fixture(scope="module")
def browser(need):
    chromium = need(shutil.which("chromium"), "Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    with longball_up("--no-feed", env={"LONGBALL_HOME": str(home)}) as up:
        redis_url = json.loads((home / "stack.json").read_text())["redis_url"]
        yield up, Settings(home=home, redis_url=SecretStr(redis_url))


@pytest.fixture
def day(stack):
    return Day(*stack)


@pytest.fixture
def page(browser):
    problems = []

    def keep_to_loopback(route):
        problems.append(f"asked another host for {route.request.url}")
        route.abort()

    def note_error(message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            problems.append(message.text)

    with browser.new_context(
        viewport={"width": 1440, "height": 900}, locale="en-US", timezone_id="America/New_York"
    ) as context:
        context.set_default_timeout(PATIENCE_MS)
        context.route(ANOTHER_HOST, keep_to_loopback)
        page = context.new_page()
        page.on("console", note_error)
        page.on("pageerror", lambda error: problems.append(error.stack))
        yield page
    assert problems == []
