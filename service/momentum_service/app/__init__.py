"""Doing: turns a frame, a chat line or a saved chat into entries, for whoever is allowed to."""
