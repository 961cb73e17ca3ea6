"""Momentum for games that roll a d20 over a target."""

from momentum_adapters.readings import USUAL_CONDITIONS
from momentum_service.app.game import Game
from momentum_service.games.d20.chat_commands import CHAT_COMMANDS
from momentum_service.games.d20.display import DISPLAY
from momentum_service.games.d20.handlers import HANDLERS
from momentum_service.games.d20.rules.house_rules import D20Rules
from momentum_service.games.d20.rules.ruleset import D20Ruleset
from momentum_service.games.d20.usual_tests import USUAL_TESTS

D20 = Game(
    ruleset=D20Ruleset(D20Rules(game="d20")),
    display=DISPLAY,
    handlers=HANDLERS,
    chat_commands=CHAT_COMMANDS,
    condition_synonyms={"exhausted": "exhaustion"},
    usual_conditions=("exhaustion", "invisible", *sorted(USUAL_CONDITIONS)),
    condition_rules=("ignored_conditions",),
    usual_tests=USUAL_TESTS,
)
