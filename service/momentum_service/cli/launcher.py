"""Starting the service with no terminal: by a double click, or at login."""

from html import escape
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Annotated

import typer

from momentum_service.admin import launchers
from momentum_service.app.errors import EXPECTED
from momentum_service.cli import running
from momentum_service.cli.common import Problem, say
from momentum_service.cli.options import Db
from momentum_service.cli.serve import HOST, PORT, Host, Port, PublicUrl, site_of, start
from momentum_service.store.store import Store

app = typer.Typer()
_TROUBLE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Momentum Bridge</title>
<body style="font: 18px/1.5 system-ui; max-width: 36em; margin: 4em auto">
<h1>Momentum Bridge could not start</h1><p>{}</p><p>In a terminal, <code>momentum doctor</code> says more.</p>
"""


@app.command()
def launcher(
    db: Db,
    at_login: Annotated[bool | None, typer.Option(help="Also start when you log in, or no longer.")] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Take both away.")] = False,
    host: Host = HOST,
    port: Port = PORT,
    public_url: PublicUrl = None,
) -> None:
    """Make a launcher to double-click, so that you need no terminal."""
    site = site_of(db, host, port, public_url)
    if remove:
        launchers.remove("launcher")
        say("There is no launcher now.")
    else:
        say(f"Made the launcher {launchers.write('launcher', site)}")
    if remove or at_login is False:
        launchers.remove("login")
        say("Momentum Bridge will not start at login.")
    elif at_login:
        say(f"It will also start at login, from {launchers.write('login', site)}")


@app.command(hidden=True)
def launch(
    db: Db, host: Host = HOST, port: Port = PORT, public_url: PublicUrl = None, browser: bool = True
) -> None:
    """What a launcher runs. It has no window, so a failure is shown in the browser."""
    try:
        site = site_of(db, host, port, public_url)
        if browser or not running.is_running(site):
            start(site, Store.open(db), browser, terminal=False)
    except (Problem, *EXPECTED) as error:
        with NamedTemporaryFile(prefix="momentum-", suffix=".html", delete=False) as page:
            page.write(_TROUBLE.format(escape(str(error))).encode(errors="replace"))
        running.open_page(Path(page.name).as_uri(), lambda: None, wait=True)
        raise
