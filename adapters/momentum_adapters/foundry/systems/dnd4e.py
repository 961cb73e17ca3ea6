"""D&D 4E. Its flags seldom reach the message, so the rolls and the heading have to tell."""

from momentum_adapters.foundry import flavor, reasons, statuses
from momentum_adapters.foundry.card import Card
from momentum_adapters.foundry.dice import kept_d20
from momentum_adapters.foundry.values import Json, dc, dig, word
from momentum_adapters.readings import USUAL_CONDITIONS, ActorState, Reading, Speaker, Verdict

_SAVE_DC = 10
_VERDICTS: dict[str, Verdict] = {"hit": "above", "critical": "above", "miss": "below", "fumble": "below"}

_BURDENS = USUAL_CONDITIONS | {"dominated", "grabbed", "helpless", "immobilized", "surprised"}
_IMPLIES = {
    "dying": ("unconscious", "helpless", "prone"),
    "unconscious": ("helpless", "prone"),
    "dominated": ("dazed",),
    "grabbed": ("immobilized",),
    "restrained": ("immobilized",),
}


def read(card: Card) -> list[Reading]:
    if card.flag("dnd4e", "roll", "type") in ("init", "initiative"):
        return card.ignore(reasons.INITIATIVE)
    if not card.rolls:
        return card.ignore()
    heading = card.heading()
    if any(dig(roll, "options", "multirollData") is not None for roll in card.rolls):
        return _attacks(card, heading)
    if reason := flavor.reason_in(heading):
        return card.ignore(reason)
    if not (found := card.first_d20()):
        return card.ignore()
    d20 = found[1]
    critical = dig(d20.options, "critical")  # only the sheet's own rolls have one
    kind = "save" if card.flag("dnd4e", "roll", "type") == "save" else flavor.kind_in(heading)
    if kind == "attack":
        return _attacks(card, heading)
    target = dc(dig(d20.options, "target")) or (_SAVE_DC if kind == "save" else None)
    bare = kind is None and critical is None
    return [card.test(kind or "check", d20, label=card.label(heading), dc=target, bare=bare)]


def _attacks(card: Card, heading: str) -> list[Reading]:
    """One roll for each target. The system hides defences by default, so there is only its hit or miss."""
    label = card.label(heading.partition(": ")[2] or heading)
    rolled = ((roll, d20) for roll in card.rolls if (d20 := kept_d20(roll)))
    attacks: list[Reading] = [
        card.test("attack", d20, label=label, verdict=_verdict(roll), index=index)
        for index, (roll, d20) in enumerate(rolled)
    ]
    return attacks or card.ignore()


def _verdict(roll: Json) -> Verdict | None:
    return _VERDICTS.get(word(dig(roll, "options", "multirollData", "hitstate")))


def sheet(actor: Json, speaker: Speaker) -> ActorState:
    return ActorState(
        speaker=speaker, conditions=statuses.burdens(statuses.statuses_of(actor), _BURDENS, _IMPLIES)
    )
