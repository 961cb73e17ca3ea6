"""Follows a VTT's character sheets."""

from momentum_service.app.game import GAMES, game_of, tell_game
from momentum_service.app.unit_of_work import UnitOfWork
from momentum_service.app.vtt_rolls import as_known, called, start_game
from momentum_service.ledger.conditions import plain
from momentum_service.ledger.fold import in_party
from momentum_service.protocol.events import (
    CharacterDescribed,
    CharacterSeen,
    ConditionAdded,
    ConditionRemoved,
)
from momentum_service.protocol.limits import MAX_NAME, MAX_TARGETS, Id
from momentum_service.protocol.reading import convert
from momentum_service.protocol.replies import Refusal
from momentum_service.protocol.shim_frames import ReportActor
from momentum_service.views.audience import Audience
from momentum_service.vtts import vtt_named


def follow_sheet(work: UnitOfWork, frame: ReportActor) -> None:
    """Logs how a tracked character's sheet differs from its last report: name, conditions, the game's own."""
    campaign, vtt, system = work.campaign, vtt_named(frame.source), frame.system
    if vtt.read_actor is None:
        raise Refusal("invalid", f"The 'source' {vtt.name!r} reports no sheets.")
    work.sent_by, state = vtt.title, vtt.read_actor(frame.actor, system)
    character = convert(state.speaker.id, Id)
    if campaign.roster.is_npc(character, as_known(campaign, state.speaker).npc):
        return
    if frame.deleted:
        if character in in_party(campaign.states):  # not a second name, such as a wild shape's
            work.append(CharacterDescribed(character=character, retired=True))
        return
    if campaign.game_is_open and (game := state.game or _game_of(system)):
        start_game(work, game)
    if not plays(work, system):
        return

    real = campaign.party.who(character)
    name, known = called(state.speaker), Audience(campaign).state(campaign.states.get(real))
    is_retired = campaign.party.is_retired(character)
    is_new = known is None or campaign.timeline.is_only_imported(character)
    if not is_retired and (is_new or (real == character and name and known and known.called != name)):
        work.append(CharacterSeen(character=character, called=name), routine=True)
    if real != character:
        return  # two sheets would take turns overwriting each other
    if state.conditions is not None and not is_retired:
        _follow_conditions(work, character, state.conditions)
    tell_game(work, state)


def _follow_conditions(work: UnitOfWork, character: str, conditions: tuple[str, ...]) -> None:
    reported = {plain(name[:MAX_NAME]) for name in conditions[:MAX_TARGETS]} - {""}
    before = set(work.campaign.party.sheet(character).from_sheet)
    for name in sorted(before - reported):
        work.append(ConditionRemoved(character=character, name=name), routine=True)
    for name in sorted(reported - before):
        work.append(ConditionAdded(character=character, name=name, from_sheet=True), routine=True)


def _game_of(system: str | None) -> str | None:
    return next((game for game, each in GAMES.items() if system in each.systems), None)


def plays(work: UnitOfWork, system: str | None) -> bool:
    """Whether a world of this system plays the campaign's game."""
    systems = game_of(work.campaign).systems
    return system is None or (system in systems if systems else _game_of(system) is None)
