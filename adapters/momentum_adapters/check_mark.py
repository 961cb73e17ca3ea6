"""The mark on whatever "Check this game" makes. Every reader ignores a message that has it."""

# In Foundry it is the id of the throw-away actor, and in Roll20 a word in the line. The shims have a copy.
MARK = "MomentumSelfTest"
MARKED = "a test by Check this game"
