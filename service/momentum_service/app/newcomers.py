"""Adds a character by name, without touching anyone who has had that name."""

from itertools import count

from momentum_service.app.unit_of_work import UnitOfWork
from momentum_service.catalogue import say
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.fold import in_party
from momentum_service.protocol.commands import AddCharacter, DescribeCharacter
from momentum_service.protocol.limits import MAX_ID
from momentum_service.protocol.reading import comparable
from momentum_service.protocol.replies import Refusal
from momentum_service.views.names import former_bearers

FORMER_NAME = "former_name"  # the menu `namesakes` has the ways on


def add_character(work: UnitOfWork, command: AddCharacter) -> None:
    campaign, name = work.campaign, command.name.strip()
    refuse_name_in_use(campaign, name)
    for who in () if command.anew else former_bearers(campaign, name):
        party = campaign.party
        if party.who(who) == who:
            raise Refusal(FORMER_NAME, say("{name} has retired.", name=party.name(who)))
        raise Refusal(
            FORMER_NAME,
            say("{name} was merged into {other}.", name=party.own_name(who), other=party.name(who)),
        )
    work.execute(DescribeCharacter(character=_free_id(campaign, name), name=name, tracked=True))


def refuse_name_in_use(campaign: Campaign, name: str, but: str | None = None) -> None:
    """Refuses a name that anyone in the party has, except the character `but`."""
    for who in in_party(campaign.states):
        if who != but and comparable(used := campaign.party.plain_name(who)) == comparable(name):
            raise Refusal("invalid", say("{name} is in the party already.", name=used))


def _free_id(campaign: Campaign, name: str) -> str:
    """The name itself, as on the command line, unless it is the id of a character or of an alias."""
    ids = (name if number == 1 else f"{name[: MAX_ID - 8]}~{number}" for number in count(1))
    return next(each for each in ids if each not in campaign.states and each not in campaign.roster.real)
