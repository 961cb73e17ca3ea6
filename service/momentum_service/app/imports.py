"""Puts a saved chat's rolls into a campaign, the way that live play would have."""

import heapq
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct, field

from momentum_adapters.readings import AnnouncedDc, RollReading, SavedChat
from momentum_service.app.handler import Importing, tell_game
from momentum_service.app.unit_of_work import UnitOfWork
from momentum_service.app.vtt_rolls import OTHER_GAME, count_roll
from momentum_service.protocol.replies import Refusal
from momentum_service.store.draft import Draft


class Imported(Struct):
    counted: list[str] = field(default_factory=list)  # entry ids
    repeated: int = 0
    amended: int = 0
    ignored: Counter[str] = field(default_factory=Counter)
    unreadable: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)  # for the GM

    def add(self, other: "Imported") -> None:
        self.counted += other.counted
        self.repeated += other.repeated
        self.amended += other.amended
        self.ignored += other.ignored
        self.unreadable += other.unreadable
        self.notices += other.notices


def in_order(chat: SavedChat) -> list[RollReading | AnnouncedDc]:
    """A chat's rolls, with the DCs that its cards announced in their places among them."""
    return list(heapq.merge(chat.announced, chat.rolls, key=lambda each: each.made_at or 0))


def import_rolls(draft: Draft, rolls: Sequence[RollReading | AnnouncedDc]) -> Imported:
    result, campaign = Imported(), draft.campaign
    own = (each for each in rolls if isinstance(each, RollReading) and type(each) in campaign.game.handlers)
    if any(not campaign.position_of(roll.id) for roll in own):
        work = UnitOfWork(draft, "import", importing=True)
        tell_game(work, Importing())
        result.notices += [notice.text for notice in work.notices]
    for reading in rolls:
        if isinstance(reading, AnnouncedDc):
            tell_game(UnitOfWork(draft, "import", importing=True), reading)
            continue
        work = UnitOfWork(draft, reading.player_name or "import", importing=True)
        work.id = reading.id
        known = draft.campaign.position_of(reading.id)
        try:
            taken = count_roll(work, reading)
        except Refusal as refusal:
            work.roll_back()
            result.unreadable.append(f"{reading.id}: {refusal.message}")
            continue
        if not taken:
            result.ignored[OTHER_GAME] += 1
        elif not known:
            result.counted.append(reading.id)
        elif work.change:
            result.amended += 1
        else:
            result.repeated += 1
    return result
