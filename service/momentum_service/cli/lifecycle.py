"""`rename`, `archive`, `delete` and `erase`, and the verbs that take them back."""

from typing import Annotated

import typer

from momentum_service.admin import lifecycle
from momentum_service.cli.common import CampaignName, Db, Yes, ask_first, open_store, say

app = typer.Typer()


@app.command()
def rename(
    campaign: CampaignName, new: Annotated[str, typer.Argument(metavar="NEW", help="Its new name.")], db: Db
) -> None:
    """Rename a campaign. It keeps its hashes, tokens and pairings."""
    store = open_store(db, "write")
    lifecycle.rename(store, campaign, new)
    say(f"Renamed {campaign!r} to {new!r}.")


@app.command()
def archive(campaign: CampaignName, db: Db) -> None:
    """Move a finished campaign out of the way. It still opens."""
    store = open_store(db, "write")
    lifecycle.set_state(store, campaign, "archived")
    say(f"Archived {campaign!r}. `momentum unarchive` takes that back.")


@app.command()
def unarchive(campaign: CampaignName, db: Db) -> None:
    """Take a campaign out of the archive."""
    store = open_store(db, "write")
    lifecycle.set_state(store, store.registry().find(campaign).name, "active")
    say(f"{campaign!r} is in play again.")


@app.command()
def delete(campaign: CampaignName, db: Db, yes: Yes = False) -> None:
    """Delete a campaign and close its connections. It can be brought back."""
    store = open_store(db, "write")
    store.registry().find(campaign)
    ask_first(f"Delete {campaign!r}? Its VTT and its viewers are cut off.", yes)
    lifecycle.set_state(store, campaign, "deleted")
    say(
        f"Deleted {campaign!r}. `momentum undelete` brings it back, and `momentum erase` removes it for good."
    )


@app.command()
def undelete(campaign: CampaignName, db: Db) -> None:
    """Bring back a deleted campaign, with its tokens and pairings."""
    store = open_store(db, "write")
    lifecycle.set_state(store, campaign, "active")
    say(f"{campaign!r} is in play again.")


@app.command()
def erase(campaign: CampaignName, db: Db, yes: Yes = False) -> None:
    """Remove a deleted campaign from the database for good."""
    store = open_store(db, "write")
    lifecycle.erasable(store.registry(), campaign)
    ask_first(f"Erase {campaign!r} for good? This cannot be taken back.", yes)
    lifecycle.erase(store, campaign)
    say(f"Erased {campaign!r}. Earlier backups still hold it; ours are in {store.backups.folder}")
