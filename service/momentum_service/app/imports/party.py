"""Who is in the party: what a preview asks the GM, and the entries that their answers make."""

from collections import Counter
from collections.abc import Collection, Iterable

from msgspec import Struct

from momentum_adapters.readings import SavedChat
from momentum_service.app.game import game_of
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.parts.party import told_apart
from momentum_service.protocol.events import CharacterDescribed
from momentum_service.protocol.reading import comparable, quoted
from momentum_service.protocol.replies import Refusal
from momentum_service.views.review.findings import party_rolls
from momentum_service.views.review.twins import likely_twins


class PartyChoices(Struct, frozen=True, forbid_unknown_fields=True):
    """Where the GM overrules what a chat shows, by the ids of its speakers."""

    tracked: dict[str, bool] = {}
    same_as: dict[str, str] = {}


class Twin(Struct, frozen=True):
    character: str
    name: str
    merged: bool


class Candidate(Struct, frozen=True):
    """A speaker of the chat who is, or may be, a player's character."""

    character: str
    name: str
    rolls: int
    tracked: bool
    seated: bool  # in the party before the import, which therefore has no say
    doubted: bool  # no player is seen to play them
    twin: Twin | None


def descriptions(campaign: Campaign, chat: SavedChat, choices: PartyChoices) -> list[CharacterDescribed]:
    """The choices that the campaign does not hold yet. Refuses one about someone unknown."""
    speakers, roster = {roll.speaker.id for roll in chat.rolls}, campaign.roster
    strays = {*choices.tracked, *choices.same_as, *(choices.same_as.values() - campaign.states.keys())}
    if stray := min(strays - speakers, default=None):
        raise Refusal("invalid", f"Nobody with the id {quoted(stray)} rolls in this chat.")
    return [
        *(
            CharacterDescribed(character=who, tracked=tracked)
            for who, tracked in choices.tracked.items()
            if roster.tracked.get(who) != tracked
        ),
        *(
            CharacterDescribed(character=who, same_as=real)
            for who, real in choices.same_as.items()
            if roster.who(who) != roster.who(real)
        ),
    ]


def tracking(chat: SavedChat, names: Iterable[str]) -> PartyChoices:
    """The choice to track those who have these names or ids. Refuses a name that no speaker has."""
    speakers, tracked = {roll.speaker for roll in chat.rolls}, dict[str, bool]()
    for name in names:
        found = [each.id for each in speakers if name == each.id or comparable(name) == comparable(each.name)]
        if not found:
            raise Refusal("invalid", f"Nobody called {quoted(name)} rolls in this chat.")
        tracked |= dict.fromkeys(sorted(found), True)
    return PartyChoices(tracked)


def candidates(
    campaign: Campaign, seated: Collection[str], chat: SavedChat, choices: PartyChoices
) -> list[Candidate]:
    """The chat's possible party members, those with the most rolls first.

    `campaign` already holds the import, and `seated` is its party from before.
    """
    rolls = [roll for roll in chat.rolls if type(roll) in game_of(campaign).handlers]
    speakers = {
        roll.speaker.id: roll.speaker for roll in rolls if roll.speaker.guessed or not roll.speaker.npc
    }
    counts = Counter(roll.speaker.id for roll in rolls if roll.speaker.id in speakers)
    listed = [
        who for who, _ in counts.most_common() if who in choices.same_as or campaign.party.who(who) == who
    ]
    names = told_apart(
        {who: campaign.party.plain_name(who) for who in seated}
        | {who: speakers[who].name for who in listed if who not in seated and not speakers[who].guessed}
    )
    twins: dict[str, str] = {}
    for alias, real in likely_twins(campaign, party_rolls(campaign)):
        newcomer, other = (real, alias) if alias in seated else (alias, real)
        twins.setdefault(newcomer, other)
    twins |= choices.same_as

    def twin(who: str) -> Twin | None:
        if who in seated or (real := twins.get(who)) is None:
            return None
        return Twin(real, names.get(real) or campaign.party.plain_name(real), who in choices.same_as)

    return [
        Candidate(
            character=who,
            name=names.get(who) or speakers[who].name,
            rolls=counts[who],
            tracked=campaign.party.who(who) in campaign.states,
            seated=who in seated,
            doubted=speakers[who].guessed and who not in seated,
            twin=twin(who),
        )
        for who in listed
    ]
