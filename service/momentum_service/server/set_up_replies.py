"""What the owner's connection is sent, besides the structs that `admin` returns."""

from typing import Literal

from msgspec import Struct

from momentum_service.admin.backups import BackupInfo
from momentum_service.admin.restore import Comparison
from momentum_service.admin.tokens import TokenInfo
from momentum_service.store.registry import State
from momentum_service.views.corrections.forms import GameChoice
from momentum_service.views.corrections.inputs import Input


class Listing(Struct, frozen=True):
    name: str
    state: State
    former_names: list[str]


class KeptBackups(Struct, frozen=True):
    folder: str
    automatic: bool
    kept: list[BackupInfo]


class Token(TokenInfo, frozen=True):
    connected: int  # clients that use it now
    mine: bool  # this connection does


class ShortcutState(Struct, frozen=True):
    on: bool
    path: str


class Phones(Struct, frozen=True):
    can_switch: bool
    urls: list[str]


class SetUpState(Struct, frozen=True):
    """All that the Set-up page draws."""

    campaigns: list[str]  # those that can be opened, the archived ones last
    listings: list[Listing]  # the deleted ones too
    backups: KeptBackups
    tokens: list[Token]
    shortcuts: dict[str, ShortcutState]
    phones: Phones
    demo: bool


class OwnerWelcome(Struct, frozen=True, tag_field="type", tag="welcome"):
    role: Literal["owner"]
    games: list[GameChoice]
    state: SetUpState


class BackupComparison(Struct, frozen=True):
    campaigns: list[Comparison] | None  # none for an export


class NewToken(Struct, frozen=True, omit_defaults=True):
    """A GM's has only `pairing`, and a viewer's all the rest."""

    pairing: str = ""
    links: tuple[str, ...] = ()  # one for each address
    code: str = ""  # the first as a QR code, in a data URI
    overlay: str = ""


class InstalledShim(Struct, frozen=True):
    folder: str


class ZippedShim(Struct, frozen=True):
    name: str
    data: bytes


class ImportForm(Struct, frozen=True):
    inputs: list[Input]
