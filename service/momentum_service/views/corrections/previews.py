"""All that a change does to sheets, rules and outcomes, for the GM.

It reads the same before and after, and calls characters and rolls what they were called before.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from msgspec import UNSET, Struct

from momentum_service.catalogue import listed, say, say_as, say_count, to_say
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.change import Change
from momentum_service.protocol.events import (
    CharacterDescribed,
    ChatImported,
    Entry,
    EntryUndone,
    FollowUp,
    ReplayRequested,
    Rolled,
    RulesChanged,
)
from momentum_service.protocol.rulings import Ruling
from momentum_service.views.audience import Audience
from momentum_service.views.corrections.scenes import Scene, SceneBefore
from momentum_service.views.corrections.summaries import Namer, headline, mention, more
from momentum_service.views.display import display_of

NAMED = 100  # rolls that one change of outcome names; it counts the rest
FEW = 3  # beyond which a change to a whole stretch of play only counts them
PARTY = 6  # characters who are named when they leave together

Fate = tuple[tuple[str, str], ...]  # keys of `_FATES`, each with the words for its outcome or details
# Of one roll, and of several.
_FATES = {
    "no_longer_counts": (to_say("{rolls} no longer counts"), to_say("each of {rolls} no longer counts")),
    "now_counts": (
        to_say("{rolls} now counts, as {outcome}"),
        to_say("each of {rolls} now counts, as {outcome}"),
    ),
    "would_be": (
        to_say("{rolls} would now be {outcome}, and stands as played"),
        to_say("each of {rolls} would now be {outcome}, and stands as played"),
    ),
    "goes_undecided": (
        to_say("{rolls} goes back to no outcome"),
        to_say("each of {rolls} goes back to no outcome"),
    ),
    "goes_back": (
        to_say("{rolls} goes back to {outcome}, as played"),
        to_say("each of {rolls} goes back to {outcome}, as played"),
    ),
    "becomes": (to_say("{rolls} becomes {outcome}"), to_say("each of {rolls} becomes {outcome}")),
    "would_not_be_allowed": (
        to_say("{rolls} would not have been allowed, and stands"),
        to_say("each of {rolls} would not have been allowed, and stands"),
    ),
    "is_allowed": (to_say("{rolls} is allowed again"), to_say("each of {rolls} is allowed again")),
    "has": (to_say("{rolls} has {details}"), to_say("each of {rolls} has {details}")),
}


class Difference(Struct, frozen=True):
    field: str
    was: Any
    now: Any


class SheetChange(Struct, frozen=True):
    character: str
    name: str
    differences: tuple[Difference, ...] = ()  # for someone who joins, from a new sheet
    joins: bool = False
    leaves: bool = False


class RulingChange(Struct, frozen=True):
    position: int
    was: Ruling | None  # none where the entry does not count
    now: Ruling | None
    played: str | None  # the outcome that the table last heard
    stands: bool  # the table keeps that outcome, which is not today's
    follows: bool  # the change was not about this entry


class Preview(Struct, frozen=True):
    sheets: tuple[SheetChange, ...]
    rules: tuple[Difference, ...]  # of the house rules in force
    rulings: tuple[RulingChange, ...]  # in the order of play


def preview(campaign: Campaign, change: Change, scene: Scene) -> Preview:
    """Every sheet, house rule and older ruling that differs."""
    was, now = change.rules, campaign.rules
    rules = _differences(was, now, now.__struct_fields__) if was.game == now.game else ()
    return Preview(tuple(_sheets(campaign, change, scene)), rules, tuple(_rulings(campaign, change)))


def _sheets(campaign: Campaign, change: Change, scene: Scene) -> Iterator[SheetChange]:
    party = campaign.party
    for who, state in campaign.states.items():
        old = change.states.get(who)
        if old is state and change.roster is campaign.roster:
            continue
        was = old.sheet if old else campaign.ruleset.new_sheet(campaign.rules)
        fields = [name for name in was.__struct_fields__ if name not in was.bookkeeping]
        found = _differences(was, state.sheet, fields)
        called = old and (change.roster.names.get(who) or old.called or party.once_called(who))
        name = party.plain_name(who)
        if called and called != name:
            found += (Difference("name", called, None if name == who else name),)
        if found or not old:
            yield SheetChange(who, scene.name(who) if old else party.name(who), found, joins=not old)
    for who in change.states:
        if who not in campaign.states:
            yield SheetChange(who, scene.name(who), leaves=True)


def _rulings(campaign: Campaign, change: Change) -> Iterator[RulingChange]:
    table = Audience(campaign)
    for position in sorted(change.steps, key=campaign.order.rank):
        old, now = change.steps[position], campaign.rulings.at(position)
        if (was := old.ruling if old else None) != now:
            played = campaign.rulings.as_played(position)
            shown = table.ruling(campaign.rulings.step(position), played)
            stands = bool(now and shown and shown.outcome != now.outcome)
            follows = position not in change.aimed_at
            yield RulingChange(position, was, now, played.outcome if played else None, stands, follows)


def _differences(was: object, now: object, fields: Iterable[str]) -> tuple[Difference, ...]:
    pairs = (Difference(name, getattr(was, name), getattr(now, name)) for name in fields)
    return tuple(pair for pair in pairs if pair.was != pair.now)


def summary(campaign: Campaign, entry: Entry, change: Change, numbered: bool) -> list[str]:
    """An entry and its preview in words. A VTT shows no positions, so there it is not `numbered`."""
    scene = SceneBefore(campaign, change)
    found = preview(campaign, change, scene)

    def name(position: int) -> str:
        return mention(campaign, position, numbered, scene, entry.position)

    what = headline(campaign, entry, name, scene)
    if isinstance(entry.event, FollowUp):
        roll = name(campaign.rolls.subject(entry.position))
        what = say("{action} for {roll}", action=what, roll=roll)
    is_naming = isinstance(entry.event, CharacterDescribed) and entry.event.tracked is not True
    leaving = [sheet.name for sheet in found.sheets if sheet.leaves]
    alone = (sheet for sheet in found.sheets if not (sheet.leaves and len(leaving) > FEW))
    sheets = [text for sheet in alone if (text := _sheet_in_words(campaign, sheet, is_naming))]
    if len(leaving) > FEW:
        names = leaving[:PARTY] + [more(len(leaving) - PARTY)] * (len(leaving) > PARTY)
        sheets.append(say("{names} leave the party", names=listed(names)))
    later = sum(1 for each in found.rulings if each.follows and each.was and each.now)
    count = [say_count("{count:,} later ruling changes", "{count:,} later rulings change", later)] * bool(
        later
    )
    said_by_sheet = entry.event.told_by_sheet and any(sheet.differences for sheet in found.sheets)
    return [
        *[what] * (not said_by_sheet),
        *(sheets or [say("no score changes")]),
        *_written_in_words(campaign, change, found, scene),
        *_rules_in_words(campaign, entry, found),
        *count,
        *_outcomes_in_words(campaign, entry, found, name, numbered),
        *_corrections_lost(campaign, change),
    ]


def _written_in_words(campaign: Campaign, change: Change, found: Preview, scene: Scene) -> Iterator[str]:
    """Clauses for values that are written to a VTT's sheet although ours does not change."""
    said = {(sheet.character, each.field) for sheet in found.sheets for each in sheet.differences}
    for effect in display_of(campaign).effects(campaign, change):
        if effect.character in change.states and (effect.character, effect.stat) not in said:
            yield say(
                "the sheet of {name} gets {stat} {value}",
                name=scene.name(effect.character),
                stat=campaign.ruleset.term(effect.stat),
                value=effect.value,
            )


