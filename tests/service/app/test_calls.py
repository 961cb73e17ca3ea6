"""The GM calls for a roll: who takes its DC, for how long, and what the table hears."""

import json

import pytest

from momentum_adapters.readings import D20Test, SavedChat, Speaker
from momentum_service.games.d20 import labels
from momentum_service.views.display import display_of
from tests.support.foundry_game import d20

ANN = {"id": "ann", "name": "Ann", "owns": ["mira"]}


def call(table, words="Perception 17"):
    return table.do("chat", text=f"/mo call {words}")


def against(table, entry):
    step = table.campaign.rolls.step(entry)
    target = display_of(table.campaign).target(table.campaign, step)
    return target.source, target.dc


def roll(table, **fields):
    return against(table, table.roll(10, 22, **fields)["id"])


@pytest.mark.parametrize(
    "words",
    ["Perception 17", "Perception DC 17", "dc17 Perception", "for Perception, DC 17", "17 Perception"],
)
def test_the_table_hears_what_is_called_for_with_a_burn_and_never_the_dc(table, words):
    reply = call(table, words)

    offers = [{"label": "Burn", "line": "burn for Perception"}]
    told = {"text": "The GM calls for a roll: Perception.", "to": "everyone", "offers": offers}
    assert reply["notices"] == [told]
    assert [card["gm_line"] for card in reply["party"]["waits"]] == ["Called for Perception, DC 17"]
    rolled = table.roll(10, 22, label="Perception")
    heard = [reply["public"], rolled["public"], table.viewer_saw, table.ask("party", gm=False)]
    assert "17" not in json.dumps([*heard, [row["text"] for row in table.ask("log", gm=False)["rows"]]])
    assert rolled["public"]["cards"][0]["line"] == "Momentum 12 → 13 · beat the DC by 5 or more"


@pytest.mark.parametrize("words", ["", "Perception", "15", "Perception 15 or 20", "attack 15"])
def test_a_call_that_cannot_be_used_or_could_leak_is_refused(table, words):
    assert table.send(type="chat", text=f"call {words}")["code"] == "invalid"
    assert table.campaign.version == 0


def test_only_the_gm_calls(table):
    assert table.send(type="chat", text="call Perception 2", who=ANN)["code"] == "forbidden"
    assert (
        table.send(type="press", command={"type": "call", "label": "Luck 2"}, who=ANN)["code"] == "forbidden"
    )


@pytest.mark.parametrize(
    ("called", "rolled", "takes"),
    [
        ("perception", {"label": "Wisdom (Perception)"}, True),
        ("perc", {"label": "Perception check"}, True),
        ("Wisdom", {"label": "Wisdom (Perception)"}, False),
        ("Dex save", {"label": "Dexterity Saving Throw", "kind": "save"}, True),
        ("Dex save", {"label": "dex save", "bare": True}, True),
        ("Dex save", {"label": "Dexterity"}, False),
        ("Dexterity", {"label": "Dexterity save", "kind": "save"}, True),
        ("Thieves' Tools", {"label": "thieves’ tools"}, True),
        ("Perception", {"label": "Perception", "kind": "attack"}, False),
        ("Perception", {"label": "Perception", "npc": True}, False),
        ("Perception", {"label": "Stealth"}, False),
    ],
)
@pytest.mark.parametrize("estimates", [False, True])
def test_a_roll_with_that_label_has_the_dc_as_its_own(table, called, rolled, takes, estimates):
    table.do("rules", set={"estimate_dcs": estimates})
    call(table, f"{called} 17")

    assert roll(table, **rolled) == (("own", 17) if takes else (None, None))


def test_a_call_in_the_tables_language_meets_the_sheets_english_label(table, monkeypatch):
    words = {"Sigilo": "stealth"}
    monkeypatch.setattr(labels, "in_english", lambda campaign, typed, names: words.get(typed, typed))
    call(table, "Sigilo 17")

    assert roll(table, label="Stealth") == ("own", 17)


def test_each_character_takes_it_once_within_two_minutes_and_an_undo_gives_it_back(table):
    call(table)
    first = table.roll(10, label="Perception")["id"]
    assert roll(table, label="Perception") == (None, None)
    table.do("undo", targets=[first])
    table.wait(119)
    assert roll(table, label="Perception") == roll(table, label="Perception", character="tor") == ("own", 17)

    table.wait(1)

    assert roll(table, label="Perception", character="wren") == (None, None)
    assert "waits" not in table.ask("party")


