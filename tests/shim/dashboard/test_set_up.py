import zipfile

import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed

from tests.support.dashboard import Game


def test_each_shim_is_installed_or_downloaded(game, sign_in, home, tmp_path):
    dashboard = sign_in(game, "set-up")
    (tmp_path / "Data/modules").mkdir(parents=True)

    dashboard.press("Install on this computer")
    dashboard.says("not in the usual place")
    expect(dashboard.field("Foundry's User Data Path")).to_be_focused()
    dashboard.page.keyboard.insert_text(f'"{tmp_path}"')
    dashboard.page.keyboard.press("Enter")
    dashboard.says("Installed in")
    assert (tmp_path / "Data/modules/momentum-bridge/module.json").exists()
    assert "module.json" in zipfile.ZipFile(dashboard.downloaded("Download as a zip").path()).namelist()

    manifest = dashboard.page.request.get(dashboard.field("Manifest URL").input_value()).json()
    assert dashboard.page.request.get(manifest["download"]).body().startswith(b"PK")

    dashboard.field("Roll20").check()
    dashboard.press("Save it on this computer")
    folder = home / "data/momentum-bridge/roll20-extension"
    expect(dashboard.field("Extension's folder")).to_have_value(str(folder))
    assert (folder / "manifest.json").exists()


def test_revoking_a_token_closes_its_connections(game, sign_in):
    dashboard = sign_in(game, "set-up")
    listed = dashboard.page.locator(".tokens li", has_text="Pairing string")
    expect(listed).to_contain_text("connected")

    dashboard.unfold("Tokens")
    listed.get_by_role("button").click()
    dashboard.press("Revoke", dashboard.dialog)

    expect(listed).to_have_count(0)
    with pytest.raises(ConnectionClosed):
        game.client.receive()


def test_the_launcher_and_starting_at_login_are_switches(game, sign_in, home):
    dashboard = sign_in(game, "set-up")
    login = home / "config/autostart/momentum-bridge.desktop"

    dashboard.unfold("This computer")
    dashboard.field("Start at login").check()
    dashboard.field("Keep a launcher").check()
    dashboard.says("The launcher is")
    assert f'"--port" "{game.service.port}"' in login.read_text()

    dashboard.field("Start at login").uncheck()
    dashboard.field("Keep a launcher").uncheck()
    expect(dashboard.page.get_by_text("The launcher is")).to_have_count(0)
    assert not login.exists()


def test_the_owner_moves_between_campaigns(game, sign_in):
    other = Game(game.service)
    game.roll("Mira")
    other.roll("Borin")
    dashboard = sign_in(game)
    dashboard.shows("Mira", 12)

    dashboard.field("Campaign").select_option(other.name)

    expect(dashboard.page.locator(".mo-name")).to_have_text(["Borin"])
    dashboard.page.go_back()
    expect(dashboard.page.locator(".mo-name")).to_have_text(["Mira"])


def test_it_leads_with_connecting_and_tells_an_overlay_from_a_viewer_link(game, sign_in):
    dashboard = sign_in(game, "set-up")
    expect(dashboard.page.locator("main h2").first).to_have_text("Connect your table")
    folded = ["Streams", "This campaign", "This computer", "Tokens"]
    expect(dashboard.page.locator("details.panel:not([open]) > summary")).to_have_text(folded)

    dashboard.unfold("Streams", "Tokens")
    dashboard.press("Make a viewer link")
    dashboard.press("Make an overlay link")

    links = dashboard.page.locator(".tokens b", has_text="link")
    expect(links).to_have_text(["Overlay link", "Viewer link"])
