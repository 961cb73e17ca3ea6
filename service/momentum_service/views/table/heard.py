"""What players who hear only the chat last heard of their characters, and what they have yet to be told."""

from collections.abc import Iterable, Iterator
from typing import cast

from momentum_service.catalogue import say
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.change import Change
from momentum_service.ledger.fold import in_party
from momentum_service.ledger.ruleset import FoldResult, Sheet
from momentum_service.protocol.cards import ChatLine, Who
from momentum_service.protocol.events import Personal
from momentum_service.views.audience import Audience, Part, Secrecy
from momentum_service.views.display import display_of


class Heard:
    """Tracks what the chat has told players of each character, while the lines for a change are made.

    Report each line with `roll` or `score`. `untold` then gives lines for whatever else has changed.
    """

    def __init__(self, campaign: Campaign, change: Change) -> None:
        self._campaign, self._change, self._table = campaign, change, Audience(campaign)
        self._display = display_of(campaign)
        was_shown = self._table.may_see(Secrecy.SCORES, change.rules)
        self._was = in_party(self._table.states(change.states)) if was_shown else {}
        self._now = in_party(self._table.states())
        self._scores: dict[str, int | None] = {}
        self._facts: dict[str, dict[str, str]] = {}
        self._matters: set[str] = set()
        self._whispered: dict[str, Who] = {}

    def whisper(self, character: str, player: Who) -> None:
        """Sends this character's untold lines to one player, who alone saw the roll behind them."""
        self._whispered[character] = player

    def score(self, character: str, score: int | None) -> None:
        """Records the score that a line stated. None means that it is not known what players last heard."""
        self._scores[character] = score

    def roll(self, position: int, step: FoldResult, told: list[Part], matters: bool) -> None:
        """Records that a line said these parts of a roll's card."""
        who, rulings = step.effective.character, self._campaign.rulings
        for part in told:
            if part.score is not None:
                self.score(who, part.score)
                self._matters.update([who] * matters)
        played = rulings.as_played(position)
        if step.ruling and (not played or played.outcome == step.ruling.outcome):
            self._facts.setdefault(who, {}).update(self.facts_in(step))

    def facts_in(self, step: FoldResult) -> dict[str, str]:
        """What a step changed besides the score, such as health."""
        before = self._display.facts(self._campaign.rulings.sheet_before(step))
        after = self._display.facts(step.after.sheet) if step.after else {}
        return {key: text for key, text in after.items() if before[key] != text}

    def untold(self) -> Iterator[tuple[str, ChatLine]]:
        """Each line that is still due, with its character."""
        if not self._table.may_see(Secrecy.SCORES):
            return
        for who in {**self._now, **self._was}:
            if (
                self._was.get(who) is self._now.get(who)
                and who not in self._scores
                and who not in self._facts
            ):
                continue
            was, now = self._sheet_before(who), self._sheet_now(who)
            if now is None:
                continue
            to = self._whispered.get(who)
            for text, matters in self._facts_due(who, was, now):
                yield who, ChatLine(text, to, matters, whole=True)
            if self._scores.get(who, was and was.momentum) != now.momentum:
                crossed = self._zone(was or self._new_sheet()) != self._zone(now)
                yield who, ChatLine(self.scores_of([who]), to, crossed or who in self._matters)

    def scores_of(self, characters: Iterable[str]) -> str:
        """These characters' scores in words. Empty if the table may not hear scores."""
        if not self._table.may_see(Secrecy.SCORES):
            return ""
        said = {
            who: say("{name} is now at {score}", name=self._table.name(who), score=sheet.momentum)
            for who in characters
            if (sheet := self._sheet_now(who))
        }
        return ", ".join(said.values())

    def _facts_due(self, who: str, was: Sheet | None, now: Sheet) -> Iterator[tuple[str, bool]]:
        before, name = was or self._new_sheet(), self._table.name(who)
        term = self._campaign.ruleset.term
        heard = self._display.facts(before) | self._facts.get(who, {})
        for key, text in self._display.facts(now).items():
            if heard.get(key) != text:
                yield f"{name}: {text}", True
        for condition in now.conditions:
            if condition not in before.conditions:
                yield say("{name}: {condition}", name=name, condition=term(condition)), False
        for condition in before.conditions:
            if condition not in now.conditions:
                yield say("{name}: no longer {condition}", name=name, condition=term(condition)), False

    def _zone(self, sheet: Sheet) -> tuple[bool, ...]:
        return tuple(sheet.momentum < line for line in self._display.thresholds(self._campaign.rules))

    def _new_sheet(self) -> Sheet:
        sheet: Sheet = self._campaign.ruleset.new_sheet(self._campaign.rules)
        return sheet

    def _sheet_before(self, who: str) -> Sheet | None:
        """The sheet that players knew before the change: a new one for a newcomer.

        None for a character who returns to the party, or whose score was hidden.
        """
        if who in self._was:
            return cast(Sheet, self._was[who].sheet)
        campaign, first = self._campaign, self._change.first
        earlier = (
            campaign[position].event for position in campaign.timeline.about([who]) if position < first
        )
        is_back = any(
            isinstance(event, Personal) and not getattr(event, "secret", False) for event in earlier
        )
        return None if is_back else self._new_sheet()

    def _sheet_now(self, who: str) -> Sheet | None:
        """Today's sheet: a new one if all the character's entries are undone, and None if they have left."""
        if who in self._now:
            return cast(Sheet, self._now[who].sheet)
        party = self._campaign.party
        has_left = party.is_retired(who) or party.who(who) != who or self._campaign.roster.is_npc(who, False)
        return None if has_left else self._new_sheet()
