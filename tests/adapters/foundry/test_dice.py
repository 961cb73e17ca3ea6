import json

import pytest

from momentum_adapters.foundry import reasons
from momentum_adapters.readings import Unreadable
from tests.support.foundry_chat import START, check, die, dropped, message, read_one, roll


def pool(*rolls, kept):
    results = [{"result": each["total"], "active": index == kept} for index, each in enumerate(rolls)]
    return {"class": "PoolTerm", "rolls": rolls, "results": results}


TEN = {"class": "Roll", "terms": [{"class": "NumericTerm", "number": 10}], "total": 10}
KEPT = {
    "advantage": (die(dropped(4), 17), 17),
    "disadvantage": (die(4, dropped(17)), 4),
    "a halfling's re-roll": (die({"result": 1, "active": False, "rerolled": True}, 20), 20),
    "Reliable Talent": (die({"result": 3, "active": True, "rerolled": True, "count": 10}), 10),
    "a count of successes": (die({"result": 16, "active": True, "count": 1}), 16),
    "an exploding 20": (die({"result": 20, "active": True, "exploded": True}, 6), 20),
    "brackets": ({"class": "ParentheticalTerm", "roll": roll(9, 9)}, 9),
    "a pool": (pool(roll(5, 5), roll(14, 14), kept=1), 14),
    "a pool with a floor": (pool(roll(5, 5), TEN, kept=1), 10),
    "max()": ({"class": "FunctionTerm", "fn": "max", "rolls": [roll(5, 5), roll(14, 14)]}, 14),
    "min()": ({"class": "FunctionTerm", "fn": "min", "rolls": [roll(5, 5), roll(14, 14)]}, 5),
}


@pytest.mark.parametrize(("term", "face"), KEPT.values(), ids=KEPT)
def test_the_die_is_the_one_that_was_kept(term, face):
    assert read_one(message(roll(term, 22))).die == face


def test_a_d20_need_not_come_first():
    blessed = roll(die(3, faces=4), 14)
    blessed["terms"].append(die(11))

    assert read_one(message(blessed)).die == 11


def test_a_roll_of_2020_has_no_terms():
    faces = [{"roll": 3, "discarded": True}, {"roll": 18}]
    old = {"class": "Roll", "dice": [{"class": "Die", "faces": 20, "rolls": faces}], "total": 20}

    reading = read_one({"_id": "m1", "type": 5, "flavor": None, "roll": json.dumps(old)})

    assert (reading.die, reading.total, reading.bare) == (18, 20, True)


@pytest.mark.parametrize(
    ("document", "reason"),
    [
        (message(content="Roll a d20"), reasons.NOT_A_ROLL),
        (message(roll(die(4, 15), 19)), reasons.NO_D20),
        (message(roll(die(4, faces=6), 4)), reasons.NO_D20),
        (message(roll(die(), None)), reasons.NO_D20),
        (message(roll(9, 11), flags={"core": {"initiativeRoll": True}}), reasons.INITIATIVE),
        (message(roll(9, 11), flavor="Mira rolls for Initiative!"), reasons.INITIATIVE),
        (message(roll(9, 9), flags={"core": {"RollTable": "loot"}}), reasons.TABLE),
    ],
)
def test_what_is_no_test_has_a_reason(document, reason):
    assert read_one(document).reason == reason


def test_a_total_is_rounded_down():
    assert read_one(message(roll(9, 11.5))).total == 11


def test_the_servers_clock_comes_before_the_rollers():
    reading = read_one(check(1, _stats={"createdTime": START - 5, "modifiedTime": START + 9}))

    assert (reading.made_at, reading.version) == (START - 5, START + 9)
    assert read_one(check(1, _stats={"createdTime": None})).made_at == START + 1000


@pytest.mark.parametrize(
    ("document", "field"),
    [
        ({}, "_id"),
        (message(id="m1:2"), "_id"),
        (message(id="m1@2"), "_id"),
        (message(id="m" * 101), "_id"),
        (message(rolls="1d20"), "rolls"),
        (message(rolls=["{"]), r"rolls\[0\]"),
        (message(rolls=["[" * 100_000]), r"rolls\[0\]` is nested too deeply"),
        (message(*[roll(9, 9)] * 501), "rolls"),
        (message(roll(21, 21)), "result"),
        (message(roll(0, 3)), "result"),
        (message(roll(9, "many")), "total"),
        (message(roll(9, 10**9)), "total"),
        (message(speaker="Mira"), "speaker"),
        (message(blind="yes"), "blind"),
    ],
)
def test_a_malformed_message_is_refused_by_its_field(document, field):
    with pytest.raises(Unreadable, match=field):
        read_one(document)


def test_a_list_in_place_of_the_speaker_names_nobody():
    assert read_one(message(content="A streak!", speaker=[None])).reason == "not a roll"
    assert read_one(message(roll(9, 9), speaker=[None])).speaker.id == "user:ana"


def test_dice_whose_numbers_are_text_are_read():
    reading = read_one(message(roll(die("17", faces="20"), "19")))

    assert (reading.die, reading.total) == (17, 19)
