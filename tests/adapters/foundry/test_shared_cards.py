"""Cards on which several tokens roll, and hits and misses with no number."""

import pytest

from momentum_adapters import foundry
from momentum_adapters.readings import Speaker, Unreadable
from momentum_adapters.saved import read_saved
from tests.support.foundry_chat import (
    MIRA,
    WOLF,
    check,
    dnd5e,
    message,
    midi_saves,
    read_one,
    request,
    roll,
    token,
)
from tests.support.foundry_worlds import write_world

ACTORS = {"mira": MIRA | {"players": {"ana": True, "ben": False}}, "wolf": WOLF | {"players": {"ben": False}}}


def read(document, system="dnd5e", actors=ACTORS):
    return foundry.read(document, system, None, actors)


def test_each_token_that_has_rolled_has_its_own_roll_with_the_dc():
    mira, wolf = read(request(token("tor"), token("mira", 16), token("wolf", 3), dc="14"))

    assert (mira.id, mira.speaker, mira.die, mira.dc) == (
        "foundry:ask:token:t-mira",
        Speaker("mira", "Mira"),
        16,
        14,
    )
    assert (mira.kind, mira.save, mira.label, mira.public) == ("save", "wis", "Wisdom save", True)
    assert (wolf.speaker.npc, wolf.die, wolf.contest) == (True, 3, None)


@pytest.mark.parametrize(
    ("system", "asked", "expected"),
    [
        ("dnd5e", ("skill", "ste", "Heimlichkeit"), ("check", "Stealth", None, False)),
        ("dnd5e", ("misc", "death", "Todesrettungswurf"), ("save", "Death save", "death", False)),
        ("dnd5e", ("dice", "1d20", "1d20"), ("check", None, None, True)),
        ("pf2e", ("save", "reflex", "Reflexwurf"), ("save", "Reflex save", "reflex", False)),
        ("pf1", ("skill", "per", "Perception Check"), ("check", "Perception Check", None, False)),
    ],
)
def test_what_was_asked_for(system, asked, expected):
    (test,) = read(request(token("mira", 9), asked=asked), system)

    assert (test.kind, test.label, test.save, test.bare) == expected


def test_a_request_from_2021_names_its_roll_beside_the_tokens():
    old = {
        "dc": "15",
        "requesttype": "skill",
        "request": "ste",
        "rollmode": "roll",
        "tokent": token("mira", 9),
    }

    (test,) = read(message(flags={"monks-tokenbar": old}))

    assert (test.speaker.id, test.label, test.dc) == ("mira", "Stealth", 15)


@pytest.mark.parametrize(
    ("document", "reason"),
    [
        (request(token("mira")), "not a roll"),
        (request(token("mira", 20), asked=("misc", "init", "Инициатива")), "an initiative roll"),
        (request(token("mira", 20)) | {"author": "ben"}, "a roll for another player's character"),
    ],
)
def test_a_request_with_nothing_to_count(document, reason):
    assert [(each.id, each.reason) for each in read(document)] == [("foundry:ask", reason)]


def test_a_token_id_that_could_pass_for_another_entrys_is_refused():
    with pytest.raises(Unreadable, match="`id`"):
        read(request(token("mira", 9, id="t-tor@2")))


def test_a_player_who_posts_a_request_rolls_only_for_their_own_and_for_monsters():
    document = request(token("mira", 1), token("wolf", 5))

    assert [test.speaker.id for test in read(document | {"author": "ben"})] == ["wolf"]
    assert [test.speaker.id for test in read(document | {"author": "ana"})] == ["mira", "wolf"]


@pytest.mark.parametrize(
    ("mode", "reveal", "privacy"),
    [
        ("gmroll", True, (False, False)),
        ("blindroll", True, (True, False)),
        ("selfroll", True, (True, False)),
        ("a new mode", True, (True, False)),
        ("roll", False, (True, False)),
    ],
)
def test_a_roll_that_its_player_cannot_see_is_secret(mode, reveal, privacy):
    (test,) = read(request(token("mira", 20, reveal=reveal), rollmode=mode))

    assert (test.secret, test.public) == privacy


def test_the_sides_of_a_contest_name_each_other_once_both_have_rolled():
    (alone,) = read(request(token("mira", 9), token("wolf"), what="contestedroll"))
    mira, wolf = read(request(token("mira", 9, passed="failed"), token("wolf", 12), what="contestedroll"))

    assert (alone.contest, mira.contest, wolf.contest, mira.verdict) == (None, wolf.id, mira.id, None)


@pytest.mark.parametrize(
    ("dc", "passed", "verdict"), [("", True, "above"), ("", False, "below"), (9, True, None)]
)
def test_a_roll_that_the_gm_marks_has_a_verdict_if_there_is_no_dc(dc, passed, verdict):
    assert read(request(token("mira", 9, passed=passed), dc=dc))[0].verdict == verdict


def test_midi_qols_named_saves_are_the_targets_own():
    mira, wolf = read(midi_saves(mira=4, wolf=17), actors={"t_mira": MIRA, "t_wolf": WOLF})

    assert (mira.id, mira.speaker, mira.die) == ("foundry:spell:target:t_mira", Speaker("mira", "Mira"), 4)
    assert (mira.kind, mira.save, mira.label, mira.dc) == ("save", "dex", "Dexterity save", 15)
    assert (wolf.speaker.npc, wolf.die) == (True, 17)


def test_a_saved_world_finds_a_tokens_actor_in_the_card_or_in_another_message(tmp_path):
    spell = midi_saves(mira=4, wolf=17)
    spell["flags"]["dnd5e"]["targets"] = [{"uuid": "Scene.s.Token.t_wolf.Actor.wolf", "name": "Grey"}]
    later = check(1, speaker={"actor": "mira", "token": "t_mira"})

    rolls = read_saved(write_world(tmp_path, True, messages=[spell, later], actors=[MIRA, WOLF])).rolls

    assert [roll.speaker for roll in rolls[:2]] == [
        Speaker("mira", "Mira"),
        Speaker("wolf", "Grey", npc=True),
    ]


@pytest.mark.parametrize(
    ("targets", "verdict"), [((12, 15), "above"), ((16, 18), "below"), ((12, 18), None), ((12, None), None)]
)
def test_an_attack_on_several_armor_classes_has_a_verdict_if_they_agree(targets, verdict):
    attack = read_one(dnd5e("attack", roll(12, 15, "D20Roll"), targets=targets))

    assert (attack.dc, attack.verdict) == (None, verdict)


def test_each_4e_attack_has_the_systems_hit_or_miss():
    rolls = (roll(9, 15, multirollData={"hitstate": state}) for state in ("hit", "miss", ""))

    assert [attack.verdict for attack in foundry.read(message(*rolls), "dnd4e")] == ["above", "below", None]
