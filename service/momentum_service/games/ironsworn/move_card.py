"""The line and the buttons under a move's own chat message."""

from typing import cast

from msgspec.structs import replace

from momentum_adapters.readings import STAT_ROLL
from momentum_service.games.ironsworn import card_text
from momentum_service.games.ironsworn.offers import Offer, offers
from momentum_service.games.ironsworn.rules.dice import Dice, thrown
from momentum_service.games.ironsworn.rules.events import DiceIgnored, DiceRerolled, MoveBurned, MoveMade
from momentum_service.games.ironsworn.rules.moves import is_known
from momentum_service.games.ironsworn.rules.rulings import MoveRuling, dice_of
from momentum_service.games.ironsworn.rules.sheet import NEW
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.protocol.cards import Button, Field
from momentum_service.protocol.events import FollowUp
from momentum_service.protocol.rulings import HELD, Ruling
from momentum_service.views.audience import Part, Secrecy, parts, score_part
from momentum_service.views.buttons import more, release, undo
from momentum_service.views.display import Content
from momentum_service.views.text import words
from momentum_service.vtts import vtt_of

_UNDO: dict[type[FollowUp], str] = {
    MoveBurned: "Undo the burn",
    DiceRerolled: "Undo the re-roll",
    DiceIgnored: "Undo ignoring a die",
}


def card(campaign: Campaign, position: int, step: FoldResult) -> Content:
    entry, ruling = step.effective.entry, step.ruling
    if not isinstance(step.effective.event, MoveMade):
        return Content()
    if not isinstance(ruling, MoveRuling):
        return Content(buttons=(more(entry),))
    if step.effective.held:
        return Content((Part("Blind roll, held"),), (release(entry), more(entry)))

    dice = dice_of(step)
    offered = offers(step, dice, latest=campaign.party.sheet(step.effective.character).latest == entry)
    buttons = (*(offer.button() for offer in offered), more(entry))
    flags = parts(Secrecy.GM, card_text.explain(ruling.flags))
    played = campaign.rulings.as_played(position) or ruling
    if played.outcome not in (ruling.outcome, HELD):
        return Content(_as_played(ruling, played) + flags, tuple(replace(each, who="gm") for each in buttons))

    loud = ruling.outcome != _as_drawn(dice)
    harm = card_text.harm(ruling)
    told = bool(loud or harm or dice.burned or any(dice.rerolled))
    undrawn = vtt_of(entry) is None  # with real dice, nothing else says how the move came out
    said = card_text.outcome_line(dice, ruling) if told or undrawn else ""
    outcome = parts(Secrecy.OPEN if loud else Secrecy.SCORES, said)
    by_hand = parts(Secrecy.OPEN, card_text.BY_HAND) if _is_by_hand(dice.move, step) else ()
    hint = _hint(offered) if card_text.has_no_buttons(entry) else []
    changes = (
        parts(Secrecy.SCORES, *harm) + card_text.changes(step, dice, ruling) + parts(Secrecy.SCORES, *hint)
    )
    crossed = (ruling.before < 0) != (ruling.after < 0)
    matters = bool(told or hint or by_hand or crossed or ruling.setback)
    return Content(outcome + changes + by_hand + flags, buttons, loud, matters)


def _is_by_hand(move: MoveMade, step: FoldResult) -> bool:
    """Whether a move's reward is left to the table. A bare stat or progress roll is no move, and has none."""
    is_move = move.move or (move.label and move.progress is None and not move.label.startswith(STAT_ROLL))
    return bool(is_move) and step.rules.rewards == "auto" and not is_known(move, step.effective.edition)


def _as_drawn(dice: Dice) -> str:
    """The outcome on the VTT's card, which knows only the first dice and its own meter."""
    return thrown(dice.move, replace(NEW, momentum=dice.move.meter or 0)).outcome


def _as_played(ruling: MoveRuling, played: Ruling) -> tuple[Part, ...]:
    """The words for a move whose outcome changed with an earlier entry. Only the GM is told of that."""
    harm = card_text.harm(played) if isinstance(played, MoveRuling) else []
    moved = [score_part(ruling.before, ruling.after)] if ruling.before != ruling.after else []
    upset = f"after a correction this would be a {words(ruling.outcome)}; it stands as played"
    return (*parts(Secrecy.SCORES, words(played.outcome).capitalize(), *harm), *moved, Part(upset))


def _hint(offered: list[Offer]) -> list[str]:
    taken = " and ".join(offer.label.lower() for offer in offered if offer.pressed)
    left = ", ".join(offer.words for offer in offered if offer.pressed is None or not taken)
    lines = {"Chosen": taken, "Type !momentum and": left}
    return [f"{lead}: {text}" for lead, text in lines.items() if text]


def menu(campaign: Campaign, entry: str) -> list[Button]:
    position = campaign.log.position_of(entry)
    move = cast(MoveMade, campaign.rolls.current(position))
    buttons = [
        undo(label, *follow_ups)
        for kind, label in _UNDO.items()
        if (follow_ups := [campaign[later].id for later, _ in campaign.log.naming(position, kind)])
    ]
    name, value = ("bonus", move.bonus) if move.progress is None else ("progress", move.progress)
    amend = {"type": "amend", "targets": [entry]}
    fix = Button(f"Change the {name}", "gm", amend, field=Field(name, "number", value=value), confirm=True)
    return [*buttons, fix]
