"""`review`: what deserves a look, and the one click for each."""

from typing import Annotated

import typer

from momentum_service.cli.common import Problem, print_json, read_campaign, say
from momentum_service.cli.corrections import Correction
from momentum_service.cli.listing import print_row
from momentum_service.cli.options import CampaignName, Db, Json, Preview, Yes
from momentum_service.protocol.commands import (
    Command,
)
from momentum_service.views.audience import Gm
from momentum_service.views.history.listing import History
from momentum_service.views.review.findings import Finding
from momentum_service.views.review.page import findings, item

app = typer.Typer()
Key = Annotated[
    str | None, typer.Option(metavar="ITEM", help="An item as it is listed, such as reroll:186-187.")
]


@app.command()
def review(
    campaign: CampaignName,
    db: Db,
    accept: Key = None,
    dismiss: Key = None,
    dc: Annotated[int | None, typer.Option(help="With --accept, the DC for a group.")] = None,
    as_json: Json = False,
    yes: Yes = False,
    preview: Preview = False,
) -> None:
    """List what deserves a look: missing DCs, likely re-rolls and contests, bursts and twins."""
    if accept and dismiss:
        raise Problem("Give either --accept or --dismiss, not both.")
    history = History(Gm(read_campaign(db, campaign)))
    listed = {_key(each): each for each in reversed(findings(history.campaign))}
    if key := accept or dismiss:
        if key not in listed:
            raise Problem(f"Review lists no item {key!r}.")
        command = listed[key].dismissal(history.campaign) if dismiss else _acceptance(listed[key], dc)
        Correction(db, campaign, None, yes, preview).make(command)
    elif as_json:
        for key, finding in listed.items():
            entries = [history.campaign[position].id for position in finding.positions]
            print_json({"kind": finding.kind, "entries": entries, "item": key, "title": finding.title})
    elif listed:
        for key, finding in listed.items():
            say(f"{key}  {finding.title}")
            for row in reversed(item(history, finding).rows):
                print_row(row, history.campaign.version)
        say("Take one up with --accept ITEM, or be rid of it with --dismiss ITEM.")
    else:
        say("Nothing needs a look.")


def _acceptance(finding: Finding, dc: int | None) -> Command:
    if finding.action and finding.action.command:
        return finding.action.command
    if dc is None or finding.settled_by is None:
        raise Problem("That group needs a DC; give it with --dc.")
    return finding.settled_by(dc)


def _key(finding: Finding) -> str:
    ends = dict.fromkeys((finding.positions[0], finding.positions[-1]))
    return f"{finding.kind}:{'-'.join(map(str, ends))}"
