"""Draws the extension's icons from the dashboard's: `python -m tests.shim.roll20.icons`."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

JS_SHIM = Path(__file__).parents[3] / "js-shim"
MARGINS = {16: 0, 32: 0, 48: 0, 128: 16}  # by size; Chrome's store wants 96 px of art in the largest


def main():
    svg = (JS_SHIM / "dashboard/icon.svg").read_text(encoding="utf-8")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for size, margin in MARGINS.items():
            page.set_viewport_size({"width": size, "height": size})
            page.set_content(f"<style>body {{ margin: {margin}px }} svg {{ display: block }}</style>{svg}")
            page.screenshot(path=JS_SHIM / f"roll20/icons/{size}.png", omit_background=True)


if __name__ == "__main__":
    main()
