"""The d20 game as the table sees it."""

from collections.abc import Iterable
from itertools import islice
from typing import Any, cast

from momentum_adapters.readings import ActorState, D20Test
from momentum_service.app.game import GameCards
from momentum_service.app.unit_of_work import UnitOfWork
from momentum_service.games.d20 import buttons, card_text, settle
from momentum_service.games.d20.button_commands import AddToTotal, ApplyExhaustion, Settle
from momentum_service.games.d20.chat_commands import WORDS
from momentum_service.games.d20.measures import MEASURES
from momentum_service.games.d20.rules.commands import MAX_EXHAUSTION, AmendRoll, Burn
from momentum_service.games.d20.rules.events import ExhaustionSet, MomentumBurned, RollMade
from momentum_service.games.d20.rules.house_rules import D20Rules
from momentum_service.games.d20.rules.ruleset import check_burn
from momentum_service.games.d20.rules.rulings import against
from momentum_service.games.d20.rules.sheet import D20Sheet
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.change import Change
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.protocol.cards import Button, Card, Effect, Field, Notice, Seat
from momentum_service.protocol.commands import Command
from momentum_service.protocol.events import Entry, Event, RulesChanged
from momentum_service.protocol.reading import convert
from momentum_service.protocol.replies import Refusal
from momentum_service.protocol.rulings import Ruling
from momentum_service.views.audience import AsPlayers, seen_name

REROLL_WITHIN = 30 * 60 * 1000  # a saved world has lost the first roll, and an older one must not pass for it
RULE_LABELS = {
    "default_dc": "Usual DC",
    "fight_dc": "This fight's AC",
    "naturals": "Natural 20s and 1s",
    "contest_dc": "Contests",
    "burn_above_reset": "A burn must cost something",
    "secret_rolls": "Blind rolls",
    "bare_rolls": "Typed d20s",
    "ignored_conditions": "Conditions that do not count",
    "start": "Starting score",
    "reset_floor": "Lowest reset",
    "maximum_floor": "Lowest maximum",
    "low_below": "Low momentum",
    "burn_from": "Lowest burn",
}


