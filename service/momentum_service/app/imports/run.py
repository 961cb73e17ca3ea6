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
from momentum_service.app.imports.house_rules import ImportRules, opening_rules, set_by_imports
from momentum_service.app.imports.party import PartyChoices, descriptions
from momentum_service.app.imports.places import Bookmark, Item, is_known, next_logged, places
from momentum_service.app.unit_of_work import UnitOfWork
from momentum_service.app.vtt_rolls import OTHER_GAME, count_roll, game_named_by, start_game
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.decide import checked_rules
from momentum_service.protocol.events import ChatImported, ImportFinished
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

    def add(self, other: "Imported") -> None:
        self.counted += other.counted
        self.repeated += other.repeated
        self.amended += other.amended
        self.ignored += other.ignored
        self.unreadable += other.unreadable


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
    """`file` names the chat in the log, and `rules` are the house rules that its rolls are to be under.

    The rolls cause no exhaustion unless `keep_exhaustion` is given. If an import of this chat was left
    unfinished, this one goes on with it, under the rules that it was given.
    """

    def __init__(
        self,
        chat: SavedChat,
        file: str,
        rules: dict[str, Any],
        sent_by: str,
        keep_exhaustion: bool = False,
        party: PartyChoices | None = None,
    ) -> None:
        self.chat, self.file, self.rules, self.sent_by = chat, file, rules, sent_by
        self.harmless, self.party = not keep_exhaustion, party or PartyChoices()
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

    def finishes(self, campaign: Campaign) -> int | None:
        """The first entry of the unfinished import whose chat this one holds to its end, if any."""
        ends = {campaign.imports.event(first).ends_with: first for first in campaign.imports.unfinished()}
        return next((ends[roll.id] for roll in self.chat.rolls if roll.id in ends), None) if ends else None

    def wanted_rules(self, draft: Draft) -> Importing:
        """The house rules that the rolls are to be under, wherever they land. It appends nothing."""
        first = self.finishes(draft.campaign)
        given = (draft.campaign.imports.event(first).rules if first else {}) | self.rules
        news = Importing(self.chat.rolls, {name: value for name, value in given.items() if name != "game"})
        tell_game(UnitOfWork(draft, self.sent_by), news)
        return news

    def _commit(self, span: range, progress: _Progress, draft: Draft) -> tuple[_Progress, Imported]:
        campaign, result, start = draft.campaign, Imported(), draft.campaign.version
        progress = replace(progress, rules=progress.rules and replace(progress.rules))
        game, is_last = game_for(campaign, self.chat, self.rules), span.stop == len(self.items)
        if progress.logged is None:
            progress.logged = next_logged(campaign, self.items)
            if unfinished := self.finishes(campaign):
                progress.rules = self._rules(draft, campaign[unfinished].id)
        first = campaign.log.position_of(progress.rules.entry) if progress.rules else 0
        if first and campaign.log.is_undone(first):
            raise Refusal("invalid", "The import was taken back while it ran, so it has stopped.")
        own = [n for n in span if type(self.items[n]) in game.handlers]
        result.ignored.update(OTHER_GAME for n in {*span} - {*own} if isinstance(self.items[n], RollReading))
        new = [n for n in own if not is_known(campaign, self.items[n])]
        known = sorted({*own} - {*new})
        if not (own or first):
            return progress, result
        # The search passes the rolls of an earlier try too, so the rest land where they would have then.
        done = (
            n
            for n in known
            if campaign.imports.goes_with(campaign.log.position_of(self.items[n].id)) == first
        )
        sought = {n: self.items[n] for n in sorted((*new, *done))}
        found, progress.bookmark = places(campaign, sought, progress.logged, progress.bookmark)
        try:
            place = found[new[0]][0] if new else 0
            rules = progress.rules = progress.rules or self._begin(draft, game, place, is_last)
            # The party is settled first, so that each roll is ruled only once.
            described = [] if first and span.start else descriptions(campaign, self.chat, self.party)
            for event in described:
                work = UnitOfWork(draft, self.sent_by, rules.entry)
                work.append(
                    event, work.free_id(f"{rules.entry}/{event.character}"), routine=True, before=place
                )
            for n in new:
                rules.go_to(draft, *found[n])
                self._count(draft, rules.entry, self.items[n], result)
            rules.close(draft)
        finally:
            campaign.seek()
        for n in known:
            self._count(draft, rules.entry, self.items[n], result)
        if not (first or described or result.counted or result.amended):
            draft.back_to(start)
            progress.rules = None
        elif result.counted:
            rules.turn_on(draft)
        if first and is_last and campaign.imports.is_unfinished(first):
            work = UnitOfWork(draft, self.sent_by, rules.entry)
            work.append(ImportFinished(), work.free_id(f"{rules.entry}/finished"), routine=True, before=first)
        return progress, result

    def _begin(self, draft: Draft, game: Game, place: int, is_whole: bool) -> ImportRules:
        """Appends the import's first entry, before that position. It `is_whole` if no commit will follow."""
        chat, work = self.chat, UnitOfWork(draft, self.sent_by)
        work.id = work.free_id(f"import-{draft.campaign.version + 1}")
        start_game(work, game.name)
        world, system = (text and text[:MAX_NAME] for text in (chat.world, chat.system))
        event = ChatImported(
            file=self.file[:MAX_NAME],
            source=self.items[0].id.partition(":")[0],
            world=world,
            system=system,
            harmless=self.harmless,
        )
        if not is_whole:
            event = replace(event, ends_with=(chat.rolls or self.items)[-1].id, rules=self.rules)
        work.append(event, work.id, before=place)
        return self._rules(draft, work.id)

    def _rules(self, draft: Draft, entry: str) -> ImportRules:
        news = self.wanted_rules(draft)
        opening, borrowed = opening_rules(draft.campaign), set_by_imports(draft.campaign)
        return ImportRules(
            entry,
            self.sent_by,
            news.rules | news.turned_on,
            news.turned_on,
            news.meanwhile,
            opening,
            borrowed,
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
