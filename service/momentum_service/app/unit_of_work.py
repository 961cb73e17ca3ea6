"""One frame's work: the entries that it makes, all or none, and what it has to say."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from momentum_adapters.readings import ComingRoll
from momentum_service.ledger.change import Change
from momentum_service.ledger.decide import as_new_dice, called_contest, check_conditions, check_roster, decide
from momentum_service.protocol.cards import Effect, Notice, Who
from momentum_service.protocol.commands import Command
from momentum_service.protocol.events import (
    EDITION,
    FORMAT,
    Entry,
    EntryOf,
    Event,
    Origin,
    RollAmended,
    Rolled,
)
from momentum_service.store.draft import Draft
from momentum_service.views.table.wordings import word_notices


class UnitOfWork:
    """Appends to a draft, which its owner stores. Each entry is folded in at once, for the next to see."""

    def __init__(self, draft: Draft, sent_by: str, part_of: str | None = None) -> None:
        self.draft = draft
        self.campaign = draft.campaign
        self.sent_by = sent_by
        self.part_of = part_of  # the id of the import's first entry, in an import
        self.id: str | None = None  # the frame's, once it is known
        self.digest = ""
        self.preview = False
        self.reason: str | None = None  # typed after the command, and stored with the first entry
        self.thrown: tuple[int, ...] | None = None  # the faces that the VTT threw for this frame
        self.dialog: ComingRoll | None = None  # the roll that this frame's button was pressed in place of
        self.asked_by: Who | None = None  # who typed the command in a VTT's chat, or waited for the GM's yes
        self.change: Change | None = None
        self.repeated: list[Entry] = []  # entries that the frame would have made, had they not been there
        self.met: list[int] = []  # the positions of earlier entries that this VTT message stands for
        self.afterwards: list[Event] = []  # to store once the reply is made, since they are no news
        self.notices: list[Notice] = []
        self.effects: list[Effect] = []
        self.unread: str | None = None  # the system, sheet or module of a d20 that could not be read
        self._start = self.campaign.version

    @property
    def importing(self) -> bool:
        return self.part_of is not None

    def execute(self, command: Command, routine: bool = False) -> Entry:
        """Decides a command and appends its event. The command's own id is not used."""
        return self.append(decide(self.campaign, command), routine=routine)

    def append(
        self,
        event: Event,
        entry_id: str | None = None,
        origin: Origin | None = None,
        routine: bool = False,
        before: int = 0,
        follows: str | None = None,
    ) -> Entry:
        """Without `entry_id`, the first entry takes the frame's id, and further ones `id/2`, `id/3`.

        It goes `before` that position in the order of play, or else where `Campaign.seek` has gone.
        With an `entry_id`, it `follows` the first entry of an earlier act if it is to be undone with that.
        """
        before = before or self.campaign.order.cursor
        campaign, digest = self.campaign, ""
        if entry_id is None:
            entry_id = self.free_id(self.id or "")
            follows, digest = (None, self.digest) if entry_id == self.id else (self.id, "")
        if self.reason and entry_id == self.id:
            event = replace(event, reason=self.reason)
        if isinstance(event, Rolled) and not self.importing:
            event = as_new_dice(campaign, event, self.draft.now)
        entry: Entry = EntryOf(
            format=FORMAT,
            position=campaign.version + 1,
            id=entry_id,
            sent_at=self.draft.now,
            sent_by=self.sent_by,
            event=event,
            edition=EDITION,
            digest=digest,
            origin=origin,
            follows=follows,
            before=campaign[before].id if before else None,
            part_of=self.part_of,
            routine=routine or bool(follows) or (isinstance(event, RollAmended) and event.first_dc),
        )
        change = self.draft.append(entry)
        check_roster(campaign, change)
        check_conditions(campaign, entry.position)
        if self.change:
            self.change.absorb(change)
        else:
            self.change = change
        is_live_roll = isinstance(event, Rolled) and not self.importing
        if is_live_roll and (contest := called_contest(campaign, entry.position, self.draft.now)):
            self.append(contest, self.free_id(f"{entry_id}/contest"), follows=entry_id)
        return campaign[entry.position]

    def announce(self, word: Callable[[], Sequence[Notice]]) -> None:
        """Adds notices of the entries so far, which other clients hear too, each in its own language."""
        assert self.change
        self.notices += word_notices(self.campaign, self.change, word)

    def roll_back(self) -> None:
        """Takes back every entry that this unit appended."""
        self.draft.back_to(self._start)
        self.change = None

    def free_id(self, stem: str) -> str:
        """The stem, or the first of `stem/2`, `stem/3` that no entry has."""
        entry_id, count = stem, 1
        while self.campaign.log.position_of(entry_id):
            count += 1
            entry_id = f"{stem}/{count}"
        return entry_id
