"""The check of a game, in a healthy Roll20, and in one that is broken in each way that it claims to find."""

import json

import pytest
from playwright.sync_api import expect

from momentum_service.store.store import Store
from tests.support.game_check import not_working, run_check

UNSENT = dict.fromkeys(("whispered_roll", "whispered_command", "typed_command"), "untried")
CHAT = "currentPlayer.d20.textchat"


def on_arrival(change):
    """Changes each message before Roll20's own function, and our tap on it, get it."""
    return f"""const {{ incoming }} = {CHAT};
        {CHAT}.incoming = (sound, message, ...rest) => {{ {change}; incoming(sound, message, ...rest); }}"""


# What breaks it, what then does not work, and words that the first of those has to say.
BROKEN = {
    "talktomyself": ("standIn.send('/talktomyself')", {"chat_box": "fails", **UNSENT}, "/talktomyself is on"),
    "no chat box": (
        f"delete {CHAT}.doChatInput; document.getElementById('textchat-input').remove()",
        {"chat_box": "fails", **UNSENT},
        "was not found",
    ),
    "a wide sidebar": (
        "document.getElementById('rightsidebar').style.width = '500px'",
        {"panel": "fails"},
        "covers the sidebar.",
    ),
    "a hidden panel": (
        "document.querySelector('.momentum-panel').style.display = 'none'",
        {"panel": "fails"},
        "cannot be seen",
    ),
    "no commands in the feed": (
        on_arrival("if (message.type === 'api') return"),
        {"typed_command": "fails"},
        "/w gm !momentum",
    ),
    "no whispers in the feed": (
        on_arrival("if (message.type === 'whisper') return"),
        {"whispered_command": "fails"},
        "did not come back",
    ),
    "a new form of roll": (
        on_arrival("message.content = message.content.replace('sides', 'faces')"),
        {"whispered_roll": "fails"},
        "not read rightly",
    ),
}


def entries(service):
    store = Store.open(service.db)
    try:
        return store.campaign("strahd").version
    finally:
        store.close()


def test_it_is_offered_on_pairing_and_passes_unseen_by_players_and_uncounted(roll20, service, axe, tmp_path):
    gm, ann = roll20.join("gm"), roll20.join("ann")
    with roll20.popup(gm) as popup:
        popup.get_by_label("Pairing string").fill(service.pairing())
        popup.keyboard.press("Enter")
        expect(popup.get_by_role("button", name="Run the check")).to_be_visible()
        ann.send("/r 1d20+2", 20)
        gm.sees(ann=14)
        ann.sees_line("Ann")
        before, seen = entries(service), ann.page.locator(".message").count()
        gm.set_next_dice(20)

        lines = run_check(popup)

        assert (len(lines), not_working(lines)) == (7, {})
        assert axe(popup) == []
        popup.evaluate("() => { navigator.clipboard.writeText = async (text) => (window.copied = text); }")
        popup.get_by_role("button", name="Copy report").dispatch_event("click")
        expect(popup.get_by_text("Copied.")).to_be_visible()
        assert json.loads(popup.evaluate("copied"))["source"] == "roll20"
        popup.screenshot(path=tmp_path / "check.png")
    gm.reload()
    ann.send("/r 1d20+2", 1)
    gm.sees(ann=12)
    assert entries(service) == before + 1
    ann.sees_line("Ann: 14")
    assert ann.page.locator(".message").count() == seen + 2


@pytest.mark.parametrize("source", ["page"])
def test_with_no_feed_it_says_so_and_then_that_the_chat_is_gone(roll20, gm):
    with roll20.popup(gm) as popup:
        expect(popup.get_by_role("button", name="Check this game")).to_be_visible()
        lines = run_check(popup)
        assert not_working(lines) == {"feed": "fails"}
        assert "read from the page" in lines["feed"][1]

        gm.page.evaluate("document.querySelector('#textchat .content').remove()")

        lines = run_check(popup)
        assert not_working(lines) == dict.fromkeys(("feed", "whispered_roll", "whispered_command"), "fails")
        assert "no roll counts" in lines["feed"][1]


@pytest.mark.parametrize("fault", BROKEN)
def test_a_fault_is_named(roll20, gm, fault):
    breaking, expected, words = BROKEN[fault]
    gm.page.evaluate(f"() => {{ {breaking} }}")

    with roll20.popup(gm) as popup:
        lines = run_check(popup)

    assert not_working(lines) == expected
    assert words in lines[next(iter(expected))][1]
