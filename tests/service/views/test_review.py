"""Review lists what deserves a look, applies nothing by itself, and seldom cries wolf."""

import pytest

from momentum_service.protocol.limits import MAX_TARGETS
from tests.support import foundry_chat
from tests.support.command_line import CommandLine
from tests.support.service import read_lines


def listed(table, *kinds):
    items = table.ask("review")["items"]
    return [(item["kind"], item["entries"]) for item in items if item["kind"] in kinds]


def press(table, kind, **more):
    item = next(item for item in table.ask("review")["items"] if item["kind"] == kind)
    (button,) = item["buttons"]
    assert button["confirm"]
    return table.do("press", command=button["command"], **more)


def labels(table, entry, gm=True):
    return [button["label"] for button in table.card(entry, gm).get("buttons", ())]


def test_a_quick_repeat_counts_twice_until_one_click_replaces_the_first(table):
    table.roll(1, id="first", kind="save", label="Wisdom save", dc=15)
    table.wait(3)
    table.roll(20, id="again", kind="save", label="wisdom save")
    assert (listed(table, "reroll"), table.momentum()) == ([("reroll", ["first", "again"])], 12)
    assert ("Count only this" in labels(table, "again"), labels(table, "again", gm=False)) == (True, [])

    assert "12 → 14" in press(table, "reroll", preview=True)["summary"]
    assert table.momentum() == 12
    press(table, "reroll")

    assert (listed(table, "reroll"), table.momentum()) == ([], 14)


@pytest.mark.parametrize(
    ("first", "seconds", "second"),
    [
        ({"kind": "attack"}, 3, {"kind": "attack"}),
        ({}, 21, {}),
        ({}, 3, {"label": "Arcana"}),
        ({}, 3, {"character": "tor"}),
        ({"dc": 12}, 3, {"dc": 15}),
        ({"npc": True}, 3, {"npc": True}),
        ({"label": None}, 3, {"label": None}),
        ({"kind": "save", "label": "Concentration"}, 3, {"kind": "save", "label": "Concentration"}),
    ],
)
def test_these_are_no_rerolls(table, first, seconds, second):
    table.roll(**{"label": "Stealth"} | first)
    table.wait(seconds)
    table.roll(**{"label": "Stealth"} | second)

    assert listed(table, "reroll") == []


def test_opposed_skills_are_offered_as_a_contest_on_the_later_rolls_row(table):
    table.roll(15, 22, id="grab", label="Athletics")
    table.roll(4, 10, id="slip", character="ogre", label="Acrobatics", npc=True)
    assert (listed(table, "contest"), "Contest" in labels(table, "slip")) == (
        [("contest", ["grab", "slip"])],
        True,
    )

    press(table, "contest")

    assert (listed(table, "contest", "dc"), table.momentum(), "Contest" in labels(table, "slip")) == (
        [],
        13,
        False,
    )


@pytest.mark.parametrize(
    ("seconds", "other"),
    [(46, {}), (1, {"npc": False}), (1, {"label": "Arcana"}), (1, {"dc": 10}), (1, {"kind": "save"})],
)
def test_these_are_no_contests(table, seconds, other):
    table.roll(label="Athletics")
    table.wait(seconds)
    table.roll(**{"character": "ogre", "label": "Athletics", "npc": True} | other)

    assert listed(table, "contest") == []


@pytest.mark.parametrize(("count", "seconds", "found"), [(42, 1, True), (14, 1, False), (42, 5, False)])
def test_a_burst_is_taken_back_whole(table, count, seconds, found):
    table.roll(1, id="real", kind="attack")
    table.wait(120)
    for number in range(count):
        table.roll(20, id=f"r{number}", kind="attack")
        table.wait(seconds)

    assert listed(table, "burst") == [("burst", [f"r{number}" for number in range(count)])] * found
    if found:
        press(table, "burst")
        assert table.momentum() == 10


@pytest.mark.parametrize(
    ("name", "found"),
    [("mira", True), ("Mira Thorn", True), ("Mira (Copy)", True), ("Miranda", False), ("Mira 2", False)],
)
def test_twins_are_merged_into_the_one_that_rolls_more(table, name, found):
    table.roll(20, id="a", character="one", called="Mira", label="Arcana")
    table.roll(20, id="b", character="one", label="Nature")
    table.roll(20, id="c", character="two", called=name)

    assert listed(table, "twins") == [("twins", ["a", "c"])] * found
    if found:
        assert press(table, "twins")["removed"] == ["two"]
        assert table.momentum("one") == 18


def test_the_group_that_is_shown_is_the_group_that_is_settled(table):
    table.roll(id="goblin", kind="attack", label="Goblin")
    table.roll(id="dragon", kind="attack", label="Dragon", character="tor")
    table.roll(id="sneak", label="Stealth")
    assert listed(table, "dc") == [("dc", ["sneak"]), ("dc", ["goblin", "dragon"])]

    table.do("settle", target="dragon", dc=15)

    assert listed(table, "dc") == [("dc", ["sneak"])]


def test_a_dismissal_is_for_good_and_for_that_item_alone_and_players_see_nothing_of_it(table):
    table.roll(id="first", label="Stealth")
    table.roll(id="again", label="Stealth")
    seen, (item,) = len(table.viewer_saw), [i for i in table.ask("review")["items"] if i["kind"] == "reroll"]

    reply = table.do("press", command=item["dismiss"]["command"])

    assert listed(table, "reroll", "dc") == [("dc", ["again"]), ("dc", ["first"])]
    assert "Count only this" not in labels(table, "again")
    assert (reply["public"], len(table.viewer_saw)) == ({}, seen)
    assert [each["row"]["id"] for each in table.ask("latest")["entries"]] == ["again", "first"]
    table.do("undo", targets=[reply["id"]])
    assert listed(table, "reroll") == [("reroll", ["first", "again"])]


