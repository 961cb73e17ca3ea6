"""The re-roll that many assets allow. The player says that theirs does, and the VTT throws in the open."""

from momentum_service.catalogue import say
from momentum_service.games.ironsworn.button_commands import Risk
from momentum_service.games.ironsworn.rules.commands import NEITHER, Which
from momentum_service.games.ironsworn.rules.decide import NO_REROLL
from momentum_service.games.ironsworn.rules.dice import Dice, why_no_asset_reroll
from momentum_service.games.ironsworn.rules.events import MoveMade
from momentum_service.games.ironsworn.rules.rulings import dice_of
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.ledger.seen import Seen
from momentum_service.protocol.cards import Button, MenuQuery
from momentum_service.protocol.replies import Refusal
from momentum_service.views.audience import Audience

FIRST, SECOND, BOTH = (True, False), (False, True), (True, True)


def refuse_second(step: FoldResult) -> None:
    """Refuses a move's second one. Nothing checks the asset, so a move could be thrown until it hit."""
    if dice_of(step).by_asset:
        raise Refusal(
            NO_REROLL, say("An asset has re-rolled this move already. Only the GM can change its dice now.")
        )


def button(entry: str, dice: Dice) -> tuple[Button, ...]:
    """The card's button that opens `menu`, unless no die may be re-rolled."""
    if dice.by_asset or why_no_asset_reroll(dice, BOTH, action_die=False):
        return ()
    title = say("Re-roll dice, if one of your assets allows it")
    return (Button(say("Asset re-roll…"), "owner", menu=MenuQuery("reroll", entry), title=title, quiet=True),)


def menu(campaign: Campaign, entry: str) -> list[Button]:
    """A button for each choice of dice. Any player may ask, so it names only faces that everyone saw."""
    table, position = Audience(campaign), campaign.log.position_of(entry)
    is_move = position and isinstance(campaign[position].event, MoveMade) and table.sees_dice(position)
    step = campaign.rolls.step(entry) if is_move else None
    if step is None or not table.sees_step(step):
        return []
    dice = dice_of(step) if step.effective.seen > Seen.RELEASED else None
    if dice and dice.by_asset:
        return []
    singles = _challenge_dice(dice)
    choices = [
        (say("The action die"), NEITHER, True),
        *((alone, which, False) for which, alone, _ in singles),
        (say("Both challenge dice"), BOTH, False),
        *((with_action, which, True) for which, _, with_action in singles),
        (say("All three dice"), BOTH, True),
    ]
    return [
        Button(label, "owner", Risk(target=step.effective.entry, dice=which, asset=True, action_die=action))
        for label, which, action in choices
        if not (dice and why_no_asset_reroll(dice, which, action))
    ]


def _challenge_dice(dice: Dice | None) -> list[tuple[Which, str, str]]:
    """Each challenge die, with its label alone and with the action die. Two that match are one."""
    if dice is None:
        return [
            (FIRST, say("The first challenge die"), say("The action die and the first")),
            (SECOND, say("The second challenge die"), say("The action die and the second")),
        ]
    return [
        (which, say("The challenge die {face}", face=face), say("The action die and the {face}", face=face))
        for face, which in dict(zip(dice.challenge, (FIRST, SECOND), strict=True)).items()
    ]
