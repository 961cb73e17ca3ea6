"""The system's Chromium, cut off from every host but this machine."""

from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.support.chromium import FLAGS, NAMES, find_program

JS_SHIM = Path(__file__).parents[2] / "js-shim"


@pytest.fixture(scope="session")
def playwright():
    """While it is up, no other test can start an asyncio loop, so this folder's tests are run last."""
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(playwright):
    """Chromium's headless shell if it is installed, in which a new profile costs half as much."""
    program = find_program("chromium-headless-shell", *NAMES)
    with playwright.chromium.launch(executable_path=program, args=FLAGS) as launched:
        yield launched


@pytest.fixture
def new_context(browser):
    """Makes browser profiles, one for each person. An uncaught error in any page fails the test."""
    contexts, errors = [], []

    def make(**options):
        context = browser.new_context(**options)
        context.set_default_timeout(15_000)
        context.on("weberror", lambda failure: errors.append(failure.error.stack or failure.error.message))
        contexts.append(context)
        return context

    yield make
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def page(new_context):
    return new_context().new_page()


@pytest.fixture(scope="session")
def axe():
    """`axe(page)` lists the serious and critical accessibility faults on a page."""
    source = (JS_SHIM / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8")
    # Every rule runs, but only the elements that fail are described.
    run = "async () => (await axe.run({ resultTypes: ['violations'] })).violations"

    def faults(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(source)
        return [
            f"{fault['id']}: {node['html']} {node.get('failureSummary', '')}"
            for fault in page.evaluate(run)
            if fault["impact"] in ("serious", "critical")
            for node in fault["nodes"]
        ]

    return faults


@pytest.fixture
def shim_page(page):
    """An empty page with the widgets' styles, and `link` and `widgets` as globals."""
    blank = '<!doctype html><html lang=en><title>Shim</title><link rel=stylesheet href="widgets/widgets.css">'

    def serve(route):
        path = JS_SHIM / route.request.url.removeprefix("http://localhost/")
        if path.suffix:
            route.fulfill(path=path, content_type={".css": "text/css"}.get(path.suffix, "text/javascript"))
        else:
            route.fulfill(body=f"{blank}<main></main>", content_type="text/html")

    page.route("http://localhost/**", serve)
    page.add_init_script(
        """addEventListener("load", async () => {
            globalThis.link = await import("/link/index.mjs");
            globalThis.widgets = await import("/widgets/index.mjs");
        })"""
    )
    page.goto("http://localhost/")
    page.wait_for_function("globalThis.widgets")
    return page
