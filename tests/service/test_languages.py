"""Who gets the table's language, and what does not depend on it."""

import json
import subprocess
import sys

import pytest

from momentum_service import catalogue, languages
from momentum_service.app.game import GAMES
from momentum_service.app.typed_terms import in_english
from tests.support import pseudo_language
from tests.support.pseudo_language import CODE, english_in, pseudo
from tests.support.service import Service, run_momentum
from tests.support.table import Table, plain

SHOWN = {"line", "gm_line", "label", "title", "text", "summary", "message", "notes", "warning", "why"}
SHOWN |= {"target", "was", "cause", "outcome_name", "kind_names", "scores"}
NOT_SHOWN = {"command", "fields", "menu", "rulings", "characters"}
ANA = {"name": "Ana", "id": "ana", "owns": ["mira"]}
GM = {"name": "Gwen", "id": "gwen", "gm": True}
NAMES = ["Mira", "Tor", "Ogre", "Ana", "Gwen", "Stealth", "Strike", "Face Danger", "Endure Harm", "wyvern"]
# What was typed and is quoted back, and the command words that a refusal offers.
TYPED = ["posioned", "nonsense", "dc", "reroll", "redo", "risky", "trade"]
TYPED += ["troublesome", "dangerous", "formidable", "extreme", "epic"]


@pytest.fixture
def made_up(monkeypatch, tmp_path):
    monkeypatch.setattr(languages, "FOLDER", pseudo_language.write_for_service(tmp_path))
    languages.translations.cache_clear()
    yield
    languages.translations.cache_clear()


def found(value, keys, key=None):
    """Everything in a reply that is under one of these keys."""
    if isinstance(value, list):
        return [each for item in value for each in found(item, keys, key)]
    inner = value.items() if isinstance(value, dict) else ()
    if key == "offers":  # its line is typed, and never shown
        inner = [("label", value["label"])]
    return [value] * (key in keys) + [e for k, v in inner if k not in NOT_SHOWN for e in found(v, keys, k)]


def shown(value):
    return [text for text in found(value, SHOWN) if isinstance(text, str)]


def d20_evening(table):
    def say(text, who=GM):
        return table.send(type="chat", text=text, who=who, speaker="mira")

    yield table.do("rules", set={"default_dc": 12, "estimate_dcs": True})
    yield table.roll(18, 23, id="a", kind="attack", dc=15)
    yield table.roll(1, 3, "tor", "attack", id="b")
    yield table.roll(2, 4, "tor", id="c", label="Stealth")
    yield table.roll(15, 17, "ogre", id="d", npc=True)
    yield table.do("contest", rolls=["c", "d"])
    yield table.roll(20, 22, kind="save", id="e", secret=True)
    for line in ("burn", "help", "", "undo", "+1", "condition poisoned", "condition posioned", "nonsense"):
        yield say(line, ANA)
    for line in ("help", "", "dc 15", "fail!", "undo", "redo", "replay", "undo", "burn mira", "set tor 3"):
        yield say(line)
    for dc in (25, 5):
        yield say("set mira 18")
        yield say(f"call Stealth {dc}")
        for line in ("burn", "withdraw", "withdraw", "burn Stealth"):
            yield say(line, ANA)
    yield say("call")
    yield table.roll(3, 20, "tor", id="f", dc=10)
    for line in ("roll mi 14+5 stealth dc 15", "roll mi 21", "roll mi 9 9", "roll mi 9 save ac 9"):
        yield say(line)
    for line in ("-1 tor because wyvern", "condition tor exhaustion", "pause", "dc", "resume", "end"):
        yield say(line)


def ironsworn_evening(table):
    def say(text, who=ANA, **more):
        return table.send(type="chat", text=text, who=who, speaker="mira", **more)

    def move(name, die, challenge, **more):
        return table.do(
            "move", character="mira", move=name, action_die=die, bonus=2, challenge=challenge, **more
        )

    yield move("Face Danger", 6, [1, 2], id="a")
    for line in ("+5", "trade formidable", "risky", "help", "", "choose 9", "trade nonsense"):
        yield say(line.replace("nonsense", "wyvern"))
    yield move("Strike", 4, [3, 5], id="b")
    yield say("reroll both", thrown=[7, 6])
    yield say("burn")
    yield move("Endure Harm", 6, [2, 2], id="c")
    for line in (
        "choose 1",
        "condition wounded",
        "health -1",
        "set mira -4",
        "help",
        "undo",
        "redo",
        "replay",
    ):
        yield say(line, GM)
    yield move("Face Danger", 4, [9, 9], id="d")
    for line in ("roll strike 4+3 2 9", "roll strike 4 2 9", "roll mi wyvern 4+3 2 9"):
        yield say(line, GM)
    yield say("end", GM)


EVENINGS = {"d20": d20_evening, "ironsworn": ironsworn_evening, "starforged": ironsworn_evening}


def table_for(game, language):
    table = Table()
    table.do("rules", set={"game": game, "language": language})
    return table


def behind_buttons(table, reply, tried):
    """Each menu that a reply's buttons open and each preview that they give, and so on from those."""
    for button in found(reply, {"buttons", "asks"}):
        if (key := json.dumps(button)) in tried:
            continue
        tried.add(key)
        if "menu" in button:
            with languages.speaking(CODE):
                menu = table.ask("menu", **{k: v for k, v in button["menu"].items() if k != "type"})
            yield menu
            yield from behind_buttons(table, menu, tried)
        elif "command" in button and "field" not in button:
            yield table.send(type="press", command=button["command"], preview=True, who=GM)


