"""What an import does to a campaign, in words for the GM. It reads the same before and after."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import asdict

from momentum_adapters.readings import SavedChat
from momentum_service.app.game import game_of
from momentum_service.app.imports.house_rules import has_value
from momentum_service.app.imports.party import Candidate, candidates
from momentum_service.app.imports.run import Import, Imported
from momentum_service.app.vtt_rolls import OTHER_GAME, game_named_by
from momentum_service.catalogue import listed
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.fold import CharacterStates
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.protocol.events import ChatImported, WorldAdded
from momentum_service.protocol.reading import quoted
from momentum_service.protocol.rulings import Ruling
from momentum_service.store.draft import Draft
from momentum_service.views.corrections.summaries import rule_label
from momentum_service.views.display import display_of
from momentum_service.views.review.page import findings
from momentum_service.views.text import counted, words

LISTED = 10  # unreadable messages, or items for review, that a report names
FINISHES = "This finishes an import that was stopped part-way. Taking it back removes both parts."


class Before(NamedTuple):
    """As much of a campaign as a report compares with."""

    states: CharacterStates
    rulings: dict[int, Ruling | None]  # of its rolls
    worlds: list[WorldAdded | ChatImported]
    rules: Any
    unfinished: list[str]  # the ids of such imports

    @classmethod
    def of(cls, campaign: Campaign) -> "Before":
        imports: list[Any] = [campaign[position].event for position in campaign.imports.counting()]
        rulings = {position: step.ruling for position, step in campaign.rolls.before()}
        unfinished = [campaign[position].id for position in campaign.imports.unfinished()]
        worlds = [*imports, *campaign.vtt.worlds()]
        return cls(dict(campaign.states), rulings, worlds, campaign.rules, unfinished)


class Score(Struct, frozen=True):
    name: str
    was: int | None  # none for someone whom the import brings
    now: int


class Line(Struct, frozen=True):
    text: str
    details: list[str] = []  # shown under it


class Report(Struct, frozen=True):
    adds: bool
    lines: list[Line]
    scores: list[Score]
    warnings: list[str]
    harms: list[str]  # such as the exhaustion that it causes, or would have caused
    party: list[Candidate]


def preview(campaign: Campaign, job: Import, now: int) -> tuple[Campaign, Report]:
    """A copy of the campaign with the chat in it, and the report."""
    trial = Campaign(campaign.entries)
    before = Before.of(trial)
    result = job.run(lambda work: work(Draft(trial, now)))
    return trial, report(trial, before, job, result, stored=False)


def report(campaign: Campaign, before: Before, job: Import, result: Imported, stored: bool = True) -> Report:
    """What a finished import did. One that is not `stored` is a preview, and adds what Review would list."""
    positions = list(map(campaign.log.position_of, result.counted))
    steps = [step for _, step in campaign.rulings.steps(positions)]
    was = {who: state.sheet.momentum for who, state in before.states.items()}
    scores = [Score(each.name, was.get(each.id), each.momentum) for each in campaign.party.characters()]
    lines = [
        *map(Line, _counts(campaign, result, steps, "Counted" if stored else "Would count")),
        *[Line(FINISHES)] * (result.entry in before.unfinished),
        *map(Line, _placed(campaign, before, positions)),
        *_left_out(job.chat, result),
        *map(Line, _lasting_rules(campaign, before, result)),
        *([] if stored else [_review(campaign, set(positions))]),
    ]
    warnings = [
        *job.chat.warnings,
        *_strangers(campaign, before, job.chat, result, steps),
        *display_of(campaign).alerts.import_warnings(steps),
    ]
    if result.repeated and (monsters := _tracked_monsters(campaign, job.chat)):
        warnings.append(
            f"Now read as NPCs, but tracked from before: {', '.join(monsters)}. "
            "Stop tracking them on the dashboard, or take the earlier import back first."
        )
    differs = any(
        hasattr(before.rules, k) and not has_value(before.rules, k, v) for k, v in job.rules.items()
    )
    if differs and result.repeated:
        warnings.append("The rolls that are already in the log keep the house rules that they have.")
    warnings += _too_late_for_exhaustion(campaign, before, job, result)
    harms = display_of(campaign).alerts.harms(campaign, before.states) if result.entry else ()
    party = candidates(campaign, before.states, job.chat, job.party)
    return Report(result.entry is not None, lines, scores, warnings, list(harms), party)


def _too_late_for_exhaustion(
    campaign: Campaign, before: Before, job: Import, result: Imported
) -> Iterator[str]:
    """Warns where an earlier import of these rolls has settled it the other way."""
    log, advice = campaign.log, "To change that, take the earlier import back first."
    if job.harmless:
        first = log.position_of(result.entry) if result.entry and result.entry in before.unfinished else 0
        if first and not campaign.imports.event(first).harmless:
            yield f"These rolls keep their exhaustion, as you chose when this import began. {advice}"
    elif any(log.is_harmless(log.position_of(roll.id)) for roll in job.chat.rolls):
        yield f"An earlier import holds rolls of this chat, so those cause no exhaustion. {advice}"


def _lasting_rules(campaign: Campaign, before: Before, result: Imported) -> Iterator[str]:
    """Names the house rules that the import leaves changed for the play to come."""
    game = campaign.ruleset
    was = before.rules if before.rules.game == game.name else game.default_rules
    lasting = [
        f"{rule_label(game.name, rule)}: {words(value)}"
        for rule, value in asdict(campaign.rules).items()
        if value != getattr(was, rule)
        and (by := campaign.house_rules.set_by(rule))
        and by.part_of == result.entry
    ]
    if lasting and result.entry:
        yield f"These house rules stay in force afterwards: {' · '.join(lasting)}"


def _counts(campaign: Campaign, result: Imported, steps: list[FoldResult], verb: str) -> Iterator[str]:
    npcs = sum(step.effective.npc for step in steps)
    yield f"{verb}: {counted(len(result.counted), 'roll')}" + (f", {npcs:,} of them by NPCs" if npcs else "")
    if result.repeated or result.amended:
        changed = f", and {result.amended:,} that the VTT has changed since" if result.amended else ""
        yield f"Already in the log: {result.repeated:,}{changed}"
    if lacking := sum(display_of(campaign).target(campaign, step).missing for step in steps):
        yield f"Without a DC: {lacking:,} of the players' {counted(len(steps) - npcs, 'roll')}"
    if held := sum(step.effective.held for step in steps):
        yield f"Held until you release them: {counted(held, 'blind roll')}"


def _placed(campaign: Campaign, before: Before, positions: list[int]) -> Iterator[str]:
    if older := sum(campaign[position].before is not None for position in positions):
        changed = sum(campaign.rulings.at(position) != was for position, was in before.rulings.items())
        yield (
            f"Older than the log's newest: {older:,}, which take their place in the order of play; "
            f"{counted(changed, 'later ruling changes', 'later rulings change')}"
        )


def _left_out(chat: SavedChat, result: Imported) -> Iterator[Line]:
    ignored, unreadable = chat.ignored + result.ignored, chat.unreadable + result.unreadable
    yield Line(f"Ignored: {ignored.total():,}", _tallied(ignored))
    if chat.unread:
        unread = f"Messages with a d20 that could not be read: {chat.unread.total()}"
        yield Line(f"{unread} (see `momentum explain`)", _tallied(chat.unread))
    yield Line(f"Unreadable: {len(unreadable)}", _first_few(unreadable))


def _review(campaign: Campaign, positions: set[int]) -> Line:
    found = [finding for finding in findings(campaign) if positions.intersection(finding.positions)]
    found.sort(key=lambda finding: finding.needs_dc)  # there are many of those, and they alarm least
    titles = [f"{finding.kind}: {finding.title}" for finding in found]
    return Line(
        f"Review would list: {counted(len(found), 'item') if found else 'nothing'}", _first_few(titles)
    )


def _tallied(counts: Counter[str]) -> list[str]:
    return [f"{count:>6}  {what}" for what, count in counts.most_common()]


def _first_few(lines: list[str]) -> list[str]:
    return lines[:LISTED] + [f"and {len(lines) - LISTED} more"] * (len(lines) > LISTED)


def _strangers(
    campaign: Campaign, before: Before, chat: SavedChat, result: Imported, steps: list[FoldResult]
) -> Iterator[str]:
    """Warnings that the chat may belong to another campaign."""
    if result.ignored[OTHER_GAME]:
        other = next(roll for roll in chat.rolls if type(roll) not in game_of(campaign).handlers)
        theirs = game_named_by(other)
        yield f"This chat is of another game, {theirs}; the campaign plays {campaign.ruleset.name}."
    if not steps:
        return
    systems = sorted({each.system for each in before.worlds if each.system})
    if chat.system and systems and chat.system not in systems:
        yield f"This chat is from another game system, {chat.system}; the campaign's is {listed(systems)}."
    worlds = sorted({quoted(each.world) for each in before.worlds if each.world})
    if chat.world and worlds and quoted(chat.world) not in worlds:
        yield f"This chat is from another world, {quoted(chat.world)}; the campaign's is {listed(worlds)}."
    rolled = {step.effective.character for step in steps if not step.effective.npc}
    if rolled and before.states and not result.repeated and rolled.isdisjoint(before.states):
        yield "None of this chat's characters is in the party, so it may be from another world."


def _tracked_monsters(campaign: Campaign, chat: SavedChat) -> list[str]:
    """The names of tracked characters whom this chat shows only as NPCs, unless the GM tracked them."""
    speakers = {roll.speaker for roll in chat.rolls}
    players = {each.id for each in speakers if each.guessed or not each.npc}
    monsters = {each.id for each in speakers} - players - campaign.roster.tracked.keys()
    return [campaign.party.name(who) for who in campaign.states if who in monsters]
