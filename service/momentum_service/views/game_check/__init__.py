"""The service's half of "Check this game": it judges what a shim's probes saw, and stores nothing."""
