"""The owner's connection, which belongs to no one campaign. Each request is one call into `admin`."""

from asyncio import to_thread
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping
from inspect import signature
from pathlib import Path
from typing import Annotated, Any, Literal, TypeAlias, TypeVar

from msgspec import NODEFAULT, Meta, defstruct
from msgspec.structs import asdict

from momentum_service.admin import backups, campaigns, launchers, lifecycle, restore, shims, tokens
from momentum_service.admin.import_preview import ChatSummary, ImportPreview
from momentum_service.admin.uploads import MAX_FILES, Upload
from momentum_service.app.errors import as_final_refusal
from momentum_service.app.frames import Head, read_head
from momentum_service.app.imports.party import PartyChoices
from momentum_service.app.imports.report import Report
from momentum_service.exports import lossless
from momentum_service.protocol.limits import Id, Text
from momentum_service.protocol.reading import quoted, read
from momentum_service.protocol.replies import Answer, Noted, Refusal, Reply
from momentum_service.server import phones
from momentum_service.server.client import Client
from momentum_service.server.service import Service
from momentum_service.server.set_up_replies import (
    BackupComparison,
    ImportForm,
    InstalledShim,
    KeptBackups,
    Listing,
    NewToken,
    OwnerWelcome,
    Phones,
    SetUpState,
    ShortcutState,
    Token,
    ZippedShim,
)
from momentum_service.server.web_site import Site
from momentum_service.store.disk.backups import failure
from momentum_service.store.registry import State
from momentum_service.store.store import Store
from momentum_service.views.corrections.forms import first_run
from momentum_service.views.review.whatif import WhatIf

T = TypeVar("T")
Handler = TypeVar("Handler", bound=Callable[..., Awaitable[object]])
Files = Annotated[tuple[Text, ...], Meta(min_length=1, max_length=MAX_FILES)]
Offset = Annotated[int, Meta(ge=0, le=2**50)]
Shim: TypeAlias = Literal[*shims.BUILDS]  # type: ignore[valid-type]

OPERATIONS: dict[str, tuple[type[Any], Callable[..., Awaitable[object]]]] = {}  # a struct and its handler


def operation(handler: Handler) -> Handler:
    """Lists a method in `OPERATIONS`. Its name is its frame's `type`, and its parameters are the fields."""
    _self, *parameters = signature(handler).parameters.values()
    fields = [(p.name, p.annotation, NODEFAULT if p.default is p.empty else p.default) for p in parameters]
    name = handler.__name__
    shape = defstruct(name, [("id", Id), *fields], tag=name, forbid_unknown_fields=True)
    OPERATIONS[name] = shape, handler
    return handler


async def serve_owner(service: Service, site: Site, client: Client) -> None:
    """Welcomes the owner, and answers their frames one at a time until the connection closes."""
    set_up = SetUp(service, site, tokens.token_id(client.token_hash))
    client.reply(OwnerWelcome("owner", first_run(), set_up.state()))
    try:
        while True:
            client.reply(await set_up.answer(await client.socket.recv(decode=False)))
            await client.throttle()
    finally:
        set_up.upload.close()


