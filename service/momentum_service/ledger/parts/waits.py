"""`campaign.waits`: the replays and contests that wait for dice."""

from momentum_service.ledger import pending_replays
from momentum_service.ledger.timeline.timeline import Timeline


class Waits:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline, self._log = timeline, timeline.log

    def rolls(self, now: int) -> list[tuple[int, int]]:
        """The positions of each roll that waits for new dice and of its replay, the oldest wait first."""
        return pending_replays.waiting(self._timeline, now)

    def called_contest(self, now: int) -> int | None:
        """The call for a contest that waits for its rolls."""
        return pending_replays.called_contest(self._timeline, now)

    @property
    def any_open(self) -> bool:
        """False if every replay is known to be over, and no contest was ever called for."""
        return bool(self._timeline.open_replays or self._timeline.calls)

    def may_have_waited(self, moment: int) -> bool:
        """Whether a replay or a call for a contest can have been waiting at any time from `moment` on."""
        latest = pending_replays.latest_wait(self._timeline)
        return latest is not None and moment - self._log[latest].sent_at < pending_replays.WAIT
