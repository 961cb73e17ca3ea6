"""Momentum in Ironsworn and Starforged, by Shawn Tomkin."""

from momentum_service.app.chat_arguments import ChatCommand
from momentum_service.app.game import Game
from momentum_service.games.ironsworn.chat_commands import CHAT_COMMANDS, COMBAT_COMMANDS
from momentum_service.games.ironsworn.display import MENUS, SwornDisplay
from momentum_service.games.ironsworn.forms import FORMS
from momentum_service.games.ironsworn.handlers import HANDLERS
from momentum_service.games.ironsworn.measures import MEASURES
from momentum_service.games.ironsworn.rules.house_rules import IronswornRules, SwornRules
from momentum_service.games.ironsworn.rules.ruleset import SwornRuleset
from momentum_service.games.ironsworn.rules.sheet import DEBILITIES
from momentum_service.views.display import Checkup


def _game(rules: SwornRules, chat_commands: dict[str, ChatCommand]) -> Game:
    return Game(
        ruleset=SwornRuleset(rules),
        display=SwornDisplay(forms=FORMS[rules.game], menus=MENUS, checkup=Checkup(MEASURES)),
        handlers=HANDLERS,
        chat_commands=chat_commands,
        usual_conditions=DEBILITIES[rules.game],
        systems=("foundry-ironsworn",),
    )


IRONSWORN = _game(IronswornRules(game="ironsworn"), CHAT_COMMANDS | COMBAT_COMMANDS)
STARFORGED = _game(SwornRules(game="starforged"), CHAT_COMMANDS)
