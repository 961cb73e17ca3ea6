"""Entries and corrections in words, for the GM."""

from msgspec import UNSET

from momentum_service.game import GAMES
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.change import Change
from momentum_service.protocol import events
from momentum_service.protocol.events import Entry
from momentum_service.protocol.rulings import HELD
from momentum_service.views.text import words


def rule_label(game: str, rule: str) -> str:
    labels = {"show_changes": "Who sees the scores", **GAMES[game].display.forms.rule_labels}
    return labels.get(rule) or words(rule).capitalize()


def describe(campaign: Campaign, entry: Entry) -> str:
    """What an entry is, for the GM, without whose it is."""
    event = entry.event
    places = [f"#{position}" for position in campaign.named_by(entry.position)]
    named = " and ".join(places[:3] + [f"{len(places) - 3} more"] * (len(places) > 3))
    match event:
        case events.Rolled():
            return campaign.game.display.describe(campaign.current(entry.position))
        case events.ConditionAdded():
            return f"is {event.name}"
        case events.ConditionRemoved():
            return f"is no longer {event.name}"
        case events.MomentumAdjusted():
            return f"momentum set to {event.to}" if event.by is None else f"momentum {event.by:+}"
        case events.CharacterSeen():
            return "joins the party"
        case events.CharacterDescribed():
            return _description(campaign, event)
        case events.RulesChanged():
            game = campaign.game.name
            return " · ".join(f"{rule_label(game, k)}: {words(v)}" for k, v in event.set.items())
        case events.WorldAdded():
            return f"{event.source.title()} world {event.world} belongs here"
        case events.SessionEnded():
            return f"End of session: {event.title}" if event.title else "End of session"
        case events.RollAmended(first_dc=True):
            given = _amended(campaign, event)
            return f"{given[0].upper()}{given[1:]} for {named}"
        case events.RollAmended():
            return f"Amend {named}: {_amended(campaign, event)}"
        case events.EntryUndone():
            redo = all(isinstance(campaign.find(t).event, events.EntryUndone) for t in event.targets)
            return f"Redo what {named} undid" if redo else f"Undo {named}"
        case events.RequestMade():
            return f"{event.player.name} asks, for {campaign.name(event.character)}: {event.words}"
        case events.RequestDeclined():
            return f"No to {named}"
        case events.ContestDeclared():
            return f"Contest between {named}"
        case events.ReplayRequested():
            return f"Replace {places[0]} with {places[1]}" if event.with_roll else f"Replay {named}"
    return campaign.game.display.describe(event)


def headline(campaign: Campaign, entry: Entry) -> str:
    """What an entry is and whose."""
    event = entry.event
    if isinstance(event, events.Rolled):
        event = campaign.current(entry.position)
    if not isinstance(event, events.Personal):
        return describe(campaign, entry)
    name = event.character if isinstance(entry.event, events.CharacterDescribed) else ""
    if not name or name in campaign.states:
        name = campaign.name(event.character)
    return f"{(name == event.character and event.called) or name}: {describe(campaign, entry)}"


def _description(campaign: Campaign, event: events.CharacterDescribed) -> str:
    if event.name is not UNSET and event.tracked is True and event.same_as is UNSET:
        return "joins the party"
    parts = []
    if event.name is not UNSET:
        parts.append(f"named {event.name}")
    if event.tracked is not UNSET:
        parts.append("tracked" if event.tracked else "not tracked")
    if event.same_as is not UNSET:
        parts.append(
            f"the same as {campaign.name(event.same_as)}" if event.same_as else "their own character"
        )
    if event.retired is not UNSET:
        parts.append("retires" if event.retired else "is back from retirement")
    if event.players is not UNSET:
        parts.append(f"given to {len(event.players)} of the players")
    return ", ".join(parts) or "joins the party"


def _amended(campaign: Campaign, event: events.RollAmended) -> str:
    given = {k: v for k, v in event.changes.items() if v is not None and k not in ("npc", "called")}
    parts = []
    for name, value in given.items():
        if name == "secret":
            parts.append("made secret" if value else "released")
        elif name == "character":
            parts.append(f"now {campaign.name(value)}'s")
        else:
            parts.append(f"{'DC' if name == 'dc' else words(name)} {words(value)}")
    return ", ".join(parts) or ("no DC" if "dc" in event.changes else "rolled again")


def summary(campaign: Campaign, entry: Entry, change: Change) -> list[str]:
    """For the GM, in parts: what an entry does. It reads the same before and after."""
    what = headline(campaign, entry)
    if len(about := entry.event.named()) == 1:
        what += f" ({headline(campaign, campaign.find(about[0]))})"
    moved = [
        f"{campaign.name(who)} {was.sheet.momentum} → {campaign.states[who].sheet.momentum}"
        for who, was in change.states.items()
        if who in campaign.states and was.sheet.momentum != campaign.states[who].sheet.momentum
    ]
    moved += [
        f"{campaign.name(who)} now {state.sheet.momentum}"
        for who, state in campaign.states.items()
        if who not in change.states
    ]
    moved += [
        f"{was.called or who} leaves the party"
        for who, was in change.states.items()
        if who not in campaign.states
    ]
    return [what, ", ".join(moved) or "no score changes", *_knock_on(campaign, change)]


def _knock_on(campaign: Campaign, change: Change) -> list[str]:
    later, upsets = 0, []
    for position, old in change.steps.items():
        was, now = old.ruling if old else None, campaign.ruling(position)
        if was is None or now is None or was == now or position in change.aimed_at:
            continue
        later += 1
        if was.outcome != now.outcome and was.outcome not in (HELD, "unknown"):
            upsets.append(f"#{position} would now be {words(now.outcome)}, and stands as played")
        elif now.flags and not was.flags:
            upsets.append(f"#{position} would not have been allowed, and stands")
    count = [f"{later} later {'ruling changes' if later == 1 else 'rulings change'}"] if later else []
    return count + upsets[:3] + ([f"and {len(upsets) - 3} more like those"] if len(upsets) > 3 else [])
