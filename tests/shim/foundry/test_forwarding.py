"""Which messages leave Foundry, and whether they carry what the readers need."""

from playwright.sync_api import expect

from tests.service.app.test_repeated_cards import fireball, save
from tests.support.foundry_chat import dnd5e, roll, shown

TOKENS = "() => (window.fromUuidSync = (uuid) => ({ actor: game.actors.get(uuid.split('t_')[1]) }))"
SAVE = dnd5e("save", roll(10, 13, "D20Roll"), details={"ability": "dex"})
TALK = [
    '<img src="scrolls/map.webp" alt="a troll" title="roll it up">',
    '<div class="scrollable">I roll my eyes</div>',
    'Try <a class="inline-roll roll" data-mode="roll"><i class="fas fa-dice-d20"></i>1d20</a>',
    'The lock is <a data-dc="15">hard</a>',
]


def forwarded(gm):
    return [frame["message"]["_id"] for frame in gm.sent if frame["type"] == "message"]


def test_a_whisper_between_players_stays_in_foundry_whatever_it_shows(game, gm):
    ana = game.join("ana")
    for content in TALK:
        ana.post({"content": content, "whisper": ["bo"]})

    drawn = ana.post({"content": shown(20, total=20), "flavor": "Attack", "speaker": {"actor": "mira"}})

    gm.shows(mira=14)
    assert set(forwarded(gm)) == {drawn}


def test_a_dc_in_a_cards_data_rules_the_next_save(game, gm):
    button = {"action": "rollSave", "dataset": {"dc": 19, "ability": "dex"}}
    gm.post({"type": "usage", "content": "", "system": {"buttons": [button]}, "speaker": {"actor": "ogre"}})

    gm.post({"rolls": SAVE["rolls"], "flags": SAVE["flags"], "speaker": {"actor": "mira"}})

    gm.shows(mira=11)


def test_saves_in_a_cards_flags_count_for_their_tokens_and_a_private_one_is_held(game, gm):
    ana = game.join("ana")
    gm.page.evaluate(TOKENS)
    card = gm.post({"content": "Fireball", "flags": fireball({})["flags"], "speaker": {"actor": "ogre"}})

    gm.edit(card, {"flags": fireball({"t_mira": save(20, private=True), "t_tor": save(1)})["flags"]})

    ana.shows(mira=12, tor=10)
    expect(ana.card(card).locator(".momentum-bridge-roller")).to_have_text(["Tor"])
    expect(gm.card(card).locator(".mo-row")).to_have_count(2)
