"""Starting the service with no terminal: by a double click, or at login."""

from contextlib import ExitStack, suppress
from typing import Annotated

import typer

from momentum_service.admin import launchers
from momentum_service.app.errors import as_sentence
from momentum_service.cli import running
from momentum_service.cli.common import Problem, say
from momentum_service.cli.options import Db
from momentum_service.cli.serve import HOST, PORT, Host, Port, PublicUrl, site_of, start
from momentum_service.cli.trouble_page import show_trouble
from momentum_service.store.disk.log_file import logging_to_file
from momentum_service.store.errors import StoreError
from momentum_service.store.store import Store

app = typer.Typer()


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
    except Exception as error:
        with ExitStack() as stack:
            with suppress(StoreError):  # a `--db` that names no place has no log file
                stack.enter_context(logging_to_file(db))
            sentence = str(error) if isinstance(error, Problem) else as_sentence(error)
        show_trouble(sentence)
        raise
