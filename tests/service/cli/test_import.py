"""`import`, `undo --last-import` and `rules`, as a GM with a campaign runs them."""

import json
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from unittest.mock import Mock

import pytest

from momentum_adapters.saved import read_saved
from momentum_service.app.imports.run import BATCH, Import
from momentum_service.store.store import Store
from tests.support.command_line import CommandLine
from tests.support.foundry_chat import MIRA, START, WOLF, check, dnd5e, pf2e, roll
from tests.support.service import json_lines

HOUR, DAY = 3_600_000, 86_400_000
TONIGHT = {"type": "roll", "id": "tonight", "character": "mira", "kind": "attack", "die": 8, "total": 11}


@pytest.fixture
def cli(tmp_path):
    return CommandLine(str(tmp_path / "momentum.db"))


@pytest.fixture
def saved(tmp_path):
    def save(messages, name="chat.jsonl"):
        (tmp_path / name).write_text(json_lines(messages))
        return tmp_path / name

    return save


def rules(id="rules", **set):
    return {"type": "rules", "id": id, "set": set}


def live(message):
    return {"type": "message", "source": "foundry", "system": "dnd5e", "message": message}


def evening(day, *faces):
    return [
        check(day * 100 + n, face, timestamp=START + day * DAY + n * 60_000) for n, face in enumerate(faces)
    ]


def sessions(cli):
    return [line for line in cli("log", "strahd").stdout.splitlines() if line.startswith("Session")]


def test_a_preview_shows_what_would_come_and_makes_not_even_a_database(cli, saved):
    blind = check(9, blind=True, whisper=["gm"])

    shown = cli("import", "strahd", saved([check(1, 20), blind]), "--preview").stdout

    assert "Would count: 2 rolls" in shown
    assert "1 blind roll" in shown
    assert "dc: " in shown.partition("Review would list")[2]
    assert ["Mira", "14"] in [line.split()[:2] for line in shown.splitlines()]
    assert not Path(cli.db).exists()


def test_only_a_person_is_asked_and_only_where_there_are_rolls(cli, saved):
    assert "Go ahead?" not in cli("import", "strahd", saved(evening(1, 20)), typed="").stdout
    more = saved(evening(2, 20))

    declined = cli("import", "strahd", more, typed="n\n", check=False)
    assert (declined.returncode, cli.scores()) == (1, {"mira": 14})
    assert "Mira 14 → 16" in declined.stdout

    cli("import", "strahd", more, typed="y\n")
    assert "Go ahead?" not in cli("import", "strahd", saved(evening(3, 20))).stdout
    assert cli.scores() == {"mira": 18}


def test_importing_again_adds_no_entry(cli, saved):
    cli("import", "strahd", saved(evening(1, 20)))
    log = cli.log()
    assert (
        "keep the house rules" in cli("import", "strahd", saved(evening(1, 20)), "--set", "margin=2").stderr
    )
    assert cli.log() == log


def test_set_rules_the_import_and_stays_only_if_that_is_the_newest_play(cli, saved):
    cli("import", "strahd", saved(evening(5, 15)), "--set", "default_dc=10")
    cli("import", "strahd", saved(evening(1, 15)), "--set", "default_dc=25")

    assert [entry["against"]["dc"] for entry in cli.log("--kind", "roll")] == [10, 25]
    assert (cli.scores(), cli.status()["rules"]["default_dc"]) == ({"mira": 12}, 10)


def test_a_bad_rule_is_refused_before_a_campaign_is_made(cli, saved):
    cli("token", "another")
    assert "margin" in cli.refusal("import", "strahd", saved(evening(1, 15)), "--set", "margin=0")
    assert "no campaign" in cli.refusal("status", "strahd")


def test_an_import_is_taken_back_whole_and_can_come_again_in_another_form(cli, saved):
    chat = saved([*evening(1, 20), check(2, actor="wolf", alias="Wolf")])
    cli("import", "strahd", chat)
    cli("amend", "strahd", "foundry:m100", "--die", 1)
    cli("undo", "strahd", "--last-import")
    assert cli.scores() == {}
    assert cli.refusal("undo", "strahd", "--last-import") == "There is no import to take back."

    cli("import", "strahd", chat, "--actors", saved([MIRA, WOLF], "actors.jsonl"))

    assert (cli.scores(), cli.status()["rules"]["estimate_dcs"]) == ({"mira": 14}, True)
    old, new = (entry for entry in cli.log() if entry["id"] == "foundry:m100")
    assert (old["undone"], new["undone"]) == (True, False)
    assert "counted again" in cli.refusal("redo", "strahd", 1)
    assert "taken back with its whole import, #1" in cli.refusal("undo", "strahd", old["position"])
    copy = Path(cli.db).with_name("export.jsonl")
    copy.write_text(cli("export", "strahd", "--format", "jsonl").stdout)
    cli("restore", "copy", copy)
    assert cli.scores(campaign="copy") == {"mira": 14}


