"""The HTML report, opened as a file."""

import pytest

from momentum_service.exports.report import report
from momentum_service.views.audience import Gm
from momentum_service.views.history.listing import History

HOSTILE = '</script><script>alert(1)</script><img src=x onerror="alert(2)"><b>&amp;'


@pytest.mark.parametrize(("scheme", "width"), [("light", 1000), ("dark", 375)])
def test_it_draws_a_chart_per_character_with_no_request_and_users_text_as_text(
    table, tmp_path, new_context, axe, scheme, width
):
    table.roll(20, id="r", called=HOSTILE, label=HOSTILE)
    table.roll(1, character="tor")
    table.do("amend", targets=["r"], die=1, reason=HOSTILE)
    table.do("end_session", title=HOSTILE)
    file = tmp_path / "report.html"
    file.write_text("".join(report(History(Gm(table.campaign)), "strahd")), encoding="utf-8")
    page = new_context(color_scheme=scheme, viewport={"width": width, "height": 800}).new_page()
    requests, noise = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: noise.append(message.text))
    page.on("dialog", lambda dialog: noise.append(dialog.message) or dialog.dismiss())

    page.goto(file.as_uri(), timeout=120_000)  # Plotly is five megabytes of script

    page.locator(".chart .scatterlayer .point").last.wait_for()
    assert page.locator(".chart").count() == page.locator(".chart .scatterlayer").count() == 2
    assert page.get_by_role("heading", name=HOSTILE, exact=True).is_visible()
    assert page.get_by_role("heading", name=f"Session 1: {HOSTILE}").is_visible()
    assert page.get_by_text(f"Reason: {HOSTILE}").is_visible()
    assert page.get_by_text("tor 12 → 10 · 1 roll").is_visible()
    page.locator(".chart .scatterlayer .point").first.hover(force=True)
    assert HOSTILE in page.locator(".hovertext").text_content()
    assert (requests, noise) == ([file.as_uri()], [])
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert axe(page) == []
