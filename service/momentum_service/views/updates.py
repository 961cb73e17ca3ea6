"""A change as each kind of client may see it."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import Any

from msgspec.structs import replace

from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.change import Change
from momentum_service.ledger.fold import CharacterStates
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.protocol.cards import Notice, Party, Public
from momentum_service.protocol.events import Entry, FollowUp, Personal, Rolled
from momentum_service.protocol.replies import Update, Welcome
from momentum_service.views import roll_cards
from momentum_service.views.audience import public_standings
from momentum_service.views.changed_cards import Drawing
from momentum_service.views.party import party, party_now
from momentum_service.views.player_view import public_characters, public_id, public_ruling


class Screen(Enum):
    SCRIPT = auto()  # no cards
    GM = auto()
    RELAY = auto()  # the GM's, with a part to pass on to players
    VIEWER = auto()


def welcome(name: str, campaign: Campaign, screen: Screen) -> Welcome:
    if screen is Screen.VIEWER:
        characters = public_characters(campaign)
        return Welcome(
            campaign=name,
            role="viewer",
            characters=characters,
            party=_unpressable(party_now(campaign, False)),
        )
    return Welcome(
        campaign=name,
        role="gm",
        position=campaign.version,
        characters=campaign.characters(),
        party=party_now(campaign, gm=True),
        public=Public(party=party_now(campaign, gm=False)) if screen is Screen.RELAY else None,
    )


def update(
    campaign: Campaign, change: Change, screen: Screen, notices: tuple[Notice, ...] = ()
) -> Update | None:
    """For a client that did not make the change. None if it may see nothing of it."""
    entries, view = campaign.log.entries[change.first - 1 :], View(campaign, change)
    # A message may log something on the way to its roll, such as a click on the meter.
    entry = next((entry for entry in entries if isinstance(entry.event, Rolled)), entries[0])
    told = tuple(notice for notice in notices if notice.to == "everyone")
    if screen is not Screen.VIEWER:
        return Update(id=entry.id, position=campaign.version, notices=told, **view.for_gm(screen))
    fields = view.for_viewer()
    return Update(id=public_id(campaign, entry), notices=told, **fields) if fields else None


class View:
    """The fields of an `accepted` or `update`. `again` are the positions to repeat for a duplicate."""

    def __init__(self, campaign: Campaign, change: Change, again: tuple[int, ...] = ()) -> None:
        self.campaign, self.change, self.again = campaign, change, again
        self.own: set[int] = set()
        self.always: set[int] = set()  # rulings that are sent even if they are as they were
        self.former: dict[int, FoldResult | None] = {}
        for position in (*again, *range(change.first, campaign.version + 1)):
            subject = roll_cards.subject(campaign, position)
            self.own.add(subject)
            self.former[subject] = None
            if subject != position and isinstance(campaign.log[position].event, FollowUp):
                self.always.add(subject)
        if change.steps:
            self.former.update(sorted(change.steps.items()))

    def for_gm(self, screen: Screen) -> dict[str, Any]:
        campaign, change = self.campaign, self.change
        rulings, withdrawn, touched = [], [], self._changed(campaign.standings, change.standings)
        for position, old in self.former.items():
            step = campaign.step(position)
            was, now = old and old.ruling, step and step.ruling
            if now and (now != was or position in self.always):
                rulings.append(now)
            elif was and not now:
                withdrawn.append(was.entry)
            for each in (old, step):
                if each and not each.play.npc:
                    touched.add(each.play.character)
        standings = campaign.standings
        removed = [who for who in change.standings if who not in standings]
        for entry, who in self._undone_again() if self.again else ():
            touched.add(who)
            withdrawn += [entry.id] * bool(entry.then)
            removed += [who] * (who not in standings and who not in removed)
        fields: dict[str, Any] = {
            "rulings": tuple(rulings),
            "withdrawn": tuple(withdrawn),
            "characters": tuple([campaign.character(who) for who in standings if who in touched]),
            "removed": tuple(removed),
        }
        if screen is Screen.SCRIPT:
            return fields
        drawn = Drawing(campaign, change, self.own)
        fields["cards"], fields["stale"] = drawn.cards, drawn.stale
        fields["party"] = self._party(gm=True)
        if screen is Screen.RELAY:
            fields["public"] = Public(drawn.public_cards(), self._party(gm=False), drawn.public_stale)
            fields["effects"] = tuple(campaign.game.display.effects(campaign, change))
        return fields

    def for_viewer(self) -> dict[str, Any]:
        campaign, change = self.campaign, self.change
        hidden, was_hidden = campaign.rules.show_changes == "gm", change.rules.show_changes == "gm"
        rulings, withdrawn, touched = [], [], set()
        for position, old in () if hidden else self.former.items():
            was = old and public_ruling(old, campaign.as_played(position, before=change.first))
            now = public_ruling(campaign.step(position), campaign.as_played(position))
            if now and (now != was or position in self.always):
                rulings.append(now)
                touched.add(now.character)
            elif was and not now:
                withdrawn.append(was.entry)
        seen = {} if was_hidden else public_standings(campaign, change.standings)
        shown = {character.id: character for character in public_characters(campaign)}
        touched |= self._changed(public_standings(campaign, campaign.standings), seen)
        characters = tuple(c for who, c in shown.items() if who in touched or who not in seen)
        removed = tuple(who for who in seen if who not in shown)
        panel = self._party(gm=False)
        panel = panel and _unpressable(panel)
        if not (rulings or withdrawn or characters or removed):
            if not (shown and panel) or panel == _unpressable(self._former_panel()):
                return {}
            characters = tuple(shown.values())  # only the panel changed, and a viewer's update is never empty
        drawn = Drawing(campaign, change, self.own)
        return {
            "rulings": tuple(rulings),
            "withdrawn": tuple(withdrawn),
            "characters": characters,
            "removed": removed,
            "cards": tuple(replace(card, buttons=()) for card in drawn.public_cards()),
            "stale": drawn.public_stale,
            "party": panel,
        }

    def _undone_again(self) -> Iterator[tuple[Entry, str]]:
        """A duplicate's undone entries, each with its character: the first reply may have been lost."""
        log, cast = self.campaign.log, self.campaign.timeline.roster
        for position in sorted(log.undone.intersection(self.again)):
            event = log[position].event
            if isinstance(event, Personal):
                npc = cast.is_npc(event.character, isinstance(event, Rolled) and event.npc)
                if not npc:
                    yield log[position], cast.who(event.character)

    def _changed(self, standings: CharacterStates, was: CharacterStates) -> set[str]:
        """The characters whose sheet or name is not as it was."""
        changed = {who for who, standing in standings.items() if standing != was.get(who)}
        names, old_names = self.campaign.timeline.roster.names, self.change.roster.names
        if names is not old_names:
            changed.update(who for who in standings if names.get(who) != old_names.get(who))
        return changed

    def _party(self, gm: bool) -> Party | None:
        campaign, change = self.campaign, self.change
        was = change.standings, change.roster, change.rules
        if was == (campaign.standings, campaign.timeline.roster, campaign.rules):
            return None
        now = party_now(campaign, gm)
        # To players, even a panel that is as it was would show that something happened.
        return now if gm or self._moved(now) or now != self._former_panel() else None

    def _moved(self, panel: Party) -> bool:
        """The usual difference, found without building the former panel."""
        for seat in panel.seats:
            was = self.change.standings.get(seat.character)
            if was is None or was.sheet.momentum != seat.momentum:
                return True
        return False

    def _former_panel(self) -> Party:
        was = self.change
        return party(public_standings(self.campaign, was.standings), was.roster, was.rules, gm=False)


def _unpressable(panel: Party) -> Party:
    return replace(panel, seats=tuple(replace(seat, buttons=()) for seat in panel.seats))
