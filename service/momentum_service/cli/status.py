"""`status`. It has a module to itself, so that it starts quickly."""

from collections.abc import Mapping
from typing import Annotated

import typer
from msgspec.structs import asdict

from momentum_service.cli.common import Problem, out, party_table, print_json, read_campaign, say
from momentum_service.cli.options import CampaignName, Db, Json
from momentum_service.ledger.campaign import Campaign
from momentum_service.views.audience import Gm
from momentum_service.views.history import History
from momentum_service.views.text import counted, words

app = typer.Typer()


@app.command()
def status(
    campaign: CampaignName,
    db: Db,
    at: Annotated[
        int | None, typer.Option(metavar="N", help="The table as it was known at this position.")
    ] = None,
    session: Annotated[int | None, typer.Option(metavar="N", help="As this session ended.")] = None,
    as_json: Json = False,
) -> None:
    """Show everyone's momentum, now or at an earlier time."""
    table = read_campaign(db, campaign)
    length = table.version
    if session is not None:
        if at is not None:
            raise Problem("Give either --at or --session, not both.")
        table = table.as_it_ended(History(Gm(table)).session(session))
        at = table.version
    elif at is not None:
        if not 0 <= at <= length:
            raise Problem(f"There is no position {at}: the log has {counted(length, 'entry', 'entries')}.")
        table = Campaign(table.entries[:at])
    if as_json:
        print_json({"position": table.version, "rules": table.rules, "characters": table.characters()})
        return
    known = counted(length, "entry", "entries") if at is None else f"as it was known at #{at} of {length:,}"
    say(f"{campaign} · {table.game.name} · {known}")
    out.print(party_table(table) if table.states else "Nobody has momentum yet.")
    if retired := [table.name(who) for who in table.states if table.is_retired(who)]:
        say(f"Retired: {', '.join(retired)}")
    usual = asdict(table.game.ruleset.default_rules)
    changed = {name: value for name, value in asdict(table.rules).items() if value != usual[name]}
    if changed:
        say(f"House rules: {rules_in_words(changed)}")


def rules_in_words(rules: Mapping[str, object]) -> str:
    return ", ".join(f"{name} = {words(value)}" for name, value in rules.items())
