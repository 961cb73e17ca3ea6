"""An entry in plain words, as the GM or as a viewer may read it."""

from typing import Any

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from momentum_service.catalogue import listed, say, to_say
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.protocol import events
from momentum_service.protocol.events import Entry
from momentum_service.protocol.rulings import Ruling
from momentum_service.views.audience import SAID_OPENLY, Audience
from momentum_service.views.corrections.scenes import Scene
from momentum_service.views.corrections.summaries import describe, mention, whose
from momentum_service.views.display import Target, display_of
from momentum_service.views.history.corrected import as_told, current, is_corrected, is_correction
from momentum_service.views.history.records import fields
from momentum_service.views.table.contests import contest
from momentum_service.views.table.waits import waits
from momentum_service.views.text import moved

_DONE_BY = {
    "amend": to_say("amended by #{position}"),
    "undo": to_say("undone by #{position}"),
    "contest": to_say("contested in #{position}"),
    "replay": to_say("replayed by #{position}"),
}
_WAITS = (events.ReplayRequested, events.ContestCalled)
NOTED = 5  # corrections that a row names


class Said(Struct, frozen=True):
    """A ruling, or the bare change of score that another kind of entry made."""

    outcome: str
    before: int
    after: int
    why: str
    line: str  # all of the above
    outcome_name: str = ""  # `outcome` in words


class Told(Struct, frozen=True):
    """A ruling as it was announced."""

    line: str
    cause: str  # in words, with the GM's reason
    position: int  # of the cause


class Link(Struct, frozen=True):
    id: str
    text: str


class Row(Struct, frozen=True, kw_only=True, omit_defaults=True):
    position: int | UnsetType = UNSET  # never a viewer's
    id: str
    type: str
    session: int
    at: int  # when it happened at the table, in milliseconds since 1970
    sent_by: str = ""
    character: str = ""
    name: str = ""
    text: str  # what it is, with its dice
    target: str = ""  # the DC, and where that came from
    reason: str = ""  # as the GM gave it
    now: Said | None = None
    then: Said | None = None  # as ordinary play left it; only where that differs
    told: tuple[Told, ...] = ()  # oldest first, where the table was told more than one outcome or change
    was: str = ""  # the dice as first sent, where they differ
    notes: tuple[str, ...] = ()  # what corrected it, or what it replaces
    about: tuple[Link, ...] = ()  # the first few entries that it corrects or follows from
    follow_up: bool = False  # `now` is that of its roll, whose own row shows the change
    rolled: bool = False  # it can be amended and replayed
    imported: bool = False
    npc: bool = False
    needs_dc: bool = False
    correction: bool = False
    corrected: bool = False
    undone: bool = False
    head: str = ""  # the chain's hash, at the end of a session
    fields: dict[str, Any] | None = None  # as in the command, amendments applied

    @property
    def place(self) -> str:
        """Such as "#12", or nothing for a viewer."""
        return f"#{self.position}" if self.position else ""

    @property
    def headline(self) -> str:
        return f"{self.name}: {self.text}" if self.name else self.text

    @property
    def then_lines(self) -> list[str]:
        """All that the table was told, oldest first, after the dice as first sent."""
        first = self.told[0].line if self.told else self.then.line if self.then else ""
        later = self.told[1:]
        if len(later) == 1 and self.now and later[0].line == self.now.line:
            later = ()  # that is `now`, and the notes name its cause
        opening = " · ".join(filter(None, (self.was, first)))
        return [opening] * bool(opening) + [f"{each.line} ({each.cause})" for each in later]


def said(campaign: Campaign, position: int, ruling: Ruling, note: str = "") -> Said:
    why = " · ".join(
        filter(None, (display_of(campaign).explain(ruling, campaign.house_rules.at(position)), note))
    )
    outcome = say("no outcome") if ruling.outcome == "unknown" else campaign.ruleset.term(ruling.outcome)
    line = " · ".join(filter(None, (f"{outcome}, {moved(ruling.before, ruling.after)}", why)))
    return Said(ruling.outcome, ruling.before, ruling.after, why, line, outcome)


def shifted(before: int, after: int) -> Said | None:
    return None if before == after else Said("", before, after, "", moved(before, after))


def _unruled(campaign: Campaign, step: FoldResult) -> Said | None:
    """What a tracked character's step did, where it has no ruling."""
    before, after = scores(campaign, step)
    if step.after and step.after.retired_by and isinstance(step.effective.event, events.Rolled):
        why = say("retired, so this roll changes nothing")
        return Said("", before, after, why, why)
    return shifted(before, after)


