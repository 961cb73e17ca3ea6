"""The d20 game as the table sees it."""

from collections.abc import Iterable
from itertools import islice
from typing import cast

from momentum_service.catalogue import say
from momentum_service.games.d20 import burns, buttons, card_text, contests, explanations, findings, groups
from momentum_service.games.d20.forms import FORMS
from momentum_service.games.d20.measures import CHECKUP
from momentum_service.games.d20.rules.events import ExhaustionSet, MomentumBurned, RollMade
from momentum_service.games.d20.rules.house_rules import D20Rules
from momentum_service.games.d20.rules.sheet import D20Sheet
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.change import Change
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.protocol.cards import Effect
from momentum_service.protocol.rulings import Ruling
from momentum_service.views.display import Alerts, Content, Contests, Display, Menu


class D20Display(Display):
    describe = staticmethod(card_text.describe)
    target = staticmethod(card_text.target)

    seat = staticmethod(buttons.seat)
    panel = staticmethod(buttons.panel)
    rule = staticmethod(explanations.rule)
    source = staticmethod(explanations.source)

    def bought(self, step: FoldResult, ruling: Ruling) -> str:
        return cast(MomentumBurned, step.effective.event).label or ""

    def explain(self, ruling: Ruling, rules: D20Rules) -> str:
        if rules.paused and not ruling.reasons:
            return say("paused, so this roll changes nothing")
        return card_text.explain(ruling.reasons + ruling.flags, rules)

    def card(self, campaign: Campaign, position: int, step: FoldResult) -> Content:
        row = buttons.row(campaign, position, step) if isinstance(step.effective.event, RollMade) else ()
        if (ruling := step.ruling) is None:
            return Content(buttons=row)
        low = (
            not step.effective.held
            and "low_momentum" in (campaign.rulings.as_played(position) or ruling).reasons
        )
        parts = (*card_text.table_parts(step, ruling, low), *card_text.gm_parts(campaign, step, ruling, low))
        return Content(parts, row, loud=low, matters=card_text.matters(ruling, step.rules))

    def thresholds(self, rules: D20Rules) -> tuple[int, ...]:
        return rules.low_below, rules.burn_from

    def facts(self, sheet: D20Sheet) -> dict[str, str]:
        return {"exhaustion": say("exhaustion {level}", level=sheet.exhaustion)}

    def redraw(self, campaign: Campaign, change: Change) -> Iterable[int]:
        """Recent cards that caused exhaustion, if a level changed: their offer to apply it comes or goes."""
        levels = (
            (was.sheet.exhaustion, was.sheet.exhaustion_set)
            != (now.sheet.exhaustion, now.sheet.exhaustion_set)
            for who, now in campaign.states.items()
            if (was := change.states.get(who)) and was is not now
        )
        recent = islice(campaign.rolls.before(), groups.REACH) if any(levels) else ()
        return [position for position, step in recent if step.ruling and "exhaustion" in step.ruling.reasons]

    def effects(self, campaign: Campaign, change: Change) -> list[Effect]:
        """Each level of exhaustion that was set or taken back, unless the sheet itself reported it."""
        reported = {
            entry.event.character
            for entry in campaign.entries[change.first - 1 :]
            if isinstance(entry.event, ExhaustionSet) and entry.routine
        }
        found = []
        for who, state in campaign.states.items():
            was = change.states[who].sheet.exhaustion_set if who in change.states else 0
            if state.sheet.exhaustion_set != was and who not in reported:
                found.append(Effect(who, "exhaustion", state.sheet.exhaustion_set))
        return found


DISPLAY = D20Display(
    forms=FORMS,
    menus={
        "roll": Menu(buttons.roll_menu),
        "contest": Menu(buttons.contest_menu),
        "seat": Menu(buttons.seat_menu),
    },
    alerts=Alerts(findings.findings, findings.import_warnings, findings.harms),
    contests=Contests(lambda roll: roll.total, contests.winner),
    highlights=explanations.HIGHLIGHTS,
    checkup=CHECKUP,
    request_wordings={"burn": burns.request_wording},
)
