"""What deserves the GM's look. Nothing here is applied until the GM presses its button."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from momentum_service.catalogue import say, say_count
from momentum_service.ledger.campaign import Campaign
from momentum_service.protocol.cards import Button
from momentum_service.protocol.commands import (
    Command,
    DescribeCharacter,
    Dismiss,
)
from momentum_service.protocol.events import FindingDismissed
from momentum_service.protocol.limits import MAX_TARGETS
from momentum_service.views.buttons import correction, undo
from momentum_service.views.review.twins import likely_twins

BURST, BURST_WITHIN = 15, 60 * 1000  # one character's rolls; a high-level fighter's best turn is nine
NEARBY, LINKED_WITHIN = 8, 45 * 1000  # how far apart two rolls may be for a card to offer to link them


class Finding(Struct, frozen=True):
    """One item of Review, with the button that acts on it."""

    kind: str
    positions: list[int]  # of the entries that it is about, in the order of play
    title: str
    action: Button | None = None  # none where the GM has to give a DC
    settled_by: Callable[[int], Command] | None = None  # the command that gives it such a DC

    @property
    def needs_dc(self) -> bool:
        return self.action is None

    def dismissal(self, campaign: Campaign) -> Dismiss:
        """The command that dismisses it."""
        entries = [campaign[position].id for position in self.positions[:MAX_TARGETS]]
        return Dismiss(kind=self.kind, entries=tuple(entries))

    def is_dismissed(self, campaign: Campaign) -> bool:
        """Whether the GM has dismissed a finding of this kind for every entry that this one is about."""
        return all(
            any(event.kind == self.kind for _, event in campaign.log.naming(position, FindingDismissed))
            for position in self.positions[:MAX_TARGETS]
        )


def party_rolls(campaign: Campaign) -> dict[str, list[int]]:
    """The positions of each tracked character's rolls that count, in the order of play."""
    rolls: dict[str, list[int]] = {who: [] for who in campaign.states}
    for position, step in campaign.rolls.after(0):
        if not step.effective.npc:
            rolls[step.effective.character].append(position)
    return rolls


def bursts(campaign: Campaign, rolls: dict[str, list[int]]) -> Iterator[Finding]:
    """Runs of far more rolls than play allows, as from a stuck key or someone trying a macro."""
    for who, positions in rolls.items():
        times = [campaign[position].played_at for position in positions]
        runs: list[list[int]] = []  # the first and last index of each
        for last in range(BURST - 1, len(times)):
            if abs(times[last] - times[first := last - BURST + 1]) <= BURST_WITHIN:
                if runs and first <= runs[-1][1] and last - runs[-1][0] < MAX_TARGETS:
                    runs[-1][1] = last
                elif not runs or first > runs[-1][1]:
                    runs.append([first, last])
        for first, last in runs:
            run, seconds = positions[first : last + 1], max(1, abs(times[last] - times[first]) // 1000)
            title = say_count(
                "{name} rolled {rolls} times in {count} second",
                "{name} rolled {rolls} times in {count} seconds",
                seconds,
                name=campaign.party.name(who),
                rolls=len(run),
            )
            yield Finding(
                "burst", run, title, undo(say("Take them back"), *(campaign[each].id for each in run))
            )


def twins(campaign: Campaign, rolls: dict[str, list[int]]) -> Iterator[Finding]:
    """Two characters that look like one."""
    for alias, real in likely_twins(campaign, rolls):
        merge = correction(say("Merge them"), DescribeCharacter(character=alias, same_as=real))
        title = say(
            "Is {one} the same character as {other}?",
            one=campaign.party.name(alias),
            other=campaign.party.name(real),
        )
        yield Finding(
            "twins", sorted((rolls[alias][0], rolls[real][0]), key=campaign.order.rank), title, merge
        )
