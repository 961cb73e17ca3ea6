"""A move's name, from its Datasworn id."""

ANOTHER = "Another move"  # one that was entered by hand and given no name
_SMALL_WORDS = ("a", "an", "the", "from", "under")


def name_of(move: str) -> str:
    words = move.rpartition("/")[2].split("_")
    name = " ".join(word if word in _SMALL_WORDS else word.capitalize() for word in words)
    return f"{name} (Scene Challenge)" if "/scene_challenge/" in move and name != "Finish the Scene" else name
