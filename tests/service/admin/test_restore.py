"""Going back to a backup, and bringing in one campaign."""

import re
from base64 import b64decode, b64encode
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.command_line import GRAPPLE, CommandLine
from tests.support.service import read_lines
from tests.support.storage import adjust, tamper


@pytest.fixture
def backup(cli, tmp_path):
    cli("backup", file := tmp_path / "then.db")
    return file


def lengths(cli):
    return {each["name"]: each["entries"] for each in read_lines(cli("campaigns", "--json").stdout)}


def kept_before_going_back(cli):
    listed = read_lines(cli("backups", "--json").stdout)
    return [each["name"] for each in listed if each["kind"] == "before going back"]


def test_going_back_restores_the_log_and_can_itself_be_taken_back(cli, backup):
    then, untouched = cli("export", "strahd").stdout, backup.read_bytes()
    cli.apply(adjust("later"))
    cli.apply(adjust("a"), campaign="newer")
    now = cli("export", "strahd").stdout

    done = cli("revert", backup, typed="y\n")

    assert "strahd: It loses 1 entry (from 20" in done.stdout
    assert (cli("export", "strahd").stdout, lengths(cli)) == (then, {"strahd": 4, "newer": 1})
    assert backup.read_bytes() == untouched
    cli("revert", *kept_before_going_back(cli), "--yes")
    assert cli("export", "strahd").stdout == now


def test_it_asks_first_and_does_nothing_where_nothing_differs(cli, backup):
    assert "No campaign changed" in cli("revert", backup).stdout
    cli.apply(adjust("later"))

    assert cli("revert", backup, typed="n\n", check=False).returncode == 1
    assert (lengths(cli), kept_before_going_back(cli)) == ({"strahd": 5}, [])


def test_a_rename_and_a_deletion_go_back_too(cli, backup):
    cli("rename", "strahd", "typo")
    cli("delete", "typo", "--yes")

    cli("revert", backup, "--yes")

    assert lengths(cli) == {"strahd": 4}


def test_one_campaign_goes_back_alone(cli, tmp_path):
    cli.apply(adjust("a"), campaign="second")
    cli("backup", backup := tmp_path / "both.db")
    for campaign in ("strahd", "second"):
        cli.apply(adjust("later"), campaign=campaign)

    cli("revert", backup, "--campaign", "second", "--yes")

    assert lengths(cli) == {"strahd": 5, "second": 1}
    assert "it has 'strahd', 'second'" in cli.refusal("revert", backup, "--campaign", "third")


def test_connections_start_again_on_the_old_log_and_revoked_tokens_stay_revoked(cli, service, tmp_path):
    old, revoked, elsewhere = service.token(), service.token(), service.client("second")
    cli("backup", backup := tmp_path / "then.db")
    new, gm = service.token(), service.client(token=old)
    cli("revoke", revoked)
    gm.send(adjust("later"))

    cli("revert", backup, "--yes")

    with pytest.raises(ConnectionClosed):
        gm.receive()
    assert elsewhere.send(type="ping")["type"] == "noted"
    assert "revoked" in service.client(token=revoked).welcome["message"]
    again, other = service.client(token=old), service.client(token=new)
    assert (again.welcome["position"], again.welcome["campaign_id"]) == (4, gm.welcome["campaign_id"])
    sent_again = again.send(adjust("later"))
    assert (sent_again["position"], sent_again.get("duplicate", False)) == (5, False)
    cli.apply(adjust("from a script"))
    assert [other.receive()["id"] for _ in range(2)] == ["later", "from a script"]
    assert "6 entries" in again.send(type="query", id="v", ask="verify")["result"]["message"]


def test_a_new_laptop_gets_the_campaigns_and_tokens_and_keeps_its_own(cli, tmp_path):
    kept, revoked = (cli("token", "strahd").stdout.strip() for _ in range(2))
    cli("backup", older := tmp_path / "older.db")
    cli("revoke", revoked)
    cli("backup", newer := tmp_path / "newer.db")
    laptop = CommandLine(str(tmp_path / "laptop" / "momentum.db"))
    laptop.apply(adjust("a trial"))

    laptop("revert", newer, "--yes")
    laptop("revert", older, "--yes")

    assert lengths(laptop) == {"strahd": 1, "strahd (2)": 4}
    assert "There is no token" in laptop.refusal("revoke", revoked)
    assert "'strahd (2)'" in laptop("revoke", kept).stdout


def test_a_damaged_campaign_is_mended_and_a_damaged_backup_is_refused(cli, backup):
    damage = "UPDATE {events} SET state = 'torn' WHERE originator_id = 'strahd' AND originator_version = 2"
    tamper(cli.db, damage)

    cli("revert", backup, "--yes")

    assert lengths(cli) == {"strahd": 4}
    assert "'strahd' is damaged in that backup" in cli.refusal(
        "revert", *kept_before_going_back(cli), "--yes"
    )
    cli("verify", "strahd")


@pytest.mark.parametrize("length", [0, 10, 100, 5000])
def test_a_file_that_is_cut_short_changes_nothing(cli, backup, length):
    backup.write_bytes(backup.read_bytes()[:length])

    assert "not a whole backup" in cli.refusal("revert", backup, "--yes")
    assert (lengths(cli), kept_before_going_back(cli)) == ({"strahd": 4}, [])


