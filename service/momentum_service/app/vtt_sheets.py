"""Follows a VTT's character sheets, and the moment that a VTT joins."""

from momentum_adapters.readings import ActorState
from momentum_service.app.unit_of_work import UnitOfWork
from momentum_service.app.vtt_rolls import start_game
from momentum_service.game import GAMES
from momentum_service.ledger.conditions import plain
from momentum_service.protocol.events import CharacterSeen, ConditionAdded, ConditionRemoved
from momentum_service.protocol.limits import MAX_NAME, MAX_TARGETS, Id
from momentum_service.protocol.reading import convert
from momentum_service.protocol.requests import Join
from momentum_service.views.audience import public_standing


def join(work: UnitOfWork, frame: Join) -> None:
    if _plays(work, frame.system):
        work.campaign.game.display.join(work, frame.source)


def follow_sheet(work: UnitOfWork, state: ActorState, system: str | None) -> None:
    campaign = work.campaign
    character = convert(state.speaker.id, Id)
    if campaign.timeline.roster.is_npc(character, state.speaker.npc):
        return
    if campaign.game_is_open and (game := state.game or _game_of(system)):
        start_game(work, game)
    if not _plays(work, system):
        return

    real = campaign.timeline.roster.who(character)
    called = state.speaker.name.strip()[:MAX_NAME] or None
    standing = public_standing(campaign.standings.get(real))
    if standing is None or (real == character and called and standing.called != called):
        work.log(CharacterSeen(character=character, called=called), routine=True)
    if real != character:
        return  # two sheets would take turns overwriting each other

    if state.conditions is not None:
        reported = {plain(name[:MAX_NAME]) for name in state.conditions[:MAX_TARGETS]} - {""}
        before = set(campaign.sheet(character).from_sheet)
        for name in sorted(before - reported):
            work.log(ConditionRemoved(character=character, name=name), routine=True)
        for name in sorted(reported - before):
            work.log(ConditionAdded(character=character, name=name, from_sheet=True), routine=True)
    campaign.game.display.follow_sheet(work, state)


def _game_of(system: str | None) -> str | None:
    return next((game for game, each in GAMES.items() if system in each.display.systems), None)


def _plays(work: UnitOfWork, system: str | None) -> bool:
    """Whether a world of this system plays the campaign's game."""
    systems = work.campaign.game.display.systems
    return system is None or (system in systems if systems else _game_of(system) is None)
