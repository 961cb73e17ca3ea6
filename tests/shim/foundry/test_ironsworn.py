"""Foundry's Ironsworn system: its meter and our score are one number."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.foundry_game import IRONSWORN_SHEET, move_card

MORE = "Undo, replay and other corrections"
DANGER, STRIKE = "adventure/face_danger", "combat/strike"


@pytest.fixture
def game(new_game):
    made = new_game(system="foundry-ironsworn", sheet=IRONSWORN_SHEET)
    made.server.settings["foundry-ironsworn.ruleset-classic"] = True
    return made


def agree(game, window, character, momentum):
    window.shows(**{character: momentum})
    window.wait_for(lambda: game.sheet(character)["momentum"]["value"] == momentum)


def clicks(game):
    return [entry["event"] for entry in game.log("MomentumAdjusted")]


def test_a_fight_with_both_options_a_burn_and_an_undo(game, gm):
    ana = game.join("ana")
    ana.edit_sheet("mira", {"system.momentum.value": 8})
    agree(game, ana, "mira", 8)

    ana.press(ana.seat("mira"), re.compile("^Trade blows"), "Formidable foe: take 2")
    ana.type("/mo risky")
    expect(ana.seat("mira")).to_contain_text("trading blows (formidable)Risky Strike")
    strike = ana.move("mira", STRIKE, 4, 2, [3, 5])
    expect(ana.card(strike)).to_contain_text("Strong hit")
    ana.wait_for(lambda: game.sheet("mira")["health"]["value"] == 3)

    gm.page.evaluate("Roll.loaded = [7, 6]")
    ana.press(strike, re.compile(r"Re-roll both · \d+% to keep the hit"))
    expect(ana.card(strike)).to_contain_text("Miss")
    thrown = game.server.all("ChatMessage")[-1]
    assert (thrown["flavor"], thrown["whisper"]) == ("Mira: Risky Strike re-roll", [])
    assert [die["total"] for die in json.loads(thrown["rolls"][0])["terms"]] == [7, 6]
    ana.wait_for(lambda: game.sheet("mira")["health"]["value"] == 5)

    ana.press(strike, "Burn · strong hit")
    agree(game, ana, "mira", 2)
    ana.wait_for(lambda: game.sheet("mira")["health"]["value"] == 3)
    expect(ana.card(strike)).to_contain_text(re.compile("6 harm"))

    gm.press(strike, MORE, "Undo the burn", "Confirm")
    agree(game, ana, "mira", 8)
    expect(ana.card(strike)).to_contain_text("Miss")
    assert [click["by"] for click in clicks(game)] == [6]


def test_a_reward_is_written_to_the_meter_and_does_not_come_back(game, gm):
    gm.shows(mira=2)
    gm.move("mira", DANGER, 6, 2, [1, 2])
    agree(game, gm, "mira", 3)

    gm.edit_sheet("mira", {"system.debility.wounded": True})
    expect(gm.seat("mira")).to_contain_text("reset 1 · max 9")
    game.service.client().send(type="adjust", id="from-the-dashboard", character="mira", by=2)
    agree(game, gm, "mira", 5)
    gm.edit_sheet("mira", {"system.momentum.value": 4})

    agree(game, gm, "mira", 4)
    assert [click["by"] for click in clicks(game)] == [2, -1]


def test_a_move_made_with_a_foes_token_selected_is_still_the_characters(game, gm):
    speaker = {"actor": "mira", "token": "ogre"}

    gm.post({"speaker": speaker, "content": move_card("mira", DANGER, 6, 2, [1, 2], 2)})

    agree(game, gm, "mira", 3)


def test_a_burn_from_the_systems_own_card_counts_once(game, gm):
    ana = game.join("ana")
    ana.edit_sheet("mira", {"system.momentum.value": 7})
    move = ana.move("mira", DANGER, 1, 2, [4, 5])

    ana.edit_sheet("mira", {"system.momentum.value": 2})
    ana.edit(move, {"content": move_card("mira", DANGER, 1, 2, [4, 5], 7, burned_to=2)})

    agree(game, ana, "mira", 3)
    expect(ana.card(move)).to_contain_text("7 → 3")
    gm.reload()
    gm.wait_for_rescan()
    agree(game, gm, "mira", 3)
    assert len(game.log("MoveBurned")) == 1


def test_after_an_outage_a_reward_is_paid_but_never_over_a_later_click(game, gm):
    gm.shows(mira=2, tor=2)
    game.service.kill()
    gm.move("mira", DANGER, 6, 2, [1, 2])
    gm.move("tor", DANGER, 6, 2, [1, 2])
    gm.edit_sheet("tor", {"system.momentum.value": 6})

    game.service.start()

    agree(game, gm, "mira", 3)
    agree(game, gm, "tor", 6)


def test_costs_paid_on_the_sheet_in_an_outage_come_off_the_rewards_and_the_gm_is_told(game, gm):
    gm.shows(mira=2, tor=2)
    game.service.kill()
    for character in ("mira", "mira", "tor", "tor"):
        gm.move(character, DANGER, 6, 2, [1, 2])
    gm.edit_sheet("mira", {"system.momentum.value": 1})
    gm.page.evaluate(
        "for (const value of [1, 0, -1]) game.actors.get('tor').update({'system.momentum.value': value})"
    )
    gm.has_stored(8)

    game.service.start()

    agree(game, gm, "mira", 3)
    agree(game, gm, "tor", 1)
    expect(gm.page.locator("body")).to_contain_text("Mira's momentum was moved from 2 to 1 on the sheet")


def test_a_compendiums_copy_of_a_character_is_nobody(game, gm):
    gm.edit_sheet("mira", {"system.momentum.value": 7})
    agree(game, gm, "mira", 7)

    gm.page.evaluate(
        """() => {
          const live = game.actors.get("mira");
          for (const _id of ["mira", "pregen"]) {
            const copy = new live.constructor({ ...live.toObject(), _id, pack: "world.heroes" });
            Hooks.callAll("createActor", copy, {});
            copy.system.momentum.value = -3;
            Hooks.callAll("updateActor", copy, { system: { momentum: { value: -3 } } }, {});
          }
        }"""
    )
    gm.move("mira", DANGER, 6, 2, [1, 2])

    agree(game, gm, "mira", 8)
    assert "pregen" not in [entry["event"]["character"] for entry in game.log("CharacterSeen")]


def test_a_meter_that_moved_while_nobody_watched_is_believed(game, gm):
    ana = game.join("ana")
    ana.shows(mira=2)
    gm.page.close()
    ana.move("mira", DANGER, 6, 2, [1, 2])
    ana.edit_sheet("mira", {"system.momentum.value": 5})

    agree(game, game.join("gwen"), "mira", 5)


def test_with_no_gm_a_player_pairs_and_does_everything(game):
    ana = game.join("ana", paired=True)
    ben = game.join("ben")
    ben.shows(tor=2)

    theirs = ben.move("tor", DANGER, 6, 2, [1, 2])
    agree(game, ben, "tor", 3)
    ana.press(theirs, MORE, "Undo", "Confirm")
    agree(game, ben, "tor", 2)

    assert clicks(game) == []
    gm = game.join("gwen")
    expect(gm.light).to_contain_text("Not paired")
    expect(ana.light).to_contain_text("Waiting for the GM")


def test_while_the_gm_is_away_a_player_waits_and_can_still_take_over(game, gm):
    ana = game.join("ana")
    ana.shows(mira=2)

    gm.page.close()
    ana.wait_for(lambda: ana.page.evaluate("!game.users.activeGM"))
    ana.reload()

    expect(ana.light).to_contain_text("Waiting for the GM")
    expect(ana.panel.get_by_label("Pairing string")).to_be_hidden()
    ana.panel.get_by_role("button", name="Play with no GM").click()
    ana.pair(game.pairing)
    ana.is_connected()


def test_a_solo_player_logged_in_as_gm_sees_their_character_before_any_roll(game):
    for user in game.server.users.values():
        user["character"] = None
    gm = game.join("gwen", paired=True)

    game.add_actor("kira", system=IRONSWORN_SHEET | {"momentum": {"value": 4, "resetValue": 2}})

    gm.shows(mira=2, kira=4)
    expect(gm.panel).not_to_contain_text("Usual DC")


def test_a_starforged_world_makes_a_starforged_campaign(game):
    game.server.settings |= {
        "foundry-ironsworn.ruleset-classic": False,
        "foundry-ironsworn.ruleset-starforged": True,
    }

    game.join("gwen", paired=True).shows(mira=2)

    assert game.log("RulesChanged")[0]["event"]["set"] == {"game": "starforged"}


def test_a_move_from_a_delve_sites_sheet_pays_the_character_who_made_it(game, gm):
    game.add_actor("barrow", type="site")
    gm.edit_sheet("mira", {"system.momentum.value": 5})
    agree(game, gm, "mira", 5)

    gm.post({"speaker": {"actor": "barrow"}, "content": move_card("barrow", DANGER, 6, 2, [1, 2], 5)})

    agree(game, gm, "mira", 6)


def test_rewards_earned_in_an_outage_add_up_and_nobody_is_said_to_have_clicked(game, gm):
    game.service.kill()
    for _ in range(3):
        gm.move("mira", DANGER, 6, 2, [1, 2])

    game.service.start()

    agree(game, gm, "mira", 5)
    assert clicks(game) == []


def test_what_a_sheet_is_owed_outlasts_a_reload(game, gm):
    ana = game.join("ana")
    ana.press(ana.seat("mira"), re.compile("^Trade blows"), "Formidable foe: take 2")
    expect(ana.seat("mira")).to_contain_text("trading blows")
    game.service.kill()
    ana.move("mira", STRIKE, 4, 2, [3, 5])
    ana.move("mira", DANGER, 6, 2, [1, 2])
    gm.has_stored(2)
    gm.page.close()
    unwatched = ana.move("mira", DANGER, 6, 2, [1, 2])
    gm = game.join("gwen")
    gm.move("mira", DANGER, 6, 2, [1, 2])

    game.service.start()

    agree(game, gm, "mira", 5)
    gm.wait_for(lambda: game.sheet("mira")["health"]["value"] == 3)
    gm.press(unwatched, MORE, "Undo", "Confirm")
    agree(game, gm, "mira", 4)
    assert clicks(game) == []


def test_a_copied_worlds_meters_do_not_pull_the_score_back(game, gm, new_game):
    gm.wait_for(lambda: game.server.documents["Actor", None, "mira"]["flags"])
    copy = new_game(system="foundry-ironsworn", sheet=IRONSWORN_SHEET)
    copy.server.world, copy.server.settings = {"id": "barovia-copy"}, game.server.settings
    copy.server.documents = dict(game.server.documents)
    gm.edit_sheet("mira", {"system.momentum.value": 8})
    gm.move("mira", DANGER, 6, 2, [1, 2])
    agree(game, gm, "mira", 9)

    other = copy.join("gwen")
    other.pair(game.pairing)
    other.press(other.light, "This world belongs here too")

    agree(copy, other, "mira", 9)


def test_a_player_rerolls_a_die_for_an_asset_once(game, gm):
    ana = game.join("ana")
    move = ana.move("mira", DANGER, 4, 2, [3, 8])
    gm.page.evaluate("Roll.loaded = [2]")

    ana.press(move, re.compile("^Asset re-roll"), "The challenge die 8")

    expect(ana.card(move)).to_contain_text("Strong hit: after an asset's re-roll")
    expect(ana.card(move)).not_to_contain_text("Asset re-roll…")
