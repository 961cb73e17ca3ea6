"""Who is tracked, and how conditions and exhaustion follow their sheets."""

from playwright.sync_api import expect


def afflict(game, actor, *statuses, **more):
    effect = {"name": statuses[0].title(), "statuses": statuses, **more}
    return game.server.create("ActiveEffect", effect, "gwen", parent=actor)


def remove(game, type, id, parent=None):
    game.server.modify({"action": "delete", "type": type, "id": id, "parent": parent}, "gwen")


def notes(window, character):
    return window.seat(character).locator(".mo-note")


def test_conditions_follow_statuses_and_unconscious_is_one_condition(game, gm):
    afflict(game, "mira", "concentrating")
    afflict(game, "mira", "blinded", disabled=True)
    asleep = afflict(game, "mira", "unconscious", "incapacitated")
    afflict(game, "mira", "prone")
    expect(notes(gm, "mira")).to_have_text(["unconscious"])
    expect(gm.seat("mira")).to_contain_text("reset 11 · max 19")

    remove(game, "ActiveEffect", asleep, "mira")
    expect(notes(gm, "mira")).to_have_text(["prone"])

    gm.page.close()
    afflict(game, "tor", "poisoned")
    expect(notes(game.join("gwen"), "tor")).to_have_text(["poisoned"])


def test_a_condition_that_the_character_is_immune_to_is_no_burden(game, gm):
    gm.edit_sheet("mira", {"system.traits": {"ci": {"value": ["poisoned"]}}})

    afflict(game, "mira", "poisoned", "prone")

    expect(notes(gm, "mira")).to_have_text(["prone"])


def test_a_pf2e_condition_is_an_item(new_game):
    game = new_game(system="pf2e")
    gm = game.join("gwen", paired=True)

    item = game.server.create("Item", {"type": "condition", "slug": "frightened"}, "gwen", parent="tor")
    expect(notes(gm, "tor")).to_have_text(["frightened"])
    remove(game, "Item", item, "tor")

    expect(notes(gm, "tor")).to_have_count(0)


def test_exhaustion_from_momentum_is_offered_and_applied_once(game, gm):
    gm.shows(mira=12)
    gm.type("/mo set Mira 1")
    gm.shows(mira=1)
    fumble = gm.roll("mira", "ath", 1, 3)
    expect(gm.card(fumble)).to_contain_text("a level of exhaustion")
    assert game.server.all("ActiveEffect") == []

    gm.card(fumble).get_by_text("Apply exhaustion 1").dblclick()

    expect(gm.page.get_by_text("Apply exhaustion")).to_have_count(0)
    gm.wait_for(lambda: game.server.all("ActiveEffect"))
    gm.reload()
    gm.is_connected()
    gm.type("/mo +1 Mira")
    gm.shows(mira=2)
    expect(notes(gm, "mira")).to_have_text(["exhaustion 1"])
    assert [effect["flags"]["dnd5e"]["exhaustionLevel"] for effect in game.server.all("ActiveEffect")] == [1]
    assert len(game.log("ExhaustionSet")) == 1

    gm.edit_sheet("mira", {"system.attributes.exhaustion": 0})
    expect(notes(gm, "mira")).to_have_count(0)


def test_exhaustion_that_is_undone_leaves_the_sheet_and_does_not_come_back(game, gm):
    gm.shows(mira=12)
    gm.type("/mo set Mira 1")
    gm.shows(mira=1)
    fumble = gm.roll("mira", "ath", 1, 3)
    gm.card(fumble).get_by_text("Apply exhaustion 1").click()
    gm.wait_for(lambda: game.server.all("ActiveEffect"))

    gm.type("/mo undo")
    gm.wait_for(lambda: not game.server.all("ActiveEffect"))
    gm.type("/mo undo")
    gm.roll("mira", "ath", 20, 22)

    gm.shows(mira=3)
    expect(notes(gm, "mira")).to_have_count(0)


def level(game):
    return sum(effect["flags"]["dnd5e"]["exhaustionLevel"] for effect in game.server.all("ActiveEffect"))


def agreed(game):
    flags = game.server.documents["Actor", None, "mira"].get("flags", {})
    return flags.get("momentum-bridge", {}).get("agreed", {}).get("exhaustion", {}).get("value")


