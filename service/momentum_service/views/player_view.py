"""What players may know of rulings, characters and entries."""

from msgspec.structs import replace

from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.protocol.events import Entry, RollAmended, Rolled
from momentum_service.protocol.requests import VTT_PREFIXES
from momentum_service.protocol.rulings import HELD, Character, Ruling
from momentum_service.views import roll_cards
from momentum_service.views.audience import public_standing, seen_name, seen_standings


def public_characters(campaign: Campaign) -> tuple[Character, ...]:
    if campaign.rules.show_changes == "gm":
        return ()
    return tuple(seen_character(campaign, who, gm=False) for who in seen_standings(campaign, gm=False))


def seen_character(campaign: Campaign, who: str, gm: bool) -> Character:
    return campaign.game.ruleset.character(who, seen_name(campaign, who, gm), campaign.standings[who].sheet)


def looks_the_same(step: FoldResult | None, other: FoldResult | None) -> bool:
    """To players. A held roll can change what the GM alone knows in the steps that follow it."""
    return step is other or _in_public(step) == _in_public(other)


def _in_public(step: FoldResult | None) -> FoldResult | None:
    if step is None or not roll_cards.is_public(step):
        return None
    return replace(step, before=public_standing(step.before), after=public_standing(step.after))


def public_ruling(step: FoldResult | None, played: Ruling | None) -> Ruling | None:
    """A step's scores with the outcome that was played. Only the GM hears what would differ or be illegal."""
    if step is None or step.ruling is None or not roll_cards.is_public(step):
        return None
    now = replace(step.ruling, flags=()) if step.ruling.flags else step.ruling
    if played is None or played.outcome in (now.outcome, HELD):
        return now
    if played.outcome == "unknown" and "low_momentum" not in now.reasons:
        return now
    reasons = tuple(r for r in now.reasons if r != "low_momentum") + tuple(
        r for r in played.reasons if r == "low_momentum"
    )
    # What a game adds to a ruling follows from its outcome.
    own = {name: getattr(played, name) for name in played.__struct_fields__[len(Ruling.__struct_fields__) :]}
    return replace(now, outcome=played.outcome, reasons=reasons, **own)


def public_id(campaign: Campaign, entry: Entry) -> str | None:
    """None if it would name an NPC's or a held roll, which can change a contest or take a roll's place."""
    if not (isinstance(entry.event, Rolled) or entry.id.startswith(VTT_PREFIXES)):
        return entry.id
    amends = isinstance(entry.event, RollAmended)
    position = campaign.log.named_by(entry.position)[0] if amends else entry.position
    shown = roll_cards.is_public(campaign.step(roll_cards.subject(campaign, position)))
    return entry.id if shown and not roll_cards.is_secret_try(campaign, position) else None
