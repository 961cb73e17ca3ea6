"""Putting a saved chat into a campaign."""
