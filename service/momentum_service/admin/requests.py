"""The requests that the dashboard's Set-up page sends, with the owner's token and no campaign."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from momentum_service.admin.launchers import Shortcut
from momentum_service.admin.shims import Shim
from momentum_service.admin.uploads import MAX_FILES
from momentum_service.protocol.limits import Id, Text
from momentum_service.protocol.reading import quoted, read
from momentum_service.protocol.replies import Refusal
from momentum_service.store.registry import State


class Request(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, tag_field="type"):
    id: Id


class GetState(Request, frozen=True, kw_only=True, tag="get_state"):
    pass


class MakeCampaign(Request, frozen=True, kw_only=True, tag="make_campaign"):
    name: Text
    rules: dict[str, Any]
    keep_rolls: bool = False  # those of the dropped chat
    clear_exhaustion: bool = False


class RenameCampaign(Request, frozen=True, kw_only=True, tag="rename_campaign"):
    campaign: Text
    to: Text


class SetCampaignState(Request, frozen=True, kw_only=True, tag="set_campaign_state"):
    campaign: Text
    state: State


class EraseCampaign(Request, frozen=True, kw_only=True, tag="erase_campaign"):
    campaign: Text


class SaveBackup(Request, frozen=True, kw_only=True, tag="save_backup"):
    pass


class DownloadBackup(Request, frozen=True, kw_only=True, tag="download_backup"):
    backup: Text
    offset: Annotated[int, Meta(ge=0, le=2**50)]


class AboutFile(Request, frozen=True, kw_only=True):
    """`file` names a kept backup, or if `dropped`, a backup or an export that was uploaded."""

    file: Text
    dropped: bool = False


class CompareBackup(AboutFile, frozen=True, kw_only=True, tag="compare_backup"):
    pass


class GoBack(AboutFile, frozen=True, kw_only=True, tag="go_back"):
    campaign: Text | None = None  # only this one


class BringIn(AboutFile, frozen=True, kw_only=True, tag="bring_in"):
    name: Text
    campaign: Text | None = None  # which of a backup's


class MakeToken(Request, frozen=True, kw_only=True, tag="make_token"):
    campaign: Text
    role: Literal["gm", "viewer"]


class RevokeToken(Request, frozen=True, kw_only=True, tag="revoke_token"):
    token: Text


class InstallShim(Request, frozen=True, kw_only=True, tag="install_shim"):
    shim: Shim
    folder: Text | None = None  # Foundry's data folder, where it is not the usual one


class DownloadShim(Request, frozen=True, kw_only=True, tag="download_shim"):
    shim: Shim


class SetShortcut(Request, frozen=True, kw_only=True, tag="set_shortcut"):
    shortcut: Shortcut
    on: bool


class SetPhones(Request, frozen=True, kw_only=True, tag="set_phones"):
    on: bool


class StartDrop(Request, frozen=True, kw_only=True, tag="start_drop"):
    pass


class DropPiece(Request, frozen=True, kw_only=True, tag="drop_piece"):
    file: Text
    offset: Annotated[int, Meta(ge=0)]
    data: bytes  # in base64


class ReadDrop(Request, frozen=True, kw_only=True, tag="read_drop"):
    chat: (
        Text | Annotated[tuple[Text, ...], Meta(min_length=1, max_length=MAX_FILES)]
    )  # several are read as one
    actors: Text | None = None


class PreviewImport(Request, frozen=True, kw_only=True, tag="preview_import"):
    campaign: Text | None = None  # by default a new one
    set: dict[str, Any] = {}


class ImportDrop(Request, frozen=True, kw_only=True, tag="import_drop"):
    campaign: Text
    set: dict[str, Any] = {}
    clear_exhaustion: bool = False


class TryRules(Request, frozen=True, kw_only=True, tag="try_rules"):
    set: dict[str, Any]


class Quit(Request, frozen=True, kw_only=True, tag="quit"):
    pass


_SHAPES = {*Request.__subclasses__(), *AboutFile.__subclasses__()} - {AboutFile}
_BY_TYPE = {str(shape.__struct_config__.tag): shape for shape in _SHAPES}


def read_request(text: bytes, kind: object) -> Request:
    """Decodes a frame whose `type` is `kind`. Refuses an unknown type or a bad field."""
    if str(kind) not in _BY_TYPE:
        raise Refusal("invalid", f"Without a 'campaign', there is no 'type' {quoted(str(kind))}.")
    return read(text, _BY_TYPE[str(kind)])
