"""Random play at a Roll20 table in both games, and a player who hears only its chat."""

import re

from tests.service.games.ironsworn.test_machine import WEIGHTS, Commands
from tests.support.ironsworn import IronswornTable, roll20_line, roll20_move
from tests.support.random_play import RandomPlay
from tests.support.roll20_chat import ANN, BEN, GM, d20, typed
from tests.support.table import Table

PLAYERS = {"d20": {"mira": ANN, "tor": BEN}, "ironsworn": {"kira": ANN, "bran": BEN}}
_TYPED = ["+1", "-2", "set 7", "burn", "choose 1", "suffer 2 harm", "health 4", "condition wounded"]


class Roll20Play:
    """`next` makes a frame: an open or whispered roll, a player's line, or any command of the GM's."""

    def __init__(self, game, random):
        self.game, self.random, self.log, self.count = game, random, {}, 0
        self.table = Table() if game == "d20" else IronswornTable()
        self._d20 = RandomPlay(random)

    def next(self):
        random, self.count = self.random, self.count + 1
        if random.random() < 0.45:
            return self._message()
        if self.game == "d20":
            return self._d20.next(self.log)
        (kind,) = random.choices(list(WEIGHTS), WEIGHTS.values())
        return {"type": kind, "id": f"c{self.count}", **getattr(Commands(random, self.log), kind)()}

    def send(self, frame):
        reply = self.table.send(frame)
        if reply["type"] == "accepted" and reply["id"] in self.table.campaign.log.positions:
            roll = "roll" if self.game == "d20" else "move"
            self.log[reply["id"]] = {"type": roll} if frame["type"] == "message" else frame
        return reply

    def _message(self):
        random = self.random
        character, player = random.choice(list(PLAYERS[self.game].items()))
        name, sender = character.title(), random.choice([player] * 5 + [GM])
        if self.game == "d20":
            message = typed(d20(random.choice([1, 20, random.randint(1, 20)]))).fed
        elif random.random() < 0.3:
            message = roll20_line(f"{random.choice(_TYPED)}")["message"]
        else:
            move = random.choice(["face-danger", "gather-information", "endure-harm"])
            message = roll20_move([random.randint(1, 10), random.randint(1, 10)], move)["message"]
            message["content"] = message["content"].replace("Kira", name)
        message |= {"id": f"-M{self.count:018}", "who": name, "playerid": sender}
        message |= {"target": "gm"} if random.random() < 0.35 else {}
        played = [{"name": who.title(), "controlledby": by} for who, by in PLAYERS[self.game].items()]
        actor = {"gm": sender == GM, "characters": played}
        return {"type": "message", "source": "roll20", "message": message, "actor": actor}


class Listener:
    """One player, with the lines set to Every change. `score` is the last that they heard of their own."""

    def __init__(self, player):
        self.player, self.score = player, None

    def hear(self, reply, name):
        lines = reply.get("chat", {}).get("lines", [])
        texts = [line["text"] for line in lines if line.get("to", {"id": self.player})["id"] == self.player]
        texts += [notice["text"] for notice in reply.get("notices", ()) if notice.get("to") == "everyone"]
        name, number = re.escape(name), r"([-−]?\d+)"
        forms = (
            rf"(?:^|, ){name} is now at {number}",
            rf"^{name}(?::| burns).*?(?:: |· |Momentum |(?<=:) )(?:[-−]?\d+ →|stays) {number}",
        )
        for text in texts:
            for found in filter(None, (re.search(form, text) for form in forms)):
                self.score = int(found[1].replace("−", "-"))
