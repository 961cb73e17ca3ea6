import subprocess
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.support.chromium import FLAGS, NAMES, find_program
from tests.support.roll20_table import PATIENCE, Profile, Roll20
from tests.support.service import MOMENTUM


@pytest.fixture(scope="session")
def extension(tmp_path_factory):
    folder = tmp_path_factory.mktemp("extension")
    subprocess.run([*MOMENTUM, "shim", "roll20", "--to", folder], check=True, capture_output=True)
    return folder


@pytest.fixture
def source():
    """Where messages come from: `feed`, or `page` for an engine without one."""
    return "feed"


@pytest.fixture(scope="module")
def new_profile(playwright, extension, tmp_path_factory):
    loaded = [f"--load-extension={extension}", f"--disable-extensions-except={extension}"]
    expect.set_options(timeout=PATIENCE)

    def launch():
        context = playwright.chromium.launch_persistent_context(
            tmp_path_factory.mktemp("profile"),
            executable_path=find_program(*NAMES),
            args=[*FLAGS, *loaded],
            viewport={"width": 900, "height": 720},
        )
        context.set_default_timeout(PATIENCE)
        return Profile(launched.enter_context(context))

    with ExitStack() as launched:
        yield launch


@pytest.fixture(scope="module")
def profile(new_profile):
    return new_profile()


@pytest.fixture
def roll20(profile, source):
    """A new game."""
    yield Roll20(profile, source)
    profile.close_pages()


@pytest.fixture
def gm(roll20, service):
    """The GM's tab, paired."""
    user = roll20.join("gm")
    roll20.pair(user, service.pairing())
    return user


@pytest.fixture
def ann(roll20, gm):
    """She plays Mira."""
    return roll20.join("ann")


@pytest.fixture
def bob(roll20, gm):
    """He plays Tor."""
    return roll20.join("bob")
