"""Random sagas with every correction. After each command the service agrees with a naive fold."""

from collections import Counter
from random import Random

from momentum_service.ledger.campaign import Campaign
from momentum_service.views.table.updates import lapse
from momentum_service.views.table.waits import waits
from tests.support.ironsworn import (
    CLASH,
    ENDURE_HARM,
    FACE_DANGER,
    GATHER,
    MAKE_CAMP,
    STRIKE,
    IronswornTable,
    has,
)
from tests.support.ironsworn_model import HALF_HARM
from tests.support.ironsworn_naive import FOLLOW_UPS, NaiveIronsworn, ironsworn_timeline
from tests.support.table import plain

ABILITIES = [f"{asset}_{n}" for asset in ("master_at_trading_blows", "risky_striker") for n in (1, 2, 3)]
MOVES = [*[STRIKE] * 5, CLASH, ENDURE_HARM, FACE_DANGER, GATHER, MAKE_CAMP, None]
WEIGHTS = {
    **{"move": 24, "reroll": 12, "ignore": 6, "burn": 10, "choose": 8, "declare": 6, "sheet": 3, "adjust": 9},
    **{"undo": 14, "amend": 7, "replay": 6, "condition": 2, "character": 1, "rules": 2, "end_session": 1},
    "mark": 3,
}
LIKELY_NEXT = [(), ("choose", "burn"), ("reroll", "reroll", "ignore", "ignore", "burn")]
_STRIKE = {"type": "move", "move": STRIKE, "action_die": 4, "bonus": 2, "challenge": [2, 8]}
# What chance alone reaches too seldom: a setback, and a re-roll and a burn that a correction makes illegal.
OPENINGS = [
    [],
    [_STRIKE | {"trade_blows": "epic"}],
    [
        {"type": "declare", "risky_strike": True},
        {"type": "adjust", "to": 9},
        _STRIKE,
        {"type": "reroll", "target": "c5", "challenge": [7, None]},
        {"type": "burn"},
        {"type": "undo", "targets": ["c3", "c4"]},
    ],
]


class Commands:
    """Each method makes one type, crowded onto the latest entries so that they collide."""

    def __init__(self, random, log):
        self.random, self.log = random, log

    def _pick(self, *choices):
        return self.random.choice(choices)

    def _some(self, chance, **fields):
        return {name: value for name, value in fields.items() if self.random.random() < chance}

    def _who(self):
        return {"character": self._pick("kira", "kira", "kira", "kira", "bran", "wolf")}

    def _target(self, *types):
        ids = [id for id, command in self.log.items() if not types or command["type"] in types]
        return self.random.choice(ids[-self._pick(1, 1, 1, 3, 6, 99) :] or ["nothing"])

    def _two(self, *choices):
        return [self._pick(*choices), self._pick(*choices)]

    def move(self):
        name, number = self._pick(*MOVES), self.random.randint
        action = {"action_die": number(1, 6), "bonus": number(0, 6)}
        move = {"move": name, "challenge": self._two(*range(1, 11)), **self._some(0.05, secret=True, harm=1)}
        move |= self._some(0.3 * (name in (STRIKE, CLASH)), trade_blows=self._pick(*HALF_HARM))
        move |= self._some(0.8 * (name == STRIKE), risky_strike=True)
        return self._who() | move | self._pick(*[action] * 9, {"progress": number(0, 10)})

    def reroll(self):
        faces, ignore = self._two(None, None, 1, 7, 10), self._two(False, True)
        by_asset = {"asset": True, **self._some(0.5, action_die=self._pick(1, 3, 6))}
        risky = self._some(0.2, ignore=ignore)
        return {"target": self._target("move"), "challenge": faces, **self._pick(risky, risky, by_asset)}

    def ignore(self):
        reroll = self.log.get(self._target("reroll"), {"target": "nothing", "challenge": [1, 1]})
        rerolled = [face is not None for face in reroll["challenge"]]
        return {"target": reroll["target"], "dice": self._pick(rerolled, self._two(False, True))}

    def burn(self):
        return self._who() | self._some(0.3, target=self._target("move"))

    def choose(self):
        return {"target": self._target("move"), "options": self._pick([], [0], [0], [1], [1, 0], [3])}

    def mark(self):
        return self._who() | {"track": self._pick("health", "spirit"), "by": self._pick(-4, -2, -1, 2)}

    def declare(self):
        trade, risky = self._pick(None, *HALF_HARM), self._pick(True, True, False)
        return self._who() | self._some(0.7, trade_blows=trade, risky_strike=risky)

    def sheet(self):
        abilities, level = self.random.sample(ABILITIES, self._pick(0, 3, 6)), self._pick(0, 1, 5)
        return self._who() | self._some(0.5, abilities=abilities, health=level, spirit=level, reset_bonus=1)

    def adjust(self):
        return self._who() | self._pick(
            {"to": self._pick(-6, -5, -3, 7, 9, 12)}, {"by": self._pick(-3, 1, 4)}
        )

    def undo(self):
        types = self._pick((), (), ("undo",), FOLLOW_UPS, ("declare", "adjust", "sheet", "replay"))
        return {"targets": [self._target(*types) for _ in range(self._pick(1, 1, 2))]}

    def amend(self):
        dice = {"challenge": self._two(1, 5, 9), "action_die": self._pick(1, 3, 6), "bonus": self._pick(0, 4)}
        others = {"move": self._pick(*MOVES), "secret": self._pick(False, False, True), "progress": 6}
        return {
            "targets": [self._target("move")],
            **self._some(0.4, **dice),
            **self._some(0.15, **others, **self._who()),
        }

    def replay(self):
        return {"target": self._target("move"), **self._some(0.4, **{"with": self._target("move")})}

    def condition(self):
        name = self._pick("wounded", "shaken", "cursed")
        return self._who() | {"name": name, "active": self._pick(True, True, False)}

    def character(self):
        return self._who() | self._some(
            0.6, tracked=self._pick(True, False), same_as=self._pick(None, "kira")
        )

    def rules(self):
        switch = self._pick("risky_strike_cost", "risky_strike_penalty", "combat_options")
        return {"set": {"rewards": self._pick("auto", "auto", "manual"), switch: self._pick(True, False)}}

    def end_session(self):
        return {}


