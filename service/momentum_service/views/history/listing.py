"""Picks entries out of a campaign's log, for the GM or for a viewer."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import filterfalse

from msgspec import Struct

from momentum_service.catalogue import say, say_count
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.sessions import Session, began
from momentum_service.protocol import events
from momentum_service.protocol.events import Entry
from momentum_service.protocol.reading import quoted
from momentum_service.protocol.replies import Refusal
from momentum_service.views import names
from momentum_service.views.audience import Audience, Secrecy
from momentum_service.views.display import display_of
from momentum_service.views.history.corrected import concerns, is_aimed_at, is_corrected, is_correction
from momentum_service.views.history.rows import Row, gm_row, gm_words, viewer_row
from momentum_service.views.history.search import has_words


class Filter(Struct, frozen=True, kw_only=True):
    character: str | None = None  # an id, or a name as people type it
    session: int | None = None
    kind: str | None = None  # a command's `type`
    corrected: bool = False  # corrections, and what they changed
    needs_dc: bool = False
    search: str | None = None  # words that must all be in the entry's row


EVERYTHING = Filter()


class History:
    """The log as an audience may read it. Refuses one that may not see scores."""

    def __init__(self, audience: Audience, dice: bool = False) -> None:
        """With `dice`, a viewer also reads the dice that everyone saw. An export for players has none."""
        if not audience.may_see(Secrecy.SCORES):
            raise Refusal("forbidden", say("At this table only the GM sees the scores."))
        self.audience, self.campaign, self.dice = audience, audience.campaign, dice

    @cached_property
    def _spans(self) -> list[Session]:
        return list(self.audience.sessions())

    @cached_property
    def _starts(self) -> list[int]:
        return [self.campaign.order.rank(session.first) for session in self._spans]

    @cached_property
    def sessions(self) -> list[Session]:
        """The sessions that hold an entry which the audience sees, and which was not taken back."""
        return [session for session in self._spans if any(self._seen_during(session))]

    def _seen_during(self, session: Session) -> Iterator[Entry]:
        kept = filterfalse(self.campaign.imports.is_void, self.campaign.order.during(session))
        return filter(self.audience.sees_entry, map(self.campaign.__getitem__, kept))

    @property
    def kinds(self) -> list[str]:
        return sorted({event.command for event in (*events.SHARED, *self.campaign.ruleset.events)})

    @property
    def kinds_shown(self) -> list[str]:
        """The kinds of entry that the filter offers. A viewer gets only those of entries that they see."""
        if self.audience.is_gm:
            return self.kinds
        found: set[str] = set()
        for entry in self.campaign.entries:
            if entry.event.command not in found and self.audience.sees_entry(entry):
                found.add(entry.event.command)
        return sorted(found)

    @cached_property
    def labels(self) -> dict[str, str]:
        """The party's names, with namesakes told apart."""
        return names.labels(self.audience)

    @property
    def party(self) -> list[str]:
        return list(self.audience.states())

    def name(self, character: str) -> str:
        return self.labels.get(character) or self.audience.name(character)

    def session(self, number: int) -> Session:
        """Refuses a number that is none of `sessions`."""
        found = next((session for session in self.sessions if session.number == number), None)
        if found is None:
            raise Refusal(
                "invalid",
                say_count(
                    "There is no session {number}: this campaign has {count:,} session.",
                    "There is no session {number}: this campaign has {count:,} sessions.",
                    len(self.sessions),
                    number=number,
                ),
            )
        return found

    def day_of(self, session: Session) -> int:
        """When a session was played, by the entries that the audience sees, in milliseconds since 1970."""
        campaign = self.campaign
        kept = [p for p in campaign.order.during(session) if not campaign.imports.is_void(p)] or [
            session.last
        ]
        return began(filter(self.audience.sees_entry, map(campaign.__getitem__, kept)))

    def character(self, typed: str, npcs: bool = False) -> str:
        """The id of the character whom this id or name means. Refuses none, or several."""
        who = self.campaign.party.who(typed)
        if who in self.party:
            return who
        meant = names.matching(self.audience, typed)
        if len(set(map(self.audience.plain_name, meant))) < len(meant):
            choices = ", ".join(f"{who} ({self.audience.plain_name(who)})" for who in meant)
            raise Refusal(
                "invalid",
                say("Several characters have that name; give one of these ids: {choices}.", choices=choices),
            )
        if npcs and not meant and (outsider := names.outsider(self.audience, typed)):
            return outsider
        return names.only_one(self.audience, meant, " ".join(typed.split()) or typed)

    def row(self, entry: Entry, for_gm: Callable[[Campaign, Entry, int, int], Row] = gm_row) -> Row:
        """An entry in words. Ask it only for one that the audience sees.

        A reader of many rows names as `for_gm` the least that it needs of the GM's, such as `gm_gist`.
        """
        session = bisect_right(self._starts, self.campaign.order.rank(entry.position))
        if self.audience.is_gm:
            return for_gm(self.campaign, entry, session, self.audience.now)
        return viewer_row(self.audience, entry, session, self.dice)

    def disputed(self, session: Session, character: str | None) -> Iterator[Entry]:
        """A session's corrections and what they were aimed at, in the order of play. A viewer gets none."""
        campaign = self.campaign
        for entry in self._seen_during(session) if self.audience.is_gm else ():
            is_disputed = is_correction(entry) or is_aimed_at(campaign, entry)
            if is_disputed and (character is None or concerns(campaign, entry, character)):
                yield entry

    def entries(
        self,
        only: Filter = EVERYTHING,
        newest_first: bool = False,
        past: str | None = None,
        unlisted: bool = False,
        as_played: bool = False,
    ) -> Iterator[Entry]:
        """Those that pass the filter, going on from the entry `past`. A bad filter is refused at once.

        They come in order of arrival, or with `as_played` in the order of play.
        Events that are not `listed` come only with `unlisted`, or when the filter names their kind.
        The entries of an import that was taken back come only with `unlisted`.
        """
        campaign = self.campaign
        if only.corrected or only.needs_dc:
            self.audience.require_gm()
        if only.kind is not None and only.kind not in self.kinds:
            kinds = ", ".join(self.kinds)
            raise Refusal(
                "invalid",
                say(
                    "No entry is of the kind {kind}. Choose from {kinds}.",
                    kind=quoted(only.kind),
                    kinds=kinds,
                ),
            )
        character = None if only.character is None else self.character(only.character, npcs=True)
        order = campaign.order
        places = order.all() if only.session is None else order.during(self.session(only.session))
        key = order.rank if as_played else int
        places = places if as_played else sorted(places)
        if past is not None:
            at = key(self.audience.find(past).position)
            places = (
                places[: bisect_left(places, at, key=key)]
                if newest_first
                else places[bisect_right(places, at, key=key) :]
            )
        every = map(campaign.__getitem__, reversed(places) if newest_first else places)
        found = (entry for entry in every if entry.event.listed or unlisted or only.kind)
        found = (entry for entry in found if unlisted or not campaign.imports.is_taken_back(entry.position))
        return (entry for entry in found if self._passes(entry, only, character))

    def _passes(self, entry: Entry, only: Filter, character: str | None) -> bool:
        campaign = self.campaign
        if only.kind not in (None, entry.event.command) or not self.audience.sees_entry(entry):
            return False
        if only.needs_dc:
            step = campaign.rulings.step(entry.position)
            if not (step and display_of(campaign).target(campaign, step).missing):
                return False
        if only.corrected and not (is_correction(entry) or is_corrected(campaign, entry)):
            return False
        if character is not None and not concerns(campaign, entry, character):
            return False
        return not only.search or has_words(self.row(entry, gm_words), only.search)
