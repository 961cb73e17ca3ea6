"""A contest on its cards and in the log, and a replay that waits for its dice."""

import pytest

from momentum_service.views.history.records import record
from tests.support import foundry_chat
from tests.support.ironsworn import FACE_DANGER
from tests.support.table import plain

ANY_NPC = {"character": "an-npc", "called": "An NPC", "npc": True}


def grapple(table, npc=True):
    table.roll(14, 19, id="grab", label="Athletics", called="Mira")
    table.roll(9, 13, "ogre", id="resist", label="Athletics", called="Ogre", npc=npc)
    table.do("contest", id="link", rolls=["grab", "resist"], reason="a grapple")


def buttons(table, entry):
    return {button["label"]: button for button in table.card(entry)["buttons"]}


def waits(table, gm=True):
    return [card["gm_line"] for card in table.ask("party", gm).get("waits", ())]


def told(table, entry):
    return plain(record(table.campaign, table.campaign.find(entry)))["told"]


def test_a_contest_shows_its_sides_and_who_won_then_and_now(table):
    grapple(table)
    assert table.card("link")["gm_line"] == "Mira 19 against Ogre 13: Mira wins"
    assert [each["shows"] for each in table.card("link")["buttons"] if "shows" in each] == ["grab", "resist"]

    reply = table.do("amend", targets=["resist"], total=25)

    line = "Mira 19 against Ogre 25: then Mira wins, now Ogre wins"
    assert {card["entry"] for card in reply["cards"] if line in card["gm_line"]} == {"grab", "resist", "link"}
    shown = table.row("link")
    assert f"{shown['text']}: {shown['target']}" == f"Contest: {line}"
    assert "Ogre" not in str([reply["public"], table.ask("cards", False, entries=["grab", "link"])])


def test_low_momentum_loses_a_contest_for_the_higher_total(table):
    table.do("adjust", id="low", character="mira", to=7)
    grapple(table)

    table.do("amend", targets=["grab"], die=13)
    assert table.card("link")["gm_line"].endswith("now Ogre wins")
    reply = table.do("undo", targets=["low"])

    assert [c["gm_line"] for c in reply["cards"] if c["entry"] == "resist"] == [table.card("link")["gm_line"]]
    assert table.card("link")["gm_line"].endswith(": Mira wins")


def test_both_rolls_and_their_new_dice_have_the_same_buttons(table):
    grapple(table)
    table.do("replay", target="link")
    table.roll(3, id="grab again")
    table.roll(12, character="ogre", id="resist again", npc=True)

    for entry in ("link", "grab", "resist", "grab again", "resist again"):
        assert buttons(table, entry)["Replay the contest"]["command"] == {"type": "replay", "target": "link"}
        assert buttons(table, entry)["Not a contest"]["command"] == {"type": "undo", "targets": ["link"]}
    assert buttons(table, "grab") == buttons(table, "grab again")


@pytest.mark.parametrize("earlier", ["nothing", "stale", "settled", "linked", "last session", "open"])
def test_contest_typed_before_the_dice_links_the_next_two_sides(table, earlier):
    if earlier != "nothing":
        table.roll(10, id="a", **({"dc": 10} if earlier == "settled" else {}))
        table.roll(10, character="tor", id="b")
    if earlier == "linked":
        table.do("contest", rolls=["a", "b"])
    elif earlier == "last session":
        table.do("end_session")
    table.wait(600 * (earlier == "stale"))

    table.do("chat", text="/mo contest next" if earlier == "open" else "/mo contest")
    assert waits(table) == ["Waiting for a contest: the next two sides' checks"]
    table.roll(2, character="rat", npc=True)
    table.roll(5, character="ogre", npc=True)
    reply = table.roll(15, id="grab")
    table.roll(19, character="tor", id="later")

    assert [ruling["outcome"] for ruling in reply["rulings"]] == ["success"]
    assert "mira 15" in table.card("grab")["gm_line"]
    assert "ogre 5" in table.card("grab")["gm_line"]
    assert (waits(table), "waits" in reply["party"]) == ([], False)
    assert not table.campaign.rolls.contests_of(table.campaign.log.position_of("later"))


