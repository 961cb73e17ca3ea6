"""A character's row in the party panel, and the menus behind it."""

from msgspec.structs import replace

from momentum_service.games.ironsworn.card_text import SUFFERED, ability_name, assets
from momentum_service.games.ironsworn.offers import choices
from momentum_service.games.ironsworn.rules.combat import RANKS, harm_in_trade
from momentum_service.games.ironsworn.rules.commands import Ability
from momentum_service.games.ironsworn.rules.house_rules import IronswornRules, SwornRules
from momentum_service.games.ironsworn.rules.moves import name_of
from momentum_service.games.ironsworn.rules.rulings import dice_of
from momentum_service.games.ironsworn.rules.sheet import DEBILITIES, FULL, MAXIMUM, MINIMUM, SwornSheet
from momentum_service.ledger.campaign import Campaign
from momentum_service.protocol.cards import Button, Field, Seat
from momentum_service.views.buttons import nudges, open_menu

ABILITIES: dict[Ability, str] = {
    "master_at_trading_blows_1": "take 1 less harm in a trade",
    "master_at_trading_blows_2": "+1 momentum for a trade",
    "master_at_trading_blows_3": "+1 to Endure Harm after a trade",
    "risky_striker_1": "+1 to the score for re-rolling both dice",
    "risky_striker_2": "+1 momentum for a re-roll",
    "risky_striker_3": "ignore a re-rolled die for 1 spirit",
}


def seat(character: str, name: str, sheet: SwornSheet, rules: SwornRules) -> Seat:
    buttons = list(nudges(character, name))
    if isinstance(rules, IronswornRules):
        trade = open_menu("Trade…", "trade", character, f"Trade blows on {name}'s next Strike or Clash")
        risky = {"type": "declare", "character": character, "risky_strike": not sheet.risky_strike}
        title = f"Risky Strike on {name}'s next Strike"
        buttons += [trade, Button("Risky", "owner", risky, title=title, pressed=sheet.risky_strike)]
    own = open_menu("Sheet…", "sheet", character, f"Sheet of {name}: health, spirit and more")
    buttons += [
        open_menu("Suffer…", "suffer", character, f"Suffer harm or stress, for {name}"),
        replace(own, stays_open=True),
    ]
    if count := len(sheet.to_choose):
        label = f"{count} choices waiting" if count > 1 else "A choice waiting"
        buttons.append(open_menu(f"{label}…", "choices", character, f"{label} for {name}"))
    warning = f"Negative momentum: an action die of {-sheet.momentum} counts 0" if sheet.momentum < 0 else ""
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


def _notes(sheet: SwornSheet) -> tuple[str, ...]:
    for_next_move = {
        f"trading blows ({sheet.trade_blows})": sheet.trade_blows,
        "Risky Strike": sheet.risky_strike,
        "+1 to Endure Harm": sheet.braced,
    }
    lasting = (
        f"health {sheet.health}",
        f"spirit {sheet.spirit}",
        *sheet.conditions,
        *assets(sheet.abilities),
    )
    return *lasting, *(note for note, holds in for_next_move.items() if holds)


def trade_menu(campaign: Campaign, character: str) -> list[Button]:
    if not (sheet := campaign.party.sheet(character)):
        return []
    buttons = []
    for rank in RANKS:
        declared = rank == sheet.trade_blows
        command = {"type": "declare", "character": character, "trade_blows": None if declared else rank}
        label = f"{rank.capitalize()} foe: take {harm_in_trade(rank, sheet)}"
        buttons.append(Button(label, "owner", command, pressed=declared))
    return buttons


def suffer_menu(campaign: Campaign, character: str) -> list[Button]:
    if not campaign.party.sheet(character):
        return []
    mark = {"type": "mark", "character": character}
    return [
        Button(f"{amount} {word}", "owner", mark | {"track": track, "by": -amount})
        for track, word in SUFFERED.items()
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
    command = {"type": "sheet", "character": character}
    numbers = {"health": "Health", "spirit": "Spirit", "reset_bonus": "Reset bonus"}
    buttons = [
        Button(label, "owner", command, field=Field(name, "number", value=getattr(sheet, name)))
        for name, label in (numbers | {"harm": "Harm dealt"} if fights else numbers).items()
    ]
    mark = {"type": "condition", "character": character}
    for debility in dict.fromkeys((*DEBILITIES[rules.game], *sheet.conditions)):
        held = debility in sheet.conditions
        toggle = mark | {"name": debility, "active": not held}
        buttons.append(Button(debility.capitalize(), "owner", toggle, pressed=held))
    custom = mark | {"active": True, "custom": True}
    buttons.append(Button("Custom debility", "owner", custom, field=Field("name", "text")))
    for ability, effect in ABILITIES.items() if fights else ():
        label, held = ability_name(ability), ability in sheet.abilities
        unlock = {"type": "unlock", "character": character, "ability": ability, "held": not held}
        buttons.append(Button(label, "owner", unlock, title=f"{label}: {effect}", pressed=held))
    return buttons
