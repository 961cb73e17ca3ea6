"""Showing: what the GM, a player or a viewer sees of a campaign. Nothing here stores anything."""
