"""Set-up's ways to keep a campaign, and the overlay, off the path that test_long_campaign.py takes."""

from playwright.sync_api import expect

from tests.support.command_line import CommandLine
from tests.support.dashboard import Game


def overlay_link(game):
    return CommandLine(game.service.db)("overlay", game.name, "--port", game.service.port).stdout.strip()


def test_the_overlay_is_the_meters_alone_on_nothing(game, visit):
    game.roll("Mira", 20, dc=10)
    game.roll("Mira", 1, dc=10, secret=True)
    game.roll("Ogre", 20, npc=True)

    overlay = visit(overlay_link(game), color_scheme="dark")

    overlay.shows("Mira", 14)
    assert overlay.page.locator("body").inner_text().split() == ["Mira", "14"]
    painted = "[document.documentElement, document.body].map(getComputedStyle)"
    styles = overlay.page.evaluate(f"{painted}.map((style) => [style.backgroundColor, style.colorScheme])")
    assert styles == [["rgba(0, 0, 0, 0)", "normal"]] * 2


def test_a_gms_token_puts_nothing_on_a_stream(game, visit):
    game.roll("Mira")

    overlay = visit(f"http://127.0.0.1:{game.service.port}/overlay#view={game.service.token(game.name)}")

    overlay.says("needs a viewer link")
    expect(overlay.page.get_by_role("meter")).to_have_count(0)


def test_a_page_follows_a_rename_and_leaves_a_campaign_that_is_deleted_elsewhere(game, sign_in):
    cli, other = CommandLine(game.service.db), Game(game.service)
    dashboard = sign_in(game, "set-up")
    dashboard.unfold("This campaign")
    dashboard.field("Campaign name").fill(other.name)
    dashboard.press("Rename")
    dashboard.says("There is already a campaign")

    cli("rename", game.name, "Elsewhere")
    expect(dashboard.field("Campaign name")).to_have_value("Elsewhere")
    cli("delete", "Elsewhere", "--yes")
    expect(dashboard.field("Campaign")).not_to_have_value("Elsewhere")
    dashboard.says("“Elsewhere” was deleted, so this is")

    dashboard.press("Erase Elsewhere")
    dashboard.press("Erase", dashboard.dialog)
    expect(dashboard.page.get_by_role("heading", name="Deleted campaigns")).to_be_hidden()
    assert "There is no campaign" in cli.refusal("undelete", "Elsewhere")


def test_one_campaign_of_a_backup_goes_back_or_is_copied(game, sign_in, tmp_path):
    cli, other = CommandLine(game.service.db), Game(game.service)
    for each in (game, other):
        each.roll("Mira", 20)
    cli("backup", backup := tmp_path / "both.db")
    for each in (game, other):
        each.roll("Mira", 20)
    dashboard = sign_in(game, "set-up")

    dashboard.field("A backup or an export").set_input_files(backup)
    dashboard.press(f"Go back for {game.name} only")

    dashboard.shows("Mira", 14)
    assert other.scores() == {"Mira": 16}
    dashboard.go("Set-up")
    dashboard.field("A backup or an export").set_input_files(backup)
    dashboard.field("Campaign to copy").select_option(other.name)
    dashboard.press("Bring in")
    expect(dashboard.field("Campaign")).to_have_value(f"{other.name} (copy)")
    dashboard.shows("Mira", 14)


def test_an_open_viewer_follows_a_rename_and_an_undelete(game, visit):
    cli = CommandLine(game.service.db)
    game.roll("Mira")
    phone = visit(f"http://127.0.0.1:{game.service.port}/#view={game.service.token(game.name, 'viewer')}")
    phone.shows("Mira", 12)

    cli("rename", game.name, "Watched")
    expect(phone.page.locator("#campaign")).to_have_text("Watched")
    cli("delete", "Watched", "--yes")
    phone.says("This link no longer works")
    cli("undelete", "Watched")

    phone.shows("Mira", 12)
    phone.allow_connection_errors()
