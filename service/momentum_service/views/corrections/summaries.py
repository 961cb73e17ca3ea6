"""Entries in words, for the GM."""

from collections.abc import Callable
from typing import cast

from msgspec import UNSET

from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.ruleset import RULESETS
from momentum_service.ledger.undo_targets import first_of_act
from momentum_service.protocol import events
from momentum_service.protocol.events import Entry
from momentum_service.views.corrections.scenes import Scene
from momentum_service.views.display import display_of
from momentum_service.views.text import counted, listed, words

Namer = Callable[[int], str]  # the words for an entry, given its position


def rule_label(game: str, rule: str) -> str:
    labels = {"show_changes": "Who sees the scores", **RULESETS[game].rule_labels}
    return labels.get(rule) or words(rule).capitalize()


def mention(
    campaign: Campaign, position: int, numbered: bool, scene: Scene | None = None, named_by: int = 0
) -> str:
    """An entry in words that find it on screen. A VTT shows no positions, so there it is not `numbered`."""
    scene = scene or Scene(campaign)
    if numbered:
        return f"#{position} ({_headline(scene, campaign[position], None, named_by)})"
    return f"“{_plainly(scene, position, named_by)}”"


def _plainly(scene: Scene, position: int, named_by: int) -> str:
    return _headline(
        scene, scene.campaign[position], lambda named: _plainly(scene, named, position), named_by
    )


def describe(campaign: Campaign, entry: Entry) -> str:
    """What an entry is, without whose it is. The entries that it is about go by position."""
    scene = Scene(campaign)
    return _describe(scene, entry, scene.event(entry), None)


def _describe(scene: Scene, entry: Entry, event: events.Event, name: Namer | None) -> str:
    campaign = scene.campaign
    if name and isinstance(event, events.EntryUndone):
        return _undone(campaign, entry.position, name)
    if isinstance(event, events.Rolled):
        return display_of(campaign).describe(event)
    about = campaign.log.named_by(entry.position)
    places = [name(position) if name else f"#{position}" for position in about]
    named = listed(places if name or len(places) <= 3 else [*places[:3], f"{len(places) - 3} more"])
    match event:
        case events.ConditionAdded():
            return f"is {event.name}"
        case events.ConditionRemoved():
            return f"is no longer {event.name}"
        case events.MomentumAdjusted():
            return f"momentum set to {event.to}" if event.by is None else f"momentum {event.by:+}"
        case events.CharacterSeen():
            return "joins the party"
        case events.CharacterDescribed():
            return _description(scene, event)
        case events.RulesChanged():
            return _rules(campaign, event)
        case events.ChatImported():
            rolls = sum(
                isinstance(campaign[p].event, events.Rolled)
                for p in campaign.imports.entries_of(entry.position)
            )
            if campaign.imports.is_unfinished(entry.position):
                so_far = counted(rolls, "roll")
                return f"Unfinished import of {event.file}: {so_far} so far. Import it again to finish it."
            return f"Import of {event.file}: {counted(rolls, 'roll')}"
        case events.ImportFinished():
            return "The import reached the end of its chat"
        case events.MessageSeen():
            return f"The message of {named} was updated"
        case events.HeardLive():
            return "An imported message was also delivered live"
        case events.WorldAdded():
            return f"{event.source.title()} world {event.world} belongs here"
        case events.FindingDismissed():
            return f"Dismiss from review: {named}"
        case events.SessionEnded():
            return f"End of session: {event.title}" if event.title else "End of session"
        case events.RollAmended(first_dc=True):
            given = _amended(campaign, entry.position, event)
            return f"{given[0].upper()}{given[1:]} for {named}"
        case events.RollAmended() if entry.origin and not event.changes:
            return f"The message of {named} is now {'public' if entry.origin.public else 'private'}"
        case events.RollAmended():
            return f"Amend {named}: {_amended(campaign, entry.position, event)}"
        case events.EntryUndone():
            redo = all(isinstance(campaign.find(t).event, events.EntryUndone) for t in event.targets)
            return f"Redo what {named} undid" if redo else f"Undo {named}"
        case events.RequestMade():
            return f"{event.player.name} asks, for {campaign.party.name(event.character)}: {event.words}"
        case events.RequestDeclined():
            return f"No to {named}"
        case events.ContestDeclared():
            return f"Contest between {named}"
        case events.ContestCalled():
            return "The next two sides' checks are a contest"
        case events.ReplayRequested():
            return f"Replace {places[0]} with {places[1]}" if event.with_roll else f"Replay {named}"
    return display_of(campaign).describe(event)


