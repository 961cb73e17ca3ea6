"""The `eventsourcing` application: load, decide, append, and decide again if someone else got there first."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from functools import partial
from typing import Any, TypeVar, cast

from eventsourcing.application import Application
from eventsourcing.persistence import EventStore, IntegrityError, Mapper, PersistenceError, StoredEvent
from eventsourcing.utils import Environment, EnvType

from momentum_service.ledger.campaign import Campaign
from momentum_service.protocol.events import Entry
from momentum_service.protocol.reading import quoted
from momentum_service.protocol.replies import Refusal
from momentum_service.store.databases import address
from momentum_service.store.databases.recorders import Access, Recorder, open_recorder
from momentum_service.store.disk.backups import Backups
from momentum_service.store.draft import Draft
from momentum_service.store.errors import LogReplaced, StoreError
from momentum_service.store.registry import (
    STREAM,
    CampaignLogMoved,
    LogClosed,
    Record,
    Registry,
    Role,
    TokenIssued,
    TokenRevoked,
    check_name,
    new_identity,
    new_token,
    project_registry,
    token_hash,
)
from momentum_service.store.rows.mapper import Placed, StructMapper
from momentum_service.store.rows.pages import PagedEventStore, notifications, rows

T = TypeVar("T")


def now() -> int:
    """Milliseconds since 1970."""
    return time.time_ns() // 1_000_000


def _consecutive(stream: str, placed: Iterable[Placed], after: int) -> Iterator[Entry]:
    """The entries, which must follow position `after` one by one. Raises `StoreError` at a gap.

    Raises `LogReplaced` at the end of a stream that no longer holds its campaign's log.
    """
    for position, each in enumerate(placed, start=after + 1):
        if type(each.item) is LogClosed:
            raise LogReplaced
        if each.item.position != position:
            raise StoreError(f"Entry {position} of {quoted(stream)} is missing or moved; restore a backup.")
        yield each.item


def _until_stored(attempt: Callable[[bool], T]) -> T:
    """The one retry loop: `attempt(again)` runs anew whenever another process took its position first."""
    again = False
    while True:
        try:
            return attempt(again)
        except IntegrityError:
            again = True


class Store(Application[str]):
    """The campaigns in one database, and their registry.

    A storage failure raises a `PersistenceError`, after which memory holds nothing that the disk does not.
    A method takes either a campaign's `name` or the `stream` that holds its log. A name can change, and
    going back to a backup gives it another stream, but a stream only ever grows.
    """

    name = "momentum"

    def __init__(self, db: str, recorder: Recorder) -> None:
        self.recorder: Recorder = recorder
        self.backups = Backups(db, recorder)
        super().__init__()

    @classmethod
    def open(cls, db: str, *, access: Access = "create") -> "Store":
        """Opens a SQLite file or a PostgreSQL URL. Raises `StoreError`, and then has changed nothing."""
        try:
            return cls(db, open_recorder(db, access))
        except (PersistenceError, OSError) as error:
            raise StoreError(f"The database {address.shown(db)} cannot be opened: {error}.") from None

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        # The process's own variables, such as PERSISTENCE_MODULE, must not redirect a GM's log.
        ours = {
            "ORIGINATOR_ID_TYPE": "text",
            "AGGREGATE_CACHE_MAXSIZE": "0",
            "DEEPCOPY_FROM_AGGREGATE_CACHE": "n",
        }
        return Environment(name, {**ours, **(env or {})})

    def construct_recorder(self) -> Recorder:
        return self.recorder

    def close(self) -> None:
        self.recorder.datastore.close()
        super().close()

    def construct_mapper(self) -> Mapper[str]:
        return StructMapper(self.construct_transcoder())

    def construct_event_store(self) -> EventStore[str]:
        return PagedEventStore(self.mapper, self.recorder)

    def stream(self, name: str) -> str:
        """Where a campaign's log is kept, or would be. Refuses a renamed or deleted campaign's old name."""
        registry = self.registry()
        return registry.find(name).stream if registry.holder(name) else name

    def campaign(self, name: str) -> Campaign:
        """The campaign with every committed entry."""
        return self.load(self.stream(name))

    def load(self, stream: str) -> Campaign:
        """The campaign that this stream holds, with every committed entry."""

        def project(campaign: Campaign | None, placed: Iterable[Placed]) -> Campaign:
            if campaign is None:
                return Campaign(_consecutive(stream, placed, 0))
            campaign.extend(list(_consecutive(stream, placed, campaign.version)))
            return campaign

        return cast(Campaign, self.repository.get(stream, projector_func=cast(Any, project)))

    def loaded(self, stream: str) -> Campaign | None:
        """The campaign as this process last saw it, without asking the disk."""
        assert self.repository.cache is not None
        try:
            return cast(Campaign, self.repository.cache.get(stream))
        except KeyError:
            return None

    def forget(self, stream: str) -> None:
        """Drops a campaign from memory, so that its next use reads the disk."""
        assert self.repository.cache is not None
        with suppress(KeyError):
            self.repository.cache.get(stream, evict=True)

    def newer(self, stream: str, campaign: Campaign, limit: int | None) -> list[Entry]:
        """The next entries that other processes have committed."""
        placed = self.events.get(stream, gt=campaign.version, limit=limit)
        return list(_consecutive(stream, cast(Any, placed), campaign.version))

    def write(self, name: str, work: Callable[[Draft], T]) -> T:
        """Commits what `work` drafts, all or nothing. It may be run again, so it must do nothing else."""
        stream = self.stream(name)
        return self.write_to(stream, work, partial(self.load, stream))

    def writer(self, name: str) -> Callable[[Callable[[Draft], Any]], Any]:
        """`write`, for a job of several commits. It refuses once the campaign has gone back to a backup."""
        stream = self.stream(name)

        def write(work: Callable[[Draft], T]) -> T:
            try:
                return self.write_to(stream, work, partial(self.load, stream))
            except LogReplaced:
                raise Refusal(
                    "invalid", "The campaign went back to a backup meanwhile, so this has stopped."
                ) from None

        return write

    def write_to(self, stream: str, work: Callable[[Draft], T], catch_up: Callable[[], Campaign]) -> T:
        """As `write`. `catch_up` gives the campaign with every committed entry, when it is needed."""

        def attempt(again: bool) -> T:
            draft = Draft((None if again else self.loaded(stream)) or catch_up(), now())
            try:
                result = work(draft)
            except BaseException:
                self.forget(stream)  # it may have been stopped halfway through a fold
                raise
            self.commit(stream, draft)
            return result

        return _until_stored(attempt)

    def commit(self, stream: str, draft: Draft) -> None:
        """Stores a draft, or takes it back. Raises `IntegrityError` if its campaign was not up to date."""
        try:
            # An insert fails by itself if the campaign was out of date. An empty draft has to check.
            if draft.entries:
                self.events.put([cast(Any, Placed(stream, entry.position, entry)) for entry in draft.entries])
            elif self.recorder.select_events(stream, gt=draft.stored, limit=1):
                raise IntegrityError
        except BaseException:
            draft.back_to(draft.stored)
            raise

    def stored(self, name: str) -> Iterator[StoredEvent]:
        """A campaign's rows exactly as they are on disk."""
        return rows(self.recorder, self.stream(name))

    def last_write(self) -> int:
        """The number of the newest row in any stream, or 0. It is what `written_since` takes."""
        return self.recorder.max_notification_id() or 0

    def written_since(self, write: int) -> tuple[int, dict[str, int]]:
        """The newest row's number, and the version of each stream that has grown since row `write`."""
        versions = {}
        for page in notifications(self.recorder, write):
            versions.update({str(row.originator_id): row.originator_version for row in page})
            write = page[-1].id
        return write, versions

    def registry(self) -> Registry:
        """The campaigns and tokens, with every committed record."""
        found = self.repository.get(STREAM, projector_func=cast(Any, project_registry))
        return cast(Registry, found)

    def register(
        self,
        decide: Callable[[Registry], Sequence[Record]],
        copied: Sequence[StoredEvent] = (),
        before_commit: Callable[[], object] | None = None,
    ) -> None:
        """Stores the records that `decide` returns, and with them `copied` rows of new streams, all or none.

        `decide` is asked again if another process wrote to the registry first. `before_commit` runs while
        nobody else can write, and reads the database as it was. If it raises, nothing is stored.
        """

        def attempt(_: bool) -> None:
            if records := decide(registry := self.registry()):
                numbered = enumerate(records, start=registry.version + 1)
                placed: list[Any] = [Placed(STREAM, version, record) for version, record in numbered]
                closing = list(self._closing_rows(registry, records))
                stored = [*closing, *copied, *map(self.mapper.to_stored_event, placed)]
                self.recorder.insert_events(stored, before_commit=before_commit)

        _until_stored(attempt)

    def _closing_rows(self, registry: Registry, records: Sequence[Record]) -> Iterator[StoredEvent]:
        """A `LogClosed` at the next position of each stream that these records leave behind."""
        if not any(isinstance(record, CampaignLogMoved) for record in records):
            return
        after = deepcopy(registry)
        for record in records:
            after.apply(record)
        in_use = {each.stream for each in after.listings.values()}
        for stream in [each.stream for each in registry.listings.values() if each.stream not in in_use]:
            last = self.recorder.select_events(stream, desc=True, limit=1)
            position = last[0].originator_version + 1 if last else 1
            yield self.mapper.to_stored_event(cast(Any, Placed(stream, position, LogClosed(at=now()))))

    def create(self, name: str, identity: str | None = None) -> None:
        """Makes a campaign, unless it exists. Give `identity` for one that is brought from elsewhere.

        Refuses a bad name, and the old name of a renamed or deleted campaign.
        """
        check_name(name)

        def decide(registry: Registry) -> list[Record]:
            registry.refuse_old_name(name)
            exists = name in registry.listings
            return [] if exists else registry.creation(name, identity or new_identity(), now())

        self.register(decide)

    def identity(self, name: str) -> str:
        return self.registry().find(name).identity

    def issue_token(self, name: str, role: Role, overlay: bool = False) -> str:
        """A new token, for a campaign that is made if it is new. An owner's has an empty `name`."""
        token = new_token()

        def decide(registry: Registry) -> list[Record]:
            campaign = "" if role == "owner" else registry.find(name).name
            return [
                TokenIssued(at=now(), campaign=campaign, role=role, hash=token_hash(token), overlay=overlay)
            ]

        if role != "owner":
            self.create(name)
        self.register(decide)
        return token

    def revoke_token(self, hashed: str) -> None:
        """Does nothing for a hash that is unknown or already revoked."""
        self.register(lambda r: [TokenRevoked(at=now(), hash=hashed)] if hashed in r.tokens else [])

    def token(self, token: str) -> TokenIssued | None:
        """The record of a token that is in force."""
        return self.registry().tokens.get(token_hash(token))

    def existing(self, name: str) -> Campaign:
        """As `campaign`, but refuses a name that is no campaign's."""
        return self.load(self.registry().find(name).stream)
