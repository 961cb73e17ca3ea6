"""Carries out a command, and says whose it is."""

from momentum_service.app.unit_of_work import UnitOfWork
from momentum_service.games.ironsworn import card_text
from momentum_service.games.ironsworn.button_commands import Mark, Risk
from momentum_service.games.ironsworn.rules import commands, decide
from momentum_service.games.ironsworn.rules.sheet import FULL, MINIMUM, NEW
from momentum_service.ledger.campaign import Campaign
from momentum_service.protocol.cards import Notice
from momentum_service.protocol.commands import Adjust, Command
from momentum_service.protocol.events import Rolled
from momentum_service.protocol.reading import convert
from momentum_service.protocol.replies import Refusal, Throw
from momentum_service.views.audience import AsPlayers, seen_name

# A player's own, as on a paper sheet. Not `reroll`, which carries its faces.
_OF_A_CHARACTER = (commands.Burn, commands.Declare, commands.SetSheet, commands.Debility, Adjust, Mark)
_OF_A_MOVE = (Risk, commands.Ignore, commands.Choose)


def perform(work: UnitOfWork, command: Command) -> Throw | None:
    match command:
        case Risk():
            return _risk(work, command)
        case Mark():
            _mark(work, command)
        case Adjust():
            _adjust(work, command)
        case commands.Declare():
            # Both options have to be announced before the roll.
            _tell(work, command.character, f" {card_text.describe(work.do(command).event)}.")
        case commands.SetSheet():
            _set_sheet(work, command)
        case _:
            work.do(command)
    return None


def _tell(work: UnitOfWork, character: str, text: str, score: bool = False) -> None:
    campaign = work.campaign
    if campaign.sheet(character):
        gm = score and campaign.rules.show_changes == "gm"
        work.notices.append(Notice(seen_name(campaign, character, gm) + text, "gm" if gm else "everyone"))


def _adjust(work: UnitOfWork, adjust: Adjust) -> None:
    excess = MINIMUM - (work.campaign.sheet(adjust.character) or NEW).momentum - (adjust.by or 0)
    work.do(adjust)
    if excess > 0:
        _tell(work, adjust.character, f" is at {MINIMUM}. {card_text.setback(excess)}.", score=True)


def _set_sheet(work: UnitOfWork, command: commands.SetSheet) -> None:
    entry = work.do(command)
    if card_text.has_no_buttons(entry.id):
        _tell(work, command.character, f": {card_text.describe(entry.event)}")


def _mark(work: UnitOfWork, mark: Mark) -> None:
    level = getattr(work.campaign.sheet(mark.character) or NEW, mark.track) + mark.by
    left = {mark.track: max(0, min(level, FULL))}
    _set_sheet(work, commands.SetSheet(id=mark.id, character=mark.character, **left))
    if level < 0:
        _adjust(work, Adjust(id=mark.id, character=mark.character, by=level, reason=f"out of {mark.track}"))


def _risk(work: UnitOfWork, risk: Risk) -> Throw | None:
    known = AsPlayers(work.campaign)  # the dice are thrown in the open
    play, count = decide.rerollable(risk.target, risk.dice, known).play, sum(risk.dice)
    if work.thrown is None:
        label = f"{known.name(play.character)}: Risky Strike re-roll"
        return Throw(id=work.id, dice=(10,) * count, character=play.character, label=label)
    if len(work.thrown) != count:
        raise Refusal("invalid", f"The field 'thrown' must hold one face for each of the {count} dice.")
    faces = iter(work.thrown)
    challenge = [next(faces) if again else None for again in risk.dice]
    work.do(convert({"id": risk.id, "target": play.entry, "challenge": challenge}, commands.Reroll))
    return None


def acts_for(campaign: Campaign, command: Command) -> str | None:
    target = command.target if isinstance(command, (*_OF_A_MOVE, commands.Burn)) else None
    if target is None:
        return command.character if isinstance(command, _OF_A_CHARACTER) else None
    # One answer for an unknown, held or NPC's roll, so that asking gives none of them away.
    position = campaign.log.positions.get(target)
    if position is None or not isinstance(campaign.log[position].event, Rolled):
        return None
    step = campaign.roll(target)
    if step is None or not step.play.public:
        return None
    burner = command.character if isinstance(command, commands.Burn) else step.play.character
    return step.play.character if campaign.timeline.roster.who(burner) == step.play.character else None
