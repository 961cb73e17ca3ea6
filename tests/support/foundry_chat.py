"""Foundry's chat messages, in the shape that it stores them."""

import html
import json

from momentum_adapters import foundry

START = 1_760_000_000_000
MIRA = {"_id": "mira", "type": "character", "name": "Mira"}
WOLF = {"_id": "wolf", "type": "npc", "name": "Wolf"}


def die(*results, faces=20, **options):
    """A dice term. Each result is a face that was kept, or Foundry's whole record of a throw."""
    thrown = [each if isinstance(each, dict) else {"result": each, "active": True} for each in results]
    return {"class": "Die", "number": len(thrown), "faces": faces, "results": thrown, "options": options}


def dropped(face):
    return {"result": face, "active": False, "discarded": True}


def roll(term, total, kind="Roll", **options):
    terms = [die(term) if isinstance(term, int) else term, {"class": "OperatorTerm", "operator": "+"}]
    return {"class": kind, "options": options, "dice": [], "terms": terms, "total": total}


def summed(term, bonus=0, kind="Roll", **options):
    """A roll with its formula and every term, as Foundry stores `1d20 + 2`."""
    made = roll(term, 0, kind, **options)
    first = made["terms"][0]
    made["terms"].append({"class": "NumericTerm", "number": bonus})
    total = sum(result["result"] for result in first["results"] if result["active"]) + bonus
    return made | {"formula": f"{first['number']}d{first['faces']} + {bonus}", "total": total}


def message(*rolls, id="m1", actor="mira", alias="Mira", **fields):
    return {
        "_id": id,
        "type": "base",
        "author": "ana",
        "timestamp": START,
        "flavor": "",
        "content": "",
        "speaker": {"actor": actor, "token": None, "alias": alias},
        "blind": False,
        "rolls": [json.dumps(each) for each in rolls],
        "flags": {},
    } | fields


def dnd5e(purpose, *rolls, details=None, targets=(), flags=None, **fields):
    own = {"roll": {"type": purpose, **(details or {})}, "targets": [{"ac": ac} for ac in targets]}
    rolls = rolls or [roll(12, 15, "D20Roll")]
    return message(*rolls, flags={"dnd5e": own, **(flags or {})}, **fields)


def check(number, face=12, **fields):
    """The `number`th Stealth check of an evening."""
    fields = {"id": f"m{number}", "timestamp": START + number * 1000, "details": {"skillId": "ste"}} | fields
    return dnd5e("skill", roll(face, face + 3, "D20Roll"), **fields)


def pf2e(purpose, face=12, total=19, *, context=None, **fields):
    flags = {"pf2e": {"context": {"type": purpose, "dc": None, "options": []} | (context or {})}}
    return message(roll(face, total, "CheckRoll"), flags=flags, **fields)


def token(actor, face=None, **fields):
    """One roller in a request of Monk's TokenBar. With no `face`, they have not rolled yet."""
    rolled = {"roll": roll(face, face + 2, "D20Roll"), "total": face + 2, "reveal": True} if face else {}
    return {"id": f"t-{actor}", "actorid": actor, "name": actor.title()} | rolled | fields


def request(*tokens, asked=("save", "wis", "Wisdom Saving Throw"), **flags):
    """A message in which Monk's TokenBar asks these tokens for a roll."""
    requests = [dict(zip(("type", "key", "name"), asked, strict=True))]
    flags = {"what": "savingthrow", "rollmode": "roll", "dc": "", "requests": requests} | flags
    flags |= {f"token{each['id']}": each for each in tokens}
    rolls = [each["roll"] for each in tokens if "roll" in each]
    return message(*rolls, id="ask", author="gwen", speaker={}, flags={"monks-tokenbar": flags})


def midi_saves(**faces):
    """A hag's spell, with the save of each actor's token, as midi-qol 14 names them."""
    rolls = (
        roll(
            face,
            face + 3,
            "D20Roll",
            **{"midi-qol": {"rollType": "save", "targetUuid": f"Scene.s.Token.t_{actor}"}},
        )
        for actor, face in faces.items()
    )
    button = '<button data-action="rollSave" data-ability="dex" data-dc="15"></button>'
    flags = {"dnd5e": {"messageType": "usage"}, "midi-qol": {}}
    return message(*rolls, id="spell", author="gwen", actor="hag", alias="Hag", content=button, flags=flags)


def move(action_die=4, challenge=(3, 8), after=None, **before):
    """A move's message in the Ironsworn system. `before` and `after` are its pre- and post-roll options."""
    before = {"stat": {"source": "edge", "value": 2}, "adds": 0} | before
    thrown = {
        "preRollOptions": before,
        "postRollOptions": after or {},
        "rawActionDieValue": action_die,
        "rawChallengeDiceValues": challenge,
    }
    return message(content=f"<article data-ironswornroll='{html.escape(json.dumps(thrown))}'></article>")


def shown(*faces, total, block="dice-roll"):
    """A roll as Foundry draws it. A face may have classes after it: "3 discarded"."""
    dice = "".join(
        f'<li class="roll die d20 {marks}">{face}</li>'
        for face, _, marks in (str(f).partition(" ") for f in faces)
    )
    return f'<div class="{block}"><ol class="dice-rolls">{dice}</ol><h4 class="dice-total">{total}</h4></div>'


def group_roll(**faces):
    """Group Roll's card for a Dexterity save at -1, with a row for each name."""
    rows = "".join(
        f'<div class="grm-name-col">{name}</div>{shown(face, total="")}'
        f'<div class="grm-roll" title="{face} + 0 + -1"></div>'
        for name, face in faces.items()
    )
    content = f'<div class="dice-flavor">Dexterity Save</div><div class="grm-grid">{rows}</div>'
    return message(content=content, speaker={})


def read_one(document, system="dnd5e", actor=None):
    """The adapter's reading of a message, which must give exactly one."""
    (reading,) = foundry.read(document, system, actor)
    return reading


def dice_of(reading):
    return reading.kind, reading.die, reading.total, reading.dc
