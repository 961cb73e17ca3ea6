"""The DC, the hit or the miss that a card gives outside its roll, and the d20s that are no tests."""

import pytest

from momentum_adapters import foundry
from momentum_adapters.foundry import reasons
from tests.adapters.foundry.test_any_system import D8, link, totals
from tests.support.foundry_chat import die, dnd5e, message, read_one, shown, summed

PLUS = {"class": "OperatorTerm", "operator": "+"}


def with_formula(formula, face=9):
    return shown(face, total=face).replace("<ol", f'<div class="dice-formula">{formula}</div><ol')


@pytest.mark.parametrize(
    "terms",
    [
        [die(1), PLUS, die(17)],
        [die(1), PLUS, die(3, faces=4), PLUS, die(14)],
        [die(1), PLUS, {"class": "ParentheticalTerm", "roll": summed(17)}],
    ],
)
def test_d20s_that_are_added_up_are_no_test(terms):
    reading = read_one(message({"class": "Roll", "terms": terms, "total": 18}))

    assert (reading.reason, reading.unread) == (reasons.NO_D20, None)


def test_a_further_d20_in_a_sheets_own_test_is_a_bonus():
    attack = {"class": "D20Roll", "terms": [die(4), PLUS, die(14)], "total": 18}

    assert totals(dnd5e("attack", attack), "dnd5e") == [("attack", 18)]


@pytest.mark.parametrize(
    "options",
    [
        {"dcc": {"isCritRoll": True}},
        {"dcc": {"isFumbleRoll": True}},
        {"dcc": {"isDamageRoll": True}},
        {"flavor": "Fumble"},
    ],
)
def test_a_d20_on_a_table_or_for_damage_is_no_second_attack(options):
    attack = read_one(message(summed(20, 3), summed(1, **options), flavor="Attack Roll"), "dcc")

    assert (attack.die, attack.unread) == (20, None)


@pytest.mark.parametrize(
    "document",
    [
        message(summed(1, dcc={"isCritRoll": True})),
        message(summed(1), flavor="Patzer", flags={"dcc": {"RollType": "Fumble"}}),
        message(summed(1), flavor="Krit", flags={"dcc": {"RollType": "Crit"}}),
        message(summed(1), flavor="Fumble (Table 4-2: Fumbles)"),
    ],
)
def test_a_roll_on_the_critical_table_alone_is_no_test(document):
    assert read_one(document, "dcc").reason == reasons.TABLE


@pytest.mark.parametrize(
    ("flavor", "expected"),
    [
        ("Reflex Save (DC 15) — Failure", ("Reflex Save", 15, None)),
        ("Reflex Save — Success", ("Reflex Save", None, "above")),
        ("Climb Check: Critical Failure!", ("Climb Check", None, "below")),
        ("<h4>Climb Check</h4><p>Difficulty 12</p>", ("Climb Check", 12, None)),
        ("Rettungswurf SG 14", ("Rettungswurf", 14, None)),
        ("Spear Attack vs AC 16", ("Spear Attack", 16, None)),
        ("Spear Attack (miss)", ("Spear Attack", None, "below")),
        ("Reflex Save Failure", ("Reflex Save", None, "below")),
        ("Success! Reflex Save", ("Reflex Save", None, "above")),
        ("Failure: Reflex Save", ("Reflex Save", None, "below")),
        ("Reflex Save: Failed (DC 15)", ("Reflex Save", 15, None)),
        ("Reflex Save — Success (12)", ("Reflex Save", None, "above")),
        ("Refleks — Porażka", ("Refleks", None, "below")),
        ("DC 15 Reflex Save", ("Reflex Save", 15, None)),
        ("Climb Check, target 12", ("Climb Check", 12, None)),
        ("Climb Check >= 12", ("Climb Check", 12, None)),
        ("Climb Check (Target: 1 creature)", ("Climb Check", None, None)),
        ("Spear Attack (Target: 2)", ("Spear Attack", None, None)),
        ("Miss Piggy's Attack", ("Miss Piggy's Attack", None, None)),
        ("Hit: Spear Attack", ("Hit: Spear Attack", None, None)),
        ("Spear - To Hit", ("Spear - To Hit", None, None)),
        ("Bite Attack (DC 13 Con save)", ("Bite Attack", None, None)),
        ("Spear Attack (hits AC 11)", ("Spear Attack", None, None)),
    ],
)
def test_a_flavor_gives_a_target_or_a_result_and_the_label_has_neither(flavor, expected):
    test = read_one(message(summed(9, 2), flavor=flavor), "homebrew")

    assert (test.label, test.dc, test.verdict) == expected


