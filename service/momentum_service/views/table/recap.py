"""How a session went for each character. Held rolls are left out, for the GM too."""

from msgspec import Struct
from msgspec.structs import replace

from momentum_service.catalogue import say, say_count
from momentum_service.ledger.campaign import Campaign
from momentum_service.ledger.ruleset import FoldResult
from momentum_service.ledger.sessions import Session
from momentum_service.protocol.events import Rolled
from momentum_service.views.audience import Audience
from momentum_service.views.display import display_of
from momentum_service.views.names import labels


class Recap(Struct, frozen=True):
    title: str
    lines: list[str]  # one for each character

    @property
    def text(self) -> str:
        return "\n".join((self.title, *self.lines))


def recap(audience: Audience, session: Session, character: str | None = None) -> Recap:
    """A line for each character whom the audience knows, or for just this one."""
    campaign = audience.campaign
    ruled = ruled_steps(campaign, session)
    lines, names = [], labels(audience)
    for who, state in audience.states(campaign.party.states_at(session.last)).items():
        if character not in (None, who):
            continue
        name, score = names.get(who) or audience.name(who), state.sheet.momentum
        if steps := ruled.get(who):
            start = campaign.rulings.sheet_before(steps[0]).momentum
            lines.append(f"{name} {start} → {score} · {tally(audience, steps)}")
        elif state.public and not state.retired_by:
            lines.append(say("{name} {score} · no rolls", name=name, score=score))
    return Recap(title_of(session), lines)


def title_of(session: Session) -> str:
    if session.title:
        return say("Session {number}: {title}", number=session.number, title=session.title)
    return say("Session {number}", number=session.number)


def ruled_steps(campaign: Campaign, session: Session) -> dict[str, list[FoldResult]]:
    """By character, the session's rolls and burns that count in the open."""
    ruled: dict[str, list[FoldResult]] = {}
    for _, step in campaign.rulings.steps(campaign.order.during(session)):
        if step.ruling and not step.effective.held:
            ruled.setdefault(step.effective.character, []).append(step)
    return ruled


def tally(audience: Audience, steps: list[FoldResult]) -> str:
    """Such as "12 rolls, 1 burn". For the table it counts what was played."""
    campaign = audience.campaign
    played = (campaign.rulings.as_played(campaign.log.position_of(step.effective.entry)) for step in steps)
    steps = [
        replace(step, ruling=audience.ruling(step, then)) for step, then in zip(steps, played, strict=True)
    ]
    rolls = sum(isinstance(step.effective.event, Rolled) for step in steps)
    burns = sum(map(campaign.rulings.is_burn, steps))
    said = [say_count("{count:,} roll", "{count:,} rolls", rolls)] if rolls else []
    if burns:
        said.append(say_count("{count:,} burn", "{count:,} burns", burns))
    for measure in display_of(campaign).checkup.measures:
        if measure.tally and (
            count := sum(measure.applies(campaign.rulings.sheet_before(step), step) for step in steps)
        ):
            said.append(measure.tally(count))
    return ", ".join(said)
