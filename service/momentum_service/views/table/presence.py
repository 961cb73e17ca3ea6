"""Whose players are connected to the VTT. That is not in the log, so the server says it around each view."""

from contextvars import ContextVar

from momentum_service.ledger.campaign import Campaign

_PLAYING: ContextVar[frozenset[str]] = ContextVar("playing", default=frozenset())


class playing:
    """Within the block, no party panel marks these characters as absent. The ids are the VTT's."""

    def __init__(self, characters: frozenset[str]) -> None:
        self._characters = characters

    def __enter__(self) -> None:
        self._before = _PLAYING.set(self._characters)

    def __exit__(self, *_: object) -> None:
        _PLAYING.reset(self._before)


def present(campaign: Campaign) -> set[str]:
    """The characters of the enclosing `playing`, each as whoever they were merged into."""
    return set(map(campaign.party.who, _PLAYING.get()))