def test_a_typed_lines_dc_is_not_the_next_lines():
    document = message(
        summed(9), summed(4, flavor="Swim"), summed(5, flavor="Jump DC 8"), flavor="Climb DC 12"
    )

    assert [each.dc for each in foundry.read(document, "dnd5e")] == [12, None, 8]


@pytest.mark.parametrize(
    ("formula", "dc"),
    [("1d20 >= 11", 11), ("1d20 &gt;= 6", 6), ("1d20 > 10", 11), ("1d20 vs DC 12", 12), ("1d20cs>=19", None)],
)
def test_a_target_after_the_formula_is_the_dc(formula, dc):
    assert read_one(message(summed(9), content=f"<h3>Save</h3>{with_formula(formula)}"), "archmage").dc == dc


def test_a_most_after_the_formula_is_a_roll_under():
    document = message(summed(9), content=with_formula("1d20 &lt;= 12"))

    assert read_one(document, "homebrew").reason == reasons.ROLL_UNDER


@pytest.mark.parametrize(
    ("flags", "verdict"),
    [({"rollSuccess": True}, "above"), ({"hitsTarget": False}, "below"), ({"rollSuccess": None}, None)],
)
def test_a_flag_gives_the_verdict(flags, verdict):
    assert read_one(message(summed(9), flavor="Attack", flags={"own": flags}), "own").verdict == verdict


@pytest.mark.parametrize(
    ("after", "dcs"),
    [
        ("vs. PD", [None] * 3),
        ("vs. AC 15", [15] * 3),
        ("vs. AC (17, 15, 12)", [17, 15, 12]),
        ("vs. AC (3 attacks)", [None] * 3),
        ("vs. AC (17, 15)", [None] * 3),
    ],
)
def test_each_d20_of_a_list_is_an_attack_against_its_own_defence(after, dcs):
    listed = ", ".join(link(summed(face, 5)) for face in (7, 20, 7))
    content = f'<div class="card-prop">Attack: {listed} {after}</div><div>Hit: {link(summed(3))} damage</div>'

    tests = foundry.read(message(content=content), "archmage")

    assert [(each.kind, each.die, each.unread) for each in tests] == [
        ("attack", face, None) for face in (7, 20, 7)
    ]
    assert [each.dc for each in tests] == dcs


def test_a_list_beside_the_rolls_says_what_each_is():
    described = [
        {"type": "damage"},
        {"type": "savingThrow", "label": "Wisdom Saving Throw"},
        {"type": "skillCheck"},
    ]
    document = message(summed(3), summed(9, 2), summed(4, 1), system={"rollData": described})

    assert totals(document, "a5e") == [("save", 11), ("check", 5)]


def test_an_items_own_d20_beside_its_attack_is_bare():
    described = {"rollData": [{"type": "attack"}, {"type": "generic"}]}

    tests = foundry.read(message(summed(9, 2), summed(1), flavor="Sneak Attack", system=described), "a5e")

    assert [(each.kind, each.bare) for each in tests] == [("attack", False), ("check", True)]


def midi(*rows, is_hit=None, saves=""):
    content = f'<div class="midi-qol-attack-roll">{shown(11, total=16)}</div>'
    content += f'<div class="midi-qol-hits-display">{"".join(rows)}</div>'
    content += f'<div class="midi-qol-saves-display">{saves}</div>'
    return message(content=content, flags={"midi-qol": {"d20AttackRoll": 11, "isHit": is_hit}})