def test_one_campaign_is_copied_out_of_a_backup(cli, backup, tmp_path):
    cli.apply(*GRAPPLE[:2], campaign="second")
    cli("backup", both := tmp_path / "both.db")

    cli("restore", "copy", backup)
    cli("restore", "another", both, "--from", "second")

    assert cli("export", "copy").stdout == cli("export", "strahd").stdout
    assert lengths(cli) == {"strahd": 4, "second": 2, "copy": 4, "another": 2}
    assert "no campaign 'third'; it has 'strahd', 'second'" in cli.refusal("restore", "third", both)
    assert "already has entries" in cli.refusal("restore", "strahd", backup)


def test_set_up_hands_out_its_own_backups_and_no_other_file(cli, service):
    set_up = service.client("", "owner")
    backups = set_up.send(type="save_backup", id="s")["result"]["backups"]
    name = next(each["name"] for each in backups["kept"] if each["kind"] == "saved by you")

    piece = set_up.send(type="download_backup", id="d", backup=name, offset=0)["result"]

    assert (b64decode(piece["data"]), piece["more"]) == (Path(backups["folder"], name).read_bytes(), False)
    for other in ("../momentum.db", cli.db):
        assert set_up.send(type="download_backup", id="d", backup=other, offset=0)["code"] == "not_found"
        assert set_up.send(type="go_back", id="g", file=other)["code"] == "not_found"


@pytest.mark.parametrize(
    ("content", "request_", "sentence"),
    [
        (b"SQLite format 3\0 and no more", {"type": "go_back"}, "'file' is not a whole backup"),
        (b"Dear diary", {"type": "bring_in", "name": "new"}, "Line 1"),
        (b"", {"type": "bring_in", "name": "new"}, "holds no entries"),
        (b"", {"type": "bring_in", "name": "STRAHD"}, "already a campaign 'strahd'"),
    ],
)
def test_a_bad_upload_is_refused_for_good_and_not_as_unavailable(cli, service, content, request_, sentence):
    set_up = service.client("", "owner")
    set_up.send(type="drop_piece", id="p", file="file", offset=0, data=b64encode(content).decode())

    reply = set_up.send(request_, id="r", file="file", dropped=True)

    assert (reply["code"], sentence in reply["message"]) == ("invalid", True), reply
    assert "new" not in lengths(cli)


def test_a_token_stays_revoked_after_the_database_was_lost(cli, tmp_path):
    token = cli("token", "strahd").stdout.strip()
    cli("backup", backup := tmp_path / "then.db")
    cli("revoke", token)
    cli("backup", tmp_path / "momentum-backups" / "2026-03-14-193000-saved.db")
    Path(cli.db).unlink()

    cli("revert", backup, "--yes")

    assert (lengths(cli), cli("tokens").stdout) == ({"strahd": 4}, "There are no tokens.\n")


def test_an_erased_campaign_does_not_come_back_unseen(cli, tmp_path):
    cli("delete", "strahd", "--yes")
    cli("backup", backup := tmp_path / "then.db")
    cli("erase", "strahd", "--yes")

    cli("revert", backup, "--yes")

    assert cli("campaigns", "--deleted").stdout == "There are no deleted campaigns.\n"


def test_it_says_which_rolls_are_lost_though_the_backup_has_more(cli, backup, tmp_path):
    def rolls(*ids):
        return [GRAPPLE[1] | {"id": id} for id in ids]

    cli.apply(*rolls("x", "y", "z", "in both"))
    cli("backup", longer := tmp_path / "longer.db")
    cli("revert", backup, "--yes")
    cli.apply(*rolls("in both", "p", "q"), adjust("by hand"))

    said = cli("revert", longer, "--yes").stdout

    assert re.sub(r" \(from [-\d :to]+\)", "", said).startswith(
        "strahd: It loses 2 rolls and 1 other entry and gains 3 rolls.\n"
    )


def zipped(path, files):
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def test_a_zipped_backup_or_export_reads_as_the_file_in_it(cli, backup, service, tmp_path):
    then = cli("export", "strahd").stdout
    finder = {"saved/then.db": backup.read_bytes(), "__MACOSX/saved/._then.db": b"\0", "saved/old/a.db": b""}
    file = zipped(tmp_path / "then.zip", finder)
    cli.apply(adjust("later"))
    set_up = service.client("", "owner")
    set_up.send(type="drop_piece", id="p", file="z", offset=0, data=b64encode(file.read_bytes()).decode())

    compared = set_up.send(type="compare_backup", id="c", file="z", dropped=True)["result"]["campaigns"]
    cli("revert", file, "--yes")
    cli("restore", "copy", file)
    cli("restore", "exported", zipped(tmp_path / "export.zip", {"strahd.jsonl": then}))

    assert compared[0]["summary"].startswith("It loses 1 entry")
    assert [cli("export", name).stdout for name in ("strahd", "copy", "exported")] == [then] * 3


@pytest.mark.parametrize(
    ("names", "length", "sentence"),
    [
        (["a.txt"], None, "holds no backup"),
        (["a.db", "b.db"], None, "several"),
        (["a.db"], 200, "unfinished"),
    ],
)
def test_a_zip_without_one_whole_backup_is_refused(cli, backup, tmp_path, names, length, sentence):
    file = zipped(tmp_path / "then.zip", dict.fromkeys(names, backup.read_bytes()))
    file.write_bytes(file.read_bytes()[:length])

    assert sentence in cli.refusal("revert", file, "--yes")


def test_the_list_of_backups_gives_each_name_whole(cli, backup):
    cli.apply(adjust("later"))
    cli("revert", backup, "--yes")
    safety = backup.with_name("momentum-backups") / kept_before_going_back(cli)[0]
    safety.write_bytes(safety.read_bytes() + bytes(2**24))  # a longer number, which leaves less room

    assert safety.name in cli("backups").stdout.split()
