"""Which campaigns exist, where each one's log is kept, and which tokens open them.

The registry is one more stream of events, beside the campaigns'. A record names a campaign by the name that
it had when the record was written. No record changes a log, so a campaign keeps its hashes through them all.
"""

import re
import secrets
import unicodedata
from collections.abc import Iterable
from hashlib import sha256
from typing import Any, Literal

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from momentum_service.protocol.events import FORMAT
from momentum_service.protocol.reading import nearest, quoted
from momentum_service.protocol.replies import Refusal

STREAM = "~registry"  # no campaign's name can start like this
MAX_NAME = 80
Role = Literal["gm", "viewer", "owner"]  # an owner's token opens every campaign, and names none
State = Literal["active", "archived", "deleted"]


class Record(Struct, frozen=True, kw_only=True, tag=True):
    format: int = FORMAT
    at: int


class CampaignCreated(Record, frozen=True, kw_only=True, tag="CampaignCreated"):
    """A new campaign. Its log is the stream of the same name, until a `CampaignLogMoved`."""

    campaign: str
    id: str | UnsetType = UNSET  # format 1 has none


class CampaignRenamed(Record, frozen=True, kw_only=True, tag="CampaignRenamed"):
    campaign: str
    to: str


class CampaignStateChanged(Record, frozen=True, kw_only=True, tag="CampaignStateChanged"):
    campaign: str
    state: State


class CampaignLogMoved(Record, frozen=True, kw_only=True, tag="CampaignLogMoved"):
    """From here on, a campaign's log is another stream, such as a copy from a backup."""

    campaign: str
    stream: str


class LogClosed(Record, frozen=True, kw_only=True, tag="LogClosed"):
    """Ends the stream that a `CampaignLogMoved` leaves behind, and so stops whoever still writes there."""


class CampaignErased(Record, frozen=True, kw_only=True, tag="CampaignErased"):
    """A campaign is gone for good. Its names are free again, and its tokens are revoked."""

    campaign: str


class TokenIssued(Record, frozen=True, kw_only=True, tag="TokenIssued"):
    campaign: str
    role: Role
    hash: str
    overlay: bool = False  # a viewer's that was made for a stream


class TokenRevoked(Record, frozen=True, kw_only=True, tag="TokenRevoked"):
    hash: str


class MessagesUnread(Record, frozen=True, kw_only=True, tag="MessagesUnread"):
    """Messages with a d20 that could not be read. It replaces an earlier record with the same key."""

    stream: str
    key: str  # a live message's entry id, or a name for an imported chat
    counts: dict[str, int]  # by system, sheet or module


RECORDS = tuple(Record.__subclasses__())


class Listing(Struct, frozen=True):
    """What the registry knows of one campaign."""

    name: str
    identity: str  # what shims know it by: the same in every backup, and never another campaign's
    stream: str  # where its log is kept
    state: State = "active"
    former_names: tuple[str, ...] = ()
    former_streams: tuple[str, ...] = ()

    @property
    def streams(self) -> tuple[str, ...]:
        return (*self.former_streams, self.stream)


