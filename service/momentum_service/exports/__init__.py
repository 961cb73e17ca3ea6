"""A campaign as a file, the way back from one, and the check of its hash chain."""
