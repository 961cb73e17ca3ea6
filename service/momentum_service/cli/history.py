"""`status`, `log`, `why` and `whatif`: looking back over a campaign."""

from collections.abc import Mapping
from itertools import groupby, islice
from typing import Annotated

import typer
from msgspec.structs import asdict

from momentum_service.cli.common import Problem, grid, out, party_table, print_json, read_campaign, safe, say
from momentum_service.cli.listing import assignments, print_row
from momentum_service.cli.options import CampaignName, Character, Db, Json, OnlyCharacter, SetRules
from momentum_service.ledger.campaign import Campaign
from momentum_service.store.store import now
from momentum_service.views.audience import Gm
from momentum_service.views.corrections.summaries import unfinished_imports
from momentum_service.views.history import why
from momentum_service.views.history.listing import Filter, History
from momentum_service.views.history.records import record
from momentum_service.views.review import whatif
from momentum_service.views.table.recap import title_of
from momentum_service.views.text import counted, moment, words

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
        print_json({"position": table.version, "rules": table.rules, "characters": table.party.characters()})
        return
    known = counted(length, "entry", "entries") if at is None else f"as it was known at #{at} of {length:,}"
    say(f"{campaign} · {table.ruleset.name} · {known}")
    out.print(party_table(table) if table.states else "Nobody has momentum yet.")
    if retired := [table.party.name(who) for who in table.states if table.party.is_retired(who)]:
        say(f"Retired: {', '.join(retired)}")
    for sentence in unfinished_imports(table):
        say(sentence)
    usual = asdict(table.ruleset.default_rules)
    changed = {name: value for name, value in asdict(table.rules).items() if value != usual[name]}
    if changed:
        say(f"House rules: {_in_words(changed)}")


@app.command()
def log(
    campaign: CampaignName,
    db: Db,
    character: OnlyCharacter = None,
    session: Annotated[int | None, typer.Option(metavar="N", help="Only this session's.")] = None,
    kind: Annotated[
        str | None, typer.Option("--kind", "--type", help="Only one kind of entry, such as roll or undo.")
    ] = None,
    corrected: Annotated[
        bool, typer.Option("--corrected", help="Only corrections and what they changed.")
    ] = False,
    needs_dc: Annotated[bool, typer.Option("--needs-dc", help="Only rolls that have no DC.")] = False,
    search: Annotated[
        str | None, typer.Option(metavar="WORDS", help="Only entries with these words.")
    ] = None,
    last: Annotated[int | None, typer.Option(min=1, metavar="N", help="Only the latest N.")] = None,
    as_json: Json = False,
) -> None:
    """List what happened. Where they differ, it shows what was announced beside what holds today."""
    history = History(Gm(read_campaign(db, campaign), now()))
    only = Filter(
        character=character, session=session, kind=kind, corrected=corrected, needs_dc=needs_dc, search=search
    )
    newest = history.entries(only, newest_first=True, unlisted=as_json)
    entries = list(islice(newest, last and min(last, history.campaign.version)))[::-1]
    if as_json:
        for entry in entries:
            print_json(record(history.campaign, entry))
        return
    if not entries:
        say("No entry matches." if history.campaign.version else "The log is empty.")
    entries.sort(key=lambda entry: history.campaign.order.rank(entry.position))
    spans = list(history.campaign.sessions())
    for number, rows in groupby(map(history.row, entries), lambda row: row.session):
        span = spans[number - 1]
        day = moment(history.day_of(span)).astimezone()
        typer.secho(safe(f"{title_of(span)} · {day:%a %d %b %Y}"), bold=True)
        for row in rows:
            print_row(row, history.campaign.version, day.date())


@app.command("why")
def show_why(
    campaign: CampaignName,
    character: Character,
    db: Db,
    as_json: Json = False,
) -> None:
    """Explain a character's score, step by step from the last reset."""
    history = History(Gm(read_campaign(db, campaign)))
    found = why.why(history, character)
    if as_json:
        print_json(found)
        return
    who = found.character
    say(found.summary, "")
    say(f"{who.name} had {found.start}, and then:" if found.rows else f"{who.name} began with {found.start}.")
    for row in found.rows:
        print_row(row, history.campaign.version)
    if found.unmoved:
        say(f"{counted(found.unmoved, 'other roll')} moved nothing.")
    if found.held:
        say(f"{counted(found.held, 'blind roll')} will count once released.")
    conditions = f"; {', '.join(who.conditions)}" if who.conditions else ""
    say(f"So {who.name} has {who.momentum} (reset {who.reset}, maximum {who.max}{conditions}).")


@app.command("whatif")
def show_whatif(
    campaign: CampaignName,
    db: Db,
    rules: SetRules = None,
    burn_at: Annotated[
        int | None,
        typer.Option(metavar="N", help="Suppose that anyone with N or more burns when the DC allows."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Say how the rule is behaving, or compare the same rolls under other house rules."""
    played = read_campaign(db, campaign)
    found = whatif.whatif(played, assignments(rules, asdict(played.rules)), burn_at, alternatives=not rules)
    if as_json:
        print_json(found)
        return
    supposed = [_in_words(found.set)] * bool(found.set) + [f"burns at {burn_at}"] * (burn_at is not None)
    if supposed:
        say(f"The same rolls with {' and '.join(supposed)} from the start. Nothing is stored.")
    else:
        say("These rolls as played. Try other house rules with --set, or suppose burns with --burn-at.")
    say(*(remark.text + (f" House rule: {remark.rule}." if remark.rule else "") for remark in found.checkup))
    if found.alternatives:
        say("What if today's house rules had held from the start, with one change?")
        say(*(each.text for each in found.alternatives))
    everyone = [*found.characters, *[found.party] * (len(found.characters) > 1)]
    columns = {"As played": "played"}
    if any(each.played != each.in_force for fared in everyone for each in fared.measures):
        columns["If today's rules"] = "in_force"
    if supposed:
        columns["What if"] = "whatif"
    for fared in everyone:
        table = grid((f"{fared.name} ({counted(fared.rolls, 'roll')})", *columns), (), numbers=(1, 2, 3))
        table.columns[0].min_width = 28
        for each in fared.measures:
            cells = [f"{getattr(each, field):g}{each.unit}" for field in columns.values()]
            table.add_row(each.label, *cells, style="dim" if len(cells) > 1 == len(set(cells)) else "")
        out.print("", table)


def _in_words(rules: Mapping[str, object]) -> str:
    return ", ".join(f"{name} = {words(value)}" for name, value in rules.items())
