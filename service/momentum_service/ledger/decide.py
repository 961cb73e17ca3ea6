"""Turns a command into the event to store, or refuses it."""

from typing import Any, cast

import msgspec
from msgspec.structs import asdict, replace

from momentum_service.catalogue import say
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.change import Change
from momentum_service.ledger.fold import in_party
from momentum_service.ledger.pending_replays import wait_for
from momentum_service.ledger.ruleset import RULESETS
from momentum_service.ledger.undo_targets import rest_of_act
from momentum_service.protocol import commands, events
from momentum_service.protocol.limits import MAX_CONDITIONS, MAX_PARTY
from momentum_service.protocol.reading import as_stored, convert, quoted
from momentum_service.protocol.replies import Refusal


class _AllKnown:
    """The `Known` that a game decides a command with. It includes held rolls and secret names."""

    def __init__(self, campaign: Campaign) -> None:
        self.rules, self.roll = campaign.rules, campaign.rolls.step
        self.name, self.sheet = campaign.party.name, campaign.party.sheet


def decide(campaign: Campaign, command: commands.Command) -> events.Event:
    """The event to store for a command. Raises `Refusal`, and changes nothing.

    Of commands about a retired character, only a roll or a description is accepted.
    """
    event = _event(campaign, command)
    if isinstance(event, events.CharacterDescribed):
        # After retiring twice, one undo would not bring them back.
        if event.retired and campaign.party.is_retired(event.character):
            raise Refusal("invalid", say("That character has retired already."))
    elif isinstance(event, events.Personal) and not isinstance(event, events.Rolled):
        refuse_if_retired(campaign, event.character)
    return event


def refuse_if_retired(campaign: Campaign, character: str) -> None:
    if campaign.party.is_retired(character):
        raise Refusal("invalid", say("That character has retired; bring them back first."))


def _event(campaign: Campaign, command: commands.Command) -> events.Event:
    if event := campaign.ruleset.decide(command, _AllKnown(campaign)):
        return event
    match command:
        case commands.Condition():
            kind = events.ConditionAdded if command.active else events.ConditionRemoved
            return kind(character=command.character, name=command.name, reason=command.reason)
        case commands.Adjust():
            return msgspec.convert(command, events.MomentumAdjusted, from_attributes=True)
        case commands.DescribeCharacter():
            given = {k: v for k, v in asdict(command).items() if k not in ("id", "preview")}
            return events.CharacterDescribed(**given, npcs=_links_npcs(campaign, command))
        case commands.ChangeRules():
            return events.RulesChanged(
                set=checked_rules(campaign, command.set), onward=command.from_session is not msgspec.UNSET
            )
        case commands.EndSession():
            scores = {who: state.sheet.momentum for who, state in in_party(campaign.states).items()}
            return events.SessionEnded(scores=scores, title=command.title)
        case commands.Amend():
            return _amendment(campaign, command)
        case commands.Undo():
            named = [campaign.find(target).position for target in command.targets]
            whole = (each for first in named for each in (first, *rest_of_act(campaign.log, first)))
            targets = dict.fromkeys(_id_of(campaign, campaign[position]) for position in whole)
            return events.EntryUndone(targets=tuple(targets), reason=command.reason)
        case commands.Dismiss():
            entries = dict.fromkeys(campaign.find(entry).id for entry in command.entries)
            return events.FindingDismissed(kind=command.kind, entries=tuple(entries))
        case commands.Contest():
            return _contest(campaign, command)
        case commands.CallContest():
            return events.ContestCalled(reason=command.reason)
        case commands.Replay():
            return _replay(campaign, command)
    raise Refusal("invalid", f"The type {command.__struct_config__.tag!r} cannot be used here.")


