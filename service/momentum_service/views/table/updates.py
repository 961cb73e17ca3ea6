"""The `welcome`, `accepted` and `update` frames, as each kind of client may see them."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import Any

from msgspec import UNSET

from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.change import Change
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.protocol.cards import Notice, Party, Public, Seat
from momentum_service.protocol.events import Entry, EntryUndone, FollowUp, Personal, Rolled, SessionEnded
from momentum_service.protocol.replies import Update, Welcome
from momentum_service.protocol.rulings import Ruling
from momentum_service.views.audience import Audience, Gm, Owner, Players, Secrecy
from momentum_service.views.display import display_of
from momentum_service.views.table.attendance import absent
from momentum_service.views.table.changed_cards import ChangedCards
from momentum_service.views.table.chat_lines import chat_report
from momentum_service.views.table.party import party


class Screen(Enum):
    """A kind of client."""

    SCRIPT = auto()  # no cards
    GM = auto()
    RELAY = auto()  # the GM's, with a part to pass on to players
    VIEWER = auto()


def welcome(name: str, campaign: Campaign, screen: Screen, now: int | None = None) -> Welcome:
    if screen is Screen.VIEWER:
        viewer = Audience(campaign)
        return Welcome(campaign=name, role="viewer", characters=viewer.characters(), party=party(viewer))
    return Welcome(
        campaign=name,
        role="gm",
        position=campaign.version,
        characters=campaign.party.characters(),
        party=party(Gm(campaign, now)),
        public=Public(party=party(Players(campaign))) if screen is Screen.RELAY else None,
    )


def update(
    campaign: Campaign, change: Change, screen: Screen, notices: tuple[Notice, ...] = ()
) -> Update | None:
    """The frame for a client that did not make the change. None if it may see nothing of it."""
    entries, view = campaign.entries[change.first - 1 :], ChangeView(campaign, change)
    # A message may log something on the way to its roll, such as a click on the meter.
    entry = next((entry for entry in entries if isinstance(entry.event, Rolled)), entries[0])
    told = tuple(notice for notice in notices if notice.to == "everyone")
    if screen is Screen.RELAY:
        told += tuple(notice for notice in notices if notice.character and notice.to != "everyone")
    if screen is not Screen.VIEWER:
        return Update(id=entry.id, position=campaign.version, notices=told, **view.for_gm(screen))
    fields = view.for_viewer()
    return Update(id=Audience(campaign).entry_id(entry), notices=told, **fields) if fields else None


def seating(campaign: Campaign, screen: Screen, now: int) -> Update:
    """The update when a player has come or gone. It holds only the panel."""
    panel = party(Audience(campaign) if screen is Screen.VIEWER else Gm(campaign, now))
    public = Public(party=party(Players(campaign))) if screen is Screen.RELAY else None
    position = UNSET if screen is Screen.VIEWER else campaign.version
    return Update(id=None, position=position, rulings=(), characters=(), party=panel, public=public)


def lapse(campaign: Campaign, now: int) -> Update:
    """The GM's update when a wait for dice has run out. It holds the panel, and marks all cards stale."""
    panel = party(Gm(campaign, now))
    return Update(id=None, position=campaign.version, rulings=(), characters=(), stale=True, party=panel)


