"""An evening from Ana's seat, and the Burn in each place where she is about to roll."""

import time

import pytest
from playwright.sync_api import expect

from tests.support.players_evening import CALLED, TOO_HIGH, VOUCHED, check_no_dc_reached

BURN, WITHDRAW = "Burn momentum", "Waiting for the GM. Withdraw"


def open_dialog(window, roll):
    """Starts one of Mira's rolls in the system's own way, and returns its dialog."""
    window.page.evaluate(f"async () => {{ const mira = game.actors.get('mira'); void ({roll}); }}")
    dialog = window.page.locator(".roll-dialog")
    expect(dialog).to_be_visible()
    return dialog


def burns(game):
    return [(each["event"].get("label"), each["event"].get("dc")) for each in game.log("MomentumBurned")]


def give(gm, ana, score):
    gm.type(f"/mo set Mira {score}")
    ana.shows(mira=score)


@pytest.fixture
def ana(game, gm):
    window = game.join("ana")
    window.shows(mira=12)
    give(gm, window, 18)
    return window


def test_an_evening_from_a_players_seat(game, gm, ana):
    chat = ana.page.locator("#chat-log")
    gm.fill_in(gm.panel, "Call for a roll", f"Perception {CALLED}")
    called = chat.locator(".chat-message", has_text="The GM calls for a roll: Perception.")
    ana.press(called, BURN)
    expect(chat).to_contain_text("Mira burns momentum for Perception: a sure success.")
    ana.shows(mira=12)
    expect(gm.panel).to_contain_text(f"Mira burns momentum for Perception, against DC {CALLED}")
    expect(gm.request).to_have_count(0)

    give(gm, ana, 18)
    gm.type(f"/mo call Stealth {TOO_HIGH}")
    expect(gm.panel).to_contain_text("Called for Stealth")
    dialog = open_dialog(ana, "mira.rollSkill({skill: 'ste'})")
    ana.press(dialog, BURN)
    expect(ana.toast).to_have_text("Mira has 18 momentum; a burn needs a DC lower than that.")
    expect(gm.toast).to_have_text(f"Mira's burn was refused, since the DC is {TOO_HIGH}.")
    gm_saw = gm.panel.inner_text()
    expect(dialog).to_be_visible()
    ana.reload()
    ana.roll("mira", "ste", 10, 14)
    ana.shows(mira=17)

    dialog = open_dialog(ana, "mira.rollSkill({skill: 'ath'})")
    ana.press(dialog, BURN)
    expect(gm.request).to_contain_text("Mira asks to burn momentum for Athletics. Is the DC below 17?")
    expect(dialog.get_by_role("button", name=WITHDRAW)).to_be_visible()
    gm.press(gm.request, "Yes, burn")
    expect(dialog).to_have_count(0)
    ana.shows(mira=12)
    assert len(game.rolls()) == 1

    give(gm, ana, 16)
    ana.type("/mo burn Insight")
    expect(gm.request).to_contain_text("for Insight")
    ana.press(ana.panel, "Withdraw")
    expect(gm.request).to_have_count(0)
    expect(ana.panel).not_to_contain_text("is waiting for the GM")
    gm.type(f"/mo burn Mira Arcana {VOUCHED}")
    ana.shows(mira=12)

    grab = ana.roll("mira", "ath", 14, 19)
    expect(
        gm.card(gm.roll("ogre", "ath", 9, 13, whisper=["gwen"])).get_by_role("button").first
    ).to_be_attached()
    gm.type("/mo contest")
    expect(ana.card(grab)).to_contain_text("Contest won")
    gm.type("/mo replay because the die was cocked")
    expect(chat).to_contain_text("Mira: roll again.")
    again = ana.roll("mira", "ath", 3, 8)
    gm.roll("ogre", "ath", 12, 16, whisper=["gwen"])
    ana.shows(mira=11)
    expect(ana.card(grab)).to_contain_text("Rolled again")
    expect(ana.card(again)).to_contain_text("Contest lost")
    ana.type("/mo why")
    expect(ana.panel).to_contain_text("rolled again · Contest lost")

    assert burns(game) == [("Perception", CALLED), ("Athletics", None), ("Arcana", VOUCHED)]
    check_no_dc_reached([game.server.received["ana"], ana.page.inner_text("body")], gm_saw)


def test_rolling_after_all_withdraws_the_request_and_a_no_leaves_the_dialog(game, gm, ana):
    dialog = open_dialog(ana, "mira.rollSavingThrow({ability: 'dex', target: 2})")
    ana.press(dialog, BURN)
    gm.press(gm.request, "No")
    dialog.get_by_label("Bonus").fill("1")
    dialog.get_by_label("Bonus").blur()  # which draws the dialog again
    expect(dialog.get_by_role("button", name=BURN)).to_have_count(1)
    ana.press(dialog, BURN)
    expect(gm.request).to_contain_text("for Dexterity save. Is the DC below 18?")

    ana.press(dialog, "Normal")

    expect(gm.request).to_have_count(0)
    gm.wait_for(game.rolls)
    assert burns(game) == []