def _rules_in_words(campaign: Campaign, entry: Entry, found: Preview) -> Iterator[str]:
    """Clauses for the changed house rules, but for those that the entry's own headline names."""
    said = entry.event.set if isinstance(entry.event, RulesChanged) else {}
    for rule in found.rules:
        if rule.field not in said:
            game = campaign.ruleset
            yield f"{game.rule_label(rule.field)} {game.term(rule.was)} → {game.term(rule.now)}"


def _corrections_lost(campaign: Campaign, change: Change) -> Iterator[str]:
    """How many of the GM's corrections an import takes with it, when it is taken back."""
    gone = map(campaign.__getitem__, filter(campaign.imports.is_taken_back, change.aimed_at))
    if count := sum(not (entry.part_of or entry.origin or entry.follows) for entry in gone):
        yield say_count(
            "{count:,} correction of yours goes with it", "{count:,} corrections of yours go with it", count
        )


def _sheet_in_words(campaign: Campaign, sheet: SheetChange, is_naming: bool) -> str:
    if sheet.leaves:
        return say("{name} leaves the party", name=sheet.name)
    score = next((each for each in sheet.differences if each.field == "momentum"), None)
    rest = ", ".join(
        _in_words(campaign, each)
        for each in sheet.differences
        if each is not score and not (is_naming and each.field == "name")
    )
    if sheet.joins:
        moved = say(
            "{name} now {momentum}", name=sheet.name, momentum=campaign.party.sheet(sheet.character).momentum
        )
    elif score:
        moved = f"{sheet.name} {score.was} → {score.now}"
    else:
        return rest and f"{sheet.name}: {rest}"
    return f"{moved}, {rest}" if rest else moved


