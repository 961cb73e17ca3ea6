"""Campaigns and their tokens."""

from typing import Annotated, Literal

import typer
from rich.table import Table
from rich.text import Text

from momentum_service.admin import tokens as admin_tokens
from momentum_service.cli.common import CampaignName, Db, ensure_campaign, err, open_store, out, safe, say
from momentum_service.store.address import shown
from momentum_service.store.errors import NoDatabase, StoreError
from momentum_service.views.text import json_line, moment

app = typer.Typer()
Json = Annotated[bool, typer.Option("--json", help="Print JSON Lines.")]
OPENS = {"gm": "GM", "viewer": "viewer", "owner": "dashboard sign-in"}


@app.command()
def campaigns(db: Db, as_json: Json = False) -> None:
    """List the campaigns."""
    try:
        store, rows = open_store(db, "read"), []
    except NoDatabase:
        return _show([], as_json, f"There are no campaigns yet in {shown(db)}; start with: momentum serve")
    names = list(store.registry().campaigns)
    for name in names:
        try:
            campaign = store.campaign(name)
        except StoreError as error:
            err.print(safe(error))
            continue
        store.forget(name)  # one long log in memory at a time
        last = campaign.last_roll_at()
        rows.append(
            {
                "name": name,
                "game": campaign.game.name,
                "characters": len(campaign.states),
                "entries": campaign.version,
                "last_roll": last and _day(last),
            }
        )
    if rows or not names:
        _show(rows, as_json, "There are no campaigns yet; start with: momentum serve")
    raise typer.Exit(int(len(rows) < len(names)))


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
            return _show([], as_json, "There are no tokens.")
        raise
    if campaign is not None:
        store.existing(campaign)
    rows: list[dict[str, object]] = [
        {"id": each.id, "campaign": each.campaign or None, "role": each.role, "made": _day(each.made_at)}
        for each in admin_tokens.in_force(store)
        if campaign in (None, each.campaign)
    ]
    return _show(rows, as_json, "There are no tokens.")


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


def _show(rows: list[dict[str, object]], as_json: bool, if_none: str) -> None:
    if as_json:
        out.file.writelines(map(json_line, rows))
    elif not rows:
        say(if_none)
    else:
        table = Table(box=None, pad_edge=False, header_style="bold")
        for heading, value in rows[0].items():
            justify: Literal["left", "right"] = "right" if isinstance(value, int) else "left"
            table.add_column(heading.replace("_", " ").capitalize(), justify=justify, overflow="fold")
        for row in rows:
            table.add_row(*(Text("–" if cell is None else safe(cell)) for cell in row.values()))
        out.print(table)