class SetUp:
    """One owner's connection, with the files that it has uploaded."""

    def __init__(self, service: Service, site: Site, token_id: str) -> None:
        self.service, self.store, self.site, self.token_id = service, service.store, site, token_id
        self.upload, self.preview = Upload(), ImportPreview()

    async def answer(self, text: bytes) -> Reply:
        """The reply to one frame. Every failure becomes a `refused`."""
        head = Head()
        try:
            head = read_head(text)
            if head.type == "ping":
                return Noted(id=head.reply_id)
            if (kind := str(head.type)) not in OPERATIONS:
                raise Refusal("invalid", f"Without a 'campaign', there is no 'type' {quoted(kind)}.")
            shape, handler = OPERATIONS[kind]
            fields = asdict(read(text, shape))
            return Answer(id=fields.pop("id"), result=await handler(self, **fields))
        except Exception as error:
            return as_final_refusal(error).on_screen().reply(head.reply_id)

    @operation
    async def get_state(self) -> SetUpState:
        return self.state()

    @operation
    async def make_campaign(
        self,
        name: Text,
        rules: dict[str, Any],
        keep_rolls: bool = False,
        keep_exhaustion: bool = False,
        party: PartyChoices | None = None,
    ) -> SetUpState:
        """With `keep_rolls`, it starts with those of the dropped chat."""
        job = self.preview.job({}, keep_exhaustion, party) if keep_rolls else None
        await self._on_thread(campaigns.make, name, rules, job)
        return self.state()

    @operation
    async def rename_campaign(self, campaign: Text, to: Text) -> SetUpState:
        lifecycle.rename(self.store, campaign, to)
        return self.state()

    @operation
    async def set_campaign_state(self, campaign: Text, state: State) -> SetUpState:
        lifecycle.set_state(self.store, campaign, state)
        return self.state()

    @operation
    async def erase_campaign(self, campaign: Text) -> SetUpState:
        await self._on_thread(lifecycle.erase, campaign)
        return self.state()

    @operation
    async def save_backup(self) -> SetUpState:
        await self._on_thread(backups.save, "saved")
        return self.state()

    @operation
    async def get_backup_failure(self) -> str | None:
        return failure(self.site.db)

    @operation
    async def download_backup(self, backup: Text, offset: Offset) -> backups.Piece:
        return await to_thread(backups.read_piece, self.site.db, backup, offset)

    @operation
    async def compare_backup(self, file: Text, dropped: bool = False) -> BackupComparison:
        """An export has no `campaigns` to compare."""
        if not await to_thread(restore.is_database, path := self._path(file, dropped)):
            return BackupComparison(None)
        backup = await to_thread(restore.read_backup, path)
        return BackupComparison(await self._on_thread(restore.compare, backup))

    @operation
    async def go_back(
        self, file: Text, dropped: bool = False, campaign: Text | None = None
    ) -> restore.WentBack:
        backup = await to_thread(restore.read_backup, self._path(file, dropped))
        return await self._on_thread(restore.go_back, backup, campaign)

    @operation
    async def bring_in(
        self, file: Text, name: Text, dropped: bool = False, campaign: Text | None = None
    ) -> SetUpState:
        """Copies an export, or a backup's `campaign`, into a new campaign `name`."""
        self.store.registry().refuse_taken_name(name)
        export = await to_thread(restore.read_campaign, self._path(file, dropped), name, campaign)
        await self._on_thread(lossless.restore, name, export)
        return self.state()

    @operation
    async def make_token(
        self, campaign: Text, role: Literal["gm", "viewer"], overlay: bool = False
    ) -> NewToken:
        """A pairing string; or for a viewer a link for each address, a QR code and an overlay's link."""
        site, token = self.site, tokens.issue(self.store, campaign, role, overlay)
        if role == "gm":
            return NewToken(pairing=site.pairing(token))
        import segno  # only here, for a quicker start

        links = [f"{url}#view={token}" for url in phones.urls(site) or [site.url]]
        code = segno.make_qr(links[0]).svg_data_uri(light="#fff")
        return NewToken(links=tuple(links), code=code, overlay=site.overlay(token))

    @operation
    async def revoke_token(self, token: Text) -> SetUpState:
        tokens.revoke(self.store, token)
        return self.state()

    @operation
    async def install_shim(self, shim: Shim, folder: Text | None = None) -> InstalledShim:
        return InstalledShim(str(shims.install_for_host(shim, folder)))

    @operation
    async def download_shim(self, shim: Shim) -> ZippedShim:
        return ZippedShim(shims.zip_name(shim), shims.zipped(shim))

    @operation
    async def set_shortcut(self, shortcut: launchers.Shortcut, on: bool) -> SetUpState:
        if self.site.demo:
            raise Refusal("forbidden", "The demo is thrown away when it stops, so it has no launcher.")
        if on:
            launchers.write(shortcut, self.site)
        else:
            launchers.remove(shortcut)
        return self.state()

    @operation
    async def set_phones(self, on: bool) -> SetUpState:
        await phones.switch(self.site, on)
        return self.state()

    @operation
    async def start_drop(self) -> None:
        self.upload.close()
        self.upload = Upload()

    @operation
    async def drop_piece(self, file: Text, offset: Offset, data: bytes) -> None:
        await to_thread(self.upload.append, file, offset, data)

    @operation
    async def read_drop(self, chat: Text | Files, actors: Text | None = None) -> ChatSummary:
        names = [chat] if isinstance(chat, str) else chat
        return await to_thread(self.preview.read, self.upload, names, actors)

    @operation
    async def import_form(self, campaign: Text) -> ImportForm:
        return ImportForm(await self._on_thread(self.preview.form, campaign))

    @operation
    async def preview_import(
        self,
        campaign: Text | None = None,
        set: Mapping[str, Any] = {},
        keep_exhaustion: bool = False,
        party: PartyChoices | None = None,
    ) -> Report:
        job = self.preview.job(dict(set), keep_exhaustion, party)
        return await self._on_thread(self.preview.report, campaign, job)

    @operation
    async def import_drop(
        self,
        campaign: Text,
        set: Mapping[str, Any] = {},
        keep_exhaustion: bool = False,
        party: PartyChoices | None = None,
    ) -> Report:
        job = self.preview.job(dict(set), keep_exhaustion, party)
        return await self._on_thread(campaigns.import_chat, campaign, job)

    @operation
    async def try_rules(self, set: dict[str, Any]) -> WhatIf:
        return await to_thread(self.preview.compare, set)

    @operation
    async def quit(self) -> SetUpState:
        self.site.stopped.set()
        return self.state()

    async def _on_thread(self, work: Callable[..., T], *arguments: object) -> T:
        """Calls `work` with a store of its own, as another process would, so that no table waits for it."""

        def with_own_store() -> T:
            with Store.open(self.site.db, access="write") as store:
                return work(store, *arguments)

        return await to_thread(with_own_store)

    def _path(self, file: str, dropped: bool) -> Path:
        """Of a kept backup or, if `dropped`, of a backup or an export that was uploaded."""
        if not dropped:
            return backups.path_of(self.site.db, file)
        if not (path := self.upload.path(file)).is_file():
            raise Refusal("invalid", "The service no longer has that file; open it again.")
        return path

    def state(self) -> SetUpState:
        connected = Counter(tokens.token_id(client.token_hash) for client in self.service.clients)
        paths = {name: launchers.path_of(name) for name in launchers.SHORTCUTS}
        registry, kept = self.store.registry(), self.store.backups
        return SetUpState(
            campaigns=list(registry.campaigns),
            listings=[
                Listing(each.name, each.state, list(each.former_names)) for each in registry.listings.values()
            ],
            backups=KeptBackups(str(kept.folder), kept.automatic, backups.kept(self.site.db)),
            tokens=[
                Token(**asdict(token), connected=connected[token.id], mine=token.id == self.token_id)
                for token in tokens.in_force(self.store)
            ],
            shortcuts={name: ShortcutState(path.exists(), str(path)) for name, path in paths.items()},
            phones=Phones(phones.can_switch(self.site), phones.urls(self.site)),
            demo=self.site.demo,
        )
