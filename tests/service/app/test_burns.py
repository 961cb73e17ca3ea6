"""What a burn is for, and when a DC that the GM has given answers a player's request."""

import json

import pytest

ANN = {"id": "ann", "name": "Ann", "owns": ["mira"]}
BURN = {"type": "burn", "character": "mira"}
SAVE = {"type": "save", "ability": "dex"}
SWORD = {"type": "attack", "name": "Longsword"}


@pytest.fixture(autouse=True)
def mira_at_18(table):
    for name in ("Mira", "Strahd Junior"):
        table.do("character", character=name.split()[0].lower(), name=name)
    table.do("adjust", character="mira", to=18)


def typed(table, text, who=ANN, **more):
    return table.send(type="chat", text=text, who=who, **more)


def pressed(table, roll, **known):
    return table.send(
        type="press", command=BURN, who=ANN, dialog={"source": "foundry", "roll": roll, **known}
    )


def questions(table):
    return [card["gm_line"] for card in table.ask("party").get("requests", [])]


def card(table, content="", age=0, **more):
    return {"_id": "card", "content": content, "timestamp": table.now - age * 1000, **more}


def fireball(dc):
    return f'<button data-action="rollSave" data-ability="dex" data-dc="{dc}">Save</button>'


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Athletics", ("mira", "Athletics", None, None)),
        ("Mira Athletics DC 14", ("mira", "Athletics", None, 14)),
        ("Athletics dc14", ("mira", "Athletics", None, 14)),
        ("for Str save", ("mira", "Str save", "save", None)),
        ("Strahd Junior for the long jump", ("strahd", "the long jump", None, None)),
        ("strength check", ("mira", "strength check", "check", None)),
        ("Longsword +1 attack", ("mira", "Longsword +1 attack", "attack", None)),
        ("DC 14", ("mira", None, None, 14)),
    ],
)
def test_a_typed_burn_says_whose_it_is_and_what_for(table, words, expected):
    table.do("chat", text=f"burn {words}", speaker="mira")

    event = table.campaign.entries[-1].event
    assert (event.character, event.label, event.kind, event.dc) == expected


def test_a_slip_in_a_name_is_no_label(table):
    assert "Nobody is called" in table.send(type="chat", text="burn Strahdd", speaker="mira")["message"]


def test_the_question_the_notice_the_card_and_the_log_say_what_it_bought(table):
    typed(table, "burn Athletics")
    (request,) = table.ask("party")["requests"]
    yes = request["buttons"][0]

    burned = table.do("press", command=yes["command"], who=yes["approves"], approved=True)

    assert request["gm_line"] == "Mira asks to burn momentum for Athletics. Is the DC below 18?"
    assert burned["notices"][0]["text"].startswith("Mira burns momentum for Athletics: a sure success.")
    assert "Athletics" in burned["public"]["cards"][0]["line"]
    for gm in (True, False):
        assert "burns momentum for Athletics" in table.ask("log", gm=gm)["rows"][0]["text"]


def test_a_called_check_is_burned_at_once_and_the_gm_can_undo_it(table):
    table.do("call", label="Perception", dc=17)

    reply = typed(table, "burn for Perception")

    assert (table.momentum(), questions(table)) == (12, [])
    assert "17" not in json.dumps([reply["notices"], reply["public"], reply.get("chat"), table.viewer_saw])
    seen = reply["party"]["waits"][-1]
    assert seen["gm_line"] == "Mira burns momentum for Perception, against DC 17"
    assert table.roll(10, 30, label="Perception")["rulings"][0]["outcome"] == "unknown"  # the call is used up
    table.do("press", command=seen["buttons"][0]["command"])
    assert (table.momentum(), questions(table), len(table.ask("party")["waits"])) == (18, [], 1)


