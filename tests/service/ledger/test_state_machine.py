"""Random mixes of every command: after each one, the service must equal the naive fold."""

import copy
import os
from random import Random

import pytest

from momentum_service.ledger import fold
from momentum_service.ledger.campaign import Campaign
from momentum_service.store.rows.mapper import Placed
from momentum_service.store.store import Store
from momentum_service.views.history.records import record
from tests.support.naive_calls import call_taken
from tests.support.naive_d20 import RULES, NaiveTable, d20_timeline
from tests.support.random_play import HOUSE_RULES, WEIGHTS, RandomPlay
from tests.support.table import Table, plain

SEEDS = int(os.environ.get("STATE_MACHINE_SEEDS", "40"))
STEPS = 90


def state_of(campaign):
    rulings = filter(None, map(campaign.rulings.at, range(1, campaign.version + 1)))
    return {
        "characters": plain(campaign.party.characters()),
        "rulings": {ruling.entry: plain(ruling) for ruling in rulings},
        "rules": {name: value for name, value in plain(campaign.rules).items() if name in RULES},
    }


def naive_state(naive):
    return {"characters": list(naive.characters.values()), "rulings": naive.rulings, "rules": naive.rules}


def chat_message(id, version, roll):
    die = {"class": "Die", "number": 1, "faces": 20, "results": [{"result": roll["die"], "active": True}]}
    dice = {"class": "D20Roll", "total": roll["total"], "terms": [die], "options": {"target": roll["dc"]}}
    message = {
        "_id": id.removeprefix("foundry:"),
        "speaker": {"actor": roll["character"]},
        "flags": {"dnd5e": {"roll": {"type": "skill"}}},
        "rolls": [dice],
        "blind": roll["secret"],
        "_stats": {"modifiedTime": version},
    }
    return {"type": "message", "source": "foundry", "system": "dnd5e", "message": message}


