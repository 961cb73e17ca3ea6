"""Roll20's D&D 5E 2014 sheet, whose templates Beyond20 also uses."""

import re

from selectolax.lexbor import LexborNode

from momentum_adapters.readings import Reading
from momentum_adapters.roll20 import reasons
from momentum_adapters.roll20.markup import text_of
from momentum_adapters.roll20.message import INLINE, Message
from momentum_adapters.roll20.sheets.beyond20 import is_told
from momentum_adapters.roll20.sheets.common import chosen, greyed, no_test, tested
from momentum_adapters.roll20.words import Purpose, label_of, plain, purpose_of

_TESTS = {"simple", "simple3D", "npc"}
_ATTACKS = {"atk", "atkdmg", "npcatk", "npcaction", "npcfullatk"}
_TO_HIT = re.compile(r"[-+]\d+\b")
_IGNORED = {
    "dmg": reasons.DAMAGE,
    "npcdmg": reasons.DAMAGE,
    **dict.fromkeys(("spell", "spelloutput", "traits", "desc"), reasons.DESCRIPTION),
    **dict.fromkeys(("mancerroll", "mancerhproll"), reasons.NO_TEST),
}


def read(message: Message) -> list[Reading] | None:
    template = message.template or ""
    if template in _IGNORED:
        return [message.ignored(_IGNORED[template])]
    if template not in _TESTS | _ATTACKS:
        return None
    npc = template.startswith("npc")
    fields = message.fields
    if message.card is not None:
        fields = _npc_fields(message.card) if npc else _player_fields(message.card)
    elif template == "npcaction" and "attack" not in fields:
        return [message.ignored(reasons.NO_ATTACK)]  # the card never shows the d20 of such an action
    firsts = message.rolls_in(fields.get("r1"))
    is_sheets_attack = template in _ATTACKS and "rname" in fields
    if is_sheets_attack and not (firsts and firsts[0].d20s):
        return [message.ignored(reasons.NO_ATTACK)]
    if not firsts:
        return None  # other games' sheets have templates of these names too
    if not firsts[0].is_test:
        return [no_test(message, firsts)]
    seconds = [roll for roll in message.rolls_in(fields.get("r2")) if roll.is_test]
    second = seconds[0] if seconds and not fields.get("normal") else None
    roll, other = chosen(
        firsts[0],
        second,
        advantage=bool(fields.get("advantage")),
        disadvantage=bool(fields.get("disadvantage")),
    )
    name = fields.get("rname", "")
    # Beyond20 puts a weapon with no range on a check's card, and only an attack has a `mod` there.
    is_weapon = is_told(roll) and _TO_HIT.match(fields.get("mod", "")) and purpose_of(name).is_vague
    if template in _ATTACKS or is_weapon:
        purpose = Purpose("attack", label_of(name))
    elif "[INIT]" in roll.formula:
        purpose = Purpose(ignored=reasons.INITIATIVE)
    else:
        purpose = purpose_of(f"{name} Save" if plain(fields.get("type")) == "Save" else name)
    bonuses = message.rolls_in(fields.get("global") or fields.get("globalattack"))
    character = plain(fields.get("name") if npc else None) or plain(fields.get("charname"))
    extra = sum(bonus.total for bonus in bonuses)
    return [tested(message, roll, purpose, character, npc=npc, other=other, extra=extra, beside=[name])]


def _player_fields(card: LexborNode) -> dict[str, str]:
    boxes = card.css(".sheet-container:not(.sheet-damagetemplate)")
    if not boxes:
        return {"rname": ""} if card.css_first(".sheet-damagetemplate") else {}
    box = boxes[0]
    fields = {
        "rname": text_of(box, ".sheet-label, .sheet-roll-name"),
        "charname": text_of(card, ".sheet-charname, .sheet-char-name"),
    }
    if title := box.css_first(".sheet-label > span"):
        # The bonus, and a spell's innate use, are spans inside the name.
        parts = (part.text() for part in title.iter(include_text=True) if part.tag != "span")
        fields["rname"] = "".join(parts).strip() or fields["rname"]
        fields["mod"] = text_of(box, ".sheet-label > span > span").strip("()")
    cells = [
        [found[0] for found in INLINE.finditer(cell.text())] for cell in box.css(".sheet-solo, .sheet-adv")
    ]
    if cells and cells[0]:
        fields["global"] = " ".join(cells[0][1:])
        return fields | _counted([cell[0] for cell in cells if cell], box)
    return fields


def _npc_fields(card: LexborNode) -> dict[str, str]:
    fields = {"rname": text_of(card, ".sheet-header"), "name": text_of(card, ".sheet-subheader")}
    for row in card.css(".sheet-row:not(.sheet-header):not(.sheet-subheader)"):
        shown = [found[0] for found in INLINE.finditer(row.text())]
        if shown and not row.css_first(".sheet-desc"):
            return fields | _counted(shown, row) | {"type": text_of(row, ".sheet-italics").rstrip(": ")}
    return fields


def _counted(shown: list[str], box: LexborNode) -> dict[str, str]:
    grey = greyed(box)
    return dict(zip(("r1", "r2"), [roll for roll in shown if roll not in grey], strict=False))
