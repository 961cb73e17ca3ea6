"""The disputed grapple's sentences, and the check of its report, for the dashboard and both VTTs."""

from playwright.sync_api import expect

WON = "Mira 19 against Ogre 13: Mira wins"
LOST = "Mira 8 against Ogre 16: then Mira wins, now Ogre wins"
WAITING = "Waiting for Mira (Athletics) and Ogre (Athletics) to roll again"


def check_report(page, file, reason):
    """Opens an exported report, which must hold the announced win, the replay and its reason."""
    page.goto(file.as_uri(), timeout=120_000)  # Plotly is five megabytes of script
    rows = page.locator(".corrections tr")
    grab = rows.filter(has_text="Mira: Athletics check 8 (d20: 3)").first
    expect(grab.locator(".then")).to_contain_text(["no outcome, stays 12", "success, 12 → 13", reason])
    expect(grab).to_contain_text("Now: failure, 12 → 11")
    expect(rows.filter(has_text="Contest: Mira 8 against Ogre 16")).to_contain_text(
        "then Mira wins, now Ogre"
    )
    expect(rows.filter(has_text=f"Reason: {reason}")).to_contain_text("Replay #")
