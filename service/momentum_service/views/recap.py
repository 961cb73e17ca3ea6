"""How a session went for each character. Held rolls are left out, for the GM too."""

from msgspec import Struct

from momentum_service.ledger.ruleset import FoldResult
from momentum_service.ledger.sessions import Session
from momentum_service.protocol.events import Rolled
from momentum_service.views.audience import Audience
from momentum_service.views.text import counted


class Recap(Struct, frozen=True):
    title: str
    lines: list[str]  # one for each character

    @property
    def text(self) -> str:
        return "\n".join((self.title, *self.lines))


def recap(audience: Audience, session: Session) -> Recap:
    campaign = audience.campaign
    ruled: dict[str, list[FoldResult]] = {}
    for _, step in campaign.steps(campaign.during(session)):
        if step.ruling and not step.effective.held:
            ruled.setdefault(step.effective.character, []).append(step)
    lines = []
    for who, state in audience.states(campaign.states_at(session.last)).items():
        name, score = audience.name(who), state.sheet.momentum
        if steps := ruled.get(who):
            lines.append(
                f"{name} {campaign.sheet_before(steps[0]).momentum} → {score} · {_tally(audience, steps)}"
            )
        elif state.public:
            lines.append(f"{name} {score} · no rolls")
    return Recap(f"Session {session.number}" + (f": {session.title}" if session.title else ""), lines)


def _tally(audience: Audience, steps: list[FoldResult]) -> str:
    campaign = audience.campaign
    counts = {
        "roll": sum(isinstance(step.effective.event, Rolled) for step in steps),
        "burn": sum(map(campaign.is_burn, steps)),
    }
    for measure in campaign.game.display.measures:
        if measure.noun:
            counts[measure.noun] = sum(measure.applies(campaign.sheet_before(step), step) for step in steps)
    return ", ".join(counted(count, noun) for noun, count in counts.items() if count)
