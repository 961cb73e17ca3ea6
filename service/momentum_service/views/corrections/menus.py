"""The GM's less usual buttons, made only when a menu is opened."""

from itertools import filterfalse, islice
from typing import cast

from momentum_service.catalogue import say
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.protocol.cards import Button, Field
from momentum_service.protocol.commands import (
    AddCharacter,
    Adjust,
    Condition,
    DescribeCharacter,
    Replay,
)
from momentum_service.protocol.events import ReplayRequested, Rolled
from momentum_service.views.audience import Audience
from momentum_service.views.buttons import asking, correction, open_menu, undo
from momentum_service.views.corrections.summaries import headline
from momentum_service.views.display import display_of
from momentum_service.views.names import former_bearers

RECENT = 500  # rolls searched for a menu's choices


def menu(audience: Audience, name: str, about: str) -> list[Button]:
    """A menu's buttons, the game's first. An unknown menu is empty. Refuses a player a GM's menu."""
    campaign = audience.campaign
    own, shared = display_of(campaign).menus.get(name), _MENUS.get(name)
    if not (own and own.for_players):
        audience.require_gm()
    if name == "roll":
        if (step := campaign.rolls.step(about)) is None:
            return []
        about = step.effective.entry
    return [*(own.buttons(campaign, about) if own else ()), *(shared(campaign, about) if shared else ())]


def _roll(campaign: Campaign, entry: str) -> list[Button]:
    step = cast(FoldResult, campaign.rolls.step(entry))
    character, name = step.effective.character, campaign.party.name_in(step)
    position = campaign.log.position_of(entry)
    buttons = [
        undo(say("Undo"), entry),
        correction(say("Replay"), Replay(target=entry), say("The next such roll takes its place")),
    ]
    earlier = (
        s for _, s in islice(campaign.rolls.before(position), RECENT) if s.effective.character == character
    )
    previous = next(earlier, None)
    if previous and not campaign.rolls.has_borrowed(position):
        command = Replay(target=previous.effective.entry, with_roll=entry)
        title = headline(campaign, campaign.find(previous.effective.entry))
        buttons.append(correction(say("Replaces the previous roll"), command, title))
    if replays := [replay for replay, _ in campaign.log.naming(position, ReplayRequested)]:
        buttons.append(undo(say("Undo the replay"), campaign[replays[-1]].id))
    if step.effective.npc:
        buttons.append(
            correction(say("Track {name}", name=name), DescribeCharacter(character=character, tracked=True))
        )
    else:
        buttons.append(
            correction(
                say("{name} is an NPC", name=name), DescribeCharacter(character=character, tracked=False)
            )
        )
    return [*buttons, open_menu(say("{name} is the same as…", name=name), "merge", character)]


def _seat(campaign: Campaign, character: str) -> list[Button]:
    roster = campaign.roster
    buttons = [
        asking(say("Set to"), Adjust(character=character, to=0), Field("to", "number")),
        *(() if display_of(campaign).has_condition_buttons else _conditions(campaign, character)),
        asking(
            say("Rename"),
            DescribeCharacter(character=character),
            Field("name", "text", value=campaign.party.plain_name(character)),
        ),
        open_menu(say("Is the same as…"), "merge", character),
        *(
            correction(
                say("Split off {name}", name=campaign.party.own_name(alias)),
                DescribeCharacter(character=alias, same_as=None),
            )
            for alias, real in roster.real.items()
            if real == character
        ),
    ]
    if campaign.vtt.rolled_as:
        buttons.append(open_menu(say("Give to a player…"), "give", character))
    retire = correction(
        say("Retire"),
        DescribeCharacter(character=character, retired=True),
        say("They leave the party and keep their history"),
    )
    return [
        *buttons,
        retire,
        correction(say("Stop tracking"), DescribeCharacter(character=character, tracked=False)),
    ]


def _conditions(campaign: Campaign, character: str) -> list[Button]:
    sheet = campaign.party.sheet(character)
    return [
        asking(
            say("Add a condition"),
            Condition(character=character, name="", active=True),
            Field("name", "text"),
        ),
        *(
            Button(
                say("No longer {condition}", condition=campaign.ruleset.term(held)),
                "gm",
                Condition(character=character, name=held, active=False),
            )
            for held in (sheet.conditions if sheet else ())
        ),
    ]


def _merge(campaign: Campaign, character: str) -> list[Button]:
    others = (other for other in campaign.states if other != character)
    return [
        correction(campaign.party.name(other), DescribeCharacter(character=character, same_as=other))
        for other in others
    ]


def _give(campaign: Campaign, character: str) -> list[Button]:
    given = campaign.roster.players.get(character, ())
    kept = (entry for entry in campaign.entries if not campaign.imports.is_taken_back(entry.position))
    names = {e.origin.player: e.sent_by for e in kept if e.origin and e.origin.player}
    return [
        Button(
            name,
            "gm",
            DescribeCharacter(character=character, players=tuple(sorted({*given} ^ {player}))),
            pressed=player in given,
        )
        for player, name in names.items()
    ]


def _track(campaign: Campaign, _: str) -> list[Button]:
    """A button to add each character who retired, is no longer tracked, or rolled lately as an NPC."""
    roster = campaign.roster
    names = {who: campaign.party.own_name(who) for who, tracked in roster.tracked.items() if not tracked}
    for position in islice(filterfalse(campaign.imports.is_taken_back, campaign.order.before()), RECENT):
        event = campaign[position].event
        if isinstance(event, Rolled) and roster.is_npc(event.character, event.npc):
            names[event.character] = roster.names.get(event.character) or event.called or event.character
    retired = filter(campaign.party.is_retired, campaign.states)
    return [
        *(
            correction(
                say("Bring back {name}", name=campaign.party.name(who)),
                DescribeCharacter(character=who, retired=False),
            )
            for who in retired
        ),
        *(
            correction(name, DescribeCharacter(character=who, tracked=True))
            for who, name in islice(names.items(), 30)
        ),
    ]


def _namesakes(campaign: Campaign, name: str) -> list[Button]:
    """The ways to add someone under the name of a character who retired or was merged."""
    party = campaign.party
    back = [
        correction(
            say("Bring back {name}", name=party.name(who)), DescribeCharacter(character=who, retired=False)
        )
        if party.who(who) == who
        else correction(
            say("Separate {name} from {other}", name=party.own_name(who), other=party.name(who)),
            DescribeCharacter(character=who, same_as=None, tracked=True),
        )
        for who in former_bearers(campaign, name)
    ]
    return [*back, Button(say("Make a new {name}", name=name), "gm", AddCharacter(name=name, anew=True))]


_MENUS = {
    "roll": _roll,
    "seat": _seat,
    "merge": _merge,
    "give": _give,
    "track": _track,
    "namesakes": _namesakes,
}