def _links_npcs(campaign: Campaign, command: commands.DescribeCharacter) -> bool:
    """Whether `same_as` links someone outside the party to an NPC that has rolled."""
    if not isinstance(command.same_as, str):
        return False
    outside = all(
        campaign.party.who(each) not in campaign.states for each in (command.character, command.same_as)
    )
    return outside and campaign.rolls.latest_of(command.same_as) is not None


def as_new_dice(campaign: Campaign, roll: events.Rolled, now: int) -> events.Rolled:
    """The roll to store: marked as an earlier roll's new dice if a replay waits for it, or else as it is."""
    wait = None if roll.answers else wait_for(campaign.timeline, roll, now)
    if not wait:
        return roll
    original, replay = (campaign.log[position].id for position in wait)
    return replace(campaign.ruleset.replayed_roll(**asdict(roll)), answers=original, replay=replay)


def called_contest(campaign: Campaign, position: int, now: int) -> events.ContestDeclared | None:
    """The contest that this new roll completes, if one was called. Two NPCs never oppose each other here."""
    call, step = campaign.waits.called_contest(now), campaign.rulings.step(position)
    if not (call and step and campaign.rolls.current(position).may_be_opposed()):
        return None
    new = step.effective
    for place, earlier in campaign.rolls.before(position):
        if place < call:
            break
        is_same_side = earlier.effective.character == new.character or (earlier.effective.npc and new.npc)
        if not is_same_side and campaign.rolls.current(place).may_be_opposed():
            reason = cast(events.ContestCalled, campaign[call].event).reason
            return events.ContestDeclared(rolls=(earlier.effective.entry, new.entry), reason=reason)
    return None


def check_roster(campaign: Campaign, change: Change) -> None:
    """Refuses a change that left a `same_as` cycle, a roll counted twice, or too large a party.

    Call it after the entry is appended, since an undo can cause each of these too.
    """
    if cycle := campaign.timeline.roster.cycle:
        raise Refusal(
            "invalid",
            f"That would make 'same_as' a cycle: {' → '.join(cycle)}.",
            say("They are the same character already."),
        )
    if any(map(campaign.imports.entries_of, change.aimed_at)) and campaign.imports.counts_twice():
        raise Refusal(
            "invalid",
            say("Rolls of that import have been counted again since; import the chat again instead."),
        )
    if len(campaign.states) > MAX_PARTY and len(campaign.states) > len(change.states):
        raise Refusal(
            "too_large",
            say(
                "A campaign tracks at most {max_party:,} characters; stop tracking some first.",
                max_party=MAX_PARTY,
            ),
        )


def check_conditions(campaign: Campaign, position: int) -> None:
    """Refuses an appended entry that adds a condition past the limit. Older play past it stays valid."""
    step = (
        campaign.rulings.step(position)
        if isinstance(campaign[position].event, events.ConditionAdded)
        else None
    )
    if step and step.after:
        had, has = len(campaign.rulings.sheet_before(step).conditions), len(step.after.sheet.conditions)
        if has > max(had, MAX_CONDITIONS):
            raise Refusal(
                "too_large",
                say(
                    "A character has at most {max_conditions} conditions at a time; remove some first.",
                    max_conditions=MAX_CONDITIONS,
                ),
            )


def checked_rules(campaign: Campaign, changes: dict[str, Any]) -> dict[str, Any]:
    """Returns `changes`, or refuses them if they are empty or would not make valid house rules."""
    if not changes:
        raise Refusal(
            "invalid",
            "The field 'set' must name at least one house rule.",
            say("No house rule has been changed."),
        )
    rules, game = campaign.rules, changes.get("game", campaign.ruleset.name)
    if game != campaign.ruleset.name:
        if not isinstance(game, str) or game not in RULESETS:
            raise Refusal("invalid", f"The house rule 'game' must be one of {', '.join(RULESETS)}.")
        if not campaign.game_is_open:
            raise Refusal(
                "invalid",
                f"This campaign's 'game' is {rules.game}, and that never changes.",
                say("A campaign cannot change its game."),
            )
        rules = RULESETS[game].default_rules
    labels = {name: RULESETS[game].rule_label(name) for name in changes}
    convert(asdict(rules) | changes, type(rules), "house rule", labels)
    return changes


