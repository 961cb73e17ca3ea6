"""The party as players know it. Their order and their names owe nothing to a held roll."""

from collections.abc import Iterator
from typing import Any

from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.fold import CharacterStates
from momentum_service.ledger.ruleset import CharacterState, FoldResult
from momentum_service.ledger.sessions import Session, public_sessions, sessions


def public_standing(standing: CharacterState | None) -> CharacterState | None:
    if standing is None or not standing.public:
        return None
    return CharacterState(None, True, standing.sheet) if standing.called_in_secret else standing


def public_standings(campaign: Campaign, standings: CharacterStates) -> CharacterStates:
    """Of today's or of earlier standings, in today's order."""
    return {who: known for who in campaign.fold.arrivals if (known := public_standing(standings.get(who)))}


def seen_standings(campaign: Campaign, gm: bool) -> CharacterStates:
    return campaign.standings if gm else public_standings(campaign, campaign.standings)


def seen_sessions(campaign: Campaign, gm: bool) -> Iterator[Session]:
    return sessions(campaign.log) if gm else public_sessions(campaign.log, campaign.fold.steps)


def seen_name(campaign: Campaign, character: str, gm: bool) -> str:
    cast = campaign.timeline.roster
    who = cast.who(character)
    standing = campaign.standings.get(who)
    if standing and standing.called_in_secret and not gm:
        return cast.names.get(who) or who
    return campaign.name(who)


class AsPlayers:
    """Stands in for the campaign where a game words a refusal that a player may read."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign

    @property
    def rules(self) -> Any:
        return self._campaign.rules

    def name(self, character: str) -> str:
        return seen_name(self._campaign, character, gm=False)

    def sheet(self, character: str) -> Any:
        return self._campaign.sheet(character)

    def roll(self, handle: str) -> FoldResult | None:
        return self._campaign.roll(handle)
