"""What reaches a viewer or a player as it happens."""

import json
from random import Random

import pytest

from momentum_service.ledger.campaign import Campaign
from momentum_service.views.audience import Audience
from tests.support.foundry_chat import dnd5e, roll
from tests.support.ironsworn import ANA, FACE_DANGER, WEAK, IronswornTable, foundry_move
from tests.support.random_play import RandomPlay


def test_only_the_gm_hears_that_a_burn_would_no_longer_be_allowed(table):
    table.roll(20, id="r")
    table.do("burn", character="mira", dc=13)

    reply = table.do("undo", targets=["r"])

    assert [ruling["flags"] for ruling in reply["rulings"]] == [["burn_not_allowed"]]
    assert [ruling["flags"] for ruling in table.viewer_saw[-1]["rulings"]] == [[]]


def test_a_correction_that_only_the_gm_hears_of_sends_a_viewer_nothing(table):
    table.do("rules", set={"default_dc": 10}, id="usual")
    table.roll(12, id="r")
    table.viewer_saw.clear()

    assert table.do("undo", targets=["usual"])["rulings"][0]["outcome"] == "unknown"
    assert table.viewer_saw == []

    table.do("amend", targets=["r"], dc=13)
    assert table.viewer_saw[-1]["rulings"][0]["outcome"] == "failure"


def test_a_change_of_house_rules_never_sends_a_viewer_an_empty_update(table):
    table.do("rules", set={"paused": True})
    assert table.viewer_saw == []
    table.roll()
    table.viewer_saw.clear()

    table.do("rules", set={"default_dc": 15, "burn_from": 13})
    table.do("rules", set={"paused": False})

    (update,) = table.viewer_saw
    assert (update["characters"], update["party"].get("notes")) == ([table.character()], None)


def test_a_blind_answer_to_a_replay_is_never_named(table):
    table.roll(20, id="r")
    table.do("replay", target="r", id="again")

    replies = [table.roll(3, id="blind", secret=True), table.do("undo", targets=["again"])]

    assert not any(update.get("withdrawn") for update in table.viewer_saw)
    seen = [
        table.viewer_saw,
        [reply["public"] for reply in replies],
        table.ask("cards", False, entries=["r"]),
    ]
    assert "blind" not in json.dumps(seen)
    assert table.ask("cards", False, entries=["blind"]) == {"cards": []}


@pytest.mark.parametrize("hidden", ["secret", "npc"])
def test_a_hidden_roll_is_not_named_when_an_open_one_takes_its_place(table, hidden):
    table.roll(3, id="hidden", **{hidden: True})
    table.roll(20, id="open")

    reply = table.do("replay", target="hidden", **{"with": "open"})

    assert reply["public"]["cards"] == table.viewer_saw[-1]["cards"] == [{"entry": "open"}]


def test_a_released_blind_answer_gets_its_line(table):
    table.roll(3, id="r")
    table.do("replay", target="r")
    table.roll(20, id="blind", secret=True)

    table.do("amend", targets=["r"], secret=False)

    assert table.card("blind", gm=False)["line"] == "Momentum 12 → 14 · natural 20"


def test_an_npcs_roll_is_not_named_when_it_turns_a_contest(table):
    def ogre(face):
        message = dnd5e("skill", roll(face, face, "D20Roll"), id="ogre", actor="ogre")
        table.do("message", source="foundry", system="dnd5e", message=message)

    table.do("character", character="ogre", tracked=False)
    table.roll(10, id="r")
    ogre(2)
    table.do("contest", rolls=["r", "foundry:ogre"])

    ogre(18)
    table.do("replay", target="foundry:ogre")
    table.roll(2, character="ogre", id="ogre again")

    assert [update["rulings"][0]["after"] for update in table.viewer_saw] == [12, 13, 11, 13]
    assert "ogre" not in json.dumps(table.viewer_saw)


@pytest.mark.parametrize(("blind", "named"), [(False, ["foundry:m"]), (True, [])])
def test_the_roll_that_chooses_the_game_is_named_unless_it_is_blind(blind, named):
    table = IronswornTable(game=None)
    table.send(foundry_move("m", WEAK, blind=blind))
    assert [update["id"] for update in table.viewer_saw] == named