class D20Cards(GameCards):
    reading = D20Test
    vtt_fields = ("die", "total", "dc", "secret")
    commands = (Settle, AddToTotal, ApplyExhaustion)
    words = WORDS
    rule_labels = RULE_LABELS
    measures = MEASURES

    def describe(self, event: Event) -> str:
        return card_text.describe(event)

    def explain(self, ruling: Ruling, rules: D20Rules) -> str:
        return card_text.explain(ruling.reasons + ruling.flags, rules)

    def target(self, step: FoldResult) -> str:
        return card_text.target(step)

    def needs_dc(self, step: FoldResult) -> bool:
        return settle.is_open(step) and not against(cast(RollMade, step.play.event), step.play, step.rules)

    def card(self, campaign: Campaign, position: int, step: FoldResult) -> Card:
        play, ruling, name = step.play, step.ruling, campaign.name_in(step)
        row = buttons.row(campaign, position, step) if isinstance(play.event, RollMade) else ()
        if ruling is None:
            return Card(play.entry, play.character, name, buttons=row)
        low = not play.held and "low_momentum" in (campaign.as_played(position) or ruling).reasons
        return Card(
            play.entry,
            play.character,
            name,
            card_text.public_line(step, ruling, low),
            card_text.gm_line(step, ruling, low),
            loud=low,
            matters=low or card_text.matters(ruling, step.rules),
            buttons=row,
        )

    def redraw(self, campaign: Campaign, change: Change) -> Iterable[int]:
        if ExhaustionSet not in [type(entry.event) for entry in campaign.log.entries[change.first - 1 :]]:
            return ()
        recent = islice(campaign.rolls_before(), settle.REACH)
        return [position for position, step in recent if step.ruling and "exhaustion" in step.ruling.reasons]

    def seat(self, character: str, name: str, sheet: D20Sheet, rules: D20Rules) -> Seat:
        return buttons.seat(character, name, sheet, rules)

    def table(self, rules: D20Rules, gm: bool) -> tuple[tuple[str, ...], tuple[Button, ...]]:
        return buttons.table(rules, gm)

    def menu(self, campaign: Campaign, menu: str, about: str) -> list[Button]:
        match menu:
            case "roll":
                return buttons.roll_menu(campaign, about)
            case "contest":
                return buttons.contest_menu(campaign, about)
            case "seat":
                command = {"type": "exhaustion", "character": about}
                return [Button("Exhaustion", "gm", command, field=Field("level", "number"))]
        return []

    def perform(self, work: UnitOfWork, command: Command) -> None:
        campaign = work.campaign
        match command:
            case Settle():
                settle.settle(work, command)
            case AddToTotal():
                play = settle.counting_roll(campaign, command.target).play
                total = cast(RollMade, play.event).total + command.by
                fields = {"id": play.entry, "targets": [play.entry], "total": total, "reason": command.reason}
                work.do(convert(fields, AmendRoll))
            case ApplyExhaustion():
                sheet = campaign.sheet(command.character)
                if sheet is None or sheet.exhaustion <= sheet.exhaustion_set:
                    raise Refusal("invalid", "That exhaustion is on the sheet already.")
                work.log(ExhaustionSet(character=command.character, level=sheet.exhaustion))
                work.effects.append(Effect(command.character, "exhaustion", sheet.exhaustion))
            case _:
                entry = work.do(command)
                if isinstance(entry.event, MomentumBurned) and entry.then:
                    score = f" Momentum {entry.then.before} → {entry.then.after}."
                    name = seen_name(campaign, entry.event.character, gm=False)
                    told = f"{name} burns momentum: a sure success."
                    work.notices.append(
                        Notice(told + score * (campaign.rules.show_changes != "gm"), "everyone")
                    )

    def acts_for(self, campaign: Campaign, command: Command) -> str | None:
        return command.character if isinstance(command, Burn) else None

    def request(self, campaign: Campaign, command: Command) -> Card:
        # The DC is the GM's to say, whatever the player typed.
        character = cast(Burn, command).character
        check_burn(Burn(id=command.id, character=character), AsPlayers(campaign))
        momentum = campaign.sheet(character).momentum
        burn = {"type": "burn", "character": character}
        question = f"{campaign.name(character)} asks to burn momentum. Is the DC below {momentum}?"
        return Card("", gm_line=question, buttons=(Button("Yes, burn", "gm", burn),))

    def end_fight(self, work: UnitOfWork) -> None:
        settle.end_fight(work)

    def roll(self, campaign: Campaign, reading: D20Test) -> dict[str, Any]:
        other = reading.other and {"die": reading.other.die, "total": reading.other.total}
        dice = {"kind": reading.kind, "die": reading.die, "total": reading.total, "other": other}
        return {"type": "roll", "dc": reading.dc, "bare": reading.bare, **dice}

    def rerolled(self, campaign: Campaign, reading: D20Test) -> int | None:
        if reading.replaces_total is None:
            return None
        character = campaign.timeline.roster.who(reading.speaker.id)
        for position, step in islice(campaign.rolls_before(), settle.REACH):
            entry, roll = campaign.log[position], cast(RollMade, step.play.event)
            if reading.made_at and reading.made_at - entry.played_at > REROLL_WITHIN:
                break
            totals = (roll.total, cast(RollMade, entry.event).total)
            if (step.play.character, roll.kind) == (
                character,
                reading.kind,
            ) and reading.replaces_total in totals:
                return position
        return None

    def before_roll(self, work: UnitOfWork, reading: D20Test) -> None:
        settle.forget_old_fight(work, reading.made_at)

    def after_roll(self, work: UnitOfWork, reading: D20Test, entry: Entry, new: bool) -> None:
        if new and not work.importing:
            settle.join_group(work, entry.position)

    def join(self, work: UnitOfWork, source: str) -> None:
        # Foundry's sheets say what a roll is for, so a typed d20 there is mostly a coin toss.
        changes = (work.campaign.log[place].event for place in work.campaign.timeline.rulebook.places[1:])
        if source == "foundry" and not any(
            isinstance(e, RulesChanged) and "bare_rolls" in e.set for e in changes
        ):
            work.log(RulesChanged(set={"bare_rolls": "ignore"}), routine=True)

    def follow_sheet(self, work: UnitOfWork, state: ActorState) -> None:
        if state.exhaustion is None:
            return
        level = max(0, min(state.exhaustion, MAX_EXHAUSTION))
        if level != work.campaign.sheet(state.speaker.id).exhaustion_set:
            work.log(ExhaustionSet(character=state.speaker.id, level=level), routine=True)