def _in_words(campaign: Campaign, difference: Difference) -> str:
    term, switches = campaign.ruleset.term, campaign.ruleset.switches
    was, now = (None if value is UNSET else value for value in (difference.was, difference.now))
    if difference.field in switches:
        return say(switches[difference.field][bool(now)])
    if isinstance(was, tuple) and isinstance(now, tuple):
        gained = [say("now {condition}", condition=term(each)) for each in now if each not in was]
        lost = [say("no longer {condition}", condition=term(each)) for each in was if each not in now]
        if gained or lost:
            return ", ".join(gained + lost)
        was, now = list(was), list(now)
    return f"{term(difference.field)} {term(was)} → {term(now)}"


def _outcomes_in_words(
    campaign: Campaign, entry: Entry, found: Preview, mentioned: Namer, numbered: bool
) -> Iterator[str]:
    """Clauses for the rolls whose outcome changes. Rolls that change alike share one."""
    named = set(campaign.log.named_by(entry.position))
    undone = named if isinstance(entry.event, EntryUndone) else set()
    only = campaign.rolls.subject(min(named)) if len(named) == 1 and not undone else None
    if isinstance(entry.event, Rolled):
        only = campaign.rolls.subject(entry.position)
    # The roll that takes another's place loses its own ruling, but its dice are the ones that count.
    is_replacing = isinstance(entry.event, ReplayRequested) and entry.event.with_roll
    told = {campaign.log.named_by(entry.position)[1]} if is_replacing else undone

    def name(position: int) -> str:
        if position == only:
            return say_as("the roll that was just named, as a subject", "it")
        return f"#{position}" if numbered and position in named else mentioned(position)

    fates = [
        (fate, each.position)
        for each in found.rulings
        if (each.now or each.position not in told) and (fate := _fate(campaign, each))
    ]
    if len(fates) > FEW and _is_wholesale(campaign, entry):
        commonest = Counter(fate for fate, _ in fates).most_common(FEW)
        for fate, count in commonest:
            yield from _fate_in_words(fate, say_count("{count:,} roll", "{count:,} rolls", count), count > 1)
        if others := len(fates) - sum(count for _, count in commonest):
            yield say_count(
                "{count:,} more roll changes in other ways",
                "{count:,} more rolls change in other ways",
                others,
            )
        return
    for fate, alike in groupby(sorted(fates, key=lambda each: each[0]), key=lambda each: each[0]):
        positions = [position for _, position in alike]
        names = list(map(name, positions[:NAMED]))
        names += [more(len(positions) - NAMED)] * (len(positions) > NAMED)
        yield from _fate_in_words(fate, listed(names), len(names) > 1)


def _fate_in_words(fate: Fate, rolls: str, several: bool) -> Iterator[str]:
    return (say(_FATES[code][several], rolls=rolls, outcome=what, details=what) for code, what in fate)


def _is_wholesale(campaign: Campaign, entry: Entry) -> bool:
    """Whether it is a house rule for past sessions, or undoes or redoes that or an import."""
    while isinstance(entry.event, EntryUndone) and len(entry.event.targets) == 1:
        entry = campaign[campaign.log.named_by(entry.position)[0]]
    event = entry.event
    return isinstance(event, ChatImported) or (isinstance(event, RulesChanged) and event.onward)


def _fate(campaign: Campaign, change: RulingChange) -> Fate:
    """What becomes of a ruling. Empty if only its scores move."""
    was, now = change.was, change.now
    if now is None:
        return (("no_longer_counts", ""),)
    outcome = say("undecided") if now.outcome == "unknown" else campaign.ruleset.term(now.outcome)
    if was is None:
        return (("now_counts", outcome),)
    fates = []
    if was.outcome != now.outcome:
        if change.stands:
            fates.append(("would_be", outcome))
        elif now.outcome == "unknown":
            fates.append(("goes_undecided", ""))
        elif change.follows and change.played == now.outcome:
            fates.append(("goes_back", outcome))
        else:
            fates.append(("becomes", outcome))
    if now.flags != was.flags:
        fates.append(("would_not_be_allowed" if now.flags else "is_allowed", ""))
    if details := ", ".join(_in_words(campaign, each) for each in _differences(was, now, now.own_fields)):
        fates.append(("has", details))
    return tuple(fates)
