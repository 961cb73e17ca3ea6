"""Every command that is typed in a VTT's chat gets an answer, since its sender may see nothing else."""

from msgspec.structs import replace

from momentum_service.catalogue import say
from momentum_service.protocol.cards import ChatLine, ChatReport, Notice, Who
from momentum_service.protocol.replies import Accepted, Ignored, Reply


def answered(reply: Reply, sender: Who | None) -> Reply:
    """The reply, with some words that are sure to reach the person whose command it was, if there is one."""
    if sender is None:
        return reply
    if isinstance(reply, Ignored) and not reply.notices:
        return replace(reply, notices=(Notice(say("Nothing changed."), player=sender),))
    if not isinstance(reply, Accepted) or sender.gm:  # a GM reads the summary
        return reply
    player, chat = Who(sender.name, sender.id), reply.chat or ChatReport((), "")
    has_line = any(line.to is None or line.to.id == player.id for line in chat.lines)
    has_words = has_line or any(notice.to != "gm" for notice in reply.notices)
    done = () if has_words else (ChatLine(say("Done."), player, matters=True),)
    return replace(reply, chat=replace(chat, lines=(*chat.lines, *done), asked_by=player))
