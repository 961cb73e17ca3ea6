"""One table's log, and how it takes entries in and back."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from msgspec.structs import astuple, replace

from momentum_service.ledger.change import Change
from momentum_service.ledger.fold import Fold
from momentum_service.ledger.parts.house_rules import HouseRuleHistory
from momentum_service.ledger.parts.imports import Imports
from momentum_service.ledger.parts.order import PlayOrder
from momentum_service.ledger.parts.party import Characters
from momentum_service.ledger.parts.rolls import Rolls
from momentum_service.ledger.parts.rulings import Rulings
from momentum_service.ledger.parts.vtt import VttFacts
from momentum_service.ledger.parts.waits import Waits
from momentum_service.ledger.ruleset import DEFAULT_GAME, RULESETS, FoldResult
from momentum_service.ledger.sessions import PublicSessions, Session, Sessions
from momentum_service.ledger.timeline.timeline import Timeline
from momentum_service.protocol.events import (
    CharacterDescribed,
    Entry,
    RulesChanged,
    SessionEnded,
    WorldAdded,
)
from momentum_service.protocol.reading import as_stored
from momentum_service.protocol.rulings import Ruling

_ANY_GAME = (CharacterDescribed, SessionEnded, WorldAdded)


class Campaign:
    """A log that is always folded up to date. Only `append`, `extend`, `back_to` and `seek` change it.

    Everything else is read from its parts: `log`, `order`, `rolls`, `rulings`, `party`, `house_rules`,
    `waits`, `imports` and `vtt`. `Campaign(entries[:n])` is the table as it was known at n. `pinned` house
    rules override the log's.
    """

    version: int  # the last position, under the name that `eventsourcing` asks for

    def __init__(self, entries: Iterable[Entry] = (), pinned: dict[str, Any] | None = None) -> None:
        self._pinned = pinned or {}
        self._load(list(entries))

    def _load(self, entries: list[Entry], cursor: int = 0) -> None:
        first = next((entry for entry in entries if _fixes_game(entry)), None)
        named = first.event.set.get("game") if first and isinstance(first.event, RulesChanged) else None
        self.ruleset = RULESETS[named or DEFAULT_GAME]
        self._game_fixed_at = first and first.position
        self.timeline = Timeline(self.ruleset, self._pinned, entries)
        self.log = self.timeline.log
        self.entries, self.roster = self.log.entries, self.timeline.roster
        self.fold = Fold(self.timeline)
        self._sessions, self._public_sessions = Sessions(self.log), PublicSessions(self.fold)
        self.order = PlayOrder(self.log)
        self.rolls = Rolls(self.fold, self.order)
        self.rulings = Rulings(self.fold, self.order)
        self.party = Characters(self.fold)
        self.house_rules = HouseRuleHistory(self.timeline, self.order)
        self.waits = Waits(self.timeline)
        self.imports = Imports(self.log)
        self.vtt = VttFacts(self.timeline)
        self.order.cursor = cursor
        self._refold(set())
        for entry in entries:
            self.party.add(entry)
            if entry.announced or entry.origin:
                self.rulings.add(entry)
                self.vtt.add(entry)

    @property
    def head(self) -> str:
        """The hash of the newest entry, or an empty string if there is none."""
        return self.entries[-1].hash if self.entries else ""

    def __getitem__(self, position: int) -> Entry:
        return self.entries[position - 1]

    def find(self, handle: str) -> Entry:
        """The entry with this id, or at the position that `#12` gives. Refuses an unknown one."""
        return self.log.find(handle)

    def sessions(self, public: bool = False) -> Iterator[Session]:
        """The sessions, oldest first. With `public`, they are divided without regard to held or NPC rolls."""
        return iter((self._public_sessions if public else self._sessions).all())

    @property
    def game_is_open(self) -> bool:
        """Whether the game can still be chosen, because no entry belongs to one game yet."""
        return self._game_fixed_at is None

    def as_it_ended(self, session: Session) -> "Campaign":
        """A copy that shows the campaign at the end of a session, without the corrections made since.

        An import that was taken back later is taken back in the copy too.
        """
        played = self.log.order.positions[: self.order.rank(session.end or session.last) + 1]
        undos = (
            undo
            for position in played
            if position in self.log.imports
            for undo in self.log.mentions_of(position)
        )
        known, within = Campaign(self.entries[: max(*played, *undos, 0)]), set(played)
        known.seek(next((position for position in known.order.after(0) if position not in within), 0))
        return known

    def seek(self, position: int = 0) -> None:
        """Shows the campaign as it stood just before an entry in the order of play, or with 0 as it stands.

        Meanwhile `states`, `rules` and `order.before()` end at that place, new entries go there, and later
        ones are not ruled again yet. Always end with `seek()`.
        """
        self.order.cursor = position
        self._refold(set())

    def append(self, entry: Entry, seal: Callable[[Entry], Entry] | None = None) -> Change:
        """Folds in the next entry.

        Give `seal` for an entry that is not stored yet. The entry then gets its rulings, as `then` and
        `announced`, and the log keeps what `seal` makes of it.
        """
        change = self.extend([entry])
        if seal:
            corrected = filter(None, map(self.rulings.at, sorted(change.aimed_at & change.steps.keys())))
            entry = _announcing(replace(entry, then=self.rulings.of(entry)), list(corrected))
            self.log.entries[-1] = seal(entry)
            self.rulings.add(self.log.entries[-1])
        return change

    def extend(self, entries: Sequence[Entry]) -> Change:
        """Folds in the next entries as one change."""
        change = Change(self.version + 1, {}, set(), self.states, self.roster, self.rules)
        if self.game_is_open and any(map(_fixes_game, entries)):
            self._load([*self.log.entries, *entries], self.order.cursor)
            if change.rules.game != self.ruleset.name:
                change.states = {}  # the old game's sheets cannot be compared with the new game's
            return change
        for entry in entries:
            change.aimed_at.update(
                position for position in self.timeline.add(entry) if position < change.first
            )
            self.party.add(entry)
            self.rulings.add(entry)
            self.vtt.add(entry)
        change.steps = self._refold(change.aimed_at, range(change.first, len(self.entries) + 1))
        return change

    def back_to(self, position: int) -> None:
        """Takes back the entries after a position, which were previewed or could not be stored."""
        if position >= self.version:
            return
        if self._game_fixed_at and position < self._game_fixed_at:
            self._load(self.log.entries[:position], self.order.cursor)
            return
        touched = set[int]()
        self.party.drop_after(position)
        for entry in reversed(self.log.entries[position:]):
            self.rulings.drop(entry)
            self.vtt.drop(entry)
            self._forget_sessions([entry.position])
            touched |= self.timeline.drop_last()
        self._refold({each for each in touched if each <= position})

    def _refold(self, touched: set[int], new: Iterable[int] = ()) -> dict[int, FoldResult | None]:
        """Catches up with the timeline. Returns the former step of each older position that changed."""
        self.version = len(self.entries)
        was, self.roster = self.roster, self.timeline.roster
        if self.roster is not was:
            touched = touched | self.timeline.about(self.roster.differing(was))
        former = self.fold.update(touched, self.order.cursor)
        self.states, self.rules = self.fold.states, self.fold.rules
        self._forget_sessions([*touched, *former, *new])
        return former

    def _forget_sessions(self, changed: list[int]) -> None:
        if changed:
            first = min(map(self.log.order.rank, changed))
            self._sessions.forget_from(first)
            self._public_sessions.forget_from(first)


def _announcing(entry: Entry, rulings: list[Ruling]) -> Entry:
    """The entry with these rulings as `announced`, and their game's own fields as `announced_details`.

    The two are stored apart, since a shared event is decoded without knowing its game.
    """
    if not rulings:
        return entry
    shared = Ruling.__struct_fields__
    own = (ruling for ruling in rulings if type(ruling) is not Ruling)
    return replace(
        entry,
        announced=tuple(Ruling(*astuple(ruling)[: len(shared)]) for ruling in rulings),
        announced_details=tuple(
            {k: v for k, v in as_stored(each).items() if k not in shared} for each in own
        ),
    )


def _fixes_game(entry: Entry) -> bool:
    """Whether the campaign's game can no longer change once this entry is in its log."""
    event = entry.event
    return not (event.provisional if isinstance(event, RulesChanged) else isinstance(event, _ANY_GAME))
