"""Where one fight stops and the next begins."""

from momentum_service.protocol.events import Event, RulesChanged, SessionEnded

LULL = 30 * 60 * 1000  # without an attack, after which a fight is over


def ends_fight(event: Event) -> bool:
    if isinstance(event, RulesChanged):
        return event.set.get("fight_dc", 0) is None
    return isinstance(event, SessionEnded)
