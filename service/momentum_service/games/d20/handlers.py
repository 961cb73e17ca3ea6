"""What the d20 game does with its commands, and with a VTT's rolls and sheets."""

from typing import cast

from momentum_adapters.readings import ActorState, AnnouncedDc, D20Test
from momentum_service.app.corrections import counting_roll
from momentum_service.app.handler import Handler, Importing, Joined
from momentum_service.app.roll_lines import RollLine, line_handler
from momentum_service.app.typed_conditions import one_each
from momentum_service.app.unit_of_work import UnitOfWork
from momentum_service.catalogue import say, to_say
from momentum_service.games.d20 import burns, calls, settle, vtt_tests
from momentum_service.games.d20.button_commands import AddToTotal, ApplyExhaustion, EnterRoll, Settle
from momentum_service.games.d20.conditions import proofread_condition
from momentum_service.games.d20.roll_line import read_roll
from momentum_service.games.d20.rules.commands import MAX_EXHAUSTION, AmendRoll, Burn, CallRoll, Roll
from momentum_service.games.d20.rules.events import ExhaustionSet, RollMade
from momentum_service.protocol.cards import Effect, Notice
from momentum_service.protocol.commands import Condition
from momentum_service.protocol.events import RulesChanged
from momentum_service.protocol.reading import convert
from momentum_service.protocol.replies import Refusal
from momentum_service.protocol.shim_frames import EndFight
from momentum_service.vtts import vtt_of

ESTIMATING = to_say(
    "A d20 roll with no DC now takes one from the play around it, and its card says "
    "which. To stop that, turn off the house rule “Estimate missing DCs”."
)


def _add_to_total(work: UnitOfWork, command: AddToTotal) -> None:
    roll = counting_roll(work.campaign, command.target).effective
    total = (
        cast(RollMade, work.campaign.rolls.current(work.campaign.log.position_of(roll.entry))).total
        + command.by
    )
    fields = {"id": roll.entry, "targets": [roll.entry], "total": total, "reason": command.reason}
    work.execute(convert(fields, AmendRoll))


def _apply_exhaustion(work: UnitOfWork, command: ApplyExhaustion) -> None:
    sheet = work.campaign.party.sheet(command.character)
    if sheet is None or sheet.exhaustion <= sheet.exhaustion_set:
        raise Refusal("invalid", say("That exhaustion is on the sheet already."))
    work.append(ExhaustionSet(character=command.character, level=sheet.exhaustion))


def _joined(work: UnitOfWork, joined: Joined) -> None:
    if not joined.vtt.typed_rolls_are_tests:
        _set_unless_chosen(work, "bare_rolls", "ignore")
    if _set_unless_chosen(work, "estimate_dcs", True, provisional=work.campaign.game_is_open):
        work.notices.append(Notice(say(ESTIMATING), "gm"))


def _set_unless_chosen(work: UnitOfWork, rule: str, value: object, provisional: bool = False) -> bool:
    """Sets a rule that the table never has, and says whether that takes effect now.

    If an import set it, this value waits behind that one, for the case that the import is taken back.
    """
    history = work.campaign.house_rules
    if history.has_set(rule):
        return False
    waits = history.set_by(rule) is not None
    work.append(RulesChanged(set={rule: value}, provisional=provisional, fallback=waits), routine=True)
    return not waits


def _importing(work: UnitOfWork, news: Importing) -> None:
    """An import is under the rules that its VTT gets live, wherever it lands, unless the GM chose others."""
    history = work.campaign.house_rules
    typed = next((roll for roll in news.rolls if isinstance(roll, D20Test) and roll.bare), None)
    if typed and (vtt := vtt_of(typed.id)) and not vtt.typed_rolls_are_tests:
        is_chosen = history.has_set("bare_rolls") and work.campaign.rules.bare_rolls == "count"
        if not (is_chosen or "bare_rolls" in news.rules):
            news.meanwhile["bare_rolls"] = "ignore"
    is_new = not (history.has_set("estimate_dcs") or history.set_by("estimate_dcs"))
    if news.rules.get("estimate_dcs", True) and (is_new or work.campaign.rules.estimate_dcs):
        news.turned_on["estimate_dcs"] = True


def _follow_sheet(work: UnitOfWork, state: ActorState) -> None:
    """Logs a level of exhaustion that a person set on the sheet. A sheet that is only behind gets ours."""
    character, known = state.speaker.id, state.known
    if state.exhaustion is None or work.campaign.party.is_retired(character):
        return
    level = max(0, min(state.exhaustion, MAX_EXHAUSTION))
    ours = work.campaign.party.sheet(character).exhaustion_set
    if level != ours and not (known and known.exhaustion == level):
        work.append(ExhaustionSet(character=character, level=level), routine=True)
        ours = level
    if known and known.exhaustion != ours:  # even if the sheet shows it, since the shim then records it
        work.effects.append(Effect(character, "exhaustion", ours))


HANDLERS: dict[type, Handler] = {
    Burn: Handler(burns.burn, owner=lambda _, burn: burn.character, request=burns.request),
    CallRoll: Handler(calls.call),
    Roll: Handler(settle.log_typed_roll),
    Condition: Handler(proofread=proofread_condition, unpack=one_each),
    EnterRoll: Handler(settle.enter_roll),
    RollLine: line_handler(read_roll),
    Settle: Handler(settle.settle),
    AddToTotal: Handler(_add_to_total),
    ApplyExhaustion: Handler(_apply_exhaustion),
    EndFight: Handler(lambda work, _: settle.end_fight(work)),
    D20Test: Handler(vtt_tests.count_test),
    AnnouncedDc: Handler(vtt_tests.log_announced_dc),
    Importing: Handler(_importing),
    Joined: Handler(_joined),
    ActorState: Handler(_follow_sheet),
}