def test_an_earlier_import_is_taken_back_from_its_entry_with_its_sessions(cli, saved):
    cli("import", "strahd", saved([*evening(1, 1), *evening(2, 1)]))
    cli("import", "strahd", saved(evening(3, 20)))

    cli("undo", "strahd", cli.log("--kind", "import")[0]["position"])

    assert (cli.scores(), cli.scores("--session", 1), len(sessions(cli))) == ({"mira": 14}, {"mira": 14}, 1)


def test_sessions_follow_play_and_positions_follow_arrival(cli, saved):
    cli("import", "strahd", saved(evening(30, 20)))
    at = len(cli.log())
    cli("import", "strahd", saved(evening(0, 1)))

    late, early = cli.log("--kind", "roll")
    assert (late["then"]["after"], late["now"]["after"], cli.scores("--at", at)) == (14, 12, {"mira": 14})
    assert early["played_at"] == "2025-10-09T08:53:20.000+00:00"
    assert [cli.scores("--session", n)["mira"] for n in (1, 2)] == [10, 12]
    assert [line.split()[-2] for line in sessions(cli)] == ["Oct", "Nov"]
    assert "Oct 2025" in cli("export", "strahd", "--format", "html", "--session", 1).stdout


@pytest.mark.parametrize(
    "since",
    [
        [TONIGHT, {"type": "settle", "id": "ac", "target": "tonight", "dc": 25}],
        [rules("ac", fight_dc=25)],
        [rules("pause", paused=True)],
        [live(check(1)), rules("pause", paused=True)],
    ],
)
def test_old_rolls_are_under_the_opening_rules_and_not_tonights_ac_or_pause(cli, saved, since):
    cli.apply(rules(default_dc=10), *since)
    now = cli.status()["rules"]
    attack = dnd5e("attack", roll(15, 18, "D20Roll"), id="old", timestamp=START + DAY)

    cli("import", "strahd", saved([attack]))

    assert cli.log("--kind", "roll")[-1]["now"]["reasons"] == ["beat_by_5"]
    assert cli.status()["rules"] == now | {"estimate_dcs": True}


def test_rules_that_were_set_before_any_roll_cover_an_import_that_goes_before_them(cli, saved):
    poisoned = {"type": "condition", "id": "c", "character": "mira", "name": "poisoned", "active": True}
    cli.apply(poisoned, rules(default_dc=15))

    cli("import", "strahd", saved(evening(1, 15, 15)), "--set", "margin=3")

    assert (cli.scores(), cli.status()["rules"]["margin"]) == ({"mira": 14}, 3)


def test_exhaustion_is_kept_only_for_the_import_that_asks_for_it(cli, saved):
    cli("import", "strahd", saved(evening(1, *[1] * 7)), "--clear-exhaustion")
    said = cli("import", "strahd", saved(evening(2, 1)), "--keep-exhaustion").stdout

    assert "Mira goes from exhaustion 0 to 1" in said
    assert cli.status()["characters"][0]["exhaustion"] == 1


def test_a_missed_roll_joins_the_session_that_the_gm_has_ended(cli, saved):
    minutes_ago = [check(n, timestamp=int(time.time() * 1000) - (9 - n) * 60_000) for n in (1, 2)]
    cli.apply(live(minutes_ago[0]), {"type": "end_session", "id": "end"})
    cli("import", "strahd", saved(minutes_ago))
    assert len(cli.log("--session", 1, "--kind", "roll")) == 2


@pytest.mark.parametrize("error", [-DAY, 9 * HOUR, 400 * DAY])
@pytest.mark.parametrize("wrong", [0, 1])
def test_one_players_wrong_clock_splits_no_evening(cli, error, wrong):
    for day in (0, 7):
        times = (START + day * DAY + n * 60_000 + error * (n % 2 == wrong) for n in range(10))
        cli.apply(*(live(check(day * 100 + n, timestamp=at)) for n, at in enumerate(times)))
    assert [len(cli.log("--session", n)) for n in (1, 2)] == [10, 10]


def test_an_import_causes_no_exhaustion_and_says_how_much_the_rule_would_have(cli, saved):
    cli.apply(
        {"type": "adjust", "id": "set", "character": "mira", "to": 16},
        {"type": "burn", "id": "burn", "character": "mira"},
    )
    chat = saved(evening(1, *[1] * 8))
    assert "would have given Mira 2 levels of exhaustion" in cli("import", "strahd", chat, "--preview").stdout

    cli("import", "strahd", chat)

    (mira,) = cli.status()["characters"]
    assert (mira["momentum"], mira["exhaustion"], cli.log("--kind", "exhaustion")) == (12, 0, [])
    assert "would have caused 2 levels of exhaustion" in " ".join(cli("whatif", "strahd").stdout.split())


