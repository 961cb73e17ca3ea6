"""How a session went, in the same words for the chat and for a file. Held rolls are left out."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace

from momentum_service.catalogue import listed, say, say_count
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.ledger.sessions import Session
from momentum_service.protocol.events import Rolled
from momentum_service.views.audience import Audience, Secrecy
from momentum_service.views.display import display_of
from momentum_service.views.table.recap_corrections import correction_lines

NAMED = 6  # different rolls or burns of one sort, in one character's line
CLIMB = 3  # the least that is worth telling


class Recap(Struct, frozen=True):
    title: str
    stories: list[tuple[str, str]]  # the name of each character who played, and how it went for them
    notes: list[str]  # about the whole party
    corrections: list[str]

    @property
    def lines(self) -> list[str]:
        """All but the title and the corrections."""
        return [*(f"{name} {story}" for name, story in self.stories), *self.notes]

    @property
    def text(self) -> str:
        return "\n".join((self.title, *self.lines, *self.corrections))


def recap(audience: Audience, session: Session, character: str | None = None) -> Recap:
    """What the audience may know of a session, or of one character's part in it."""
    campaign = audience.campaign
    ruled, scores = ruled_steps(campaign, session), audience.may_see(Secrecy.SCORES)
    states = audience.states(campaign.party.states_at(session.last))
    paths = {who: _path(ruled[who], state.sheet.momentum) for who, state in states.items() if who in ruled}
    stories = [
        (audience.name(who), " · ".join([*[_arc(path)] * scores, ", ".join(_tally(audience, ruled[who]))]))
        for who, path in paths.items()
        if character in (None, who)
    ]
    notes = _biggest_climb(audience, paths, character) if scores else []
    corrections = correction_lines(audience, session, character)
    return Recap(title_of(session), stories, notes if stories else [say("No rolls")], corrections)


def title_of(session: Session) -> str:
    if session.title:
        return say("Session {number}: {title}", number=session.number, title=session.title)
    return say("Session {number}", number=session.number)


def ruled_steps(campaign: Campaign, session: Session) -> dict[str, list[FoldResult]]:
    """By character, the session's rolls and burns that count in the open."""
    ruled: dict[str, list[FoldResult]] = {}
    for _, step in campaign.rulings.steps(campaign.order.during(session)):
        if step.ruling and not step.effective.held:
            ruled.setdefault(step.effective.character, []).append(step)
    return ruled


def _path(steps: list[FoldResult], last: int) -> list[int]:
    """A character's scores through a session, in order."""
    rulings = filter(None, (step.ruling for step in steps))
    return [*(score for ruling in rulings for score in (ruling.before, ruling.after)), last]


def _arc(path: list[int]) -> str:
    """From the first score to the last, with the lowest and the highest where they lie outside those."""
    first, last = path[0], path[-1]
    peaks = [say("low {score}", score=min(path))] * (min(path) < min(first, last))
    peaks += [say("high {score}", score=max(path))] * (max(path) > max(first, last))
    return f"{first} → {last}" + (f" ({', '.join(peaks)})" if peaks else "")


def _biggest_climb(audience: Audience, paths: dict[str, list[int]], character: str | None) -> list[str]:
    """A line for the party's greatest rise from a score to a later one, if it is worth telling."""
    climbs = {
        who: max(zip(accumulate(path, min), path, strict=True), key=lambda pair: pair[1] - pair[0])
        for who, path in paths.items()
    }
    most = max([CLIMB, *(high - low for low, high in climbs.values())])
    named = [
        say("{name} from {low} to {high}", name=audience.name(who), low=low, high=high)
        for who, (low, high) in climbs.items()
        if high - low == most and character in (None, who)
    ]
    return [say("Biggest climb: {climbs}", climbs=listed(named))] if named else []


def _tally(audience: Audience, steps: list[FoldResult]) -> Iterator[str]:
    """Such as "12 rolls" and "1 burn (for Athletics)". For the table it counts what was played."""
    campaign, display = audience.campaign, display_of(audience.campaign)
    known = [(step, ruling) for step in steps if (ruling := audience.played_ruling(step))]
    rolls = [
        (ruling, audience.open_roll(campaign.log.position_of(step.effective.entry)))
        for step, ruling in known
        if isinstance(step.effective.event, Rolled)
    ]
    if rolls:
        yield say_count("{count:,} roll", "{count:,} rolls", len(rolls))
    for highlight in display.highlights:
        if thrown := [roll for ruling, roll in rolls if highlight.applies(ruling, roll)]:
            said = highlight.words(len(thrown))
            labels = _each((roll and roll.purpose()) or "" for roll in thrown if highlight.named)
            yield say("{rolls} (on {labels})", rolls=said, labels=labels) if labels else said
    burns = [each for each in known if campaign.rulings.is_burn(replace(each[0], ruling=each[1]))]
    if burns:
        said = say_count("{count:,} burn", "{count:,} burns", len(burns))
        bought = _each(display.bought(*burn) for burn in burns)
        yield say("{burns} (for {bought})", burns=said, bought=bought) if bought else said


def _each(names: Iterable[str]) -> str:
    """Such as "Stealth ×2 and Athletics". Those with no name are "others", unless none has one."""
    counts = Counter(map(str.strip, names))
    unnamed = counts.pop("", 0)
    said = [name if count == 1 else f"{name} ×{count}" for name, count in counts.items()]
    return listed(said[:NAMED] + [say("others")] * (len(said) > NAMED or bool(said and unnamed)))
