"""`demo`: the dashboard on a throwaway database."""

from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from momentum_service.cli.common import say
from momentum_service.cli.demo_play import CAMPAIGNS
from momentum_service.cli.options import UnusedDb
from momentum_service.cli.serve import HOST, Browser, Host, Port, by_a_person, run, sign_in
from momentum_service.server.web_site import Site
from momentum_service.store.store import Store

app = typer.Typer()


@app.command()
def demo(
    seed: Annotated[int, typer.Option(help="Another seed throws other dice.")] = 20,
    host: Host = HOST,
    port: Port = 0,
    browser: Browser = None,
    db: UnusedDb = "",
) -> None:
    """Try the dashboard on simulated play. Your own campaigns are not touched, and nothing is kept."""
    with TemporaryDirectory(prefix="momentum-demo-", ignore_cleanup_errors=True) as folder:
        site = Site(str(Path(folder, "demo.db")), host, port, demo=True)
        with closing(Store.open(site.db)) as store:
            for name, play in CAMPAIGNS.items():
                store.create(name)
                store.write(name, partial(play, seed=seed))

            def greet() -> None:
                say(f"The demo is running at {site.url}", "Its play is simulated. Ctrl+C throws it away.")
                sign_in(store, site, browser=by_a_person() if browser is None else browser)

            run(store, site, greet)