def test_a_preview_names_the_rules_that_will_stay_in_force(cli, saved):
    cli.apply(rules(estimate_dcs=True), live(evening(3, 15)[0]))
    older, newer = (
        cli("import", "strahd", saved(evening(day, 15)), "--set", "secret_rolls=count", "--preview").stdout
        for day in (1, 5)
    )
    assert "stay in force" not in older
    assert "stay in force afterwards: Blind rolls: count\n" in newer


def test_an_import_that_was_stopped_says_so_and_is_finished_and_taken_back_as_one(cli, saved):
    chat = saved(evening(1, *[15] * (BATCH + 20)))
    with closing(Store.open(cli.db)) as store, pytest.raises(KeyboardInterrupt):
        store.create("strahd")
        job = Import(read_saved(chat), chat.name, {"default_dc": 10}, "GM")
        job.run(partial(store.write, "strahd"), Mock(side_effect=KeyboardInterrupt))
    assert "The import of chat.jsonl, #1, is unfinished." in cli("status", "strahd").stdout
    assert "#1, is unfinished." in " ".join(cli("doctor", check=False).stdout.split())
    assert (
        f"Unfinished import of chat.jsonl: {BATCH} rolls" in cli("log", "strahd", "--kind", "import").stdout
    )
    cli.apply(rules(default_dc=25), TONIGHT)

    assert "This finishes an import" in cli("import", "strahd", chat).stdout

    assert "nfinished" not in cli("status", "strahd").stdout + cli("log", "strahd", "--kind", "import").stdout
    assert {entry["against"]["dc"] for entry in cli.log("--kind", "roll") if "part_of" in entry} == {10}
    cli("undo", "strahd", "--last-import")
    assert [entry["id"] for entry in cli.log("--kind", "roll") if not entry["undone"]] == ["tonight"]


def test_chat_from_another_world_or_system_is_named(cli, saved, tmp_path):
    cli.apply({"type": "join", "id": "j", "source": "foundry", "system": "dnd5e", "world": "barovia"})
    (tmp_path / "abomination/data").mkdir(parents=True)
    (tmp_path / "abomination/world.json").write_text(json.dumps({"id": "abomination", "system": "pf2e"}))
    saved([pf2e("skill-check")], "abomination/data/messages.db")

    warned = cli("import", "strahd", tmp_path / "abomination").stderr

    assert "another game system, pf2e; the campaign's is dnd5e" in warned
    assert "another world, 'abomination'; the campaign's is 'barovia'" in warned


def test_rules_shows_and_sets_them_from_now_on(cli, saved):
    cli("import", "strahd", saved(evening(1, 15)))
    cli("rules", "strahd", "--set", "default_dc=10", "--set", "ignored_conditions=prone")

    assert ["default_dc", "10", "none"] in [
        line.split()[:3] for line in cli("rules", "strahd").stdout.splitlines()
    ]
    assert json.loads(cli("rules", "strahd", "--json").stdout)["ignored_conditions"] == ["prone"]
    assert cli.scores() == {"mira": 12}


def test_a_rule_from_an_earlier_session_on_outlasts_the_changes_since(cli, saved):
    cli("import", "strahd", saved([*evening(1, 15), *evening(2, 15), *evening(4, 15)]))
    cli("import", "strahd", saved(evening(3, 15)), "--set", "default_dc=16")
    cli.apply(rules(default_dc=17), TONIGHT)
    change = ("rules", "strahd", "--set", "default_dc=5", "--from-session", 2)

    assert "Mira 11 → 16" in cli(*change, "--preview").stdout
    assert cli.scores() == {"mira": 11}
    cli(*change)

    assert [cli.scores("--session", n)["mira"] for n in range(1, 6)] == [12, 13, 14, 15, 16]
    assert [cli.status("--session", n)["rules"]["default_dc"] for n in (1, 2, 5)] == [None, 5, 5]
    cli("undo", "strahd")
    assert (cli.scores(), cli.status()["rules"]["default_dc"]) == ({"mira": 11}, 17)
    assert "no session 9" in cli.refusal(*change[:-1], 9)


def test_ctrl_c_says_how_to_finish_the_import(cli, saved, monkeypatch):
    chat = saved([check(n) for n in range(BATCH + 1)])
    with monkeypatch.context() as patched:
        patched.setattr("momentum_service.cli.imports._advance", Mock(side_effect=KeyboardInterrupt))
        assert "Run it again to finish it." in cli.refusal("import", "strahd", chat)
    assert "is unfinished" in cli("status", "strahd").stdout

    assert "Counted: 1 roll\n" in cli("import", "strahd", chat).stdout
    assert "is unfinished" not in cli("status", "strahd").stdout
