"""The page that says why the service could not start."""

import secrets
import threading
from html import escape
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer

from momentum_service.cli import running

PATIENCE = 60  # seconds for a browser to start and ask
_PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Momentum Bridge</title>
<body style="font: 18px/1.5 system-ui; max-width: 36em; margin: 4em auto">
<h1>Momentum Bridge could not start</h1><p>{}</p><p>In a terminal, <code>momentum doctor</code> says more.</p>
"""


def show_trouble(sentence: str) -> None:
    """Serves the page on loopback until the browser has it. A snap's browser cannot read a temporary file."""
    path, over = f"/{secrets.token_hex(16)}", threading.Event()

    class Page(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            if self.path != path:
                return self.send_error(404)
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(_PAGE.format(escape(sentence)).encode(errors="replace"))
            return over.set()

        def log_message(self, format: str, *args: object) -> None:
            """The app has no standard error."""

    with ThreadingTCPServer(("127.0.0.1", 0), Page) as server:
        server.daemon_threads = True  # a browser opens spare connections, and says nothing on them
        threading.Thread(target=server.serve_forever, daemon=True).start()
        running.open_page(f"http://127.0.0.1:{server.server_address[1]}{path}", over.set)
        over.wait(PATIENCE)
        server.shutdown()
