"""Which messages leave Foundry, and whether they carry what the readers need."""

from playwright.sync_api import expect

from tests.adapters.foundry.test_results import listed_save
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


def test_the_gm_alone_is_told_of_a_save_that_is_only_listed(game, gm):
    ana = game.join("ana")

    gm.post({"content": listed_save(), "flags": {"midi-qol": {}}, "speaker": {"actor": "ogre"}})

    expect(gm.page.get_by_text("dnd5e with midi-qol")).to_have_count(1)
    expect(ana.page.get_by_text("dnd5e with midi-qol")).to_have_count(0)


def test_a_save_from_an_outage_counts_once_and_stays_undone_on_the_damage_card(game, gm):
    ana = game.join("ana")
    gm.page.evaluate(TOKENS)
    spell = {"content": "Fireball", "speaker": {"actor": "ogre"}}
    game.service.kill()
    card = gm.post(spell | {"flags": fireball({"t_mira": save(20)})["flags"]})
    game.service.start()
    ana.shows(mira=14)
    gm.press(card, "Undo, replay and other corrections", "Undo", "Confirm")
    ana.shows(mira=12)

    gm.post(spell | {"flags": fireball({"t_mira": save(20), "t_tor": save(1)}, "damage")["flags"]})

    ana.shows(mira=12, tor=10)
