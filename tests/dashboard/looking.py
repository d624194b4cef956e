"""Ways to look at a page that several tests share."""

import csv
from codecs import BOM_UTF8
from decimal import ROUND_HALF_UP, Decimal

from axe_playwright_python.sync_playwright import Axe

PHONE = {"width": 390, "height": 844}
TOO_WIDE = """() => [document.documentElement, ...document.querySelectorAll("header, .panel")]
    .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.className)"""


def percent(share):
    """Rounded as JavaScript rounds."""
    return f"{Decimal(100 * share).quantize(Decimal('0.1'), ROUND_HALF_UP)}%"


def panel(page, name):
    return page.get_by_role("region", name=name, exact=True)


def assert_fits_a_phone(page):
    page.set_viewport_size(PHONE)
    assert page.evaluate(TOO_WIDE) == []


def assert_accessible(page):
    """By every rule of axe-core's that is on by default: WCAG A and AA, and its best practices."""
    found = Axe().run(page).response["violations"]
    assert {each["id"]: [node["html"] for node in each["nodes"][:3]] for each in found} == {}


def names(page):
    return page.locator(".hitters tbody th a")


def row_of(page, batter_id):
    return page.locator(f".hitters tr:has(th a[href*='/{batter_id}'])")


def downloaded(page):
    """The rows of the page's first CSV, which must have the mark that Excel needs."""
    with page.expect_download() as download:
        page.get_by_text("Download CSV").first.click()
    content = download.value.path().read_bytes()
    assert content.startswith(BOM_UTF8)
    return list(csv.DictReader(content.decode("utf-8-sig").splitlines()))
