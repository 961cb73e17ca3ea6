"""The Ironsworn and Starforged system. A move is JSON in an attribute of the card's HTML."""

from collections.abc import Callable
from typing import Any, Literal

from momentum_adapters import json_text
from momentum_adapters.foundry import markup, reasons
from momentum_adapters.foundry.card import Card
from momentum_adapters.foundry.speakers import actor_speaker, speaker_of
from momentum_adapters.foundry.values import Json, dig, id_of, items, one_line, required, whole, word
from momentum_adapters.limits import MAX_LABEL
from momentum_adapters.readings import (
    STAT_ROLL,
    ActorState,
    IronswornMove,
    KnownMeters,
    Reading,
    Speaker,
    Unreadable,
)

ATTRIBUTE = "data-ironswornroll"
STATS = ("edge", "heart", "iron", "shadow", "wits")

_OUTCOMES: tuple[Literal["miss", "weak_hit", "strong_hit"], ...] = ("miss", "weak_hit", "strong_hit")
_GAMES: dict[str, Literal["ironsworn", "starforged"]] = {
    "ironsworn": "ironsworn",
    "classic": "ironsworn",
    "delve": "ironsworn",
    "starforged": "starforged",
    "sundered_isles": "starforged",
    "sunderedisles": "starforged",
}
_DEBILITY_NAMES = {"permanentlyharmed": "permanently harmed"}


def read(card: Card) -> list[Reading]:
    message = card.message
    roll = _roll_in(message.html)
    if roll is None:
        return card.ignore(reasons.NOT_A_MOVE if card.rolls else None)
    before, after = roll.get("preRollOptions"), roll.get("postRollOptions")
    challenge = _challenge(roll, before, after)
    if challenge is None:
        return card.ignore(reasons.UNRESOLVED)

    action_die = bonus = progress = outcome = meter = None
    if dig(before, "progress") is not None:
        progress = min(required(dig(before, "progress", "value"), "preRollOptions.progress.value", 0), 10)
    else:
        thrown = dig(before, "presetActionDie", "value") or roll.get("rawActionDieValue")
        action_die = required(thrown, "rawActionDieValue", 1, 6)
        bonus = required(dig(before, "stat", "value"), "preRollOptions.stat.value", -100, 100)
        bonus += required(dig(before, "adds") or 0, "preRollOptions.adds", -100, 100)
    if (automatic := dig(before, "automaticOutcome", "value")) is not None:
        outcome = _OUTCOMES[required(automatic, "preRollOptions.automaticOutcome.value", 0, 2)]
    if (momentum := dig(before, "momentum")) is not None:
        meter = required(momentum, "preRollOptions.momentum")

    mover = _picked_character(card, before)
    # Before Datasworn the ids were Dataforged's, such as "Starforged/Moves/Adventure/Face_Danger".
    move = one_line(dig(before, "moveDsId"))
    path = move.rpartition(":")[2] or one_line(dig(before, "moveDfId")).lower()
    return [
        IronswornMove(
            id=message.entry_id(),
            speaker=speaker_of(message, card.actor) if mover is None else actor_speaker(mover),
            label=_label(path, before),
            made_at=message.made_at,
            version=message.version,
            challenge=challenge,
            action_die=action_die,
            bonus=bonus,
            progress=progress,
            game=_GAMES.get(path.partition("/")[0]) or _GAMES.get(word(dig(mover or card.actor, "toolset"))),
            move=move or None,
            meter=meter,
            meter_synced=True,
            known=_known(card.actor),
            burned=progress is None and dig(after, "replacedOutcome", "value") is not None,
            outcome=outcome,
        )
    ]