def scores(campaign: Campaign, step: FoldResult) -> tuple[int, int]:
    """Before and after a tracked character's step."""
    assert step.after is not None
    return campaign.rulings.sheet_before(step).momentum, step.after.sheet.momentum


def gm_gist(campaign: Campaign, entry: Entry, session: int, now_at: int) -> Row:
    """What an entry is, whose, and how it stands today. `now_at` is the time, which decides what waits."""
    position, event = entry.position, current(campaign, entry)
    step, ruling = campaign.rulings.step(position), campaign.rulings.of(entry)
    now = said(campaign, position, ruling) if ruling else None
    if step and step.after and not ruling:
        now = _unruled(campaign, step)
    if isinstance(event, events.Rolled):
        text, target = display_of(campaign).describe(event), ""
    elif isinstance(event, events.ContestDeclared):
        seen = contest(campaign, position, now_at)
        text, target = say("Contest: {sides}", sides=seen.sides), seen.result
    else:
        text, target = describe(campaign, entry), ""
    character, name = _whose(campaign, event)
    return Row(
        position=position,
        id=entry.id,
        type=event.command,
        session=session,
        at=entry.played_at,
        character=character,
        name=name,
        text=text,
        target=target,
        reason=getattr(event, "reason", None) or "",
        now=now,
        notes=_notes(campaign, entry, now_at),
    )


def gm_words(campaign: Campaign, entry: Entry, session: int, now_at: int) -> Row:
    """As `gm_gist`, with all the row's other words: its target, its past and what it is about."""
    row = gm_gist(campaign, entry, session, now_at)
    position, display = entry.position, display_of(campaign)
    step, told = campaign.rulings.step(position), as_told(campaign, entry)
    then = said(campaign, position, told) if told and told != campaign.rulings.of(entry) else None
    corrected = is_corrected(campaign, entry)
    first = display.describe(entry.event) if corrected and isinstance(entry.event, events.Rolled) else ""
    target = display.target(campaign, step) if step else Target(row.target)
    return replace(
        row,
        target=target.text,
        needs_dc=target.missing,
        then=then if then != row.now else None,
        told=_told(campaign, entry, corrected),
        was=first if first != row.text else "",
        corrected=corrected,
        about=tuple(
            Link(campaign[named].id, mention(campaign, named, numbered=True))
            for named in campaign.log.named_by(position)[:NOTED]
        ),
    )


def gm_row(campaign: Campaign, entry: Entry, session: int, now_at: int) -> Row:
    """As `gm_words`, with all else that is known of the entry."""
    event, step = entry.event, campaign.rulings.step(entry.position)
    return replace(
        gm_words(campaign, entry, session, now_at),
        sent_by=entry.sent_by,
        follow_up=isinstance(event, events.FollowUp),
        rolled=isinstance(event, events.Rolled),
        imported=entry.part_of is not None,
        npc=bool(step and step.effective.npc),
        correction=is_correction(entry),
        undone=campaign.log.is_undone(entry.position),
        head=entry.hash if isinstance(event, events.SessionEnded) else "",
        fields=fields(campaign, entry),
    )


def _told(campaign: Campaign, entry: Entry, corrected: bool) -> tuple[Told, ...]:
    found = campaign.rulings.told(entry.position)
    if len(found) < 2 or (len(found) == 2 and found[0][1].outcome == "unknown" and not corrected):
        return ()
    return tuple(
        Told(said(campaign, entry.position, ruling).line, _cause(campaign, campaign[cause], entry), cause)
        for cause, ruling in found
    )


def _cause(campaign: Campaign, cause: Entry, of: Entry) -> str:
    event, what = cause.event, describe(campaign, cause)
    if cause.position == of.position:
        return say("as first played")
    if isinstance(event, events.Rolled) and event.replay:
        replay, roll = (
            campaign.find(event.replay),
            campaign.rolls.current(campaign.rolls.original(cause.position)),
        )
        dice = display_of(campaign).describe(event)
        name = whose(campaign, roll)
        what = say(
            "New dice for {name} in replay #{position}: {dice}",
            name=name,
            position=replay.position,
            dice=dice,
        )
        event = replay.event
    reason = getattr(event, "reason", None)
    return f"#{cause.position} {what}" + (f", “{reason}”" if reason else "")


