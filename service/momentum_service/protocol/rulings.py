"""What the fold says of an entry and of a character. A game may extend either."""

from msgspec import Struct


class Ruling(Struct, frozen=True, gc=False):
    """Holds no DC or margin. `Audience.ruling` says how much of it a viewer gets."""

    entry: str
    character: str
    outcome: str
    before: int
    after: int
    reasons: tuple[str, ...]
    flags: tuple[str, ...]

    @property
    def own_fields(self) -> tuple[str, ...]:
        """The names of those that a game has added."""
        return self.__struct_fields__[len(Ruling.__struct_fields__) :]


HELD, UNKNOWN = "held", "unknown"


class Character(Struct, frozen=True, gc=False):
    id: str
    name: str
    momentum: int
    reset: int
    max: int
    conditions: tuple[str, ...]
