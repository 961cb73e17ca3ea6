"""One table's log, and how it takes entries in and back. `questions.py` has what can be asked of it."""

from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest
from typing import Any

from msgspec import convert
from msgspec.structs import asdict, astuple, replace

from momentum_service.game import DEFAULT, GAMES
from momentum_service.ledger.change import Change
from momentum_service.ledger.fold import Fold
from momentum_service.ledger.questions import CampaignQuestions
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.ledger.sessions import PublicSessions, Session, Sessions
from momentum_service.ledger.timeline import Timeline
from momentum_service.protocol.events import (
    CharacterDescribed,
    Entry,
    Personal,
    Rolled,
    RulesChanged,
    SessionEnded,
    WorldAdded,
)
from momentum_service.protocol.reading import as_stored
from momentum_service.protocol.rulings import Ruling

_ANY_GAME = (CharacterDescribed, SessionEnded, WorldAdded)


class Campaign(CampaignQuestions):
    """`Campaign(entries[:n])` is the table as it was known at n. `pinned` house rules override the log's."""

    def __init__(self, entries: Iterable[Entry] = (), pinned: dict[str, Any] | None = None) -> None:
        self._pinned = pinned or {}
        self.cursor = 0
        self._load(list(entries))

    def _load(self, entries: list[Entry]) -> None:
        first = next((entry for entry in entries if _fixes_game(entry)), None)
        named = first.event.set.get("game") if first and isinstance(first.event, RulesChanged) else None
        self.game = GAMES[named or DEFAULT]
        self._game_fixed_at = first and first.position
        self.timeline = Timeline(self.game.ruleset, self._pinned, entries)
        self.log = self.timeline.log
        self.entries, self.roster = self.log.entries, self.timeline.roster
        self.fold = Fold(self.timeline)
        self._sessions, self._public_sessions = Sessions(self.log), PublicSessions(self.fold)
        self._rolled_as = {}
        self._announced = {}
        self.message_versions: dict[str, int] = {}  # the newest seen of a VTT's message, if no entry holds it
        self._further_rolls = {}
        self._first_called = {}
        self._refold(set())
        for entry in entries:
            self._note_name(entry)
            if entry.announced or entry.origin:
                self._note(entry)

    @property
    def game_is_open(self) -> bool:
        """Nothing in the log belongs to one game yet."""
        return self._game_fixed_at is None

    def as_it_ended(self, session: Session) -> "Campaign":
        """A copy that ends with this session, and has only what was known once all of that had arrived."""
        played = self.log.order.positions[: self.rank(session.end or session.last) + 1]
        undos = (
            undo for position in played if position in self.log.imports for undo in self.mentions(position)
        )
        known, within = Campaign(self.entries[: max(*played, *undos, 0)]), set(played)
        known.seek(next((position for position in known.after(0) if position not in within), 0))
        return known

    def seek(self, position: int = 0) -> None:
        """Shows the campaign as it stood just before an entry in the order of play, or with 0 as it stands.

        Meanwhile `states`, `rules` and `before()` end at that place, new entries go there, and later ones
        are not ruled again yet. Always end with `seek()`.
        """
        self.cursor = position
        self._refold(set())

    def append(self, entry: Entry, seal: Callable[[Entry], Entry] | None = None) -> Change:
        """Folds in the next entry. With `seal` it is a new one, and gets the rulings to be announced."""
        change = self.extend([entry])
        if seal:
            corrected = filter(None, map(self.ruling, sorted(change.aimed_at & change.steps.keys())))
            entry = _announcing(replace(entry, then=self.ruling_for(entry)), list(corrected))
            self.log.entries[-1] = seal(entry)
            self._note_announced(self.log.entries[-1])
        return change

    def extend(self, entries: Sequence[Entry]) -> Change:
        """Folds in the next entries as one change."""
        change = Change(self.version + 1, {}, set(), self.states, self.roster, self.rules)
        if self.game_is_open and any(map(_fixes_game, entries)):
            self._load([*self.log.entries, *entries])
            if change.rules.game != self.game.name:
                change.states = {}  # sheets of another game compare with nothing, so everyone starts anew
            return change
        for entry in entries:
            change.aimed_at.update(
                position for position in self.timeline.add(entry) if position < change.first
            )
            self._note(entry)
            self._note_name(entry)
        change.steps = self._refold(change.aimed_at, range(change.first, self.version + 1))
        return change

    def back_to(self, position: int) -> None:
        """Takes back the entries after a position, which were previewed or could not be stored."""
        if position >= self.version:
            return
        if self._game_fixed_at and position < self._game_fixed_at:
            self._load(self.log.entries[:position])
            return
        touched = set[int]()
        self._first_called = {who: first for who, first in self._first_called.items() if first[0] <= position}
        for entry in reversed(self.log.entries[position:]):
            for ruling in entry.announced:
                self._announced[ruling.entry].pop()
            if pair := _rolled_as(entry):
                self._rolled_as[pair].pop()
            self._forget_sessions([entry.position])
            touched |= self.timeline.drop_last()
        self._refold({each for each in touched if each <= position})

    def _refold(self, touched: set[int], new: Iterable[int] = ()) -> dict[int, FoldResult | None]:
        """Catches up with the timeline. Returns the former step of each older position that changed."""
        was, self.roster = self.roster, self.timeline.roster
        if self.roster is not was:
            touched = touched | self.timeline.about(self.roster.differing(was))
        former = self.fold.update(touched, self.cursor)
        self.states, self.rules = self.fold.states, self.fold.rules
        self._forget_sessions([*touched, *former, *new])
        return former

    def _forget_sessions(self, changed: list[int]) -> None:
        if changed:
            first = min(map(self.log.order.rank, changed))
            self._sessions.forget_from(first)
            self._public_sessions.forget_from(first)

    def _note(self, entry: Entry) -> None:
        self._note_announced(entry)
        if pair := _rolled_as(entry):
            self._rolled_as.setdefault(pair, []).append(entry.position)

    def _note_name(self, entry: Entry) -> None:
        event = entry.event
        hidden = isinstance(event, Rolled) and (event.secret or event.npc)
        if isinstance(event, Personal) and event.called and not hidden:
            self._first_called.setdefault(event.character, (entry.position, event.called))

    def _note_announced(self, entry: Entry) -> None:
        for ruling, details in zip_longest(entry.announced, entry.announced_details):
            if details:
                ruling = convert(asdict(ruling) | details, self.game.ruleset.ruling)
            self._announced.setdefault(ruling.entry, []).append((entry.position, ruling))
        parts = entry.id.split(":")
        if len(parts) > 2 and (isinstance(entry.event, Rolled) or entry.is_vtt_reroll):
            self._further_rolls.setdefault(":".join(parts[:2]), {})[entry.id] = None


def _announcing(entry: Entry, rulings: list[Ruling]) -> Entry:
    """A game's own fields are stored apart, since a shared event is read without knowing its game."""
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
    event = entry.event
    return not (event.provisional if isinstance(event, RulesChanged) else isinstance(event, _ANY_GAME))


def _rolled_as(entry: Entry) -> tuple[str, str] | None:
    if entry.origin and entry.origin.player and isinstance(entry.event, Rolled):
        return entry.origin.player, entry.event.character
    return None