def unfinished_imports(campaign: Campaign) -> list[str]:
    """For each import that has not reached the end of its chat, what the GM can do about it."""
    return [
        f"The import of {campaign.imports.event(first).file}, #{first}, is unfinished."
        " Import that chat again to finish it, or take it back."
        for first in campaign.imports.unfinished()
    ]


def _undone(campaign: Campaign, position: int, name: Namer) -> str:
    """Follows undos of undos down to the entries that are taken back, or brought back."""
    found: dict[str, list[int]] = {"undo": [], "redo": []}
    waiting, seen = [(target, "undo") for target in campaign.log.named_by(position)], set[int]()
    for target, verb in waiting:
        if target in seen:
            continue
        seen.add(target)
        if isinstance(campaign[target].event, events.EntryUndone):
            about, is_redo = campaign.log.undone_by_chain(target)
            waiting += [(each, "undo" if is_redo == (verb == "undo") else "redo") for each in about]
        else:
            found[verb].append(target)
    said = []
    for verb, targets in found.items():
        acts = (
            each
            for each in targets
            if (first := first_of_act(campaign.log, each)) == each or first not in seen
        )
        if names := list(map(name, acts)):
            said.append(f"{verb.capitalize()} {listed(names)}")
    return "; ".join(said)


def headline(campaign: Campaign, entry: Entry, name: Namer | None = None, scene: Scene | None = None) -> str:
    """What an entry is and whose. The entries that it is about go by `name`, or by position."""
    return _headline(scene or Scene(campaign), entry, name, 0)


def _headline(scene: Scene, entry: Entry, name: Namer | None, named_by: int) -> str:
    event = scene.event(entry, named_by)
    what = _describe(scene, entry, event, name)
    if not isinstance(event, events.Personal):
        return what
    is_alias = isinstance(event, events.CharacterDescribed) and event.character not in scene.campaign.states
    return f"{scene.alias(event.character) if is_alias else scene.whose(event)}: {what}"


def whose(campaign: Campaign, event: events.Personal) -> str:
    """The name of an event's character. An NPC's comes from the roll itself."""
    return Scene(campaign).whose(event)


def _rules(campaign: Campaign, event: events.RulesChanged) -> str:
    said = " · ".join(f"{rule_label(campaign.ruleset.name, k)}: {words(v)}" for k, v in event.set.items())
    if event.fallback:
        return f"Without the import: {said}"
    if event.scoped:
        return f"For the imported rolls: {said}" if said else "The table's own house rules hold again"
    return f"{said} (set later, from here on)" if event.onward else said


def _description(scene: Scene, event: events.CharacterDescribed) -> str:
    if event.name is not UNSET and event.tracked is True and event.same_as is UNSET:
        return "joins the party"
    parts = []
    if event.name is not UNSET:
        parts.append(f"named {event.name}")
    if event.tracked is not UNSET:
        parts.append("tracked" if event.tracked else "not tracked")
    if event.same_as is not UNSET:
        parts.append(f"the same as {scene.name(event.same_as)}" if event.same_as else "their own character")
    if event.retired is not UNSET:
        parts.append("retires" if event.retired else "is back from retirement")
    if event.players is not UNSET:
        parts.append(f"given to {len(event.players)} of the players")
    return ", ".join(parts) or "joins the party"


def _amended(campaign: Campaign, position: int, event: events.RollAmended) -> str:
    given = {k: v for k, v in event.changes.items() if v is not None and k not in ("npc", "called")}
    parts, labels = [], display_of(campaign).forms.field_labels
    for name, value in given.items():
        if name == "secret":
            parts.append("made secret" if value else "released")
        elif name == "character":
            owners = {f"{_owner(campaign, roll, position)}'s" for roll in campaign.log.named_by(position)}
            parts.append(f"was {listed(sorted(owners))}, now {campaign.party.name(value)}'s")
        else:
            parts.append(f"{labels.get(name) or words(name)} {words(value)}")
    cleared = [f"no {label}" for name, label in labels.items() if name in event.changes]
    return ", ".join(parts or cleared) or "rolled again"


def _owner(campaign: Campaign, roll: int, before: int) -> str:
    """The name of the character whose roll this was until the amendment at `before`."""
    roll = campaign.rolls.original(roll)
    later = (
        position for member in campaign.rolls.family(roll) for position in campaign.log.mentions_of(member)
    )
    for position in sorted(later, reverse=True):
        event = campaign[position].event
        stood = position < before and all(
            at > before for at, _ in campaign.log.naming(position, events.EntryUndone)
        )
        if stood and isinstance(event, events.RollAmended) and "character" in event.changes:
            return campaign.party.name(event.changes["character"])
    return whose(campaign, cast(events.Rolled, campaign[roll].event))
