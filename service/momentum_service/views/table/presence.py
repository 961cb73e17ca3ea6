"""Whose players are connected to the VTT. That is not in the log, so the server says it around each view."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from momentum_service.ledger.campaign import Campaign

_PLAYING: ContextVar[frozenset[str]] = ContextVar("playing", default=frozenset())


@contextmanager
def playing(characters: frozenset[str]) -> Iterator[None]:
    """Within the block, no party panel marks these characters as absent. The ids are the VTT's."""
    token = _PLAYING.set(characters)
    try:
        yield
    finally:
        _PLAYING.reset(token)


def present(campaign: Campaign) -> set[str]:
    """The characters of the enclosing `playing`, each as whoever they were merged into."""
    return set(map(campaign.party.who, _PLAYING.get()))
