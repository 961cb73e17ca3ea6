"""A short run of the simulation. docs/hosting.md says how to make a long one."""

import pytest

from momentum_service.store.databases.address import file_of
from tests.service.faults.simulation import Simulation
from tests.service.faults.world_simulation import WorldSimulation


def test_every_acknowledged_entry_is_there_exactly_once(db, cluster):
    counts = Simulation(db, seed=1, cluster=None if file_of(db) else cluster).run(kills=20)

    faults = {"frames dropped", "frames repeated", "frames delayed", "kills with frames unanswered", "locks"}
    assert set(+counts) >= faults | {"page reloads", "full disks" if file_of(db) else "database crashes"}
    assert counts["entries"] > 200


def test_ironsworn_keeps_every_reward_through_outages_other_campaigns_and_backups(tmp_path):
    counts = WorldSimulation(str(tmp_path / "momentum.db"), seed=1).run(rounds=10)

    assert set(+counts) == {"moves", "clicks", "closed pages", "campaign switches", "restored backups"}


class ClicksAroundAClosedPage(WorldSimulation):
    def _round(self):
        self.service.kill()
        for _ in range(3):
            self._move("mira")
        self._click("mira", to=1)
        self._order("close")
        self._move("mira")
        self._order("open")
        self._click("mira", to=0)
        self.service.start()
        self._check()


def test_a_click_in_an_outage_counts_once_though_a_card_that_nobody_watched_shows_it_too(tmp_path):
    world = ClicksAroundAClosedPage(str(tmp_path / "momentum.db"), seed=1)

    world.run(rounds=1)

    assert world.due["mira"] == 2 + 3 - 1 + 1 - 1


class ClickAfterGoingBack(WorldSimulation):
    def _round(self):
        self._move("mira")
        self._check()
        self.service.kill()
        self._restore()
        self._click("mira", to=-1)
        self.service.start()
        self._check()


def test_a_click_in_an_outage_outlasts_the_older_value_that_a_restored_log_is_given(tmp_path):
    world = ClickAfterGoingBack(str(tmp_path / "momentum.db"), seed=1)

    world.run(rounds=1)

    assert world.due["mira"] == -1


class ClickBeforeGoingBack(WorldSimulation):
    def __init__(self, db, owed, clicks):
        super().__init__(db, seed=1)
        self.owed, self.clicks = owed, clicks

    def _round(self):
        self.service.kill()
        for _ in range(self.owed):
            self._move("mira")
        for value in self.clicks:
            self._click("mira", to=value)
            self._move("mira")
        self._order("closeAfterClick")
        self.service.start()
        self._order("awaitClose")
        self.service.kill()
        self._restore()
        self._move("mira")
        self._order("open")
        self.service.start()
        self._check()


@pytest.mark.parametrize(("owed", "clicks", "score"), [(0, [-3], -1), (2, [-3], 1), (2, [-3, -4], 1)])
def test_a_click_that_was_acknowledged_before_the_outbox_emptied_outlasts_a_backup(
    tmp_path, owed, clicks, score
):
    world = ClickBeforeGoingBack(str(tmp_path / "momentum.db"), owed, clicks)

    world.run(rounds=1)

    assert world.due["mira"] == score
