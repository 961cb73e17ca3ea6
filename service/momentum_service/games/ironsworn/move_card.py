"""The line and the buttons under a move's own chat message."""

from typing import cast

from msgspec.structs import replace

from momentum_service.games.ironsworn import card_text
from momentum_service.games.ironsworn.offers import Offer, offers
from momentum_service.games.ironsworn.rules.dice import Dice, thrown
from momentum_service.games.ironsworn.rules.events import DiceIgnored, DiceRerolled, MoveBurned, MoveMade
from momentum_service.games.ironsworn.rules.rulings import MoveRuling, dice_of
from momentum_service.games.ironsworn.rules.sheet import NEW
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.protocol.cards import Button, Card, Field
from momentum_service.protocol.events import FollowUp
from momentum_service.protocol.rulings import HELD, Ruling
from momentum_service.views.buttons import correction, more

_UNDO: dict[type[FollowUp], str] = {
    MoveBurned: "Undo the burn",
    DiceRerolled: "Undo the re-roll",
    DiceIgnored: "Undo ignoring a die",
}


def card(campaign: Campaign, position: int, step: FoldResult) -> Card:
    play, ruling = step.play, step.ruling
    blank = Card(play.entry, play.character, campaign.name_in(step))
    if not isinstance(play.event, MoveMade):
        return blank
    if not isinstance(ruling, MoveRuling):
        return replace(blank, buttons=(more(play.entry),))
    if play.held:
        command = {"type": "amend", "targets": [play.entry], "secret": False}
        release = Button("Release", "gm", command, title="Count this blind roll, and show its change")
        return replace(blank, gm_line="Blind roll, held", buttons=(release, more(play.entry)))

    dice = dice_of(step)
    offered = offers(step, dice, latest=campaign.sheet(play.character).latest == play.entry)
    buttons = (*(offer.button() for offer in offered), more(play.entry))
    drawn = replace(blank, gm_line=card_text.explain(ruling.flags), buttons=buttons)
    played = campaign.as_played(position) or ruling
    if played.outcome not in (ruling.outcome, HELD):
        return _as_played(drawn, ruling, played)

    loud = ruling.outcome != _as_drawn(dice)
    harm = card_text.harm(ruling)
    told = loud or harm or dice.burned or any(dice.rerolled)
    parts = [
        *([card_text.outcome_line(dice, ruling)] if told else []),
        *harm,
        *card_text.changes(step, dice, ruling),
    ]
    hint = _hint(offered) if card_text.has_no_buttons(play.entry) else []
    crossed = (ruling.before < 0) != (ruling.after < 0)
    matters = bool(told or hint or crossed or ruling.setback)
    return replace(drawn, line=" · ".join([*parts, *hint]), loud=loud, matters=matters)


def _as_drawn(dice: Dice) -> str:
    """The outcome on the VTT's card, which knows only the first dice and its own meter."""
    return thrown(dice.move, replace(NEW, momentum=dice.move.meter or 0)).outcome


def _as_played(drawn: Card, ruling: MoveRuling, played: Ruling) -> Card:
    """A correction of an earlier entry changed this outcome, and only the GM is told."""
    parts = [card_text.spoken(played.outcome).capitalize()]
    if isinstance(played, MoveRuling):
        parts += card_text.harm(played)
    if ruling.before != ruling.after:
        parts.append(f"Momentum {ruling.before} → {ruling.after}")
    upset = f"after a correction this would be a {card_text.spoken(ruling.outcome)}; it stands as played"
    return replace(
        drawn,
        line=" · ".join(parts),
        gm_line=" · ".join(filter(None, (upset, drawn.gm_line))),
        buttons=tuple(replace(button, who="gm") for button in drawn.buttons),
    )


def _hint(offered: list[Offer]) -> list[str]:
    taken = " and ".join(offer.label.lower() for offer in offered if offer.pressed)
    left = ", ".join(offer.words for offer in offered if offer.pressed is None or not taken)
    return [f"Chosen: {taken}"] * bool(taken) + [f"Type !momentum and: {left}"] * bool(left)


def menu(campaign: Campaign, entry: str) -> list[Button]:
    log, position = campaign.log, campaign.log.positions[entry]
    move = cast(MoveMade, campaign.timeline.rerolls.current(position))
    buttons = [
        correction(label, {"type": "undo", "targets": follow_ups})
        for kind, label in _UNDO.items()
        if (follow_ups := [log[later].id for later, _ in log.naming(position, kind)])
    ]
    name, value = ("bonus", move.bonus) if move.progress is None else ("progress", move.progress)
    amend = {"type": "amend", "targets": [entry]}
    fix = Button(f"Change the {name}", "gm", amend, field=Field(name, "number", value=value), confirm=True)
    return [*buttons, fix]
