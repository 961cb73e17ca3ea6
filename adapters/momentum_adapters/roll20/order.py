"""Puts the messages of an archive's pages, which may overlap and come in any order, into one chat."""

from statistics import median_low

from momentum_adapters.clocks import BREAK, rising
from momentum_adapters.roll20.pages import Page, Saved


def in_order(pages: list[Page]) -> list[Saved]:
    """Each message once, from `msgdata` where a page has it there."""
    found = {saved.id: saved for page in pages for saved in page.fed}
    clock = 0
    runs = [page.drawn for page in pages if page.drawn]
    # A drawn message has only its sender's clock, which can be off, so its place on the page wins.
    for run in sorted(runs, key=lambda run: median_low(saved.time for saved in run)):
        if any(saved.id in found for saved in run):
            clock = 0  # not the page after the last one, but the same stretch of chat
        for saved, time in zip(run, rising([saved.time for saved in run]), strict=True):
            # A clock that is further off keeps its time: sessions know it by all of its rolls.
            saved.made_at = time if saved.time and abs(time - saved.time) < BREAK else None
            saved.time = max(clock, time)
            clock = found.setdefault(saved.id, saved).time
    return sorted(found.values(), key=lambda saved: saved.time)
