"""The cards that a change draws anew."""

from collections.abc import Iterable, Iterator
from itertools import islice, takewhile
from operator import attrgetter

from msgspec.structs import replace

from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.change import Change
from momentum_service.ledger.fold import CharacterStates
from momentum_service.ledger.pending_replays import WAIT
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.ledger.seen import Seen
from momentum_service.protocol.cards import Card
from momentum_service.protocol.events import (
    ContestDeclared,
    EntryUndone,
    ReplayRequested,
    Rolled,
    SessionEnded,
)
from momentum_service.protocol.limits import MAX_CARDS
from momentum_service.views.audience import Audience
from momentum_service.views.display import Content, display_of
from momentum_service.views.review.findings import LINKED_WITHIN, NEARBY
from momentum_service.views.table import contests, roll_cards

_NAMING = attrgetter("called", "called_in_secret", "public")


class ChangedCards:
    """The cards to draw again after a change, for at most the newest `MAX_CARDS` entries that it touched.

    `own` are the positions of the rolls or other entries that the frame itself is about.
    """

    def __init__(self, campaign: Campaign, change: Change, own: set[int]) -> None:
        self.campaign, self.change = campaign, change
        self._due = own.union(display_of(campaign).redraw(campaign, change))  # whatever their steps say
        aimed_at = set(map(campaign.rolls.subject, change.aimed_at))
        now = campaign.entries[-1].sent_at if campaign.entries else 0
        thrown_again = set(self._thrown_again()) if aimed_at else set()
        decided = set(self._decided(now))
        self._due.update(decided, self._in_contests({*thrown_again, *self._cut_short(now)}))
        neighbours = self._neighbours({*aimed_at, *self._merged()})
        touched = sorted({*self._due, *change.steps, *aimed_at, *self._rivals(), *neighbours})
        self._naming_holds = campaign.roster is change.roster and (
            _naming(campaign.states) == _naming(change.states)
        )
        self._due.update(thrown_again)
        self._left_out = touched[:-MAX_CARDS]
        self._drawn: dict[int, tuple[Content, FoldResult | None, bool]] = {}
        for position in touched[-MAX_CARDS:]:
            if campaign[position].routine and isinstance(campaign[position].event, ContestDeclared):
                continue  # its id is made from a roll's, on whose message it would show twice
            old = change.steps.get(position)
            moved = position in change.steps and (old and old.ruling) != campaign.rulings.at(position)
            held = campaign.rolls.held_throws(position) if position in own else []
            news = (position in own and not held) or (position in aimed_at and moved) or position in decided
            for member, shown in roll_cards.contents(campaign, campaign.rolls.subject(position), now).items():
                self._drawn[member] = *shown, news or member in held

    def cards(self, audience: Audience) -> tuple[Card, ...]:
        """The cards that the audience sees, and an empty card for each that it may see no longer."""
        campaign, found = self.campaign, []
        for position, drawn in self._drawn.items():
            subject = campaign.rolls.subject(position)
            if self._differs(audience, position, subject) and audience.sees_dice(position):
                seen = audience.sees_step(campaign.rulings.step(subject))
                found.append(
                    roll_cards.card(audience, position, *drawn) if seen else Card(campaign[position].id)
                )
        return tuple(found)

    def has_whispers(self) -> bool:
        """Whether any of the cards is of a roll that its player alone saw."""
        steps = self.campaign.rulings.steps(map(self.campaign.rolls.subject, self._drawn))
        return any(step.effective.seen is Seen.BY_ROLLER for _, step in steps)

    def news(self) -> Iterator[tuple[int, Content, FoldResult | None]]:
        """The messages that the frame is about, each with what it shows and its step."""
        return ((position, content, step) for position, (content, step, news) in self._drawn.items() if news)

    def stale(self, audience: Audience) -> bool:
        """Whether the audience has to ask again for all the cards that it shows."""
        now, was = self.campaign.rules, self.change.rules
        if (now.show_changes, now.language) != (was.show_changes, was.language):
            return True
        return self._renames(audience) or any(
            self._differs(audience, position, position) for position in self._left_out
        )

    def _renames(self, audience: Audience) -> bool:
        """Whether someone in the party goes by another name, or has gained or lost a namesake."""
        campaign, change = self.campaign, self.change
        if self._naming_holds:
            return False
        was = campaign.party.labels(audience.states(change.states), change.roster)
        return any(was[who] != audience.name(who) for who in audience.states() if who in was)

    def _differs(self, audience: Audience, position: int, subject: int) -> bool:
        """Whether to send this card. To players, even an unchanged one would show that something happened."""
        if audience.is_gm:
            return True
        former, step = self.change.steps, self.campaign.rulings.step(subject)
        if not audience.sees_step(step):
            return audience.sees_step(former.get(subject)) or audience.sees_step(former.get(position))
        return subject in self._due or _as_seen(audience, step) != _as_seen(
            audience, former.get(subject, step)
        )

    def _rivals(self) -> Iterator[int]:
        """The contests whose outcome changed, and their other sides, since those cards name the winner."""
        campaign = self.campaign
        for position, old in self.change.steps.items():
            now = campaign.rulings.at(position)
            if old and old.effective.rivals and old.ruling and now and old.ruling.outcome != now.outcome:
                yield from (each for pair in campaign.rolls.contests_of(position) for each in pair)

    def _in_contests(self, rolls: Iterable[int]) -> Iterator[int]:
        """Those of these rolls and of their other sides that are ruled against a rival."""
        campaign = self.campaign
        for roll in rolls:
            sides = (roll, *(other for _, other in campaign.rolls.contests_of(roll)))
            yield from (side for side, step in campaign.rulings.steps(sides) if step.effective.rivals)

    def _decided(self, now: int) -> Iterator[int]:
        """The sides of each contest that the change declares, or whose replay it completes."""
        campaign = self.campaign
        for entry in campaign.entries[self.change.first - 1 :]:
            if isinstance(entry.event, ContestDeclared):
                yield from self._in_contests(contests.rolls_of(campaign, entry.position))
            elif isinstance(entry.event, Rolled) and entry.event.replay:
                sides = list(self._in_contests([campaign.rolls.subject(entry.position)]))
                yield from () if contests.awaits_dice(campaign, sides, now) else sides

    def _cut_short(self, now: int) -> Iterator[int]:
        """The rolls of the replays that a session's end may have closed, or that its undo reopens."""
        campaign = self.campaign
        changed = (*range(self.change.first, campaign.version + 1), *self.change.aimed_at)
        if any(isinstance(campaign[position].event, SessionEnded) for position in changed):
            for entry in takewhile(lambda each: now - each.sent_at < WAIT, reversed(campaign.entries)):
                if isinstance(entry.event, ReplayRequested):
                    yield from map(campaign.rolls.subject, campaign.log.named_by(entry.position))

    def _merged(self) -> Iterator[int]:
        """The entries that a merge, or the end of one, has given to another character."""
        for position, old in (
            self.change.steps.items() if self.change.roster is not self.campaign.roster else ()
        ):
            now = self.campaign.rulings.step(position)
            if old and now and old.effective.character != now.effective.character:
                yield position

    def _neighbours(self, corrected: set[int]) -> Iterator[int]:
        """The rolls just after a corrected one, whose cards may offer to link the two."""
        campaign = self.campaign
        for position in sorted(corrected)[-MAX_CARDS:]:
            # With room for the other entries among them, but never as far as the end of a long log.
            for later, step in campaign.rulings.steps(islice(campaign.order.after(position), 4 * NEARBY)):
                gap = abs(step.effective.played_at - campaign[position].played_at)
                if isinstance(step.effective.event, Rolled) and gap <= LINKED_WITHIN:
                    yield later

    def _thrown_again(self) -> Iterator[int]:
        """Rolls whose line may have moved to another card, though the new dice equal the old."""
        campaign = self.campaign
        waiting, seen = list(range(self.change.first, campaign.version + 1)), set[int]()
        while waiting:
            position = waiting.pop()
            if position in seen:
                continue
            seen.add(position)
            if isinstance(campaign[position].event, EntryUndone):
                waiting += campaign.log.undone_by_chain(position)[0]
            elif isinstance(campaign[position].event, ReplayRequested):
                yield from map(campaign.rolls.subject, campaign.log.named_by(position))
            elif (subject := campaign.rolls.subject(position)) != position:
                yield subject


def _naming(states: CharacterStates) -> list[object]:
    """All of the states that anyone's name depends on."""
    return [*states, *map(_NAMING, states.values())]


def _as_seen(audience: Audience, step: FoldResult | None) -> FoldResult | None:
    """A step without what only the GM knows, which a held roll can change in the steps that follow it."""
    if step is None or not audience.sees_step(step):
        return None
    return replace(step, before=audience.state(step.before), after=audience.state(step.after))
