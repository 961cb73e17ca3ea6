"""The GM's call for a roll, and which roll or burn takes it."""

import re

from msgspec.structs import replace

from momentum_adapters.readings import D20Test
from momentum_service.app.unit_of_work import UnitOfWork
from momentum_service.catalogue import say
from momentum_service.games.d20.labels import Test, named_test, named_tests
from momentum_service.games.d20.rules.commands import CallRoll, Roll
from momentum_service.ledger import calls
from momentum_service.ledger.campaign import Campaign
from momentum_service.protocol.events import Entry
from momentum_service.protocol.reading import checked
from momentum_service.protocol.replies import Refusal
from momentum_service.views.table.correction_notices import of_call

_NOUN = "(?:dc|cd|sg|dd|сл)"  # "DC" in each of the table's languages
_DC = re.compile(rf"(?:\b{_NOUN}\s*)?(?<![\w+-])([0-9]{{1,3}})\b|\b{_NOUN}([0-9]{{1,3}})\b", re.IGNORECASE)


def split_dc(typed: str) -> tuple[str, int | None]:
    """Typed words without their first number, and that number: "Stealth DC 15" is "Stealth" and 15."""
    found = _DC.search(typed)
    if not found:
        return typed, None
    rest = f"{typed[: found.start()]} {typed[found.end() :]}"
    return " ".join(rest.split()).strip(" ,:"), int(found[1] or found[2])


def call(work: UnitOfWork, command: CallRoll) -> None:
    """Opens a call, and tells the table what it is for. With no `dc`, the label holds it."""
    label, dc = split_dc(command.label) if command.dc is None else (command.label.strip(), command.dc)
    test = named_test(work.campaign, label)
    if dc is None or not test.subject:
        raise Refusal("invalid", say("A call needs what is rolled and its DC, as in: Perception 15"))
    if test.kind == "attack":
        raise Refusal("invalid", say("A call is for a check or a save. Give an AC on an attack's card."))
    if any(map(str.isdigit, label)):
        raise Refusal("invalid", say("The table hears what is called for, so leave other numbers out of it."))
    work.execute(checked(lambda: replace(command, label=label, dc=dc)))
    work.announce(lambda: [of_call(label)])


def call_for(campaign: Campaign, character: str, test: Test, *moments: int) -> Entry | None:
    """The call that a character's roll or burn takes, if one was open at one of these moments.

    A test with no subject takes the newest that they have not used. A call replaces an earlier one like it.
    """
    seen: list[Test] = []
    for entry in next(filter(None, (calls.open_at(campaign, moment) for moment in moments)), ()):
        label = calls.call_in(entry).label
        choices = [named_test(campaign, label), *named_tests(campaign, label)]
        standing = [called for called in choices if not any(map(called.matches, seen))]
        seen += choices
        fits = any(map(test.matches if test.subject else test.fits_kind, standing))
        is_used = campaign.party.who(character) in calls.takers(campaign, entry.id).values()
        if fits and test.kind != "attack" and not is_used:
            return entry
    return None


def taken_by(
    work: UnitOfWork, roll: Roll | D20Test, character: str, npc: bool, made_at: int | None = None
) -> str | None:
    """The id of the call that a new roll takes. `made_at` lets one that an outage held up take it too."""
    campaign, now = work.campaign, work.draft.now
    moments = (now, made_at) if made_at else (now,)
    if work.importing or not any(calls.recent(campaign, min(moments))):
        return None
    is_idle = roll.bare and roll.total == roll.die and not roll.label
    is_ignored = roll.bare and not roll.label and campaign.rules.bare_rolls == "ignore"
    if is_ignored or is_idle or campaign.roster.is_npc(character, npc):
        return None
    test = named_test(campaign, roll.label, None if roll.bare else roll.kind)
    if roll.kind == "attack" or (roll.label and not test.subject):
        return None
    found = call_for(campaign, character, test, *moments)
    return found.id if found else None
