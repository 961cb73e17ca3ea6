"""Puts a saved chat's rolls into a campaign as one act, each at its place in the order of play."""

import heapq
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from momentum_adapters.readings import AnnouncedDc, RollReading, SavedChat
from momentum_service.app.game import GAMES, Game, tell_game
from momentum_service.app.handler import Importing
from momentum_service.app.imports.house_rules import ImportRules, opening_rules
from momentum_service.app.imports.places import Bookmark, Item, is_known, next_logged, places
from momentum_service.app.unit_of_work import UnitOfWork
from momentum_service.app.vtt_rolls import OTHER_GAME, count_roll, game_named_by, start_game
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.decide import checked_rules
from momentum_service.protocol.events import ChatImported
from momentum_service.protocol.limits import MAX_NAME
from momentum_service.protocol.replies import Refusal
from momentum_service.store.draft import Draft

BATCH = 500  # rolls in one commit, so that no table waits long
Write = Callable[[Callable[[Draft], Any]], Any]  # stores what its argument drafts, as `Store.write` does


class Imported(Struct):
    """What an import did."""

    entry: str | None = None  # the id of its first entry; none if it added nothing
    counted: list[str] = field(default_factory=list)  # entry ids
    repeated: int = 0
    amended: int = 0
    ignored: Counter[str] = field(default_factory=Counter)
    unreadable: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)  # for the GM

    def add(self, other: "Imported") -> None:
        self.counted += other.counted
        self.repeated += other.repeated
        self.amended += other.amended
        self.ignored += other.ignored
        self.unreadable += other.unreadable
        self.notices += other.notices


class _Progress(Struct):
    """What one commit hands to the next. Each works on a copy, since it may have to run again."""

    rules: ImportRules | None = None  # from the commit that holds the import's first entry
    bookmark: Bookmark = Bookmark()
    logged: dict[int, int] | None = None


def game_for(campaign: Campaign, chat: SavedChat, rules: dict[str, Any]) -> Game:
    """The game that a campaign plays once it has this chat. Refuses house rules that do not suit it."""
    if campaign.game_is_open and chat.rolls:
        rules = {"game": game_named_by(chat.rolls[0])} | rules
    if rules:
        checked_rules(campaign, rules)
    return GAMES[rules.get("game", campaign.ruleset.name)]


class Import:
    """`file` names the chat in the log, and `rules` are the house rules that its rolls are to be under."""

    def __init__(self, chat: SavedChat, file: str, rules: dict[str, Any], sent_by: str) -> None:
        self.chat, self.file, self.rules, self.sent_by = chat, file, rules, sent_by
        self.items: list[Item] = list(
            heapq.merge(chat.announced, chat.rolls, key=lambda each: each.made_at or 0)
        )

    def run(self, write: Write, advance: Callable[[int], None] = lambda done: None) -> Imported:
        """`advance` hears how many of `items` are done, after each commit."""
        result, progress = Imported(), _Progress()
        for start in range(0, len(self.items), BATCH):
            span = range(start, min(start + BATCH, len(self.items)))
            progress, part = write(partial(self._commit, span, progress))
            result.add(part)
            advance(span.stop)
        result.entry = progress.rules.entry if progress.rules else None
        return result

    def _commit(self, span: range, progress: _Progress, draft: Draft) -> tuple[_Progress, Imported]:
        campaign, result, start = draft.campaign, Imported(), draft.campaign.version
        progress = replace(progress, rules=progress.rules and replace(progress.rules))
        game, first = game_for(campaign, self.chat, self.rules), progress.rules is None
        if progress.logged is None:
            progress.logged = next_logged(campaign, self.items)
        if progress.rules and campaign.log.is_undone(campaign.log.position_of(progress.rules.entry)):
            raise Refusal("invalid", "The import was taken back while it ran, so it has stopped.")
        own = [n for n in span if type(self.items[n]) in game.handlers]
        result.ignored.update(OTHER_GAME for n in {*span} - {*own} if isinstance(self.items[n], RollReading))
        new = [n for n in own if not is_known(campaign, self.items[n])]
        known = sorted({*own} - {*new})
        if not own:
            return progress, result
        found, progress.bookmark = places(
            campaign, {n: self.items[n] for n in new}, progress.logged, progress.bookmark
        )
        try:
            rules = progress.rules = progress.rules or self._begin(draft, game, found[0][0] if found else 0)
            for n, (place, time) in zip(new, found, strict=True):
                rules.go_to(draft, place, time)
                self._count(draft, rules.entry, self.items[n], result)
            rules.close(draft)
        finally:
            campaign.seek()
        for n in known:
            self._count(draft, rules.entry, self.items[n], result)
        if first and not (result.counted or result.amended):
            draft.back_to(start)
            progress.rules = None
        elif result.counted:
            result.notices = rules.turn_on(draft)
        return progress, result

    def _begin(self, draft: Draft, game: Game, place: int) -> ImportRules:
        """Appends the import's first entry, before that position."""
        chat, work = self.chat, UnitOfWork(draft, self.sent_by)
        work.id = work.free_id(f"import-{draft.campaign.version + 1}")
        start_game(work, game.name)
        source = self.items[0].id.partition(":")[0]
        world, system = (text and text[:MAX_NAME] for text in (chat.world, chat.system))
        work.append(
            ChatImported(file=self.file[:MAX_NAME], source=source, world=world, system=system),
            work.id,
            before=place,
        )
        news = Importing({name: value for name, value in self.rules.items() if name != "game"})
        tell_game(work, news)
        notices = [notice.text for notice in work.notices]
        return ImportRules(
            work.id,
            self.sent_by,
            news.rules | news.turned_on,
            news.turned_on,
            notices,
            opening_rules(draft.campaign),
        )

    def _count(self, draft: Draft, entry: str, item: Item, result: Imported) -> None:
        if isinstance(item, AnnouncedDc):
            tell_game(UnitOfWork(draft, "import", entry), item)
            return
        work = UnitOfWork(draft, item.player_name or "import", entry)
        work.id = item.id
        known = draft.campaign.log.position_of(item.id)
        try:
            count_roll(work, item)
        except Refusal as refusal:
            work.roll_back()
            result.unreadable.append(f"{item.id}: {refusal.message}")
            return
        if not known:
            result.counted.append(item.id)
        elif work.change:
            result.amended += 1
        else:
            result.repeated += 1
