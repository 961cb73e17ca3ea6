"""One frame in, one reply out. Live play, scripts and the dashboard all come through here."""

from hashlib import blake2b

from msgspec.structs import replace

from momentum_adapters import foundry, readings, roll20
from momentum_service.app import handlers, vtt_sheets
from momentum_service.app.frames import Head, read_frame, read_head
from momentum_service.app.permissions import DECLINED
from momentum_service.app.unit_of_work import UnitOfWork
from momentum_service.app.vtt_rolls import OTHER_GAME, take_roll
from momentum_service.ledger.change import Change
from momentum_service.ledger.log import is_position
from momentum_service.protocol.cards import Notice, Who
from momentum_service.protocol.commands import Command, Frame
from momentum_service.protocol.events import EntryUndone, Rolled, SessionEnded
from momentum_service.protocol.limits import MAX_NAME, MAX_TEXT
from momentum_service.protocol.reading import quoted
from momentum_service.protocol.replies import Accepted, Ignored, Noted, Refusal, Reply
from momentum_service.protocol.requests import (
    VTT_PREFIXES,
    Chat,
    Join,
    Message,
    Press,
    Relayed,
    ReportActor,
)
from momentum_service.store.chain import SHORT_HEAD, canonical
from momentum_service.store.draft import Draft
from momentum_service.views.summaries import summary
from momentum_service.views.updates import Screen, View

Answered = tuple[Reply, Change | None]


def answer(
    draft: Draft, text: bytes | str, sent_by: str, screen: Screen, head: Head | None = None
) -> Answered:
    """The reply, and the change if entries stay in the draft. A refusal or a preview leaves none."""
    work, start = UnitOfWork(draft, sent_by), draft.campaign.version
    frame = None
    try:
        head = head or read_head(text)
        work.id = head.reply_id
        frame = read_frame(text, head.type, draft.campaign.game.name)
        work.preview = frame.preview
        reply = _take(work, frame) or _accepted(work, screen)
    except (Refusal, readings.Unreadable) as error:
        draft.back_to(start)
        refusal = error if isinstance(error, Refusal) else Refusal("invalid", str(error))
        reply = refusal.reply(work.id)
        if isinstance(frame, Relayed) and frame.approved and frame.who:
            reply = replace(reply, notices=(Notice(DECLINED, player=frame.who),))
        return reply, None
    if work.preview:
        draft.back_to(start)
        return reply, None
    return reply, work.change


def _take(work: UnitOfWork, frame: Frame) -> Reply | None:
    if isinstance(frame, Message):
        return _message(work, frame)
    if not isinstance(frame, Command):
        return Noted(id=work.id)
    if frame.id.startswith(VTT_PREFIXES):
        raise Refusal("invalid", "The field 'id' may not start with 'foundry:' or 'roll20:'.")
    if is_position(frame.id):
        raise Refusal("invalid", f"The field 'id' may not be {quoted(frame.id)}, which names a position.")
    if _is_repeat(work, frame):
        return None
    match frame:
        case Press():
            work.thrown = frame.thrown
            return handlers.press(work, frame.command, frame.who, frame.approved)
        case Chat():
            work.thrown = frame.thrown
            return handlers.say(work, frame.text, frame.who, frame.speaker, frame.approved)
        case Join():
            vtt_sheets.join(work, frame)
        case ReportActor():
            work.sent_by = frame.source.title()
            vtt_sheets.follow_sheet(work, foundry.read_actor(frame.actor, frame.system), frame.system)
        case _:
            return handlers.perform(work, frame)
    return None


def _is_repeat(work: UnitOfWork, command: Command) -> bool:
    content = replace(command, preview=False) if command.preview else command
    if isinstance(content, Relayed):
        content = replace(content, thrown=None)
    work.digest = blake2b(canonical(content), digest_size=8).hexdigest()
    position = work.campaign.log.positions.get(command.id)
    if position is None:
        return False
    entry = work.campaign.log[position]
    if entry.digest != work.digest:
        raise Refusal(
            "id_conflict", f"The id {quoted(command.id)} is taken by entry #{position}, which differs."
        )
    work.repeated.append(entry)
    return True


