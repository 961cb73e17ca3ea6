"""The d20 game's commands, events, sheet and rulings, as pure functions."""
