"""Frames, commands, events, replies and their limits, as frozen structs that all games share."""
