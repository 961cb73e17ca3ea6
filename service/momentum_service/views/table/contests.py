"""A contest's sides, who won then and now, and its buttons for the GM, and its result for the table."""

from msgspec import Struct

from momentum_service.catalogue import say, to_say
from momentum_service.ledger.campaign import Campaign
from momentum_service.protocol.cards import Button
from momentum_service.protocol.commands import Replay
from momentum_service.protocol.rulings import Ruling
from momentum_service.views.audience import Audience, Owner, Part, Secrecy
from momentum_service.views.buttons import correction, undo
from momentum_service.views.corrections.summaries import whose
from momentum_service.views.display import Content, Side, display_of

# By outcome: on a card, and after a name.
_RESULTS = {
    "success": (to_say("Contest won"), to_say("wins the contest")),
    "failure": (to_say("Contest lost"), to_say("loses the contest")),
    "tie": (to_say("Contest tied"), to_say("ties the contest")),
}


class Contest(Struct, frozen=True):
    """A contest's sides and results, in words."""

    sides: str  # their names and totals
    then: str  # who won when it was declared; empty if that was not decided
    now: str

    @property
    def result(self) -> str:
        """Who wins, and who won at the time if that differs."""
        changed = self.then not in ("", self.now)
        return say("then {then}, now {now}", then=self.then, now=self.now) if changed else self.now


def rolls_of(campaign: Campaign, position: int) -> list[int]:
    """A contest's two rolls, at the places where they count."""
    return [campaign.rolls.original(roll) for roll in campaign.log.named_by(position)]


def contest(campaign: Campaign, position: int, now_at: int) -> Contest:
    """Nobody wins while a side still has to roll again at the time `now_at`."""
    game, rolls = display_of(campaign).contests, rolls_of(campaign, position)
    now = [
        _side(campaign, roll, campaign.rulings.at(roll), game.total(campaign.rolls.current(roll)))
        for roll in rolls
    ]
    then = [_side(campaign, roll, campaign.rulings.as_played(roll, before=position + 1)) for roll in rolls]
    counts = not any(map(campaign.log.is_undone, (position, *rolls)))
    awaited = awaits_dice(campaign, rolls, now_at)
    return Contest(
        say(
            "{one} {total} against {other} {other_total}",
            one=now[0].name,
            total=now[0].total,
            other=now[1].name,
            other_total=now[1].total,
        ),
        "" if awaited else game.winner(then),
        (counts and not awaited and game.winner(now)) or say("undecided"),
    )


def awaits_dice(campaign: Campaign, rolls: list[int], now_at: int) -> bool:
    return any(campaign.rolls.original(roll) in rolls for roll, _ in campaign.waits.rolls(now_at))


def result_for_table(campaign: Campaign, roll: int, now_at: int) -> tuple[Part, ...]:
    """Whether a roll won its contest, with nothing of the other side. Empty if it is ruled against none."""
    step = campaign.rulings.step(roll)
    if not (step and step.effective.rivals):
        return ()
    others = [other for _, other in campaign.rolls.contests_of(roll)]
    own = Owner(campaign, campaign.states).played_ruling(step)
    outcome = own and own.outcome
    if awaits_dice(campaign, [roll, *others], now_at):
        return (Part(say("Contest undecided"), Secrecy.SCORES, say("the contest is undecided")),)
    other = campaign.rulings.step(others[0]) if len(others) == 1 else None
    theirs = other and Audience(campaign).played_ruling(other)
    if other and theirs and theirs.outcome == outcome == "failure":
        return (Part(say("Both sides fail the contest"), Secrecy.SCORES, say("both sides fail the contest")),)
    if other and theirs and theirs.outcome == outcome == "success":  # each was ruled against a bare die
        total = display_of(campaign).contests.total
        lead = (total(step.effective.event) or 0) - (total(other.effective.event) or 0)
        outcome = "success" if lead > 0 else "failure" if lead < 0 else "tie"
    words = _RESULTS.get(outcome or "")
    return (Part(say(words[0]), Secrecy.SCORES, say(words[1])),) if words else ()


def _side(campaign: Campaign, roll: int, ruling: Ruling | None, total: int | None = None) -> Side:
    # A roll in several contests is ruled against the best of them, which says little of this one.
    outcome = ruling.outcome if ruling and len(campaign.rolls.contests_of(roll)) <= 1 else None
    return Side(whose(campaign, campaign.rolls.current(roll)), total, outcome)


def content(campaign: Campaign, position: int, now_at: int, shown_on: int | None = None) -> Content:
    """A contest's line and buttons, for its own card or for that of the roll at `shown_on`."""
    seen, entry = contest(campaign, position, now_at), campaign[position].id
    links = (_link(campaign, roll) for roll in rolls_of(campaign, position) if roll != shown_on)
    return Content(
        (Part(say("{sides}: {result}", sides=seen.sides, result=seen.result)),), (*corrections(entry), *links)
    )


def corrections(entry: str) -> tuple[Button, Button]:
    return (
        correction(say("Replay the contest"), Replay(target=entry), say("Both sides roll again")),
        undo(say("Not a contest"), entry),
    )


def _link(campaign: Campaign, roll: int) -> Button:
    return Button(
        say("{name}'s roll", name=whose(campaign, campaign.rolls.current(roll))),
        "gm",
        shows=campaign[roll].id,
    )
