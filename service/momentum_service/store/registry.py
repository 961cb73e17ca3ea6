"""Which campaigns exist and which tokens open them. One more stream of events, beside the campaigns'."""

import re
import secrets
from collections.abc import Iterable
from hashlib import sha256
from typing import Any, Literal

from msgspec import UNSET, Struct, UnsetType

from momentum_service.protocol.events import FORMAT
from momentum_service.protocol.reading import quoted
from momentum_service.store.errors import StoreError

STREAM = "~registry"  # no campaign's name can start like this
Role = Literal["gm", "viewer", "owner"]  # an owner's token opens every campaign, and names none


class Record(Struct, frozen=True, kw_only=True, tag=True):
    format: int = FORMAT
    at: int


class CampaignCreated(Record, frozen=True, kw_only=True, tag="CampaignCreated"):
    campaign: str
    id: str | UnsetType = UNSET  # format 1 has none

    @property
    def identity(self) -> str:
        """What shims know the campaign by: the same in every backup, and never another campaign's."""
        return self.id or sha256(f"{self.at} {self.campaign}".encode()).hexdigest()[:24]


class TokenIssued(Record, frozen=True, kw_only=True, tag="TokenIssued"):
    campaign: str
    role: Role
    hash: str


class TokenRevoked(Record, frozen=True, kw_only=True, tag="TokenRevoked"):
    hash: str


RECORDS = (CampaignCreated, TokenIssued, TokenRevoked)


class Registry:
    def __init__(self) -> None:
        self.version = 0
        self.campaigns: dict[str, CampaignCreated] = {}
        self.tokens: dict[str, TokenIssued] = {}  # by hash; not the revoked ones

    def namesake(self, name: str) -> str | None:
        """A campaign with this name in any letter case."""
        return next((other for other in self.campaigns if other.casefold() == name.casefold()), None)


def project_registry(registry: Registry | None, records: Iterable[Any]) -> Registry:
    registry = registry or Registry()
    for placed in records:
        match record := placed.item:
            case CampaignCreated():
                registry.campaigns[record.campaign] = record
            case TokenIssued():
                registry.tokens[record.hash] = record
            case TokenRevoked():
                registry.tokens.pop(record.hash, None)
        registry.version = placed.originator_version
    return registry


def new_identity() -> str:
    return secrets.token_hex(12)


def new_token() -> str:
    # Hex, so that a double click selects all of it and it never looks like a flag.
    return secrets.token_hex(24)


def token_hash(token: str) -> str:
    # A token is 192 random bits, so a slow or salted hash would add nothing.
    return sha256(token.encode()).hexdigest()


def check_name(name: str) -> None:
    if not re.fullmatch(r"\w(?:[\w .,'’&()-]{0,78}[\w.)])?", name):
        raise StoreError(
            f"{quoted(name)} cannot name a campaign: use up to 80 letters, digits, spaces and dashes."
        )
