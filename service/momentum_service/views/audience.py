"""Who is looking. Every view is built for an audience, from what that audience is allowed.

Words come as `Part`s that are the GM's unless they say otherwise, and steps, names, rulings and sessions
come through the audience's methods. A view that is the GM's alone, whole, asks `is_gm` or `require_gm`.

Two rules hold for all but the GM. Of a roll that they did not see, they get only the score (`sees_outcome`).
Of a roll whose DC is a guess, they get nothing that rests on the guess (`ruling`).
"""

import re
from collections.abc import Container, Iterable, Iterator
from enum import IntEnum
from typing import Any, cast

from msgspec import Struct, convert
from msgspec.structs import asdict, replace

from momentum_service.catalogue import say, to_say
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.fold import CharacterStates, in_party
from momentum_service.ledger.parts.party import in_the_open
from momentum_service.ledger.ruleset import CharacterState, FoldResult
from momentum_service.ledger.seen import Seen
from momentum_service.ledger.sessions import Session
from momentum_service.protocol import events
from momentum_service.protocol.cards import Button, Notice, Tone
from momentum_service.protocol.events import Entry, RollAmended, Rolled, SessionEnded
from momentum_service.protocol.reading import quoted
from momentum_service.protocol.replies import BURN_NOT_ALLOWED, Refusal
from momentum_service.protocol.rulings import HELD, UNKNOWN, Character, Ruling
from momentum_service.views.text import moved
from momentum_service.vtts import vtt_of

ONLY_GM = to_say("Only the GM can do that.")
SAID_OPENLY = (events.ConditionAdded, events.ConditionRemoved, events.MomentumAdjusted, SessionEnded)
_NUMBER = re.compile(r"(?<![+\d])\d")  # in a label it may be the DC, unless it is a bonus: "Longsword +1"


class Secrecy(IntEnum):
    OPEN = 0  # the table always hears it
    SCORES = 1  # the table hears it unless the GM keeps the scores
    GM = 2


class Part(Struct, frozen=True):
    """A few words of a card, a panel or a notice."""

    text: str
    secrecy: Secrecy = Secrecy.GM
    after_name: str = ""  # the words to use where they come straight after the character's name
    score: int | None = None  # the momentum that they end on, if they state one
    tone: Tone = ""  # a card has that of the first part on show that has one


def open_label(label: str | None) -> str | None:
    """A label, unless it holds a number that may be the DC."""
    return None if _NUMBER.search(label or "") else label


def score_part(before: int, after: int) -> Part:
    return Part(
        say("Momentum stays {score}", score=after)
        if before == after
        else say("Momentum {before} → {after}", before=before, after=after),
        Secrecy.SCORES,
        moved(before, after),
        after,
        "gain" if after > before else "loss" if after < before else "",
    )


def parts(secrecy: Secrecy, *texts: str, tone: Tone = "") -> tuple[Part, ...]:
    """Those of the texts that are not empty."""
    return tuple([Part(text, secrecy, tone=tone) for text in texts if text])


def allowed_buttons(offered: Iterable[Button], presses: tuple[str, ...]) -> tuple[Button, ...]:
    """The buttons whose `who` is among `presses`. The buttons that each one `asks` are filtered too."""
    own = [button for button in offered if button.who in presses]
    return tuple(replace(b, asks=allowed_buttons(b.asks, presses)) if b.asks else b for b in own)


