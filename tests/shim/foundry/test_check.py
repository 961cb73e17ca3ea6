"""The check of a game, in a healthy Foundry, and in one that is broken in each way that it claims to find."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.foundry_game import IRONSWORN_SHEET
from tests.support.game_check import not_working, run_check
from tests.support.service import json_lines

ALONE = {"player": "untried"}
SHARED = {"panel", "keys", "socket", "player", "hooks", "row", "badges", "recent", "tidy"}
D20 = SHARED | {"d20", "check", "save", "attack", "status", "dialog"}
WATCH = """() => {
    window.posted = [];
    Hooks.on("createChatMessage", (message) => posted.push(message.toObject()));
    const ogre = { name: "Ogre", setTarget: (on) => game.user.targets[on ? "add" : "delete"](ogre) };
    ogre.setTarget(true);
}"""


def without_hook(name):
    return f"const all = Hooks.callAll; Hooks.callAll = (...args) => args[0] !== '{name}' && all(...args)"


def styled(rule):
    return f"document.head.append(Object.assign(document.createElement('style'), {{textContent: '{rule}'}}))"


def altered(kind, changes):
    """A module or a new version that rewrites the system's messages of one type."""
    return f"Hooks.on('preCreateChatMessage', (m) => void (m.type === '{kind}' && m.updateSource({changes})))"


# What breaks it, what then does not work, and words that the first of those has to say.
BROKEN = {
    "no update hook": (without_hook("updateChatMessage"), {"hooks": "fails"}, "announce updateChatMessage,"),
    "no render hook": (
        without_hook("renderChatMessageHTML"),
        {"row": "fails", "hooks": "fails"},
        "not on the card",
    ),
    "a hidden row": (styled(".momentum-bridge-cards { opacity: 0 }"), {"row": "fails"}, "cannot be seen"),
    "another kind of sheet": (
        without_hook("renderActorSheetV2"),
        {"badges": "fails"},
        "a character's sheet.",
    ),
    "scenes under the panel": (
        styled("#ui-left-column-2 { left: 300px }"),
        {"panel": "fails"},
        "covers the list of scenes.",
    ),
    "a renamed dialog": (without_hook("renderD20RollConfigurationDialog"), {"dialog": "fails"}, "no Burn"),
    "a clashing key": (
        "game.keybindings.set('hotbars', 'second', [{key: 'Digit2', modifiers: ['Shift']}]);"
        "game.keybindings.set('core', 'macro', [{key: 'Digit2'}])",
        {"keys": "fails"},
        "also used by hotbars.",
    ),
    "a new kind of attack": (
        altered("attack", "{type: 'trial', flavor: ''}"),
        {"attack": "fails"},
        "not read rightly",
    ),
    "a save with no dice": (altered("save", "{rolls: []}"), {"save": "fails"}, "not read rightly"),
    "an attack that throws": (
        "Actor.prototype.createEmbeddedDocuments = () => null.item",
        {"attack": "untried"},
        "could not be tried",
    ),
    "a cancelled roll": (
        "Actor.prototype.rollSavingThrow = async () => null",
        {"save": "untried"},
        "made no roll",
    ),
    "exhaustion moved": ("Actor.prototype.onOwnUpdate = () => {}", {"exhaustion": "fails"}, "by hand"),
    "statuses moved": (
        "Actor.prototype.toggleStatusEffect = async () => {}",
        {"status": "fails"},
        "not noticed",
    ),
    "no deleting": ("Actor.prototype.delete = async () => null.actor", {"tidy": "fails"}, "still there"),
}


def world(game):
    return dict(game.server.documents), game.log()


def test_it_is_offered_once_asks_first_and_passes_with_nothing_left_behind(game, gm, axe):
    ana = game.join("ana")
    ana.roll("mira", "ath", 20, 24)
    gm.shows(mira=14)
    expect(gm.panel).to_contain_text("It makes a test character")
    expect(ana.panel.locator(".mo-check")).to_be_hidden()
    gm.reload()
    gm.wait_for_rescan()
    expect(gm.panel.get_by_role("button", name="Check this game")).to_be_visible()
    gm.open_tab("combat")
    gm.page.evaluate(WATCH)
    before = world(game)

    lines = run_check(gm.panel)

    assert (set(lines), not_working(lines)) == (D20 | {"exhaustion"}, {})
    expect(gm.panel).to_contain_text("Everything works.")
    assert world(game) == before
    posted = gm.page.evaluate("posted")
    assert [each["whisper"] for each in posted] == [["gwen"]] * 4
    assert (posted[-1]["type"], posted[-1]["system"]["targets"]) == ("attack", [])
    assert gm.page.evaluate("game.user.targets.size") == 1
    assert axe(gm.page) == []


@pytest.mark.parametrize(
    ("system", "version", "generation", "probes", "untried"),
    [
        ("dnd5e", "3.3.1", 12, D20 | {"exhaustion"}, ("dialog",)),
        ("dnd5e", "5.3.3", 14, D20 | {"exhaustion"}, ()),
        ("pf2e", "7.0.0", 13, D20, ()),
        ("foundry-ironsworn", "1.27.0", 13, SHARED | {"move", "meters"}, ()),
        ("shadowdark", "3.0.0", 13, D20 - {"dialog"}, ("check", "save", "attack")),
    ],
)
def test_each_system_passes_as_far_as_it_can_be_tried(new_game, system, version, generation, probes, untried):
    game = new_game(system=system, generation=generation, sheet=IRONSWORN_SHEET if "move" in probes else None)
    game.server.system_version = version
    gm = game.join("gwen", paired=True)
    entries = game.log()

    lines = run_check(gm.panel)

    assert (set(lines), not_working(lines)) == (probes, ALONE | dict.fromkeys(untried, "untried"))
    assert (game.log(), len(game.server.all("Actor")), game.server.all("ChatMessage")) == (entries, 3, [])


