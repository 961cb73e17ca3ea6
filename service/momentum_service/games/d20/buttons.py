"""The d20 game's rows of buttons: on a card, in its menus, and in the party panel."""

from itertools import islice
from typing import cast

from msgspec.structs import replace

from momentum_service.games.d20.card_text import VERDICTS, describe
from momentum_service.games.d20.findings import suspicion
from momentum_service.games.d20.rules.commands import Burn
from momentum_service.games.d20.rules.events import RollMade
from momentum_service.games.d20.rules.house_rules import D20Rules
from momentum_service.games.d20.rules.ruleset import check_burn
from momentum_service.games.d20.rules.rulings import failing_die, why_no_burn
from momentum_service.games.d20.rules.sheet import MINIMUM, D20Sheet
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.protocol.cards import Button, Field, Seat
from momentum_service.views.audience import Audience, Part, Secrecy
from momentum_service.views.buttons import correction, more, nudges, open_menu, release, undo
from momentum_service.views.display import Content
from momentum_service.views.table import contests

_MARKS = {"well_below": "✗✗", "below": "✗", "above": "✓", "well_above": "✓✓"}
_VERDICTS = [(verdict, mark, VERDICTS[verdict].capitalize()) for verdict, mark in _MARKS.items()]
_DCS = {noun: [(dc, str(dc), f"{noun} {dc}") for dc in (10, 15, 20)] for noun in ("AC", "DC")}
_DC_FIELD = Field("dc", "number")
NEARBY = 6  # rolls offered on each side of this one for a contest


def row(campaign: Campaign, position: int, step: FoldResult) -> tuple[Button, ...]:
    roll, entry = cast(RollMade, step.effective.event), step.effective.entry
    found = suspicion(campaign, position, step)
    buttons = (
        [replace(found.action, quiet=True)]
        if found and found.action and not found.is_dismissed(campaign)
        else []
    )
    if step.effective.npc:
        return (*buttons, more(entry))
    if step.effective.held:
        buttons.append(release(entry))
    if step.ruling and "exhaustion" in step.ruling.reasons:
        buttons += _exhaustion(step.effective.character, campaign.party.sheet(step.effective.character))
    if roll.other:
        first = cast(RollMade, campaign[position].event)
        using_other = (roll.die, roll.total) == (roll.other.die, roll.other.total)
        dice = first if using_other else roll.other
        switch = {"type": "amend", "targets": [entry], "die": dice.die, "total": dice.total}
        label = f"{'First' if using_other else 'Second'} die ({dice.total})"
        buttons.append(Button(label, "gm", switch, title="Count the sheet's other d20", quiet=True))
    noun = "AC" if roll.kind == "attack" else "DC"
    for verdict, label, title in _VERDICTS:
        command = {"type": "settle", "target": entry, "verdict": verdict}
        buttons.append(
            Button(label, "gm", command, None, title, pressed=roll.verdict == verdict or None, quiet=True)
        )
    for dc, label, title in _DCS[noun]:
        given = {"type": "settle", "target": entry, "dc": dc}
        buttons.append(Button(label, "gm", given, None, title, pressed=roll.dc == dc or None, quiet=True))
    typed = {"type": "settle", "target": entry}
    return (*buttons, Button(noun, "gm", typed, None, f"Another {noun}", _DC_FIELD, quiet=True), more(entry))


def _exhaustion(character: str, sheet: D20Sheet) -> list[Button]:
    if sheet.exhaustion <= sheet.exhaustion_set:
        return []
    command = {"type": "apply_exhaustion", "character": character}
    return [
        Button(f"Apply exhaustion {sheet.exhaustion}", "gm", command, title="Put it on the character sheet")
    ]


def roll_menu(campaign: Campaign, entry: str) -> list[Button]:
    position = campaign.log.position_of(entry)
    roll = cast(RollMade, campaign.rolls.current(position))
    buttons = [
        Button(
            "Add to the total",
            "gm",
            {"type": "add_to_total", "target": entry},
            field=Field("by", "number"),
            confirm=True,
        ),
        open_menu("Contest with…", "contest", entry),
    ]
    for contest, other in campaign.rolls.contests_of(position)[-1:]:
        link = campaign[contest].id
        buttons += [
            *contests.corrections(link),
            undo("Undo the whole contest", link, entry, campaign[other].id),
        ]
    if roll.target():
        buttons.append(correction("Remove the DC", {"type": "amend", "targets": [entry], "dc": None}))
    return buttons


