"""The service's half of "Check this game": the mark, the judging, and a report that may be public."""

import json
import re
from pathlib import Path

import pytest

from momentum_adapters import foundry, roll20
from momentum_adapters.check_mark import MARK, MARKED
from momentum_adapters.saved import read_saved
from momentum_service.protocol.replies import Refusal
from momentum_service.views.game_check.shapes import shape_of
from tests.support.command_line import CommandLine
from tests.support.foundry_chat import MIRA, check, dnd5e, message, move, pf2e, roll, shown
from tests.support.foundry_worlds import write_world

TEST_ACTOR = {"_id": MARK, "type": "character", "name": "Momentum test"}
WHISPER = {"actor": MARK, "whisper": ["gwen"]}
D20 = {"type": "V", "total": 23, "rolls": [{"type": "R", "dice": 1, "sides": 20, "results": [{"v": 20}]}]}
D20["rolls"].append({"type": "M", "expr": "+3"})
FED = {"id": "-m1", "who": "Dana (GM)", "playerid": "-gm"}
ROLL20 = [
    FED | {"type": "gmrollresult", "origRoll": f"1d20+3 {MARK}", "content": json.dumps(D20)},
    FED | {"type": "whisper", "target": "gm", "content": f"!momentum {MARK}"},
    FED | {"type": "api", "content": f"!momentum {MARK}"},
]
FANCY = (
    '<div class="fancy-roll by-zelda" data-note="poison the duke"><img src="http://10.1.2.3/zelda.png">'
    '<!-- duke --><span class="die d20">17</span> Zelda whispers '
    "ws://127.0.0.1:8765/ws#s3cr3t, call 5550123</div>"
)


def frame(document, system="dnd5e", **more):
    return {"type": "message", "source": "foundry", "system": system, "message": document, **more}


def checked(table, source="foundry", **observation):
    return table.ask("check", source=source, versions={"foundry": "13.351"}, observations=[observation])


def outcome(*args, **kwargs):
    return json.loads(checked(*args, **kwargs)["report"])["outcomes"][0]["saw"]


def test_the_shims_have_the_same_mark():
    assert f'MARK = "{MARK}"' in (Path(__file__).parents[3] / "js-shim/widgets/check/probes.mjs").read_text()


def test_nothing_with_the_mark_makes_an_entry(table):
    table.roll()
    before = table.campaign.version

    table.send(**frame(check(1, 20, **WHISPER), actor=TEST_ACTOR))
    table.send(type="actor", source="foundry", system="dnd5e", actor=TEST_ACTOR)
    replies = [
        table.send(type="message", source="roll20", message=each, actor={"gm": True}) for each in ROLL20
    ]

    assert table.campaign.version == before
    assert [reply["reason"] for reply in replies] == [MARKED] * 3


def test_an_import_passes_over_what_a_check_left_behind(tmp_path):
    world = write_world(tmp_path, messages=[check(1, 20, **WHISPER), check(2)], actors=[TEST_ACTOR, MIRA])

    chat = read_saved(world)

    assert ([each.id for each in chat.rolls], chat.ignored) == (["foundry:m2"], {MARKED: 1})


@pytest.mark.parametrize(
    ("document", "saw"),
    [
        (check(1, 20, **WHISPER), "read"),
        (check(1, 19, **WHISPER), "misread"),
        (dnd5e("save", roll(20, 23, "D20Roll"), **WHISPER), "misread"),
        (message(roll(20, 23), **WHISPER), "misread"),
        (message(**WHISPER) | {"rolls": 7}, "misread"),
        (check(1, 20, actor=MARK), "public"),
    ],
    ids=["right", "total", "kind", "bare", "malformed", "public"],
)
def test_a_test_roll_is_judged_by_how_play_would_read_it(table, document, saw):
    expected = {"kind": "check", "total": 23}

    assert outcome(table, probe="check", frames=[frame(document)], expected=expected) == saw


def test_a_probe_that_stopped_or_is_unknown_is_not_called_working(table):
    for probe in ("attack", "from_a_later_version"):
        result = checked(table, probe=probe, saw="error")
        assert [line["state"] for line in result["lines"]] == ["untried"]
        assert result["summary"] == "Everything that could be tried works."


def test_only_the_gm_may_ask(table):
    with pytest.raises(Refusal):
        table.ask("check", gm=False, source="foundry", versions={}, observations=[])


def test_a_report_has_no_name_token_or_talk_and_explain_finds_the_fault_in_it(table, db, tmp_path):
    flags = {"fancy": {"zelda": {"Duke Orsino": "poison"}, "note": json.dumps({"to": "Orsino"})}}
    fancy = message(content=FANCY, alias="Zelda Voß", flavor="Orsino dies", flags=flags, author="gwen")
    actor = MIRA | {"name": "Zelda Voß", "players": {"ana": True}}

    result = checked(table, probe="recent", frames=[frame(check(1)), frame(fancy, actor=actor)])

    report = result["report"]
    assert result["summary"] == "1 thing does not work."
    private = r"zelda|voß|orsino|duke|poison|whispers|s3cr3t|555|10\.1|127|gwen|\bana\b|mira"
    assert re.findall(private, report, re.IGNORECASE) == []
    (tmp_path / "report.json").write_text(f"```json\n{report}\n```\n", encoding="utf-8")
    said = CommandLine(db)("explain", str(tmp_path / "report.json")).stdout
    for part in ("foundry 13.351", "Recent rolls (fails: misread)", "a d20 from dnd5e with fancy"):
        assert part in said
    cases = CommandLine(db)("explain", str(tmp_path / "report.json"), "--case").stdout
    assert len(json.loads(cases)) == 1


def dice(reading):
    fields = ("kind", "die", "total", "dc", "bare", "public", "action_die", "bonus", "challenge")
    return type(reading), *(getattr(reading, name, None) for name in fields)


@pytest.mark.parametrize(
    ("document", "system"),
    [
        (check(1, 20), "dnd5e"),
        (dnd5e("attack", targets=[13]), "dnd5e"),
        (pf2e("saving-throw", context={"dc": {"value": 18}}), "pf2e"),
        (message(content=shown(14, total=17), flavor="Attack"), "other"),
        (move(), "foundry-ironsworn"),
    ],
)
def test_a_foundry_messages_shape_is_read_as_the_message_is(document, system):
    shape = shape_of(frame(document, system, actor=MIRA))

    (reading,) = foundry.read(shape["message"], system, shape["actor"])

    assert dice(reading) == dice(foundry.read(document, system, MIRA)[0])
    assert "mira" not in json.dumps(shape).lower()


def test_a_roll20_messages_shape_is_read_as_the_message_is():
    typed = ROLL20[0] | {"origRoll": "1d20+3 save against Orsino"}

    shape = shape_of({"source": "roll20", "message": typed})

    assert dice(roll20.read(shape["message"])[0]) == dice(roll20.read(typed)[0])
    assert not re.search("Dana|Orsino", json.dumps(shape))


@pytest.mark.parametrize(
    ("template", "content"),
    [
        ("default", "{{name=w3}} {{w4=w5}} {{roll=$[[0]]}}"),
        ("simple", "{{name=w3}} {{orsino=w4}} {{roll=$[[0]]}}"),
    ],
)
def test_a_sheets_fields_are_kept_but_not_those_that_a_macro_makes_up(template, content):
    card = FED | {"rolltemplate": template, "content": "{{name=Bribe}} {{orsino=knows}} {{roll=$[[0]]}}"}

    assert shape_of({"source": "roll20", "message": card})["message"]["content"] == content
