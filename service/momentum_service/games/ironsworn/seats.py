"""A character's row in the party panel, and the menus behind it."""

from msgspec.structs import replace

from momentum_service.catalogue import say, say_count, to_say
from momentum_service.games.ironsworn.button_commands import Unlock
from momentum_service.games.ironsworn.card_text import ability_name, assets
from momentum_service.games.ironsworn.offers import choices
from momentum_service.games.ironsworn.rules.combat import RANKS, harm_in_trade
from momentum_service.games.ironsworn.rules.commands import (
    Ability,
    Debility,
    Declare,
    Mark,
    Rank,
    SetSheet,
    TrackName,
)
from momentum_service.games.ironsworn.rules.house_rules import IronswornRules, SwornRules, has_options
from momentum_service.games.ironsworn.rules.moves import name_of
from momentum_service.games.ironsworn.rules.rulings import dice_of
from momentum_service.games.ironsworn.rules.sheet import DEBILITIES, FULL, MAXIMUM, MINIMUM, SwornSheet
from momentum_service.games.ironsworn.rules.terms import term
from momentum_service.ledger.campaign import Campaign
from momentum_service.protocol.cards import Button, Field, Seat
from momentum_service.views.buttons import asking, nudges, open_menu
from momentum_service.vtts import vtt_named

ABILITIES: dict[Ability, str] = {
    "master_at_trading_blows_1": to_say("take 1 less harm in a trade"),
    "master_at_trading_blows_2": to_say("+1 momentum for a trade"),
    "master_at_trading_blows_3": to_say("+1 to Endure Harm after a trade"),
    "risky_striker_1": to_say("+1 to the score for re-rolling both dice"),
    "risky_striker_2": to_say("+1 momentum for a re-roll"),
    "risky_striker_3": to_say("ignore a re-rolled die for 1 spirit"),
}
_TRADES: dict[Rank, str] = {
    "troublesome": to_say("Troublesome foe: take {harm}"),
    "dangerous": to_say("Dangerous foe: take {harm}"),
    "formidable": to_say("Formidable foe: take {harm}"),
    "extreme": to_say("Extreme foe: take {harm}"),
    "epic": to_say("Epic foe: take {harm}"),
}
_SUFFERED: dict[TrackName, str] = {"health": to_say("{amount} harm"), "spirit": to_say("{amount} stress")}


def seat(character: str, name: str, sheet: SwornSheet, rules: SwornRules) -> Seat:
    own = open_menu(
        say("Sheet…"), "sheet", character, say("Sheet of {name}: health, spirit and more", name=name)
    )
    buttons = [
        open_menu(say("Suffer…"), "suffer", character, say("Suffer harm or stress, for {name}", name=name)),
        replace(own, stays_open=True),
    ]
    options = _options(character, name, sheet) if has_options(rules) else []
    buttons = [*nudges(character, name), *options, *(replace(button, tucked=True) for button in buttons)]
    if count := len(sheet.to_choose):
        if count == 1:
            label, title = say("A choice waiting…"), say("A choice waiting for {name}", name=name)
        else:
            label = say_count("{count} choice waiting…", "{count} choices waiting…", count)
            title = say_count(
                "{count} choice waiting for {name}", "{count} choices waiting for {name}", count, name=name
            )
        buttons.append(open_menu(label, "choices", character, title))
    warning = (
        say("Negative momentum: an action die of {die} counts 0", die=-sheet.momentum)
        if sheet.momentum < 0
        else ""
    )
    return Seat(
        character,
        name,
        sheet.momentum,
        MINIMUM,
        sheet.reset,
        sheet.maximum,
        MAXIMUM,
        low_below=0,
        warning=warning,
        notes=_notes(sheet),
        buttons=tuple(replace(button, who="owner") for button in buttons),
    )


def _options(character: str, name: str, sheet: SwornSheet) -> list[Button]:
    """The buttons that declare the two options. Once a fight's foe has a rank, each is one press."""
    title = say("Trade blows on {name}'s next Strike or Clash", name=name)
    risky = Button(
        say("Risky"),
        "owner",
        Declare(character=character, risky_strike=not sheet.risky_strike),
        title=say("Risky Strike on {name}'s next Strike", name=name),
        pressed=sheet.risky_strike,
    )
    if sheet.foe is None:
        buttons = [open_menu(say("Trade…"), "trade", character, title), risky]
    else:
        trade = Declare(character=character, trade_blows=None if sheet.trade_blows else sheet.foe)
        label = say("Trade ({rank})", rank=term(sheet.foe))
        buttons = [
            Button(label, "owner", trade, title=title, pressed=bool(sheet.trade_blows)),
            risky,
            open_menu(say("Other foe…"), "trade", character, say("Another rank for {name}'s foe", name=name)),
        ]
    return [replace(button, tucked=True) for button in buttons]


