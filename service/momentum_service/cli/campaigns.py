"""Listing, renaming, archiving and deleting campaigns, and their tokens."""

from typing import Annotated, Literal

import typer

from momentum_service.admin import lifecycle, tokens
from momentum_service.cli.common import (
    ask_first,
    ensure_campaign,
    open_store,
    say,
    show_rows,
    store_if_any,
    warn,
)
from momentum_service.cli.options import CampaignName, Db, Json, Yes
from momentum_service.store.databases.address import shown
from momentum_service.store.errors import StoreError
from momentum_service.views.text import moment

app = typer.Typer()
OPENS = {"gm": "GM", "viewer": "viewer", "owner": "dashboard sign-in"}


@app.command()
def campaigns(
    db: Db,
    as_json: Json = False,
    deleted: Annotated[bool, typer.Option("--deleted", help="List the deleted ones instead.")] = False,
) -> None:
    """List the campaigns."""
    if not (store := store_if_any(db, "read")):
        none = f"There are no campaigns yet in {shown(db)}; start with: momentum serve"
        return show_rows([], as_json, none)
    registry, rows = store.registry(), []
    gone = [each for each in registry.listings.values() if each.state == "deleted"]
    listings = gone if deleted else list(registry.campaigns.values())
    for listing in listings:
        try:
            campaign = store.load(listing.stream)
        except StoreError as error:
            warn(error)
            continue
        store.forget(listing.stream)  # one long log in memory at a time
        last = campaign.rolls.last_at()
        rows.append(
            {
                "name": listing.name,
                "game": campaign.ruleset.name,
                "characters": len(campaign.states),
                "entries": campaign.version,
                "last_roll": last and _day(last),
                "state": listing.state,
            }
        )
    if rows or not listings:
        none = "deleted campaigns." if deleted else "campaigns yet; start with: momentum serve"
        show_rows(rows, as_json, f"There are no {none}")
    raise typer.Exit(int(len(rows) < len(listings)))


@app.command()
def token(
    campaign: CampaignName,
    db: Db,
    role: Annotated[Literal["gm", "viewer"], typer.Option(help="A viewer only watches.")] = "gm",
) -> None:
    """Print a new token for a campaign."""
    say(ensure_campaign(db, campaign).issue_token(campaign, role))


@app.command("tokens")
def list_tokens(
    db: Db,
    campaign: Annotated[str | None, typer.Argument(metavar="[CAMPAIGN]", help="Only this one's.")] = None,
    as_json: Json = False,
) -> None:
    """List the tokens that are in force, each by the id that revokes it."""
    if campaign is None:
        store = store_if_any(db, "read")
    else:
        store = open_store(db, "read")
        store.existing(campaign)
    rows = [
        {"id": each.id, "campaign": each.campaign or None, "role": each.role, "made": _day(each.made_at)}
        for each in (tokens.in_force(store) if store else ())
        if campaign in (None, each.campaign)
    ]
    show_rows(rows, as_json, "There are no tokens.")


@app.command()
def revoke(
    token: Annotated[str, typer.Argument(help="An id from `momentum tokens`, or the token itself.")], db: Db
) -> None:
    """Revoke a token, and close its connections."""
    revoked = tokens.revoke(open_store(db, "write"), token)
    of = f" of {revoked.campaign!r}" if revoked.campaign else ""
    say(f"Revoked the {OPENS[revoked.role]} token {revoked.id}{of}.")


@app.command()
def rename(
    campaign: CampaignName, new: Annotated[str, typer.Argument(metavar="NEW", help="Its new name.")], db: Db
) -> None:
    """Rename a campaign. It keeps its hashes, tokens and pairings."""
    lifecycle.rename(open_store(db, "write"), campaign, new)
    say(f"Renamed {campaign!r} to {new!r}.")


@app.command()
def archive(campaign: CampaignName, db: Db) -> None:
    """Move a finished campaign out of the way. It still opens."""
    lifecycle.set_state(open_store(db, "write"), campaign, "archived")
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
    lifecycle.set_state(open_store(db, "write"), campaign, "active")
    say(f"{campaign!r} is in play again.")


@app.command()
def erase(campaign: CampaignName, db: Db, yes: Yes = False) -> None:
    """Remove a deleted campaign from the database for good."""
    store = open_store(db, "write")
    lifecycle.erasable(store.registry(), campaign)
    ask_first(f"Erase {campaign!r} for good? This cannot be taken back.", yes)
    lifecycle.erase(store, campaign)
    say(f"Erased {campaign!r}. Earlier backups still hold it; ours are in {store.backups.folder}")


def _day(milliseconds: int) -> str:
    return moment(milliseconds).astimezone().date().isoformat()