def test_exhaustion_that_is_set_or_undone_while_no_gm_is_in_foundry_reaches_the_sheet(game, gm):
    dashboard = game.service.client("strahd")
    gm.wait_for(lambda: agreed(game) == 0)

    for command, expected in (
        ({"type": "exhaustion", "id": "set", "character": "mira", "level": 2}, 2),
        ({"type": "undo", "id": "undo", "targets": ["set"]}, 0),
    ):
        gm.page.close()
        assert dashboard.send(**command)["type"] == "accepted"
        gm = game.join("gwen")
        gm.wait_for(lambda expected=expected: (level(game), agreed(game)) == (expected, expected))
        expect(notes(gm, "mira")).to_have_text([f"exhaustion {expected}"] * bool(expected))
    assert len(game.log("ExhaustionSet")) == 1

    gm.page.close()
    ana = game.join("ana")
    ana.edit_sheet("mira", {"system.attributes.exhaustion": 3})
    ana.wait_for(lambda: level(game) == 3)
    expect(notes(game.join("gwen"), "mira")).to_have_text(["exhaustion 3"])


def test_a_wild_shape_is_its_druid_and_summons_familiars_and_the_retired_are_not_tracked(game, gm):
    shape = {"dnd5e": {"isPolymorphed": True, "originalActor": "mira"}}
    game.add_actor("wolf", owner="ana", name="Mira (Wolf)", flags=shape)
    game.add_actor("spirit", owner="ana", flags={"dnd5e": {"summon": {"origin": "Actor.mira.Item.x"}}})
    game.add_actor("owl", "npc", owner="ana")
    game.add_actor("retired", owner="ben")
    game.add_actor("newcomer", owner="ben")
    ana = game.join("ana")

    afflict(game, "retired", "poisoned")
    afflict(game, "wolf", "restrained")
    for actor in ("spirit", "owl", "wolf"):
        ana.roll(actor, "attack", 20, 24)
    gm.roll("deleted", "attack", 20, 24)
    gm.roll("newcomer", "ath", 1, 4)

    ana.shows(mira=14, newcomer=10)
    expect(ana.panel.locator(".mo-name")).to_have_text(["Mira", "Tor", "Newcomer"])
    expect(notes(ana, "mira")).to_have_text(["restrained"])
    remove(game, "Actor", "wolf")
    expect(notes(ana, "mira")).to_have_count(0)

    before = game.log()
    gm.reload()
    gm.wait_for_rescan()
    assert game.log() == before


def test_a_newcomers_condition_is_logged_before_their_first_roll(game, gm):
    game.add_actor("newcomer", owner="ben")
    afflict(game, "newcomer", "poisoned")
    made = game.server.now + 1

    gm.roll("newcomer", "ath", 10, 12, _stats={"createdTime": made, "modifiedTime": made + 1})

    expect(notes(gm, "newcomer")).to_have_text(["poisoned"])
    expect(gm.page.locator(".momentum-bridge-cards button").first).to_be_attached()
    assert [entry["event"]["type"] for entry in game.log()[-2:]] == ["ConditionAdded", "RollMade"]


def test_the_gm_adds_a_sidekick_and_drops_a_character(game, gm):
    afflict(game, "ogre", "poisoned")
    roll = gm.roll("ogre", "attack", 20, 26)
    expect(gm.card(roll).locator("button")).to_be_attached()

    gm.press(gm.panel, "More buttons", "Track…: Add a character", "Ogre", "Confirm")
    gm.press(gm.seat("tor"), "More for Tor", "Stop tracking", "Confirm")

    gm.shows(ogre=14)
    expect(notes(gm, "ogre")).to_have_text(["poisoned"])
    expect(gm.seat("tor")).to_have_count(0)
    gm.reload()
    gm.roll("tor", "ath", 20, 20)
    gm.roll("mira", "ath", 20, 20)
    gm.shows(mira=14)
    expect(gm.seat("tor")).to_have_count(0)


def test_a_deleted_actor_retires_and_keeps_their_rolls(game, gm):
    gm.roll("mira", "skill", 20, 25)
    gm.shows(mira=14)

    remove(game, "Actor", "mira")

    expect(gm.seat("mira")).to_have_count(0)
    assert [entry["then"]["after"] for entry in game.log("RollMade")] == [14]


def test_a_character_sheet_that_no_player_owns_is_the_gms_npc(game, gm):
    game.add_actor("innkeeper")

    gm.roll("innkeeper", "ath", 20, 22)
    gm.roll("mira", "ath", 20, 22)

    gm.shows(mira=14)
    assert [entry["event"].get("npc", False) for entry in game.log("RollMade")] == [True, False]
    expect(gm.seat("innkeeper")).to_have_count(0)
