import pytest

from momentum_adapters.foundry import reasons
from momentum_adapters.readings import Dice
from tests.support.foundry_chat import dice_of, die, dnd5e, message, read_one, roll, shown

DAMAGE = roll(die(6, faces=8), 9, "DamageRoll")


def d20(face=12, total=15, **options):
    return roll(face, total, "D20Roll", **options)


@pytest.mark.parametrize(
    ("document", "kind", "dc"),
    [
        (dnd5e("save", d20(targetValue=14)), "save", 14),
        (dnd5e("save", d20(target="14")), "save", 14),
        (dnd5e("save", d20(target=55)), "save", 55),
        (dnd5e("tool", d20(target=None)), "check", None),
        (dnd5e("ability", d20(targetValue="")), "check", None),
        (dnd5e("check"), "check", None),
        (dnd5e("death"), "save", 10),
        (dnd5e("attack", targets=[16]), "attack", 16),
        (dnd5e("attack", targets=[16, 16]), "attack", 16),
        (dnd5e("attack", d20(target=16), targets=[16, 12]), "attack", None),
        (dnd5e("attack", targets=[None]), "attack", None),
        (dnd5e("skill", targets=[16]), "check", None),
        (message(d20(), type="attack", system={"targets": [{"ac": 13}]}), "attack", 13),
        (message(d20(target=12), type="save", system={"type": "concentration"}), "save", 12),
        (message(d20(), type="save", system={"type": "death"}), "save", 10),
        (message(d20(target=10), type="save", system={"type": "ability"}), "save", 10),
        (message(d20(target=10), type="save", system={"type": "concentration"}), "save", None),
        (dnd5e("concentration", d20(target=10)), "save", None),
        (
            message(
                d20(target=10),
                flags={"dnd5e": {"roll": {"type": "concentration"}, "originatingMessage": "m0"}},
            ),
            "save",
            10,
        ),
        (message(d20(), flavor="Healing Word - Attack Roll"), "attack", None),
        (message(roll(12, 15), flavor="Constitution save against poison damage"), "save", None),
    ],
)
def test_kind_and_dc(document, kind, dc):
    reading = read_one(document)

    assert dice_of(reading) == (kind, 12, 15, dc)
    assert not reading.bare


@pytest.mark.parametrize(
    ("document", "reason"),
    [
        (dnd5e("damage"), reasons.DAMAGE),
        (dnd5e("hitDie"), reasons.HEALING),
        (message(d20(), type="damage"), reasons.DAMAGE),
        (message(d20(), type="check", system={"type": "initiative"}), reasons.INITIATIVE),
        (message(roll(12, 12), flavor="Fire damage"), reasons.DAMAGE),
        (message(roll(12, 12), flavor="Breath recharge check"), reasons.RECHARGE),
    ],
)
def test_other_rolls_are_ignored_even_with_a_d20(document, reason):
    assert read_one(document).reason == reason


@pytest.mark.parametrize(
    "document",
    [
        dnd5e("generic", flavor="Flame Strike - Roll"),
        message(roll(12, 15), flavor="Flame Strike - Other Formula"),
    ],
)
def test_an_items_own_d20_is_bare(document):
    reading = read_one(document)

    assert (reading.kind, reading.bare, reading.label) == ("check", True, "Flame Strike")


GROUPS = {
    "Perception": [
        dnd5e("skill", details={"skillId": "prc"}, flavor="Wisdom (Perception) Check (Advantage)"),
        dnd5e("skill", details={"skillId": "prc"}, flavor="Fertigkeitswurf: Wahrnehmung"),
        message(d20(), type="check", system={"ability": "int", "skill": "prc", "type": "ability"}),
        message(d20(), flavor="Wisdom (Perception) Check: Mira"),
        message(d20(), flavor="Mira makes a DC 15 Perception check"),
    ],
    "Dexterity save": [
        dnd5e("save", details={"abilityId": "dex"}, flavor="Dexterity Saving Throw: Mira"),
        dnd5e("save", details={"ability": "dex"}),
        message(d20(), type="save", system={"ability": "dex", "type": "ability"}),
        message(roll(12, 15), flavor="DEX save vs 15"),
    ],
    "Thieves' Tools Check": [
        dnd5e("tool", flavor="Thieves' Tools Check (Disadvantage)"),
        dnd5e("tool", flavor="Thieves' Tools Check: Brom", alias="Brom"),
    ],
}


