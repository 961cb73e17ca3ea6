"""Every part of the demo, at both widths and in both schemes."""

import pytest
from playwright.sync_api import expect

from tests.support.dashboard import DESKTOP, PHONE, demo


@pytest.fixture(scope="module")
def link(home):
    with demo(home) as signed_in:
        yield signed_in


def tour(dashboard):
    """Stops at each thing to look at."""
    page = dashboard.page
    dashboard.says("the play is simulated")
    dashboard.press("More for Odo")
    dashboard.says("Stop tracking")
    expect(dashboard.rows).to_have_count(8)
    yield "the party"
    dashboard.go("Review")
    dashboard.says("Stealth")
    yield "open rolls"
    dashboard.go("History")
    dashboard.chart()
    dashboard.press("Verify")
    dashboard.says("The chain is whole")
    yield "history"
    dashboard.rows.filter(has_text="corrected").first.click()
    dashboard.press("Undo")
    dashboard.says("Confirm")
    yield "an entry"
    dashboard.press("Close")
    dashboard.go("House rules")
    dashboard.field("Usual DC").fill("15")
    dashboard.says("Score now")
    yield "house rules"
    dashboard.go("Set-up")
    dashboard.press("Make a pairing string")
    dashboard.says("It is shown only now")
    yield "set-up"
    dashboard.field("Campaign").select_option(index=1)
    dashboard.says("Brannock", page.locator(".rows"))
    yield "Ironsworn"
    dashboard.field("Campaign").select_option("New campaign…")
    dashboard.says("What is your usual DC?")
    yield "a new campaign"


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_every_part_is_accessible_and_fits(link, visit, axe, screen, scheme):
    dashboard = visit(link, color_scheme=scheme, **screen)

    for part in tour(dashboard):
        assert axe(dashboard.page) == [], part
        assert (
            dashboard.page.evaluate("document.documentElement.scrollWidth") <= screen["viewport"]["width"]
        ), part
