"""The owner's connection, for what belongs to no one campaign."""

import asyncio
import logging
import os
from collections import Counter
from pathlib import Path
from typing import Any

import msgspec
import segno
from eventsourcing.persistence import PersistenceError

from momentum_adapters.readings import Unreadable
from momentum_service.admin import launchers, shims, tokens
from momentum_service.admin import requests as asks
from momentum_service.admin.campaigns import make_campaign
from momentum_service.admin.import_preview import Trial
from momentum_service.app.frames import Head, read_head
from momentum_service.protocol.reading import nearest, quoted, read
from momentum_service.protocol.replies import Answer, Noted, Refusal, Reply
from momentum_service.server import phones
from momentum_service.server.channel import unavailable
from momentum_service.server.client import Client
from momentum_service.server.service import Service
from momentum_service.server.web_site import Site
from momentum_service.store.errors import StoreError
from momentum_service.views.forms import first_run

log = logging.getLogger("momentum")


async def attend(service: Service, site: Site, client: Client) -> None:
    """Runs from just after `hello` until the connection closes."""
    desk = Desk(service, site, tokens.token_id(client.token_hash))
    client.reply({"type": "welcome", "role": "owner", "games": first_run(), "desk": desk.look()})
    try:
        while True:
            client.reply(await desk.answer(await client.socket.recv(decode=False)))
            await client.take_breath()
    finally:
        desk.trial.close()


class Desk:
    def __init__(self, service: Service, site: Site, token_id: str) -> None:
        self.service, self.store, self.site = service, service.store, site
        self.token_id, self.trial = token_id, Trial()

    async def answer(self, text: bytes) -> Reply:
        head = Head()
        try:
            head = read_head(text)
            kind = str(head.type)
            if kind == "ping":
                return Noted(id=head.reply_id)
            if kind not in asks.REQUESTS:
                raise Refusal("invalid", f"Without a 'campaign', there is no 'type' {quoted(kind)}.")
            return Answer(id=head.reply_id, result=await self._do(read(text, asks.REQUESTS[kind])))
        except Refusal as error:
            refusal = error
        except PersistenceError as error:
            refusal = unavailable(error)
        except (StoreError, Unreadable) as error:
            refusal = Refusal("invalid", self.trial.as_dropped(str(error)))
        except OSError as error:
            sentence = f"{error.filename or 'A file'} cannot be used: {error.strerror or error}."
            refusal = Refusal("invalid", self.trial.as_dropped(sentence))
        except Exception:
            log.exception("A request from the dashboard could not be handled.")
            refusal = Refusal("invalid", "Momentum Bridge could not handle that; the service's log says why.")
        return refusal.reply(head.reply_id)

    async def _do(self, request: asks.Request) -> object:
        """What has no answer of its own gets a new look at the desk."""
        match request:
            case asks.MakeCampaign():
                if request.keep_rolls and not self.trial.rolls:
                    raise Refusal("invalid", "The service no longer has that chat; drop it again.")
                rolls = self.trial.rolls if request.keep_rolls else ()
                await asyncio.to_thread(make_campaign, self.site.db, request.name, request.rules, rolls)
            case asks.MakeToken():
                return self._make_token(request)
            case asks.RevokeToken():
                tokens.revoke(self.store, request.token)
            case asks.InstallShim():
                return {"folder": str(_install(request))}
            case asks.DownloadShim():
                return {"name": shims.zip_name(request.shim), "data": shims.zipped(request.shim)}
            case asks.SetShortcut() if self.site.demo:
                raise Refusal("forbidden", "The demo is thrown away when it stops, so it has no launcher.")
            case asks.SetShortcut(on=True):
                launchers.write(request.shortcut, self.site)
            case asks.SetShortcut():
                launchers.place(request.shortcut).unlink(missing_ok=True)
            case asks.SetPhones():
                await phones.switch(self.site, request.on)
            case asks.StartDrop():
                self.trial.close()
                self.trial = Trial()
                return None
            case asks.DropPiece():
                await asyncio.to_thread(self.trial.add, request.file, request.offset, request.data)
                return None
            case asks.ReadDrop():
                return await asyncio.to_thread(self.trial.read, request.chat, request.actors)
            case asks.TryRules():
                return await asyncio.to_thread(self.trial.compare, request.set)
            case asks.Quit():
                self.site.stopped.set()
        return self.look()

    def look(self) -> dict[str, Any]:
        connected = Counter(tokens.token_id(client.token_hash) for client in self.service.clients)
        places = {name: launchers.place(name) for name in launchers.SHORTCUTS}
        return {
            "campaigns": list(self.store.registry().campaigns),
            "tokens": [
                msgspec.structs.asdict(token)
                | {"connected": connected[token.id], "mine": token.id == self.token_id}
                for token in tokens.listed(self.store)
            ],
            "shortcuts": {name: {"on": path.exists(), "path": str(path)} for name, path in places.items()},
            "phones": {"can_switch": phones.can_switch(self.site), "urls": phones.urls(self.site)},
            "demo": self.site.demo,
        }

    def _make_token(self, request: asks.MakeToken) -> dict[str, Any]:
        names = self.store.registry().campaigns
        if request.campaign not in names:
            name = request.campaign
            raise Refusal("invalid", f"There is no campaign {quoted(name)}{nearest(name, names)}")
        token = self.store.issue_token(request.campaign, request.role)
        if request.role == "gm":
            return {"pairing": self.site.pairing(token)}
        links = [f"{url}#view={token}" for url in phones.urls(self.site) or [self.site.url]]
        return {"links": links, "code": segno.make_qr(links[0]).svg_data_uri(light="#fff")}


def _install(request: asks.InstallShim) -> Path:
    if request.shim == "roll20":
        return shims.install("roll20", shims.extension_folder())
    typed = (request.folder or "").strip().strip('"')  # Windows quotes a copied path
    given = Path(os.path.expanduser(typed))  # noqa: PTH111 (the other way raises for an unknown user)
    module = shims.module_folder(given if typed else None)
    if module is None:
        where = f"at {quoted(typed)}" if typed else "in the usual place"
        raise Refusal("not_found", f"Foundry's data folder is not {where}; give its User Data Path.")
    return shims.install("foundry", module)
