"""`overlay`: a link for a stream."""

import typer

from momentum_service.admin import tokens
from momentum_service.cli.common import CampaignName, Db, open_store, say
from momentum_service.cli.serve import HOST, PORT, Host, Port, PublicUrl, site_of

app = typer.Typer()


@app.command()
def overlay(
    campaign: CampaignName, db: Db, host: Host = HOST, port: Port = PORT, public_url: PublicUrl = None
) -> None:
    """Print a new viewer link that shows the party's meters alone, for OBS."""
    site = site_of(db, host, port, public_url)
    store = open_store(db, "write")
    say(site.overlay(tokens.issue(store, campaign, "viewer")))
