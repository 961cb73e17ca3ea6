"""A roll typed with /roll or /gmroll."""

import re

from momentum_adapters.readings import Reading
from momentum_adapters.roll20.message import Message
from momentum_adapters.roll20.sheets.common import no_test, tested
from momentum_adapters.roll20.words import named_skill, purpose_of

_LABEL = re.compile(r"\[((?:vs\.? )?[da]c ?\d+)\]", re.I)


def read(message: Message) -> list[Reading] | None:
    roll = message.typed
    if roll is None:
        return None
    if not roll.is_test:
        return [no_test(message, [roll])]
    # A [label] mostly names a bonus, such as [Bless], so only a skill's name is taken from one.
    purpose = purpose_of(f"{roll.comment} {named_skill(roll.formula)}")
    return [tested(message, roll, purpose, beside=(roll.comment, *_LABEL.findall(roll.formula)[:20]))]
