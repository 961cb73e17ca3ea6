"""How the system's Chromium is found and started."""

import shutil

NAMES = ("chromium", "chromium-browser", "google-chrome")
FLAGS = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    "--no-proxy-server",
    # Headless, it would otherwise report a touch screen, where quiet buttons never hide.
    "--blink-settings=primaryHoverType=2,availableHoverTypes=2",
]


def find_program(*names):
    """The path of the first of these that is on the PATH. Fails the test if none is."""
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, "These tests need Chromium on the PATH."
    return found
