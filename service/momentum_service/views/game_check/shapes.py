"""A chat message's shape: its structure, dice and numbers, with every other word replaced.

Only what is listed here is kept. Each other word becomes `w1`, `w2` and so on, the same wherever it stands,
so that ids still match and the shape is read as the message was.
"""

import html
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from html.parser import HTMLParser
from typing import Any

_RULES_WORDS = frozenset(
    """ability ac advantage attack check concentration critical damage dc death dice die
    disadvantage failure gm hit initiative miss momentum result roll rolling save saving skill
    success throw total vs""".split()  # noqa: SIM905
)
_TAGS = frozenset(
    """a article b br button dd details div dl dt em footer h1 h2 h3 h4 h5 header hr i img label
    li ol p rolltemplate section span strong summary table tbody td th tr ul""".split()  # noqa: SIM905
)
# The keys whose values are a program's words, those whose values are names, and those that are keyed by id.
_KINDS = frozenset(
    """ability action class data-ability data-action data-type messageType resultType rollType
    rolltemplate skill skillId subtype systemId type""".split()  # noqa: SIM905
)
_NAMES = frozenset({"alias", "name", "target_name", "tokenName", "who"})
_BY_ID = frozenset({"actors", "ownership", "players"})

_DICE = re.compile(r"[0-9]{1,3}|[0-9]{0,3}d[0-9]{1,3}(?:(?:k[hl]?|c[sf]|ro?|min|max|adv|dis)[0-9]{0,2})*")
_CODE = re.compile(r"[a-z][a-z0-9]*(?:[A-Z][a-z0-9]{2,}|Id)*")
_KIND = re.compile(r"[A-Za-z][A-Za-z0-9]{0,39}")
_WORD = re.compile(r"[^\W_]+")
_IN_TEXT = re.compile(r"(?P<address>://[^\s\"'<>]*)|(?<=\{\{)(?P<field>\w+)(?==)|[^\W_]+")
_DEEPEST = 40


def shape_of(frame: dict[str, Any]) -> dict[str, Any]:
    """A `message` frame that may be posted in public."""
    parts = {key: frame[key] for key in ("message", "actor", "actors") if frame.get(key) is not None}
    names = set(_names_in(parts))
    if isinstance(message := parts.get("message"), dict) and message.get("rolltemplate") == "default":
        # This Roll20 template shows whatever fields a macro's writer makes up, so they are talk.
        fields = re.findall(r"\{\{(\w+)=", str(message.get("content")))
        names |= set(_WORD.findall(" ".join(fields).casefold())) - {"name"}
    shaped = _Shaper(names).value(parts)
    return {"source": frame["source"], "system": frame.get("system"), **shaped}


def _names_in(value: object, key: str = "", depth: int = 0) -> Iterator[str]:
    if isinstance(value, str) and key in _NAMES:
        yield from _WORD.findall(value.casefold())
    elif isinstance(value, dict | list) and depth < _DEEPEST:
        for inner, each in value.items() if isinstance(value, dict) else ((key, each) for each in value):
            yield from _names_in(each, inner, depth + 1)


class _Shaper:
    def __init__(self, names: set[str]) -> None:
        self._names = names
        self._stand_ins: dict[str, str] = {}

    def value(self, value: Any, key: str = "", depth: int = 0) -> Any:
        if depth > _DEEPEST:
            return None
        if isinstance(value, list):
            return [self.value(each, key, depth + 1) for each in value]
        if isinstance(value, dict):
            rename = self.text if key in _BY_ID else self.code
            return {rename(inner): self.value(each, inner, depth + 1) for inner, each in value.items()}
        if not isinstance(value, str):
            return value
        if value.startswith(("{", "[")):
            with suppress(ValueError, RecursionError):
                return json.dumps(self.value(json.loads(value), key, depth + 1))
        if key in _KINDS and re.fullmatch(r"[\w-]*", value):
            return self.code(value, _KIND)
        return _Markup(self, depth).shaped(value) if "<" in value else self.text(value)

    def code(self, text: str, kept: re.Pattern[str] = _CODE) -> str:
        """A key or a class keeps each word that looks like a programmer's, unless somebody is called so."""

        def word(found: re.Match[str]) -> str:
            is_code = kept.fullmatch(found[0]) and found[0].casefold() not in self._names
            return found[0] if is_code else self._word(found[0])

        return _WORD.sub(word, text)

    def text(self, text: str) -> str:
        def part(found: re.Match[str]) -> str:
            return "" if found["address"] else self.code(found[0]) if found["field"] else self._word(found[0])

        return _IN_TEXT.sub(part, text)

    def _word(self, word: str) -> str:
        if word.casefold() in _RULES_WORDS or _DICE.fullmatch(word):
            return word
        return self._stand_ins.setdefault(word, f"w{len(self._stand_ins) + 1}")


class _Markup(HTMLParser):
    def __init__(self, shaper: _Shaper, depth: int) -> None:
        super().__init__()
        self._shaper, self._depth = shaper, depth
        self._parts: list[str] = []

    def shaped(self, markup: str) -> str:
        with suppress(AssertionError):  # older Pythons' answer to a broken declaration
            self.feed(markup)
            self.close()
        return "".join(self._parts)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        shaper, kept = self._shaper, ""
        for name, value in attrs:
            if value and (name in ("class", "title") or name.startswith("data-")):
                shaped = shaper.code(value) if name == "class" else shaper.value(value, name, self._depth + 1)
                kept += f' {shaper.code(name)}="{html.escape(shaped or "")}"'
        self._parts.append(f"<{tag if tag in _TAGS else 'span'}{kept}>")

    def handle_endtag(self, tag: str) -> None:
        self._parts.append(f"</{tag if tag in _TAGS else 'span'}>")

    def handle_data(self, data: str) -> None:
        self._parts.append(html.escape(self._shaper.text(data), quote=False))
