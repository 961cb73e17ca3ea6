"""Roll lines and Dismiss all, in the midst of random play."""

from collections import Counter
from random import Random

from tests.support.random_play import random_table
from tests.support.table import Table


def scores(table):
    return {who: state.sheet for who, state in table.campaign.states.items()}


def rulings(table):
    return {step.effective.entry: step.ruling for _, step in table.campaign.rolls.after(0)}


def some_d20(random):
    """A line, and the fields that it means."""
    die, bonus, dc = random.choice([1, 20, 7, 14]), random.randint(-2, 6), random.choice([None, 9, 16])
    kind, secret = random.choice(["check", "save", "attack"]), random.random() < 0.2
    line = f"{die}{bonus:+} luck {kind}" + (f" dc {dc}" if dc else "") + " blind" * secret
    meant = {"kind": kind, "die": die, "total": die + bonus, "secret": secret}
    return line, meant | ({"dc": dc} if dc else {})


def some_move(random):
    die, bonus, challenge = random.randint(1, 6), random.randint(0, 4), random.choices(range(1, 11), k=2)
    line = f"{random.choice(['strike', 'face dan', 'sec adv'])} {die}+{bonus} {challenge[0]} {challenge[1]}"
    return line, {"action_die": die, "bonus": bonus, "challenge": challenge}


def check_line(table, random, who, line, meant):
    """It is logged once and as shown, and an undo and a redo put everything back. False if it is refused."""
    before, command = (scores(table), rulings(table)), {"type": "roll_line", "line": f"{who} {line}"}
    preview = table.send(type="press", command=command, preview=True)
    assert (scores(table), rulings(table)) == before
    if preview["type"] == "refused":
        assert table.send(type="press", command=command)["message"] == preview["message"]
        return False
    shown = preview["notices"][0]["text"]
    frame = {"id": f"line{table.campaign.version}", "command": command | {"shown": shown}}

    assert [table.do("press", **frame).get("duplicate") for _ in range(2)] == [None, True]
    row, after = table.row(frame["id"]), (scores(table), rulings(table))
    assert shown.startswith(f"{row['name']}: {row['text']}")
    assert shown.endswith("new dice for a replay") or row["fields"] | meant == row["fields"]
    undo = table.do("press", command={"type": "undo", "targets": [frame["id"]]})
    assert (scores(table), rulings(table)) == before
    if random.random() < 0.8:
        table.do("press", command={"type": "undo", "targets": [undo["id"]]})
        assert (scores(table), rulings(table)) == after
    return True


def test_a_d20_line_counts_once_as_shown_and_an_undo_restores_every_ruling():
    entered = 0
    for seed in range(20):
        random, table = Random(seed), Table()
        random_table(table, random, 40)
        for _ in range(8):
            who = random.choice(["mira", "tor", "npc ogre"])
            entered += check_line(table, random, who, *some_d20(random))
    assert entered > 100


def test_so_does_a_move():
    for seed in range(5):
        random, table = Random(seed), Table()
        table.do("rules", set={"game": "ironsworn"})
        for name in ("Kira", "Tor"):
            table.do("adjust", character=name, to=random.randint(-6, 10))
        for _ in range(10):
            assert check_line(table, random, random.choice(["ki", "to"]), *some_move(random))


def folded(table):
    """The entries of each item from earlier sessions, by kind."""
    kinds = [each["kind"] for each in table.ask("review", fold=True)["folded"]]
    return {
        kind: [item["entries"] for item in each["items"]]
        for kind in kinds
        for each in table.ask("review", fold=True, show=kind)["folded"]
        if each["kind"] == kind
    }


def test_dismiss_all_takes_its_own_line_and_nothing_else_and_an_undo_brings_it_back():
    pressed = Counter()
    for seed in range(10):
        random, table = Random(seed), Table()
        for die in (3, 17):
            table.roll(die, label="Arcana", character="odo")
        random_table(table, random, 50)
        table.do("end_session")
        table.roll(label="Stealth")
        review, older = table.ask("review", fold=True), folded(table)
        played, seen = (scores(table), rulings(table)), len(table.viewer_saw)
        for button in filter(None, [review["dismiss_folded"], *(f["dismiss"] for f in review["folded"])]):
            kind = button["command"]["kind"]

            reply = table.do("press", command=button["command"])

            assert folded(table) == {k: items for k, items in older.items() if kind not in (k, "all")}, seed
            assert table.ask("review", fold=True)["items"] == review["items"], seed
            assert ((scores(table), rulings(table)), len(table.viewer_saw)) == (played, seen)
            table.do("press", command={"type": "undo", "targets": [reply["id"]]})
            assert table.ask("review", fold=True) == review
            pressed[kind] += 1
    assert {"all", "dc", "reroll"} <= pressed.keys()
