"""The answer to `why` in a VTT's chat."""

from momentum_service.catalogue import say, say_count
from momentum_service.protocol.events import Rolled
from momentum_service.views.audience import Audience
from momentum_service.views.display import display_of
from momentum_service.views.history.listing import History
from momentum_service.views.history.rows import Row
from momentum_service.views.history.why import source_of, why
from momentum_service.views.table.contests import result_for_table
from momentum_service.views.text import moved

STEPS = 5


def why_in_words(audience: Audience, character: str) -> str:
    """The summary, and then a line for each of the last few steps that moved the score."""
    found = why(History(audience, dice=True), character, STEPS)
    lines = [found.summary]
    if found.earlier:
        lines.append(say_count("The last step:", "The last {count} steps:", len(found.rows)))
    return "\n".join((*lines, *(_step(audience, row) for row in found.rows)))


def _step(audience: Audience, row: Row) -> str:
    campaign = audience.campaign
    position = campaign.log.position_of(row.id)
    step, said = campaign.rulings.step(position), [row.text]
    event = step.effective.event if step else None
    if isinstance(event, campaign.ruleset.events) and not isinstance(event, Rolled):
        said = [display_of(campaign).describe(event)]
    if step and step.ruling and not audience.sees_outcome(step):
        said = [say("a private roll")]
    elif step and step.ruling:
        if isinstance(event, Rolled) and len(campaign.rolls.throws(position)) > 1:
            said.append(say("rolled again"))
        said += audience.texts(result_for_table(campaign, position, audience.now))
        if audience.is_gm:
            said.append(row.target)
        elif not campaign.rulings.is_burn(step) and (note := source_of(audience, step).note):
            said.append(say(note))
    if row.now:
        said = [moved(row.now.before, row.now.after), *said, row.now.why]
    return " · ".join(filter(None, said))
