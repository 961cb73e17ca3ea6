"""One frame in, one reply out. Live play, scripts and the dashboard all come through here."""

from hashlib import blake2b

from msgspec.structs import replace

from momentum_adapters.readings import Unreadable
from momentum_service.app.answers import answered
from momentum_service.app.errors import as_refusal
from momentum_service.app.frames import Head, read_frame, read_head
from momentum_service.app.game import game_of
from momentum_service.app.handlers import handler_for
from momentum_service.app.imports.heard_live import keep_heard_live
from momentum_service.app.unit_of_work import UnitOfWork
from momentum_service.catalogue import say
from momentum_service.languages import speaking
from momentum_service.ledger.change import Change
from momentum_service.ledger.log import is_position
from momentum_service.ledger.requests import DECISION
from momentum_service.protocol.commands import Command, Frame
from momentum_service.protocol.events import EntryUndone, RequestDeclined, RequestMade, Rolled, SessionEnded
from momentum_service.protocol.reading import quoted
from momentum_service.protocol.replies import Accepted, Ignored, Refusal, Reply
from momentum_service.protocol.shim_frames import Relayed
from momentum_service.store.draft import Draft
from momentum_service.store.rows.chain import SHORT_HEAD, canonical
from momentum_service.views.corrections.previews import summary
from momentum_service.views.table.updates import ChangeView, Screen
from momentum_service.views.table.wordings import language_of
from momentum_service.vtts import VTTS, vtt_of


def handle(
    draft: Draft, text: bytes | str, sent_by: str, screen: Screen, head: Head | None = None
) -> tuple[Reply, Change | None]:
    """The reply to a frame, and its change if entries stay in the draft. A refusal or a preview leaves none.

    Call it inside `Store.write`, which stores the draft, and runs this again if the log has moved on.
    """
    work = UnitOfWork(draft, sent_by)
    try:
        head = head or read_head(text)
        work.id = head.reply_id
        frame = read_frame(text, head.type, game_of(work.campaign))
        work.preview = frame.preview
        with speaking(language_of(screen, work.campaign)):
            reply = None if _is_repeat(work, frame) else handler_for(work.campaign, frame).run(work, frame)
        with speaking(language_of(screen, work.campaign)):  # the frame may have changed it
            reply = reply or _accepted(work, screen)
            reply = answered(reply, work.asked_by if screen is Screen.RELAY else None)
        keep_heard_live(work)  # after the reply, since for the sender a repeat changes nothing
        for event in work.afterwards:
            work.append(event, work.free_id(f"{work.id}/seen"), routine=True)
    except (Refusal, Unreadable) as error:
        work.roll_back()
        reply = as_refusal(error).reply(work.id)
    if work.preview:
        work.roll_back()
    return reply, work.change


def _is_repeat(work: UnitOfWork, frame: Frame) -> bool:
    """Whether the log holds this command already. Refuses an id that is reserved, or used for another."""
    if not isinstance(frame, Command):
        return False
    if vtt_of(frame.id):
        prefixes = " or ".join(f"'{name}:'" for name in VTTS)
        raise Refusal("invalid", f"The field 'id' may not start with {prefixes}.")
    if is_position(frame.id):
        raise Refusal("invalid", f"The field 'id' may not be {quoted(frame.id)}, which names a position.")
    content = replace(frame, preview=False, **({"thrown": None} if isinstance(frame, Relayed) else {}))
    work.digest = blake2b(canonical(content), digest_size=8).hexdigest()
    if position := work.campaign.log.position_of(frame.id):
        if work.campaign[position].digest != work.digest:
            if isinstance(frame, Relayed) and frame.id.startswith(DECISION):
                return False  # another decision came first, so its handler ignores this one
            raise Refusal(
                "id_conflict", f"The id {quoted(frame.id)} is taken by entry #{position}, which differs."
            )
        work.repeated.append(work.campaign[position])
    return bool(position)


def _accepted(work: UnitOfWork, screen: Screen) -> Reply:
    """The reply to accepted work. A repeated frame gets today's values of what it first changed."""
    campaign = work.campaign
    if not (work.change or work.repeated):
        return Ignored(
            id=work.id, reason="nothing changed", notices=tuple(work.notices), effects=tuple(work.effects)
        )
    again: tuple[int, ...] = ()
    for entry in work.repeated:
        again += (entry.position, *campaign.log.named_by(entry.position))
        if isinstance(entry.event, EntryUndone):
            again += tuple(p for target in again for p in campaign.log.named_by(target))
    change = work.change or Change(
        campaign.version + 1, {}, set(), campaign.states, campaign.roster, campaign.rules
    )
    position = campaign.log.position_of(work.id or "")
    entry = campaign[max(position, change.first) if work.change else position or again[0]]

    fields = ChangeView(campaign, change, again).for_gm(screen)
    fields["effects"] = (*fields.get("effects", ()), *work.effects)
    head = entry.hash if isinstance(entry.event, SessionEnded) and not work.preview else None
    is_request = isinstance(entry.event, (RequestMade, RequestDeclined))
    if work.change and not is_request and (not isinstance(entry.event, Rolled) or entry.event.answers):
        parts = summary(campaign, entry, change, numbered=screen is not Screen.RELAY)
        parts += [say("head {hash}", hash=head[:SHORT_HEAD])] if head else []
        fields["summary"] = " · ".join(parts)
    return Accepted(
        id=work.id,
        position=entry.position,
        duplicate=not work.change,
        head=head,
        notices=tuple(work.notices),
        unread=work.unread,
        **fields,
    )
