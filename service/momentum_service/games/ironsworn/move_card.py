"""The line and the buttons under a move's own chat message."""

from typing import cast

from msgspec.structs import replace

from momentum_adapters.readings import STAT_ROLL
from momentum_service.catalogue import listed, say, to_say
from momentum_service.games.ironsworn import asset_rerolls, card_text
from momentum_service.games.ironsworn.offers import Offer, offers
from momentum_service.games.ironsworn.rules.commands import (
    AmendMove,
)
from momentum_service.games.ironsworn.rules.dice import thrown
from momentum_service.games.ironsworn.rules.events import DiceIgnored, DiceRerolled, MoveBurned, MoveMade
from momentum_service.games.ironsworn.rules.house_rules import has_options
from momentum_service.games.ironsworn.rules.moves import is_known
from momentum_service.games.ironsworn.rules.rulings import MoveRuling, dice_of
from momentum_service.games.ironsworn.rules.sheet import NEW
from momentum_service.games.ironsworn.rules.terms import term
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.protocol.cards import Button, Field, Tone
from momentum_service.protocol.events import FollowUp
from momentum_service.protocol.rulings import HELD, Ruling
from momentum_service.views.audience import Part, Secrecy, parts, score_part
from momentum_service.views.buttons import asking, more, release, undo
from momentum_service.views.display import Content
from momentum_service.vtts import vtt_of

_UNDO: dict[type[FollowUp], str] = {
    MoveBurned: to_say("Undo the burn"),
    DiceRerolled: to_say("Undo the re-roll"),
    DiceIgnored: to_say("Undo ignoring a die"),
}
_OUTCOMES = {"miss": to_say("Miss"), "weak_hit": to_say("Weak hit"), "strong_hit": to_say("Strong hit")}


def card(campaign: Campaign, position: int, step: FoldResult) -> Content:
    entry, ruling = step.effective.entry, step.ruling
    if not isinstance(step.effective.event, MoveMade):
        return Content()
    if not isinstance(ruling, MoveRuling):
        return Content(buttons=(more(entry),))
    if step.effective.held:
        return Content((Part(say("Blind roll, held")),), (release(entry), more(entry)))

    dice = dice_of(step)
    latest = campaign.party.sheet(step.effective.character).latest == entry
    offered = offers(step, dice, latest, risky=has_options(campaign.rules))
    by_asset = asset_rerolls.button(entry, dice) if latest else ()
    buttons = (*(offer.button() for offer in offered), *by_asset, more(entry))
    flags = parts(Secrecy.GM, card_text.explain(ruling.flags))
    played = campaign.rulings.as_played(position) or ruling
    if played.outcome not in (ruling.outcome, HELD):
        return Content(_as_played(ruling, played) + flags, tuple(replace(each, who="gm") for each in buttons))

    loud = ruling.outcome != _as_drawn(step.effective.event)
    harm = card_text.harm(ruling)
    told = bool(loud or harm or dice.burned or dice.by_asset or any(dice.rerolled))
    undrawn = vtt_of(entry) is None  # with real dice, nothing else says how the move came out
    said = card_text.outcome_line(dice, ruling) if told or undrawn else ""
    tone: Tone = "burn" if dice.burned else "loss" if ruling.outcome == "miss" else "gain"
    outcome = parts(Secrecy.OPEN if loud else Secrecy.SCORES, said, tone=tone)
    by_hand = parts(Secrecy.OPEN, say(card_text.BY_HAND)) if _is_by_hand(dice.move, step) else ()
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


def _as_drawn(move: MoveMade) -> str:
    """The outcome on the VTT's card, which knows only the first dice and its own meter."""
    return thrown(move, replace(NEW, momentum=move.meter or 0)).outcome


def _as_played(ruling: MoveRuling, played: Ruling) -> tuple[Part, ...]:
    """The words for a move whose outcome changed with an earlier entry. Only the GM is told of that."""
    harm = card_text.harm(played) if isinstance(played, MoveRuling) else []
    moved = [score_part(ruling.before, ruling.after)] if ruling.before != ruling.after else []
    upset = say(
        "after a correction this would be a {outcome}; it stands as played", outcome=term(ruling.outcome)
    )
    return (*parts(Secrecy.SCORES, say(_OUTCOMES[played.outcome]), *harm), *moved, Part(upset))


def _hint(offered: list[Offer]) -> list[str]:
    """For a player with no buttons: what is chosen, and what they may still type."""
    taken = [offer.label for offer in offered if offer.pressed]
    left = [offer.words for offer in offered if offer.pressed is None or not taken]
    lines = [say("Chosen: {options}", options=listed(taken))] if taken else []
    if left:
        lines.append(say("Type !momentum and: {commands}", commands=", ".join(left)))
    return lines


def menu(campaign: Campaign, entry: str) -> list[Button]:
    position = campaign.log.position_of(entry)
    move = cast(MoveMade, campaign.rolls.current(position))
    buttons = [
        undo(say(label), *follow_ups)
        for kind, label in _UNDO.items()
        if (follow_ups := [campaign[later].id for later, _ in campaign.log.naming(position, kind)])
    ]
    if move.progress is None:
        label, field = say("Change the bonus"), Field("bonus", "number", value=move.bonus)
    else:
        label, field = say("Change the progress"), Field("progress", "number", value=move.progress)
    return [*buttons, asking(label, AmendMove(targets=(entry,)), field, confirm=True)]