def test_contest_typed_just_after_the_dice_links_those(table):
    table.roll(15, id="grab")
    table.roll(5, character="ogre", npc=True)

    table.do("chat", text="/mo contest")

    assert (table.ruling("grab")["outcome"], waits(table)) == ("success", [])


@pytest.mark.parametrize("npc", [True, False])
@pytest.mark.parametrize("order", [1, -1])
def test_a_roll_for_an_npc_answers_the_other_side(table, npc, order):
    grapple(table, npc)
    table.do("amend", targets=["resist"], total=21)
    table.do("replay", target="link")

    for die, who in [(16, {"character": "mira"}), (5, ANY_NPC)][::order]:
        table.roll(die, **who)

    assert (table.ruling("grab")["outcome"], table.row("grab")["target"]) == ("success", "contest against 5")


def test_a_roll_for_an_npc_never_takes_the_players_place(table):
    grapple(table)
    table.do("replay", target="link")

    table.roll(5, **ANY_NPC)
    table.roll(2, **ANY_NPC)

    assert waits(table) == ["Waiting for Mira (Athletics) to roll again"]


def test_a_replay_takes_both_sides_dice_and_keeps_their_modifiers(table):
    grapple(table)
    command = {"id": "again", "target": "link", "dice": [{"die": 3}, {"die": 12, "total": 20}]}

    reply = table.do("replay", **command)

    assert table.card("link")["gm_line"] == "Mira 8 against Ogre 20: then Mira wins, now Ogre wins"
    assert ("notices" in reply, waits(table), table.momentum()) == (False, [], 11)
    assert table.do("replay", **command)["duplicate"]
    table.do("chat", text="undo")
    assert table.momentum() == 13


@pytest.mark.parametrize(
    ("dice", "message"),
    [
        ([{"die": 3}], "needs new dice for 2 rolls"),
        ([{"die": 3}, {"die": 21}], "from 1 to 20"),
        ([{"die": 3}, {"total": 4}], "need a 'die'"),
        ([{"die": 3}, {"die": 4, "dc": 1}], "have no 'dc'"),
    ],
)
def test_wrong_dice_store_nothing(table, dice, message):
    grapple(table)

    assert message in table.send(type="replay", target="link", dice=dice)["message"]
    assert table.campaign.version == 3


def test_a_wait_is_shown_and_a_roll_for_something_else_does_not_answer_it(table):
    table.roll(12, 14, id="old", label="Investigation", called="Mira")
    reply = table.do("replay", id="again", target="old")

    table.roll(19, 25, id="tonight", label="Stealth", dc=12)

    text = "Waiting for Mira (Investigation) to roll again"
    assert (table.campaign.rolls.current(1).total, table.momentum()) == (14, 13)
    assert waits(table) == [card["gm_line"] for card in reply["party"]["waits"]] == [text]
    assert text in table.card("old")["gm_line"]
    assert table.row("old")["notes"] == ["waiting for Mira (Investigation) to roll again"]
    assert (waits(table, gm=False), "Waiting" in str(reply["public"])) == ([], False)
    table.roll(2, label=" investigation")
    assert (table.row("old")["notes"], waits(table)) == (["replayed by #2"], [])


def test_cancel_ends_a_wait_and_tells_the_player(table):
    table.roll(12, id="old")
    table.do("replay", target="old")

    reply = table.do("press", command=buttons(table, "old")["Cancel the replay"]["command"])
    table.roll(2)

    assert [notice["text"] for notice in reply["notices"]] == ["mira: no need to roll again."]
    assert ("waits" in reply["party"], table.campaign.rolls.current(1).die) == (False, 12)


def test_a_side_that_never_rolled_does_not_read_as_replayed(table):
    grapple(table)
    table.do("replay", id="again", target="link")
    table.roll(3)

    reply = table.do("end_session")

    assert (reply["stale"], "waits" in reply["party"]) == (True, False)
    assert table.row("resist")["notes"] == ["contested in #3"]
    assert table.row("again")["notes"] == ["no new dice came for #2"]


