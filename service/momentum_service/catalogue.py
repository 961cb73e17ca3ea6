"""The words that a VTT or a viewer shows, through gettext. English is the source.

A message is a whole sentence or label, written as a literal so that Babel finds it, with a named place for
each value. Its result is output: no code compares, splits or edits it.
"""

from collections.abc import Sequence
from contextvars import ContextVar
from gettext import NullTranslations
from typing import Literal

Language = Literal["en", "es", "pt-BR", "fr", "de", "ru"]
LANGUAGES: dict[Language, str] = {
    "en": "English",
    "es": "Español",
    "pt-BR": "Português (Brasil)",
    "fr": "Français",
    "de": "Deutsch",
    "ru": "Русский",
}
TYPED = "typed"  # the context of a term whose translation lists, with commas, the ways to type it

# The present language and its messages, which `languages.speaking` sets.
SPOKEN: ContextVar[Language] = ContextVar("spoken", default="en")
_ENGLISH = NullTranslations()
TRANSLATIONS: ContextVar[NullTranslations] = ContextVar("translations", default=_ENGLISH)


def say(message: str, /, **places: object) -> str:
    """The message in the present language, with its places filled."""
    return TRANSLATIONS.get().gettext(message).format_map(places)


def say_count(one: str, many: str, count: int, /, **places: object) -> str:
    """As `say`, in the plural form for this number, which also fills the place `{count}`."""
    return TRANSLATIONS.get().ngettext(one, many, count).format(count=count, **places)


def say_as(context: str, message: str, /, **places: object) -> str:
    """As `say`, for a short message with several meanings. `context` tells a translator which."""
    return TRANSLATIONS.get().pgettext(context, message).format_map(places)


def to_say(message: str, /) -> str:
    """Marks a message in a constant for Babel. Give it to `say` when it is shown."""
    return message


def listed(items: Sequence[str]) -> str:
    """Such as "a, b and c"."""
    if len(items) < 2:
        return "".join(items)
    return say("{others} and {last}", others=", ".join(items[:-1]), last=items[-1])
