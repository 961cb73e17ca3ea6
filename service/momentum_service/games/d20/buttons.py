"""The d20 game's rows of buttons: on a card, in its menus, and in the party panel."""

from functools import lru_cache
from itertools import islice
from typing import cast

from msgspec.structs import replace

from momentum_service.catalogue import TRANSLATIONS, say, to_say
from momentum_service.games.d20.button_commands import AddToTotal, ApplyExhaustion, Settle
from momentum_service.games.d20.card_text import describe
from momentum_service.games.d20.findings import suspicion
from momentum_service.games.d20.groups import is_open
from momentum_service.games.d20.rules.commands import AmendRoll, Burn, CallRoll, SetExhaustion, Verdict
from momentum_service.games.d20.rules.events import RollMade
from momentum_service.games.d20.rules.house_rules import D20Rules
from momentum_service.games.d20.rules.rulings import failing_die, why_no_burn
from momentum_service.games.d20.rules.sheet import MINIMUM, D20Sheet
from momentum_service.games.d20.rules.terms import term
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.protocol.cards import Button, Field, Seat
from momentum_service.protocol.commands import (
    ChangeRules,
    Contest,
)
from momentum_service.protocol.shim_frames import EndFight
from momentum_service.views.audience import Part, Secrecy
from momentum_service.views.buttons import (
    aimed_at,
    asking,
    correction,
    more,
    nudges,
    open_menu,
    release,
    undo,
)
from momentum_service.views.display import Content
from momentum_service.views.table import contests

_VERDICTS: tuple[tuple[Verdict, str, str], ...] = (
    ("well_below", "✗✗", to_say("Missed by a lot")),
    ("below", "✗", to_say("Missed")),
    ("above", "✓", to_say("Made it")),
    ("well_above", "✓✓", to_say("Made it by a lot")),
)
# The label of the field for a number, its title, and the title of a button for one number.
_AC = to_say("AC"), to_say("Another AC"), to_say("AC {number}")
_DC = to_say("DC"), to_say("Another DC"), to_say("DC {number}")
_DC_FIELD = Field("dc", "number")
NEARBY = 6  # rolls offered on each side of this one for a contest


def row(campaign: Campaign, position: int, step: FoldResult) -> tuple[Button, ...]:
    """The GM's buttons on a roll's card."""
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
        switch = AmendRoll(targets=(entry,), die=dice.die, total=dice.total)
        label = (
            say("First die ({total})", total=dice.total)
            if using_other
            else say("Second die ({total})", total=dice.total)
        )
        buttons.append(Button(label, "gm", switch, title=say("Count the sheet's other d20"), quiet=True))
    crowded = any(button.quiet for button in buttons)
    return (*buttons, *_targets(roll, entry, is_open(step), crowded), more(entry))


def _targets(roll: RollMade, entry: str, needed: bool, crowded: bool) -> list[Button]:
    """The ways to say what a roll was against. Only a roll that needs a DC has any outside its menu."""
    alike = _any_targets(roll.kind == "attack", roll.verdict, roll.dc, needed, crowded, TRANSLATIONS.get())
    return aimed_at(entry, alike)


@lru_cache(maxsize=1024)
def _any_targets(
    is_attack: bool, verdict: Verdict | None, dc: int | None, needed: bool, crowded: bool, language: object
) -> tuple[Button, ...]:
    """As `_targets`, aimed at no roll yet. `language` only keys the cache."""
    buttons = []
    for each, mark, title in _VERDICTS:
        command, pressed = Settle(target="", verdict=each), verdict == each or None
        buttons.append(
            Button(mark, "gm", command, None, say(title), pressed=pressed, quiet=True, tucked=True)
        )
    noun, another, numbered = _AC if is_attack else _DC
    for number in (10, 15, 20):
        command, title = Settle(target="", dc=number), say(numbered, number=number)
        pressed, tucked = dc == number or None, crowded or not needed
        buttons.append(
            Button(str(number), "gm", command, None, title, pressed=pressed, quiet=True, tucked=tucked)
        )
    typed = asking(say(noun), Settle(target="", dc=0), _DC_FIELD, say(another), quiet=True)
    return (*buttons, replace(typed, tucked=not needed))


