"""Of a roll that they did not see, other players get the score at most."""

import json
from random import Random

import pytest
from msgspec.structs import replace

from momentum_service.ledger.campaign import Campaign
from momentum_service.views.audience import Owner
from momentum_service.views.table.roll_cards import cards
from tests.support.foundry_chat import MIRA, START, WOLF, check, dnd5e
from tests.support.foundry_chat import roll as thrown
from tests.support.ironsworn import FACE_DANGER, foundry_move
from tests.support.onlookers import all_that_others_get, said_to_all
from tests.support.roll20_chat import ANN, d20, typed
from tests.support.table import Table

BY_ANA = {"author": "ana", "whisper": ["gwen"]}
BY_THE_GM = {"author": "gwen", "whisper": ["gwen"]}
PLAYED = MIRA | {"players": {"ana": True}}


def forward(table, message, actor=PLAYED):
    return table.do("message", source="foundry", system="dnd5e", message=message, actor=actor)


def seen(table):
    return [(row["now"]["outcome"], row["now"]["after"]) for row in table.ask("log", False)["rows"]]


def test_of_a_players_whisper_others_get_only_the_score(table):
    reply = forward(table, check(1, face=1, **BY_ANA))
    given = table.do("settle", target="foundry:m1", dc=10)

    assert [card["line"] for card in reply["public"]["cards"]] == ["Momentum 12 → 10"]
    assert seen(table) == [("unknown", 10)]
    told = json.dumps(all_that_others_get(table, [reply, given]))
    assert [word for word in ("natural", "failure") if word in told] == []


def test_its_own_player_gets_the_whole_card(table):
    table.do("adjust", character="mira", to=7)

    (card,) = forward(table, check(1, face=13, **BY_ANA))["whispered"]

    assert (card["line"], card["loud"]) == ("Low momentum: this roll fails", True)
    asked = [cards(Owner(table.campaign, {who}), ["foundry:m1"])[0].line for who in ("mira", "tor")]
    assert asked == [card["line"], ""]
    assert "whispered" not in forward(table, check(2, face=13))


def test_a_whisper_that_is_revealed_gets_its_outcome(table):
    forward(table, check(1, face=1, **BY_ANA, _stats={"modifiedTime": START + 1}))

    reply = forward(table, check(1, face=1, whisper=[], _stats={"modifiedTime": START + 2}))

    assert reply["public"]["cards"][0]["line"] == "Momentum 12 → 10 · natural 1"
    assert table.viewer_saw[-1]["rulings"][0]["reasons"] == ["natural_1"]


def test_a_blind_roll_that_counts_at_once_shows_only_its_score(table):
    table.do("rules", set={"secret_rolls": "count"})
    table.roll(1, dc=10, secret=True)

    assert seen(table) == [("unknown", 10)]


def test_a_typed_roll_and_one_of_format_1_show_their_outcome(table):
    table.roll(12, dc=10)
    forward(table, check(1, **BY_ANA))
    table.do("settle", target="foundry:m1", dc=20)

    table.campaign = Campaign(replace(entry, format=1, edition=1) for entry in table.campaign.entries)

    assert seen(table) == [("failure", 11), ("success", 12)]


def test_the_call_to_throw_a_whisper_again_is_whispered(table):
    actor = {"gm": False, "characters": [{"name": "Mira", "controlledby": ANN}]}
    roll = table.do("message", source="roll20", message=typed(d20(1), "gmrollresult").fed, actor=actor)

    replies = table.do("replay", id="again", target=roll["id"]), table.do("undo", targets=["again"])

    told = [(n["text"], n.get("to"), n["player"]["id"]) for reply in replies for n in reply["notices"]]
    assert told == [("Mira: roll again.", None, ANN), ("Mira: no need to roll again.", None, ANN)]


@pytest.mark.parametrize("ally", [WOLF, WOLF | {"players": {"ana": False}}])
@pytest.mark.parametrize(
    "joins",
    [
        {"type": "character", "character": "wolf", "tracked": True},
        {"type": "character", "character": "wolf", "same_as": "mira"},
        {"type": "amend", "targets": ["foundry:m1"], "character": "mira"},
    ],
)
def test_the_gms_whisper_for_an_npc_is_held_once_it_is_the_partys(table, ally, joins):
    table.roll()
    forward(table, check(1, face=1, actor="wolf", alias="Wolf", **BY_THE_GM), ally)

    (ruling,) = table.send(joins)["rulings"]

    assert (ruling["outcome"], ruling["after"]) == ("held", 12)
    assert "foundry:m1" not in json.dumps(all_that_others_get(table))
    table.do("amend", targets=["foundry:m1"], secret=False)
    assert table.viewer_saw[-1]["rulings"][0]["reasons"] == ["natural_1"]


def test_so_is_one_for_an_ally_who_is_tracked_already(table):
    table.do("character", character="wolf", tracked=True)

    reply = forward(table, check(1, face=1, actor="wolf", alias="Wolf", **BY_THE_GM), WOLF)

    assert reply["rulings"][0]["outcome"] == "held"


def test_one_that_an_earlier_edition_counted_keeps_its_score_when_it_is_sent_again(table):
    table.do("character", character="wolf", tracked=True)
    whisper = check(1, face=1, actor="wolf", alias="Wolf", **BY_THE_GM)
    forward(table, whisper, WOLF)
    *earlier, roll = table.campaign.entries
    table.campaign = Campaign([*earlier, replace(roll, edition=2, event=replace(roll.event, secret=False))])

    assert forward(table, whisper, WOLF)["duplicate"]
    assert seen(table) == [("unknown", 10)]