def row(words="", css="midi-qol-flex-container"):
    return f'<div class="{css}"><div> {words} </div><div class="midi-qol-target-name">Ogre</div></div>'


@pytest.mark.parametrize(
    ("card", "verdict"),
    [
        (midi(is_hit=False), None),
        (midi(row("verfehlt"), is_hit=False), "below"),
        (midi(row("hits")), "above"),
        (midi(row("misses"), row("misses"), is_hit=False), "below"),
        (midi(row("hits"), row("misses"), is_hit=False), None),
        (midi(row("trifft"), row("verfehlt"), is_hit=True), None),
        (midi(row(css="midi-qol-hit-class target miss")), "below"),
    ],
)
def test_midi_qol_gives_a_verdict_only_where_it_holds_for_every_target(card, verdict):
    assert read_one(card).verdict == verdict


def listed_save(formula="1d20 + 3", total="<span>16</span>"):
    """A target's save as midi-qol 11 lists it, with no die drawn."""
    tooltip = f'<div class="midi-qol-tooltiptext midi-qol-save-tooltip">\n <div>{formula}</div></div>'
    return f'{tooltip}<div class="midi-qol-save-total">\n {total}</div>'


DAMAGE = summed(die(5, faces=8), 2, "DamageRoll")


@pytest.mark.parametrize(
    ("document", "is_unread"),
    [
        (midi(saves=shown(4, total=6)), True),
        (midi(saves=shown(11, total=13)), True),
        (dnd5e("damage", DAMAGE, content=shown(4, total=6)), True),
        (dnd5e("damage", DAMAGE, flags={"saver": {"kept": summed(4)}}), True),
        (dnd5e("damage", DAMAGE, summed(4, 2, "SaveRoll")), True),
        (dnd5e("attack", flags={"saver": {"kept": summed(4)}}), True),
        (message(summed(9), summed(4), content="<h3>Climb</h3>"), True),
        (message(D8, flavor="Damage", content=f"Ogre's save: {link(summed(4, 2))}"), True),
        (dnd5e("attack", content=shown(4, total=6)), True),
        (midi(saves=listed_save()), True),
        (midi(saves='<div class="midi-qol-tooltip midi-qol-save-total">with 16</div>'), True),
        (message(content=listed_save(), flags={"midi-qol": {}}), True),
        (dnd5e("midi", summed(13, 3, "D20Roll"), content=listed_save() * 2), True),
        (dnd5e("midi", summed(13, 3, "D20Roll"), content=listed_save()), False),
        (midi(saves=listed_save("1", "1")), False),
        (midi(), False),
        (dnd5e("damage", summed(4, 2, "DamageRoll"), content=shown(4, total=6)), False),
        (dnd5e("attack", content=shown(12, "3 discarded", total=15)), False),
        (
            dnd5e(
                "attack",
                content=f'<div class="reroll-discard">{shown(3, total=6)}</div>{shown(12, total=15)}',
            ),
            False,
        ),
        (dnd5e("attack", content=shown(12, total=15) + shown(3, 8, total=11)), False),
        (dnd5e("attack", flags={"echo": {"kept": summed(12, 3)}}), False),
        (message(summed(9), flavor="Initiative", content=shown(9, total=9) + shown(4, total=4)), False),
    ],
)
def test_a_card_that_shows_more_d20s_than_are_accounted_for_is_unread(document, is_unread):
    assert bool(read_one(document).unread) is is_unread


@pytest.mark.parametrize(
    ("button", "announced"),
    [
        ({"action": "rollSave", "dataset": {"dc": 19, "ability": "dex"}}, ("dex", 19)),
        ({"type": "save", "ability": "wis", "dc": 14}, ("wis", 14)),
        ({"type": "save", "ability": "wis", "dc": None}, None),
        ({"type": "check", "ability": "wis", "dc": 14}, None),
    ],
)
def test_a_button_in_a_cards_data_announces_its_dc(button, announced):
    found = read_one(message(type="usage", system={"buttons": [{"action": "rollDamage"}, button]})).announces

    assert (found and (found.save, found.dc)) == announced
