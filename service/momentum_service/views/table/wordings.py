"""Which language each kind of client gets, and notices that clients of two languages hear."""

from collections.abc import Callable, Iterable, Sequence
from typing import cast

from momentum_service.catalogue import SPOKEN, Language
from momentum_service.languages import speaking
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.change import Change
from momentum_service.protocol.cards import Notice
from momentum_service.views.table.updates import Screen


def language_of(screen: Screen, campaign: Campaign | None) -> Language:
    """The campaign's inside a VTT and for a viewer. The GM's dashboard and scripts get English."""
    if campaign is None or screen not in (Screen.RELAY, Screen.VIEWER):
        return "en"
    return cast(Language, campaign.rules.language)


def word_notices(campaign: Campaign, change: Change, word: Callable[[], Sequence[Notice]]) -> list[Notice]:
    """The notices of a change, in the present language. `word` is run again for each other one."""
    notices = list(word())
    for language in {language_of(screen, campaign) for screen in Screen} - {SPOKEN.get()}:
        with speaking(language):
            for notice, other in zip(notices, word(), strict=True):
                change.wordings[notice, language] = other
    return notices


def reworded(change: Change, notices: Iterable[Notice]) -> tuple[Notice, ...]:
    """Notices that `word_notices` gave, in the present language."""
    return tuple(change.wordings.get((each, SPOKEN.get()), each) for each in notices)
