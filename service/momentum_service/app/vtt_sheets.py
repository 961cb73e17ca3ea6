"""Follows a VTT's character sheets."""

from momentum_service.app.handler import tell_game
from momentum_service.app.unit_of_work import UnitOfWork
from momentum_service.app.vtt_rolls import start_game
from momentum_service.game import GAMES
from momentum_service.ledger.conditions import plain
from momentum_service.protocol.events import (
    CharacterDescribed,
    CharacterSeen,
    ConditionAdded,
    ConditionRemoved,
)
from momentum_service.protocol.limits import MAX_NAME, MAX_TARGETS, Id
from momentum_service.protocol.reading import convert
from momentum_service.protocol.replies import Refusal
from momentum_service.protocol.requests import ReportActor
from momentum_service.views.audience import Audience
from momentum_service.vtts import vtt_named


def follow_sheet(work: UnitOfWork, frame: ReportActor) -> None:
    """Logs how a tracked character's sheet differs from its last report: name, conditions, the game's own."""
    campaign, vtt, system = work.campaign, vtt_named(frame.source), frame.system
    if vtt.read_actor is None:
        raise Refusal("invalid", f"The 'source' {vtt.name!r} reports no sheets.")
    work.sent_by, state = vtt.title, vtt.read_actor(frame.actor, system)
    character = convert(state.speaker.id, Id)
    if campaign.roster.is_npc(character, state.speaker.npc) or campaign.is_retired(character):
        return
    if frame.deleted:
        if character in campaign.states:  # not a second name, such as a wild shape's
            work.append(CharacterDescribed(character=character, retired=True))
        return
    if campaign.game_is_open and (game := state.game or _game_of(system)):
        start_game(work, game)
    if not plays(work, system):
        return

    real = campaign.who(character)
    called = state.speaker.name.strip()[:MAX_NAME] or None
    known = Audience(campaign).state(campaign.states.get(real))
    if known is None or (real == character and called and known.called != called):
        work.append(CharacterSeen(character=character, called=called), routine=True)
    if real != character:
        return  # two sheets would take turns overwriting each other

    if state.conditions is not None:
        reported = {plain(name[:MAX_NAME]) for name in state.conditions[:MAX_TARGETS]} - {""}
        before = set(campaign.sheet(character).from_sheet)
        for name in sorted(before - reported):
            work.append(ConditionRemoved(character=character, name=name), routine=True)
        for name in sorted(reported - before):
            work.append(ConditionAdded(character=character, name=name, from_sheet=True), routine=True)
    tell_game(work, state)


def _game_of(system: str | None) -> str | None:
    return next((game for game, each in GAMES.items() if system in each.systems), None)


def plays(work: UnitOfWork, system: str | None) -> bool:
    """Whether a world of this system plays the campaign's game."""
    systems = work.campaign.game.systems
    return system is None or (system in systems if systems else _game_of(system) is None)
