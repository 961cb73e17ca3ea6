"""A stand-in for Foundry's server: it serves the installed module, keeps the world and passes packets on."""

import itertools
import json
import mimetypes
import threading
from collections import defaultdict
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Response
from websockets.sync.server import serve

from momentum_service.admin import shims

HOST = Path(__file__).parents[1] / "shim" / "foundry" / "host"
GAMEMASTER, ASSISTANT, PLAYER = 4, 3, 1
_DEFAULTS = {
    "ChatMessage": {"rolls": [], "whisper": [], "blind": False, "content": "", "flavor": "", "speaker": {}},
    "Actor": {"system": {}, "ownership": {}},
}


def merged(source, changes):
    """`source` with `changes` merged in at every depth. Neither is altered."""
    if not (isinstance(source, dict) and isinstance(changes, dict)):
        return changes
    return source | {key: merged(source.get(key), value) for key, value in changes.items()}


class FoundryServer:
    """Listens on a free loopback `port` until it is closed. `documents` is keyed by type, parent and id."""

    def __init__(self, system, generation):
        self.world = {"id": "barovia"}
        self.system, self.generation = system, generation
        self.system_version = "6.0.0"
        self.honours_recipients = True
        self.settings = {"core.sheetClasses": {}}
        self.users, self.documents = {}, {}
        self._packs = defaultdict(dict)  # each compendium's documents, whose ids the world's may share
        self.now = 1_765_000_000_000
        self.received = defaultdict(list)  # by user: every module packet that reached one of their pages
        self._ids = (f"doc{number:013}" for number in itertools.count(1))
        self._sockets = {}
        self._lock = threading.RLock()
        module = shims.files("foundry")
        self.manifest = json.loads(module["module.json"])
        self._files = {f"/modules/{self.manifest['id']}/{name}": body for name, body in module.items()}
        self._files |= {f"/host/{path.name}": path.read_bytes() for path in HOST.iterdir()}
        self._server = serve(
            self._serve_socket,
            "127.0.0.1",
            0,
            process_request=self._serve_file,
            max_size=None,
            ping_interval=None,
        )
        self.port = self._server.socket.getsockname()[1]
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def close(self):
        self._server.shutdown()

    def add_user(self, name, role=PLAYER, character=None):
        self.users[name.lower()] = {"_id": name.lower(), "name": name, "role": role, "character": character}

    def create(self, type, data, by, parent=None):
        return self.modify({"action": "create", "type": type, "data": data, "parent": parent}, by)

    def modify(self, request, user):
        """Changes a document as a user's browser would ask, tells every page, and returns its id."""
        with self._lock:
            action, type, data = request["action"], request["type"], request.get("data", {})
            id, parent = request.get("id") or data.get("_id") or next(self._ids), request.get("parent")
            documents = self._packs[request["pack"]] if request.get("pack") else self.documents
            guarded = (
                self.documents.get(("Actor", None, parent or id)) if action != "create" or parent else None
            )
            if guarded and self.users[user]["role"] < ASSISTANT and guarded["ownership"].get(user) != 3:
                raise PermissionError(f"{user} lacks permission to {action} that {type}.")
            self.now += 1000
            if action == "create":
                made = {"_id": id, "flags": {}, "_stats": {"createdTime": self.now, "modifiedTime": self.now}}
                author = {"author": user, "timestamp": self.now} if type == "ChatMessage" else {}
                source = _DEFAULTS.get(type, {}) | made | data | author
            else:
                source = merged(documents[type, parent, id], data | {"_stats": {"modifiedTime": self.now}})
            documents[type, parent, id] = source
            if action == "delete":
                owned = [key for key in documents if key[1] == id]
                for key in [(type, parent, id), *owned]:
                    del documents[key]
            self._send(
                self._sockets, "modifyDocument", request | {"id": id, "source": source, "userId": user}
            )
            return id

    def all(self, kind):
        with self._lock:
            return [source for (type, _, _), source in self.documents.items() if type == kind]

    def world_for(self, user):
        """A page's first frame. Every browser gets every document, whispers and blind rolls too."""
        here = {user, *self._sockets.values()}
        world = {
            "userId": user,
            "users": [each | {"active": id in here} for id, each in self.users.items()],
            "documents": [
                {"type": type, "parent": parent, "id": id, "source": source}
                for (type, parent, id), source in self.documents.items()
            ],
            "world": self.world,
            "system": {"id": self.system, "version": self.system_version},
            "release": {"generation": self.generation, "version": f"{self.generation}.351"},
            "settings": self.settings,
            "module": self.manifest,
        }
        return json.dumps(["world", world])

    def _serve_file(self, socket, request):
        path = urlsplit(request.path).path
        path = "/host/index.html" if path == "/game" else path
        if path == "/socket":
            return None
        if path not in self._files:
            return socket.respond(HTTPStatus.NOT_FOUND, path)
        kind = "text/javascript" if path.endswith(".mjs") else mimetypes.guess_type(path)[0]
        body = self._files[path]
        headers = {"Content-Type": kind, "Content-Length": str(len(body)), "Connection": "close"}
        return Response(200, "OK", Headers(headers), body)

    def _serve_socket(self, socket):
        user = parse_qs(urlsplit(socket.request.path).query)["user"][0]
        self._log_in(socket, user)
        with suppress(ConnectionClosed):
            for text in socket:
                with self._lock:
                    self._handle_packet(socket, user, *json.loads(text))
        with self._lock:
            del self._sockets[socket]
            if user not in self._sockets.values():
                self._send(self._sockets, "userActivity", {"id": user, "active": False})

    def _log_in(self, socket, user):
        with self._lock:
            if user not in self._sockets.values():
                self._send(self._sockets, "userActivity", {"id": user, "active": True})
            self._sockets[socket] = user
            socket.send(self.world_for(user))

    def _handle_packet(self, socket, user, event, packet, options=None):
        if event == "modifyDocument":
            try:
                outcome = {"id": self.modify(packet, user)}
            except PermissionError as error:
                outcome = {"error": str(error)}
            self._send([socket], "acknowledged", outcome)
        elif event == f"module.{self.manifest['id']}" and self.manifest.get("socket"):
            # With `recipients` it goes to all their pages. Otherwise to every page but the sender's.
            named = (options or {}).get("recipients") if self.honours_recipients else None
            for other, owner in self._sockets.items():
                if other is not socket if named is None else owner in named:
                    self.received[owner].append(packet)
                    self._send([other], event, packet, user)

    def _send(self, sockets, *args):
        for socket in sockets:
            with suppress(ConnectionClosed):
                socket.send(json.dumps(args))
