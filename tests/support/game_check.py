"""Presses "Check this game" in a panel or a popup."""

from playwright.sync_api import expect

_LINES = """lines => Object.fromEntries(
    lines.map((line) => [line.dataset.probe, [line.dataset.outcome, line.textContent]]),
)"""


def run_check(place):
    """Runs the check, and returns each probe's state and words, by its name."""
    box = place.locator(".mo-check")
    expect(box).to_be_visible()
    for label in ("Close", "Check this game", "Run the check"):
        if (button := box.get_by_role("button", name=label)).count():
            button.dispatch_event("click")
    expect(box.locator(".mo-check-summary")).to_be_visible(timeout=120_000)
    return box.locator("[data-probe]").evaluate_all(_LINES)


def not_working(lines):
    return {probe: state for probe, (state, _) in lines.items() if state != "works"}
