"""The owner's connection, which belongs to no one campaign. Each request is one call into `admin`."""

from asyncio import to_thread
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import segno

from momentum_service.admin import backups, campaigns, launchers, lifecycle, requests, restore, shims, tokens
from momentum_service.admin.import_preview import ImportPreview
from momentum_service.admin.uploads import Upload
from momentum_service.app.errors import as_refusal, as_sentence
from momentum_service.app.frames import Head, read_head
from momentum_service.protocol.replies import Answer, Noted, Refusal, Reply
from momentum_service.server import phones
from momentum_service.server.client import Client
from momentum_service.server.service import Service
from momentum_service.server.web_site import Site
from momentum_service.store.store import Store
from momentum_service.views.forms import first_run

T = TypeVar("T")


async def serve_owner(service: Service, site: Site, client: Client) -> None:
    """Welcomes the owner, and answers their requests one at a time until the connection closes."""
    set_up = SetUp(service, site, tokens.token_id(client.token_hash))
    client.reply({"type": "welcome", "role": "owner", "games": first_run(), "state": set_up.state()})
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
        """The reply to one frame. Every failure becomes a `refused`, and none is `unavailable`.

        A link would send that one again for ever, and hold up every request behind it, Stop among them.
        """
        head = Head()
        try:
            head = read_head(text)
            if head.type == "ping":
                return Noted(id=head.reply_id)
            return Answer(id=head.reply_id, result=await self._handle(requests.read_request(text, head.type)))
        except Exception as error:
            refusal = as_refusal(error)
            if refusal.code == "unavailable":
                refusal = Refusal("invalid", as_sentence(error))
            return refusal.on_screen().reply(head.reply_id)

    async def _handle(self, request: requests.Request) -> object:
        """The request's own result, or else the state that it leaves."""
        store, site = self.store, self.site
        match request:
            case requests.MakeCampaign():
                job = self.preview.job({}) if request.keep_rolls else None
                await self._on_thread(
                    campaigns.make, request.name, request.rules, job, request.clear_exhaustion
                )
            case requests.RenameCampaign():
                lifecycle.rename(store, request.campaign, request.to)
            case requests.SetCampaignState():
                lifecycle.set_state(store, request.campaign, request.state)
            case requests.EraseCampaign():
                await self._on_thread(lifecycle.erase, request.campaign)
            case requests.SaveBackup():
                await self._on_thread(backups.save, "saved")
            case requests.DownloadBackup():
                return await to_thread(backups.read_piece, site.db, request.backup, request.offset)
            case requests.CompareBackup() if not restore.is_backup(self._path(request)):
                return {"campaigns": None}
            case requests.CompareBackup():
                return {"campaigns": await self._on_thread(restore.compare, self._path(request))}
            case requests.GoBack():
                return await self._on_thread(restore.go_back, self._path(request), request.campaign)
            case requests.BringIn():
                store.registry().refuse_taken_name(request.name)
                await self._on_thread(restore.bring_in, request.name, self._path(request), request.campaign)
            case requests.MakeToken(role="gm"):
                return {"pairing": site.pairing(tokens.issue(store, request.campaign, "gm"))}
            case requests.MakeToken():
                return _viewer_links(site, tokens.issue(store, request.campaign, "viewer"))
            case requests.RevokeToken():
                tokens.revoke(store, request.token)
            case requests.InstallShim():
                return {"folder": str(shims.install_for_host(request.shim, request.folder))}
            case requests.DownloadShim():
                return {"name": shims.zip_name(request.shim), "data": shims.zipped(request.shim)}
            case requests.SetShortcut() if site.demo:
                raise Refusal("forbidden", "The demo is thrown away when it stops, so it has no launcher.")
            case requests.SetShortcut(on=True):
                launchers.write(request.shortcut, site)
            case requests.SetShortcut():
                launchers.remove(request.shortcut)
            case requests.SetPhones():
                await phones.switch(site, request.on)
            case requests.StartDrop():
                self.upload.close()
                self.upload = Upload()
                return None
            case requests.DropPiece():
                await to_thread(self.upload.append, request.file, request.offset, request.data)
                return None
            case requests.ReadDrop():
                names = [request.chat] if isinstance(request.chat, str) else request.chat
                return await to_thread(self.preview.read, self.upload, names, request.actors)
            case requests.PreviewImport():
                return await self._on_thread(self.preview.report, request.campaign, request.set)
            case requests.ImportDrop():
                job, clear = self.preview.job(request.set), request.clear_exhaustion
                return await self._on_thread(campaigns.import_chat, request.campaign, job, clear)
            case requests.TryRules():
                return await to_thread(self.preview.compare, request.set)
            case requests.Quit():
                site.stopped.set()
        return self.state()

    async def _on_thread(self, work: Callable[..., T], *arguments: object) -> T:
        """Calls `work` with a store of its own, as another process would, so that no table waits for it."""

        def with_own_store() -> T:
            with Store.open(self.site.db, access="write") as store:
                return work(store, *arguments)

        return await to_thread(with_own_store)

    def _path(self, request: requests.AboutFile) -> Path:
        if not request.dropped:
            return backups.path_of(self.site.db, request.file)
        if not (path := self.upload.path(request.file)).is_file():
            raise Refusal("invalid", "The service no longer has that file; open it again.")
        return path

    def state(self) -> dict[str, Any]:
        """All that the Set-up page draws."""
        connected = Counter(tokens.token_id(client.token_hash) for client in self.service.clients)
        paths = {name: launchers.path_of(name) for name in launchers.SHORTCUTS}
        registry, kept = self.store.registry(), self.store.backups
        return {
            "campaigns": list(registry.campaigns),
            "listings": [
                {"name": each.name, "state": each.state, "former_names": each.former_names}
                for each in registry.listings.values()
            ],
            "backups": {
                "folder": str(kept.folder),
                "automatic": kept.automatic,
                "kept": backups.kept(self.site.db),
            },
            "tokens": [
                msgspec.structs.asdict(token)
                | {"connected": connected[token.id], "mine": token.id == self.token_id}
                for token in tokens.in_force(self.store)
            ],
            "shortcuts": {name: {"on": path.exists(), "path": str(path)} for name, path in paths.items()},
            "phones": {"can_switch": phones.can_switch(self.site), "urls": phones.urls(self.site)},
            "demo": self.site.demo,
        }


def _viewer_links(site: Site, token: str) -> dict[str, Any]:
    """A link for each address of this computer, a QR code of the first, and the link as an overlay."""
    links = [f"{url}#view={token}" for url in phones.urls(site) or [site.url]]
    code = segno.make_qr(links[0]).svg_data_uri(light="#fff")
    return {"links": links, "code": code, "overlay": site.overlay(token)}