@pytest.mark.parametrize(
    "frame",
    [
        {"type": "chat", "text": "burn"},
        {"type": "press", "command": {"type": "burn", "character": "kira"}},
        {"type": "press", "command": {"type": "burn", "character": "kira", "target": "open"}},
        {"type": "press", "command": {"type": "burn", "character": "spy", "target": "open"}},
    ],
)
def test_a_players_burn_goes_the_same_whether_or_not_a_move_is_held(frame):
    def told(hidden):
        table = IronswornTable()
        table.set(9)
        table.move(WEAK, FACE_DANGER, id="open")
        for character, called in hidden:
            table.move(WEAK, character=character, called=called, secret=True)
        reply = table.send(frame, id="burn", who=ANA)
        return reply["type"], reply.get("message"), table.kira("momentum")

    assert told(hidden=[("kira", None), ("spy", "The Spy")]) == told(hidden=[])


def seated(table, gm):
    return [seat["name"] for seat in table.ask("party", gm)["seats"]]


def test_players_see_the_party_in_the_order_of_what_was_open(table):
    table.roll(id="blind", secret=True)
    table.roll(character="tor")
    table.roll()

    assert (seated(table, gm=True), seated(table, gm=False)) == (["mira", "tor"], ["tor", "mira"])

    table.do("amend", targets=["blind"], secret=False)
    assert seated(table, gm=False) == ["mira", "tor"]


@pytest.mark.parametrize("seed", range(6))
def test_what_players_are_sent_keeps_their_cards_and_their_party_right(table, seed):
    play, log, drawn = RandomPlay(Random(seed)), {}, {}

    for _ in range(120):
        table.send(command := play.next(log), preview=True)
        if (reply := table.send(command))["type"] == "accepted":
            log[command["id"]] = command
            drawn |= {card["entry"]: card.get("line") for card in reply["public"].get("cards", ())}

            for card in table.ask("cards", False, entries=list(log))["cards"]:
                assert drawn.get(card["entry"]) == card.get("line"), command
            assert (
                Audience(table.campaign).characters()
                == Audience(Campaign(table.campaign.log.entries)).characters()
            )


def test_a_name_from_a_held_roll_is_the_gms_until_the_release(table):
    table.roll(id="blind", secret=True, called="The Spy")
    table.roll()

    assert (seated(table, gm=True), seated(table, gm=False)) == (["The Spy"], ["mira"])
    assert "Spy" not in json.dumps(table.viewer_saw)

    table.do("amend", targets=["blind"], secret=False)
    assert table.viewer_saw[-1]["characters"][0]["name"] == "The Spy"


def test_an_open_roll_under_the_same_name_makes_it_known(table):
    table.roll(secret=True, called="Mira")
    table.roll()

    table.roll(called="Mira")

    assert table.viewer_saw[-1]["characters"][0]["name"] == "Mira"


BURNS = [
    {"type": "chat", "text": "burn"},
    {"type": "press", "command": {"type": "burn", "character": "kira"}},
]
NO_BURN = ("burn_not_allowed", "kira cannot burn momentum now, and only the GM sees the scores.")


@pytest.mark.parametrize("frame", BURNS)
@pytest.mark.parametrize("who", [ANA, {"name": "Ana"}])
@pytest.mark.parametrize("score", [9, 12])
def test_a_refused_burn_tells_a_player_no_hidden_score(table, frame, who, score):
    table.do("rules", set={"show_changes": "gm", "burn_above_reset": True})
    table.do("adjust", character="kira", to=score)

    reply = table.send(frame, who=who)

    assert (reply["code"], reply["message"]) == NO_BURN
    assert f"has {score} momentum" in table.send(frame, who={"name": "GM", "gm": True})["message"]


@pytest.mark.parametrize("frame", BURNS)
def test_a_burn_that_would_not_help_tells_a_player_no_hidden_score(frame):
    table = IronswornTable(show_changes="gm")
    table.set(7)
    table.move(WEAK, FACE_DANGER)

    reply = table.send(frame, who=ANA)

    assert (reply["code"], reply["message"]) == NO_BURN
    assert "Burning 7 momentum" in table.send(frame)["message"]


def test_a_sheet_names_a_character_whose_first_roll_was_held(table):
    table.roll(character="kira", called="Kira", secret=True)

    table.do("actor", source="foundry", actor={"_id": "kira", "type": "character", "name": "Kira"})

    assert [seat["name"] for seat in table.viewer_saw[-1]["party"]["seats"]] == ["Kira"]
