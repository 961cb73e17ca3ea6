"""A burn: what it is for, whether the GM has given its DC already, and what the table is told."""

from itertools import takewhile

from msgspec.structs import replace

from momentum_adapters.readings import DEATH_SAVE_DC
from momentum_service.app import permissions
from momentum_service.app.unit_of_work import UnitOfWork
from momentum_service.catalogue import say
from momentum_service.games.d20.calls import call_for
from momentum_service.games.d20.groups import roll_in
from momentum_service.games.d20.labels import Test, named_test
from momentum_service.games.d20.rules.commands import Burn
from momentum_service.games.d20.rules.ruleset import check_burn
from momentum_service.ledger.calls import OPEN_FOR, call_in
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.decide import decide
from momentum_service.ledger.requests import DECISION, request_in
from momentum_service.protocol.cards import Button, Notice, Who
from momentum_service.protocol.events import Entry
from momentum_service.protocol.reading import convert
from momentum_service.protocol.replies import Refusal, Reply
from momentum_service.protocol.rulings import Ruling
from momentum_service.views.audience import Audience, Part, Players, Secrecy, notice, open_label

CARD_HOLDS_FOR = 10 * 60 * 1000  # an older card's DC was for another roll


def burn(work: UnitOfWork, command: Burn) -> None:
    """The GM's own burn, or their yes to a player's."""
    command = _from_dialog(work, command)
    if command.dc is None and work.dialog:
        command = replace(command, dc=_known_dc(work, command))
    _log(work, command)


def request(work: UnitOfWork, command: Burn, player: Who, typed: str) -> Reply | None:
    """Makes or refuses a player's burn if the GM has given its DC, and otherwise asks the GM."""
    campaign = work.campaign
    character = campaign.party.who(command.character)
    command = _from_dialog(work, replace(command, dc=None, momentum=None))
    check_burn(command, Audience(campaign))
    command = replace(command, dc=_known_dc(work, command))
    # A preview leaves no trace, so it must not show whether the DC is low enough.
    if command.dc is None or player.id is None or work.preview:
        is_settled = False
    elif refused := _refused(work, character, command):
        return refused
    else:
        is_settled = not _is_free(campaign, character)
    if is_settled:
        asked = permissions.log_request(work, character, command, player, typed, settled=True)
        _log(work, command, DECISION + asked.id)
    else:
        permissions.ask_gm(work, character, command, player, typed)
    return None


def _refused(work: UnitOfWork, character: str, command: Burn) -> Reply | None:
    """The refusal of a burn whose DC is too high. Only its notice for the GM names that DC."""
    campaign = work.campaign
    try:
        check_burn(command, Audience(campaign))
    except Refusal as refusal:
        name = campaign.party.name(character)
        told = say("{name}'s burn was refused, since the DC is {dc}.", name=name, dc=command.dc)
        refused = Players(campaign).refusal(refusal, character).reply(work.id)
        return replace(refused, notices=(Notice(told, "gm"),))
    return None


def _from_dialog(work: UnitOfWork, command: Burn) -> Burn:
    label, kind = (work.dialog.label, work.dialog.kind) if work.dialog else (command.label, command.kind)
    return replace(command, label=open_label(label), kind=kind)


def _test(campaign: Campaign, command: Burn) -> Test:
    return named_test(campaign, command.label, command.kind)


def _call(campaign: Campaign, command: Burn, now: int) -> Entry | None:
    return call_for(campaign, command.character, _test(campaign, command), now)


def _known_dc(work: UnitOfWork, command: Burn) -> int | None:
    """The DC that the GM has given for this very roll. As for a roll, its own outranks a call's."""
    dialog, test, now = work.dialog, _test(work.campaign, command), work.draft.now
    if dialog and dialog.dc is not None and now - (dialog.given_at or now) < CARD_HOLDS_FOR:
        return None if _has_rolled(work.campaign, command, dialog.given_at) else dialog.dc
    if test.matches(Test("death", "save")) and test.kind:
        return DEATH_SAVE_DC
    has_another = dialog and dialog.has_own_dc
    call = _call(work.campaign, command, now) if test.subject and not has_another else None
    return call_in(call).dc if call else None


def _has_rolled(campaign: Campaign, command: Burn, asked_at: int | None) -> bool:
    """Whether the character has made this roll since that moment. A burn comes before the dice."""
    if asked_at is None:
        return False
    since = takewhile(lambda found: found[1].effective.played_at >= asked_at, campaign.rolls.before())
    character, test = campaign.party.who(command.character), _test(campaign, command)
    rolls = (roll_in(step) for _, step in since if step.effective.character == character)
    return any(test.matches(named_test(campaign, roll.label, roll.kind)) for roll in rolls)


def _is_free(campaign: Campaign, character: str) -> bool:
    sheet = campaign.party.sheet(character)
    return bool(sheet.momentum <= sheet.reset)


def _log(work: UnitOfWork, command: Burn, entry_id: str | None = None) -> None:
    campaign = work.campaign
    call = _call(campaign, command, work.draft.now)
    event = replace(decide(campaign, command), call=call.id if call else None)
    if ruling := work.append(event, entry_id).then:
        work.announce(lambda: [_notice(Audience(campaign), command, ruling)])


def _notice(table: Audience, command: Burn, ruling: Ruling) -> Notice:
    name = table.name(command.character)
    burns = (
        say("{name} burns momentum for {label}: a sure success.", name=name, label=command.label)
        if command.label
        else say("{name} burns momentum: a sure success.", name=name)
    )
    score = say("Momentum {before} → {after}.", before=ruling.before, after=ruling.after)
    told = notice(table, " ".join(table.texts((Part(burns, Secrecy.OPEN), Part(score, Secrecy.SCORES)))))
    return replace(told, tone="burn", character=ruling.character, request="granted")


def request_wording(campaign: Campaign, asked: Entry) -> tuple[str, Button]:
    """The words of a player's request to burn, and the button for yes. Refuses a burn that no DC allows."""
    made = request_in(asked)
    command = replace(convert(made.wanted, Burn), character=campaign.party.who(made.character))
    check_burn(Burn(character=command.character), Audience(campaign))
    name, score = campaign.party.name(command.character), campaign.party.sheet(command.character).momentum
    sentences = [
        say("{name} asks to burn momentum for {label}.", name=name, label=command.label)
        if command.label
        else say("{name} asks to burn momentum.", name=name)
    ]
    is_attack = _test(campaign, command).kind == "attack"
    if command.dc is not None:
        sentences.append(say("The DC is {dc}, and their momentum is {score}.", dc=command.dc, score=score))
    elif is_attack:
        sentences.append(say("Is the AC below {score}?", score=score))
    else:
        sentences.append(say("Is the DC below {score}?", score=score))
    if command.dc is None and not command.label and (call := _call(campaign, command, asked.sent_at)):
        called = call_in(call)
        sentences.append(say("You called for {label}, DC {dc}.", label=called.label, dc=called.dc))
    elif command.dc is None and campaign.rules.fight_dc is not None and (is_attack or not command.label):
        sentences.append(say("This fight's AC is {number}.", number=campaign.rules.fight_dc))
    if _has_rolled(campaign, command, asked.sent_at - OPEN_FOR):
        sentences.append(say("{name} has just rolled for that.", name=name))
    if _is_free(campaign, command.character):
        sentences.append(say("This burn is free: it costs no momentum."))
    return " ".join(sentences), Button(say("Yes, burn"), "gm", replace(command, momentum=score))
