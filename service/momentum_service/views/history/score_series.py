"""Each character's score through a campaign, today and as it was announced."""

from itertools import filterfalse

from msgspec import Struct

from momentum_service.ledger.sessions import Session
from momentum_service.protocol.events import RulesChanged
from momentum_service.views.history.corrected import as_told, is_aimed_at
from momentum_service.views.history.listing import History
from momentum_service.views.history.rows import scores


class Point(Struct, frozen=True, order=True, gc=False):
    x: int  # counts in the order of play; for a viewer only what they see, since a gap would tell of the rest
    position: int
    score: int
    then: int | None = None  # only a ruling is announced
    burn: bool = False
    corrected: bool = False


class Series(Struct, frozen=True):
    lines: dict[str, list[Point]]
    sessions: list[tuple[int, int]]  # the number of each, and the x at which it starts

    def busiest(self, most: int) -> list[str]:
        """The characters with the most points, in the party's order."""
        chosen = sorted(self.lines, key=lambda who: -len(self.lines[who]))[:most]
        return [who for who in self.lines if who in chosen]


def score_series(history: History, only: Session | None = None) -> Series:
    """A line for each character who has a point in the campaign, or in `only` this session."""
    campaign = history.campaign
    lines: dict[str, list[Point]] = {who: [] for who in history.party}
    starts: dict[int, int] = {}
    seen, whole_log = 0, history.audience.is_gm
    places = {
        p: x for x, p in enumerate(filterfalse(campaign.imports.is_void, campaign.order.after(0)), start=1)
    }
    for session in [only] if only else history.sessions:
        for position in campaign.order.during(session):
            entry = campaign[position]
            if whole_log and position in places:
                points = _gm_points(history, places[position], position, lines)
            elif (step := campaign.rulings.step(position)) and history.audience.sees_entry(entry):
                seen, score = seen + 1, scores(campaign, step)[1]
                points = {
                    step.effective.character: Point(
                        seen, position, score, burn=history.audience.sees_burn(step)
                    )
                }
            else:
                continue
            for who, point in points.items():
                lines[who].append(point)
                starts.setdefault(session.number, point.x)
    return Series({who: points for who, points in lines.items() if points}, list(starts.items()))


def _gm_points(history: History, x: int, position: int, lines: dict[str, list[Point]]) -> dict[str, Point]:
    campaign = history.campaign
    entry, step = campaign[position], campaign.rulings.step(position)
    if isinstance(entry.event, RulesChanged):  # a lowered maximum moves scores too
        now = {who: state.sheet.momentum for who, state in campaign.party.states_at(position).items()}
        moved = (who for who in now if lines[who] and lines[who][-1].score != now[who])
        return {who: Point(x, position, now[who]) for who in moved}
    told, corrected = entry.then, False
    if campaign.log.mentions_of(position):  # few entries are corrected
        told, corrected = as_told(campaign, entry), is_aimed_at(campaign, entry)
    if step and step.after:
        score = step.after.sheet.momentum
        then = told.after if told and told.character == step.effective.character else None
        return {
            step.effective.character: Point(
                x, position, score, then, campaign.rulings.is_burn(step), corrected
            )
        }
    if told and told.entry == entry.id and lines.get(told.character):  # it counted once, and does no longer
        score = lines[told.character][-1].score
        return {told.character: Point(x, position, score, told.after, corrected=True)}
    return {}