def test_the_command_line_lists_accepts_and_dismisses(db):
    cli, roll = CommandLine(db), {"type": "roll", "character": "mira", "kind": "check", "label": "Stealth"}
    cli.apply(roll | {"id": "a", "die": 1, "total": 3}, roll | {"id": "b", "die": 16, "total": 18})

    def items():
        return [
            (line["kind"], line["entries"]) for line in read_lines(cli("review", "strahd", "--json").stdout)
        ]

    assert sorted(items()) == [("dc", ["a"]), ("dc", ["b"]), ("reroll", ["a", "b"])]
    assert "reroll:1-2  Did mira roll again?" in cli("review", "strahd").stdout
    cli("review", "strahd", "--accept", "reroll:1-2")
    assert "--dc" in cli.refusal("review", "strahd", "--accept", "dc:1")
    cli("review", "strahd", "--accept", "dc:1", "--dc", 13, "--preview")
    assert (items(), cli.scores()) == ([("dc", ["a"])], {"mira": 12})
    cli("review", "strahd", "--dismiss", "dc:1")
    assert cli("review", "strahd").stdout == "Nothing needs a look.\n"


@pytest.mark.parametrize("order", [("second", "third"), ("third", "second")])
def test_three_tries_are_not_listed_but_their_cards_bring_them_down_to_the_last(table, order):
    for entry, die in (("first", 1), ("second", 1), ("third", 20)):
        table.roll(die, id=entry, label="Stealth")
        table.wait(15)
    assert listed(table, "reroll") == []

    for entry in order:
        (button,) = (
            each for each in table.card(entry, True)["buttons"] if each["label"] == "Count only this"
        )
        assert table.send(type="press", command=button["command"])["type"] == "accepted"

    assert (listed(table, "reroll"), table.momentum()) == ([], 14)


@pytest.mark.parametrize(("others", "found"), [(["tor"], 1), (["tor", "tor"], 0), (["tor", "odo"], 1)])
def test_a_save_that_another_repeated_too_is_no_reroll(table, others, found):
    for character in ("mira", "mira", *others):
        table.roll(character=character, kind="save", label="Wisdom save")
        table.wait(3)

    assert len(listed(table, "reroll")) == found


@pytest.mark.parametrize("ids", [("a:token:t", "b:token:t"), ("a:target:t", "b:target:t")])
def test_rolls_on_two_requests_are_no_reroll(table, ids):
    for entry in ids:
        table.roll(id=entry, label="Stealth")

    assert listed(table, "reroll") == []


def test_a_save_after_another_card_asked_for_one_is_no_reroll(table):
    card = foundry_chat.message(
        content='<button data-action="rollSave" data-ability="wis" data-dc="15"></button>'
    )
    table.do("rules", set={"estimate_dcs": True})
    table.roll(kind="save", label="Wisdom save")
    table.send(type="message", source="foundry", system="dnd5e", message=card)
    table.roll(kind="save", label="Wisdom save")

    assert listed(table, "reroll") == []


def test_twins_come_first_and_earlier_sessions_fold(table):
    table.roll(character="one", called="Mira", label="Arcana")
    table.roll(character="two", called="Mira Thorn", label="Nature", dc=10)
    table.roll(character="two", label="Nature", dc=10)
    table.do("end_session")
    table.roll(character="one", id="latest", label="Stealth")
    table.do("end_session")
    table.do("adjust", character="one", by=1)

    review = table.ask("review", fold=True, show="dc")

    assert ([item["kind"] for item in review["items"]], review["total"]) == (["twins", "dc"], 2)
    assert [(each["label"], len(each["items"])) for each in review["folded"]] == [
        ("1 group of rolls with no DC", 1),
        ("1 likely re-roll", 0),
    ]
    assert table.ask("review")["total"] == 4


def test_dismiss_all_takes_more_than_one_command_may_name_and_one_undo_brings_them_back(table):
    for number in range(MAX_TARGETS + 1):
        table.roll(label=f"Skill {number}", character=f"c{number % 50}")
        table.wait(5)
    table.do("end_session")
    table.roll(id="latest")
    (folded,) = table.ask("review", fold=True)["folded"]

    reply = table.do("press", command=folded["dismiss"]["command"])

    assert (listed(table, "dc"), reply["public"]) == ([("dc", ["latest"])], {})
    assert len(reply["summary"]) < 200
    table.do("press", command={"type": "undo", "targets": [reply["id"]]})
    assert table.ask("review", fold=True)["folded"] == [folded]


def test_everything_older_goes_in_one_press_but_twins_stay(table):
    table.roll(character="one", called="Mira", label="Arcana")
    for _ in range(2):
        table.roll(character="two", called="Mira Thorn", label="Nature")
    table.do("end_session")
    table.roll(character="one", label="Stealth")
    command = table.ask("review", fold=True)["dismiss_folded"]["command"]

    table.do("press", command=command)

    assert [item["kind"] for item in table.ask("review")["items"]] == ["twins", "dc"]
    assert table.send(type="press", command=command)["message"] == "Review lists no such items any more."


def test_rolls_whose_estimates_differ_are_no_reroll(table):
    table.do("rules", set={"estimate_dcs": True})
    table.roll(kind="save", label="Wisdom save", character="tor", dc=12)
    table.roll(kind="save", label="Wisdom save")
    table.wait(10)
    table.roll(kind="save", label="Wisdom save", dc=18)

    assert listed(table, "reroll") == []
