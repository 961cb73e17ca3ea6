"""`momentum odds`, against sums done by hand, the separate model, and the manual's table."""

import json
import re
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

from tests.support.ironsworn import STRIKE
from tests.support.ironsworn_model import new_character, play_move

MANUAL = Path(__file__).parents[4] / "docs" / "rules-ironsworn.md"


@pytest.fixture
def odds(momentum):
    def exact(*options):
        rows = json.loads(momentum("odds", "--json", *options).stdout)
        return {label: {k: Fraction(v) for k, v in row.items()} for label, row in rows.items()}

    return exact


def test_a_score_of_9_by_hand(odds):
    beats = Fraction(8, 10)
    both = odds("--score", 9)["Strong: re-roll both"]
    assert (both["strong_hit"], both["miss"]) == (beats**2, (1 - beats) ** 2)
    assert both["harm_dealt"] == beats**2 * 5 + 2 * beats * (1 - beats) * 4


def test_ignoring_dice_turns_risk_into_spirit(odds):
    both = odds("--score", 9, "--ability", "risky_striker_3")["Strong: re-roll both"]
    assert (both["strong_hit"], both["harm_dealt"], both["spirit"]) == (1, 5, Fraction(-4, 10))


def test_burning_helps_only_when_asked_for(odds):
    assert odds("--bonus", 0, "--momentum", 10)["Plain"]["strong_hit"] == Fraction(55, 600)
    assert odds("--bonus", 0, "--momentum", 10, "--burn")["Plain"]["strong_hit"] == Fraction(81, 100)


def test_every_row_agrees_with_the_model(odds):
    abilities = ["risky_striker_1", "risky_striker_2", "master_at_trading_blows_1"]
    options = [word for ability in abilities for word in ("--ability", ability)]
    found = odds("--bonus", 3, "--momentum", -4, "--foe", "Epic", "--penalty", *options)

    def rule(move, follow_ups=()):
        who = new_character() | {"momentum": -4, "abilities": abilities}
        return play_move(who, move, follow_ups, {"risky_strike_penalty": True})

    for label, row in found.items():
        expected = dict.fromkeys(row, Fraction(0))
        for die, *challenge in product(range(1, 7), range(1, 11), range(1, 11)):
            move = {
                "move": STRIKE,
                "action_die": die,
                "bonus": 3,
                "challenge": challenge,
                "risky_strike": True,
            }
            endings = [first := rule(move | {"trade_blows": "epic" if label == "Trading Blows" else None})]
            if label.lower().startswith(first["outcome"].removesuffix("_hit") + ":"):
                lower = challenge.index(min(challenge))
                again = [label.endswith("both") or place == lower for place in (0, 1)]
                faces = product(*(range(1, 11) if each else [None] for each in again))
                endings = [rule(move, [{"type": "reroll", "challenge": pair}]) for pair in faces]
            for ruling in endings:
                weight = Fraction(1, 600 * len(endings))
                expected[ruling["outcome"]] += weight
                expected["harm_dealt"] += weight * ruling["harm_dealt"]
                expected["harm_taken"] += weight * ruling["harm_taken"]
                expected["momentum"] += weight * (ruling["after"] - ruling["before"])
        assert row == expected, label


def test_the_manuals_table_is_what_the_command_counts(odds):
    plain, penalty, cost = (odds("--score", 9, *variant) for variant in ([], ["--penalty"], ["--cost"]))
    lines = re.findall(r"^\| ((?:Strong|Weak): .*) \|$", MANUAL.read_text(encoding="utf-8"), re.MULTILINE)
    assert [line.split(" | ") for line in lines] == [
        [
            label,
            *(f"{float(row[outcome]):.0%}" for outcome in ("strong_hit", "weak_hit", "miss")),
            *(f"{float(table[label]['harm_dealt']):.2f}" for table in (plain, penalty)),
            str(cost[label]["momentum"]).replace("-", "−"),
        ]
        for label, row in plain.items()
    ]


def test_the_table_is_readable_and_a_slip_gets_one_sentence(momentum):
    assert re.search(r"Plain +33\.2% +43\.7% +23\.2% +1\.87", momentum("odds", "--bonus", 3).stdout)
    done = momentum("odds", "--ability", "risky_stricker_1", check=False)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "did you mean 'risky_striker_1'" in done.stderr
