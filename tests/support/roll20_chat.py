"""Roll20 chat messages, each in the two forms that Roll20 has for it: the feed's and the page's."""

import base64
import html
import itertools
import json
import re
from dataclasses import dataclass, field

from msgspec.structs import replace

from momentum_adapters import roll20
from momentum_adapters.readings import Ignored

GM, ANN, BEN = "-GmPlayer00000000001", "-AnnPlayer0000000002", "-BenPlayer0000000003"
START = 1_750_000_000_000
_DIGITS = "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz"
_minutes = itertools.count()


def push_id(time):
    return "".join(_DIGITS[time // 64**place % 64] for place in range(7, -1, -1)) + "RandomPart00"


def d(sides, *faces, count=None, **mods):
    """A dice term. A face in a list, such as [4], was dropped."""
    results = [{"v": face[0], "d": True} if isinstance(face, list) else {"v": face} for face in faces]
    count = len(faces) if count is None else count
    return {"type": "R", "dice": count, "sides": sides, "results": results, "mods": mods}


def group(members, *totals, **mods):
    return d(0, *totals, **mods) | {"type": "G", "rolls": [list(map(_term, terms)) for terms in members]}


def comment(text):
    return {"type": "C", "text": text}


def _term(term):
    return {"type": "M", "expr": term} if isinstance(term, str) else term


class Roll:
    def __init__(self, formula, total, *terms):
        self.formula, self.total, self.terms = formula, total, list(map(_term, terms))
        self.result = {"type": "V", "resultType": "sum", "total": total, "rolls": self.terms}

    @property
    def tooltip(self):
        return html.escape(f"Rolling {self.formula} = {_drawn(self.terms, _in_tooltip) or self.total}")

    def __str__(self):
        return f'<span class="inlinerollresult showtip" title="{self.tooltip}">{self.total}</span>'


def d20(die, bonus=0):
    return Roll(f"1d20{bonus:+}", die + bonus, d(20, die), f"{bonus:+}")


def number(value):
    return Roll(str(value), value, str(value))


def _drawn(terms, dice):
    def one(term):
        if term["type"] == "G":
            return "{" + ",".join(_drawn(member, dice) for member in term["rolls"]) + "}"
        return dice(term) if term["type"] == "R" else term.get("expr", "")

    return "".join(map(one, terms))


def _faces(term, markup):
    return "+".join(markup.format(" dropped" * ("d" in face), face["v"]) for face in term["results"])


def _in_tooltip(term):
    return "(" + _faces(term, '<span class="basicdiceroll{}">{}</span>') + ")"


def _in_chat(term):
    die = f'<div class="diceroll d{term["sides"]}{{}}"><div class="didroll">{{}}</div></div>'
    return f'<div class="dicegrouping">({_faces(term, die)})</div>'


@dataclass
class Chat:
    """One message. `fed` is its form in Roll20's feed, and `drawn` is its form on the page."""

    fields: dict  # of the feed's form
    body: str  # of the page's
    who: str = "Mira"
    player: str = ANN
    time: int = field(default_factory=lambda: START + 60_000 * next(_minutes))
    clock_off: int = 0  # the sender's

    @property
    def id(self):
        return push_id(self.time + self.clock_off)

    @property
    def fed(self):
        return {"id": self.id, ".priority": self.time, "who": self.who, "playerid": self.player} | self.fields

    def html(self, named=True):
        """As the GM's browser draws it."""
        kind, own, who, attributes = self.fields["type"], self.player == GM, html.escape(self.who), ""
        classes, by = f"{kind}{' you' * own}", f'<span class="by">{who}:</span>' * named
        if kind.endswith("rollresult"):
            classes = "rollresult private" if kind == "gmrollresult" else classes
            attributes = f' data-playerid="{self.player}"'
        elif kind == "whisper":
            classes, by = "private whisper", f'<span class="by">({"To GM" if own else f"From {who}"}):</span>'
        elif kind == "emote":
            classes, by = "emote", f"{who} "
        return f'<div class="message {classes}" data-messageid="{self.id}"{attributes}>{by}{self.body}</div>'

    @property
    def drawn(self):
        return {"id": self.id, "html": self.html()}


def typed(roll, type="rollresult", **sender):
    to = "(To GM) " if type == "gmrollresult" else ""
    body = (
        f'<div class="formula">{to}rolling {html.escape(roll.formula)}</div>'
        f'<div class="formula formattedformula">{_drawn(roll.terms, _in_chat)}</div>'
        f'<strong>=</strong><div class="rolled">{roll.total}</div>'
    )
    return Chat({"type": type, "origRoll": roll.formula, "content": json.dumps(roll.result)}, body, **sender)


def said(text, *rolls, type="general", to="gm", drawn=None, template=None, **sender):
    """A message with inline rolls. In `text`, and in the page's HTML `drawn`, $[[0]] is the first roll."""
    inline = [{"expression": roll.formula, "results": roll.result} for roll in rolls]
    fields = {"type": type, "content": text} | ({"inlinerolls": inline} if rolls else {})
    fields |= {"target": to} if type == "whisper" else {}
    body = html.escape(text).replace("\n", "<br>") if drawn is None else drawn
    if template:
        fields["rolltemplate"], body = template, f'<div class="sheet-rolltemplate-{template}">{body}</div>'
    return Chat(fields, re.sub(r"\$\[\[(\d+)\]\]", lambda at: str(rolls[int(at[1])]), body), **sender)


def card(template, fields, drawn, *rolls, after="", **rest):
    text = " ".join(f"{{{{{key}={value}}}}}" for key, value in fields.items()) + after
    return said(text, *rolls, template=template, drawn=drawn, **rest)


def default_card(name, rows, *rolls, **rest):
    drawn = "".join(f"<tr><td>{key}</td><td>{value}</td></tr>" for key, value in rows.items())
    return card(
        "default", {"name": name} | rows, f"<table><caption>{name}</caption>{drawn}</table>", *rolls, **rest
    )


def div(classes, *inside):
    return f'<div class="{" ".join(f"sheet-{name}" for name in classes.split())}">{"".join(inside)}</div>'


def read_both(chat, actor=None):
    """Returns the readings of the feed's form, and asserts that the page's form reads the same."""

    def shared(reading):  # the page gives a sender's id only with a typed roll
        return reading if isinstance(reading, Ignored) else replace(reading, player=None)

    fed, drawn = roll20.read(chat.fed, actor), roll20.read(chat.drawn, actor)
    assert list(map(shared, drawn)) == list(map(shared, fed))
    return fed


def read_one(chat, actor=None):
    [reading] = read_both(chat, actor)
    return reading


def page(content="", script=""):
    template = "<div class='message general' data-messageid='<$!this.id$>'><$!this.who$></div>"
    return (
        f'<!DOCTYPE html>\n<html><body><div id="textchat"><div class="content">\n{content}\n</div></div>\n'
        f'<script type="text/html">{template}</script>\n<script>{script}</script></body></html>'
    )


def drawn_messages(chats):
    """Each message's HTML. As in Roll20, a speaker is named only above the first of a run."""
    before = [None, *(None if chat.fields["type"] == "emote" else chat.who for chat in chats)]
    return [chat.html(named=chat.who != last) for chat, last in zip(chats, before, strict=False)]


def drawn_page(chats):
    return page("\n".join(drawn_messages(chats)))


def msgdata(chats):
    messages = {chat.id: {key: value for key, value in chat.fed.items() if key != "id"} for chat in chats}
    data = json.dumps([messages], ensure_ascii=False).encode(errors="backslashreplace")
    return f'var msgdata = "{base64.b64encode(data).decode()}";'


def msgdata_page(chats):
    return page(script=msgdata(chats))


def beacon(content, rolls=None, **fields):
    """A card of a sheet that is built on Beacon. `rolls` has its rolls by name."""
    named = {
        name: {"expression": roll.formula, "results": roll.result} for name, roll in (rolls or {}).items()
    }
    sent = {"type": "advancedroll", "content": content} | ({"rolls": named} if named else {}) | fields
    return Chat(sent, f'<div class="sheetroll">{content}</div>', who="Ann")


def card_2024(title, die, total, category="", extra="", **fields):
    roll = Roll("1d20", die, d(20, die))
    return beacon(
        '<rolltemplate class="dnd-2024 dnd-2024--roll"><div class="meta__character-name">Mira</div>'
        f'<div class="header__title">{title}</div>{extra}'
        f'<div class="die__total--preferred" data-result="{total}" data-rollSubcategory="{category}">'
        f"{total}</div>"
        f'<span class="rt-formula__evaluated-string" title="{roll.tooltip}">{die}</span></rolltemplate>',
        {"Base": roll},
        **fields,
    )
