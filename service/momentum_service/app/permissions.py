"""What a player may do, and for which characters."""

from momentum_service.ledger.campaign import Campaign
from momentum_service.protocol.cards import Who
from momentum_service.protocol.replies import Refusal

ONLY_GM = "Only the GM can do that."
DECLINED = "The GM says: not this time."


def only_gm(gm: bool) -> None:
    if not gm:
        raise Refusal("forbidden", ONLY_GM)


def characters_of(campaign: Campaign, player: Who) -> set[str]:
    """Those that the VTT says they own, that they have rolled as, or that the GM has given them."""
    cast = campaign.timeline.roster
    rolled_as = (character for who, character in campaign.rolled_as if who == player.id)
    given = (character for character, players in cast.players.items() if player.id in players)
    return set(map(cast.who, (*player.owns, *rolled_as, *given)))