@pytest.mark.parametrize("shown", ["everyone", "gm"])
def test_a_refusal_names_the_dc_to_the_gm_alone_and_leaves_the_call(table, shown):
    table.do("rules", set={"show_changes": shown})
    table.do("call", label="Perception", dc=23)

    reply = typed(table, "burn Perception")

    assert (reply["code"], questions(table)) == ("burn_not_allowed", [])
    assert "23" not in reply["message"]
    assert ("18" in reply["message"]) == (shown == "everyone")
    assert reply["notices"] == [{"text": "Mira's burn was refused, since the DC is 23.", "to": "gm"}]
    assert table.roll(10, 22, label="Perception")["rulings"][0]["outcome"] == "failure"


@pytest.mark.parametrize("dc", [5, 25])
def test_a_preview_and_a_name_alone_learn_nothing_of_the_dc(table, dc):
    table.do("call", label="Perception", dc=dc)

    replies = [
        typed(table, "burn Perception", preview=True),
        typed(table, "burn Mira Perception", {"name": "Ann"}),
    ]

    assert [reply["notices"][0]["text"] for reply in replies] == ["The GM has been asked."] * 2
    assert (table.momentum(), len(questions(table))) == (18, 1)


def test_a_death_save_answers_itself_and_a_spell_of_that_name_does_not(table):
    typed(table, "burn Finger of Death save")
    assert table.momentum() == 18

    typed(table, "burn death save")

    assert (table.momentum(), questions(table)) == (12, [])


@pytest.mark.parametrize(
    ("before", "words", "question"),
    [
        ([], "Stealth 5", "for Stealth. Is the DC below 18?"),
        (["usual 5"], "Stealth", "for Stealth. Is the DC below 18?"),
        (["call Stealth 5"], "", ". Is the DC below 18? You called for Stealth, DC 5."),
        (["call Stealth 5"], "Arcana", "for Arcana. Is the DC below 18?"),
        (
            ["call Stealth 5", "set Mira 12"],
            "Stealth",
            "The DC is 5, and their momentum is 12. This burn is free: it costs no momentum.",
        ),
    ],
)
def test_all_else_goes_to_the_gm(table, before, words, question):
    for line in before:
        table.do("chat", text=line)

    typed(table, f"burn {words}")

    (asked,) = questions(table)
    assert asked.endswith(question)


def test_the_fights_ac_only_fills_in_the_question(table):
    table.do("rules", set={"fight_dc": 13})

    pressed(table, SWORD | {"dc": 13})

    assert questions(table) == [
        "Mira asks to burn momentum for Longsword. Is the AC below 18? This fight's AC is 13."
    ]


def test_a_dialog_is_answered_by_the_gms_card_or_the_targets_sheet(table):
    request = {"type": "request", "system": {"handler": "skill", "data": {"skill": "ath", "target": 14}}}
    inline = '<a data-pf2-check="reflex" data-pf2-dc="14">Reflex</a>'
    buttons = {"system": {"buttons": [{"action": "rollSave", "dataset": {"ability": "dex", "dc": "14"}}]}}
    for roll, known, label in [
        (SAVE, {"card": card(table, fireball(14))}, "Dexterity save"),
        (SAVE | {"dc": 14}, {"card": card(table, fireball(9) + fireball(14))}, "Dexterity save"),
        (SAVE, {"card": card(table, **buttons)}, "Dexterity save"),
        ({"type": "skill", "skill": "ath"}, {"card": card(table, **request)}, "Athletics"),
        ({"type": "saving-throw", "statistic": "reflex"}, {"card": card(table, inline)}, "Reflex save"),
        (SWORD, {"target": {"ac": 14}}, "Longsword"),
    ]:
        table.do("adjust", character="mira", to=18)

        pressed(table, roll, **known)

        event = table.campaign.entries[-1].event
        assert (event.command, event.label, event.dc) == ("burn", label, 14)