class Audience:
    """What anyone at the table may know, which is all that a viewer gets."""

    presses: tuple[str, ...] = ()  # the `who` of the buttons that it gets
    is_gm = False

    def __init__(self, campaign: Campaign, now: int | None = None) -> None:
        """`now` is when it looks, in milliseconds since 1970: by default, just after the last entry."""
        self.campaign = campaign
        self.now = now or (campaign.entries[-1].sent_at if campaign.entries else 0)

    def may_see(self, secrecy: Secrecy, rules: Any = None) -> bool:
        """Whether words of this secrecy may be shown, under the house rules in force or under these."""
        shown = (rules or self.campaign.rules).show_changes == "everyone"
        return secrecy <= (Secrecy.SCORES if shown else Secrecy.OPEN)

    def refusal(self, refusal: Refusal, character: str) -> Refusal:
        """The refusal of a character's command, or a stand-in where its reason could give a hidden score."""
        if refusal.code != BURN_NOT_ALLOWED or self.may_see(Secrecy.SCORES):
            return refusal
        name = self.name(character)
        return Refusal(
            refusal.code, say("{name} cannot burn momentum now, and only the GM sees the scores.", name=name)
        )

    def require_gm(self) -> None:
        if not self.is_gm:
            raise Refusal("forbidden", say(ONLY_GM))

    def texts(self, offered: Iterable[Part], rules: Any = None) -> tuple[str, ...]:
        return tuple(part.text for part in offered if self.may_see(part.secrecy, rules))

    def buttons(self, offered: Iterable[Button]) -> tuple[Button, ...]:
        return allowed_buttons(offered, self.presses)

    def sees_step(self, step: FoldResult | None) -> bool:
        """Whether a step may be shown.

        Never an NPC's, a held or an undone one, nor that of a character whom the audience does not know.
        """
        return step is not None and step.effective.public and step.after is not None and step.after.public

    def sees_outcome(self, step: FoldResult | None) -> bool:
        """Whether more of a step may be shown than its change of score."""
        return step is not None and step.effective.seen >= Seen.RELEASED and self.sees_step(step)

    def sees_entry(self, entry: Entry) -> bool:
        """Whether History lists an entry: never a correction, which could name a DC or a hidden roll."""
        campaign = self.campaign
        step = campaign.rulings.step(entry.position)
        if step is None:
            return isinstance(entry.event, SessionEnded) and not campaign.log.is_undone(entry.position)
        if not (step.after and self.sees_step(step)):
            return False
        moves_score = campaign.rulings.sheet_before(step).momentum != step.after.sheet.momentum
        return bool(step.ruling or isinstance(entry.event, SAID_OPENLY) or moves_score)

    def find(self, handle: str) -> Entry:
        """The entry with this id. A hidden one is refused like an unknown one."""
        position = self.campaign.log.position_of(handle)
        if not (position and self.sees_entry(self.campaign[position])):
            raise Refusal("unknown_target", say("There is no entry {entry}.", entry=quoted(handle)))
        return self.campaign[position]

    def sees_dice(self, position: int) -> bool:
        """False for dice that were thrown again blind, until they count in the open."""
        campaign = self.campaign
        entry, subject = campaign[position], campaign.rolls.subject(position)
        if subject != position and position in campaign.rolls.held_throws(subject):
            return False
        if isinstance(entry.event, Rolled) and entry.event.secret and subject != position:
            stands = campaign.rolls.stands(position)
        elif (
            isinstance(entry.event, RollAmended) and entry.is_vtt_reroll and entry.event.changes.get("secret")
        ):
            stands = not campaign.log.is_undone(position)
        else:
            return True
        return stands and self.sees_step(campaign.rulings.step(subject))

    def open_roll(self, position: int) -> Rolled | None:
        """A roll as everyone saw it thrown, with none of the GM's amendments; None unless they all did.

        The result is for `Display.describe` alone.
        """
        step = self.campaign.rulings.step(position)
        if not (step and step.effective.public and step.effective.seen is Seen.BY_TABLE):
            return None
        roll, latest = map(self._as_thrown, (position, self.campaign.rolls.throws(position)[-1]))
        return replace(
            roll, label=open_label(roll.label), **{name: getattr(latest, name) for name in roll.dice}
        )

    def _as_thrown(self, position: int) -> Rolled:
        roll = cast(Rolled, self.campaign[position].event)
        for _, update in self.campaign.log.naming(position, RollAmended):
            if update.by_vtt:
                roll = convert(asdict(roll) | update.changes, type(roll))
        return roll

    def entry_id(self, entry: Entry) -> str | None:
        """An entry's id, or None if it would name a roll that is hidden."""
        if not (isinstance(entry.event, Rolled) or vtt_of(entry.id)):
            return entry.id
        campaign = self.campaign
        position = (
            campaign.log.named_by(entry.position)[0]
            if isinstance(entry.event, RollAmended)
            else entry.position
        )
        shown = self.sees_step(campaign.rulings.step(campaign.rolls.subject(position))) and self.sees_dice(
            position
        )
        return entry.id if shown else None

    def ruling(self, step: FoldResult | None, played: Ruling | None) -> Ruling | None:
        """A step's scores, with the outcome that was `played` if the audience saw it and it is no guess."""
        if step is None or (now := step.ruling) is None or not self.sees_step(step):
            return None
        if not self.sees_outcome(step):
            return Ruling(now.entry, now.character, UNKNOWN, now.before, now.after, (), ())
        return self.campaign.ruleset.without_guesses(self._as_played(now, played), step.effective, step.rules)

    def sees_burn(self, step: FoldResult) -> bool:
        return self.sees_outcome(step) and self.campaign.rulings.is_burn(step)

    def played_ruling(self, step: FoldResult) -> Ruling | None:
        """As `ruling`, with the outcome that the table last heard."""
        position = self.campaign.log.position_of(step.effective.entry)
        return self.ruling(step, self.campaign.rulings.as_played(position))

    def _as_played(self, now: Ruling, played: Ruling | None) -> Ruling:
        """A ruling with today's scores and the outcome that was played. It hides that a correction changed
        it.
        """
        now = replace(now, flags=()) if now.flags else now
        deciding = self.campaign.ruleset.outcome_reasons
        if played is None or played.outcome == HELD:
            return now
        decided = [r for r in played.reasons if r in deciding]
        if played.outcome in (now.outcome, UNKNOWN) and decided == [r for r in now.reasons if r in deciding]:
            return now
        # Today's reasons for another outcome would contradict the one that was played.
        fitting = now.reasons if played.outcome == now.outcome else played.reasons
        reasons = (*(r for r in now.reasons if r in fitting and r not in deciding), *decided)
        # What a game adds to a ruling follows from its outcome.
        own = {name: getattr(played, name) for name in played.own_fields}
        return replace(now, outcome=played.outcome, reasons=reasons, **own)

    def state(self, state: CharacterState | None) -> CharacterState | None:
        """A character's state without what only held rolls have told of it, such as its name."""
        return in_the_open(state)

    def states(self, states: CharacterStates | None = None) -> CharacterStates:
        """Today's or these, in the order in which the characters were first seen in the open."""
        party = self.campaign.party
        return party.known(public=True).states if states is None else party.in_the_open(states)

    def party(self, states: CharacterStates | None = None) -> CharacterStates:
        """As `states`, without those who have retired."""
        return in_party(self.states(states))

    def name(self, character: str) -> str:
        """A character's name, numbered if the audience knows another character of that name."""
        party = self.campaign.party
        return party.known(public=True).labels.get(party.who(character)) or self.plain_name(character)

    def plain_name(self, character: str) -> str:
        campaign = self.campaign
        who = campaign.party.who(character)
        state = campaign.states.get(who)
        return (
            (campaign.roster.names.get(who) or campaign.party.once_called(who))
            if state and state.called_in_secret
            else campaign.party.plain_name(who)
        )

    def name_in(self, step: FoldResult) -> str:
        return self.name(step.effective.character)

    def character(self, who: str) -> Character:
        return self.campaign.ruleset.character(who, self.plain_name(who), self.campaign.states[who].sheet)

    def characters(self) -> tuple[Character, ...]:
        return tuple(map(self.character, self.party())) if self.may_see(Secrecy.SCORES) else ()

    def sessions(self) -> Iterator[Session]:
        return self.campaign.sessions(public=True)

    # With these it can stand in for the campaign where a game words a refusal.

    @property
    def rules(self) -> Any:
        return self.campaign.rules

    def sheet(self, character: str) -> Any:
        return self.campaign.party.sheet(character)

    def roll(self, handle: str) -> FoldResult | None:
        return self.campaign.rolls.step(handle)


