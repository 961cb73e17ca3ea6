"""What a save is made with, and the DC that a card gives for others' saves."""

import pytest

from momentum_adapters import roll20
from momentum_adapters.readings import AnnouncedDc
from tests.support.roll20_chat import (
    BEN,
    beacon,
    card,
    card_2024,
    d20,
    div,
    drawn_page,
    msgdata_page,
    number,
    read_one,
    said,
)

DC_2024 = '<div class="dc__name">Dexterity Save</div><div class="dc__value">DC 15</div>'


@pytest.mark.parametrize(
    ("words", "save"),
    [
        ("dex save", "dex"),
        ("Wisdom Saving Throw", "wis"),
        ("Fort save", "fortitude"),
        ("Will save", "will"),
        ("death save", "death"),
        ("Constitution save (concentration)", "concentration"),
        ("concentration", "concentration"),
        ("Saving Throw", None),
        ("Strength check", None),
    ],
)
def test_a_save_says_what_it_is_made_with(words, save):
    assert read_one(said(f"{words} $[[0]]", d20(9))).save == save
    assert read_one(card_2024(words, 9, 12)).save == save


def spell(template="dmg", fields=None, drawn="", **rest):
    save = div(
        "atk save", div("savedc", "<span>DC</span><span>$[[0]]</span>"), div("label", "Dexterity Save")
    )
    fields = {"save": 1, "saveattr": "Dexterity", "savedc": "$[[0]]"} | (fields or {})
    return card(template, fields, drawn + save, number(15), d20(12, 5), **rest)


def monster(text):
    return card(
        "npcaction", {"rname": "Breath", "description": text}, div("row header", "Breath") + div("desc", text)
    )


@pytest.mark.parametrize(
    "chat",
    [
        spell(),
        spell(
            "atkdmg",
            {"rname": "Sting", "r1": "$[[1]]"},
            div("container", div("solo", "$[[1]]"), div("label", "Sting")),
        ),
        monster("Each creature makes a DC 15 Dexterity saving throw."),
        monster("Dexterity Saving Throw: DC 15, each creature in a cone."),
        beacon(f'<rolltemplate class="dnd-2024 dnd-2024--chat">{DC_2024}</rolltemplate>'),
        card_2024("Sting", 12, 17, "Attack", DC_2024),
    ],
)
def test_a_card_announces_the_dc_of_others_saves(chat):
    reading = read_one(chat)

    assert reading.announces == AnnouncedDc(id=reading.id, save="dex", dc=15, made_at=chat.time, public=True)
    assert getattr(reading, "dc", None) is None


@pytest.mark.parametrize(
    "chat",
    [
        said("Last week it was a DC 15 Dexterity save"),
        monster("A DC 15 Dexterity saving throw, then a DC 12 Wisdom saving throw."),
    ],
)
def test_talk_and_a_card_of_two_saves_announce_nothing(chat):
    assert read_one(chat).announces is None


@pytest.mark.parametrize("page", [drawn_page, msgdata_page])
def test_an_archive_keeps_what_was_announced_and_how_openly(tmp_path, page):
    between_players = (
        [spell(type="whisper", to=BEN)] if page is msgdata_page else []
    )  # never drawn for the GM
    (tmp_path / "chat.html").write_text(page([spell(), spell(type="whisper"), *between_players]))

    announced = roll20.read_archive(tmp_path).announced

    assert [(each.save, each.dc, each.public) for each in announced] == [
        ("dex", 15, True),
        ("dex", 15, False),
    ]
