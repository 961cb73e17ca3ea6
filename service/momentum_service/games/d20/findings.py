"""What the d20 game points out: groups with no DC, likely re-rolls and contests, and an import's harms."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice

from momentum_service.catalogue import say, say_count, to_say
from momentum_service.games.d20.button_commands import Settle
from momentum_service.games.d20.groups import dc_source, is_open, open_group, roll_in
from momentum_service.games.d20.repeats import are_two_tests
from momentum_service.games.d20.rules.events import RollMade
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.fold import CharacterStates, in_party
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.protocol.commands import (
    Command,
    Contest,
    Replay,
    Undo,
)
from momentum_service.protocol.reading import comparable
from momentum_service.views.buttons import correction
from momentum_service.views.review.findings import LINKED_WITHIN, NEARBY, Finding

REROLL_WITHIN = 20 * 1000
_KINDS = {"attack": to_say("Attack"), "save": to_say("Save"), "check": to_say("Check")}
_STRENGTH, _DEXTERITY = {"athletics", "strength"}, {"acrobatics", "dexterity"}
# Each pair of sets: a check from the one is opposed by a check from the other.
_OPPOSED = (
    (_STRENGTH, _STRENGTH | _DEXTERITY),
    ({"dexterity"}, {"dexterity"}),
    ({"stealth", "sleight of hand", "thievery"}, {"perception"}),
    ({"deception", "bluff"}, {"insight", "sense motive"}),
)


def findings(campaign: Campaign) -> Iterator[Finding]:
    """Each group that has no DC, and each `suspicion` that holds up, in the order of play."""
    grouped: set[int] = set()
    for position, step in campaign.rolls.after(0):
        if position not in grouped and dc_source(step) is None and is_open(step):
            roll, group = roll_in(step), open_group(campaign, position)
            grouped.update(group)
            alike = {_name(roll_in(other)) for _, other in campaign.rulings.steps(group)}
            title = (roll.label or say(_KINDS[roll.kind])) if len(alike) == 1 else say("Attacks")
            yield Finding("dc", group, title, settled_by=partial(_settle, campaign[group[-1]].id))
        found = suspicion(campaign, position, step)
        if found and not (found.kind == "reroll" and are_two_tests(campaign, *found.positions)):
            yield found


def _settle(roll: str, dc: int) -> Settle:
    return Settle(target=roll, dc=dc)


def suspicion(campaign: Campaign, position: int, step: FoldResult) -> Finding | None:
    """A finding if the roll looks like a re-roll of one just before it, or like a side of a contest."""
    if (roll := roll_in(step)).kind == "attack" or not roll.label:  # an extra attack is no re-roll
        return None
    moment, rival = step.effective.played_at, None
    for earlier, other in islice(campaign.rolls.before(position), NEARBY):
        if abs(moment - other.effective.played_at) > LINKED_WITHIN:
            break
        if other.effective.character == step.effective.character:
            if not _repeats(step, other):
                break
            if any(
                abs(moment - campaign[p].played_at) <= REROLL_WITHIN for p in campaign.rolls.family(earlier)
            ):
                command: Command = Replay(target=other.effective.entry, with_roll=step.effective.entry)
                if _has_new_dice(campaign, position):  # so it cannot take another's place
                    command = Undo(targets=(other.effective.entry,))
                action = correction(say("Count only this"), command, say("It replaces the roll just before"))
                title = say("Did {name} roll again?", name=campaign.party.name_in(step))
                return Finding("reroll", [earlier, position], title, action)
            break
        if rival is None and step.effective.npc != other.effective.npc and _oppose(step, other):
            rival = earlier, other
    if rival is None:
        return None
    first, second = campaign.party.name_in(rival[1]), campaign.party.name_in(step)
    link = Contest(rolls=(rival[1].effective.entry, step.effective.entry))
    action = correction(say("Contest"), link, say("Rule it against the roll of {name}", name=first))
    title = say("Was it {one} against {other}?", one=first, other=second)
    return Finding("contest", [rival[0], position], title, action)


def _has_new_dice(campaign: Campaign, position: int) -> bool:
    """Undone dice are none, but a roll that a replay borrowed stays tied while that replay counts."""
    return any(
        campaign.rolls.stands(each) or not getattr(campaign[each].event, "answers", None)
        for each in campaign.rolls.family(position)[1:]
    )


def _repeats(step: FoldResult, earlier: FoldResult) -> bool:
    """Whether a roll is the same labelled test again. Concentration and death saves are meant to repeat."""
    roll, first = roll_in(step), roll_in(earlier)
    name = _name(roll)
    if roll.kind != first.kind or name != _name(first):
        return False
    save = roll.save or name
    each_blow = (
        "concentration" in save or "death" in save or (roll.kind, save[:3], roll.dc) == ("save", "con", 10)
    )
    same_dc = None in (roll.dc, first.dc) or roll.dc == first.dc
    return same_dc and bool(name) and not (each_blow or step.effective.npc or step.effective.rivals)


def _oppose(step: FoldResult, other: FoldResult) -> bool:
    """Whether these rolls, a party member's and an NPC's, are of opposed skills, neither with a DC."""
    ours, theirs = (other, step) if step.effective.npc else (step, other)
    if ours.effective.rivals:
        return False
    rolls = roll_in(ours), roll_in(theirs)
    if not all(roll.may_be_opposed() for roll in rolls):
        return False
    one, two = (_name(roll).removesuffix(" check") for roll in rolls)
    return any((one in left and two in right) or (two in left and one in right) for left, right in _OPPOSED)


def _name(roll: RollMade) -> str:
    return comparable(roll.label or "")


def import_warnings(steps: list[FoldResult]) -> Iterable[str]:
    if paused := sum(step.rules.paused for step in steps):
        yield f"{paused} of these rolls fall in a pause and move nothing; import them with 'paused' off."


def harms(campaign: Campaign, was: CharacterStates) -> Iterable[str]:
    """For each character, the exhaustion that imported rolls have caused since `was`, or would have."""
    for who, state in in_party(campaign.states).items():
        name, now = campaign.party.name(who), state.sheet
        then = was[who].sheet if who in was else campaign.ruleset.new_sheet(campaign.rules)
        if (spared := now.exhaustion_spared - then.exhaustion_spared) > 0:
            yield say_count(
                "The rule would have given {name} {count} level of exhaustion.",
                "The rule would have given {name} {count} levels of exhaustion.",
                spared,
                name=name,
            )
        if now.exhaustion > then.exhaustion:
            yield say(
                "{name} goes from exhaustion {before} to {after}.",
                name=name,
                before=then.exhaustion,
                after=now.exhaustion,
            )
