"""Ways to look at a page that several tests share."""

from decimal import ROUND_HALF_UP, Decimal

PHONE = {"width": 390, "height": 844}
_TOO_WIDE = """() => [document.documentElement, ...document.querySelectorAll("header, .panel")]
    .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.className)"""


def percent(share):
    """Rounded as JavaScript rounds."""
    return f"{Decimal(100 * share).quantize(Decimal('0.1'), ROUND_HALF_UP)}%"


def panel(page, name):
    return page.get_by_role("region", name=name, exact=True)


def assert_fits_a_phone(page):
    page.set_viewport_size(PHONE)
    assert page.evaluate(_TOO_WIDE) == []
