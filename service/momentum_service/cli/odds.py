"""`momentum odds`: the exact chances of an Ironsworn Strike."""

from collections.abc import Iterator
from itertools import product
from typing import Annotated, cast

import typer
from msgspec.structs import asdict, replace

from momentum_service.cli.common import Problem, grid, out, print_json, say
from momentum_service.cli.options import UnusedDb
from momentum_service.games.ironsworn.rules.combat import RANKS
from momentum_service.games.ironsworn.rules.commands import Ability, Outcome, Rank
from momentum_service.games.ironsworn.rules.dice import thrown
from momentum_service.games.ironsworn.rules.events import MoveMade
from momentum_service.games.ironsworn.rules.house_rules import IronswornRules
from momentum_service.games.ironsworn.rules.moves import STRIKE
from momentum_service.games.ironsworn.rules.odds import D6, D10, Odds, Plan, odds
from momentum_service.games.ironsworn.rules.sheet import MAXIMUM, MINIMUM, NEW, SwornSheet
from momentum_service.games.ironsworn.seats import ABILITIES
from momentum_service.protocol.reading import nearest, quoted

app = typer.Typer()

# A row: the hit that is in hand (none: before the roll), the plan, and whether blows are traded.
Row = tuple[Outcome | None, Plan, bool]
_BEFORE_THE_ROLL: dict[str, Row] = {
    "Plain": (None, Plan(), False),
    "Trading Blows": (None, Plan(), True),
    "Strong: re-roll one": (None, Plan("strong_hit"), False),
    "Strong: re-roll both": (None, Plan("strong_hit", both=True), False),
    "Weak: re-roll": (None, Plan("weak_hit"), False),
}
_WITH_A_HIT: dict[str, Row] = {
    "Strong: keep": ("strong_hit", Plan(), False),
    "Strong: re-roll one": ("strong_hit", Plan("strong_hit"), False),
    "Strong: re-roll both": ("strong_hit", Plan("strong_hit", both=True), False),
    "Weak: keep": ("weak_hit", Plan(), False),
    "Weak: re-roll": ("weak_hit", Plan("weak_hit"), False),
}
_HEADINGS = ("", "Strong", "Weak", "Miss", "Dealt", "Taken", "Momentum", "Spirit")


@app.command("odds")
def show_odds(
    bonus: Annotated[int, typer.Option(min=-10, max=20, help="The stat plus any adds.")] = 2,
    momentum: Annotated[int, typer.Option(min=MINIMUM, max=MAXIMUM, help="Held before the move.")] = 2,
    ability: Annotated[
        list[str] | None, typer.Option(help=f"Give it once for each: {', '.join(ABILITIES)}.")
    ] = None,
    foe: Annotated[str, typer.Option(help=f"For Trading Blows: {', '.join(RANKS)}.")] = "dangerous",
    harm: Annotated[int, typer.Option(min=0, max=20, help="1 without a deadly weapon.")] = 2,
    score: Annotated[
        int | None,
        typer.Option(min=2, max=10, help="Compare the choices once a hit with this score is rolled."),
    ] = None,
    burn: Annotated[bool, typer.Option("--burn", help="Burn whenever that improves the outcome.")] = False,
    cost: Annotated[bool, typer.Option("--cost", help="The house rule risky_strike_cost.")] = False,
    penalty: Annotated[bool, typer.Option("--penalty", help="The house rule risky_strike_penalty.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print exact fractions.")] = False,
    db: UnusedDb = "",
) -> None:
    """Show the exact odds of an Ironsworn Strike: plain, with Trading Blows, and as a Risky Strike."""
    abilities = tuple(cast(Ability, _one_of("ability", name, tuple(ABILITIES))) for name in ability or ())
    sheet = replace(NEW, momentum=momentum, abilities=abilities, harm=harm)
    rank = cast(Rank, _one_of("rank", foe, RANKS))
    rules = IronswornRules(game="ironsworn", risky_strike_cost=cost, risky_strike_penalty=penalty)
    rows = {}
    for label, (hit, plan, trades) in (_BEFORE_THE_ROLL if score is None else _WITH_A_HIT).items():
        moves = _strikes(bonus, score, rank if trades else None)
        throws = [dice for dice in (thrown(move, sheet) for move in moves) if hit in (None, dice.outcome)]
        rows[label] = odds(throws, replace(plan, burns=burn), rules)
    if as_json:
        print_json({label: {k: str(v) for k, v in asdict(row).items()} for label, row in rows.items()})
        return
    which = f"at {bonus:+}" if score is None else f"that hit with a score of {score}"
    say(f"A Strike {which}, with momentum {momentum}.")
    out.print(grid(_HEADINGS, ((label, *_cells(row)) for label, row in rows.items()), numbers=range(1, 8)))
    say(*_notes(sheet, rank if score is None else None, burn))


def _one_of(noun: str, typed: str, choices: tuple[str, ...]) -> str:
    name = typed.casefold().replace("-", "_")
    if name not in choices:
        raise Problem(f"There is no {noun} {quoted(typed)}{nearest(name, choices)}")
    return name


def _strikes(bonus: int, score: int | None, foe: Rank | None) -> list[MoveMade]:
    # A given score has no action die left to cancel.
    actions = [(die, bonus) for die in D6] if score is None else [(None, score)]
    return [
        MoveMade(character="", move=STRIKE, action_die=die, bonus=adds, challenge=challenge, trade_blows=foe)
        for (die, adds), challenge in product(actions, product(D10, D10))
    ]


def _cells(row: Odds) -> Iterator[str]:
    yield from (f"{float(chance):.1%}" for chance in (row.strong_hit, row.weak_hit, row.miss))
    yield from (f"{float(harm):.2f}" for harm in (row.harm_dealt, row.harm_taken))
    yield from (f"{float(change):+.2f}" for change in (row.momentum, row.spirit))


def _notes(sheet: SwornSheet, foe: Rank | None, burn: bool) -> Iterator[str]:
    yield "Harm dealt, harm taken and the changes to momentum and spirit are averages."
    if foe:
        yield f"The foe is {foe}. A Risky Strike's row re-rolls every hit of that kind."
    if "risky_striker_3" in sheet.abilities:
        yield "Every re-rolled die that is not beaten is ignored for spirit."
    yield "Momentum is burned whenever that helps." if burn else "Momentum is not burned (see --burn)."
