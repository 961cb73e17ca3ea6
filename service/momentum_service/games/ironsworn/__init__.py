"""Momentum in Ironsworn and Starforged, by Shawn Tomkin."""

from momentum_service.game import Game
from momentum_service.games.ironsworn.forms import FORMS
from momentum_service.games.ironsworn.game import IronswornCards, SwornCards
from momentum_service.games.ironsworn.rules.house_rules import IronswornRules, SwornRules
from momentum_service.games.ironsworn.rules.ruleset import SwornRuleset

IRONSWORN = Game(
    ruleset=SwornRuleset(IronswornRules(game="ironsworn")), display=IronswornCards(), forms=FORMS["ironsworn"]
)
STARFORGED = Game(
    ruleset=SwornRuleset(SwornRules(game="starforged")), display=SwornCards(), forms=FORMS["starforged"]
)
