"""The d20 game as the table sees it."""

from collections.abc import Iterable
from itertools import islice
from typing import cast

from momentum_service.games.d20 import buttons, card_text, contests, groups
from momentum_service.games.d20.findings import findings
from momentum_service.games.d20.forms import FORMS
from momentum_service.games.d20.measures import CHECKUP, MEASURES
from momentum_service.games.d20.rules.commands import SetExhaustion
from momentum_service.games.d20.rules.events import ExhaustionSet, RollMade
from momentum_service.games.d20.rules.house_rules import D20Rules
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.change import Change
from momentum_service.ledger.fold import CharacterStates, in_party
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.protocol.commands import Command
from momentum_service.protocol.events import Rolled
from momentum_service.protocol.rulings import Ruling
from momentum_service.views.display import Content, Display, Menu


class D20Display(Display):
    describe = staticmethod(card_text.describe)
    target = staticmethod(card_text.target)
    findings = staticmethod(findings)
    seat = staticmethod(buttons.seat)
    panel = staticmethod(buttons.panel)
    winner = staticmethod(contests.winner)

    def total(self, roll: Rolled) -> int:
        return cast(RollMade, roll).total

    def explain(self, ruling: Ruling, rules: D20Rules) -> str:
        return card_text.explain(ruling.reasons + ruling.flags, rules)

    def card(self, campaign: Campaign, position: int, step: FoldResult) -> Content:
        row = buttons.row(campaign, position, step) if isinstance(step.effective.event, RollMade) else ()
        if (ruling := step.ruling) is None:
            return Content(buttons=row)
        low = not step.effective.held and "low_momentum" in (campaign.as_played(position) or ruling).reasons
        parts = (*card_text.table_parts(step, ruling, low), *card_text.gm_parts(campaign, step, ruling, low))
        return Content(parts, row, loud=low, matters=card_text.matters(ruling, step.rules))

    def import_warnings(self, steps: list[FoldResult]) -> Iterable[str]:
        if paused := sum(step.rules.paused for step in steps):
            yield f"{paused} of these rolls fall in a pause and move nothing; import them with 'paused' off."

    def harms(self, campaign: Campaign, was: CharacterStates) -> Iterable[tuple[str, Command]]:
        for who, state in in_party(campaign.states).items():
            level, now = was[who].sheet.exhaustion if who in was else 0, state.sheet.exhaustion
            if now > level:
                said = f"{campaign.name(who)} goes from exhaustion {level} to {now}"
                clear = SetExhaustion(id=who, character=who, level=level)
                yield f"{said}, which nobody suffered at the table.", clear

    def redraw(self, campaign: Campaign, change: Change) -> Iterable[int]:
        """Once exhaustion is on the sheet, the cards that caused it stop offering to put it there."""
        if ExhaustionSet not in [type(entry.event) for entry in campaign.entries[change.first - 1 :]]:
            return ()
        recent = islice(campaign.rolls_before(), groups.REACH)
        return [position for position, step in recent if step.ruling and "exhaustion" in step.ruling.reasons]


DISPLAY = D20Display(
    forms=FORMS,
    menus={
        "roll": Menu(buttons.roll_menu),
        "contest": Menu(buttons.contest_menu),
        "seat": Menu(buttons.seat_menu),
    },
    measures=MEASURES,
    checkup=CHECKUP,
    questions={"burn": buttons.burn_question},
)
