"""A VTT joins: whether its world belongs to the campaign, and the house rules that suit it."""

from msgspec import UNSET

from momentum_service.app.game import tell_game
from momentum_service.app.handler import Joined
from momentum_service.app.unit_of_work import UnitOfWork
from momentum_service.app.vtt_sheets import plays
from momentum_service.catalogue import say
from momentum_service.protocol.events import WorldAdded
from momentum_service.protocol.reading import quoted
from momentum_service.protocol.replies import OTHER_WORLD, Refused
from momentum_service.protocol.shim_frames import Join
from momentum_service.vtts import vtt_named


def join(work: UnitOfWork, frame: Join) -> Refused | None:
    """The first world belongs to the campaign, and any that the GM adopts. A join may name none."""
    vtt, same_game = vtt_named(frame.source), plays(work, frame.system)
    if frame.world is not UNSET:
        if not (same_game or work.campaign.game_is_open):
            message = say(
                "This world plays another game: its system is {system}, and this campaign plays {game}."
                " Make a campaign for it.",
                system=quoted(frame.system or ""),
                game=work.campaign.ruleset.name,
            )
            return Refused(id=work.id, code=OTHER_WORLD, message=message)
        worlds = work.campaign.vtt.worlds()
        if (vtt.name, frame.world) not in {(each.source, each.world) for each in worlds}:
            if worlds and not frame.adopt:
                message = _belongs_to(worlds[-1], frame.system)
                return Refused(id=work.id, code=OTHER_WORLD, message=message, adoptable=True)
            work.append(WorldAdded(source=vtt.name, world=frame.world, system=frame.system), routine=True)
    if same_game:
        tell_game(work, Joined(vtt))
    return None


def _belongs_to(world: WorldAdded, system: str | None) -> str:
    places = {"vtt": world.source.title(), "world": quoted(world.world)}
    if system and world.system and system != world.system:
        return say(
            "This campaign is played on {vtt}, in the world {world}, with the system {system}."
            " This world has {other}.",
            system=quoted(world.system),
            other=quoted(system),
            **places,
        )
    return say("This campaign is played on {vtt}, in the world {world}.", **places)