@pytest.mark.parametrize("game", EVENINGS)
def test_an_evening_has_no_english_but_names_and_command_words(made_up, game):
    table, seen, tried = table_for(game, CODE), [], set()

    for reply in EVENINGS[game](table):
        seen += [reply, *behind_buttons(table, reply, tried)]
    with languages.speaking(CODE):
        seen += [table.ask("log", gm=False), table.ask("why", gm=False, character="mira")]

    assert len(set(shown(seen))) > 60
    texts = [text.replace("'roll'", "") for text in shown(seen)]  # English unless it is quoted as a command
    assert not (left := english_in(texts, [*NAMES, *TYPED])), "\n".join(left)


@pytest.mark.parametrize("game", EVENINGS)
def test_nothing_stored_depends_on_the_language(made_up, game):
    def stored(language):
        table = table_for(game, language)
        list(EVENINGS[game](table))
        return [{**plain(entry), "hash": ""} for entry in table.campaign.entries[1:]]

    assert stored(CODE) == stored("en")


@pytest.fixture
def speaker(tmp_path):
    with Service(str(tmp_path / "log.db"), pseudo_language.momentum_command(tmp_path)) as service:
        yield service


@pytest.mark.parametrize("burner", ["vtt", "dashboard"])
def test_each_connection_hears_a_burn_in_its_own_language(speaker, burner):
    clients = {"vtt": speaker.client(relay=True), "dashboard": speaker.client()}
    clients["viewer"] = speaker.client(role="viewer")
    clients["dashboard"].send(type="rules", id="rules", set={"language": CODE})
    clients["dashboard"].send(type="roll", id="r", character="mira", kind="check", die=19, total=19, dc=5)

    reply = clients[burner].send(type="burn", id="burn", character="mira")
    heard = {name: reply if name == burner else client.seen()[-1] for name, client in clients.items()}

    english = "mira burns momentum: a sure success. Momentum 13 → 12."
    translated = "mira" + pseudo(english.removeprefix("mira"))
    assert {
        name: (each["notices"][0]["text"], each["party"].get("language")) for name, each in heard.items()
    } == {
        "vtt": (translated, CODE),
        "viewer": (translated, CODE),
        "dashboard": (english, None),
    }


def test_a_new_language_reaches_every_screen_even_with_nobody_seated(speaker):
    vtt, viewer = speaker.client(relay=True), speaker.client(role="viewer")

    reply = vtt.send(type="rules", id="rules", set={"language": CODE})
    undone = vtt.send(type="undo", id="undo", targets=["rules"])

    assert [each["party"].get("language") for each in viewer.seen()] == [CODE, None]
    assert [(each["public"]["party"].get("language"), each["stale"]) for each in (reply, undone)] == [
        (CODE, True),
        (None, True),
    ]


def test_the_players_recap_is_in_their_language_and_the_command_line_in_english(speaker):
    dashboard = speaker.client()
    dashboard.send(type="rules", id="rules", set={"language": CODE})
    dashboard.send(type="roll", id="r", character="mira", kind="check", die=19, total=19, dc=5)

    recap = dashboard.send(type="query", id="q", ask="recap")["result"]["text"]

    assert pseudo("1 roll") in recap
    assert english_in([recap], [*NAMES, "Momentum"]) == []
    assert "success" in run_momentum(speaker.db, "log", "strahd").stdout


def test_english_starts_without_babel():
    code = "import sys, momentum_service.games, momentum_service.server.connection as _;"
    code += "from momentum_service.catalogue import say; say('Done.'); print('babel' in sys.modules)"

    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


@pytest.mark.parametrize(
    ("language", "typed", "meant"),
    [
        ("es", "Sigilo", "stealth"),
        ("es", "PERCEPCION", "perception"),
        ("es", "salvación de Destreza", "save dexterity"),
        ("es", "Stealth", "stealth"),
        ("es", "Sigilo élfico", "Sigilo élfico"),
        ("es", "", ""),
        ("pt-BR", "Furtividade", "stealth"),
        ("fr", "jet d’Athlétisme", "check athletics"),
        ("de", "Mit Tieren umgehen", "animal handling"),
        ("ru", "Ловкость рук", "sleight of hand"),
        ("ru", "спасбросок Ловкости", "save dexterity"),
        ("de", "Sigilo", "Sigilo"),
        ("en", "Sigilo", "Sigilo"),
    ],
)
def test_a_test_typed_in_the_tables_language_means_the_english_one(language, typed, meant):
    assert in_english(table_for("d20", language).campaign, typed, GAMES["d20"].usual_tests) == meant


@pytest.mark.parametrize("language", sorted(catalogue.LANGUAGES.keys() - {"en"}))
@pytest.mark.parametrize("game", EVENINGS)
def test_each_way_to_type_a_term_means_that_term_alone(game, language):
    campaign, words = table_for(game, language).campaign, languages.translations(language)

    for names in (GAMES[game].usual_conditions, GAMES[game].usual_tests):
        for name in names:
            ways = words.pgettext(catalogue.TYPED, name).split(",")
            assert {in_english(campaign, way, names) for way in ways} == {name}


@pytest.mark.parametrize(
    ("game", "typed", "held"),
    [
        ("d20", "Envenenada, cegado, muy feliz", ["blinded", "muy feliz", "poisoned"]),
        ("ironsworn", "herido", ["wounded"]),
    ],
)
def test_a_condition_is_stored_under_its_english_name(game, typed, held):
    table = table_for(game, "es")
    table.do("adjust", character="mira", by=1)

    table.do("chat", text=f"condition mira {typed}", who=GM)

    assert table.character()["conditions"] == held


def test_a_house_rule_takes_conditions_in_the_tables_language():
    table = table_for("d20", "es")

    table.do("rules", set={"ignored_conditions": ["derribado", "Feliz"]})

    assert table.campaign.rules.ignored_conditions == ("prone", "Feliz")
