"""A world's rolls count in its own campaign, and nowhere until the GM has decided."""

from pathlib import Path

from playwright.sync_api import expect

from tests.support.foundry_game import d20


def natural_20(game):
    return game.server.create("ChatMessage", d20("mira", "ath", 20, 25), "ana")


def test_a_second_world_waits_until_the_gm_says_that_it_belongs(game, gm, new_game):
    copy = new_game()
    copy.server.world = {"id": "barovia-copy"}
    copy.add_actor("kira", owner="ana")
    other = copy.join("gwen")
    other.pair(game.pairing)
    expect(other.light).to_contain_text("not the campaign's world")
    before = game.log()

    roll = copy.server.create("ChatMessage", d20("kira", "ath", 20, 25), "ana")
    expect(other.light).to_contain_text("waiting")
    assert game.log() == before

    other.press(other.light, "This world belongs here too")
    other.shows(kira=14)
    assert game.rolls() == [roll]


def test_waiting_and_missed_rolls_stay_with_their_own_campaign(game, gm):
    tomb = game.service.pairing("tomb")
    game.service.kill()
    ours = [natural_20(game) for _ in range(2)]
    gm.has_stored(2)
    gm.page.close()
    ours.append(natural_20(game))
    gm = game.join("gwen")

    gm.pair_in_settings(tomb)
    theirs = natural_20(game)
    game.service.start()
    gm.shows(mira=14)
    expect(gm.light).to_contain_text("2 waiting for another campaign")
    gm.pair_in_settings(game.pairing)

    gm.shows(mira=18)
    assert (game.rolls(), game.rolls("tomb")) == (ours, [theirs])


def test_a_new_campaign_of_the_same_name_gets_none_of_the_old_chat(game, gm):
    natural_20(game)
    gm.shows(mira=14)
    game.service.kill()
    for path in Path(game.service.db).parent.glob("momentum.db*"):
        if path.is_file():
            path.unlink()
    game.service.start()

    gm.pair_in_settings(game.service.pairing())
    gm.shows(mira=12)
    roll = natural_20(game)

    gm.shows(mira=14)
    assert game.rolls() == [roll]


def test_what_the_first_release_left_waiting_is_counted(game):
    natural_20(game)
    paired = game.server.now
    waiting, missed = natural_20(game), natural_20(game)
    message = game.server.documents.pop(("ChatMessage", None, waiting))
    frame = {"type": "message", "source": "foundry", "system": "dnd5e", "message": message}
    marks = {"paired": paired, "campaign": "strahd", "since": paired, "through": paired, "position": 0}
    gm = game.join("gwen")
    gm.page.evaluate(
        """async ([pairing, marks, frame]) => {
            const { browserStorage } = await import("/modules/momentum-bridge/link/index.mjs");
            await browserStorage("momentum-bridge-barovia").put({key: "1-0-a", at: marks.paired + 1, frame});
            localStorage.setItem("momentum-bridge.pairing-barovia", JSON.stringify(pairing));
            localStorage.setItem("momentum-bridge.marks-barovia", JSON.stringify(marks));
        }""",
        [game.pairing, marks, frame],
    )

    gm.reload()

    gm.shows(mira=16)
    assert game.rolls() == [waiting, missed]


def test_another_tables_string_is_named_and_takes_no_roll(game, gm):
    game.service.client("tomb").send(type="join", id="j", source="foundry", world="chult")
    gm.shows(mira=12)

    gm.pair_in_settings(game.service.pairing("tomb"))
    expect(gm.light).to_contain_text("This pairing string opens tomb.")
    expect(gm.seat("mira")).to_have_count(0)
    roll = natural_20(game)
    gm.pair_in_settings(game.pairing)

    gm.shows(mira=14)
    assert (game.rolls(), game.rolls("tomb")) == ([roll], [])