def test_every_announced_ruling_is_kept_with_its_cause(table):
    grapple(table)
    table.do("replay", id="again", target="link", dice=[{"die": 3}, {"die": 12}], reason="cocked die")

    found = told(table, "grab")

    assert [(each["outcome"], each["after"], each["cause"]) for each in found] == [
        ("unknown", 12, "grab"),
        ("success", 13, "link"),
        ("failure", 11, "again/2"),
    ]
    assert found[-1] == table.ruling("grab") | {"cause": "again/2"}
    causes = [each["cause"] for each in table.row("grab")["told"]]
    assert ("a grapple" in causes[1], "cocked die" in causes[2], told(table, "link")) == (True, True, [])


def test_no_ruling_is_told_between_two_sides_dice_that_came_together(table):
    grapple(table)

    table.do("replay", id="again", target="link", dice=[{"die": 3}, {"die": 2}])

    assert [(each["outcome"], each["after"]) for each in told(table, "grab")] == [
        ("unknown", 12),
        ("success", 13),
        ("success", 12),
    ]


def test_a_move_is_replayed_with_its_dice_and_told_whole(table):
    table.do("rules", set={"game": "ironsworn"})
    table.do("move", id="m", character="kira", move=FACE_DANGER, action_die=1, bonus=2, challenge=[9, 9])
    first = table.ruling("m")

    assert (
        "need 'action_die'" in table.send(type="replay", target="m", dice=[{"challenge": [1, 2]}])["message"]
    )
    table.do("replay", id="again", target="m", dice=[{"action_die": 6, "challenge": [1, 2]}])

    assert told(table, "m") == [first | {"cause": "m"}, table.ruling("m") | {"cause": "again/2"}]
    assert table.ruling("m")["outcome"] == "strong_hit"


def test_an_amendment_of_who_rolled_names_both(table):
    table.roll(called="Mira", id="r")
    table.roll(character="tor", called="Tor")

    table.do("amend", id="first", targets=["r"], character="tor")
    table.do("character", character="mira", name="Mira")
    table.do("amend", id="second", targets=["r"], character="mira")

    assert table.row("first")["text"] == "Amend #1: was Mira's, now Tor's"
    assert table.row("second")["text"] == "Amend #1: was Tor's, now Mira's"


@pytest.mark.parametrize("npc", [True, False])
def test_an_npc_with_a_typed_name_answers_for_that_name_alone(table, npc):
    grapple(table, npc)
    table.do("replay", target="link")

    table.roll(20, character="npc:rat", called="Rat", npc=True)
    table.roll(5, character="npc:ogre", called="ogre", npc=True)

    assert table.row("grab")["target"] == "contest against 5"
    assert waits(table) == ["Waiting for Mira (Athletics) to roll again"]


@pytest.mark.parametrize(("old", "new"), [("Strength check", "strength"), ("Stealth", "Stealth Check")])
def test_a_label_answers_with_or_without_the_kind_of_roll(table, old, new):
    table.roll(12, id="old", label=old)
    table.do("replay", target="old")

    table.roll(19, label="Wisdom check")
    table.roll(3, label=new)

    assert table.campaign.rolls.current(1).die == 3


def test_a_person_cannot_link_two_rolls_twice(table):
    grapple(table)

    reply = table.send(type="press", command={"type": "contest", "rolls": ["resist", "grab"]})

    assert reply["message"] == "Those two rolls are a contest already."
    assert table.ask("menu", menu="contest", about="grab")["buttons"] == []
    table.do("undo", targets=["link"])
    table.do("press", command={"type": "contest", "rolls": ["resist", "grab"]})


@pytest.mark.parametrize("ended", [True, False])
def test_dice_that_come_with_their_replay_start_no_session(table, ended):
    grapple(table)
    if ended:
        table.do("end_session")
    table.wait(3 * 86_400)

    table.do("replay", target="link", dice=[{"die": 3}, {"die": 12}])

    assert {each["session"] for each in table.ask("log")["rows"]} == {1}


