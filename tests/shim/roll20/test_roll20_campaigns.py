"""A game's rolls count in its own campaign, through new pairings, backups and upgrades."""

from playwright.sync_api import expect

from tests.support.backups import copy_of, restore_copy
from tests.support.roll20_table import Roll20, sheet_roll
from tests.support.service import json_lines, until

CHECK = sheet_roll("simple", "Arcana", "Mira")


def test_waiting_rolls_stay_with_their_campaign(roll20, service, gm):
    strahd, tomb = service.pairing(), service.pairing("tomb")
    service.kill()
    for _ in range(2):
        gm.send(CHECK, 20)
    expect(gm.panel).to_contain_text("2 waiting")

    roll20.pair(gm, tomb, "offline")
    gm.send(CHECK, 1)
    service.start()
    gm.sees(Mira=10)
    gm.reload()
    gm.sees(Mira=10)
    expect(gm.panel).to_contain_text("2 waiting for another campaign")

    service.kill()
    gm.sees_light("offline")
    roll20.pair(gm, strahd, "offline")
    service.start()
    gm.sees(Mira=16)
    assert service.client("tomb").welcome["characters"][0]["momentum"] == 10


def test_unpair_asks_before_it_deletes_waiting_rolls(roll20, service, gm):
    service.kill()
    gm.send(CHECK, 20)
    expect(gm.panel).to_contain_text("1 waiting")

    with roll20.popup(gm) as popup:
        popup.get_by_role("button", name="Unpair this game").click()
        expect(popup.get_by_role("alert")).to_contain_text("1 roll has not been counted")
        popup.get_by_role("button", name="Stay paired").click()
        assert len(roll20.outbox(gm)) == 1
        popup.get_by_role("button", name="Unpair this game").click()
        popup.get_by_role("button", name="Delete and unpair").click()
        expect(gm.panel).to_have_count(0)

    until(lambda: not roll20.outbox(gm))


def test_rolls_since_a_backup_count_again_even_if_its_log_has_grown(roll20, service, momentum, gm):
    gm.send(CHECK, 20)
    gm.sees(Mira=14)
    backup = copy_of(service.db)
    for _ in range(2):
        gm.send(CHECK, 20)
    gm.sees(Mira=18)
    service.kill()
    gm.sees_light("offline")
    gm.reload()

    restore_copy(backup, service.db)
    others = [{"type": "adjust", "id": f"t{n}", "character": "tor", "by": 1} for n in range(5)]
    momentum("apply", "strahd", "-", input=json_lines(others))
    service.start()

    expect(gm.seat("tor")).to_be_visible()
    gm.sees(Mira=18)


def test_what_the_first_release_left_waiting_is_counted(roll20, service):
    ann = roll20.join("ann")
    sent = ann.send(CHECK, 20)
    (message,) = until(lambda: ann.received)
    frame = {"type": "message", "source": "roll20", "message": message, "actor": {"gm": False}}
    record = {"pairing": service.pairing(), "browser": "b", "since": 1, "lines": "all", "heard": [sent]}

    with roll20.context.new_page() as page:
        page.goto(f"{roll20.origin}/manifest.json")
        page.evaluate(
            """async ([name, record, frame]) => {
                const { browserStorage } = await import("/link/index.mjs");
                await browserStorage(name).put({key: "1-0-a", at: 2, frame});
                await chrome.storage.local.set({[name]: record});
            }""",
            [f"game:{roll20.game}0000", record, frame],
        )
    roll20.game = f"{roll20.game}0000"  # one that the worker has not loaded yet

    roll20.join("gm").sees(Mira=14)


def test_a_second_game_waits_until_the_gm_says_that_it_belongs(profile, service, gm):
    copy = Roll20(profile, "feed")
    other = copy.join("gm")
    copy.pair(other, service.pairing(), "other_world")
    other.send(CHECK, 20)
    expect(other.panel).to_contain_text("1 waiting")
    assert service.client().welcome["characters"] == []

    other.press_in_panel("This world belongs here too")

    gm.sees(Mira=14)
