"""A roll of real dice as one line of text, from the dashboard or a VTT's chat. Each game reads its own."""

from collections.abc import Callable
from functools import partial

from momentum_service.app.chat_arguments import ChatArguments, ChatCommand
from momentum_service.app.game import game_of
from momentum_service.app.handler import Handler
from momentum_service.app.unit_of_work import UnitOfWork
from momentum_service.catalogue import say
from momentum_service.protocol.cards import Notice
from momentum_service.protocol.commands import Command
from momentum_service.protocol.events import Rolled
from momentum_service.protocol.limits import Id, Text
from momentum_service.protocol.reading import comparable
from momentum_service.protocol.replies import Noted, Refusal
from momentum_service.views.history.rows import gm_row

LONGEST_NAME = 8  # words


class RollLine(Command, frozen=True, kw_only=True, tag="roll_line"):
    """Logs the roll that a line means. Its preview is a notice that says what would be logged."""

    line: Text
    shown: Text | None = None  # that notice; the line is refused if it now reads otherwise
    speaker: Id | None = None  # who is meant if the line names nobody
    echo: bool = False  # the sender has no card to look at, so a notice says what was logged


def line_handler(read: Callable[[ChatArguments], Command]) -> Handler:
    """A game's handler for `RollLine`. `read` gives the roll that the words mean, or raises `Refusal`."""
    return Handler(partial(_enter, read))


def line_command(usage: str) -> ChatCommand:
    """The chat command that sends a `RollLine`. It is the GM's, since its sender picks the faces."""
    return ChatCommand(
        usage,
        lambda typed: RollLine(line=" ".join(typed.words), speaker=typed.speaker, echo=True),
        is_free_text=True,
    )


def take_name(line: ChatArguments) -> list[str]:
    """Takes the most words from the start that are a character's name, or the start of one."""
    counts = range(min(len(line.words), LONGEST_NAME), 0, -1)
    count = next((count for count in counts if line.matches(line.words[:count])), 0)
    name, line.words = line.words[:count], line.words[count:]
    return name


def roller(line: ChatArguments, name: list[str]) -> str:
    """The one character in the party that a name means or, with none, that the sender must mean."""
    party = line.campaign.party
    playing = [who for who in line.matches(name) if not party.is_retired(who)]
    # Someone who was renamed keeps their first name as an id, and it may be another's name by now.
    playing = [
        who for who in playing if comparable(party.plain_name(who)) == comparable(" ".join(name))
    ] or playing
    character = playing[0] if len(playing) == 1 else line.character(name)
    if party.is_retired(character):
        raise Refusal(
            "invalid", say("{name} has retired; bring them back first.", name=party.name(character))
        )
    return character


def _enter(read: Callable[[ChatArguments], Command], work: UnitOfWork, sent: RollLine) -> Noted | None:
    campaign, now, first = work.campaign, work.draft.now, work.campaign.version
    roll = read(ChatArguments(campaign, sent.line.replace("−", "-").split(), None, sent.speaker, now))
    game_of(campaign).handlers.get(type(roll), Handler()).run(work, roll)
    entry, roll_made = next(
        (each, each.event) for each in campaign.entries[first:] if isinstance(each.event, Rolled)
    )
    row = gm_row(campaign, entry, 0, now)
    is_replay = campaign.rolls.original(entry.position) != entry.position
    notes = (say("made secret") * roll_made.secret, say("new dice for a replay") * is_replay)
    reading = " · ".join(filter(None, (row.headline, row.target, *notes)))
    if work.preview:
        return Noted(id=work.id, notices=(Notice(reading),))
    if sent.shown not in (None, reading):
        raise Refusal("invalid", say("That line now reads “{reading}”.", reading=reading))
    if sent.echo:
        work.notices.append(Notice(f"{reading} · {row.now.line}" if row.now else reading, "gm"))
    return None
