"""What people wait for, in Chromium: `python -m tests.benchmarks.waits`. For Linux.

Each figure takes turns with its floor. Pages are opened in a new browser profile, so nothing is cached.
"""

import argparse
import tempfile
from contextlib import closing
from pathlib import Path
from statistics import median
from time import perf_counter
from urllib.parse import urlencode

from playwright.sync_api import sync_playwright

from tests.benchmarks import play
from tests.benchmarks.measure import HEADING, momentum, report, write_lines
from tests.support.chromium import FLAGS, NAMES, find_program
from tests.support.dashboard import DESKTOP
from tests.support.foundry_game import Game, d20
from tests.support.service import Service

CAMPAIGN = "strahd"  # the one that the stand-in's module pairs with
ROLLS = 20
# Notes when an element that matches each selector is first there, in `seen`.
WATCH = """selectors => {
    window.seen = {};
    new MutationObserver(() => {
        for (const each of selectors) if (document.querySelector(each)) seen[each] ??= performance.now();
    }).observe(document, {childList: true, subtree: true});
}"""
POST = """message => {
    const now = performance.timeOrigin + performance.now();
    return ChatMessage.create(message, {keepId: true}).then(() => now);
}"""
BARE_CHART = """async () => {
    const start = performance.now();
    const script = document.head.appendChild(document.createElement("script"));
    await new Promise((onload) => Object.assign(script, {onload, src: "plotly.min.js"}));
    await Plotly.newPlot(document.body.appendChild(document.createElement("div")), [{y: [1, 2]}]);
    return performance.now() - start;
}"""
SEAT, ROW, LINE = ".mo-seat", ".log .row", ".chart .scatterlayer .trace"


def _seen(page, selector):
    """Waits for a watched element. Returns when it came, in seconds since the page began to load."""
    return page.wait_for_function("each => seen[each]", arg=selector, polling=100).json_value() / 1000


def _in_turns(figure, against, pairs, unit="ms"):
    ours, floor = map(median, zip(*pairs, strict=True))
    report(figure, ours, against, floor, None, unit)


def roll_to_card(browser, service):
    game = Game(browser.new_context, service)

    def once(number):
        id = f"wait{number:012}"
        message = f'#chat-log > [data-message-id="{id}"]'
        line = f"{message} .momentum-bridge-cards .mo-card"
        player.evaluate(WATCH, [message, line])
        die = 1 if number % 2 else 20  # a player has a line only when the score moves
        sent = gm.evaluate(POST, d20("tor", "attack", die, die + 4, dc=15, _id=id))
        since = (sent - player.evaluate("performance.timeOrigin")) / 1000
        return _seen(player, line) - since, _seen(player, message) - since

    with closing(game.server):
        gm, player = game.join("gwen", paired=True).page, game.join("ben").page
        pairs = list(map(once, range(ROLLS)))
        for page in (gm, player):
            page.context.close()
    _in_turns("a roll in Foundry to its line on a player's card", "to the bare message", pairs)


def pages(browser, service, rounds):
    token = service.token("", "owner")

    def opened(campaign, name, *selectors, then=None):
        """When each element came, and what the script `then` gives afterwards, in seconds."""
        with browser.new_context(**DESKTOP) as context:
            page, place = context.new_page(), urlencode({"token": token, "campaign": campaign, "page": name})
            page.add_init_script(f"({WATCH})({list(selectors)})")
            page.goto(f"http://127.0.0.1:{service.port}/#{place}")
            return [_seen(page, each) for each in selectors] + ([page.evaluate(then) / 1000] if then else [])

    party, log, chart = [], [], []
    for _ in range(rounds):
        (seat,), (bare_seat, plotly) = (
            opened(CAMPAIGN, "party", SEAT),
            opened("one", "party", SEAT, then=BARE_CHART),
        )
        (row, line), (bare_row,) = opened(CAMPAIGN, "history", ROW, LINE), opened("one", "history", ROW)
        party.append((seat, bare_seat))
        log.append((row, bare_row))
        chart.append((line, bare_seat + plotly))
    _in_turns("opening Party", "with one roll", party, "s")
    _in_turns("opening History, to its log", "with one roll", log, "s")
    _in_turns("opening History, to its chart", "that Party, then Plotly drawing two points", chart, "s")


def search(service, rounds):
    client = service.client(CAMPAIGN)

    def log(**only):
        start = perf_counter()
        reply = client.send(type="query", id="q", ask="log", limit=30, **only)
        assert "result" in reply, reply
        return perf_counter() - start

    for figure, words in (("a search that fills a page", "natural 20"), ("a search with no match", "dragon")):
        _in_turns(figure, "a page of the log", [(log(search=words), log()) for _ in range(rounds)])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=10_000, help="the length of the campaign")
    parser.add_argument("--rounds", type=int, default=5, help="the times that each page is opened")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        db, file = Path(scratch, "momentum.db"), Path(scratch, "commands.jsonl")
        for name, commands in ((CAMPAIGN, play.mixed(arguments.entries)), ("one", play.rolls(1))):
            momentum("apply", name, write_lines(file, commands), "--db", db)
        program = find_program("chromium-headless-shell", *NAMES)
        with (
            Service(str(db)) as service,
            playwright.chromium.launch(executable_path=program, args=FLAGS) as browser,
        ):
            print(HEADING)
            search(service, arguments.rounds)
            pages(browser, service, arguments.rounds)
            roll_to_card(browser, service)


if __name__ == "__main__":
    main()
