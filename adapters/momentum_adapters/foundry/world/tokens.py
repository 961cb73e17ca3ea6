"""Which actor each token on a saved world's scenes stands for."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path

from momentum_adapters.foundry.values import Json, dig, id_of, items
from momentum_adapters.foundry.world.documents import Warn
from momentum_adapters.foundry.world.layout import read_store


class WithTokens(Mapping[str, Json]):
    """The actors by their ids. A token's id finds its actor too, but is not listed.

    Scenes are large and few cards name a token alone, so they are read only when one does.
    """

    def __init__(self, actors: Mapping[str, Json], scenes: Path | None, warn: Warn) -> None:
        self._actors, self._scenes, self._warn = actors, scenes, warn

    def __getitem__(self, key: str) -> Json:
        return self._actors[key if key in self._actors else self._actor_ids[key]]

    def __iter__(self) -> Iterator[str]:
        return iter(self._actors)

    def __len__(self) -> int:
        return len(self._actors)

    @cached_property
    def _actor_ids(self) -> dict[str, str]:
        """A deleted token's last version still serves, where the store has kept it."""
        found = sorted(_placed(self._scenes, self._warn)) if self._scenes and self._actors else []
        return {token: actor for _, token, actor in found if token and actor}


def _placed(scenes: Path, warn: Warn) -> Iterator[tuple[int, str, str]]:
    """Each version of each token, with its order and its actor. Before v11 they are inside their scenes."""
    damaged = 0
    for stored in read_store(scenes, "scenes.tokens", warn):
        damaged += bool(stored.problem)
        for token in [stored.document] if scenes.is_dir() else items(dig(stored.document, "tokens")):
            yield stored.order, id_of(token), id_of(dig(token, "actorId"))
    if damaged:
        warn(
            f"{damaged:,} of the records in {scenes.name} could not be read, so a token may pass for an NPC."
        )
