"""Which save a roll is, and the DCs that cards announce."""

import pytest

from momentum_adapters.readings import AnnouncedDc
from momentum_adapters.saved import read_saved
from tests.support.foundry_chat import START, check, dnd5e, message, pf2e, read_one, roll
from tests.support.foundry_worlds import write_lines

FIREBALL = '<button data-dc="15" data-ability="dex" data-action="rollSave">Rettungswurf</button>'
CON = {"ability": "con"}


@pytest.mark.parametrize(
    ("system", "document", "save"),
    [
        ("dnd5e", dnd5e("save", details={"abilityId": "wis"}, flavor="Rettungswurf"), "wis"),
        ("dnd5e", dnd5e("save", details=CON), "con"),
        ("dnd5e", dnd5e("death"), "death"),
        ("dnd5e", dnd5e("concentration"), "concentration"),
        (
            "dnd5e",
            dnd5e("save", details=CON, flags={"midi-qol": {"isConcentrationCheck": True}}),
            "concentration",
        ),
        ("dnd5e", dnd5e("save", details=CON, flavor="Concentration (DC 12)"), "concentration"),
        ("dnd5e", message(roll(9, 12), type="save", system={"ability": "cha"}), "cha"),
        (
            "dnd5e",
            message(roll(9, 12), type="save", system={"type": "concentration", **CON}),
            "concentration",
        ),
        ("dnd5e", message(roll(9, 12), flavor="Dex save"), "dex"),
        ("dnd5e", dnd5e("ability", details=CON), None),
        ("pf2e", pf2e("saving-throw", context={"options": ["check:statistic:reflex"]}), "reflex"),
        ("pf2e", pf2e("saving-throw", flavor="<h4>Will Saving Throw</h4>"), "will"),
    ],
)
def test_a_save_says_which_it_is(system, document, save):
    assert read_one(document, system).save == save


@pytest.mark.parametrize(
    ("content", "announced"),
    [
        (FIREBALL, ("dex", 15)),
        ('<button data-action="save" data-ability="con" data-dc="17">Save</button>', ("con", 17)),
        ('<button data-action="save" data-ability="wis"> Saving Throw DC 6 Wisdom </button>', ("wis", 6)),
        ('<button data-type="save" data-ability="str" data-dc="12" data-action="rollRequest">', ("str", 12)),
        ('<button data-action="spell-save" data-save="reflex" data-dc="18">Save</button>', ("reflex", 18)),
        (
            '<a data-pf2-check="flat" data-pf2-dc="5"></a><a data-pf2-check="will" data-pf2-dc="16">',
            ("will", 16),
        ),
        (f'<span data-type="save" data-ability="str" data-dc="11"></span>{FIREBALL}', ("dex", 15)),
        ('<button data-type="check" data-ability="dex" data-dc="12" data-action="rollRequest">', None),
        ('<button data-action="concentration" data-type="concentration" data-dc="10">', None),
        ('<button data-action="save" data-ability="dex" data-dc="">Save</button>', None),
        ('I typed data-action="save" 15', None),
    ],
)
def test_a_card_that_asks_for_a_save_announces_its_dc(content, announced):
    found = read_one(message(content=content)).announces

    assert (found and (found.save, found.dc)) == announced


def test_an_attack_announces_the_save_on_its_card():
    attack = read_one(dnd5e("attack", content=FIREBALL))

    assert (attack.kind, attack.dc, attack.announces.dc) == ("attack", None, 15)


def test_a_saved_chat_has_the_announcements_that_still_stand_in_order(tmp_path):
    chat = [
        message(id="late", content=FIREBALL, timestamp=START + 9, whisper=["gwen"]),
        message(id="early", content=FIREBALL),
        message(id="gone", content=FIREBALL),
        {"_id": "gone", "$$deleted": True},
        check(1),
    ]

    assert read_saved(write_lines(tmp_path / "chat.db", chat)).announced == [
        AnnouncedDc(id="foundry:early", save="dex", dc=15, made_at=START, public=True),
        AnnouncedDc(id="foundry:late", save="dex", dc=15, made_at=START + 9),
    ]