@pytest.mark.parametrize("fault", BROKEN)
def test_a_fault_is_named_and_makes_no_entry(game, gm, fault):
    breaking, expected, words = BROKEN[fault]
    documents, entries = world(game)
    gm.page.evaluate(f"() => {{ {breaking} }}")

    lines = run_check(gm.panel)

    assert not_working(lines) == ALONE | expected
    assert words in lines[next(iter(expected))][1]
    assert game.log() == entries
    assert (world(game)[0] == documents) == ("tidy" not in expected)


def test_a_socket_that_is_off_and_meters_that_do_not_take_a_value_are_named(new_game):
    game = new_game(system="foundry-ironsworn", sheet=IRONSWORN_SHEET)
    game.server.manifest["socket"] = False
    gm = game.join("gwen", paired=True)
    game.join("ana")
    gm.page.evaluate(
        """() => {
          const { update } = Actor.prototype;
          Actor.prototype.update = function ({ "system.spirit.value": _, ...rest }) {
            return update.call(this, rest);
          };
        }"""
    )

    assert not_working(run_check(gm.panel)) == {"socket": "fails", "player": "fails", "meters": "fails"}


def test_what_a_check_left_behind_never_counts_and_the_next_removes_it(game, gm):
    before = world(game)
    gm.page.evaluate("() => { Actor.prototype.delete = ChatMessage.prototype.delete = async () => {}; }")
    assert not_working(run_check(gm.panel)) == ALONE | {"tidy": "fails"}

    gm.reload()
    gm.wait_for_rescan()

    assert any(frame["type"] == "message" for frame in gm.sent)
    assert not_working(run_check(gm.panel)) == ALONE
    assert world(game) == before


@pytest.mark.parametrize("system", ["dnd5e", "foundry-ironsworn"])
def test_a_second_gms_check_counts_neither_in_the_leading_window_nor_in_an_import(
    new_game, system, momentum, tmp_path
):
    game = new_game(system=system, sheet=None if system == "dnd5e" else IRONSWORN_SHEET)
    gm, hal = game.join("gwen", paired=True), game.join("hal")
    entries = game.log()
    hal.page.evaluate("() => { Actor.prototype.delete = ChatMessage.prototype.delete = async () => {}; }")

    assert not_working(run_check(hal.panel)) == ALONE | {"tidy": "fails"}

    assert game.server.all("ChatMessage")
    expect(gm.panel).not_to_contain_text("Momentum test")
    assert game.log() == entries
    (tmp_path / "chat.jsonl").write_text(json_lines(game.server.all("ChatMessage")))
    (tmp_path / "actors.jsonl").write_text(json_lines(game.server.all("Actor")))
    momentum("import", "strahd", tmp_path / "chat.jsonl", "--actors", tmp_path / "actors.jsonl")
    assert "Momentum test" not in momentum("status", "strahd").stdout
    assert game.log() == entries


def test_an_outage_during_the_check_leaves_nothing_and_the_gm_is_told_to_check_again(game, gm):
    before = world(game)
    gm.page.evaluate(
        "() => { Actor.prototype.rollSavingThrow = () => new Promise((_, stop) => (window.goOn = stop)); }"
    )
    gm.press(gm.panel, "Run the check")
    gm.page.wait_for_function("!!window.goOn")

    game.service.kill()
    expect(gm.panel.locator(".mo-check")).to_be_hidden()
    gm.page.evaluate("goOn()")
    alert = gm.panel.locator(".mo-check [role=alert]")
    expect(alert).to_be_attached(timeout=120_000)
    game.service.start()

    expect(alert).to_be_visible()
    expect(alert).to_have_text(
        "The check could not be finished. Run it again while Momentum Bridge is connected."
    )
    assert world(game) == before


def test_the_report_has_an_unread_messages_shape_and_is_shown_where_there_is_no_clipboard(game, gm, tmp_path):
    card = '<div class="fancy-roll">Mira bribes the duke <span class="die d20">17</span></div>'
    gm.post({"content": card, "speaker": {"actor": "mira", "alias": "Mira"}})
    assert not_working(run_check(gm.panel)) == ALONE | {"recent": "fails"}
    gm.page.evaluate("Object.defineProperty(navigator, 'clipboard', {value: undefined})")

    gm.press(gm.panel, "Copy report")

    report = gm.panel.get_by_label("Report").input_value()
    gm.page.screenshot(path=tmp_path / "check.png")
    expect(gm.panel).to_contain_text("To send it to us, paste it into an issue")
    assert "fancy-roll" in report
    assert json.loads(report)["versions"].items() >= {"foundry": "13.351", "dnd5e": "6.0.0"}.items()
    assert list(json.loads(report)["modules"]) == ["momentum-bridge"]
    for private in ("mira", "gwen", "duke", "barovia", "strahd", game.pairing.partition("#")[2].lower()):
        assert private not in report.lower()
