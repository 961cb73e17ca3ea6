"""The Firefox build: Mozilla's own checks, and a short game in the real browser."""

import json
import subprocess
from pathlib import Path

import pytest

from tests.support.firefox import launch_firefox
from tests.support.roll20_table import ROLL20, sheet_roll
from tests.support.service import MOMENTUM, until

WEB_EXT = Path(__file__).parents[3] / "js-shim/node_modules/.bin/web-ext"
HOST = "0b1d6e00-0000-4000-8000-000000000020"  # Firefox would otherwise pick the extension's address
PANEL = "document.querySelector('.momentum-panel')?.shadowRoot"
ROW = "document.querySelector('.momentum-row')?.shadowRoot"


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    folder = tmp_path_factory.mktemp("firefox-extension")
    subprocess.run(
        [*MOMENTUM, "shim", "roll20", "--firefox", "--to", folder], check=True, capture_output=True
    )
    return folder


def test_mozillas_linter_finds_nothing(build):
    command = [WEB_EXT, "lint", "--source-dir", build, "--output", "json", "--no-config-discovery"]

    report = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)

    assert report["errors"] + report["warnings"] + report["notices"] == []


def test_a_short_game(build, service, tmp_path):
    name = json.loads((build / "manifest.json").read_text())["browser_specific_settings"]["gecko"]["id"]
    with launch_firefox(
        tmp_path / "profile", {"extensions.webextensions.uuids": json.dumps({name: HOST})}
    ) as firefox:
        firefox.install(build)
        ann, gm = (firefox.open(f"{ROLL20}/editor/?user={user}&game=1&source=feed") for user in ("ann", "gm"))
        until(lambda: all(tab("'joined' in document.body.dataset") for tab in (ann, gm)))
        popup = firefox.open(f"moz-extension://{HOST}/popup/popup.html")
        until(lambda: popup("!document.getElementById('game').hidden"))
        popup(f"pairing.value = {json.dumps(service.pairing())}; pair.requestSubmit()")
        until(lambda: gm(f"{PANEL}?.querySelector('.mo-light').dataset.state") == "connected")
        firefox.call("browsingContext.activate", context=gm.context)

        ann(f"standIn.dice.push(20); standIn.send({json.dumps(sheet_roll('simple', 'Arcana', 'Mira'))})")

        until(lambda: "Mira: 12 → 14" in ann("document.body.textContent"))
        until(lambda: gm(f"{PANEL}.querySelector('.mo-score')?.textContent") == "14")
        until(lambda: gm(f"!!{ROW}?.querySelector('.mo-card')"))
        assert gm("getComputedStyle(document.querySelector('.momentum-panel')).position") == "fixed"

        for label in ("Burn", "The DC is below 14"):
            gm(f"[...{PANEL}.querySelectorAll('button')].find((at) => at.textContent === '{label}').click()")

        until(lambda: gm(f"{PANEL}.querySelector('.mo-score').textContent") != "14")