def _picked_character(card: Card, before: Any) -> Json | None:
    """Whose move it is, when it was rolled from a Delve site's sheet or another that is no character's.

    The card names only that sheet, but its stat and meter are the character's. The actor's `characters` are
    those who could have been picked. None if they leave any doubt.
    """
    meter, stat = whole(dig(before, "momentum")), word(dig(before, "stat", "source")).lower()
    if meter is None and dig(card.actor, "type") != "site":
        return None
    author = card.message.author_id
    left = [each for each in items(dig(card.actor, "characters")) if id_of(each) and isinstance(each, dict)]
    clues: tuple[Callable[[Json], bool], ...] = (
        lambda each: stat in STATS and dig(each, "system", stat) == dig(before, "stat", "value"),
        lambda each: meter is not None and _meter(each.get("system"), "momentum") == meter,
        lambda each: bool(dig(each, "players", author)),
    )
    for fits in clues:
        left = list(filter(fits, left)) or left
    # As on any other card, a player cannot roll for a character that is not theirs.
    return left[0] if len(left) == 1 and dig(left[0], "players", author) is not False else None


def _roll_in(html: str) -> Json | None:
    node = markup.parse(html, ATTRIBUTE).css_first(f"[{ATTRIBUTE}]") if ATTRIBUTE in html else None
    if node is None:
        return None
    try:
        return json_text.decode(node.attributes[ATTRIBUTE] or "", Json)
    except ValueError:
        raise Unreadable(f"`{ATTRIBUTE}` in `content` is not a JSON object.") from None


def _challenge(roll: Json, before: Any, after: Any) -> tuple[int, int] | None:
    """None while the player has yet to choose two of several dice."""
    thrown = items(roll.get("rawChallengeDiceValues"))
    dice = [
        dig(after, f"replacedChallenge{number}", "value") or dig(before, f"presetChallenge{number}", "value")
        for number in (1, 2)
    ]
    if None in dice and len(thrown) > 2:
        return None
    if len(thrown) == 2:
        dice = [by_hand or die for by_hand, die in zip(dice, thrown, strict=True)]
    first, second = (required(die, "rawChallengeDiceValues", 1, 10) for die in dice)
    return first, second


def _label(path: str, before: Any) -> str | None:
    if path:
        return (
            one_line(path.rpartition("/")[2].rpartition(".")[2].replace("_", " ").title(), MAX_LABEL) or None
        )
    if dig(before, "progress") is not None:
        return "Progress roll"
    if dig(before, "moveId"):
        return "Custom move"
    stat = one_line(dig(before, "stat", "source"), MAX_LABEL - len(STAT_ROLL))
    return STAT_ROLL + stat if stat else None


def sheet(actor: Json, speaker: Speaker) -> ActorState:
    data = actor.get("system")
    marks = dig(data, "debility")
    debilities = None
    if isinstance(marks, dict):
        names = (
            one_line(marks.get(f"{key}name")) or _DEBILITY_NAMES.get(key, one_line(key))
            for key, marked in marks.items()
            if marked is True
        )
        debilities = tuple(sorted(set(filter(None, names))))
    reset = whole(dig(data, "momentum", "resetValue"))
    return ActorState(
        speaker=speaker,
        conditions=debilities,
        game=_GAMES.get(word(actor.get("toolset"))),
        meter=_meter(data, "momentum"),
        reset=reset,
        health=_meter(data, "health"),
        spirit=_meter(data, "spirit"),
        known=_known(actor),
    )


def _known(actor: Json | None) -> KnownMeters | None:
    known = dig(actor, "known")
    if not isinstance(known, dict):
        return None
    since = dig(known, "since", "momentum")
    return KnownMeters(
        momentum=whole(known.get("momentum")),
        health=whole(known.get("health")),
        spirit=whole(known.get("spirit")),
        since=since if type(since) is int else 0,
        moves=tuple(f"foundry:{move}" for move in items(known.get("moves")) if isinstance(move, str)),
        watched=known.get("watched") is True,
    )


def _meter(data: Any, name: str) -> int | None:
    """Early versions of the system kept a meter as a bare number."""
    meter = dig(data, name)
    return whole(meter.get("value") if isinstance(meter, dict) else meter)
