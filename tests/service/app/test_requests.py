"""A player's request to burn: one for each character, at the present score, and answered once."""

import pytest

from momentum_service.views.audience import Gm
from momentum_service.views.table.party import party

ANN = {"id": "ann", "name": "Ann", "owns": ["mira"]}
BEN = {"id": "ben", "name": "Ben", "owns": ["mira", "tor"]}


@pytest.fixture(autouse=True)
def mira_at_18(table):
    table.do("character", character="mira", name="Mira")
    table.do("adjust", character="mira", to=18)


def ask(table, who=ANN, character="mira"):
    return table.do("press", command={"type": "burn", "character": character}, who=who)


def waiting(table):
    return table.ask("party").get("requests", [])


def press(table, request, label):
    (button,) = (button for button in request["buttons"] if button["label"] == label)
    approval = {"who": button["approves"], "approved": True} if "approves" in button else {}
    return table.send(type="press", id=f"answer:{request['entry']}", command=button["command"], **approval)


def burns(table):
    return [(e.then.before, e.sent_by) for e in table.campaign.entries if e.event.command == "burn"]


def test_asking_again_leaves_one_question_at_the_present_score(table):
    (first,) = ask(table)["party"]["requests"]
    (reworded,) = table.roll(1)["party"]["requests"]
    (second,) = ask(table)["party"]["requests"]

    assert first["gm_line"] == "Mira asks to burn momentum. Is the DC below 18?"
    assert reworded["gm_line"] == second["gm_line"] == "Mira asks to burn momentum. Is the DC below 16?"
    assert press(table, first, "Yes, burn")["type"] == "ignored"
    assert "requests" not in press(table, second, "Yes, burn")["party"]
    assert press(table, reworded, "Yes, burn")["type"] == "ignored"
    assert burns(table) == [(16, "Ann")]


def test_a_yes_to_another_score_burns_nothing_and_the_request_stays(table):
    (asked_at_18,) = ask(table)["party"]["requests"]
    table.roll(1)

    refused = press(table, asked_at_18, "Yes, burn")

    assert refused["message"] == "Mira has 16 momentum, not 18, so nothing was burned."
    assert "notices" not in refused
    assert press(table, *waiting(table), "Yes, burn")["type"] == "accepted"
    assert burns(table) == [(16, "Ann")]


def test_each_character_has_one_request_whoever_asks(table):
    ask(table), ask(table, BEN, "tor"), ask(table, BEN)

    assert [request["character"] for request in waiting(table)] == ["tor", "mira"]


def test_a_no_tells_the_player_and_a_later_yes_does_nothing(table):
    (request,) = ask(table)["party"]["requests"]

    declined = press(table, request, "No")

    told = {"text": "The GM says: not this time.", "player": {"name": "Ann", "id": "ann"}}
    assert declined["notices"] == [told | {"character": "mira", "request": "closed"}]
    assert "requests" not in declined["party"]
    assert press(table, request, "Yes, burn")["type"] == "ignored"
    assert burns(table) == []


def test_the_gms_own_burn_answers_the_request_for_good(table):
    (request,) = ask(table)["party"]["requests"]

    assert "requests" not in table.do("burn", character="mira")["party"]
    table.do("chat", text="undo")

    assert (table.momentum(), waiting(table)) == (18, [])
    assert press(table, request, "Yes, burn")["type"] == "ignored"


def test_a_request_that_can_no_longer_be_granted_says_so_and_offers_only_no(table):
    ask(table)
    table.do("adjust", character="mira", to=3)

    (request,) = waiting(table)

    assert request["gm_line"].startswith("Mira asked to burn, and no longer can. Mira has 3 momentum")
    assert [button["label"] for button in request["buttons"]] == ["No"]


def test_a_request_goes_after_ten_minutes(table):
    ask(table)
    table.wait(9 * 60)
    assert len(party(Gm(table.campaign, table.now)).requests) == 1

    table.wait(2 * 60)

    assert party(Gm(table.campaign, table.now)).requests == ()
    assert "requests" not in table.roll(10)["party"]


def test_no_player_or_viewer_learns_of_a_request_and_an_undo_passes_over_it(table):
    seen = len(table.viewer_saw)

    assert ask(table)["public"] == {}

    assert table.viewer_saw[seen:] == []
    assert "requests" not in table.ask("party", gm=False)
    assert [row["type"] for row in table.ask("log", gm=False)["rows"]] == ["adjust"]
    assert table.ask("log")["rows"][0]["text"] == "Ann asks, for Mira: burn"
    table.do("chat", text="undo")
    assert table.momentum() == 12


def test_a_player_cannot_decline(table):
    (request,) = ask(table)["party"]["requests"]

    assert table.send(type="press", command=request["buttons"][-1]["command"], who=BEN)["code"] == "forbidden"


def test_the_panels_burn_counts_once_when_two_gms_press_it(table):
    burn = table.ask("party")["seats"][0]["buttons"][0]["command"]

    replies = [table.send(type="press", command=burn)["type"] for _ in range(2)]

    assert (replies, burns(table)) == (["accepted", "refused"], [(18, "GM")])


@pytest.mark.parametrize("leaves", [{"retired": True}, {"tracked": False}])
def test_a_request_leaves_the_party_with_its_character(table, leaves):
    (request,) = ask(table)["party"]["requests"]

    assert "requests" not in table.do("character", character="mira", **leaves)["party"]
    assert (press(table, request, "Yes, burn")["type"], burns(table)) == ("ignored", [])
