"""`rules`: a campaign's house rules."""

from typing import Annotated

import typer
from msgspec import UNSET
from msgspec.structs import asdict

from momentum_service.cli.common import Problem, print_json, read_campaign, show_rows
from momentum_service.cli.corrections import Correction
from momentum_service.cli.listing import assignments
from momentum_service.cli.options import CampaignName, Db, Json, Preview, SetRules, Yes
from momentum_service.protocol.commands import (
    ChangeRules,
)
from momentum_service.views.corrections.summaries import rule_label
from momentum_service.views.text import words

app = typer.Typer()


@app.command()
def rules(
    campaign: CampaignName,
    db: Db,
    changes: SetRules = None,
    from_session: Annotated[
        int | None, typer.Option(metavar="N", help="Apply the change from the start of this session on.")
    ] = None,
    as_json: Json = False,
    yes: Yes = False,
    preview: Preview = False,
) -> None:
    """Show the house rules, or change them: from now on, or from an earlier session on."""
    if changes:
        correction = Correction(db, campaign, None, yes, preview)
        given = assignments(changes, asdict(correction.campaign.rules))
        since = UNSET if from_session is None else from_session
        return correction.make(ChangeRules(set=given, from_session=since))
    if from_session is not None:
        raise Problem("Say which house rule changes, as in --set default_dc=15.")
    table = read_campaign(db, campaign)
    if as_json:
        return print_json(table.rules)
    usual = asdict(table.ruleset.default_rules)
    rows = [
        {
            "rule": name,
            "value": _as_typed(value),
            "default": "" if value == usual[name] else _as_typed(usual[name]),
            "name": rule_label(table.ruleset.name, name),
        }
        for name, value in asdict(table.rules).items()
    ]
    return show_rows(rows, False, "")


def _as_typed(value: object) -> str:
    """As `--set` takes it."""
    if isinstance(value, tuple):
        return ",".join(value) or "none"
    return value if isinstance(value, str) else words(value)
