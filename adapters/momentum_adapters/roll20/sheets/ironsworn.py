"""The Ironsworn and Starforged sheets."""

import re
from typing import Literal

from selectolax.lexbor import LexborNode

from momentum_adapters.limits import MAX_LABEL
from momentum_adapters.readings import STAT_ROLL, IronswornMove, Reading
from momentum_adapters.roll20 import reasons
from momentum_adapters.roll20.dice import Roll
from momentum_adapters.roll20.markup import text_of
from momentum_adapters.roll20.message import Message
from momentum_adapters.roll20.words import plain

_ACTIONS = ("action", "rarityAction", "delveTheDepths")
_VOW = "Fulfill Your Vow"
_STAT = re.compile(r"Roll (?:Btn )?\+ ?(?:Stats? )?(\w+)", re.I)
_MOVE_NAMES = (
    "face danger, secure an advantage, gather information, heal, resupply, make camp, undertake a journey, "
    "reach your destination, compel, sojourn, draw the circle, forge a bond, test your bond, aid your ally, "
    "write your epilogue, enter the fray, strike, clash, turn the tide, end the fight, battle, endure harm, "
    "face death, companion endure harm, endure stress, face desolation, swear an iron vow, fulfill your vow, "
    "delve the depths, check your gear, locate your objective, escape the depths, learn from your failures, "
    "wield a rarity"
)
_MOVES = frozenset(_MOVE_NAMES.split(", "))
_D10 = re.compile(r"\s*1?d10\b", re.I)


def read(message: Message) -> list[Reading] | None:
    sheet, _, kind = (message.template or "").partition("_")
    if sheet not in ("ironsworn", "starforged"):
        return None
    game: Literal["ironsworn", "starforged"] = "ironsworn" if sheet == "ironsworn" else "starforged"
    fields = message.fields if message.card is None else _drawn_fields(message, message.card, kind)
    rolls = {key: found[0] for key, value in fields.items() if (found := message.rolls_in(value))}
    action = next((rolls[key] for key in _ACTIONS if key in rolls and len(rolls[key].d6s) == 1), None)
    progress = None if action else rolls.get("progress")
    if "challenge1" not in rolls or "challenge2" not in rolls or not (action or progress):
        return [message.ignored(reasons.NO_MOVE)]
    character, move = _character_and_move(game, fields, progress)
    return [
        IronswornMove(
            id=message.id,
            speaker=message.speaker(character),
            secret=message.secret,
            public=message.public,
            label=move[:MAX_LABEL] or None,
            made_at=message.made_at,
            final=True,
            player=message.player,
            player_name=message.name,
            challenge=(rolls["challenge1"].total, rolls["challenge2"].total),
            action_die=action.d6s[0] if action else None,
            bonus=_bonus(action, rolls) if action else None,
            progress=min(progress.total, 10) if progress else None,
            game=game,
            meter=_meter(message, action, rolls),
        )
    ]


def _bonus(action: Roll, rolls: dict[str, Roll]) -> int:
    if "stat" in rolls and "add" in rolls:
        return rolls["stat"].total + rolls["add"].total
    return (action.total if action.uncapped is None else action.uncapped) - action.d6s[0]


def _meter(message: Message, action: Roll | None, rolls: dict[str, Roll]) -> int | None:
    if "momentum" in rolls:
        # The Owl's button adds its health to the meter that it sends.
        return rolls["momentum"].total - (rolls["owl"].total if "owl" in rolls else 0)
    if action and message.card and message.card.css_first(".sheet-action-score-title ~ .sheet-action-score"):
        return _bonus(action, rolls) - action.total  # the card shows the die that negative momentum cancelled
    return None


def _character_and_move(game: str, fields: dict[str, str], progress: Roll | None) -> tuple[str, str]:
    """No character means the name spoken as."""
    header, name = plain(fields.get("header")), plain(fields.get("name") or fields.get("progress_name"))
    if header.endswith(_VOW) or fields.get("progress_type") == "Vow":
        return header.removesuffix(_VOW).strip() if header.endswith(_VOW) else "", _VOW
    if game == "starforged":
        return header, name
    # A track's own button adds up its boxes, and has the track where a move has the character.
    if progress and ("floor" in progress.formula or fields.get("header", "").startswith("^{progress")):
        return "", name
    # Stat buttons, and every move until the sheet was translated, have the character in the header.
    character, move = (header, name) if _STAT.match(name) or name.lower() in _MOVES else (name, header)
    stat = _STAT.match(move)
    return character, STAT_ROLL + stat[1].lower() if stat else move


def _drawn_fields(message: Message, card: LexborNode, kind: str) -> dict[str, str]:
    """The card's words are translated, so its rolls are told apart by their dice and order."""
    header, name = text_of(card, ".sheet-subheader"), text_of(card, ".sheet-roll-name, .sheet-progress-name")
    if not name and message.template and message.template.startswith("starforged"):
        header, name = "", header
    fields = {"header": header, "name": name}
    if "\nVow Progress" in message.text:
        fields["progress_type"] = "Vow"
    d10s = [index for index, roll in message.inline.items() if _D10.match(roll.formula)]
    fields |= {key: f"$[[{index}]]" for key, index in zip(("challenge1", "challenge2"), d10s, strict=False)}
    for index, roll in message.inline.items():
        if roll.d6s or (kind == "progress" and index not in d10s):
            fields["action" if roll.d6s else "progress"] = f"$[[{index}]]"
            break
    # The meter is drawn only beside an offer to burn it.
    return fields | {"momentum": text_of(card, ".sheet-momentum-title + *")}
