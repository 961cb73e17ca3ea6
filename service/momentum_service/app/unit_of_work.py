"""One frame's work on a draft: the entries that it makes and what it has to say."""

from momentum_service.ledger.change import Change
from momentum_service.ledger.decide import as_answer, check_cast, decide
from momentum_service.protocol.cards import Effect, Notice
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


class UnitOfWork:
    def __init__(self, draft: Draft, sent_by: str, importing: bool = False) -> None:
        self.draft = draft
        self.campaign = draft.campaign
        self.sent_by = sent_by
        self.importing = importing
        self.id: str | None = None  # the frame's, once it is known
        self.digest = ""
        self.preview = False
        self.thrown: tuple[int, ...] | None = None  # the faces that the VTT threw for this frame
        self.change: Change | None = None
        self.repeated: list[Entry] = []  # entries that the frame would have made, had they not been there
        self.notices: list[Notice] = []
        self.effects: list[Effect] = []

    def do(self, command: Command, routine: bool = False) -> Entry:
        """Decides a command and logs it. Its own id is not used: the turn gives out the ids."""
        return self.log(decide(self.campaign, command), routine=routine)

    def log(
        self, event: Event, entry_id: str | None = None, origin: Origin | None = None, routine: bool = False
    ) -> Entry:
        """The first entry takes the frame's id; further ones follow it as `id/2`, `id/3`."""
        campaign, follows, digest = self.campaign, None, ""
        if entry_id is None:
            entry_id = self.free_id(self.id or "")
            follows, digest = (None, self.digest) if entry_id == self.id else (self.id, "")
        if campaign.timeline.replays and isinstance(event, Rolled) and not self.importing:
            event = as_answer(campaign, event, self.draft.now)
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
            routine=routine or bool(follows) or (isinstance(event, RollAmended) and event.first_dc),
        )
        change = self.draft.append(entry)
        check_cast(campaign, change)
        if self.change:
            self.change.absorb(change)
        else:
            self.change = change
        return campaign.log.entries[-1]

    def free_id(self, stem: str) -> str:
        entry_id, count = stem, 1
        while entry_id in self.campaign.log.positions:
            count += 1
            entry_id = f"{stem}/{count}"
        return entry_id
