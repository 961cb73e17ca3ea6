"""What the table reads is whole messages of the catalogue."""

from gettext import NullTranslations

import pytest

from momentum_service import languages
from momentum_service.games.d20.card_text import describe
from momentum_service.games.d20.rules.events import RollMade


class Bracketed(NullTranslations):
    def gettext(self, message):
        return f"<{message}>"

    def ngettext(self, one, many, count):
        return f"<{one if count == 1 else many}>"


@pytest.fixture
def bracketed(table, monkeypatch):
    table.do("rules", set={"language": "de"})
    monkeypatch.setattr(languages, "translations", lambda language: Bracketed())


@pytest.mark.parametrize(
    ("kind", "label", "said"),
    [
        ("save", "Dexterity Saving Throw", "Dexterity Saving Throw 15 (d20: 12)"),
        ("save", "Death Save", "Death Save 15 (d20: 12)"),
        ("save", "Dexterity", "Dexterity save 15 (d20: 12)"),
        ("check", "{Stealth}", "{Stealth} check 15 (d20: 12)"),
        ("attack", None, "attack 15 (d20: 12)"),
    ],
)
def test_a_roll_names_its_kind_once(kind, label, said):
    assert describe(RollMade(character="mira", kind=kind, label=label, die=12, total=15)) == said


def test_a_true_or_false_field_is_said_in_words(table):
    table.do("rules", set={"game": "ironsworn"})
    table.do("sheet", character="kira", abilities=["master_at_trading_blows_3"])
    move = {"move": "Strike", "action_die": 6, "bonus": 2, "challenge": [2, 2], "trade_blows": "dangerous"}
    table.do("move", id="strike", character="kira", **move)

    amended = table.do("amend", targets=["strike"], challenge=[2, 3], preview=True)["summary"]
    undone = table.do("undo", targets=["strike"])["summary"]

    assert "it has no match" in amended
    assert "no +1 on Endure Harm" in undone


def test_a_summary_is_translated_with_its_codes(table, bracketed):
    table.do("roll", id="r", character="mira", kind="check", die=10, total=12, dc=10)

    summary = table.do("amend", targets=["r"], dc=13)["summary"]
    poisoned = table.do("condition", character="mira", name="poisoned", active=True)["summary"]

    assert summary.endswith("becomes <failure>>")
    assert "<DC> 13" in summary
    assert poisoned.endswith("<now <poisoned>>")
