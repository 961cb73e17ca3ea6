"""The colour that a character has in the panel and in the chart."""

# Each can be told from the others by most colour-blind readers, on white and on black.
_COLOURS = ("#2b83d6", "#d9730d", "#0f9d74", "#c9589b", "#8a6fe0", "#a88b00", "#dc4b4b", "#189fb5")


def colour_of(index: int) -> str:
    """For the character at this index of `Audience.states`."""
    return _COLOURS[index % len(_COLOURS)]