def _exhaustion(character: str, sheet: D20Sheet) -> list[Button]:
    if sheet.exhaustion <= sheet.exhaustion_set:
        return []
    command = ApplyExhaustion(character=character)
    return [
        Button(
            say("Apply exhaustion {level}", level=sheet.exhaustion),
            "gm",
            command,
            title=say("Put it on the character sheet"),
        )
    ]


def roll_menu(campaign: Campaign, entry: str) -> list[Button]:
    position = campaign.log.position_of(entry)
    roll = cast(RollMade, campaign.rolls.current(position))
    buttons = [
        asking(say("Add to the total"), AddToTotal(target=entry, by=0), Field("by", "number"), confirm=True),
        open_menu(say("Contest with…"), "contest", entry),
    ]
    for contest, other in campaign.rolls.contests_of(position)[-1:]:
        link = campaign[contest].id
        buttons += [
            *contests.corrections(link),
            undo(say("Undo the whole contest"), link, entry, campaign[other].id),
        ]
    if roll.target():
        buttons.append(correction(say("Remove the DC"), AmendRoll(targets=(entry,), dc=None)))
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
            say("{name}: {roll}", name=campaign.party.name_in(other), roll=describe(other.effective.event)),
            Contest(rolls=(step.effective.entry, other.effective.entry)),
        )
        for _, other in sorted(
            others, key=lambda each: abs(campaign.order.rank(each[0]) - campaign.order.rank(position))
        )[:NEARBY]
    ]


def _burn(character: str, sheet: D20Sheet) -> Burn:
    """The command for a burn at the score that its button was drawn for, and at no other."""
    return Burn(character=character, momentum=sheet.momentum)


def seat(character: str, name: str, sheet: D20Sheet, rules: D20Rules) -> Seat:
    die = failing_die(sheet.momentum, rules)
    title = say(
        "A sure success against a DC below {score}; momentum goes to {reset}",
        score=sheet.momentum,
        reset=sheet.reset,
    )
    command = _burn(character, sheet)
    asks = (
        Button(say("Burn against this DC"), "gm", command, field=_DC_FIELD),
        Button(say("The DC is below {score}", score=sheet.momentum), "gm", command),
    )
    burn = Button(say("Burn"), "owner", command, title=title, quiet=True, asks=asks)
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
        warning=say("Low momentum: a natural {die} fails", die=die) if die else "",
        notes=(
            *map(term, sheet.conditions),
            *([say("exhaustion {level}", level=sheet.exhaustion)] if sheet.exhaustion else []),
        ),
        buttons=(*([burn] if can_burn else []), *nudges(character, name), *_exhaustion(character, sheet)),
    )


def seat_menu(campaign: Campaign, character: str) -> list[Button]:
    return [asking(say("Exhaustion"), SetExhaustion(character=character, level=0), Field("level", "number"))]


def panel(rules: D20Rules) -> Content:
    notes = [Part(say("Paused: rolls change nothing"), Secrecy.OPEN)] if rules.paused else []
    usual = Field("set.default_dc", "number", optional=True, value=rules.default_dc)
    pause = ChangeRules(set={"paused": not rules.paused})
    title = say("Rolls are logged and change nothing")
    example = say("Call for a roll, as in: Perception 15")
    buttons = [
        asking(say("Call"), CallRoll(label=""), Field("label", "text"), example),
        Button(
            say("Usual DC"), "gm", ChangeRules(set={}), title=say("For rolls that have no DC"), field=usual
        ),
        Button(say("Pause"), "gm", pause, title=title, pressed=rules.paused, tucked=not rules.paused),
    ]
    if rules.fight_dc is not None:
        notes.append(Part(say("This fight's AC: {number}", number=rules.fight_dc)))
        buttons.append(Button(say("End fight"), "gm", EndFight(), title=say("Forget this fight's AC")))
    return Content(tuple(notes), tuple(buttons))
