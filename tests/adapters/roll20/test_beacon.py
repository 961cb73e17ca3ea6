"""Sheets built on Beacon, other than D&D 2024, and the d20s that no reader can place."""

import pytest

from momentum_adapters import roll20
from momentum_adapters.roll20 import reasons
from tests.support.roll20_chat import Roll, beacon, card, d, d20, div, msgdata_page, read_one, said

DIE = Roll("1d20", 12, d(20, 12))
KEPT = '<i class="roll__d20-result--discarded">3</i><i class="roll__d20-result--kept">12</i>'
PARTS = (
    '<div class="roll__component"><i class="component__label">1d20</i>'
    '<i class="component__value">(12)</i></div>'
)
TOOLTIP = f'<span data-rollname="Base" title="{DIE.tooltip}">12</span>'


def sheet(title, subtitle, inside, total=17):
    return (
        '<rolltemplate class="marsh marsh--roll"><div class="header__character-name">Mira</div>'
        f'<div class="header__title">{title}</div><div class="header__subtitle">{subtitle}</div>'
        f'<div class="roll__total">{total}</div>{inside}</rolltemplate>'
    )


@pytest.mark.parametrize(("inside", "rolls"), [(KEPT, None), (PARTS, None), (TOOLTIP, {"dice-0": DIE})])
@pytest.mark.parametrize(
    ("title", "subtitle", "kind", "label", "dc"),
    [
        ("Stealth", "DC 15", "check", "Stealth", 15),
        ("Wisdom", "Saving Throw", "save", "Wisdom save", None),
        ("Spear", "Melee Attack", "attack", "Spear", None),
    ],
)
def test_a_card_gives_its_die_and_its_total(inside, rolls, title, subtitle, kind, label, dc):
    test = read_one(beacon(sheet(title, subtitle, inside), rolls))

    assert (test.speaker.name, test.die, test.total) == ("Mira", 12, 17)
    assert (test.kind, test.label, test.dc) == (kind, label, dc)


def test_the_feeds_rolls_serve_a_card_that_draws_no_total():
    chat = beacon("<h3>Spear</h3>", {"damage": Roll("1d8", 5, d(8, 5)), "attack": d20(12, 4)})

    [test] = roll20.read(chat.fed)

    assert (test.kind, test.label, test.die, test.total) == ("attack", "Spear", 12, 16)


def test_of_two_d20s_the_total_says_which_counts():
    [test] = roll20.read(beacon(sheet("Stealth", "", ""), {"a": d20(3, 5), "b": d20(12, 5)}).fed)

    assert (test.die, test.other) == (12, None)


@pytest.mark.parametrize(
    ("chat", "reason"),
    [
        (beacon(sheet("Initiative", "", KEPT)), reasons.INITIATIVE),
        (beacon("<rolltemplate><p>Add this to any d20.</p></rolltemplate>"), reasons.TALK),
        (beacon("", {"dice-0": DIE}), reasons.NOT_POSTED),
    ],
)
def test_other_cards_are_no_miss(chat, reason):
    ignored = read_one(chat)

    assert (ignored.reason, ignored.unread) == (reason, None)


def test_a_d20_that_cannot_be_read_is_counted_by_its_sheet(tmp_path):
    chats = [
        beacon(sheet("Stealth", "", "<p>1d20 + 5</p>")),
        card("odd", {"name": "Leap", "content": "$[[0]]"}, div("row", "$[[0]]"), d20(9)),
        said(f"<div>{d20(9)}</div>", player="API"),
        said("I need a new d20"),
    ]
    (tmp_path / "chat.html").write_text(msgdata_page(chats))

    chat = roll20.read_archive(tmp_path)

    assert chat.unread == {"Roll20, marsh": 1, "Roll20, odd": 1, "Roll20": 1}
    assert chat.ignored == {reasons.UNREAD: 3, reasons.TALK: 1}


def test_a_tooltip_without_its_faces_is_a_miss():
    drawn = said("$[[0]]", d20(9)).drawn

    assert roll20.read(drawn | {"html": drawn["html"].replace("basicdiceroll", "face")})[0].unread == "Roll20"
