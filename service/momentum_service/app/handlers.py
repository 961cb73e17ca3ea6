"""The table of handlers: one for each type of frame that needs more than to be decided and logged."""

from typing import Any

from msgspec import UNSET

from momentum_adapters import readings
from momentum_service.app import chat_commands, corrections, permissions, vtt_sheets, worlds
from momentum_service.app.frames import relayed_command
from momentum_service.app.game import game_of, tell_game
from momentum_service.app.handler import Handler
from momentum_service.app.newcomers import add_character, refuse_name_in_use
from momentum_service.app.typed_conditions import rules_in_english
from momentum_service.app.unit_of_work import UnitOfWork
from momentum_service.app.vtt_rolls import OTHER_GAME, count_roll
from momentum_service.catalogue import say
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.decide import decide
from momentum_service.ledger.requests import DECISION, is_waiting
from momentum_service.protocol.cards import Notice, Who
from momentum_service.protocol.commands import (
    AddCharacter,
    ChangeRules,
    Command,
    Contest,
    DescribeCharacter,
    Dismiss,
    EndSession,
    Frame,
    Replay,
    Undo,
    type_of,
)
from momentum_service.protocol.limits import MAX_NAME, MAX_TEXT
from momentum_service.protocol.replies import Ignored, Noted, Refusal, Reply
from momentum_service.protocol.shim_frames import (
    Chat,
    Decline,
    EndFight,
    Join,
    Message,
    Ping,
    Playing,
    Press,
    Relayed,
    ReportActor,
    Withdraw,
)
from momentum_service.views.audience import Gm, Secrecy, notice, widest
from momentum_service.views.history.listing import History
from momentum_service.views.review.page import dismissals
from momentum_service.views.table.recap import recap
from momentum_service.vtts import vtt_named


def handler_for(campaign: Campaign, frame: Frame) -> Handler:
    """The game's own handler for a frame, or else the shared one, or else the one that logs it."""
    return game_of(campaign).handlers.get(type(frame)) or HANDLERS.get(type(frame)) or Handler()


def _message(work: UnitOfWork, frame: Message) -> Reply | None:
    """Counts the rolls in a VTT's chat message, or runs the command that it is."""
    vtt = vtt_named(frame.source)
    vtt_id = frame.message.get(vtt.id_field)
    work.id = f"{vtt.name}:{vtt_id[:MAX_NAME]}" if isinstance(vtt_id, str) else None
    found = vtt.read_message(frame)
    work.id, work.unread = found[0].id, None if work.preview else readings.unread_in(found)
    if isinstance(found[0], (readings.D20Test, readings.Ignored)) and found[0].announces:
        tell_game(work, found[0].announces)
    for reading in found:
        if isinstance(reading, readings.Ignored):
            return Ignored(id=reading.id, reason=reading.reason, unread=work.unread)
        if isinstance(reading, readings.TypedCommand):
            return _typed_command(work, reading, frame.thrown)
        work.sent_by = (reading.player_name or vtt.title)[:MAX_NAME]
        if not count_roll(work, reading):
            return Ignored(id=reading.id, reason=OTHER_GAME)
    return None


def _typed_command(
    work: UnitOfWork, typed: readings.TypedCommand, thrown: tuple[int, ...] | None
) -> Reply | None:
    if position := work.campaign.log.position_of(typed.id):
        work.repeated.append(work.campaign[position])
        return None
    if len(typed.text) > MAX_TEXT:
        raise Refusal(
            "too_large", say("That line is longer than the limit of {max_text}.", max_text=MAX_TEXT)
        )
    who = work.asked_by = Who(typed.player_name.strip()[:MAX_NAME] or "Someone", typed.player, typed.gm)
    return _chat(work, Chat(id=typed.id, text=typed.text, who=who, speaker=typed.speaker.id, thrown=thrown))


