"""Momentum for games that roll a d20 over a target."""

from momentum_service.game import Game
from momentum_service.games.d20.forms import FORMS
from momentum_service.games.d20.game import D20Cards
from momentum_service.games.d20.rules.house_rules import D20Rules
from momentum_service.games.d20.rules.ruleset import D20Ruleset

D20 = Game(ruleset=D20Ruleset(D20Rules(game="d20")), display=D20Cards(), forms=FORMS["d20"])
