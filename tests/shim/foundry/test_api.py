"""Macros, the hook and the keys."""

import re
from pathlib import Path

from playwright.sync_api import expect

MACRO = re.search(r"```js\n(.*?)```", (Path(__file__).parents[3] / "docs/foundry-api.md").read_text(), re.S)[
    1
]
API = 'game.modules.get("momentum-bridge").api'
LISTEN = """() => {
    globalThis.changes = [];
    const note = (score, before) => changes.push([score.name, before, score.momentum]);
    Hooks.on("momentum-bridge.scoreChanged", note);
}"""


def run_macro(window, actor):
    """Foundry gives a script macro the selected token's `actor`."""
    window.page.evaluate(f"async id => {{ const actor = game.actors.get(id); {MACRO} }}", actor)


def test_the_macro_and_the_hook_do_and_tell_only_what_each_user_may(game, gm):
    ben = game.join("ben")
    for window in (gm, ben):
        window.shows(mira=12, tor=12)
        window.page.evaluate(LISTEN)

    run_macro(ben, "tor")
    expect(ben.toast).to_contain_text("Only the GM")
    blind = gm.roll("mira", "ins", 20, 25, dc=19, blind=True, whisper=["gwen"])
    expect(gm.card(blind)).to_contain_text("held")
    run_macro(gm, "tor")
    expect(gm.toast).to_contain_text("12 → 13")
    ben.shows(tor=13)

    tor = {"character": "tor", "name": "Tor", "momentum": 13, "reset": 12, "maximum": 20}
    assert ben.page.evaluate(f"{API}.score(game.actors.get('tor'))") == tor
    assert ben.page.evaluate(f"{API}.score('mira').momentum") == 12
    assert ben.page.evaluate(f"{API}.score('ogre')") is None

    game.service.client().send(type="rules", id="hide", set={"show_changes": "gm"})
    expect(ben.seat("tor")).to_have_count(0)
    assert gm.page.evaluate(f"{API}.run('/mo set Tor 5')")["ok"]
    gm.shows(tor=5)

    assert ben.page.evaluate(f"[{API}.scores(), changes]") == [[], [["Tor", 12, 13]]]
    assert gm.page.evaluate("changes") == [["Tor", 12, 13], ["Tor", 13, 5]]


def test_keys_give_the_latest_roll_a_verdict_and_fold_the_panel(game, gm):
    check = gm.roll("mira", "ste", 14, 19)
    expect(gm.card(check).get_by_role("button").first).to_be_attached()
    gm.page.evaluate("document.activeElement.blur()")

    for key, score in ((4, 13), (3, 12), (1, 11), (2, 12)):
        gm.page.keyboard.press(f"Shift+Digit{key}")
        gm.shows(mira=score)
    gm.page.keyboard.press("Shift+KeyM")
    expect(gm.seat("mira")).to_be_visible()
    gm.page.evaluate("game.keybindings.set('momentum-bridge', 'fold', [{key: 'KeyK'}])")
    gm.page.keyboard.press("KeyK")

    expect(gm.seat("mira")).to_be_hidden()
    verdicts = [entry["event"]["changes"]["verdict"] for entry in game.log() if "changes" in entry["event"]]
    assert verdicts == ["well_above", "above", "well_below", "below"]


def test_a_module_older_than_the_service_says_so_and_counts_on(game):
    game.server.manifest["version"] = "0.1.10"
    gm = game.join("gwen", paired=True)

    expect(gm.light).to_contain_text("older than Momentum Bridge")
    gm.roll("mira", "attack", 20, 25, dc=15)
    gm.shows(mira=14)

    game.server.manifest["version"] = "0.10.0"
    gm.reload()
    gm.is_connected()
    expect(gm.light).not_to_contain_text("older")
