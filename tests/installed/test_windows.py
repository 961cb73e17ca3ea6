"""What only Windows does. MOMENTUM_SHARE names a network share to write to, such as \\\\nas\\games."""

import os
import socket
import struct
from pathlib import Path
from uuid import uuid4

ROLL = {"type": "roll", "id": "r", "character": "mira", "kind": "attack", "die": 20, "total": 25, "dc": 15}


def test_the_launcher_on_the_desktop_starts_the_service(installed):
    installed.run("token", "strahd")
    installed.run("launcher", "--port", installed.port)

    installed.start([os.environ["COMSPEC"], "/c", installed.home / "Momentum Bridge.cmd"])

    with installed.pair("strahd") as table:
        assert table.send(ROLL)["type"] == "accepted"


def test_the_service_still_listens_after_connections_are_reset(installed):
    installed.run("token", "strahd")
    installed.double_click()

    for _ in range(200):
        with socket.create_connection(("127.0.0.1", installed.port)) as rude:
            rude.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("hh", 1, 0))

    with installed.pair("strahd") as table:
        assert table.send(ROLL)["type"] == "accepted"


def test_a_share_takes_a_backup_but_no_live_database(installed):
    backup, live = (Path(os.environ["MOMENTUM_SHARE"], f"{uuid4()}.db") for _ in range(2))
    installed.run("import", "strahd", Path(__file__).with_name("world"))

    installed.run("backup", backup)

    assert "Mira" in installed.run("status", "strahd", "--db", backup)
    backup.unlink()
    assert "on a network drive" in installed.run("token", "strahd", "--db", live, check=False)
    assert not live.exists()