def _chat(work: UnitOfWork, frame: Chat) -> Reply | None:
    """Answers a typed line in words, or runs the command that it means."""
    player = permissions.as_player(work.campaign, frame.who)
    meant = chat_commands.parse(work.campaign, frame.text, player, frame.speaker, work.draft.now)
    if isinstance(meant, str):
        return Noted(id=work.id, notices=(Notice(meant, player=frame.who),))
    work.reason = chat_commands.reason_in(work.campaign, frame.text)
    return _relayed(work, frame, meant)


def _relayed(work: UnitOfWork, frame: Relayed, sent: Command | dict[str, Any]) -> Reply | None:
    """Runs the command that a person pressed or typed, if they may, or asks the GM."""
    try:
        return _run_relayed(work, frame, sent)
    except Refusal as refusal:
        raise refusal.on_screen() from None


def _run_relayed(work: UnitOfWork, frame: Relayed, sent: Command | dict[str, Any]) -> Reply | None:
    campaign, work.thrown = work.campaign, frame.thrown
    if frame.id.startswith(DECISION) and not is_waiting(campaign, frame.id.removeprefix(DECISION)):
        return Ignored(id=work.id, reason=permissions.NOT_WAITING)
    if frame.who:
        work.sent_by = frame.who.name
    if isinstance(frame, Press) and frame.dialog and (read := vtt_named(frame.dialog.source).read_dialog):
        work.dialog = read(frame.dialog)
    if frame.approved:
        work.asked_by = frame.who
    command = relayed_command(sent, game_of(campaign))
    handler, player = handler_for(campaign, command), permissions.as_player(campaign, frame.who)
    if player is None or frame.approved:
        commands = [handler.proofread(campaign, each) for each in handler.unpack(campaign, command)]
        return [handler.run(work, each) for each in commands][-1]
    typed = frame.text if isinstance(frame, Chat) else type_of(command)
    return permissions.run_for_player(work, handler, command, player, typed)


def _change_rules(work: UnitOfWork, command: ChangeRules) -> None:
    campaign, place = work.campaign, 0
    if command.from_session is not UNSET:
        session = History(Gm(campaign)).session(command.from_session)
        place = next(
            position
            for position in campaign.order.during(session)
            if not campaign.imports.is_taken_back(position)
        )
    work.append(decide(campaign, rules_in_english(campaign, command)), before=place)


def _refuse_name_in_use(campaign: Campaign, command: DescribeCharacter) -> DescribeCharacter:
    if command.name is not UNSET:
        refuse_name_in_use(campaign, command.name, but=campaign.party.who(command.character))
    return command


def _dismiss(work: UnitOfWork, command: Dismiss) -> None:
    for each in dismissals(work.campaign, command) if command.and_older else [command]:
        work.execute(each)


def _end_session(work: UnitOfWork, command: EndSession) -> None:
    work.execute(command)
    audience = widest(work.campaign, Secrecy.SCORES)
    *_, session = audience.sessions()
    work.announce(lambda: [notice(audience, recap(audience, session).text)])


HANDLERS: dict[type, Handler] = {
    Message: Handler(_message),
    Chat: Handler(_chat),
    Press: Handler(lambda work, frame: _relayed(work, frame, frame.command)),
    Join: Handler(worlds.join),
    ReportActor: Handler(vtt_sheets.follow_sheet),
    ChangeRules: Handler(_change_rules),
    DescribeCharacter: Handler(proofread=_refuse_name_in_use),
    Dismiss: Handler(_dismiss),
    AddCharacter: Handler(add_character),
    EndSession: Handler(_end_session),
    Contest: Handler(proofread=corrections.refuse_second_link),
    Replay: Handler(corrections.replay),
    Undo: Handler(corrections.undo),
    EndFight: Handler(lambda work, frame: None),
    Decline: Handler(permissions.decline),
    Withdraw: Handler(permissions.withdraw, owner=lambda _, command: command.character),
    Ping: Handler(lambda work, frame: Noted(id=work.id)),
    Playing: Handler(lambda work, frame: Noted(id=work.id)),
}
