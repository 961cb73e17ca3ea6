"""What a Roll20 player last heard is what holds, and every command gets an answer."""

from random import Random

import pytest

from tests.service.app.test_chat_lines import MIRA, lines, roll
from tests.support.ironsworn import MISS, IronswornTable, roll20_line, roll20_move
from tests.support.listener import PLAYERS, Listener, Roll20Play


@pytest.fixture
def saga():
    table = IronswornTable()
    table.send(roll20_move(MISS, "face-danger"))
    return table


@pytest.mark.parametrize("game", PLAYERS)
def test_a_listener_always_knows_their_true_score(game):
    checked = 0
    for seed in range(25):
        play = Roll20Play(game, Random(seed))
        campaign = play.table.campaign
        listeners = {who: Listener(player) for who, player in PLAYERS[game].items()}
        for _ in range(60):
            reply = play.send(frame := play.next())
            party = {seat["character"]: seat for seat in play.table.ask("party", gm=False)["seats"]}
            for who, listener in listeners.items():
                listener.hear(reply, campaign.party.name(who))
                if who in party:
                    if listener.score is None:
                        listener.score = campaign.ruleset.new_sheet(campaign.rules).momentum
                    assert listener.score == party[who]["momentum"], (seed, who, frame, reply.get("chat"))
                    checked += 1
    assert checked > 1500


def test_a_whispered_roll_that_is_ruled_again_to_no_change_is_told_to_its_player(table):
    whispered = roll(table, 20, "gmrollresult")["id"]

    amended = table.do("amend", targets=[whispered], die=10, total=10)

    assert lines(amended) == [{"text": "Mira is now at 12", "to": MIRA}]


def test_a_correction_that_crosses_into_low_momentum_matters(table):
    roll(table, 10)

    told = [lines(table.do("chat", text=text)) for text in ("set Mira 9", "-1 Mira", "set Mira 10", "undo")]

    assert [line.get("matters", False) for (line,) in told] == [True, False, True, True]


def test_a_score_whose_reply_was_lost_is_told_with_the_duplicate(table):
    roll(table, 10)
    table.do("adjust", id="once", character="mira", to=15)

    assert lines(table.do("adjust", id="once", character="mira", to=15)) == [{"text": "Mira is now at 15"}]


def test_health_is_told_whoever_changes_it(saga):
    pressed = saga.do("press", command={"type": "mark", "character": "kira", "track": "health", "by": -2})

    assert lines(pressed) == [{"text": "Kira: health 3", "matters": True, "whole": True}]
    assert lines(saga.say("undo")) == [{"text": "Kira: health 5", "matters": True, "whole": True}]


def test_a_condition_is_answered_with_how_it_stands(saga):
    replies = [saga.send(roll20_line("condition wounded"))["chat"] for _ in range(2)]

    assert [chat["lines"] for chat in replies] == [
        [{"text": "Kira: wounded", "whole": True}],
        [{"text": "Kira: no longer wounded", "whole": True}],
    ]


@pytest.mark.parametrize("shown", ["everyone", "gm"])
@pytest.mark.parametrize(
    "words", ["+1", "set 2", "condition shaken", "health 5", "suffer 1 stress", "risky", "harm 1", "nonsense"]
)
def test_every_command_gets_an_answer(saga, shown, words):
    saga.do("rules", set={"show_changes": shown})

    reply = saga.send(roll20_line(words))

    notices = [notice for notice in reply.get("notices", ()) if notice.get("to") != "gm"]
    assert lines(reply) or notices or reply["type"] == "refused"
    assert reply["type"] == "refused" or reply["chat"]["asked_by"] == {"name": "Ana", "id": "-ana"}


def test_an_approved_burn_says_whose_command_it_was(table):
    roll(table, 20)
    table.do("chat", text="burn Mira", who=MIRA)
    (request,) = table.ask("party")["requests"]
    yes = request["buttons"][0]

    reply = table.do(
        "press", id=f"answer:{request['entry']}", command=yes["command"], who=MIRA, approved=True
    )

    assert reply["chat"] == {"lines": [], "scores": "", "asked_by": MIRA}
