import pytest

from momentum_adapters import foundry
from momentum_adapters.foundry import reasons
from tests.support.foundry_chat import dice_of, die, dnd5e, message, move, pf2e, read_one, roll, shown


@pytest.mark.parametrize(
    ("purpose", "kind"),
    [
        ("attack-roll", "attack"),
        ("saving-throw", "save"),
        ("skill-check", "check"),
        ("perception-check", "check"),
    ],
)
def test_pf2e_kinds(purpose, kind):
    assert dice_of(read_one(pf2e(purpose, context={"dc": {"value": 18}}), "pf2e")) == (kind, 12, 19, 18)


@pytest.mark.parametrize(
    ("document", "reason"),
    [
        (pf2e("flat-check"), reasons.FLAT_CHECK),
        (pf2e("initiative"), reasons.INITIATIVE),
        (pf2e(None, flavor="<strong>Flat Check</strong><div>Recovery</div>"), reasons.FLAT_CHECK),
    ],
)
def test_pf2e_rolls_that_are_no_tests(document, reason):
    assert read_one(document, "pf2e").reason == reason


@pytest.mark.parametrize(
    "document",
    [
        pf2e(
            "skill-check",
            context={"options": ["action:climb", "check:statistic:athletics"]},
            flavor="Klettern",
        ),
        pf2e(
            "skill-check", flavor="<strong>Skill Check: Athletics</strong><div><span>Strength +4</span></div>"
        ),
        pf2e("skill-check", flavor="<h4>Athletics <span>A</span></h4><div>Target: Ogre (DC 18)</div>"),
    ],
)
def test_a_pf2e_label_is_the_statistic(document):
    assert read_one(document, "pf2e").label == "Athletics"


@pytest.mark.parametrize(
    "document",
    [
        pf2e("saving-throw", context={"isReroll": True}),
        message(roll(12, 19), flavor='<i class="pf2e-reroll-indicator"></i><b>Saving Throw: Will</b>'),
    ],
)
def test_a_pf2e_reroll_names_the_total_that_it_replaces(document):
    reading = read_one(document | {"content": shown(2, total=9) + shown(12, total=19)}, "pf2e")

    assert (reading.kind, reading.total, reading.replaces_total) == ("save", 19, 9)


def test_a_pf2e_minion_is_no_player_character():
    document = pf2e("attack-roll", context={"options": ["self:type:character", "self:trait:minion"]})

    assert read_one(document, "pf2e").speaker.npc


def test_a_4e_attack_is_one_roll_for_each_target():
    rolls = [roll(face, face + 6, multirollData={}) for face in (20, 5, 11)]

    readings = foundry.read(message(*rolls, flavor="Attack Roll: Cleave"), "dnd4e")

    assert [(each.id, each.die, each.label) for each in readings] == [
        ("foundry:m1", 20, "Cleave"),
        ("foundry:m1:2", 5, "Cleave"),
        ("foundry:m1:3", 11, "Cleave"),
    ]


@pytest.mark.parametrize(
    ("term", "flavor", "expected"),
    [
        (die(9, critical=21), "Rettungswurf", ("save", 10, "Rettungswurf")),
        (die(9, critical=21, target=14), "Rolling Saving Throw (DC 14)", ("save", 14, "Saving Throw")),
        (die(9, critical=21, fumble=0), "Mira uses Athletics.", ("check", None, "Athletics")),
        (die(9, critical=20), "Mira uses Stealth.", ("check", None, "Stealth")),
        (die(9, critical=20), "Attack Roll: Cleave", ("attack", None, "Cleave")),
    ],
)
def test_4e_sheet_rolls(term, flavor, expected):
    reading = read_one(message(roll(term, 9), flavor=flavor), "dnd4e")

    assert (reading.kind, reading.dc, reading.label) == expected
    assert not reading.bare


def test_knave_attacks_and_checks():
    attack = read_one(message(content=shown(1, total=4, block="item-roll dice-roll")), "knave2e")
    check = read_one(message(roll(9, 11), flavor="[Check]\n   Strength"), "knave2e")

    assert dice_of(attack) == ("attack", 1, 4, None)
    assert (*dice_of(check), check.label, check.bare) == ("check", 9, 11, None, "Strength", False)


@pytest.mark.parametrize(
    ("document", "kind", "dc", "bare"),
    [
        (message(roll(9, 11)), "check", None, True),
        (message(roll(9, 11), flavor="Lockpicking"), "check", None, False),
        (message(roll(9, 11, "AttackRoll")), "attack", None, False),
        (message(roll(9, 11, target=13)), "check", 13, False),
        (message(roll(9, 11), flavor="Jet de sauvegarde"), "save", None, False),
        (message(roll(9, 11), flags={"any": {"roll": {"type": "ability-save"}}}), "save", None, False),
        (message(roll(9, 11), flags={"any": {"RollType": "SavingThrow"}}), "save", None, False),
        (message(roll(9, 11), flags={"any": {"rollConfig": {"mainRoll": {"dc": 12}}}}), "check", 12, False),
        (message(content=shown(9, total=11), flavor="Attacks with a sword"), "attack", None, False),
    ],
)
def test_any_other_systems_d20(document, kind, dc, bare):
    reading = read_one(document, "homebrew")

    assert (*dice_of(reading), reading.bare) == (kind, 9, 11, dc, bare)


@pytest.mark.parametrize("content", [shown(9, total=11) * 2, shown(9, 4, total=13)])
def test_a_card_that_shows_several_d20s_is_nobodys_test(content):
    assert read_one(message(content=content), "homebrew").reason == reasons.NOT_A_ROLL


@pytest.mark.parametrize(
    "bulk", ["<div>" * 300_000, f"<p {' '.join(f'a{n}' for n in range(100_000))}>"], ids=["deep", "wide"]
)
def test_dice_are_found_in_a_card_of_any_size(bulk):
    assert read_one(message(content=bulk + shown(9, total=11) + bulk), "homebrew").die == 9


@pytest.mark.parametrize(
    ("document", "system"),
    [
        (dnd5e("death"), "dnd5e"),
        (message(roll(9, 9), type="save", system={"type": "death"}, _stats={"systemId": "dnd5e"}), "dnd5e"),
        (pf2e("saving-throw"), "pf2e"),
        (message(content=shown(1, total=4, block="item-roll dice-roll")), "knave2e"),
        (move(), "foundry-ironsworn"),
    ],
)
def test_a_message_shows_its_system_when_none_is_given(document, system):
    assert read_one(document, None) == read_one(document, system) != read_one(document, "homebrew")
