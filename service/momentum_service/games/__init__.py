"""The games that ship. Importing this registers them; each folder exports one `Game` for each name."""

from momentum_service.app.game import register
from momentum_service.games.d20 import D20
from momentum_service.games.ironsworn import IRONSWORN, STARFORGED

for game in (D20, IRONSWORN, STARFORGED):
    register(game)
