"""A game is one object. This toy touches nothing else: heads gain a point, and tails lose one."""

from typing import Literal

import pytest
from msgspec.structs import replace

from momentum_service.app import game as games
from momentum_service.app import unit_of_work
from momentum_service.app.game import Game, register
from momentum_service.ledger.ruleset import HouseRules, Ruleset, Sheet
from momentum_service.protocol.cards import Seat
from momentum_service.protocol.commands import Command
from momentum_service.protocol.events import EDITION, Rolled
from momentum_service.protocol.rulings import HELD, Character, Ruling
from momentum_service.views.audience import Part, Secrecy
from momentum_service.views.corrections.inputs import GameForms
from momentum_service.views.display import Content, Display
from tests.support.command_line import CommandLine


class Toss(Command, frozen=True, kw_only=True, tag="toss"):
    character: str
    side: Literal["heads", "tails"]
    secret: bool = False


class CoinTossed(Rolled, frozen=True, kw_only=True, tag="CoinTossed"):
    command = "toss"
    dice = ("side",)
    side: str


class CoinRules(Ruleset):
    commands = (Toss,)
    events = (CoinTossed,)
    replayed_roll = CoinTossed

    def decide(self, command, known):
        if isinstance(command, Toss):
            return CoinTossed(character=command.character, side=command.side, secret=command.secret)
        return None

    def new_sheet(self, rules):
        return Sheet(momentum=5, reset=5, maximum=99)

    def apply(self, sheet, effective, rules):
        side, before = effective.event.side, sheet.momentum
        gain = 10 if effective.edition > EDITION else 1  # as a later release might rule
        after = before if effective.held else before + (gain if side == "heads" else -1)
        outcome = HELD if effective.held else side
        return replace(sheet, momentum=after), Ruling(
            effective.entry, effective.character, outcome, before, after, (side,), ()
        )

    def fit(self, sheet, rules):
        return sheet

    def character(self, character, name, sheet):
        return Character(character, name, sheet.momentum, sheet.reset, sheet.maximum, ())


class CoinDisplay(Display):
    def describe(self, event):
        return f"tosses {event.side}"

    def explain(self, ruling, rules):
        return "by the coin"

    def card(self, campaign, position, step):
        shown = Part("A · B", Secrecy.OPEN), Part(f"now {step.ruling.after}", Secrecy.SCORES)
        return Content((Part("a secret by default"), *shown))

    def seat(self, character, name, sheet, rules):
        return Seat(character, name, sheet.momentum, 0, sheet.reset, sheet.maximum, sheet.maximum, 0)


def coin(rules=CoinRules):
    display = CoinDisplay(forms=GameForms(title="Coin", rolls=(), amend=()))
    return Game(ruleset=rules(HouseRules(game="coin")), display=display)


START = {"type": "rules", "id": "start", "set": {"game": "coin"}}


def toss(id, side, **fields):
    return {"type": "toss", "id": id, "character": "mira", "side": side, **fields}


@pytest.fixture
def registered():
    register(coin())
    yield
    del games.GAMES["coin"], games.RULESETS["coin"], games.DISPLAYS["coin"]


def test_it_is_played_corrected_stored_and_audited(registered, db):
    cli = CommandLine(db)
    cli.apply(START, toss("a", "heads"), toss("b", "heads"), toss("c", "tails"))
    assert cli.scores() == {"mira": 6}

    cli("undo", "strahd", "c")
    cli.apply({"type": "replay", "id": "again", "target": "a"}, toss("d", "tails"))

    assert cli.scores() == {"mira": 5}
    assert "mira: tosses heads" in cli("log", "strahd").stdout
    assert "tails, 5 → 4 · by the coin" in cli("why", "strahd", "mira").stdout
    assert "by the coin" in cli("export", "strahd", "--format", "csv").stdout


def test_its_secrets_are_kept_without_its_help(registered, table):
    table.send(START)
    gm, players = (reply := table.send(toss("a", "heads")))["cards"][0], reply["public"]["cards"][0]
    assert (gm["line"], gm["gm_line"]) == ("A · B · now 6", "a secret by default")
    assert (players["line"], players.get("gm_line")) == ("A · B · now 6", None)
    assert not table.send(toss("blind", "heads", secret=True))["public"]

    table.do("rules", set={"show_changes": "gm"})

    assert table.card("a", gm=False)["line"] == "A · B"


def test_a_later_edition_rules_only_what_is_played_under_it(registered, db, monkeypatch):
    cli = CommandLine(db)
    cli.apply(START, toss("a", "heads"), toss("b", "heads"))

    monkeypatch.setattr(unit_of_work, "EDITION", EDITION + 1)
    assert cli.scores() == {"mira": 7}
    cli.apply({"type": "undo", "id": "u", "targets": ["a"]}, toss("c", "heads"))

    assert cli.scores() == {"mira": 16}


def test_a_stored_tag_has_to_be_the_events_own():
    class Copied(CoinTossed, frozen=True, kw_only=True, tag="RollMade"):
        pass

    class RollMade(Rolled, frozen=True, kw_only=True):
        pass

    for event, cause in ((Copied, "'RollMade' of 'coin' is stored for another"), (RollMade, "needs a tag")):
        with pytest.raises(ValueError, match=cause):
            register(coin(type("Clashing", (CoinRules,), {"events": (event,)})))
    assert "coin" not in games.GAMES