def contest_menu(campaign: Campaign, entry: str) -> list[Button]:
    step = campaign.rolls.step(entry)
    if step is None:
        return []
    position = campaign.log.position_of(step.effective.entry)
    linked = {other for _, other in campaign.rolls.contests_of(position)}
    others: list[tuple[int, FoldResult]] = []
    for side in (campaign.rolls.before(position), campaign.rolls.after(position)):
        others += islice(
            (
                (p, s)
                for p, s in side
                if s.effective.character != step.effective.character and p not in linked
            ),
            NEARBY,
        )
    return [
        correction(
            f"{campaign.party.name_in(other)}: {describe(other.effective.event)}",
            {"type": "contest", "rolls": [step.effective.entry, other.effective.entry]},
        )
        for _, other in sorted(
            others, key=lambda each: abs(campaign.order.rank(each[0]) - campaign.order.rank(position))
        )[:NEARBY]
    ]


def _burn(character: str, sheet: D20Sheet) -> dict[str, object]:
    """The command for a burn at the score that its button was drawn for, and at no other."""
    return {"type": "burn", "character": character, "momentum": sheet.momentum}


def burn_question(campaign: Campaign, character: str) -> tuple[str, Button]:
    """What the GM is asked of a player's burn, and the yes. Refuses a burn that no DC would allow."""
    check_burn(Burn(id="question", character=character), Audience(campaign))
    sheet = campaign.party.sheet(character)
    question = f"{campaign.party.name(character)} asks to burn momentum. Is the DC below {sheet.momentum}?"
    return question, Button("Yes, burn", "gm", _burn(character, sheet))


def seat(character: str, name: str, sheet: D20Sheet, rules: D20Rules) -> Seat:
    die = failing_die(sheet.momentum, rules)
    title = f"A sure success against a DC below {sheet.momentum}; momentum goes to {sheet.reset}"
    command = _burn(character, sheet)
    asks = (
        Button("Burn against this DC", "gm", command, field=_DC_FIELD),
        Button(f"The DC is below {sheet.momentum}", "gm", command),
    )
    burn = Button("Burn", "owner", command, title=title, asks=asks)
    can_burn = why_no_burn(sheet, None, rules) is None
    return Seat(
        character,
        name,
        sheet.momentum,
        MINIMUM,
        sheet.reset,
        sheet.maximum,
        rules.maximum,
        rules.low_below,
        warning=f"Low momentum: a natural {die} fails" if die else "",
        notes=(*sheet.conditions, *([f"exhaustion {sheet.exhaustion}"] if sheet.exhaustion else [])),
        buttons=(*([burn] if can_burn else []), *nudges(character, name), *_exhaustion(character, sheet)),
    )


def seat_menu(campaign: Campaign, character: str) -> list[Button]:
    return [
        Button(
            "Exhaustion", "gm", {"type": "exhaustion", "character": character}, field=Field("level", "number")
        )
    ]


def panel(rules: D20Rules) -> Content:
    notes = [Part("Paused: rolls change nothing", Secrecy.OPEN)] if rules.paused else []
    usual = Field("set.default_dc", "number", optional=True, value=rules.default_dc)
    pause = {"type": "rules", "set": {"paused": not rules.paused}}
    buttons = [
        Button(
            "Usual DC", "gm", {"type": "rules", "set": {}}, title="For rolls that have no DC", field=usual
        ),
        Button("Pause", "gm", pause, title="Rolls are logged and change nothing", pressed=rules.paused),
    ]
    if rules.fight_dc is not None:
        notes.append(Part(f"This fight's AC: {rules.fight_dc}"))
        buttons.append(Button("End fight", "gm", {"type": "end_fight"}, title="Forget this fight's AC"))
    return Content(tuple(notes), tuple(buttons))