def _notes(sheet: SwornSheet) -> tuple[str, ...]:
    """The sheet's values that are not as usual, what holds for the next move, and then its assets."""
    notes = [say("health {value}", value=sheet.health)] if sheet.health < FULL else []
    if sheet.spirit < FULL:
        notes.append(say("spirit {value}", value=sheet.spirit))
    notes += map(term, sheet.conditions)
    if sheet.trade_blows:
        notes.append(say("trading blows ({rank})", rank=term(sheet.trade_blows)))
    if sheet.risky_strike:
        notes.append(say("Risky Strike"))
    if sheet.braced:
        notes.append(say("+1 to Endure Harm"))
    return (*notes, *assets(sheet.abilities))


def trade_menu(campaign: Campaign, character: str) -> list[Button]:
    if not (sheet := campaign.party.sheet(character)):
        return []
    buttons = []
    for rank in RANKS:
        declared = rank == sheet.trade_blows
        command = Declare(character=character, trade_blows=None if declared else rank)
        label = say(_TRADES[rank], harm=harm_in_trade(rank, sheet))
        buttons.append(Button(label, "owner", command, pressed=declared))
    return buttons


def suffer_menu(campaign: Campaign, character: str) -> list[Button]:
    if not campaign.party.sheet(character):
        return []
    return [
        Button(say(label, amount=amount), "owner", Mark(character=character, track=track, by=-amount))
        for track, label in _SUFFERED.items()
        for amount in range(1, FULL + 1)
    ]


def choices_menu(campaign: Campaign, character: str) -> list[Button]:
    """The options of each move that waits for a choice, the latest first."""
    sheet, buttons = campaign.party.sheet(character), []
    for step in filter(None, map(campaign.rolls.step, reversed(sheet.to_choose if sheet else ()))):
        dice = dice_of(step)
        move = name_of(dice.move.move or "")
        buttons += [replace(offer.button(), label=f"{move} · {offer.label}") for offer in choices(dice, step)]
    return buttons


def sheet_menu(campaign: Campaign, character: str) -> list[Button]:
    if not (sheet := campaign.party.sheet(character)):
        return []
    rules = campaign.rules
    fights = isinstance(rules, IronswornRules)
    numbers = [
        (say("Health"), "health", SetSheet(character=character, health=0)),
        (say("Spirit"), "spirit", SetSheet(character=character, spirit=0)),
        (say("Reset bonus"), "reset_bonus", SetSheet(character=character, reset_bonus=0)),
    ]
    if fights:
        numbers.append((say("Harm dealt"), "harm", SetSheet(character=character, harm=0)))
    buttons = [
        asking(label, command, Field(name, "number", value=getattr(sheet, name)))
        for label, name, command in numbers
    ]
    buttons += _debility_buttons(campaign, character, sheet)
    for ability, effect in ABILITIES.items() if has_options(rules) else ():
        label, held = ability_name(ability), ability in sheet.abilities
        unlock = Unlock(character=character, ability=ability, held=not held)
        title = say("{ability}: {effect}", ability=label, effect=say(effect))
        buttons.append(Button(label, "owner", unlock, title=title, pressed=held))
    return [replace(button, who="owner") for button in buttons]


def _debility_buttons(campaign: Campaign, character: str, sheet: SwornSheet) -> list[Button]:
    """Where the VTT's sheet reports debilities they are marked there, since none is written back to it."""
    reported = any(vtt_named(world.source).players_have_buttons for world in campaign.vtt.worlds())
    if reported:
        offered = [name for name in sheet.conditions if name not in sheet.from_sheet]
    else:
        offered = list(dict.fromkeys((*DEBILITIES[campaign.rules.game], *sheet.conditions)))
    buttons = []
    for debility in offered:
        held = debility in sheet.conditions
        toggle = Debility(character=character, name=debility, active=not held)
        buttons.append(Button(term(debility), "owner", toggle, pressed=held))
    custom = Debility(character=character, name="", active=True, custom=True)
    return buttons if reported else [*buttons, asking(say("Custom debility"), custom, Field("name", "text"))]