class Machine:
    def __init__(self, seed):
        self.random = Random(seed)
        self.play, self.table = RandomPlay(self.random), Table()
        self.timeline = d20_timeline()
        self.naive = NaiveTable(self.timeline)
        self.frames = {}  # by id, as sent
        self.messages = {}  # by id, each version that the VTT has sent
        self.then = {}
        self.known_at = [state_of(self.table.campaign)]
        self.client = {"characters": {}, "rulings": {}}  # what the replies alone have said
        self.seen, self.ruled = set(), set()

    def run(self, steps):
        if self.random.random() < 0.6:
            self.send({"type": "rules", "id": "estimates", "set": {"estimate_dcs": True}})
        moves = [self.command, self.message, self.repeat, self.undo_and_redo, self.pass_time]
        for move in self.random.choices(moves, [80, 8, 3, 5, 6], k=steps):
            move()
        return self

    def command(self):
        self.send(self.play.next(self.timeline.log))

    def message(self):
        """A Foundry message, or a new version of one."""
        id = f"foundry:m{self.random.randint(1, 4)}"
        versions = self.messages.setdefault(id, [])
        said = self.play.dice() | {"dc": self.random.choice([None, 12]), "secret": self.random.random() < 0.2}
        roll = {"type": "roll", "id": id, "character": "mira", "kind": "check", **said}
        changes = {k: v for k, v in said.items() if versions and v != versions[-1][k]}
        if changes or not versions:
            versions.append(said)
            update = {"type": "amend", "id": f"{id}@{len(versions)}", "targets": [id], "by_vtt": True}
            if said["secret"]:
                self.timeline.private.add(update["id"] if changes else id)
            self.send(update | changes if changes else roll, chat_message(id, len(versions), roll))

    def repeat(self):
        if not self.frames:
            return
        id, frame = self.random.choice(list(self.frames.items()))
        assert self.table.send(frame)["duplicate"]
        if "id" in frame:
            assert self.table.send(frame)["position"] == list(self.frames).index(id) + 1
            assert self.table.send(type="end_session", id=id, title="other")["code"] == "id_conflict"
        assert state_of(self.table.campaign) == self.known_at[-1]

    def undo_and_redo(self):
        before, undo = self.known_at[-1], f"undo{len(self.frames)}"
        targets = self.random.sample(list(self.frames), min(len(self.frames), self.random.randint(1, 3)))
        if targets and self.send({"type": "undo", "id": undo, "targets": targets}):
            assert self.send({"type": "undo", "id": f"re{undo}", "targets": [undo]})
            assert self.known_at[-1] == before

    def pass_time(self):
        self.table.wait(self.random.choice([1, 60, 120, 299, 300, 599, 600, 1800]))

    def send(self, command, frame=None):
        frame, campaign = frame or command, self.table.campaign
        preview = self.table.send(frame, preview=True)
        assert (campaign.version, state_of(campaign)) == (len(self.frames), self.known_at[-1])
        reply = self.table.send(frame)
        if head := reply.pop("head", None):  # only an entry that is stored has a hash
            reply["summary"] = reply["summary"].removesuffix(f" · head {head[:16]}")
        assert preview == reply
        assert reply.get("code") in self.refusals(command), (command, reply)
        self.seen.add(reply.get("code", command["type"]))
        if reply["type"] == "accepted":
            self.accept(command, frame, reply)
        assert state_of(campaign) == self.known_at[-1] == naive_state(self.naive), command
        return reply["type"] == "accepted"

    def accept(self, command, frame, reply):
        if (
            command["type"] == "amend"
            and self.timeline.who(command.get("character")) in self.naive.characters
        ):
            command = command | {"npc": False}  # a roll that is handed to a tracked character is theirs
        is_death_save = (command["type"], command.get("label")) == ("roll", "Death save")
        if is_death_save and command.get("dc") is None and not command.get("verdict"):
            command = command | {"dc": 10}
        call = call_taken(self.timeline, self.naive.rules, command, self.table.now // 1000)
        self.timeline.add(command | {"call": call} if call else command, self.table.now // 1000)
        self.naive = NaiveTable(self.timeline)
        self.frames[command["id"]] = frame
        self.then[command["id"]] = self.naive.rulings.get(command["id"])
        self.known_at.append(state_of(self.table.campaign))
        assert reply["position"] == len(self.frames)
        for kind, key, ceased in (("characters", "id", "removed"), ("rulings", "entry", "withdrawn")):
            self.client[kind] |= {each[key]: each for each in reply[kind]}
            for each in reply.get(ceased, ()):
                del self.client[kind][each]
        assert self.client == {"characters": self.naive.characters, "rulings": self.naive.rulings}, command
        for ruling in reply["rulings"]:
            self.ruled.update([ruling["outcome"], *ruling["reasons"], *ruling["flags"]])

    def refusals(self, command):
        """The codes that the protocol allows for a command. None is acceptance."""
        timeline, kind = self.timeline, command["type"]
        named = [*command.get("targets", ()), *command.get("rolls", ()), command.get("target")]
        types = [timeline.log.get(id, {}).get("type") for id in (*named, command.get("with")) if id]
        if None in types:
            return {"unknown_target", "invalid"} if len(types) > 1 else {"unknown_target"}
        if kind == "burn":
            who = timeline.who(command["character"])
            character = self.naive.characters.get(who) or self.naive.newcomer(who)
            allowed = not timeline.is_npc(who) and self.naive.may_burn(character, command.get("dc"))
            return {None if allowed else "burn_not_allowed"}
        return {None if self.is_valid(command, types) else "invalid"}

    def is_valid(self, command, types):
        timeline, kind = self.timeline, command["type"]
        if kind in ("character", "undo"):
            trial = copy.copy(timeline)
            trial.log = timeline.log | {command["id"]: command}
            return all(trial.who(each["character"]) for each in trial.counting("character"))
        if kind == "amend":
            return set(types) == {"roll"} and len(command) > 3
        if kind == "contest":
            return set(types) == {"roll"} and len(set(map(timeline.original, command["rolls"]))) == 2
        if kind == "replay" and (roll := command.get("with")):
            taken = [timeline.original(command["target"]), *(to for to, _ in timeline.lent().values())]
            return set(types) == {"roll"} and timeline.original(roll) == roll and roll not in taken
        return kind != "replay" or types[0] in ("roll", "contest")


@pytest.mark.parametrize("seed", range(SEEDS))
def test_the_service_equals_the_naive_fold(seed, monkeypatch, db):
    if seed % 2:
        monkeypatch.setattr(fold, "STRIDE", 4)  # so that a short log crosses many checkpoints

    machine = Machine(seed).run(STEPS)

    live, timeline = machine.table.campaign, machine.timeline
    undone, rolls = timeline.undone(), timeline.rolls()
    for entry in live.log.entries:
        row, sent = plain(record(live, entry)), timeline.log[entry.id]
        assert (row["type"], row["undone"]) == (sent["type"], entry.id in undone)
        assert (row["then"], row["now"]) == (machine.then[entry.id], machine.naive.rulings.get(entry.id))
        if entry.id in rolls and timeline.original(entry.id) != entry.id:
            assert timeline.original(row["answers"]) == timeline.original(entry.id)
        elif sent["type"] != "amend":
            assert "answers" not in row
            expected = {
                name: value
                for name, value in rolls.get(entry.id, sent).items()
                if name not in ("targets", "call")
            }
            assert {name: row[name] for name in expected} == expected
        assert set(row.get("targets", ())) == set(sent.get("targets", ()))

    store, follower = Store.open(db), Campaign()
    store.events.put([Placed("strahd", entry.position, entry) for entry in live.log.entries])
    reloaded = store.campaign("strahd")
    store.close()
    assert (reloaded.log.entries, reloaded.fold.steps) == (live.log.entries, live.fold.steps)
    assert reloaded.states == live.states
    for position, entry in enumerate(reloaded.log.entries, start=1):
        follower.append(entry)
        at_the_time = Campaign(reloaded.log.entries[:position])
        assert state_of(follower) == state_of(at_the_time) == machine.known_at[position]

    pinned = {name: machine.random.choice(HOUSE_RULES[name]) for name in machine.random.sample([*RULES], 4)}
    assert state_of(Campaign(live.log.entries, pinned)) == naive_state(NaiveTable(timeline, pinned))


def test_the_random_mixes_reach_every_command_refusal_and_ruling():
    machines = [Machine(seed).run(STEPS) for seed in range(14)]

    seen = {each for machine in machines for each in machine.seen}
    ruled = {each for machine in machines for each in machine.ruled}
    assert seen == {*WEIGHTS, "invalid", "unknown_target", "burn_not_allowed"}
    assert ruled == {
        *("success", "failure", "tie", "unknown", "held", "natural_20", "natural_1", "beat_by_5"),
        *("missed_by_5", "low_momentum", "at_maximum", "exhaustion", "burned", "burn_not_allowed"),
    }
    assert any(machine.timeline.answered for machine in machines)
    assert any(each.get("call") for machine in machines for each in machine.timeline.log.values())
    assert any(machine.timeline.lent() for machine in machines)
