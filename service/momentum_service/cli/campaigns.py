"""Campaigns and their tokens."""

from typing import Annotated, Literal

import typer

from momentum_service.admin import tokens as admin_tokens
from momentum_service.cli.common import (
    CampaignName,
    Db,
    Json,
    ensure_campaign,
    err,
    open_store,
    safe,
    say,
    show_rows,
)
from momentum_service.store.address import shown
from momentum_service.store.errors import NoDatabase, StoreError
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
    try:
        store, rows = open_store(db, "read"), []
    except NoDatabase:
        return show_rows(
            [], as_json, f"There are no campaigns yet in {shown(db)}; start with: momentum serve"
        )
    registry = store.registry()
    gone = [each for each in registry.listings.values() if each.state == "deleted"]
    listings = gone if deleted else list(registry.campaigns.values())
    for listing in listings:
        try:
            campaign = store.load(listing.stream)
        except StoreError as error:
            err.print(safe(error))
            continue
        store.forget(listing.stream)  # one long log in memory at a time
        last = campaign.last_roll_at()
        rows.append(
            {
                "name": listing.name,
                "game": campaign.game.name,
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
    store = open_store(db, "create")
    ensure_campaign(store, campaign)
    say(store.issue_token(campaign, role))


@app.command()
def tokens(
    db: Db,
    campaign: Annotated[str | None, typer.Argument(metavar="[CAMPAIGN]", help="Only this one's.")] = None,
    as_json: Json = False,
) -> None:
    """List the tokens that are in force, each by the id that revokes it."""
    try:
        store = open_store(db, "read")
    except NoDatabase:
        if campaign is None:
            return show_rows([], as_json, "There are no tokens.")
        raise
    if campaign is not None:
        store.existing(campaign)
    rows: list[dict[str, object]] = [
        {"id": each.id, "campaign": each.campaign or None, "role": each.role, "made": _day(each.made_at)}
        for each in admin_tokens.in_force(store)
        if campaign in (None, each.campaign)
    ]
    return show_rows(rows, as_json, "There are no tokens.")


@app.command()
def revoke(
    token: Annotated[str, typer.Argument(help="An id from `momentum tokens`, or the token itself.")], db: Db
) -> None:
    """Revoke a token, and close its connections."""
    revoked = admin_tokens.revoke(open_store(db, "write"), token)
    of = f" of {revoked.campaign!r}" if revoked.campaign else ""
    say(f"Revoked the {OPENS[revoked.role]} token {revoked.id}{of}.")


def _day(milliseconds: int) -> str:
    return moment(milliseconds).astimezone().date().isoformat()