def test_two_npcs_that_are_the_same_stay_npcs_until_one_is_tracked(table):
    for name in ("count", "bat"):
        table.roll(20, character=name, npc=True)

    table.do("character", id="link", character="bat", same_as="count")
    assert (table.campaign.states, table.viewer_saw) == ({}, [])

    table.do("character", character="count", tracked=True)
    assert table.momentum("count") == 16


def test_retiring_someone_with_only_held_rolls_does_not_name_them(table):
    table.roll()
    table.roll(character="spy", secret=True)

    for retired in (True, False):
        reply = table.do("character", character="spy", retired=retired)
        assert "spy" not in json.dumps(all_that_others_get(table, [reply]))


@pytest.mark.parametrize("borrowed", [False, True])
def test_the_old_roll_stays_until_its_blind_replay_is_released(table, borrowed):
    table.roll(20, id="r", dc=10)
    if borrowed:
        table.roll(1, id="blind", secret=True)
        reply = table.do("replay", target="r", **{"with": "blind"})
    else:
        table.do("replay", target="r")
        reply = table.roll(1, id="blind", secret=True)

    assert (seen(table), table.momentum()) == ([("success", 14)], 14)
    assert table.card("r", gm=False)["line"] == "Momentum 12 → 14 · natural 20"
    assert "blind" not in json.dumps([said_to_all(reply), table.viewer_saw])
    held = table.card("blind")
    assert held["gm_line"] == "Blind roll, held"

    table.send(held["buttons"][0]["command"])
    assert seen(table) == [("failure", 10)]


def test_a_dc_that_comes_with_blind_new_dice_is_held_with_them(table):
    table.do("rules", set={"default_dc": 12})
    table.roll(17, id="r")
    table.do("replay", target="r")
    updates = len(table.viewer_saw)

    table.roll(3, secret=True, dc=20)
    assert (table.momentum(), len(table.viewer_saw)) == (13, updates)

    table.do("amend", targets=["r"], secret=False)
    assert seen(table) == [("failure", 11)]


def test_a_blind_replay_of_an_earlier_edition_keeps_its_score(table):
    table.roll(20, id="r")
    table.do("replay", target="r")
    table.roll(1, secret=True)

    table.campaign = Campaign(replace(entry, edition=2) for entry in table.campaign.entries)

    assert table.momentum() == 12


class Evening(Table):
    """Seeded play in which `variant` chooses the dice of every held or whispered roll.

    Whispered dice are chosen among those that leave the same sheet, since a score is no secret.
    """

    def __init__(self, game, seed, variant):
        super().__init__()
        self.game, self.replies, self.now = game, [], START
        self.open, self.hidden = Random(seed), Random(f"{seed} {variant}")
        self.do("rules", set={"game": game})
        shown, whispered = [], []
        for number in range(50):
            turn = self.open.random()
            if turn < 0.3 or not shown:
                shown.append(self._throw(number, self.open, whisper=[]))
            elif turn < 0.55:
                whispered.append(self._whisper(number))
            elif turn < 0.7:
                self._throw(number, self.hidden, whisper=["gwen"], blind=True)
            elif turn < 0.8:
                self.do("replay", target=shown.pop())
                self._throw(number, self.hidden, whisper=["gwen"], blind=True)
            elif turn < 0.86 and whispered:
                self.do("replay", target=whispered[-1])
                self.wait(600)
            elif turn < 0.92 and whispered:
                self.do("undo", targets=[whispered.pop()])
            else:
                self.do("end_session")

    def send(self, frame=None, /, **fields):
        reply = super().send(frame, **fields)
        self.replies += [] if fields.get("preview") else [reply]
        return reply

    def _frame(self, number, random, **message):
        if self.game == "d20":
            face = random.randint(1, 20)
            roll = dnd5e("skill", thrown(face, face, "D20Roll", target=12), id=f"m{number}", **message)
            return {"type": "message", "source": "foundry", "system": "dnd5e", "message": roll}
        dice = [random.randint(1, 10), random.randint(1, 10)]
        return foundry_move(f"m{number}", dice, FACE_DANGER, die=random.randint(1, 6), **message)

    def _throw(self, number, random, **message):
        return self.send(self._frame(number, random, **message))["id"]

    def _whisper(self, number):
        def change(frame):
            (ruling,) = self.send(frame, preview=True)["rulings"]
            return ruling["after"] - ruling["before"], {"at_maximum", "exhaustion"} & set(ruling["reasons"])

        wanted = change(self._frame(number, self.open, whisper=["gwen"]))
        while change(frame := self._frame(number, self.hidden, whisper=["gwen"])) != wanted:
            pass
        return self.send(frame)["id"]


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("game", ["d20", "ironsworn"])
def test_other_players_cannot_tell_the_dice_of_a_held_or_whispered_roll(game, seed):
    tables = Evening(game, seed, "a"), Evening(game, seed, "b")

    one, other = (all_that_others_get(table, table.replies) for table in tables)

    for part in one:
        assert one[part] == other[part], part
    assert [reply.get("rulings") for reply in tables[0].replies] != [
        r.get("rulings") for r in tables[1].replies
    ]
    assert "unknown" in one["csv"]
