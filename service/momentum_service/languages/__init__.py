"""Each language's .po file, and the way to speak one."""

from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from momentum_service.catalogue import SPOKEN, TRANSLATIONS, Language

FOLDER = Path(__file__).parent


class speaking:
    """Makes this the present language for as long as the block lasts. Each frame enters several."""

    def __init__(self, language: Language) -> None:
        self._language = language

    def __enter__(self) -> None:
        self._messages = TRANSLATIONS.set(translations(self._language))
        self._spoken = SPOKEN.set(self._language)

    def __exit__(self, *_: object) -> None:
        SPOKEN.reset(self._spoken)
        TRANSLATIONS.reset(self._messages)


@cache
def translations(language: Language) -> NullTranslations:
    """A language's .po file, read when it is first spoken. A message that it lacks stays English."""
    if language == "en":
        return NullTranslations()
    from babel.messages import mofile, pofile  # only here, so that English starts without it

    compiled = BytesIO()
    with (FOLDER / f"{language}.po").open("rb") as file:
        mofile.write_mo(compiled, pofile.read_po(file), use_fuzzy=False)
    return GNUTranslations(BytesIO(compiled.getvalue()))
