"""One seeded evening, played with or without secrets, so that what players get from each can be compared."""

from random import Random

from tests.support.ironsworn import FACE_DANGER, GATHER, STRIKE
from tests.support.table import Table

PARTY = ["mira", "tor", "wolf", "guard", "witch"]
ANA = {"id": "u-ana", "name": "Ana", "owns": [*PARTY, "spy"]}
LINES = ["", "burn", "burn guard", "burn the", "burn spy", "burn nobody", "risky wolf", "reroll both witch"]
HOUR = 60 * 60


class Twin(Table):
    """Plays the evening when it is made, and keeps all that players were sent in `players_saw`.

    With `secrets` it has other DCs and labels for the same margins, private reasons, and hidden rolls.
    """

    def __init__(self, game, seed, secrets, **rules):
        super().__init__()
        self.game, self.secrets = game, secrets
        self.open, self.hidden = Random(seed), Random(-seed - 1)
        self.players_saw, self.rolls, self.held = [], [], []
        self.do("rules", id="game", set={"game": game, **rules})
        for n in range(60):
            for half in "ab":  # so that a hidden roll can fall in the middle of a break
                if secrets and self.hidden.random() < 0.7:
                    self._in_secret(f"blind{n}{half}")
                self.wait(self.open.choice([30] * 8 + [4 * HOUR] * 3 + [7 * HOUR]))
            self._in_the_open(f"open{n}", self.open.choice(PARTY[: 1 + n // 8]))
            self._ask(f"ask{n}")
        self.do("end_session", id="last")
        if secrets:
            self._roll(self.hidden, "blind", "mira", secret=True)

    def send(self, frame=None, /, **fields):
        """As `Table.send`, and adds what a shim would pass on to players to `players_saw`."""
        reply = super().send(frame, **fields)
        public = {name: part for name, part in reply.get("public", {}).items() if part}
        if notices := [notice for notice in reply.get("notices", ()) if notice.get("to") != "gm"]:
            public["notices"] = notices
        if fields.get("who"):
            public |= {name: reply.get(name) for name in ("type", "code", "message", "label")}
        self.players_saw += [public] * bool(public)
        return reply

    def _bonus(self):
        return self.hidden.randint(1, 9) * self.secrets

    def _roll(self, random, id, who, **fields):
        if self.game == "d20":
            die, dc, bonus = random.randint(1, 20), random.randint(5, 20), self._bonus()
            self.roll(die, die + bonus, who, id=id, dc=dc + bonus, label=f"DC {dc + bonus}", **fields)
            return bonus
        dice = {
            "challenge": [random.randint(1, 10), random.randint(1, 10)],
            "action_die": random.randint(1, 6),
        }
        move = random.choice([FACE_DANGER, GATHER, STRIKE])
        self.do("move", id=id, character=who, move=move, bonus=2, **dice, **fields)
        return 0

    def _in_the_open(self, id, who):
        random, turn = self.open, self.open.random()
        if turn < 0.6:
            bonus = self._roll(random, id, who, called=random.choice([None] * 5 + ["Guard"]))
            self.rolls.append(id)
            if turn < 0.1 and self.game == "d20":
                self.do("amend", id=f"fix {id}", targets=[id], dc=12 + bonus, reason=f"secretly {bonus}")
        elif turn < 0.72:
            self.do("adjust", id=id, character=who, to=random.randint(1, 10), reason=f"by {self._bonus()}")
        elif turn < 0.8:
            self.send(type="burn", id=id, character=who, **({"dc": 0} if self.game == "d20" else {}))
        elif turn < 0.86 and self.rolls:
            self.do("undo", id=id, targets=[self.rolls.pop(random.randrange(len(self.rolls)))])
        elif turn < 0.9 and self.rolls:
            self.do("replay", id=id, target=self.rolls[-1])
            self.wait(600)  # a blind answer would hide the open roll, as it should
        else:
            self.do("end_session", id=id)

    def _ask(self, id):
        self.send(type="chat", id=id, text=self.open.choice(LINES), who=ANA)
        burn = {"type": "burn", "character": self.open.choice(ANA["owns"])}
        self.send(type="press", id=f"{id} press", command=burn, who=ANA)

    def _in_secret(self, id):
        random, turn = self.hidden, self.hidden.random()
        who = random.choice([*PARTY, "spy"])
        if turn < 0.6 or not self.held:
            self._roll(random, id, who, secret=True, called=f"The secret {who}")
            self.held.append(id)
        elif turn < 0.7:
            self._roll(random, id, "ogre", npc=True)
        elif turn < 0.8:
            self.do("undo", id=id, targets=[self.held.pop(random.randrange(len(self.held)))])
        elif turn < 0.9 and self.game == "d20" and self.rolls:
            self.do("contest", id=id, rolls=[random.choice(self.held), random.choice(self.rolls)])
        else:
            self.do("amend", id=id, targets=[random.choice(self.held)], character=who)
