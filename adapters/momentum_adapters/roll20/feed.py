"""A message as Roll20's chat feed and the `msgdata` of an archive hold it."""

import html
import re
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, field

from momentum_adapters import json_text
from momentum_adapters.limits import MAX_ID, MAX_NAME
from momentum_adapters.readings import Unreadable
from momentum_adapters.roll20 import privacy
from momentum_adapters.roll20.dice import Result, Roll, roll_of, whole
from momentum_adapters.roll20.limits import MAX_CONTENT, MAX_INLINE, refuse_over
from momentum_adapters.roll20.markup import lines_of, parsed, sheet_of
from momentum_adapters.roll20.message import Message, squeezed, time_in

MessageId = Annotated[str, Meta(min_length=1, max_length=MAX_ID)]
Content = Annotated[str, Meta(max_length=MAX_CONTENT)]

_FIELD = re.compile(r"\{\{(.*?\}?)\}\}", re.S)
_CHARNAME = re.compile(r"\bcharname=(.*)")
_LAST_TIME = 4_102_444_800_000  # the year 2100


class _Inline(Struct):
    expression: str | float = ""
    results: Result | None = None


class _Fed(Struct):
    id: MessageId
    type: str
    content: Content | float | None = None
    who: str | None = None
    playerid: Annotated[str, Meta(max_length=MAX_NAME)] | None = None
    priority: float | None = field(default=None, name=".priority")
    formula: Content | None = field(default=None, name="origRoll")
    target: str | None = None
    rolltemplate: str | None = None
    # Firebase turns a list with gaps into a map.
    inlinerolls: list[_Inline | None] | dict[int, _Inline | None] | None = None
    rolls: Any = None


def from_feed(raw: dict[str, Any]) -> Message:
    fed = msgspec.convert(raw, _Fed, str_keys=True)
    content = fed.content if isinstance(fed.content, str) else ""
    inline = fed.inlinerolls or []
    refuse_over(MAX_INLINE, max(len(inline), content.count("$[[")), "inline rolls")
    message = Message(
        id=f"roll20:{fed.id}",
        type=fed.type,
        who=squeezed(fed.who or ""),
        player=fed.playerid if fed.playerid not in ("", "API") else None,
        to=_target(fed.target or "gm") if fed.type == "whisper" or fed.target else None,
        made_at=sent_at(fed.id, fed.priority),
        privacy=privacy.of_feed(raw),
        text=content,
        template=fed.rolltemplate or None,
    )
    for index, roll in inline.items() if isinstance(inline, dict) else enumerate(inline):
        if roll and roll.results:
            message.inline[index] = roll_of(html.unescape(str(roll.expression)), roll.results)
    if fed.type.endswith("rollresult"):
        message.text = ""
        message.typed = roll_of(fed.formula or "", _typed_result(content))
    elif fed.type == "advancedroll":
        message.card = card = parsed(f"<div>{content}</div>").body
        assert card is not None
        message.template, message.text = sheet_of(card), lines_of(card)
        message.named = _named_rolls(fed.rolls)
    elif message.template:
        message.fields = _fields(content)
    return message


def sent_at(message_id: str, priority: float | None) -> int | None:
    return whole(priority) if 0 < whole(priority) < _LAST_TIME else time_in(message_id)


def _target(target: str) -> str:
    return "gm" if target.lower() == "gm" else target  # player ids, whose case matters


def _typed_result(content: str) -> Result:
    try:
        return json_text.decode(content, Result)
    except msgspec.DecodeError as error:
        raise Unreadable(f"A typed roll's `content` is not a dice result: {error}.") from None


def _named_rolls(rolls: object) -> dict[str, Roll]:
    if not isinstance(rolls, dict):
        return {}
    refuse_over(MAX_INLINE, len(rolls), "rolls")
    found = {}
    for name, each in rolls.items():
        try:
            roll = msgspec.convert(each or {}, _Inline)
        except msgspec.ValidationError as error:
            raise Unreadable(
                f"A sheet roll's `rolls.{name[:MAX_NAME]}` is not a dice result: {error}."
            ) from None
        if roll.results:
            found[name] = roll_of(str(roll.expression), roll.results)
    return found


def _fields(content: str) -> dict[str, str]:
    inside, closing, after = content.rpartition("}}")
    fields = {}
    for found in _FIELD.finditer(inside + closing):
        key, _, value = found[1].partition("=")
        fields[key.strip()] = value.strip()
    # With its name hidden, as it is by default, the 2014 sheet still sends it, outside the braces.
    if not fields.get("charname") and (name := _CHARNAME.search(_FIELD.sub("\n", inside + closing) + after)):
        fields["charname"] = name[1].strip()
    return fields
