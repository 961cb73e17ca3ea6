"""Ironsworn's commands, events, sheet and rulings, as pure functions."""
