"""The bounds on a Roll20 message and archive, and the sentence for input that cannot be read."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from momentum_adapters.readings import Unreadable

MAX_CONTENT = 1_000_000  # characters of one message's text or HTML
MAX_ELEMENTS = 6000  # in that HTML; Roll20's largest roll, 999 dice, has 4,000
MAX_WORDS = 25_000  # in that HTML, tags and attributes included
MAX_NESTING = 100  # elements within elements
MAX_INLINE = 1000  # inline rolls in one message
MAX_DEPTH = 30  # groups within groups, in one roll
MAX_FORMULA = 2000  # characters that are read of one formula
MAX_TESTS = 20  # more d20s in one message are a table to choose from
MAX_BONUS = 100  # between a die and the total that a card draws for it
MAX_ARCHIVE_BYTES = 500 * 2**20


def refuse_over(limit: int, count: int, what: str) -> None:
    if count > limit:
        raise Unreadable(f"The Roll20 message has more than the limit of {limit:,} {what}.")


@contextmanager
def explained(what: str) -> Iterator[None]:
    """Turns the faults of bad input into a sentence."""
    try:
        yield
    except msgspec.DecodeError as error:
        raise Unreadable(f"The Roll20 {what} cannot be read: {error}.") from None
    except UnicodeError:
        raise Unreadable(f"The Roll20 {what} holds text that is not valid Unicode.") from None
    except RecursionError:
        raise Unreadable(f"The Roll20 {what} is nested too deeply.") from None
