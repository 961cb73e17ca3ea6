"""Whatever is sent, the adapter gives a reading or a reason."""

import base64
import copy
import json
from pathlib import Path

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from momentum_adapters import roll20
from momentum_adapters.readings import D20Test, Unreadable
from momentum_adapters.roll20 import limits, reasons
from tests.support.roll20_chat import Roll, card, d, d20, div, drawn_page, group, page, said, typed

CASES = (Path(__file__).parents[2] / "service/app/roll20_cases.jsonl").read_text().splitlines()
FED = [message for line in CASES for message in json.loads(line)["messages"]]
ROW = div("container", div("solo row", "$[[0]]"), div("label header", "<span>Save</span>"))
SIX_TEN_TEN = Roll("d6+2", 5, d(6, 3), "+2"), Roll("d10", 4, d(10, 4)), Roll("d10", 9, d(10, 9))
CHATS = [
    typed(Roll("{1d20+5}>15", 0, group([[d(20, 9), "+5"]], 14))),
    said("hits $[[0]] | $[[1]]", d20(3), d20(4), type="emote"),
    said("!momentum burn", type="whisper"),
    card("ironsworn_moves", {}, "$[[0]] $[[1]] $[[2]]", *SIX_TEN_TEN),
    *(card(name, {}, ROW, d20(3)) for name in ("simple", "npc", "default", "dnd4epower", "other")),
]
SHEET_2024 = [f'<div class="message">{m["content"]}</div>' for m in FED if m["type"] == "advancedroll"]
PIECES = [
    *"{}()[]<>=,+-*/%|~!\"' \n\0²٣",
    *("1d20", "d6", "2d20kh1", "0", "9" * 400, "9" * 5000, ".5", "floor(", "kl1", "cs>", "t[x]"),
    *(
        "$[[0]]",
        "$[[7]]",
        "{{r1=",
        "}}",
        "^{",
        "charname=",
        "</div>",
        "<b>",
        "<table>",
        " = ",
        "17 [",
        "&#0;",
    ),
]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=12).map("".join)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | texts | st.sampled_from([20, 1e308, 10**400]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=5,
)


@st.composite
def spliced(draw, text):
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(texts) + text[start + draw(st.integers(0, 20)) :]
    return text


def places(value):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    return [place for key in keys for place in [(value, key), *places(value[key])]]


@st.composite
def damaged(draw, messages):
    message = copy.deepcopy(draw(st.sampled_from(messages)))
    holder, key = draw(st.sampled_from(places(message)))
    holder[key] = draw(values | spliced(holder[key]) if isinstance(holder[key], str) else values)
    return message


def gives_readings_or_a_reason(read):
    try:
        readings = read()
    except Unreadable as error:
        assert str(error).endswith(".")
        return
    assert all(1 <= reading.die <= 20 for reading in readings if isinstance(reading, D20Test))
    assert msgspec.json.encode(readings)  # so it can be stored and sent


@settings(max_examples=500)
@given(damaged(FED))
def test_a_damaged_feed_message(message):
    gives_readings_or_a_reason(lambda: roll20.read(message))


@settings(max_examples=500)
@given(st.sampled_from([chat.html() for chat in CHATS] + SHEET_2024).flatmap(spliced), st.none() | texts)
def test_damaged_html(markup, who):
    gives_readings_or_a_reason(lambda: roll20.read({"id": "a", "html": markup, "who": who}))


@settings(max_examples=300)
@given(texts, texts)
def test_any_formula(before, after):
    chat = said("$[[0]]", Roll(f"{before}1d20{after}", 9, d(20, 9)))

    gives_readings_or_a_reason(lambda: roll20.read(chat.drawn) + roll20.read(chat.fed))


@given(damaged([{"gm": True, "characters": [{"name": "Mira", "controlledby": ["all"]}]}]))
def test_a_damaged_actor(actor):
    gives_readings_or_a_reason(lambda: roll20.read(FED[0], actor))


@st.composite
def data_pages(draw):
    message = draw(damaged(FED) | values)
    data = base64.b64encode(json.dumps([{"a": message}]).encode()).decode()
    return page(script=f'var msgdata = "{data}";')


@settings(max_examples=300)
@given(spliced(drawn_page(CHATS)) | data_pages())
def test_a_damaged_archive(tmp_path, text):
    path = tmp_path / "chat.html"
    path.write_bytes(text.encode())

    gives_readings_or_a_reason(lambda: roll20.read_archive(path).rolls)


def nested(depth):
    terms = [d(20, 9)]
    for _ in range(depth):
        terms = [group([terms], 9)]
    return typed(Roll("{" * depth + "1d20" + "}" * depth, 9, *terms))


@pytest.mark.parametrize("form", ["fed", "drawn"])
def test_groups_nest_up_to_the_limit(form):
    assert roll20.read(getattr(nested(limits.MAX_DEPTH), form))[0].die == 9
    with pytest.raises(Unreadable, match="limit of 30 groups within groups"):
        roll20.read(getattr(nested(limits.MAX_DEPTH + 1), form))


@pytest.mark.parametrize(
    ("message", "sentence"),
    [
        ({"type": "general"}, "`id`"),
        (FED[0] | {"content": "[]"}, "`content` is not a dice result"),
        (FED[0] | {"content": '{"total":1,"rolls":' + '[{"rolls":[' * 50_000}, "nested too deeply"),
        (FED[0] | {"content": "x" * (limits.MAX_CONTENT + 1)}, "1000000.*content"),
        (FED[0] | {"type": "general", "content": "$[[0]]" * 1001}, "limit of 1,000 inline rolls"),
        ({"id": "a", "html": "<div>" * 6001}, "limit of 6,000 HTML elements"),
        ({"id": "a", "html": "<div>" * 101}, "limit of 100 levels"),
        ({"id": "a", "html": "<div" + " a" * 25_000}, "limit of 25,000 words"),
        ({"id": "a", "html": "<p>Hello</p>"}, "no element of class `message`"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_reason_names_the_field_or_the_limit(message, sentence):
    with pytest.raises(Unreadable, match=sentence):
        roll20.read(message)


def test_roll20s_largest_roll_is_within_the_limits():
    assert roll20.read(typed(Roll("999d6", 999, d(6, *[1] * 999))).drawn)[0].reason == reasons.NO_D20
