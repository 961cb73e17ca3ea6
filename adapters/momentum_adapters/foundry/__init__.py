"""Foundry VTT's chat messages and actors, as readings."""

from momentum_adapters.foundry.dialogs import read_dialog
from momentum_adapters.foundry.reader import read, read_actor

__all__ = ["read", "read_actor", "read_dialog"]
