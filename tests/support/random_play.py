"""Seeded random d20 commands of every type, crowded onto few characters and rolls so that they collide."""

from tests.support.naive_d20 import RULES

PARTY = ["mira", "mira", "mira", "tor", "tor", "wolf", "ogre"]
LABELS = ["Dexterity", "dex save", "Wisdom", "Death save", "Luck"]
VERDICTS = ["well_above", "above", "below", "well_below"]
HOUSE_RULES = {
    "default_dc": [None, 10, 15],
    "fight_dc": [None, 13, 18],
    "estimate_dcs": [False, True, True, True],
    "paused": [False, False, False, True],
    "naturals": ["always", "with_margin"],
    "contest_dc": ["total", "die"],
    "burn_above_reset": [False, True],
    "secret_rolls": ["hold", "count"],
    "bare_rolls": ["count", "ignore"],
    "ignored_conditions": [[], ["Prone "], ["exhaustion", "poisoned"]],
    "start": [3, 12, 25],
    "reset": [11, 12, 13],
    "reset_floor": [9, 10],
    "maximum": [18, 20, 22],
    "maximum_floor": [15, 18],
    "margin": [3, 5],
    "low_below": [10, 14],
    "burn_from": [8, 11],
}
assert HOUSE_RULES.keys() == RULES.keys()
WEIGHTS = {
    "roll": 30,
    "amend": 12,
    "undo": 14,
    "contest": 6,
    "replay": 9,
    "burn": 4,
    "call": 4,
    "condition": 4,
    "adjust": 5,
    "exhaustion": 1,
    "character": 3,
    "rules": 5,
    "end_session": 1,
}


class RandomPlay:
    """`next(log)` makes a command, given the accepted ones by id. Some of its commands must be refused."""

    def __init__(self, random):
        self.random = random
        # Each seed has its own taste, or no log would ever be thick with one kind of command.
        self.weights = [weight * random.choice([0.3, 1, 1, 3]) for weight in WEIGHTS.values()]
        self.party = PARTY[: random.choice([3, 5, 7, 7])]
        self.kinds = ["check", "attack", "save"][: random.choice([1, 2, 3])]
        self.count = 0

    def next(self, log):
        self.log, self.count = log, self.count + 1
        (kind,) = self.random.choices(list(WEIGHTS), self.weights)
        return {"type": kind, "id": f"c{self.count}", **getattr(self, f"_{kind}")()}

    def _some(self, chance, **fields):
        return {name: value for name, value in fields.items() if self.random.random() < chance}

    def _who(self):
        return self.random.choice(self.party)

    def _target(self, *types):
        ids = [id for id, command in self.log.items() if not types or command["type"] in types]
        if self.random.random() < 0.03 or not ids:
            return self.random.choice(["nothing", *list(self.log)[-2:]])
        return self.random.choice(ids[-self.random.choice([2, 4, 8, len(ids)]) :])

    def _targets(self, *types):
        return [self._target(*types) for _ in range(self.random.choice([1, 1, 1, 2, 3]))]

    def dice(self):
        die = self.random.choice([1, 20, self.random.randint(11, 19), self.random.randint(1, 20)])
        return {"die": die, "total": self.random.choice([15, die, die + self.random.randint(-2, 4)])}

    def _measure(self, *more):
        dc, verdict = self.random.randint(5, 22), self.random.choice(VERDICTS)
        return self.random.choice([{}, {}, {"dc": dc}, {"dc": dc}, {"verdict": verdict}, *more])

    def _roll(self):
        roll = {"character": self._who(), "kind": self.random.choice(self.kinds), **self.dice()}
        roll |= self._some(0.6, label=self.random.choice(LABELS))
        return roll | self._measure() | self._some(0.12, secret=True, npc=True, bare=True)

    def _amend(self):
        values = self._measure({"dc": None}, {"verdict": None}) | self._some(0.25, **self.dice())
        values |= self._some(0.15, character=self._who(), secret=self.random.random() < 0.4)
        return {"targets": self._targets("roll"), **values}

    def _undo(self):
        return {"targets": self._targets(*self.random.choice([(), (), ("undo",), ("replay", "contest")]))}

    def _contest(self):
        return {"rolls": [self._target("roll"), self._target("roll")]}

    def _replay(self):
        target = self._target(*self.random.choice([("roll",), ("roll", "contest")]))
        return {"target": target, **self._some(0.35, **{"with": self._target("roll")})}

    def _burn(self):
        said = self._some(0.6, dc=self.random.randint(8, 16), label=self.random.choice(LABELS))
        return {"character": self._who(), **said}

    def _call(self):
        return {"label": self.random.choice(LABELS), "dc": self.random.randint(5, 22)}

    def _condition(self):
        name = self.random.choice(["poisoned", " Poisoned", "prone", "blinded"])
        return {"character": self._who(), "name": name, "active": self.random.random() < 0.65}

    def _adjust(self):
        moves = [{"to": self.random.choice([-3, 1, 1, 2, 6, 9, 19, 30])}, {"by": self.random.randint(-4, 4)}]
        return {"character": self._who(), **self.random.choice(moves)}

    def _exhaustion(self):
        return {"character": self._who(), "level": self.random.choice([0, 1, 5, 6])}

    def _character(self):
        same_as, tracked = self.random.choice([None, self._who()]), self.random.random() < 0.6
        said = self._some(0.45, name=f"Name {self.count}", tracked=tracked, same_as=same_as)
        return {"character": self._who(), **said}

    def _rules(self):
        names = self.random.sample(list(HOUSE_RULES), self.random.randint(1, 4))
        return {"set": {name: self.random.choice(HOUSE_RULES[name]) for name in names}}

    def _end_session(self):
        return self._some(0.5, title=f"Night {self.count}")


def random_table(table, random, count):
    """Sends a `Table` random commands, with breaks that end sessions. Returns the accepted ones by id."""
    play, log = RandomPlay(random), {}
    for _ in range(count):
        table.wait(random.choice([5] * 30 + [700, 90_000]))
        if table.send(command := play.next(log))["type"] == "accepted":
            log[command["id"]] = command
    return log
