"""Simulated evenings of play, sent through the same table as real ones."""

from random import Random

import msgspec
from msgspec.structs import replace

from momentum_service.app.handle import handle
from momentum_service.games.d20.rules.commands import AmendRoll, Burn, Kind, Roll
from momentum_service.games.ironsworn.rules import commands as sworn
from momentum_service.protocol.commands import (
    ChangeRules,
    Command,
    Condition,
    Contest,
    EndSession,
    Undo,
)
from momentum_service.store.draft import Draft
from momentum_service.views.table.updates import Screen

MINUTE, WEEK = 60_000, 7 * 24 * 60 * 60_000
PARTY = {"Mira": 6, "Borin": 5, "Thessaly": 4, "Odo": 2}  # with each one's usual bonus
SESSIONS = ("The drowned mill", "Lanterns on the moor", "A debt in Harrowgate")
TESTS: tuple[tuple[Kind, str], ...] = (
    ("check", "Perception"),
    ("check", "Stealth"),
    ("check", "Athletics"),
    ("save", "Wisdom"),
)
WEAPONS = {"Mira": "Longbow", "Borin": "Warhammer", "Thessaly": "Fire Bolt", "Odo": "Dagger"}
UNSETTLED = {"Stealth": tuple(PARTY), "Insight": ("Thessaly",), "Perception": ("Mira", "Odo")}
SWORN = {"Kaya": 2, "Brannock": 2}
MOVES = ("Face Danger", "Secure an Advantage", "Gather Information", "Compel", "Strike", "Clash")


class Evening:
    def __init__(self, draft: Draft, seed: int) -> None:
        self.draft, self.dice, self._today = draft, Random(seed), draft.now

    def begin(self, weeks_ago: int) -> None:
        self.draft.now = self._today - weeks_ago * WEEK - 150 * MINUTE

    def send(self, command: Command) -> str:
        """A refused command, such as a burn that the score does not allow, is simply not played."""
        self.draft.now = min(self.draft.now + MINUTE // 6, self._today)
        command = replace(command, id=f"demo-{self.draft.campaign.version + 1}")
        handle(self.draft, msgspec.json.encode(command), "Simulation", Screen.SCRIPT)
        return command.id

    def roll(
        self,
        name: str,
        kind: Kind,
        label: str,
        dc: int | None = None,
        npc: bool = False,
        shows: tuple[int, int] | None = None,
    ) -> str:
        """Sends a roll and returns its id. `shows` is a die and a total to use in place of chance."""
        die = self.dice.randint(1, 20)
        die, total = shows or (die, die + PARTY.get(name, 3))
        return self.send(Roll(character=name, kind=kind, label=label, die=die, total=total, dc=dc, npc=npc))

    def scene(self, with_dc: bool = True) -> None:
        """Everyone is asked for one test, or fights a round."""
        self.draft.now += self.dice.randint(6, 14) * MINUTE
        dc, (kind, label) = self.dice.randint(10, 17), self.dice.choice(TESTS)
        fight = self.dice.random() < 0.4
        for name in PARTY:
            sheet = self.draft.campaign.party.sheet(name)
            if sheet.momentum >= 16 and dc < sheet.momentum and self.dice.random() < 0.4:
                self.send(Burn(character=name, dc=dc))
            else:
                self.roll(
                    name,
                    "attack" if fight else kind,
                    WEAPONS[name] if fight else label,
                    dc if with_dc else None,
                )


def play_d20(draft: Draft, seed: int) -> None:
    table = Evening(draft, seed)
    for number, title in enumerate(SESSIONS):
        table.begin(weeks_ago=len(SESSIONS) - number)
        for scene in range(9):
            table.scene(with_dc=scene != 6)
            if (number, scene) == (1, 2):
                slip = table.roll("Borin", "check", "Athletics", shows=(1, 6), dc=14)
            if (number, scene) == (2, 4):
                table.send(Undo(targets=(slip,), reason="A test roll, made by mistake"))
        table.send(EndSession(title=title))
    table.begin(weeks_ago=0)
    for _ in range(5):
        table.scene()
    sides = table.roll("Borin", "check", "Athletics"), table.roll("Ogre", "check", "Athletics", npc=True)
    table.send(Contest(rolls=sides))
    table.send(Condition(character="Odo", name="poisoned", active=True))
    misread = table.roll("Thessaly", "save", "Dexterity", shows=(6, 10), dc=15)
    table.scene()
    table.send(AmendRoll(targets=(misread,), die=9, total=13, reason="The 9 was read as a 6"))
    for label, names in UNSETTLED.items():
        draft.now += 5 * MINUTE
        for name in names:
            table.roll(name, "check", label)


def play_ironsworn(draft: Draft, seed: int) -> None:
    table = Evening(draft, seed)
    table.begin(weeks_ago=1)
    table.send(ChangeRules(set={"game": "ironsworn"}))
    for weeks_ago in (1, 0):
        for _ in range(10):
            for name, bonus in SWORN.items():
                draft.now += 4 * MINUTE
                die, (first, second) = table.dice.randint(1, 6), table.dice.choices(range(1, 11), k=2)
                move = table.dice.choice(MOVES)
                target = table.send(
                    sworn.Move(
                        character=name, move=move, bonus=bonus, action_die=die, challenge=(first, second)
                    )
                )
                if draft.campaign.party.sheet(name).momentum >= 7:
                    table.send(sworn.Burn(character=name))
                table.send(sworn.Choose(target=target, options=(0,)))
        if weeks_ago:
            table.send(EndSession(title="The oath at Greywater"))
            table.begin(weeks_ago=0)
    table.send(Condition(character="Brannock", name="wounded", active=True))


CAMPAIGNS = {"Harrowgate (simulated)": play_d20, "Ironlands (simulated)": play_ironsworn}