class ChangeView:
    """The fields of an `accepted` or `update`. `again` are the positions to repeat for a duplicate."""

    def __init__(self, campaign: Campaign, change: Change, again: tuple[int, ...] = ()) -> None:
        self.campaign, self.change, self.again = campaign, change, again
        self.own: set[int] = set()
        self.always: set[int] = set()  # rulings that are sent even if they are as they were
        self.former: dict[int, FoldResult | None] = {}
        for position in (*again, *range(change.first, campaign.version + 1)):
            subject = campaign.rolls.subject(position)
            self.own.add(subject)
            self.former[subject] = None
            if isinstance(campaign[position].event, FollowUp):
                self.always.add(subject)
        self.former.update(sorted(change.steps.items()))

    def for_gm(self, screen: Screen) -> dict[str, Any]:
        campaign, change, gm = self.campaign, self.change, Gm(self.campaign)
        (rulings, withdrawn), touched, states = self._rulings(gm), self._changed(gm), gm.party()
        for position, old in self.former.items():
            for step in (old, campaign.rulings.step(position)):
                if step and not step.effective.npc:
                    touched.add(step.effective.character)
        removed = [who for who, was in change.states.items() if who not in states and not was.retired_by]
        for entry, who in self._undone_again():
            touched.add(who)
            withdrawn += [entry.id] * bool(entry.then)
            removed += [who] * (who not in states and who not in removed)
        fields: dict[str, Any] = {
            "rulings": tuple(rulings),
            "withdrawn": tuple(withdrawn),
            "characters": tuple([campaign.party.character(who) for who in states if who in touched]),
            "removed": tuple(removed),
        }
        if screen is Screen.SCRIPT:
            return fields
        drawn = ChangedCards(campaign, change, self.own)
        stale = drawn.stale(gm) or self._changes_waits()
        cards = drawn.cards(gm)
        fields |= {"cards": cards, "stale": stale, "party": party(gm, drawn=cards)}
        if screen is Screen.RELAY:
            players = Players(campaign)
            fields["public"] = Public(drawn.cards(players), self._party(players), drawn.stale(players))
            owned = drawn.cards(Owner(campaign, campaign.states)) if drawn.has_whispers() else ()
            fields["whispered"] = tuple(card for card in owned if card not in fields["public"].cards)
            fields["chat"] = chat_report(campaign, change, drawn, self.own)
            fields["effects"] = tuple(display_of(campaign).effects(campaign, change))
        return fields

    def for_viewer(self) -> dict[str, Any]:
        """The fields that a viewer gets. Empty if they see no difference."""
        campaign, change, viewer = self.campaign, self.change, Audience(self.campaign)
        rulings, withdrawn = self._rulings(viewer) if viewer.may_see(Secrecy.SCORES) else ([], [])
        seen = viewer.party(change.states) if viewer.may_see(Secrecy.SCORES, change.rules) else {}
        shown = {character.id: character for character in viewer.characters()}
        touched = self._changed(viewer).union(ruling.character for ruling in rulings)
        characters = tuple(c for who, c in shown.items() if who in touched or who not in seen)
        removed = tuple(who for who in seen if who not in shown)
        panel = self._party(viewer)
        if not (rulings or withdrawn or characters or removed):
            if not (panel and (shown or self._changes_language)):
                return {}
            characters = tuple(shown.values())  # only the panel changed
        drawn = ChangedCards(campaign, change, self.own)
        return {
            "rulings": tuple(rulings),
            "withdrawn": tuple(withdrawn),
            "characters": characters,
            "removed": removed,
            "cards": drawn.cards(viewer),
            "stale": drawn.stale(viewer),
            "party": panel,
        }

    def _rulings(self, audience: Audience) -> tuple[list[Ruling], list[str]]:
        """The rulings that are new to the audience, and the entry ids of those that are withdrawn from it."""
        campaign, rulings, withdrawn = self.campaign, [], []
        for position, old in self.former.items():
            is_unchanged = position < self.change.first and position not in self.change.steps
            if is_unchanged and not (audience.is_gm or position in self.always):
                continue  # sending it again would show that blind new dice were thrown
            was = old and audience.ruling(old, campaign.rulings.as_played(position, before=self.change.first))
            now = audience.ruling(campaign.rulings.step(position), campaign.rulings.as_played(position))
            if now and (now != was or position in self.always):
                rulings.append(now)
            elif was and not now:
                withdrawn.append(was.entry)
        return rulings, withdrawn

    @property
    def _changes_language(self) -> bool:
        return bool(self.change.rules.language != self.campaign.rules.language)

    def _changes_waits(self) -> bool:
        """Whether the change may end or reopen a wait on cards that it does not touch."""
        return any(
            isinstance(entry.event, (SessionEnded, EntryUndone))
            and self.campaign.waits.may_have_waited(entry.sent_at)
            for entry in self.campaign.entries[self.change.first - 1 :]
        )

    def _undone_again(self) -> Iterator[tuple[Entry, str]]:
        """A duplicate's undone entries, each with its character: the first reply may have been lost."""
        campaign = self.campaign
        for position in sorted(filter(campaign.log.is_undone, set(self.again))):
            event = campaign[position].event
            if isinstance(event, Personal):
                npc = campaign.roster.is_npc(event.character, isinstance(event, Rolled) and event.npc)
                if not npc:
                    yield campaign[position], campaign.party.who(event.character)

    def _changed(self, audience: Audience) -> set[str]:
        """The characters whose sheet or name is not as it was."""
        was, names, old_names = (
            audience.states(self.change.states),
            self.campaign.roster.names,
            self.change.roster.names,
        )
        return {
            who
            for who, state in audience.states().items()
            if state != was.get(who) or names.get(who) != old_names.get(who)
        }

    def _party(self, audience: Audience) -> Party | None:
        """The party panel for all but the GM, or None if it has not changed.

        Sending players an unchanged panel would tell them that something hidden happened.
        """
        campaign, change = self.campaign, self.change
        same = (change.states, change.roster, change.rules) == (
            campaign.states,
            campaign.roster,
            campaign.rules,
        )
        if same and absent(campaign, change) == absent(campaign):
            return None
        now = party(audience)
        if self._changes_language or any(self._has_moved(seat) for seat in now.seats):
            return now
        return now if now != party(audience, change) else None

    def _has_moved(self, seat: Seat) -> bool:
        was = self.change.states.get(seat.character)
        return was is not None and was.sheet.momentum != seat.momentum
