import json
import shutil
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from momentum_adapters.readings import Speaker, Unreadable
from momentum_adapters.saved import read_saved
from tests.support.foundry_chat import MIRA, WOLF, check, message
from tests.support.foundry_worlds import ids, write_lines, write_world

CHAT = [check(1), check(2, actor="wolf", alias="Wolf")]
SPEAKERS = [Speaker("mira", "Mira"), Speaker("wolf", "Wolf", npc=True)]
USERS = [{"_id": "gm", "role": 4}, {"_id": "ana", "role": 1}]


def speakers(chat):
    return [roll.speaker for roll in chat.rolls]


@pytest.fixture
def world(tmp_path):
    return write_world(tmp_path / "Data" / "worlds" / "barovia", messages=CHAT, actors=[MIRA, WOLF])


@pytest.mark.parametrize("part", [".", "world.json", "data", "data/messages", "..", "../..", "../../.."])
def test_any_part_of_a_world_leads_to_its_chat_and_actors(world, part):
    chat = read_saved(world / part)

    assert (speakers(chat), chat.warnings) == (SPEAKERS, [])


@pytest.mark.parametrize(
    ("name", "part"), [("messages", "."), ("chat", "."), ("messages", "data/messages.db")]
)
def test_a_world_from_before_v11(tmp_path, name, part):
    world = write_world(tmp_path, nedb=True, actors=[MIRA, WOLF], **{name: CHAT})

    assert speakers(read_saved(world / part)) == SPEAKERS


def test_the_chat_that_an_upgrade_left_behind_is_not_read(world):
    write_lines(world / "data" / "messages.db", [check(9)])

    assert ids(read_saved(world)) == ["m1", "m2"]


def test_a_folder_of_worlds_lists_them(world):
    write_world(world.parent / "waterdeep", messages=CHAT)

    with pytest.raises(Unreadable, match=r"several worlds \(barovia, waterdeep\)"):
        read_saved(world.parent)


@pytest.mark.parametrize("root", [".", "..", "data", "data/messages"])
def test_a_zip_of_any_part_of_a_world(world, tmp_path_factory, root):
    archive = tmp_path_factory.mktemp("zips") / "world.zip"
    shutil.make_archive(str(archive.with_suffix("")), "zip", world / root)

    assert ids(read_saved(archive)) == ["m1", "m2"]


def zipped(folder, files, method=ZIP_DEFLATED):
    with ZipFile(folder / "world.zip", "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return folder / "world.zip"


@pytest.mark.parametrize("name", ["w\\data\\messages.db", "../../data/messages.db"])
def test_a_zip_is_unpacked_in_its_own_folder_whatever_its_paths(tmp_path, name, monkeypatch):
    scratch = tmp_path / "a" / "b"
    scratch.mkdir(parents=True)
    monkeypatch.setattr("tempfile.tempdir", str(scratch))

    assert ids(read_saved(zipped(tmp_path, {name: json.dumps(check(1))}))) == ["m1"]
    assert [file.name for file in tmp_path.rglob("*") if file.is_file()] == ["world.zip"]


def test_the_limit_on_a_zip_counts_its_stores_and_not_its_maps(tmp_path, monkeypatch):
    monkeypatch.setattr("momentum_adapters.zips.MAX_UNPACKED_BYTES", 10_000)
    files = {"data/messages.db": json.dumps(check(1)), "maps/castle.webp": " " * 20_000}

    assert ids(read_saved(zipped(tmp_path, files))) == ["m1"]
    with pytest.raises(Unreadable, match="unpack to more than"):
        read_saved(zipped(tmp_path, files | {"data/actors.db": " " * 20_000}))


def test_a_zip_that_cannot_be_used_says_why(tmp_path):
    with pytest.raises(Unreadable, match="holds no Foundry chat"):
        read_saved(zipped(tmp_path, {"notes.txt": "Strahd"}))
    with pytest.raises(Unreadable, match="unzip it yourself"):
        read_saved(zipped(tmp_path, {"data/messages.db": "{}"}, ZIP_BZIP2))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"PK\x03\x04", "damaged or unfinished zip"),
        (b"[12/31/2025, 8:15:00 PM] Mira\n17\n---------------------------\n", "text export.*Data/worlds"),
        (json.dumps(check(1)).encode("utf-16"), "save it as UTF-8"),
        (b"\x89PNG", "neither Foundry's chat nor a saved Roll20"),
    ],
)
def test_a_file_that_is_no_chat_says_what_to_give(tmp_path, content, cause):
    (tmp_path / "chat").write_bytes(content)

    with pytest.raises(Unreadable, match=cause):
        read_saved(tmp_path / "chat")


def test_a_path_that_is_missing_or_empty(tmp_path):
    with pytest.raises(Unreadable, match=f"^{tmp_path.name} holds no Foundry or Roll20 chat"):
        read_saved(tmp_path)
    with pytest.raises(Unreadable, match=r"no file or folder at .*actors\.jsonl"):
        read_saved(tmp_path, tmp_path / "actors.jsonl")


def test_an_actors_file_tells_players_from_monsters(tmp_path):
    chat, actors = write_lines(tmp_path / "c.jsonl", CHAT), write_lines(tmp_path / "a.jsonl", [MIRA, WOLF])

    alone = read_saved(chat)

    assert speakers(read_saved(chat, actors)) == SPEAKERS
    assert not any(speaker.npc for speaker in speakers(alone))
    assert ["whole folder" in warning for warning in alone.warnings] == [True]


def test_an_actors_file_with_no_actors_is_refused(tmp_path):
    chat = write_lines(tmp_path / "chat.jsonl", CHAT)

    with pytest.raises(Unreadable, match=r"chat\.jsonl holds no actors"):
        read_saved(chat, chat)


def test_a_deleted_actor_that_only_the_gm_rolled_for_was_a_monster(tmp_path):
    chat = [check(1, author="gm"), check(2), check(3, actor="wolf", alias="Wolf", author="gm")]

    world = write_world(tmp_path, messages=chat, users=USERS)

    assert speakers(read_saved(world)) == [*SPEAKERS[:1] * 2, Speaker("wolf", "Wolf", npc=True, guessed=True)]


def test_a_gm_who_plays_alone_keeps_the_party(tmp_path):
    world = write_world(tmp_path, messages=[check(1, author="gm")], users=USERS)

    assert speakers(read_saved(world)) == SPEAKERS[:1]


def test_a_wild_shape_is_its_druid_even_after_it_was_deleted(tmp_path):
    flags = {"dnd5e": {"isPolymorphed": True, "originalActor": "mira"}}
    bear = {"_id": "bear", "type": "character", "name": "Bear", "flags": flags}
    chat = [check(1, actor="owl", alias="Mira (Owl)"), check(2, actor="bear", alias="Bear")]

    world = write_world(tmp_path, messages=chat, actors=[MIRA, bear])

    assert speakers(read_saved(world)) == SPEAKERS[:1] * 2


def test_progress_counts_every_message(tmp_path):
    counts = []

    chat = read_saved(
        write_lines(tmp_path / "c", [message(id=f"m{n}") for n in range(1200)]), None, counts.append
    )

    assert counts == [500, 1000, 1200]
    assert chat.warnings == ["c holds no rolls that count for momentum."]
