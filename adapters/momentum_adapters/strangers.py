"""Tells a GM's monsters from the party in a saved chat that does not say who the GM is."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence, Set
from statistics import median
from typing import TypeVar

from msgspec.structs import replace

from momentum_adapters.clocks import BREAK
from momentum_adapters.readings import D20Test, RollReading, name_key

Roll = TypeVar("Roll", bound=RollReading)

_EVENINGS = 3  # that a chat must span before coming to most of them shows anything


def strangers(rolls: Sequence[RollReading], users: Mapping[str, Set[str]], lead: int = 1) -> set[str] | None:
    """The ids of the speakers that nobody but the GM rolled for, or None if no user stands out as the GM.

    `users` are those who rolled for each speaker. The GM rolled for at least `lead` more names than anyone
    else did. A speaker who rolls as regularly as the others' characters is the GM's own, and no stranger.
    """
    tests = [roll for roll in rolls if isinstance(roll, D20Test)]  # Ironsworn's NPCs never roll
    speakers = {roll.speaker.id: roll.speaker for roll in tests}
    names: dict[str, set[str]] = defaultdict(set)
    for speaker in speakers.values():
        for user in users.get(speaker.id, ()):
            names[user].add(name_key(speaker.name.partition(" (")[0]))  # "Mira (Wolf)" is still Mira
    ranked = sorted(names, key=lambda user: -len(names[user]))
    if len(ranked) < 2 or len(names[ranked[0]]) < len(names[ranked[1]]) + lead:
        return None
    gms_alone = {who for who in speakers if users.get(who, set()) <= {ranked[0]}}
    return gms_alone - _regulars(tests, speakers.keys() - gms_alone)


def left_out(rolls: list[Roll], unplayed: Set[str]) -> list[Roll]:
    """The same rolls, with these speakers taken for NPCs."""
    return [
        replace(roll, speaker=replace(roll.speaker, npc=True, guessed=True))
        if roll.speaker.id in unplayed and not roll.speaker.npc
        else roll
        for roll in rolls
    ]


def _regulars(tests: list[D20Test], played: set[str]) -> set[str]:
    """Those who rolled on most evenings, and at least half as often as is usual for a `played` speaker."""
    evenings: dict[str, set[int]] = defaultdict(set)
    evening, last = 0, -BREAK
    for roll in tests:
        time = roll.made_at or last
        evening, last = evening + (time - last >= BREAK), time
        evenings[roll.speaker.id].add(evening)
    if evening < _EVENINGS:
        return set()
    counts = Counter(roll.speaker.id for roll in tests)
    usual = median(counts[who] for who in played)
    return {who for who in counts if 2 * len(evenings[who]) > evening and 2 * counts[who] >= usual}
