"""Who is a player's character, and who is the GM's."""

from collections.abc import Iterable
from itertools import takewhile

from msgspec.structs import replace

from momentum_adapters.limits import MAX_NAME
from momentum_adapters.readings import D20Test, IronswornMove, Speaker
from momentum_adapters.roll20 import privacy
from momentum_adapters.roll20.message import Message, squeezed


def cast(roll: D20Test | IronswornMove, *, by_gm: bool, played: bool) -> D20Test | IronswornMove:
    """The GM's d20 is an NPC's, unless a player plays that character. Ironsworn's NPCs never roll."""
    if by_gm and (played or isinstance(roll, D20Test)):
        roll = privacy.of_gms_roll(roll)
    if isinstance(roll, D20Test) and by_gm and not played:
        return replace(roll, speaker=Speaker(roll.speaker.id, roll.speaker.name, npc=True))
    return roll


def name_emote(message: Message, names: Iterable[str]) -> None:
    """The page runs an emote's speaker into its text. Unless we know the name, its capitals mark it."""
    if message.type != "emote" or message.who or not any(roll.is_test for roll in message.inline.values()):
        return
    starts = (name for name in map(squeezed, names) if message.text.startswith(f"{name} "))
    known = max(starts, key=len, default="")
    first, *rest = message.text[:MAX_NAME].partition("$[[")[0].split() or [""]
    message.who = known or " ".join([first, *takewhile(lambda word: word[0].isupper(), rest)])
    message.guessed = not known
    message.text = message.text.removeprefix(message.who).lstrip()