@pytest.mark.parametrize(("label", "documents"), GROUPS.items(), ids=GROUPS)
def test_everyone_asked_for_the_same_roll_has_the_same_label(label, documents):
    assert [read_one(document).label for document in documents] == [label] * len(documents)


@pytest.mark.parametrize(
    "flavor", ["Climb DC 17", "Climb (DC 17)", "<b>Climb</b> vs. 17", "Climb SG17", "Climb<br>17"]
)
def test_a_label_never_holds_the_dc(flavor):
    assert read_one(message(roll(12, 15), flavor=flavor)).label == "Climb"


def midi_card(*rolls, content="", **flags):
    usage = {"messageType": "usage", "targets": [{"ac": 13}]}
    return message(*rolls, content=content, flags={"dnd5e": usage, "midi-qol": flags})


def test_only_the_first_roll_on_a_midi_qol_card_is_the_speakers():
    header = '<header class="card-header"><span class="title">Venom Dagger</span></header>'

    reading = read_one(midi_card(d20(16, 21), DAMAGE, d20(2, 4), content=header, d20AttackRoll=16))

    assert (*dice_of(reading), reading.label) == ("attack", 16, 21, 13, "Venom Dagger")


def test_a_midi_qol_attack_is_known_by_its_roll_too():
    assert dice_of(read_one(midi_card(d20(attackMode="oneHanded")))) == ("attack", 12, 15, 13)


def test_an_early_midi_qol_attack_is_in_the_html():
    content = shown("3 discarded", 16, total=21, block="midi-qol-attack-roll")

    reading = read_one(message(content=content, flags={"midi-qol": {"d20AttackRoll": 16}}))

    assert dice_of(reading) == ("attack", 16, 21, None)


@pytest.mark.parametrize(
    ("rolls", "reason"),
    [([], reasons.NOT_A_ROLL), ([DAMAGE], reasons.DAMAGE), ([d20(), DAMAGE], reasons.TARGETS_SAVES)],
)
def test_a_midi_qol_card_with_no_attack_counts_nothing(rolls, reason):
    assert read_one(midi_card(*rolls)).reason == reason


def better_rolls(title, first_total="", item=""):
    columns = shown(8, total=0, block="tooltip dice-row-item") + shown(
        19, total=0, block="tooltip dice-row-item"
    )
    totals = f'<h4 class="dice-total {first_total}">10</h4><h4 class="dice-total">21</h4>'
    block = columns.replace('<h4 class="dice-total">0</h4>', "") + totals
    return message(
        content=f'<div {item}><h3 class="item-name">{title}</h3><div class="red-dual">{block}</div></div>'
    )


def test_better_rolls_counts_the_first_die_and_keeps_the_spare():
    reading = read_one(better_rolls("Wisdom Save"))

    assert (*dice_of(reading), reading.label, reading.other) == (
        "save",
        8,
        10,
        None,
        "Wisdom save",
        Dice(19, 21),
    )


def test_better_rolls_with_advantage_counts_the_die_that_it_kept():
    reading = read_one(better_rolls("Bite", first_total="ignored", item='data-item-id="bite"'))

    assert (*dice_of(reading), reading.other) == ("attack", 19, 21, None, None)


def test_ready_set_rolls_spare_die_is_taken_out_of_the_total():
    document = dnd5e("skill", roll(die(8, 19), 29, "D20Roll"), flags={"rsr5e": {"dual": True}})

    assert dice_of(read_one(document)) == ("check", 8, 10, None)


@pytest.mark.parametrize(("flavor", "replaces"), [("", None), ("vanilla", 15)])
def test_an_attack_that_ready_set_roll_moved_to_its_card_is_the_same_roll(flavor, replaces):
    reading = read_one(message(d20(), DAMAGE, flavor=flavor, flags={"rsr5e": {"renderAttack": True}}))

    assert (reading.kind, reading.replaces_total, reading.label) == ("attack", replaces, None)


@pytest.mark.parametrize(
    ("ability", "target", "asked", "save"),
    [
        ("con", 10, False, "concentration"),
        ("con", 10, True, "con"),
        ("con", 11, False, "con"),
        ("con", None, False, "con"),
        ("dex", 10, False, "dex"),
    ],
)
def test_a_constitution_save_against_10_that_no_card_asked_for_is_for_concentration(
    ability, target, asked, save
):
    document = dnd5e("save", d20(target=target), details={"ability": ability})
    document["flags"]["dnd5e"]["originatingMessage"] = "m0" if asked else None

    assert (read_one(document).save, read_one(document).dc) == (save, target)
