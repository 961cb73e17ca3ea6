"""`rules`: a campaign's house rules."""

import sys
from typing import Annotated

import typer
from msgspec.structs import asdict

from momentum_service.cli.common import CampaignName, Db, Problem, Yes, open_store, show_rows
from momentum_service.cli.corrections import Correction, Preview
from momentum_service.cli.listing import assignments
from momentum_service.views.summaries import rule_label
from momentum_service.views.text import json_line

app = typer.Typer()


@app.command()
def rules(
    campaign: CampaignName,
    db: Db,
    changes: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="RULE=VALUE", help="A house rule, such as default_dc=15. Repeat it."),
    ] = None,
    from_session: Annotated[
        int | None, typer.Option(metavar="N", help="Apply the change from the start of this session on.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the rules as JSON, for a script.")] = False,
    yes: Yes = False,
    preview: Preview = False,
) -> None:
    """Show the house rules, or change them: from now on, or from an earlier session on."""
    if changes:
        correction = Correction(db, campaign, None, yes, preview)
        given = assignments(changes, asdict(correction.history.campaign.rules))
        since = {} if from_session is None else {"from_session": from_session}
        return correction.make({"type": "rules", "set": given, **since})
    if from_session is not None:
        raise Problem("Say which house rule changes, as in --set default_dc=15.")
    table = open_store(db, "read").existing(campaign)
    if as_json:
        sys.stdout.write(json_line(table.rules))
        return None
    usual = asdict(table.game.ruleset.default_rules)
    rows: list[dict[str, object]] = [
        {
            "rule": name,
            "value": _as_typed(value),
            "default": "" if value == usual[name] else _as_typed(usual[name]),
            "name": rule_label(table.game.name, name),
        }
        for name, value in asdict(table.rules).items()
    ]
    return show_rows(rows, False, "")


def _as_typed(value: object) -> str:
    """As `--set` takes it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return ",".join(value) or "none"
    return "none" if value is None else str(value)