@pytest.mark.parametrize("again", [FACE_DANGER, "face danger", "Another move", None])
def test_another_move_does_not_answer_a_replay(table, again):
    table.do("rules", set={"game": "ironsworn"})
    move = {"character": "kira", "action_die": 6, "bonus": 2, "challenge": [1, 2]}
    table.do("move", **move | {"id": "old", "move": FACE_DANGER, "challenge": [9, 9]})
    table.do("replay", target="old")

    table.do("move", id="strike", move="Strike", **move)

    assert (table.ruling("old")["outcome"], table.ruling("strike")["outcome"]) == ("miss", "strong_hit")
    assert waits(table) == ["Waiting for kira (Face Danger) to roll again"]
    table.do("move", move=again, **move)
    assert table.ruling("old")["outcome"] == "strong_hit"


def test_the_result_of_typed_dice_shows_on_the_message_that_they_replace(table):
    old = table.do("message", source="foundry", message=foundry_chat.check(1))["id"]
    table.do("amend", targets=[old], dc=15)

    reply = table.do("replay", target=old, dice=[{"die": 2}])

    line = "Rolled again · Momentum 12 → 11 · missed the DC by 5 or more"
    assert [card["line"] for card in reply["public"]["cards"] if card["entry"] == old] == [line]
    assert "gm_line" not in table.card(old, gm=False)


@pytest.mark.parametrize("old", [{}, {"dc": 15}])
@pytest.mark.parametrize("new", [{"dc": 12}, {"verdict": "well_above"}])
def test_a_roll_with_no_label_and_another_dc_is_a_test_of_its_own(table, old, new):
    table.roll(12, 14, id="old", label="Investigation", **old)
    table.do("replay", target="old")

    table.roll(19, 25, id="tonight", **new)

    assert (table.campaign.rolls.current(1).total, table.ruling("tonight")["after"]) == (14, 13)
    assert waits(table) == ["Waiting for mira (Investigation) to roll again"]


@pytest.mark.parametrize("new", [{"dc": 15}, {"dc": 18}, {"dc": 5, "label": "Stealth"}])
def test_a_roll_with_the_old_ones_label_or_either_of_its_dcs_answers(table, new):
    table.roll(12, id="old", label="Stealth", dc=15)
    table.do("amend", targets=["old"], dc=18)
    table.do("replay", target="old")

    table.roll(19, **new)

    assert (table.campaign.rolls.current(1).die, table.campaign.rolls.current(1).dc) == (19, 18)


def test_a_roll_that_had_no_dc_takes_that_of_the_roll_that_is_put_in_its_place(table):
    table.roll(5, id="old", label="Stealth")
    table.roll(19, id="new", label="Stealth", dc=12)

    table.do("replay", id="again", target="old", **{"with": "new"})

    assert (table.ruling("old")["outcome"], table.momentum()) == ("success", 13)
    table.do("undo", targets=["again"])
    assert (table.ruling("old")["outcome"], table.momentum()) == ("unknown", 13)


def test_a_roll_that_had_no_dc_takes_that_of_its_new_dice(table):
    table.roll(3, id="old", kind="attack", label="Dagger")
    table.do("replay", id="again", target="old")

    table.roll(19, kind="attack", label="Dagger", dc=12)

    assert (table.ruling("old")["outcome"], table.momentum()) == ("success", 13)
    table.do("undo", targets=["again"])
    assert (table.ruling("old")["outcome"], table.momentum()) == ("unknown", 12)


@pytest.mark.parametrize(
    "unrelated", [{"kind": "attack"}, {"kind": "save"}, {"dc": 10}, {"verdict": "above"}]
)
def test_a_called_contest_passes_over_rolls_that_are_for_something_else(table, unrelated):
    table.do("call_contest")

    table.roll(character="tor", **unrelated)
    table.roll(15, id="grab")
    table.roll(character="rat", npc=True, **unrelated)
    table.roll(5, character="ogre", id="resist", npc=True)

    assert table.campaign.entries[-1].event.rolls == ("grab", "resist")
