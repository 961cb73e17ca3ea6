"""A score depends on what was played: a restart between any two frames changes nothing."""

from copy import deepcopy
from random import Random

import pytest

from momentum_service.ledger.campaign import Campaign
from tests.service.app.test_message_versions import version
from tests.support.ironsworn import FACE_DANGER, IronswornTable, foundry_actor, foundry_move
from tests.support.listener import Roll20Play
from tests.support.table import Table


def foundry_frame(game, random):
    """Some version of one of a few cards, in any order, or a click on an Ironsworn sheet."""
    name, number = f"m{random.randrange(3)}", random.randint(1, 6)
    if game == "d20":
        frame = version(number, face=random.choice([1, 1, 20]), blind=random.random() < 0.1)
        frame["message"]["_id"] = name
        return frame
    if random.random() < 0.3:
        frame = foundry_actor(random.randint(0, 6)) | {"id": f"click{random.random()}"}
        frame["actor"]["known"] = {"momentum": random.randint(0, 6), "moves": [name]}
        return frame
    dice, stats = random.choice([[2, 3], [2, 3], [7, 8]]), {"createdTime": 1, "modifiedTime": 1 + number}
    return foundry_move(name, dice, FACE_DANGER, meter=2, _stats=stats)


@pytest.mark.parametrize("game", ["d20", "ironsworn"])
def test_a_restart_between_any_two_frames_changes_nothing(game):
    for seed in range(8):
        random = Random(seed)
        play, restarted = Roll20Play(game, random), Table() if game == "d20" else IronswornTable()
        for _ in range(50):
            frame = foundry_frame(game, random) if random.random() < 0.4 else play.next()
            seconds = random.choice([5] * 30 + [700, 90_000])
            play.table.wait(seconds)
            restarted.wait(seconds)
            restarted.campaign = Campaign(restarted.campaign.entries)

            assert restarted.send(deepcopy(frame)) == play.send(frame), (seed, frame)
        assert restarted.campaign.head == play.table.campaign.head