def test_the_roll_goes_on_with_no_burn_and_with_no_service(game, gm, ana):
    give(gm, ana, 10)
    dialog = open_dialog(ana, "mira.rollSkill({skill: 'ath'})")
    expect(dialog.locator(".momentum-bridge-burn")).to_be_hidden()
    give(gm, ana, 15)
    expect(dialog.get_by_role("button", name=BURN)).to_be_visible()
    gm.page.close()

    ana.press(dialog, BURN)
    expect(ana.toast).to_contain_text("Momentum Bridge is not connected", timeout=40_000)
    ana.press(dialog, "Normal")

    ana.wait_for(lambda: any(message.get("rolls") for message in game.server.all("ChatMessage")))


def test_only_a_gms_card_answers(game, gm, ana):
    game.server.now = int(time.time() * 1000)  # an old card answers nothing
    button = (
        '<button data-action="rollRequest" data-type="save" data-ability="dex" data-dc="{}">Save</button>'
    )
    own = ana.post({"speaker": {}, "content": button.format(3)})
    ana.page.locator(f'#chat-log [data-message-id="{own}"] button').click()
    dialog = open_dialog(ana, "mira.rollSavingThrow({ability: 'dex', target: 3})")
    ana.press(dialog, BURN)
    expect(gm.request).to_contain_text("Is the DC below 18?")
    ana.press(dialog, WITHDRAW)
    expect(gm.request).to_have_count(0)
    ana.reload()
    ana.shows(mira=18)

    card = gm.post({"speaker": {}, "content": button.format(14)})
    asked = ana.page.locator(f'#chat-log [data-message-id="{card}"]')
    asked.get_by_role("button", name="Save").click()
    ana.press(open_dialog(ana, "mira.rollSavingThrow({ability: 'dex', target: 14})"), BURN)
    expect(dialog).to_have_count(0)
    give(gm, ana, 18)
    data = {"handler": "skill", "data": {"skill": "sur", "target": 13}, "targets": [{"actor": "Actor.mira"}]}
    group = gm.post({"speaker": {}, "type": "request", "system": data, "content": "Survival"})
    ana.press(ana.page.locator(f'#chat-log [data-message-id="{group}"]'), BURN)

    ana.shows(mira=12)
    assert burns(game) == [("Dexterity save", 14), ("Survival", 13)]


def test_the_gms_browser_looks_up_the_targets_ac(game, gm, ana):
    gm.edit_sheet("ogre", {"system.attributes.ac.value": 15})
    gm.page.evaluate("() => { window.fromUuidSync = () => ({actor: game.actors.get('ogre')}) }")
    ana.page.evaluate("game.user.targets.add({name: 'Ogre', document: {uuid: 'Scene.s.Token.t'}})")
    sword = "(await mira.createEmbeddedDocuments('Item', [{name: 'Longsword', type: 'weapon'}]))[0]"

    ana.press(open_dialog(ana, f"{sword}.system.activities.contents[0].rollAttack()"), BURN)

    ana.shows(mira=12)
    assert (burns(game), game.rolls()) == ([("Longsword", 15)], [])


def test_pathfinders_dialog_is_answered_by_a_call(new_game):
    game = new_game(system="pf2e")
    gm, ana = game.join("gwen", paired=True), game.join("ana")
    give(gm, ana, 18)
    gm.type("/mo call Reflex 16")
    expect(gm.panel).to_contain_text("Called for Reflex")
    dialog = open_dialog(ana, "mira.saves.reflex.roll()")

    ana.press(dialog, BURN)

    expect(dialog).to_have_count(0)
    assert (burns(game), game.rolls()) == ([("Reflex save", 16)], [])


def test_tokenbars_request_has_a_burn_for_whoever_has_yet_to_roll(game, gm, ana):
    game.server.now = int(time.time() * 1000)  # an old card answers nothing

    def ask(actor):
        flags = {
            "what": "savingthrow",
            "rollmode": "roll",
            "dc": "14",
            "tokent": {"id": "t", "actorid": actor},
        }
        flags["requests"] = [{"type": "save", "key": "wis", "name": "Wisdom Saving Throw"}]
        card = gm.post({"speaker": {}, "content": "Roll", "flags": {"monks-tokenbar": flags}})
        return ana.page.locator(f'#chat-log [data-message-id="{card}"]')

    tors, miras = ask("tor"), ask("mira")
    ana.press(miras, BURN)

    ana.shows(mira=12)
    assert burns(game) == [("Wisdom save", 14)]
    expect(tors).to_contain_text("Roll")
    expect(tors.locator(".momentum-bridge-burn")).to_have_count(0)