def test_a_dialogs_own_number_and_a_card_for_another_roll_answer_nothing(table):
    table.do("call", label="Dexterity save", dc=5)
    for roll, known in [
        (SAVE | {"dc": 5}, {}),
        (SAVE | {"dc": 5}, {"card": card(table, fireball(25))}),
        (SAVE | {"dc": 5}, {"card": card(table, fireball(5), age=600)}),
        (SAVE | {"ability": "wis"}, {"card": card(table, fireball(5))}),
        (SAVE | {"ability": "wis"}, {"target": {"ac": 5}}),
        (SWORD | {"dc": 7}, {"target": {"ac": 5}}),
        ({"type": [], "skill": {}, "dc": "x", "name": 3}, {"card": card(table, system={"buttons": [1]})}),
    ]:
        assert pressed(table, roll, **known)["notices"][0]["request"] == "waiting"
    assert table.momentum() == 18


def test_a_player_withdraws_their_own_request_and_a_late_yes_does_nothing(table):
    (offer,) = typed(table, "burn Athletics")["notices"][0]["offers"]
    (request,) = table.ask("party")["requests"]
    assert typed(table, "withdraw Mira", {"id": "ben", "name": "Ben"})["code"] == "forbidden"

    reply = typed(table, offer["line"])

    assert (reply["notices"][0]["request"], questions(table)) == ("closed", [])
    yes = table.send(type="press", id=f"answer:{request['entry']}", command=request["buttons"][0]["command"])
    assert (yes["type"], table.momentum()) == ("ignored", 18)
    assert typed(table, "withdraw")["message"] == "No request is waiting for the GM."


def test_someone_known_by_name_withdraws_only_what_was_asked_under_it(table):
    typed(table, "burn Mira", {"name": "Ann"})

    assert typed(table, "withdraw Mira", {"name": "Ben"})["code"] == "forbidden"
    assert len(questions(table)) == 1
    typed(table, "withdraw Mira", {"name": "Ann"})
    assert questions(table) == []


def test_a_card_does_not_answer_a_burn_that_follows_its_roll(table):
    save = {"kind": "save", "label": "Dexterity save"}
    table.roll(10, **save)
    table.wait(5)
    asked = card(table, fireball(14))
    table.roll(10, label="Perception"), table.roll(10, character="strahd", **save)
    failed = table.roll(10, **save)["id"]

    assert pressed(table, SAVE, card=asked)["notices"][0]["request"] == "waiting"

    table.do("undo", targets=[failed])
    assert pressed(table, SAVE, card=asked)["notices"][0]["request"] == "granted"


@pytest.mark.parametrize(
    ("asked", "roll", "flags", "answer"),
    [
        ({"type": "save", "key": "dex"}, SAVE, {}, "granted"),
        ({"type": "skill", "key": "ath"}, {"type": "skill", "skill": "ath"}, {}, "granted"),
        ({"type": "save", "key": "will"}, {"type": "saving-throw", "statistic": "will"}, {}, "granted"),
        ({"type": "ability", "key": "dex"}, SAVE, {}, "waiting"),
        ({"type": "save", "key": "dex"}, SAVE, {"dc": ""}, "waiting"),
        ({"type": "save", "key": "dex"}, SAVE, {"what": "contestedroll"}, "waiting"),
    ],
)
def test_tokenbars_request_answers_for_the_roll_that_it_asks(table, asked, roll, flags, answer):
    flags = {"monks-tokenbar": {"what": "savingthrow", "dc": "14", "requests": [asked], **flags}}

    assert pressed(table, roll, card=card(table, flags=flags))["notices"][0]["request"] == answer


@pytest.mark.parametrize(("seconds", "told"), [(5, True), (121, False)])
def test_the_gm_is_told_when_the_dice_came_before_the_request(table, seconds, told):
    table.do("call", label="Perception", dc=15)
    table.roll(12, label="Perception")
    table.wait(seconds)

    typed(table, "burn Perception")

    assert questions(table)[0].endswith("below 18? Mira has just rolled for that.") == told