def _amendment(campaign: Campaign, command: commands.Amend) -> events.RollAmended:
    entries = {_id_of(campaign, entry): entry for entry in map(campaign.rolls.find, command.targets)}
    own = ("type", "id", "preview", "targets", "reason")
    changes = {name: value for name, value in as_stored(command).items() if name not in own}
    if not changes:
        fields = ", ".join(name for name in command.__struct_fields__ if name not in own)
        raise Refusal("invalid", f"An amendment needs at least one of {fields}.")
    rerolls = campaign.timeline.rerolls
    rolls = [rerolls.current(rerolls.original(entry.position)) for entry in entries.values()]
    changes, first_dc = campaign.ruleset.amendment(changes, rolls)
    if "character" in changes:
        changes["called"] = None
        if campaign.timeline.roster.who(changes["character"]) in campaign.states:
            changes["npc"] = False  # the GM rolled for a player
    return events.RollAmended(
        targets=tuple(entries), changes=changes, reason=command.reason, first_dc=first_dc
    )


def _contest(campaign: Campaign, command: commands.Contest) -> events.ContestDeclared:
    one, other = (_original(campaign, handle) for handle in command.rolls)
    if one == other:
        raise Refusal(
            "invalid",
            f"The 'rolls' of a contest must differ: both are {quoted(one)}.",
            say("A contest needs two different rolls."),
        )
    # Store the rolls as they were named: if a `with` replay is undone, the contest stays with the named roll.
    one, other = (campaign.log.find(handle).id for handle in command.rolls)
    return events.ContestDeclared(rolls=(one, other), reason=command.reason)


def _replay(campaign: Campaign, command: commands.Replay) -> events.ReplayRequested:
    target = campaign.log.find(command.target)
    if isinstance(target.event, events.ContestDeclared):
        if command.with_roll:
            raise Refusal(
                "invalid",
                "The field 'with' replaces one roll, and the target is a contest.",
                say("One roll cannot replace a whole contest."),
            )
        rolls = tuple(dict.fromkeys(_original(campaign, roll) for roll in target.event.rolls))
        return events.ReplayRequested(target=target.id, rolls=rolls, reason=command.reason)
    original = _original(campaign, command.target)
    with_roll = command.with_roll and _stand_in(campaign, command.with_roll, original)
    return events.ReplayRequested(
        target=target.id, rolls=(original,), with_roll=with_roll, reason=command.reason
    )


def _stand_in(campaign: Campaign, handle: str, original: str) -> str:
    """The id of the roll that a replay's `with` names. Refuses one that cannot replace `original`."""
    entry, rerolls = campaign.rolls.find(handle), campaign.timeline.rerolls
    if entry.id == original:
        problem, shown = (
            "is the roll that it would replace",
            say("That roll is the roll that it would replace."),
        )
    elif rerolls.original(entry.position) != entry.position:
        problem, shown = "already replaces a roll", say("That roll already replaces a roll.")
    elif rerolls.has_borrowed(entry.position):
        problem, shown = "has itself been replaced", say("That roll has itself been replaced.")
    else:
        return entry.id
    raise Refusal("invalid", f"The roll {quoted(handle)} in 'with' {problem}.", shown)


def _original(campaign: Campaign, handle: str) -> str:
    """The id of the roll that `handle` names or, if that is new dice, of the roll that they replace."""
    return _id_of(campaign, campaign[campaign.rolls.original(campaign.rolls.find(handle).position)])


def _id_of(campaign: Campaign, entry: events.Entry) -> str:
    """The id by which a correction names an entry. Refuses one that was taken back with its import."""
    campaign.log.refuse_taken_back(entry.position)
    return entry.id
