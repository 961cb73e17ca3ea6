"""What characters and rolls are called in words for the GM: today, or just before a change."""

from momentum_service.catalogue import say
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.change import Change
from momentum_service.protocol import events
from momentum_service.protocol.events import Entry


class Scene:
    """The names and the dice by which words point at characters and rolls. This one has today's."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    def name(self, character: str) -> str:
        party = self.campaign.party
        name = party.name(character)
        return party.own_name(name) if party.who(character) == name not in self.campaign.states else name

    def alias(self, character: str) -> str:
        """The name of an id that may stand for another character by now."""
        party = self.campaign.party
        name = party.own_name(character)
        is_namesake = party.who(character) != character and name == party.plain_name(character)
        return say("Another {name}", name=name) if is_namesake else name

    def whose(self, event: events.Personal) -> str:
        """The name of an event's character. An NPC's comes from the roll itself."""
        if event.called and self.campaign.party.name(event.character) == event.character:
            return event.called
        return self.name(event.character)

    def event(self, entry: Entry, named_by: int = 0) -> events.Event:
        """An entry's event. A roll that a correction names has the values that the correction found."""
        if not isinstance(entry.event, events.Rolled):
            return entry.event
        rolls = self.campaign.rolls
        return rolls.as_found(entry.position, named_by) if named_by else rolls.current(entry.position)


class SceneBefore(Scene):
    """What was on screen just before a change."""

    def __init__(self, campaign: Campaign, change: Change) -> None:
        super().__init__(campaign)
        self._change, self._names = change, campaign.party.labels(change.states, change.roster)

    def _known(self, character: str) -> str | None:
        return self._names.get(self._change.roster.who(character))

    def name(self, character: str) -> str:
        return self._known(character) or super().name(character)

    def alias(self, character: str) -> str:
        return self._names.get(character) or super().alias(character)

    def whose(self, event: events.Personal) -> str:
        known = self._known(event.character)
        return known if known and known != event.character else super().whose(event)

    def event(self, entry: Entry, named_by: int = 0) -> events.Event:
        step = self._change.steps.get(entry.position)
        if step and not 0 < named_by < self._change.first:
            return step.effective.event
        return super().event(entry, named_by)
