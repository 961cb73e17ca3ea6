import pytest

from momentum_adapters import roll20
from tests.support.roll20_chat import (
    ANN,
    BEN,
    GM,
    card_2024,
    d20,
    drawn_page,
    msgdata_page,
    read_one,
    said,
    typed,
)

PUBLIC, PRIVATE, BLIND = (True, False), (False, False), (False, True)
AS_GM = {"gm": True, "characters": [{"name": "Mira", "controlledby": ANN}]}


def saved(tmp_path, page):
    (tmp_path / "chat.html").write_text(page, encoding="utf-8")
    return roll20.read_archive(tmp_path)


@pytest.mark.parametrize(
    ("fields", "privacy"),
    [
        ({}, PUBLIC),
        ({"secret": False, "secrecy": "public", "whisper": ""}, PUBLIC),
        ({"whisper": "gm"}, PRIVATE),
        ({"whisper": True, "secrecy": "public"}, PRIVATE),
        ({"target": "gm"}, PRIVATE),
        ({"whisper": "gm", "secret": True}, BLIND),
        ({"secret": "yes"}, BLIND),
        ({"secrecy": "something new"}, BLIND),
        ({"secrecy": {"level": 2}}, BLIND),
    ],
)
def test_a_2024_card_is_as_private_live_as_saved(tmp_path, fields, privacy):
    chat = card_2024("Stealth", 20, 25, **fields)

    tests = [*roll20.read(chat.fed), *saved(tmp_path, msgdata_page([chat])).rolls]

    assert [(test.public, test.secret) for test in tests] == [privacy] * 2


@pytest.mark.parametrize(
    ("old", "new", "privacy"),
    [
        ("message ", "message player--secretwhisper0000000 ", PUBLIC),
        ("message ", "message private ", PRIVATE),
        ("message ", "message whisper ", PRIVATE),
        ("Ann:", "(From Ann):", PRIVATE),
        ("message ", "message private secret ", BLIND),
    ],
)
def test_any_mark_on_the_page_makes_a_card_private(old, new, privacy):
    drawn = card_2024("Stealth", 20, 25).drawn

    [test] = roll20.read(drawn | {"html": drawn["html"].replace(old, new, 1)})

    assert (test.public, test.secret) == privacy


@pytest.mark.parametrize(
    ("chat", "public"),
    [
        (typed(d20(9)), True),
        (said("$[[0]]", d20(9)), True),
        (typed(d20(9), type="gmrollresult"), False),
        (said("$[[0]]", d20(9), type="whisper"), False),
    ],
)
def test_a_players_roll_is_public_unless_it_went_to_the_gm(chat, public):
    test = read_one(chat)

    assert (test.public, test.secret) == (public, False)


def test_a_type_that_we_do_not_know_is_not_public():
    assert not roll20.read(typed(d20(9), type="partyrollresult").fed)[0].public


@pytest.mark.parametrize("page", [drawn_page, msgdata_page])
@pytest.mark.parametrize(("type", "privacy"), [("gmrollresult", BLIND), ("rollresult", PUBLIC)])
def test_the_gms_private_roll_for_a_players_character_is_secret(tmp_path, page, type, privacy):
    evening = [typed(d20(5), who="Gus (GM)", player=GM), typed(d20(9)), typed(d20(1), type=type, player=GM)]

    tests = [read_one(evening[-1], AS_GM), saved(tmp_path, page(evening)).rolls[-1]]

    assert [(test.speaker.npc, test.public, test.secret) for test in tests] == [(False, *privacy)] * 2


def test_a_card_that_one_player_whispered_to_another_is_not_imported(tmp_path):
    assert saved(tmp_path, msgdata_page([card_2024("Stealth", 20, 25, target=BEN)])).rolls == []
