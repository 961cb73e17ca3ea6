"""A saved chat that was dropped on the page: what house rules would have done to it. It stores nothing."""

import os
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from msgspec import Struct

from momentum_adapters.foundry.world.cast import IMPORT_AGAIN
from momentum_adapters.readings import RollReading
from momentum_adapters.saved import read_saved
from momentum_service.app.imports import import_rolls
from momentum_service.ledger.campaign import Campaign
from momentum_service.protocol.reading import quoted
from momentum_service.protocol.replies import Refusal
from momentum_service.store.draft import Draft
from momentum_service.store.store import now
from momentum_service.views.whatif import WhatIf, whatif

MAX_BYTES = 2**30
MAX_FILES = 2000


class Tried(Struct, frozen=True):
    game: str
    vtt: str
    rolls: int  # the players'
    without_dc: int
    unreadable: int
    warnings: list[str]


class Trial:
    def __init__(self) -> None:
        self._scratch: TemporaryDirectory[str] | None = None  # made by the first piece
        self._sizes: Counter[Path] = Counter()
        self._campaign: Campaign | None = None
        self.rolls: list[RollReading] = []

    def close(self) -> None:
        if self._scratch:
            self._scratch.cleanup()

    def add(self, name: str, offset: int, piece: bytes) -> None:
        path = self._inside(name)
        if offset != self._sizes[path]:
            raise Refusal("invalid", "A piece of that file went missing; drop it again.")
        if self._sizes.total() + len(piece) > MAX_BYTES or (not offset and len(self._sizes) >= MAX_FILES):
            raise Refusal("too_large", f"A dropped chat can be {MAX_BYTES >> 30} GB, in {MAX_FILES} files.")
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("ab") as file:
            file.write(piece)
        self._sizes[path] += len(piece)

    def read(self, chat: str, actors: str | None) -> Tried:
        try:
            saved = read_saved(self._inside(chat), self._inside(actors) if actors else None)
        finally:
            self.close()
        campaign = Campaign()
        result = import_rolls(Draft(campaign, now()), saved.rolls)
        steps = [step for _, step in campaign.rolls_before() if not step.play.npc]
        if not steps:
            raise Refusal("invalid", f"{quoted(chat)} holds no roll by a player's character.")
        self._campaign, self.rolls = campaign, list(saved.rolls)
        lacking = sum(map(campaign.game.display.needs_dc, steps))
        unreadable = len(saved.unreadable) + len(result.unreadable)
        warnings = [self.as_dropped(warning) for warning in saved.warnings]
        vtt = self.rolls[0].id.partition(":")[0]
        return Tried(campaign.game.name, vtt, len(steps), lacking, unreadable, warnings)

    def compare(self, rules: dict[str, Any]) -> WhatIf:
        if self._campaign is None:
            raise Refusal("invalid", "The service no longer has that chat; drop it again.")
        return whatif(self._campaign, rules)

    def as_dropped(self, sentence: str) -> str:
        """Worded for the page: without our scratch folder, or an option of the command line."""
        sentence = sentence.replace(IMPORT_AGAIN, "Drop the world's whole folder instead")
        return sentence.replace(self._scratch.name + os.sep, "") if self._scratch else sentence

    def _inside(self, name: str) -> Path:
        self._scratch = self._scratch or TemporaryDirectory(prefix="momentum-")
        root = Path(self._scratch.name)
        if "\0" in name or root.resolve() not in (root / name).resolve().parents:
            raise Refusal("invalid", f"{quoted(name)} cannot name a file.")
        return root / name
