"""The GM's less usual buttons, made only when a menu is opened."""

from itertools import filterfalse, islice
from typing import Any, cast

from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.protocol.cards import Button, Field
from momentum_service.protocol.events import ReplayRequested, Rolled
from momentum_service.views.audience import Audience
from momentum_service.views.buttons import correction, open_menu, undo
from momentum_service.views.corrections.summaries import headline
from momentum_service.views.display import display_of

RECENT = 500  # rolls searched for a menu's choices


def menu(audience: Audience, name: str, about: str) -> list[Button]:
    """The game's own buttons, then the shared ones. An unknown menu is empty; most are the GM's alone."""
    campaign = audience.campaign
    own, shared = display_of(campaign).menus.get(name), _MENUS.get(name)
    if not (own and own.for_players):
        audience.require_gm()
    if name == "roll":
        if (step := campaign.rolls.step(about)) is None:
            return []
        about = step.effective.entry
    return [*(own.buttons(campaign, about) if own else ()), *(shared(campaign, about) if shared else ())]


def _describe(character: str, **fields: object) -> dict[str, Any]:
    return {"type": "character", "character": character, **fields}


def _roll(campaign: Campaign, entry: str) -> list[Button]:
    step = cast(FoldResult, campaign.rolls.step(entry))
    character, name = step.effective.character, campaign.party.name_in(step)
    position = campaign.log.position_of(entry)
    buttons = [
        undo("Undo", entry),
        correction("Replay", {"type": "replay", "target": entry}, "The next such roll takes its place"),
    ]
    earlier = (
        s for _, s in islice(campaign.rolls.before(position), RECENT) if s.effective.character == character
    )
    previous = next(earlier, None)
    if previous and not campaign.rolls.has_borrowed(position):
        command = {"type": "replay", "target": previous.effective.entry, "with": entry}
        title = headline(campaign, campaign.find(previous.effective.entry))
        buttons.append(correction("Replaces the previous roll", command, title))
    if replays := [replay for replay, _ in campaign.log.naming(position, ReplayRequested)]:
        buttons.append(undo("Undo the replay", campaign[replays[-1]].id))
    if step.effective.npc:
        buttons.append(correction(f"Track {name}", _describe(character, tracked=True)))
    else:
        buttons.append(correction(f"{name} is an NPC", _describe(character, tracked=False)))
    return [*buttons, open_menu(f"{name} is the same as…", "merge", character)]


def _seat(campaign: Campaign, character: str) -> list[Button]:
    sheet, roster = campaign.party.sheet(character), campaign.roster
    condition = {"type": "condition", "character": character}
    buttons = [
        Button("Set to", "gm", {"type": "adjust", "character": character}, field=Field("to", "number")),
        Button("Add a condition", "gm", condition | {"active": True}, field=Field("name", "text")),
        *(
            Button(f"No longer {held}", "gm", condition | {"name": held, "active": False})
            for held in (sheet.conditions if sheet else ())
        ),
        Button(
            "Rename",
            "gm",
            _describe(character),
            field=Field("name", "text", value=campaign.party.plain_name(character)),
        ),
        open_menu("Is the same as…", "merge", character),
        *(
            correction(f"Split off {campaign.party.own_name(alias)}", _describe(alias, same_as=None))
            for alias, real in roster.real.items()
            if real == character
        ),
    ]
    if campaign.vtt.rolled_as:
        buttons.append(open_menu("Give to a player…", "give", character))
    retire = correction(
        "Retire", _describe(character, retired=True), "They leave the party and keep their history"
    )
    return [*buttons, retire, correction("Stop tracking", _describe(character, tracked=False))]


def _merge(campaign: Campaign, character: str) -> list[Button]:
    others = (other for other in campaign.states if other != character)
    return [correction(campaign.party.name(other), _describe(character, same_as=other)) for other in others]


def _give(campaign: Campaign, character: str) -> list[Button]:
    given = campaign.roster.players.get(character, ())
    kept = (entry for entry in campaign.entries if not campaign.imports.is_taken_back(entry.position))
    names = {e.origin.player: e.sent_by for e in kept if e.origin and e.origin.player}
    return [
        Button(name, "gm", _describe(character, players=sorted({*given} ^ {player})), pressed=player in given)
        for player, name in names.items()
    ]


def _track(campaign: Campaign, _: str) -> list[Button]:
    """Those who retired or were dropped, then whoever rolled lately as an NPC."""
    roster = campaign.roster
    names = {who: campaign.party.own_name(who) for who, tracked in roster.tracked.items() if not tracked}
    for position in islice(filterfalse(campaign.imports.is_taken_back, campaign.order.before()), RECENT):
        event = campaign[position].event
        if isinstance(event, Rolled) and roster.is_npc(event.character, event.npc):
            names[event.character] = roster.names.get(event.character) or event.called or event.character
    retired = filter(campaign.party.is_retired, campaign.states)
    return [
        *(
            correction(f"Bring back {campaign.party.name(who)}", _describe(who, retired=False))
            for who in retired
        ),
        *(correction(name, _describe(who, tracked=True)) for who, name in islice(names.items(), 30)),
    ]


_MENUS = {"roll": _roll, "seat": _seat, "merge": _merge, "give": _give, "track": _track}
