from urllib.parse import urlencode

import pytest

from tests.support.dashboard import DESKTOP, SLOW_LINK, Dashboard, Game
from tests.support.forked import ForkedService
from tests.support.home import home_variables


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="module")
def shared(home):
    """One service for a file's tests, each of which has a campaign of its own."""
    with ForkedService(str(home / "momentum.db"), home_variables(home)) as running:
        yield running


@pytest.fixture
def game(shared):
    return Game(shared)


@pytest.fixture
def visit(new_context):
    """Opens an address in a new browser profile. A console error, or a request elsewhere, fails the test.

    With `slow`, replies come 100 ms to 2 s late from the first key or click on.
    """
    opened = []

    def open_page(url, context=None, slow=False, **options):
        context = context or new_context(**DESKTOP | options)
        context.set_default_timeout(30_000)
        opened.append((Dashboard(context.new_page()), url.split("/")[2]))
        if slow:
            opened[-1][0].page.add_init_script(path=SLOW_LINK)
        opened[-1][0].page.goto(url)
        return opened[-1][0]

    yield open_page
    for dashboard, host in opened:
        assert dashboard.console == []
        assert {url.split("/")[2] for url in dashboard.requests if not url.startswith("data:")} == {host}


@pytest.fixture
def sign_in(visit):
    """Opens a page of a campaign as the machine's owner."""

    def open_page(game, page="party", **options):
        place = urlencode({"token": game.service.token("", "owner"), "campaign": game.name, "page": page})
        return visit(f"http://127.0.0.1:{game.service.port}/#{place}", **options)

    return open_page