def _message(work: UnitOfWork, frame: Message) -> Reply | None:
    vtt_id = frame.message.get("_id" if frame.source == "foundry" else "id")
    work.id = f"{frame.source}:{vtt_id[:MAX_NAME]}" if isinstance(vtt_id, str) else None
    if frame.source == "foundry":
        found = foundry.read(frame.message, frame.system, frame.actor)
    else:
        found = roll20.read(frame.message, frame.actor)
    work.id = found[0].id
    for reading in found:
        if isinstance(reading, readings.Ignored):
            return Ignored(id=reading.id, reason=reading.reason)
        if isinstance(reading, readings.TypedCommand):
            work.thrown = frame.thrown
            return _typed(work, reading)
        work.sent_by = (reading.player_name or frame.source.title())[:MAX_NAME]
        if not take_roll(work, reading):
            return Ignored(id=reading.id, reason=OTHER_GAME)
    return None


def _typed(work: UnitOfWork, typed: readings.TypedCommand) -> Reply | None:
    if position := work.campaign.log.positions.get(typed.id):
        work.repeated.append(work.campaign.log[position])
        return None
    if len(typed.text) > MAX_TEXT:
        raise Refusal("too_large", f"That line is longer than the limit of {MAX_TEXT}.")
    who = Who(typed.player_name.strip()[:MAX_NAME] or "Someone", typed.player, typed.gm)
    return handlers.say(work, typed.text, who, typed.speaker.id)


def _lone_roll(work: UnitOfWork) -> Accepted | None:
    """A script's reply for a roll that touched nothing else: what a `View` would give, for half the work."""
    campaign, change = work.campaign, work.change
    if not change or change.steps or change.aimed_at or work.repeated or work.notices or work.effects:
        return None
    entry = campaign.log.entries[-1]
    alone = entry.position == change.first and change.roster is campaign.timeline.roster
    if not (alone and entry.then and isinstance(entry.event, Rolled)):
        return None
    character = campaign.character(entry.then.character)
    return Accepted(id=work.id, position=entry.position, rulings=(entry.then,), characters=(character,))


def _accepted(work: UnitOfWork, screen: Screen) -> Reply:
    if screen is Screen.SCRIPT and (reply := _lone_roll(work)):
        return reply
    campaign, change = work.campaign, work.change
    if change is None and not work.repeated:
        return Ignored(id=work.id, reason="nothing changed", notices=tuple(work.notices))
    again: tuple[int, ...] = ()
    for entry in work.repeated:
        again += (entry.position, *campaign.log.named_by(entry.position))
        if isinstance(entry.event, EntryUndone):
            again += tuple(p for target in again for p in campaign.log.named_by(target))
    if change is None:
        change = Change(
            campaign.version + 1, {}, set(), campaign.standings, campaign.timeline.roster, campaign.rules
        )
    position = campaign.log.positions.get(work.id or "", change.first)
    if work.change and position < change.first:
        position = change.first  # a new version of a known message
    entry = campaign.log[position]

    fields = View(campaign, change, again).for_gm(screen)
    if work.effects:
        fields["effects"] = (*fields.get("effects", ()), *work.effects)
    if work.change and (not isinstance(entry.event, Rolled) or entry.event.answers):
        fields["summary"] = summary(campaign, entry, change)
    if isinstance(entry.event, SessionEnded) and not work.preview:
        fields["head"] = entry.hash
        if work.change:
            fields["summary"] += f" · head {entry.hash[:SHORT_HEAD]}"
    return Accepted(
        id=work.id, position=position, duplicate=work.change is None, notices=tuple(work.notices), **fields
    )
