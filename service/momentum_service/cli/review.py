"""`review`: what deserves a look, and the one click for each."""

import sys
from typing import Annotated

import typer

from momentum_service.cli.common import CampaignName, Db, Problem, Yes, open_store, say
from momentum_service.cli.corrections import Correction, Preview
from momentum_service.cli.listing import print_row
from momentum_service.views.audience import Gm
from momentum_service.views.findings import Finding
from momentum_service.views.history import History
from momentum_service.views.review import findings, item
from momentum_service.views.text import json_line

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
    as_json: Annotated[bool, typer.Option("--json", help="Print an item a line, for a script.")] = False,
    yes: Yes = False,
    preview: Preview = False,
) -> None:
    """List what deserves a look: missing DCs, likely re-rolls and contests, bursts and twins."""
    if accept and dismiss:
        raise Problem("Give either --accept or --dismiss, not both.")
    history = History(Gm(open_store(db, "read").existing(campaign)))
    listed = {_key(each): each for each in reversed(findings(history.campaign))}
    if key := accept or dismiss:
        if key not in listed:
            raise Problem(f"Review lists no item {key!r}.")
        chosen, action = item(history, listed[key]), listed[key].action
        if not (dismiss or action or dc is not None):
            raise Problem("That group needs a DC; give it with --dc.")
        button = chosen.dismiss if dismiss else action
        command = (button and button.command) or {"type": "settle", "target": chosen.entries[-1], "dc": dc}
        return Correction(db, campaign, None, yes, preview).make(dict(command))
    for key, finding in listed.items():
        if as_json:
            entries = [history.campaign[position].id for position in finding.positions]
            sys.stdout.write(
                json_line({"kind": finding.kind, "entries": entries, "item": key, "title": finding.title})
            )
        else:
            say(f"{key}  {finding.title}")
            for row in reversed(item(history, finding).rows):
                print_row(row, history.campaign.version)
    if not as_json:
        say(
            "Take one up with --accept ITEM, or be rid of it with --dismiss ITEM."
            if listed
            else "Nothing needs a look."
        )
    return None


def _key(finding: Finding) -> str:
    ends = dict.fromkeys((finding.positions[0], finding.positions[-1]))
    return f"{finding.kind}:{'-'.join(map(str, ends))}"
