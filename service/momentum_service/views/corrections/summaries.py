"""Entries in words, for the GM."""

from collections.abc import Callable
from typing import cast

from msgspec import UNSET

from momentum_service.catalogue import listed, say, say_count
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.ruleset import RULESETS
from momentum_service.ledger.undo_targets import first_of_act
from momentum_service.protocol import events
from momentum_service.protocol.events import Entry
from momentum_service.views.corrections.scenes import Scene
from momentum_service.views.display import display_of

Namer = Callable[[int], str]  # the words for an entry, given its position


def rule_label(game: str, rule: str) -> str:
    return RULESETS[game].rule_label(rule)


def more(count: int) -> str:
    """The last item of a list that is cut short."""
    return say_count("{count:,} more", "{count:,} more", count)


def mention(
    campaign: Campaign, position: int, numbered: bool, scene: Scene | None = None, named_by: int = 0
) -> str:
    """An entry in words that find it on screen. A VTT shows no positions, so there it is not `numbered`."""
    scene = scene or Scene(campaign)
    if numbered:
        return f"#{position} ({_headline(scene, campaign[position], None, named_by)})"
    return say("“{entry}”", entry=_plainly(scene, position, named_by))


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
    named = listed(places if name or len(places) <= 3 else [*places[:3], more(len(places) - 3)])
    match event:
        case events.ConditionAdded():
            return say("is {condition}", condition=campaign.ruleset.term(event.name))
        case events.ConditionRemoved():
            return say("is no longer {condition}", condition=campaign.ruleset.term(event.name))
        case events.MomentumAdjusted(by=None):
            step = campaign.rulings.step(entry.position)
            score = step.after.sheet.momentum if step and step.after else event.to
            if score == event.to:
                return say("momentum set to {score}", score=score)
            return say("momentum set to {score}, the nearest to {asked}", score=score, asked=event.to)
        case events.MomentumAdjusted():
            return say("momentum {amount:+}", amount=event.by)
        case events.CharacterSeen():
            return say("joins the party")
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
                return say_count(
                    "Unfinished import of {file}: {count:,} roll so far. Import it again to finish it.",
                    "Unfinished import of {file}: {count:,} rolls so far. Import it again to finish it.",
                    rolls,
                    file=event.file,
                )
            return say_count(
                "Import of {file}: {count:,} roll",
                "Import of {file}: {count:,} rolls",
                rolls,
                file=event.file,
            )
        case events.ImportFinished():
            return say("The import reached the end of its chat")
        case events.MessageSeen():
            return say("The message of {entries} was updated", entries=named)
        case events.HeardLive():
            return say("An imported message was also delivered live")
        case events.WorldAdded():
            return say("{source} world {world} belongs here", source=event.source.title(), world=event.world)
        case events.FindingDismissed() if name and len(places) > 3:
            return say("Dismiss from review: {entry} and others", entry=places[0])
        case events.FindingDismissed():
            return say("Dismiss from review: {entries}", entries=named)
        case events.SessionEnded():
            return say("End of session: {title}", title=event.title) if event.title else say("End of session")
        case events.RollAmended(first_dc=True, changes={"verdict": str(verdict)}):
            return say(
                "Verdict {verdict} for {entries}", verdict=campaign.ruleset.term(verdict), entries=named
            )
        case events.RollAmended(first_dc=True):
            given = _amended(campaign, entry.position, event)
            return say("{given} for {entries}", given=given, entries=named)
        case events.RollAmended() if entry.origin and not event.changes:
            if entry.origin.public:
                return say("The message of {entries} is now public", entries=named)
            return say("The message of {entries} is now private", entries=named)
        case events.RollAmended():
            changes = _amended(campaign, entry.position, event)
            return say("Amend {entries}: {changes}", entries=named, changes=changes)
        case events.EntryUndone():
            redo = all(isinstance(campaign.find(t).event, events.EntryUndone) for t in event.targets)
            return (
                say("Redo what {entries} undid", entries=named)
                if redo
                else say("Undo {entries}", entries=named)
            )
        case events.RequestMade():
            return say(
                "{player} asks, for {name}: {request}",
                player=event.player.name,
                name=campaign.party.name(event.character),
                request=event.words,
            )
        case events.RollCalled():
            return say("Call for {label}, DC {dc}", label=event.label, dc=event.dc)
        case events.RequestDeclined(withdrawn=True):
            return say("Withdrawn: {entries}", entries=named)
        case events.RequestDeclined():
            return say("No to {entries}", entries=named)
        case events.ContestDeclared():
            return say("Contest between {entries}", entries=named)
        case events.ContestCalled():
            return say("The next two sides' checks are a contest")
        case events.ReplayRequested():
            return (
                say("Replace {roll} with {other}", roll=places[0], other=places[1])
                if event.with_roll
                else say("Replay {entries}", entries=named)
            )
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
            said.append(
                say("Undo {entries}", entries=listed(names))
                if verb == "undo"
                else say("Redo {entries}", entries=listed(names))
            )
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
    game = campaign.ruleset
    said = " · ".join(f"{game.rule_label(rule)}: {game.term(value)}" for rule, value in event.set.items())
    if event.fallback:
        return say("Without the import: {rules}", rules=said)
    if event.scoped:
        return (
            say("For the imported rolls: {rules}", rules=said)
            if said
            else say("The table's own house rules hold again")
        )
    return say("{rules} (set later, from here on)", rules=said) if event.onward else said


def _description(scene: Scene, event: events.CharacterDescribed) -> str:
    if event.name is not UNSET and event.tracked is True and event.same_as is UNSET:
        return say("joins the party")
    parts = []
    if event.name is not UNSET:
        parts.append(say("named {name}", name=event.name))
    if event.tracked is not UNSET:
        parts.append(say("tracked") if event.tracked else say("not tracked"))
    if event.same_as is not UNSET:
        parts.append(
            say("the same as {name}", name=scene.name(event.same_as))
            if event.same_as
            else say("their own character")
        )
    if event.retired is not UNSET:
        parts.append(say("retires") if event.retired else say("is back from retirement"))
    if event.players is not UNSET:
        parts.append(
            say_count(
                "given to {count} of the players", "given to {count} of the players", len(event.players)
            )
        )
    return ", ".join(parts) or say("joins the party")


def _amended(campaign: Campaign, position: int, event: events.RollAmended) -> str:
    given = {k: v for k, v in event.changes.items() if v is not None and k not in ("npc", "called")}
    game = campaign.ruleset
    parts, labels = [], display_of(campaign).forms.field_labels
    for name, value in given.items():
        if name == "secret":
            parts.append(say("made secret") if value else say("released"))
        elif name == "character":
            owners = sorted({_owner(campaign, roll, position) for roll in campaign.log.named_by(position)})
            parts.append(
                say("was {former}'s, now {name}'s", former=listed(owners), name=campaign.party.name(value))
            )
        elif isinstance(value, bool) and name in game.switches:
            parts.append(say(game.switches[name][value]))
        else:
            parts.append(f"{game.term(name)} {game.term(value)}")
    cleared = [say("no {field}", field=game.term(name)) for name in labels if name in event.changes]
    return ", ".join(parts or cleared) or say("rolled again")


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
