"""Several services on one PostgreSQL database, which comes and goes."""

# ruff: noqa: F401, F811 - `cluster` is a fixture

import json
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from urllib.parse import quote, unquote

import psycopg
import pytest
from eventsourcing.postgres import PostgresAggregateRecorder
from websockets.exceptions import ConnectionClosed

from momentum_service.store.registry import token_hash
from momentum_service.store.store import Store
from tests.service.faults.mishaps import replies_within_patience
from tests.support.forked import ForkedService
from tests.support.postgres import PASSWORD, certify, cluster, run_sql
from tests.support.service import Service, until
from tests.support.storage import adjust, handling, ids, record

OURS = "FROM pg_stat_activity WHERE application_name = 'momentum' AND datname = current_database()"


@pytest.fixture
def db(cluster):
    return cluster.database()


@pytest.fixture
def services(db):
    """Two that start together on an empty database."""
    with ExitStack() as stack:
        with ThreadPoolExecutor() as threads:
            started = list(threads.map(stack.enter_context, [ForkedService(db), ForkedService(db)]))
        yield started
        assert not any(PASSWORD in unquote(service.output) for service in started)


def accepted(client, command):
    """Sends it again after `unavailable`, as the link does."""
    return until(lambda: (reply := client.send(command)).get("code") != "unavailable" and reply)


def test_clients_of_different_processes_see_each_others_changes_in_order(services):
    here, there = (service.client() for service in services)
    watchers = [service.client() for service in services]

    for number in range(40):
        here.socket.send(json.dumps(adjust(f"here{number}")))
        there.socket.send(json.dumps(adjust(f"there{number}", by=-1)))
    replies = [client.reply() for client in (here, there) for _ in range(40)]

    story = sorted((reply["position"], reply["id"], reply["characters"]) for reply in replies)
    assert [position for position, *_ in story] == list(range(1, 81))
    for watcher in watchers:
        updates = [watcher.receive() for _ in story]
        assert [(update["position"], update["id"], update["characters"]) for update in updates] == story


def test_a_revoked_token_is_closed_on_every_process(db, services):
    token = services[0].token()
    clients = [service.client(token=token) for service in services]

    with closing(Store.open(db)) as store:
        store.revoke_token(token_hash(token))

    for client in clients:
        with pytest.raises(ConnectionClosed, match="revoked"):
            client.receive()


@pytest.mark.parametrize("stop", ["fast", "immediate"], ids=["restart", "crash"])
def test_services_and_their_clients_outlive_the_database(cluster, services, stop):
    token = services[0].token()
    gm, watcher = (service.client(token=token) for service in services)
    gm.send(adjust("before"))

    cluster.stop(stop)
    try:
        refusals = [
            *replies_within_patience(gm, [adjust("during")] * 100),
            services[1].client(token=token).welcome,
        ]
        ping = gm.send(type="ping")
    finally:
        cluster.start()
    reply = accepted(gm, adjust("during"))

    assert ({refusal["code"] for refusal in refusals}, ping["type"]) == ({"unavailable"}, "noted")
    assert str(cluster.port) not in json.dumps(refusals)
    assert (reply["position"], reply["characters"][0]["momentum"]) == (2, 14)
    assert [watcher.receive()["id"] for _ in range(2)] == ["before", "during"]


def test_a_store_that_was_idle_does_not_notice_a_restart(cluster, db):
    with closing(Store.open(db)) as store:
        record(store, [adjust("before")])

        run_sql(db, f"SELECT pg_terminate_backend(pid, 60000) {OURS}")
        record(store, [adjust("after")])

        assert ids(store) == ["before", "after"]


def test_a_lock_that_stops_reads_too_is_waited_for_only_once(db, service):
    gm = service.client()

    with psycopg.connect(db) as maintenance:
        maintenance.execute("LOCK TABLE momentum_events")
        refusals = replies_within_patience(gm, [{"type": "query", "id": "q", "ask": "party"}] * 100)

    assert {refusal["code"] for refusal in refusals} == {"unavailable"}
    assert gm.send(adjust("after"))["position"] == 1


def test_a_database_that_goes_silent_is_left_for_new_connections(db, service):
    gm = service.client()
    backends = [pid for (pid,) in run_sql(db, f"SELECT pid {OURS} AND state = 'idle'")]

    with ExitStack() as thaw:
        for pid in backends:
            try:
                os.kill(pid, signal.SIGSTOP)
            except ProcessLookupError:  # the one that issued the token
                continue
            thaw.callback(os.kill, pid, signal.SIGCONT)
        reply = accepted(gm, adjust("once"))

    assert reply["position"] == 1
    assert gm.send(adjust("next"))["position"] == 2


def test_url_options_reach_the_server_but_cannot_turn_off_durability(cluster, db):
    key, certificate = cluster.folder / "data/server.key", cluster.folder / "data/server.crt"
    certify(key, certificate, "IP:127.0.0.1")
    cluster.chown(key, certificate)
    run_sql(db, "ALTER SYSTEM SET ssl = on")
    run_sql(db, "CREATE SCHEMA games")
    cluster.stop()
    cluster.start()
    options = quote("-c search_path=games -c synchronous_commit=off")

    url = f"{db}?sslmode=verify-full&sslrootcert={certificate}&options={options}"
    with closing(Store.open(url)) as store:
        record(store, [adjust("a")])
        with store.recorder.datastore.get_connection() as connection:
            durable, encrypted = (
                connection.execute("SHOW synchronous_commit").fetchone(),
                connection.pgconn.ssl_in_use,
            )

    assert (durable, encrypted) == ({"synchronous_commit": "on"}, True)
    assert run_sql(db, "SELECT count(*) FROM games.momentum_events") == [(2,)]
