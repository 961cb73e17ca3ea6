"""From the download to counted rolls."""

import io
import json
import zipfile
from pathlib import Path

import pytest

from momentum_service import __version__
from momentum_service.admin.shims import BUILDS
from tests.support.foundry_chat import MIRA, check

WORLD = Path(__file__).with_name("world")
MOVE = {"type": "move", "id": "m", "character": "kira", "action_die": 6, "bonus": 3, "challenge": [1, 2]}
ROLLS = {
    "d20": {
        "type": "message",
        "source": "foundry",
        "system": "dnd5e",
        "message": check(1, 20),
        "actor": MIRA,
    },
    "ironsworn": MOVE | {"move": "move:classic/adventure/face_danger"},
    "starforged": MOVE | {"move": "move:starforged/adventure/face_danger"},
}


def scores(characters):
    return {each["id"]: each["momentum"] for each in characters}


def test_a_double_click_opens_the_dashboard_and_each_game_counts_a_roll(installed):
    assert installed.double_click()["libraries"] == ""

    assert b"Momentum Bridge" in installed.get("/")
    assert b"plotly.js" in installed.get("/plotly.min.js")[:100]
    module = zipfile.ZipFile(io.BytesIO(installed.get("/foundry/momentum-bridge-foundry.zip")))
    assert set(json.loads(module.read("module.json"))["esmodules"]) < set(module.namelist())
    extension = Path(installed.set_up(type="install_shim", shim="roll20")["folder"])
    assert extension.is_relative_to(installed.home) and (extension / "manifest.json").is_file()
    counted = {}
    for game, roll in ROLLS.items():
        installed.set_up(type="make_campaign", name=game, rules={"game": game})
        with installed.pair(game) as table:
            counted[game] = scores(table.send(roll)["characters"])
    assert counted == {"d20": {"mira": 14}, "ironsworn": {"kira": 3}, "starforged": {"kira": 3}}

    installed.double_click()  # while it runs
    installed.stop()
    assert scores(json.loads(installed.run("status", "d20", "--json"))["characters"]) == {"mira": 14}


def test_it_holds_the_catalogues(installed):
    installed.double_click()
    installed.set_up(type="make_campaign", name="strahd", rules={"language": "pt-BR"})

    with installed.pair("strahd") as table:
        table.send(type="adjust", id="a", character="mira", to=12)
        reply = table.send(type="chat", id="c", text="condition mira envenenada")

    assert reply["characters"][0]["conditions"] == ["poisoned"]


def test_the_command_line_imports_a_world_and_writes_it_out(installed):
    assert installed.run("--version") == f"Momentum Bridge {__version__}\n"
    assert "Counted: 3 rolls" in installed.run("import", "strahd", WORLD)

    installed.run("export", "strahd", "-o", "report.html")
    installed.run("backup", "copy.db")

    assert "Mira" in (installed.home / "report.html").read_text("utf-8")
    copied = json.loads(installed.run("status", "strahd", "--json", "--db", "copy.db"))
    assert scores(copied["characters"]) == {"mira": 16}
    assert "Nothing to fix." in installed.run("doctor", "--port", installed.port)
    assert "Look back:" in installed.run("--help")  # which loads every verb


@pytest.mark.parametrize("shim", BUILDS)
def test_the_release_has_each_shim_at_its_version(dist, shim):
    with zipfile.ZipFile(dist / f"momentum-bridge-{shim}.zip") as archive:
        manifest = json.loads(archive.read("module.json" if shim == "foundry" else "manifest.json"))

    assert manifest["version"] == __version__
    if (dist / "module.json").exists() and shim == "foundry":
        assert manifest == json.loads((dist / "module.json").read_bytes())
        releases = manifest["manifest"].removesuffix("/latest/download/module.json")
        assert manifest["download"] == f"{releases}/download/v{__version__}/momentum-bridge-foundry.zip"
        repository = releases.removesuffix("/releases")
        assert (manifest["url"], manifest["bugs"]) == (repository, f"{repository}/issues")
        assert [author["name"] for author in manifest["authors"]] == [repository.split("/")[-2]]


def test_the_app_takes_the_releases_own_module_for_up_to_date(dist, installed):
    data = installed.home / "foundry"
    with zipfile.ZipFile(dist / "momentum-bridge-foundry.zip") as archive:
        archive.extractall(data / "Data/modules/momentum-bridge")

    assert "is up to date" in installed.run("doctor", "--foundry", data, "--port", installed.port)
