import random

import pytest

from momentum_service.ledger.campaign import Campaign
from momentum_service.views.table.attendance import absent
from tests.support.table import Table


@pytest.mark.parametrize("seed", range(4))
def test_who_is_absent_after_each_entry_is_as_in_a_campaign_just_loaded(seed):
    dice, table, rolls, answers = random.Random(seed), Table(), [], set()
    for _ in range(120):
        table.wait(dice.choices([5, 86_400], [12, 1])[0])
        who = dice.choices(["mira", "tor", "yara"], [8, 2, 1])[0]
        match dice.choices(["roll", "preview", "undo", "end_session"], [14, 1, 2, 1])[0]:
            case "undo" if rolls:
                table.send(type="undo", targets=[dice.choice(rolls[-5:])])
            case "end_session":
                table.send(type="end_session")
            case "preview":
                table.roll(character=who, preview=True)
            case _:
                rolls.append(table.roll(character=who, secret=dice.random() < 0.2)["id"])

        assert absent(table.campaign) == absent(Campaign(table.campaign.entries))
        answers.add(absent(table.campaign))
    assert len(answers) > 1
