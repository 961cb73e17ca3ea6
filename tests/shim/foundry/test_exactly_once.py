"""Each roll counts once and in order, whoever is or is not there."""

import json
import shutil
from pathlib import Path

from playwright.sync_api import expect

from tests.support.foundry_game import d20
from tests.support.service import json_lines


def forwarded(window):
    return [frame["message"]["_id"] for frame in window.sent if frame["type"] == "message"]


def natural_20(game, actor="mira", by="ana"):
    return game.server.create("ChatMessage", d20(actor, "ath", 20, 25), by)


def test_the_module_and_an_import_give_the_same_scores_which_outlive_a_kill(game, gm, momentum, tmp_path):
    for number in range(60):
        actor, by = [("mira", "ana"), ("tor", "ben"), ("ogre", "gwen")][number % 3]
        die, what = number * 7 % 20 + 1, "attack" if number % 4 else "ath"
        game.server.create(
            "ChatMessage", d20(actor, what, die, die + 4, [None, 12, 17, 9, 20][number % 5]), by
        )
    typed = d20("mira", "ath", 20, 20, flavor="", flags={})
    last = game.server.create("ChatMessage", typed, "ana")
    expect(gm.card(last).locator("button").first).to_be_attached()
    (tmp_path / "chat.jsonl").write_text(json_lines(game.server.all("ChatMessage")))
    (tmp_path / "actors.jsonl").write_text(json_lines(game.server.all("Actor")))

    game.service.restart()
    rules = {"type": "rules", "id": "rules", "set": {"bare_rolls": "ignore"}}
    momentum("apply", "saved", "-", input=json_lines([rules]))
    momentum("import", "saved", tmp_path / "chat.jsonl", "--actors", tmp_path / "actors.jsonl")

    live, saved = (json.loads(momentum("status", name, "--json").stdout) for name in ("strahd", "saved"))
    assert live["characters"] == saved["characters"]
    assert live["rules"] == saved["rules"]
    scores = {each["id"]: each["momentum"] for each in live["characters"]}
    assert scores != {"mira": 12, "tor": 12}
    gm.reload()
    gm.shows(**scores)
    assert len(game.rolls()) == 61


def test_a_rescan_reaches_back_to_the_pairing_and_keeps_the_servers_order(game):
    earlier = natural_20(game)
    gm = game.join("gwen", paired=True)
    gm.edit(earlier, {"flavor": "An old roll, touched by another module"})
    gm.page.close()
    # A world loads its messages by id, and a roller's own clock may be wrong.
    missed = [game.server.create("ChatMessage", d20("mira", "ath", 20, 25, _id=id), "ana") for id in "cab"]
    for id in sorted(missed):
        source = game.server.documents.pop(("ChatMessage", None, id))
        game.server.documents["ChatMessage", None, id] = source | {"timestamp": ord(id)}

    game.join("gwen").shows(mira=18)

    assert game.rolls() == missed


def test_a_waiting_roll_survives_a_reload_and_a_cleared_chat(game, gm):
    game.service.kill()
    roll = natural_20(game)
    expect(gm.light).to_contain_text("1 waiting")
    gm.has_stored(1)
    gm.page.evaluate("id => game.messages.get(id).delete()", roll)

    gm.reload()
    expect(gm.light).to_contain_text("1 waiting")
    game.service.start()

    gm.shows(mira=14)
    assert game.rolls() == [roll]


def test_a_later_rescan_is_short_unless_the_log_came_from_a_backup(game, gm, tmp_path):
    game.service.kill()
    files = list(tmp_path.glob("momentum.db*"))
    backups = [shutil.copy(path, f"{path}.kept") for path in files]
    game.service.start()
    rolls = [natural_20(game) for _ in range(3)]
    gm.shows(mira=18)
    gm.has_stored(0)
    for _ in range(2):
        gm.reload()
        gm.wait_for_rescan()
    assert forwarded(gm) == rolls[-1:]

    game.service.kill()
    for path, backup in zip(files, backups, strict=True):
        Path(backup).replace(path)
    assert game.rolls() == []
    game.service.start()

    gm.wait_for(lambda: game.rolls() == rolls)


def test_only_the_active_gm_forwards_and_the_other_takes_over_when_they_leave(game, gm):
    hal, ana = game.join("hal"), game.join("ana")
    hal.pair_in_settings(game.pairing)
    hal.wait_for(lambda: hal.sent)
    first = natural_20(game)
    hal.shows(mira=14)
    assert (forwarded(gm), forwarded(hal)) == ([first], [])

    gm.page.close()
    second = natural_20(game)
    ana.shows(mira=16)
    gm = game.join("gwen")
    gm.wait_for_rescan()
    third = natural_20(game)

    ana.shows(mira=18)
    assert game.rolls() == [first, second, third]
    assert third in forwarded(gm)


def test_two_windows_of_one_gm_count_ask_and_announce_once(game, gm):
    second, ana = game.join("gwen"), game.join("ana")
    roll = natural_20(game)
    second.shows(mira=14)
    ana.shows(mira=14)

    ana.type("/mo burn")
    expect(gm.request).to_have_count(1)
    second.press(second.request, "Yes, burn")

    ana.shows(mira=12)
    expect(gm.request).to_have_count(0)
    expect(ana.page.locator(".chat-message").last).to_contain_text("Mira burns momentum")
    assert len(game.said()) == 1
    assert game.rolls() == [roll]
    assert game.log()[-1]["sent_by"] == "Ana"


def test_a_second_window_takes_over_from_one_that_died_without_a_word(game, gm):
    second = game.join("gwen")
    second.shows(mira=12)
    gm.page.evaluate("game.socket.emit = () => {}")
    gm.page.close()

    roll = natural_20(game)

    second.shows(mira=14)
    assert game.rolls() == [roll]


def test_an_active_gm_with_no_pairing_works_through_the_gm_who_has_one(game):
    game.join("hal", paired=True)
    gwen = game.join("gwen")
    roll = gwen.roll("mira", "ath", 15, 20)

    gwen.press(roll, "DC 15")

    expect(gwen.card(roll)).to_contain_text("DC 15: success")
    gwen.shows(mira=13)
    assert game.log()[-1]["sent_by"] == "Gwen"


def test_an_older_version_that_was_left_waiting_amends_nothing_after_a_restart(game, gm):
    roll = natural_20(game)
    gm.shows(mira=14)
    (older,) = [frame for frame in gm.sent if frame["type"] == "message"]
    older["message"]["rolls"] = d20("mira", "ath", 1, 6)["rolls"]
    older["message"]["_stats"]["modifiedTime"] += 1
    gm.edit(roll, {"flags.another-module.seen": True})
    natural_20(game, "tor", "ben")
    gm.shows(tor=14)
    gm.reload()
    gm.wait_for_rescan()
    gm.page.evaluate(
        """async ([frame, at]) => {
            const { browserStorage } = await import("/modules/momentum-bridge/link/index.mjs");
            await browserStorage("momentum-bridge-barovia").put({key: "1-0-a", at, frame});
        }""",
        [older, older["message"]["_stats"]["modifiedTime"]],
    )

    game.service.restart()
    gm.reload()

    gm.has_stored(0)
    assert game.log("RollAmended") == []
    gm.shows(mira=14)
