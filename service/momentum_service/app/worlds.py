"""A VTT joins: whether its world belongs to the campaign, and the house rules that suit it."""

from msgspec import UNSET

from momentum_service.app.game import tell_game
from momentum_service.app.handler import Joined
from momentum_service.app.unit_of_work import UnitOfWork
from momentum_service.app.vtt_sheets import plays
from momentum_service.protocol.events import WorldAdded
from momentum_service.protocol.reading import quoted
from momentum_service.protocol.replies import OTHER_WORLD, Refused
from momentum_service.protocol.requests import Join
from momentum_service.vtts import vtt_named


def join(work: UnitOfWork, frame: Join) -> Refused | None:
    """The first world belongs to the campaign, and any that the GM adopts. A join may name none."""
    vtt, same_game = vtt_named(frame.source), plays(work, frame.system)
    if frame.world is not UNSET:
        if not (same_game or work.campaign.game_is_open):
            message = (
                f"This world plays another game: its system is {quoted(frame.system or '')}, and this"
                f" campaign plays {work.campaign.ruleset.name}. Make a campaign for it."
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
    said = f"This campaign is played on {world.source.title()}, in the world {quoted(world.world)}"
    if system and world.system and system != world.system:
        said += f", with the system {quoted(world.system)}. This world has {quoted(system)}"
    return f"{said}."
