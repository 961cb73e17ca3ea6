"""What Ironsworn does with its commands, and with a VTT's moves and sheets."""

from collections.abc import Callable
from typing import Any, cast

from msgspec import UNSET

from momentum_adapters.readings import ActorState, IronswornMove
from momentum_service.app.handler import Handler
from momentum_service.app.roll_lines import RollLine, line_handler
from momentum_service.app.typed_conditions import one_each
from momentum_service.app.unit_of_work import UnitOfWork
from momentum_service.app.vtt_rolls import RollFields, log_roll
from momentum_service.catalogue import say, to_say
from momentum_service.games.ironsworn import card_text, meters
from momentum_service.games.ironsworn.asset_rerolls import refuse_second
from momentum_service.games.ironsworn.button_commands import Risk, Unlock
from momentum_service.games.ironsworn.roll_line import read_move
from momentum_service.games.ironsworn.rules import commands, decide, moves
from momentum_service.games.ironsworn.rules.events import OptionsDeclared
from momentum_service.games.ironsworn.rules.sheet import MINIMUM, NEW, marked
from momentum_service.ledger.campaign import Campaign
from momentum_service.protocol.commands import Adjust
from momentum_service.protocol.events import Rolled
from momentum_service.protocol.reading import checked
from momentum_service.protocol.replies import Refusal, Throw
from momentum_service.views.audience import Audience, Secrecy, notice, widest

AMENDABLE = ("challenge", "action_die", "bonus", "progress", "outcome", "secret")


def _vtt_move(work: UnitOfWork, reading: IronswornMove) -> None:
    if not work.campaign.log.position_of(reading.id):
        meters.follow_card(work, reading)
    game = reading.game or work.campaign.ruleset.name

    def move(shared: RollFields) -> commands.Move:
        return commands.Move(
            move=reading.move or moves.named(reading.label or "", game),
            meter=meters.meter_of(reading),
            challenge=reading.challenge,
            action_die=reading.action_die,
            bonus=reading.bonus,
            progress=reading.progress,
            outcome=reading.outcome,
            **shared,
        )

    meters.follow_burn(work, reading, log_roll(work, reading, move, AMENDABLE))


def _tell(
    work: UnitOfWork, character: str, words: Callable[[str], str], secrecy: Secrecy = Secrecy.OPEN
) -> None:
    """Adds a notice if the character is tracked. `words` gets the name that its audience knows."""
    if work.campaign.party.sheet(character):
        audience = widest(work.campaign, secrecy)
        work.announce(lambda: [notice(audience, words(audience.name(character)))])


def _declare(work: UnitOfWork, command: commands.Declare) -> None:
    """Both options have to be announced before the roll."""
    event = cast(OptionsDeclared, work.execute(command).event)
    _tell(work, command.character, lambda name: card_text.announcement(event, name))


def _tell_setback(work: UnitOfWork, character: str, unbounded: int) -> None:
    if unbounded < MINIMUM:
        message = to_say("{name} is at {score}. Face a Setback: {amount} more to pay.")
        _tell(
            work,
            character,
            lambda name: say(message, name=name, score=MINIMUM, amount=MINIMUM - unbounded),
            Secrecy.SCORES,
        )


def _adjust(work: UnitOfWork, adjust: Adjust) -> None:
    before = (work.campaign.party.sheet(adjust.character) or NEW).momentum
    work.execute(adjust)
    _tell_setback(work, adjust.character, before + (adjust.by or 0))


def _set_sheet(work: UnitOfWork, command: commands.SetSheet) -> None:
    entry = work.execute(command)
    is_track = (command.health, command.spirit) != (UNSET, UNSET)  # the chat's own lines tell those
    if card_text.has_no_buttons(entry.id) and not is_track:
        _tell(work, command.character, lambda name: f"{name}: {card_text.describe(entry.event)}")


def _unlock(work: UnitOfWork, unlock: Unlock) -> None:
    had = {*(work.campaign.party.sheet(unlock.character) or NEW).abilities}
    abilities = tuple(sorted(had | {unlock.ability} if unlock.held else had - {unlock.ability}))
    _set_sheet(work, commands.SetSheet(id=unlock.id, character=unlock.character, abilities=abilities))


def _mark(work: UnitOfWork, mark: commands.Mark) -> None:
    before = work.campaign.party.sheet(mark.character) or NEW
    _, lost = marked(getattr(before, mark.track), mark.by)
    work.execute(mark)
    _tell_setback(work, mark.character, before.momentum + lost)


def _risk(work: UnitOfWork, risk: Risk) -> Throw | None:
    known = Audience(work.campaign)  # the dice are thrown in the open
    action = risk.asset and risk.action_die
    if risk.asset:
        step = decide.rerollable_by_asset(risk.target, risk.dice, action, known)
        refuse_second(step)
        effective = step.effective
    else:
        effective = decide.rerollable(risk.target, risk.dice, known).effective
    dice = (6,) * action + (10,) * sum(risk.dice)
    if work.thrown is None:
        words = to_say("{name}: an asset's re-roll") if risk.asset else to_say("{name}: Risky Strike re-roll")
        label = say(words, name=known.name(effective.character))
        return Throw(id=work.id, dice=dice, character=effective.character, label=label)
    if len(work.thrown) != len(dice):
        raise Refusal("invalid", f"The field 'thrown' must hold one face for each of the {len(dice)} dice.")
    faces = iter(work.thrown)
    die, first, second = (next(faces) if again else None for again in (action, *risk.dice))
    target, challenge = effective.entry, (first, second)
    work.execute(
        checked(lambda: commands.Reroll(target=target, challenge=challenge, asset=risk.asset, action_die=die))
    )
    return None


def _character(campaign: Campaign, command: Any) -> str:
    return cast(str, command.character)


def _mover(
    campaign: Campaign, command: Risk | commands.Ignore | commands.Choose | commands.Burn
) -> str | None:
    """Whose move a command is about, if players may know of that move."""
    if (target := command.target) is None:
        return _character(campaign, command)
    # One answer for an unknown, held or NPC's roll, so that asking gives none of them away.
    position = campaign.log.position_of(target)
    if not position or not isinstance(campaign[position].event, Rolled):
        return None
    step = campaign.rolls.step(target)
    if step is None or not step.effective.public:
        return None
    burner = command.character if isinstance(command, commands.Burn) else step.effective.character
    return step.effective.character if campaign.party.who(burner) == step.effective.character else None


# Those with an owner are a player's own, as on a paper sheet. `reroll` is not, since it carries its faces.
HANDLERS: dict[type, Handler] = {
    Adjust: Handler(_adjust, _character),
    Unlock: Handler(_unlock, _character),
    commands.Mark: Handler(_mark, _character),
    commands.Declare: Handler(_declare, _character),
    commands.SetSheet: Handler(_set_sheet, _character),
    commands.Debility: Handler(owner=_character, unpack=one_each),
    Risk: Handler(_risk, _mover),
    commands.Ignore: Handler(owner=_mover),
    commands.Choose: Handler(owner=_mover),
    commands.Burn: Handler(owner=_mover),
    RollLine: line_handler(read_move),
    IronswornMove: Handler(_vtt_move),
    ActorState: Handler(meters.follow_sheet),
}
