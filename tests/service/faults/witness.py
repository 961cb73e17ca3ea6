"""Holds everything that the service ever said against what is on disk."""

import json
from collections import Counter
from contextlib import closing

from momentum_service.ledger.campaign import Campaign
from momentum_service.store.rows import chain
from momentum_service.store.store import Store


class Witness:
    def __init__(self, db, campaign):
        self.db, self.campaign = db, campaign
        self.counts = Counter()
        self.waiting = Counter()  # by window and id: frames that a link still has to get answered
        self._sent = {}  # each id's command type
        self._claims = []  # every frame that spoke of a position
        self._checked = 0
        self._positions = {}  # the latest that each connection has heard of
        self._ids = []  # on disk, in order

    def sent(self, window, id, kind):
        self._sent[id] = kind
        self.waiting[window, id] += 1

    def hear(self, news):
        if "fault" in news:
            self.counts[f"frames {news['fault']}"] += 1
        elif "settled" in news:
            self.waiting -= Counter([(news["window"], news["settled"])])
        elif news["frame"]["type"] == "refused":
            code = news["frame"]["code"]
            assert code in ("unavailable", "burn_not_allowed", "unknown_target"), news
            self.counts["replies unavailable"] += code == "unavailable"
        elif news["frame"] == {"type": "noted", "id": None}:  # the link pings a connection that lasts
            self.counts["pings"] += 1
        else:
            self._claim(news["connection"], news["frame"])

    def _claim(self, connection, frame):
        self._claims.append({key: frame.get(key) for key in ("id", "position", "characters", "duplicate")})
        if frame.get("duplicate"):
            self.counts["replies duplicate"] += 1
            return
        if frame["type"] != "welcome":
            assert frame["position"] == self._positions[connection] + 1, f"Missed or out of order: {frame}"
        self._positions[connection] = frame["position"]

    def check_disk(self):
        """Whatever has been announced is on disk, in the place that was announced."""
        with closing(Store.open(self.db)) as store:
            rows = store.recorder.select_events(self.campaign, gt=len(self._ids))
        self._ids += [json.loads(row.state)["id"] for row in rows]
        for claim in self._claims[self._checked :]:
            assert claim["position"] <= len(self._ids), f"Memory ran ahead of disk: {claim}"
            assert not claim["id"] or claim["id"] == self._ids[claim["position"] - 1], f"Moved: {claim}"
        self._checked = len(self._claims)

    def check_all(self):
        self._ids, self._checked = [], 0
        self.check_disk()
        assert len(set(self._ids)) == len(self._ids), "An entry counts twice."
        assert set(self._ids) <= set(self._sent), "An entry was never sent."
        lost = {id for id, kind in self._sent.items() if kind in ("roll", "message")} - set(self._ids)
        assert not lost, f"Lost: {lost}"
        with closing(Store.open(self.db)) as store:
            assert len(chain.check(row.state for row in store.stored(self.campaign))) == len(self._ids)
            scores = _scores_after_each(store.campaign(self.campaign).log.entries)
        for claim in self._claims:
            if not claim["duplicate"]:  # which has today's values
                said = {character["id"]: character["momentum"] for character in claim["characters"]}
                assert said.items() <= scores[claim["position"]].items(), f"A wrong score: {claim}"
        self.counts["entries"] = len(self._ids)


def _scores_after_each(entries):
    campaign, scores = Campaign(), [{}]
    for entry in entries:
        campaign.append(entry)
        scores.append({character.id: character.momentum for character in campaign.party.characters()})
    return scores
