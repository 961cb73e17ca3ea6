from playwright.sync_api import expect

from momentum_service.store.disk.backups import folder_of


def test_a_failed_backup_is_shown_on_any_page_until_one_succeeds(game, sign_in):
    folder = folder_of(game.service.db)
    folder.write_text("in the way")
    dashboard = sign_in(game)
    game.roll("Mira")
    banner = dashboard.page.locator("#backup-failed")

    expect(banner).to_contain_text(f"The automatic backup into {folder} failed.", timeout=30_000)

    folder.unlink()
    dashboard.go("Set-up")
    dashboard.press("Back up now")
    expect(banner).to_be_empty(timeout=30_000)