class Registry:
    """The fold of the registry's records."""

    def __init__(self) -> None:
        self.version = 0
        self.listings: dict[str, Listing] = {}  # by name, oldest first, the deleted ones too
        self.tokens: dict[str, TokenIssued] = {}  # by hash, each with its campaign's present name
        self.revoked: set[str] = set()  # hashes
        self.erased: list[Listing] = []
        self.unread: dict[str, dict[str, dict[str, int]]] = {}  # counts, by stream and then by key

    @property
    def campaigns(self) -> dict[str, Listing]:
        """Those that are not deleted, by name, with the archived ones last."""
        listings = sorted(self.listings.values(), key=lambda each: each.state == "archived")
        return {each.name: each for each in listings if each.state != "deleted"}

    def find(self, name: str, deleted_too: bool = False) -> Listing:
        """The campaign of this name. Refuses any other name, and says why."""
        listing = self.listings.get(name)
        if listing and (deleted_too or listing.state != "deleted"):
            return listing
        self.refuse_old_name(name)
        names = self.listings if deleted_too else self.campaigns
        hint = nearest(name, names) if self.listings else ", nor any other in this database; check --db."
        raise Refusal("invalid", f"There is no campaign {quoted(name)}{hint}")

    def refuse_old_name(self, name: str) -> None:
        """Refuses the name of a deleted campaign, or one that a campaign had before it was renamed."""
        holder = self.holder(name)
        if holder and holder.name != name:
            deleted = ", and then deleted" if holder.state == "deleted" else ""
            raise Refusal("invalid", f"The campaign {name!r} was renamed to {holder.name!r}{deleted}.")
        if holder and holder.state == "deleted":
            how = "the GM can bring it back under Set-up, or with `momentum undelete`"
            raise Refusal("forbidden", f"The campaign {name!r} was deleted; {how}.")

    def holder(self, name: str) -> Listing | None:
        """The campaign that has or once had exactly this name."""
        others = (each for each in list(self.listings.values()) if name in each.former_names)
        return self.listings.get(name) or next(others, None)

    def namesake(self, name: str) -> str | None:
        """The name of the campaign, not deleted, that has this name in any letter case."""
        return next((other for other in self.campaigns if other.casefold() == name.casefold()), None)

    def rival(self, name: str, own: Listing | None = None) -> Listing | None:
        """A campaign other than `own` that has this name in any letter case, or once had exactly it."""
        others = [each for each in list(self.listings.values()) if each != own]
        return next(
            (c for c in others if c.name.casefold() == name.casefold() or name in c.former_names), None
        )

    def refuse_taken_name(self, name: str, own: Listing | None = None) -> None:
        """Refuses a name that has a `rival`, and says why."""
        if rival := self.rival(name, own):
            self.refuse_old_name(name if name in rival.former_names else rival.name)
            raise Refusal("invalid", f"There is already a campaign {rival.name!r}; choose another name.")

    def creation(self, name: str, identity: str, at: int) -> list[Record]:
        """The records that make a campaign under a name that nobody holds."""
        created = CampaignCreated(at=at, campaign=name, id=identity)
        if not any(name in each.streams for each in self.erased):
            return [created]
        # A new stream, since another process may still have the erased campaign's cached under this name.
        return [created, CampaignLogMoved(at=at, campaign=name, stream=new_stream(name))]

    def apply(self, record: Record) -> None:
        match record:
            case CampaignCreated(campaign=name):
                identity = record.id or sha256(f"{record.at} {name}".encode()).hexdigest()[:24]
                self.listings[name] = Listing(name, identity, stream=name)
            case CampaignRenamed(campaign=old, to=new):
                former = (*(name for name in self.listings[old].former_names if name != new), old)
                renamed = replace(self.listings[old], name=new, former_names=former)
                in_order = (renamed if each.name == old else each for each in self.listings.values())
                self.listings = {each.name: each for each in in_order}
                self.tokens.update(
                    {token.hash: replace(token, campaign=new) for token in self.tokens_of(old)}
                )
            case CampaignStateChanged(campaign=name):
                self.listings[name] = replace(self.listings[name], state=record.state)
            case CampaignLogMoved(campaign=name):
                was = self.listings[name]
                self.listings[name] = replace(was, stream=record.stream, former_streams=was.streams)
            case CampaignErased(campaign=name):
                self.erased.append(self.listings.pop(name))
                for token in self.tokens_of(name):
                    self.apply(TokenRevoked(at=record.at, hash=token.hash))
            case MessagesUnread():
                self.unread.setdefault(record.stream, {})[record.key] = record.counts
            case TokenIssued():
                self.tokens[record.hash] = record
            case TokenRevoked():
                self.tokens.pop(record.hash, None)
                self.revoked.add(record.hash)

    def tokens_of(self, name: str) -> list[TokenIssued]:
        return [token for token in list(self.tokens.values()) if token.campaign == name]


def project_registry(registry: Registry | None, records: Iterable[Any]) -> Registry:
    registry = registry or Registry()
    for placed in records:
        registry.apply(placed.item)
        registry.version = placed.originator_version
    return registry


def new_identity() -> str:
    return secrets.token_hex(12)


def new_stream(name: str) -> str:
    """A stream that has never been used, and is no campaign's name."""
    return f"{name}~{secrets.token_hex(6)}"


def new_token() -> str:
    # Hex, so that a double click selects all of it and it never looks like a flag.
    return secrets.token_hex(24)


def token_hash(token: str) -> str:
    # A token is 192 random bits, so a slow or salted hash would add nothing.
    return sha256(token.encode()).hexdigest()


def check_name(name: str) -> None:
    """Refuses what cannot name a campaign. A title's usual punctuation may stand inside a name."""
    # Hindi and Thai write vowels as marks, and macOS may write accents so. To `\w` a mark is no letter.
    bare = name[:1] + "".join(c for c in name[1:MAX_NAME] if not unicodedata.category(c).startswith("M"))
    if len(name) > MAX_NAME or not re.fullmatch(r"\w(?:[\w .,:;!?'’&#+()–—-]*[\w.!?)])?", bare):
        rule = f"use up to {MAX_NAME} letters, digits, spaces and dashes"
        raise Refusal("invalid", f"{quoted(name)} cannot name a campaign: {rule}.")
