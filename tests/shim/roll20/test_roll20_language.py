"""An evening in a made-up language shows no English but names."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.support import pseudo_language
from tests.support.pseudo_language import CODE, english_in, pseudo, words_on
from tests.support.roll20_table import move, sheet_roll
from tests.support.service import Service

NAMES = ["Mira", "Ann", "Stealth", "Face Danger", "strahd", "Momentum Bridge", "ws"]


@pytest.fixture(scope="module")
def extension(extension, tmp_path_factory):
    folder = shutil.copytree(extension, tmp_path_factory.mktemp("made-up") / "extension")
    (folder / "link/translations.mjs").write_bytes(pseudo_language.for_shims())
    return folder


@pytest.fixture
def service(db, tmp_path):
    with Service(db, pseudo_language.momentum_command(tmp_path)) as running:
        yield running


@pytest.mark.parametrize("game", ["d20", "ironsworn"])
def test_an_evening(roll20, service, gm, ann, game):
    rules = {"default_dc": 12} if game == "d20" else {"game": game}
    assert (
        service.client().send(type="rules", id="rules", set={"language": CODE, **rules})["type"] == "accepted"
    )
    line, faces = (sheet_roll("simple", "Stealth", "Mira", 4), [19])
    if game == "ironsworn":
        line, faces = move("Face Danger", "Mira", 2), [6, 1, 2]
    gm.has_row(ann.send(line, *faces))
    gm.sees(Mira=13 if game == "d20" else 3)
    ann.send(f"{roll20.command} undo")
    gm.send(f"{roll20.command} end")
    ann.sees_line(pseudo("Session 1"))

    service.kill()
    gm.sees_light("offline")
    ann.send(roll20.command)
    ann.sees_line(pseudo("Momentum Bridge is not connected."))
    seen = [*words_on(gm.page, ".momentum-panel, .mo-card"), *ann.momentum_lines]
    with roll20.popup(gm) as popup:
        expect(popup.locator("#unpair")).to_have_text(pseudo("Unpair this game"))
        seen += words_on(popup, "#game > :not(#title)")

    assert len(set(seen)) > 25
    assert not (left := english_in(seen, NAMES)), "\n".join(left)