def test_a_roll_with_no_label_takes_it_as_a_guess_and_an_idle_d20_not_at_all(table):
    call(table)

    assert against(table, table.roll(3, bare=True)["id"]) == (None, None)
    guessed = table.roll(10, 22, bare=True)

    assert against(table, guessed["id"]) == ("estimate", 17)
    assert guessed["public"]["cards"][0]["line"] == "Momentum 12 → 13 · a strong roll"
    assert roll(table, label="Perception") == (None, None)


def test_its_own_dc_a_contest_and_a_replay_win(table):
    earlier = table.roll(5, label="Perception", character="wren", dc=8)["id"]
    call(table)
    table.do("replay", target=earlier)
    table.roll(10, label="Perception", character="wren")
    grab = table.roll(10, 22, label="Perception", character="tor")["id"]
    table.do("contest", rolls=[grab, table.roll(4, character="ogre", npc=True)["id"]])

    assert roll(table, label="Perception", dc=9) == ("own", 9)
    assert (against(table, earlier), against(table, grab)) == (("own", 8), ("contest", 4))


def test_a_second_call_replaces_one_like_it_and_leaves_another_open(table):
    call(table, "Athletics 12"), call(table), call(table, "Perception 11")

    found = [roll(table, label=label) for label in ("Perception", "Perception", "Athletics")]

    assert found == [("own", 11), (None, None), ("own", 12)]


def test_undoing_a_call_takes_its_dc_from_every_roll_and_a_redo_gives_it_back(table):
    called = call(table)["id"]
    roll(table, label="Perception"), roll(table, character="tor")

    undo = table.do("undo", targets=[called])["id"]
    assert (table.momentum(), table.momentum("tor")) == (12, 12)
    assert roll(table, label="Perception", character="wren") == (None, None)

    table.do("undo", targets=[undo])
    assert (table.momentum(), table.momentum("tor")) == (13, 13)


def test_a_slip_in_the_dc_is_mended_on_one_card_for_all(table):
    call(table, "Perception 71")
    rolls = [table.roll(10, 22, label="Perception", character=who)["id"] for who in ("mira", "tor")]

    table.do("settle", target=rolls[1], dc=17)

    assert [against(table, each) for each in rolls] == [("own", 17)] * 2


def test_a_roll_that_an_outage_held_up_takes_it_and_an_imported_one_does_not(table):
    call(table)
    made = table.now + 30_000
    old = D20Test(
        id="foundry:old", speaker=Speaker("tor", "Tor"), kind="check", die=9, total=22, made_at=made
    )
    table.import_chat(SavedChat(rolls=[old]))
    table.wait(900)

    for id, at in (("late", made + 120_000), ("held", made)):
        table.do("message", source="foundry", message=d20("mira", "prc", 10, 22, _id=id, timestamp=at))

    assert [against(table, f"foundry:{id}")[0] for id in ("old", "late", "held")] == [None, None, "own"]


def test_the_end_of_a_session_closes_it(table):
    call(table)
    table.do("end_session")

    assert roll(table, label="Perception") == (None, None)


def test_the_table_hears_of_a_call_that_is_cancelled_or_back_while_it_is_open(table):
    called = call(table)

    undo = table.do("undo", targets=[called["id"]])
    redo = table.do("undo", targets=[undo["id"]])
    table.wait(120)
    late = table.do("undo", targets=[called["id"]])

    assert undo["notices"] == [{"text": "The GM no longer calls for Perception.", "to": "everyone"}]
    assert (redo["notices"], late.get("notices")) == (called["notices"], None)


def test_cancelling_a_call_that_another_replaced_is_no_news(table):
    slip = call(table, "Perception 71")["id"]
    call(table)

    assert "notices" not in table.do("undo", targets=[slip])


@pytest.mark.parametrize("words", ["Stealth CD17", "Stealth SG 17", "Stealth СЛ 17"])
def test_the_word_for_a_dc_in_any_language_is_no_part_of_the_label(table, words):
    assert call(table, words)["notices"][0]["text"] == "The GM calls for a roll: Stealth."


@pytest.mark.parametrize(
    ("called", "labels", "kind"),
    [
        ("Athletics or Acrobatics", ("Athletics", "Acrobatics"), "check"),
        ("Intelligence (Arcana/Religion)", ("Arcana", "Religion"), "check"),
        ("Str or Dex save", ("Strength save", "Dexterity save"), "save"),
    ],
)
def test_a_call_with_a_choice_is_taken_by_either_roll_once(table, called, labels, kind):
    call(table, f"{called} 17")

    found = [
        roll(table, label=labels[which], kind=kind, character=who)
        for who, which in (("mira", 0), ("tor", 1), ("mira", 1))
    ]

    assert found == [("own", 17), ("own", 17), (None, None)]