class Players(Audience):
    """As a viewer, with the buttons for their own characters."""

    presses = ("owner",)


class Owner(Players):
    """The player of some characters, who also knows how their whispered rolls went."""

    def __init__(self, campaign: Campaign, characters: Container[str]) -> None:
        super().__init__(campaign)
        self._characters = characters

    def sees_outcome(self, step: FoldResult | None) -> bool:
        if step and step.effective.seen is Seen.BY_ROLLER and step.effective.character in self._characters:
            return self.sees_step(step)
        return super().sees_outcome(step)


class Gm(Audience):
    """The GM, who sees everything."""

    presses = ("gm", "owner")
    is_gm = True

    def may_see(self, secrecy: Secrecy, rules: Any = None) -> bool:
        return True

    def buttons(self, offered: Iterable[Button]) -> tuple[Button, ...]:
        return tuple(offered)

    def sees_step(self, step: FoldResult | None) -> bool:
        return True

    def sees_outcome(self, step: FoldResult | None) -> bool:
        return True

    def sees_entry(self, entry: Entry) -> bool:
        return True

    def find(self, handle: str) -> Entry:
        """Also by position: `#12`, or `12`, since in a shell the # would start a comment."""
        is_position = re.fullmatch("[0-9]{1,18}", handle) and not self.campaign.log.position_of(handle)
        return self.campaign.find(f"#{handle}" if is_position else handle)

    def sees_dice(self, position: int) -> bool:
        return True

    def ruling(self, step: FoldResult | None, played: Ruling | None) -> Ruling | None:
        return step.ruling if step else None

    def state(self, state: CharacterState | None) -> CharacterState | None:
        return state

    def states(self, states: CharacterStates | None = None) -> CharacterStates:
        return self.campaign.states if states is None else states

    def name(self, character: str) -> str:
        return self.campaign.party.name(character)

    def plain_name(self, character: str) -> str:
        return self.campaign.party.plain_name(character)

    def name_in(self, step: FoldResult) -> str:
        return self.campaign.party.name_in(step)

    def sessions(self) -> Iterator[Session]:
        return self.campaign.sessions()


def widest(campaign: Campaign, secrecy: Secrecy) -> Audience:
    """The table if it may hear something of this secrecy, or else the GM."""
    table = Audience(campaign)
    return table if table.may_see(secrecy) else Gm(campaign)


def notice(audience: Audience, text: str) -> Notice:
    """Addresses words to the audience that they were built for."""
    return Notice(text, "gm" if audience.is_gm else "everyone")
