"""One fault at a time, against the real service."""

import json
import subprocess
from contextlib import ExitStack, closing
from functools import partial

from momentum_service.store.store import Store
from tests.benchmarks import play
from tests.service.faults.mishaps import limit_files, locked, replies_within_patience
from tests.support.service import MOMENTUM, Service, json_lines, read_lines, run_momentum
from tests.support.storage import adjust, ids


def on_disk(db, campaign="strahd"):
    with closing(Store.open(db)) as store:
        return ids(store, campaign)


def score(frame):
    return frame["characters"][0]["momentum"]


def test_a_full_disk_refuses_tells_nobody_and_passes(tmp_path):
    with Service(str(tmp_path / "momentum.db")) as service:
        gm, viewer, token = service.client(), service.client(role="viewer"), service.token()
        gm.send(adjust("before"))

        limit_files(service.process.pid, 1)
        refusal = gm.send(adjust("during"))
        meanwhile = service.client(token=token).welcome
        limit_files(service.process.pid)
        again = gm.send(adjust("during"))

        assert (refusal["code"], refusal["id"]) == ("unavailable", "during")
        assert (meanwhile["position"], score(meanwhile)) == (1, 13)
        assert (again["position"], score(again), again.get("duplicate")) == (2, 14, None)
        assert [score(update) for update in viewer.seen()] == [13, 14]
        assert on_disk(service.db) == ["before", "during"]


def test_apply_on_a_full_disk_stores_what_it_printed_and_can_be_run_again(tmp_path):
    db, commands = str(tmp_path / "momentum.db"), tmp_path / "rolls.jsonl"
    commands.write_text(json_lines(play.rolls(5000)))

    cut = run_momentum(
        db, "apply", "strahd", commands, check=False, preexec_fn=partial(limit_files, 0, 2**20)
    )
    stored = on_disk(db)
    run_momentum(db, "apply", "strahd", commands)

    assert (cut.returncode, cut.stderr.count("\n")) == (1, 1)
    assert [reply["id"] for reply in read_lines(cut.stdout)] == stored != []
    assert on_disk(db) == [roll["id"] for roll in play.rolls(5000)] != stored


def test_a_locked_database_refuses_every_table_still_answers_questions_and_passes(service):
    tables = [service.client(f"table {number}") for number in range(3)]

    with locked(service.db):
        refusals = [each for table in tables for each in replies_within_patience(table, [adjust("a0")] * 30)]
        party = tables[0].send(type="query", id="q", ask="party")

    assert {(refusal["code"], "locked" in refusal["message"]) for refusal in refusals} == {
        ("unavailable", True)
    }
    assert party["result"]["seats"] == []
    assert [score(table.send(adjust("a0"))) for table in tables] == [13, 13, 13]


def test_scripts_and_a_table_write_at_once(service, momentum):
    gm, viewer = service.client(), service.client()
    command = [*MOMENTUM, "apply", "strahd", "-", "--db", service.db]

    with ExitStack() as stack:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
        scripts = [stack.enter_context(subprocess.Popen(command, **pipes)) for _ in range(3)]
        positions = {}
        for turn in range(30):
            for number, script in enumerate(scripts):
                script.stdin.write(json_lines([adjust(f"{number}-{turn}"), adjust(f"all-{turn}", by=-3)]))
            replies = [gm.send(adjust(f"all-{turn}", by=-3))]
            replies += [json.loads(script.stdout.readline()) for script in scripts * 2]
            assert sum(not reply.get("duplicate") for reply in replies) == 4
            positions |= {reply["position"]: reply["id"] for reply in replies}

    assert on_disk(service.db) == [positions[n] for n in range(1, 121)]
    assert [update["id"] for update in viewer.seen()] == on_disk(service.db)
    assert "120" in momentum("verify", "strahd").stdout