def _whose(campaign: Campaign, event: events.Event) -> tuple[str, str]:
    """The id and the name of the character whom an event is about, or nothing."""
    if isinstance(event, events.FollowUp):
        event = current(campaign, campaign.find(event.target))
    if not isinstance(event, events.Personal):
        return "", ""
    character = campaign.party.who(event.character)
    if isinstance(event, events.CharacterDescribed) and character != event.character:
        return character, Scene(campaign).alias(event.character)  # or it would read "Mira: the same as Mira"
    return character, whose(campaign, event)


def _notes(campaign: Campaign, entry: Entry, now: int) -> tuple[str, ...]:
    notes = []
    if entry.position > 1 and entry.edition != campaign[entry.position - 1].edition:
        notes.append(say("edition {edition} of the rules applies from here", edition=entry.edition))
    if (
        isinstance(entry.event, events.Rolled)
        and (original := campaign.rolls.original(entry.position)) != entry.position
    ):
        if campaign.rolls.stands(entry.position):
            notes.append(say("rolled in place of #{original}", original=original))
        else:
            notes.append(say("rolled in place of #{original}, but its dice were dropped", original=original))
    if held := campaign.rolls.held_throws(entry.position):
        notes.append(say("its old dice count until #{position} is released", position=held[0]))
    if isinstance(entry.event, events.ContestDeclared):
        sides = [f"#{roll}" for roll in campaign.log.named_by(entry.position)]
        notes.append(say("between {sides}", sides=listed(sides)))
    later = [campaign[p] for p in campaign.log.mentions_of(entry.position) if not campaign.log.is_undone(p)]
    done = (by for by in later if is_correction(by) and _has_happened(campaign, by, entry))
    notes += [say(_DONE_BY[by.event.command], position=by.position) for by in done][-NOTED:]
    may_wait = any(isinstance(each.event, _WAITS) for each in (entry, *later))
    if may_wait and (
        waiting := [w for w in waits(campaign, now) if entry.position in (w.position, *w.rolls)]
    ):
        notes += [wait.note for wait in waiting]
    elif isinstance(entry.event, events.ReplayRequested):
        rolls = map(campaign.find, entry.event.rolls)
        notes += [
            say("no new dice came for #{position}", position=roll.position)
            for roll in rolls
            if not _has_happened(campaign, entry, roll)
        ]
    return tuple(notes)


def _has_happened(campaign: Campaign, correction: Entry, to: Entry) -> bool:
    """Whether a correction has taken effect on an entry: a replay has not, until its dice are thrown."""
    if not isinstance(correction.event, events.ReplayRequested) or correction.event.with_roll:
        return True
    return any(new.answers == to.id for _, new in campaign.log.naming(correction.position, events.Rolled))


def viewer_row(audience: Audience, entry: Entry, session: int, dice: bool) -> Row:
    """The row of an entry that the audience sees. With `dice`, an open roll has its label and dice."""
    campaign = audience.campaign
    event, step = entry.event, campaign.rulings.step(entry.position)
    row = Row(
        id=entry.id,
        type=event.command,
        session=session,
        at=entry.played_at,
        text=campaign.ruleset.term(event.command),
    )
    if isinstance(event, SAID_OPENLY):
        row = replace(row, text=describe(campaign, entry))
    if isinstance(event, events.RulesChanged):  # only `why` asks for one
        row = replace(row, text=say("House rules"))
    if step is None:
        return row
    if audience.sees_burn(step) and not isinstance(event, events.Rolled):
        row = replace(row, text=display_of(campaign).describe(event))
    if dice and (thrown := audience.open_roll(entry.position)):
        amended = any(getattr(thrown, name) != getattr(step.effective.event, name) for name in thrown.dice)
        roll = display_of(campaign).describe(thrown)
        row = replace(row, text=say("{roll}, since amended", roll=roll) if amended else roll)
    ruling = audience.ruling(step, campaign.rulings.as_played(entry.position))
    today = audience.ruling(step, None)
    unexplained = ruling and today and not set(today.reasons) <= set(ruling.reasons)
    note = (
        say("the score was ruled again later")
        if ruling and unexplained and ruling.before != ruling.after
        else ""
    )
    now = said(campaign, entry.position, ruling, note) if ruling else shifted(*scores(campaign, step))
    who = step.effective.character
    follow_up = isinstance(event, events.FollowUp)
    return replace(row, character=who, name=audience.name(who), now=now, follow_up=follow_up)
