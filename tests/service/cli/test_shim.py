import json
import posixpath
import re
import zipfile

import pytest
from typer.testing import CliRunner

from momentum_service import __version__
from momentum_service.admin import shims
from momentum_service.cli import app
from momentum_service.cli.common import Problem


@pytest.fixture(autouse=True)
def usual_places(home, tmp_path, monkeypatch):
    """So that no test can touch a real Foundry, or the extension that a contributor's browser loads."""
    monkeypatch.setattr(shims, "_usual_places", lambda: [home / "FoundryVTT"])
    monkeypatch.chdir(tmp_path)


def shim(*args):
    done = CliRunner().invoke(app, ["shim", *map(str, args)], catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.output


def foundry_data(folder):
    (folder / "Data" / "modules").mkdir(parents=True)
    return folder / "Data" / "modules" / "momentum-bridge"


def test_the_module_goes_into_foundrys_usual_folder(home):
    module = foundry_data(home / "FoundryVTT")

    said = shim("foundry")

    assert str(module) in said
    assert "Set-up page" in said
    assert shims.is_current("foundry", module)
    assert shims.installed_version("foundry", module) == __version__


def test_a_data_folder_that_foundry_was_told_to_move_is_found(home, tmp_path):
    foundry_data(home / "FoundryVTT")
    module = foundry_data(tmp_path / "big disk")
    (home / "FoundryVTT" / "Config").mkdir()
    options = json.dumps({"dataPath": str(tmp_path / "big disk")})
    (home / "FoundryVTT" / "Config" / "options.json").write_text(options, encoding="utf-8-sig")

    shim("foundry")

    assert shims.is_current("foundry", module)


@pytest.mark.parametrize("given", ["", "Data", "Data/modules", "Data/modules/momentum-bridge"])
def test_any_folder_on_the_way_to_the_module_may_be_given(tmp_path, given):
    module = foundry_data(tmp_path / "vtt")

    shim("foundry", "--to", f"vtt/{given}")

    assert shims.is_current("foundry", module)


def test_an_older_module_is_replaced_whole(home):
    module = shims.install("foundry", foundry_data(home / "FoundryVTT"))
    (module / "foundry" / "retired.mjs").touch()
    (module / "module.json").write_text('{"id": "momentum-bridge", "version": "0.0.1"}')
    assert shims.installed_version("foundry", module) == "0.0.1"
    assert not shims.is_current("foundry", module)

    shim("foundry")

    assert shims.is_current("foundry", module)
    assert not (module / "foundry" / "retired.mjs").exists()


def test_a_missing_foundry_or_folder_gets_a_sentence():
    with pytest.raises(Problem, match="--zip for a hosted Foundry"):
        shim("foundry")
    with pytest.raises(Problem, match=r"There is no folder .*Fondry"):
        shim("foundry", "--to", "Fondry")


def test_another_folder_gets_the_module_and_a_warning(tmp_path):
    assert "not Foundry's data folder" in shim("foundry", "--to", tmp_path)
    assert shims.is_current("foundry", tmp_path / "momentum-bridge")


def test_the_zip_holds_everything_that_its_manifest_names(tmp_path):
    shim("foundry", "--zip")

    with zipfile.ZipFile(tmp_path / "momentum-bridge-foundry.zip") as archive:
        manifest, names = json.loads(archive.read("module.json")), set(archive.namelist())
    assert {*manifest["esmodules"], *manifest["styles"], "link/translations.mjs"} <= names
    assert manifest["socket"] is True


def test_every_import_of_the_module_stays_inside_it():
    files = shims.files("foundry")
    imported = {
        posixpath.normpath(posixpath.join(posixpath.dirname(name), path))
        for name, body in files.items()
        for path in re.findall(r'from "(\.[^"]+)"', body.decode())
    }

    assert "link/index.mjs" in imported
    assert imported <= set(files)


def test_the_extension_is_written_with_the_shared_folders_beside_its_manifest():
    said = shim("roll20")

    folder = shims.extension_folder("roll20")
    assert str(folder) in said
    for step in ("Load unpacked", "Set-up page", "puzzle piece, then Momentum Bridge"):
        assert step in said
    assert {"manifest.json", "link", "widgets"} <= {path.name for path in folder.iterdir()}
    assert not list(folder.rglob("_*"))


def test_the_firefox_build_has_a_folder_and_steps_of_its_own():
    shim("roll20")

    said = shim("roll20", "--firefox")

    assert "about:debugging" in said
    assert shims.is_current("roll20", shims.extension_folder("roll20"))
    assert shims.is_current("roll20-firefox", shims.extension_folder("roll20-firefox"))


@pytest.mark.parametrize("build", ["roll20", "roll20-firefox"])
def test_each_build_has_the_icons_that_the_stores_ask_for(build):
    files, icons = shims.files(build), shims.manifest(build)["icons"]

    widths = {size: int.from_bytes(files[path][16:20]) for size, path in icons.items()}  # from a PNG's header

    assert widths == {"16": 16, "32": 32, "48": 48, "128": 128}


def test_a_folder_with_other_files_is_left_alone(tmp_path):
    (tmp_path / "link").mkdir()
    (tmp_path / "link" / "notes.txt").write_text("mine")

    with pytest.raises(FileExistsError, match="holds other files"):
        shim("roll20", "--to", tmp_path)

    assert (tmp_path / "link" / "notes.txt").read_text() == "mine"
