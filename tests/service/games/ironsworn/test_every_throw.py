"""All 600 throws, at each bonus and momentum, against a model that was written separately."""

from itertools import product

import msgspec
import pytest
from msgspec.structs import replace

from momentum_service.app.game import GAMES
from momentum_service.games.ironsworn.rules.events import DiceRerolled, MoveBurned, MoveMade
from momentum_service.games.ironsworn.rules.sheet import NEW
from momentum_service.ledger.ruleset import EffectiveEntry
from momentum_service.protocol.events import EDITION
from tests.support.ironsworn import ENDURE_HARM, GATHER, STRIKE
from tests.support.ironsworn_model import new_character, play_move

GAME = GAMES["ironsworn"].ruleset
CHALLENGES = list(product(range(1, 11), repeat=2))
ALL = [f"{asset}_{n}" for asset in ("master_at_trading_blows", "risky_striker") for n in (1, 2, 3)]
BURN = {"type": "burn"}, MoveBurned(target="m", character="kira")


def agree(move, follow_ups, rules=None, **sheet):
    """Each follow-up is a pair: the model's and the game's."""
    who = new_character() | sheet
    expected = play_move(who, move, [follow_up for follow_up, _ in follow_ups], rules)
    play = EffectiveEntry(
        "m",
        "kira",
        MoveMade(character="kira", **move),
        EDITION,
        follow_ups=tuple(event for _, event in follow_ups),
    )
    after, ruling = GAME.apply(replace(NEW, **sheet), play, replace(GAME.default_rules, **rules or {}))
    found = msgspec.to_builtins(ruling)
    for name in ("entry", "character", "reasons"):
        del found[name]
    assert found | {"flags": list(ruling.flags)} == expected, (move, follow_ups, sheet)
    assert (after.momentum, after.health, after.spirit) == (who["momentum"], who["health"], who["spirit"])


@pytest.mark.parametrize("momentum", range(-6, 11))
def test_each_action_roll_with_and_without_a_burn(momentum):
    for bonus, die, challenge in product(range(-1, 11), range(1, 7), CHALLENGES):
        move = {"action_die": die, "bonus": bonus, "challenge": challenge}
        agree(move | {"move": GATHER if bonus % 2 else ENDURE_HARM}, [], momentum=momentum)
        agree(move | {"move": STRIKE, "trade_blows": "epic"}, [BURN], momentum=momentum, health=1)


def test_each_progress_roll():
    for momentum, progress, challenge in product(range(-6, 11), range(11), CHALLENGES):
        agree({"progress": progress, "challenge": challenge}, [], momentum=momentum)


@pytest.mark.parametrize("abilities", [[], ALL, *([ability] for ability in ALL)])
def test_each_reroll_under_each_ability_and_variant(abilities):
    faces = [pair for pair in product([None, 1, 5, 6, 7, 10], repeat=2) if any(pair)]
    marks = [(False, False), (True, False), (True, True)]
    for first, again, ignore, variant, burn in product(
        [(2, 3), (2, 8), (7, 8)], faces, marks, range(4), (0, 1)
    ):
        move = {"action_die": 4, "bonus": 2, "challenge": first, "move": STRIKE}
        reroll = {"challenge": again, "ignore": ignore}
        follow_ups = [({"type": "reroll", **reroll}, DiceRerolled(target="m", **reroll)), *[BURN] * burn]
        rules = {"risky_strike_cost": variant % 2 == 1, "risky_strike_penalty": variant > 1}
        sheet = {"momentum": 8, "spirit": 1, "risky_strike": True, "trade_blows": "extreme"}
        agree(move, follow_ups, rules, abilities=abilities, **sheet)