class Saga:
    def __init__(self, reached):
        self.table, self.timeline, self.reached = IronswornTable(), ironsworn_timeline(), reached
        self.naive, self.cards = NaiveIronsworn(self.timeline), {}

    def start(self, random):
        abilities = random.sample(ABILITIES, random.randint(0, len(ABILITIES)))
        momentum = random.choice([-6, 2, 9])
        worn_out = {"abilities": [*abilities, "risky_striker_3"], "health": 1, "spirit": 0}
        self._send({"type": "sheet", "character": "kira", **worn_out})
        self._send({"type": "adjust", "character": "kira", "to": momentum})
        for command in random.choice(OPENINGS):
            self._send(command | ({} if command["type"] in ("reroll", "undo") else {"character": "kira"}))

    def send(self, random):
        (kind,) = random.choices(list(WEIGHTS), WEIGHTS.values())
        campaign = self.table.campaign
        waiting = waits(campaign, self.table.now)
        self.table.wait(random.choice([1] * 40 + [700]))
        if waits(campaign, self.table.now) != waiting:  # the service's timer tells the shim
            assert lapse(campaign, self.table.now).stale
            self._ask_for_cards()
        # Players mostly go on with the move in hand, and few of the commands made for it are legal.
        for each in [kind, *(random.choice(LIKELY_NEXT) if kind == "move" else ())]:
            self._send({"type": each, **getattr(Commands(random, self.timeline.log), each)()})

    def _ask_for_cards(self):
        """As a shim does when a frame says `stale`."""
        cards = self.table.ask("cards", entries=list(self.cards))["cards"]
        self.cards |= {card["entry"]: card for card in cards}

    def _send(self, command):
        command["id"] = f"c{self.table.campaign.version}"
        preview, reply = self.table.send(command, preview=True), self.table.send(command)
        assert preview.get("rulings") == reply.get("rulings")
        if command["type"] in FOLLOW_UPS:
            command = self.naive.as_logged(command)
            assert (reply["type"] == "accepted") == bool(command), reply
        if reply["type"] == "accepted":
            self.timeline.add(command, self.table.now / 1000)
            self.naive = NaiveIronsworn(self.timeline)
            self.cards |= {card["entry"]: card for card in reply.get("cards", ())}
            if reply.get("stale"):
                self._ask_for_cards()
            self.reached[command["type"]] += 1
            self.reached.update(code for r in reply["rulings"] for code in (*r["reasons"], *r["flags"]))

    def agrees_with_the_naive_fold(self):
        campaign = self.table.campaign
        rulings = {
            step.effective.entry: plain(step.ruling) for step in campaign.fold.steps if step and step.ruling
        }
        assert rulings.keys() == self.naive.rulings.keys()
        for entry, expected in self.naive.rulings.items():
            has(rulings[entry], **expected)
        characters = self.naive.characters()
        assert campaign.states.keys() == characters.keys()
        for who, expected in characters.items():
            has(self.table.character(who), **expected)

    def reloads_and_draws_the_same(self):
        campaign = self.table.campaign
        assert Campaign(campaign.log.entries).fold.steps == campaign.fold.steps
        for entry, ruling in self.naive.rulings.items():
            # What a shim was last sent is what it would be sent now, and each button is legal.
            assert self.cards[entry] | {"news": None} == self.table.card(entry) | {"news": None}
            offered = (
                self.table.card(entry, gm=False).get("buttons", []) if ruling["outcome"] != "held" else []
            )
            if any("menu" in button for button in offered):
                offered += self.table.ask("menu", False, menu="reroll", about=entry)["buttons"]
            for button in (each for each in offered if "command" in each):
                assert self.table.press(button, preview=True)["type"] in ("accepted", "throw")


def test_random_sagas_agree_with_a_naive_fold():
    reached = Counter()
    for random in map(Random, range(50)):
        saga = Saga(reached)
        saga.start(random)
        for _ in range(random.randint(1, 60)):
            saga.agrees_with_the_naive_fold()
            saga.send(random)
        saga.agrees_with_the_naive_fold()
        saga.reloads_and_draws_the_same()
    codes = [
        "cancelled",
        "asset_reroll",
        "setback",
        "out_of_health",
        "out_of_spirit",
        "burn_not_allowed",
        "reroll_not_allowed",
    ]
    assert [each for each in (*WEIGHTS, *codes) if not reached[each]] == []
